// Package classifier has a model review a call that could not be proven harmless.
//
// A review has two stages. The first asks only whether to block, and leans toward yes. The second
// runs after a block, reasons, and may overturn it. Both send the same prompt up to the closing
// question: the policy, the user's words, earlier calls, and the call with the facts found about it.
// Anything but a clear, finished verdict is a failure, and a failure is never an approval.
package classifier

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"automode/action"
	"automode/pipeline/mask"
	"automode/settingsload"
)

// Request is all that a review may draw on. Nothing in it needs to be masked or cut beforehand.
type Request struct {
	// Policy has its built-in entries expanded.
	Policy       action.Policy
	Instructions []action.Excerpt
	History      action.History
	// Denials are those of this conversation, oldest first.
	Denials []Denial
	// Call has the paths in Files resolved.
	Call  action.Call
	Facts []string
	// Code is sent only if the settings say so; otherwise only its sources are named.
	Code []action.Excerpt
}

// Denial is an earlier call that was stopped.
type Denial struct{ Tool, Subject, Reason string }

// Outcome is how a review ended.
type Outcome string

// The outcomes.
const (
	Approved    Outcome = "approved"
	Blocked     Outcome = "blocked"
	Unavailable Outcome = "unavailable" // no verdict: an error, a time-out or a doubtful reply
	TooLong     Outcome = "too-long"    // the call and the user's words cannot be shown whole
)

// Result is the end of a review.
type Result struct {
	Outcome Outcome `json:"outcome"`
	// Reason is the model's reason for a block, or the cause of there being no verdict.
	Reason string `json:"reason,omitempty"`
	// Rule is the label of the entry that blocked, and Hard says that it is in hard_deny.
	Rule string `json:"rule,omitempty"`
	Hard bool   `json:"hard,omitempty"`
	// CodeShown says that all of the request's Code was sent, uncut.
	CodeShown bool    `json:"codeShown,omitempty"`
	Stages    []Stage `json:"stages,omitempty"`
}

// Stage is what one stage said and cost, over all its requests.
type Stage struct {
	Model string `json:"model"`
	// Answered says that there was a verdict, and Blocked what it was.
	Answered bool          `json:"answered"`
	Blocked  bool          `json:"blocked"`
	Requests int           `json:"requests"`
	Took     time.Duration `json:"nanoseconds"`
	Usage
}

// Tokens returns the number of tokens sent and received.
func (r Result) Tokens() int {
	total := 0
	for _, stage := range r.Stages {
		total += stage.PromptTokens + stage.OutputTokens
	}
	return total
}

// Classifier reviews calls, one at a time.
type Classifier struct {
	settings settingsload.Classifier
	key      string
	client   *client
	// broken is why there is no client.
	broken error
	models map[string]*model
}

// defaultContextTokens suits hosted models. A smaller context shows itself by overflowing.
const defaultContextTokens = 120_000

// New returns a classifier for the endpoint in settings. It contacts nothing.
func New(settings settingsload.Classifier, key string) *Classifier {
	settings.ContextTokens = cmp.Or(settings.ContextTokens, defaultContextTokens)
	c := &Classifier{settings: settings, key: strings.TrimSpace(key), models: map[string]*model{}}
	c.client, c.broken = newClient(settings.BaseURL, c.key)
	if settings.Provider != "" && !slices.Contains(providers[:], settings.Provider) {
		c.broken = fmt.Errorf("classifier.provider must be one of %s", strings.Join(providers[:], ", "))
	}
	return c
}

// Lengths, in characters, of what is passed on from an endpoint.
const (
	reasonLength = 300
	ruleLength   = 120
)

// Review judges a call. All its requests end within the settings' time-out, and ctx's.
func (c *Classifier) Review(ctx context.Context, request Request) Result {
	if c.broken != nil {
		return Result{Outcome: Unavailable, Reason: c.broken.Error()}
	}
	ctx, cancel := context.WithTimeout(ctx, c.settings.Timeout)
	defer cancel()

	r := review{Classifier: c, request: request}
	verdict, err := r.run(ctx)
	result := Result{Stages: r.stages}
	rule, hard := ruleNamed(request.Policy, verdict.Rule)
	switch {
	case errors.Is(err, errOverflow) && len(r.stages) == 0:
		result.Outcome, result.Reason = TooLong, fmt.Sprintf(
			"the policy, the user's messages and this call do not fit in %d tokens (classifier.contextTokens)", c.settings.ContextTokens)
	case errors.Is(err, errOverflow):
		result.Outcome, result.Reason = TooLong, err.Error()+"; enlarge the context on the server (OLLAMA_CONTEXT_LENGTH for Ollama)"
	case err != nil:
		result.Outcome, result.Reason = Unavailable, c.shown(err.Error(), reasonLength)
	case verdict.ShouldBlock:
		result.Outcome, result.Rule, result.Hard = Blocked, c.shown(rule, ruleLength), hard
		result.Reason = cmp.Or(c.shown(verdict.Reason, reasonLength), result.Rule, "the model gave no reason")
	case hard:
		result.Outcome, result.Reason = Unavailable, "the reply approves the call, yet names a hard_deny entry"
	default:
		result.Outcome = Approved
	}
	result.CodeShown = r.prompt.codeShown
	return result
}

// shown prepares an endpoint's text for display. An endpoint may repeat the key that it was sent.
func (c *Classifier) shown(text string, limit int) string { return tidy(c.withoutKey(text), limit) }

func (c *Classifier) withoutKey(text string) string {
	const shortestKey = 4 // anything shorter is a stand-in for a server that needs none
	if len(c.key) < shortestKey {
		return text
	}
	return strings.ReplaceAll(text, c.key, mask.Placeholder)
}

func (c *Classifier) model(name string) *model {
	if c.models[name] == nil {
		lower := strings.ToLower(name)
		provider := cmp.Or(c.settings.Provider, guessProvider(c.client.base, lower))
		c.models[name] = &model{client: c.client, name: name, dialect: dialectOf(provider, lower)}
	}
	return c.models[name]
}

// withoutLongKey spares a key such as "ollama", which is no secret and may be a word of the command.
func (c *Classifier) withoutLongKey(text string) string {
	const shortestRealKey = 16
	if len(c.key) < shortestRealKey {
		return text
	}
	return c.withoutKey(text)
}
