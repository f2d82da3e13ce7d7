package cli

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"

	"automode/action"
	"automode/hook"
	"automode/pipeline"
	"automode/pipeline/mask"
	"automode/settingsload"
)

const (
	// minRepeats is how often a call must have needed a review to be worth a rule.
	minRepeats    = 3
	maxProposals  = 10
	maxCandidates = 5000
	maxRuleLength = 100
	// maxExampleLength bounds the command that is kept for each candidate.
	maxExampleLength = 2000
)

// proposal is an allow rule, and the number of reviewed calls that it would have approved.
type proposal struct {
	Rule  string `json:"rule"`
	Calls int64  `json:"calls"`
}

// candidates are the rules that might be proposed, by their text.
type candidates map[string]*candidate

type candidate struct {
	calls   int64
	example action.Event
	// harmful says that the same words, in some project, did harm or were refused.
	harmful bool
}

func (c candidates) add(e action.Event, outcome pipeline.Outcome) {
	if len(outcome.Doubts) == 0 || !needsReview(outcome.Verdict.Step) || e.Call.LeavesSandbox || len(e.Call.Command) > maxExampleLength {
		return
	}
	rule, harmless := narrowRule(e.Call, outcome.Parts)
	if rule == "" || len(rule) > maxRuleLength {
		return
	}
	found := c[rule]
	if found == nil {
		if len(c) >= maxCandidates {
			maps.DeleteFunc(c, func(_ string, rare *candidate) bool { return rare.calls < minRepeats && !rare.harmful })
		}
		if len(c) >= maxCandidates {
			return
		}
		found = &candidate{}
		c[rule] = found
	}
	found.harmful = found.harmful || !harmless || outcome.Verdict.Decision == action.Deny
	if !slices.ContainsFunc(outcome.Doubts, isHazard) {
		if found.calls++; found.calls == 1 {
			// Each string of the call holds on to its whole row of the transcript.
			found.example, found.example.Call = e, action.Call{
				Kind: e.Call.Kind, Tool: strings.Clone(e.Call.Tool), Dir: strings.Clone(e.Call.Dir), Command: strings.Clone(e.Call.Command),
			}
			if e.Call.Kind == action.WebFetch {
				found.example.Call.URLs = []string{strings.Clone(e.Call.Subject())}
			}
		}
	}
}

// narrowRule returns the narrowest rule for a call whose name says that it only looks, and whether
// all that the rule would cover seems harmless.
func narrowRule(call action.Call, parts []action.Part) (rule string, harmless bool) {
	switch call.Kind {
	case action.MCP:
		if isPlain(call.Tool) && toolOnlyLooks(call.Tool) {
			return strings.Clone(call.Tool), true
		}
	case action.WebFetch:
		page, err := url.Parse(call.Subject())
		if err == nil && page.Scheme == "https" && isPlain(page.Host) && strings.HasPrefix(page.Host, "docs.") {
			return "WebFetch(domain:" + page.Hostname() + ")", !isAmong(sharedDocsHosts, strings.ToLower(page.Hostname()))
		}
	case action.Shell:
		unknown := slices.DeleteFunc(slices.Clone(parts), func(part action.Part) bool { return !isUnproven(part) })
		if len(unknown) != 1 || unknown[0].Vague || slices.ContainsFunc(unknown[0].Words, func(word string) bool { return !isPlain(word) }) {
			break
		}
		if command := strings.Join(unknown[0].Words, " "); commandOnlyLooks(unknown[0].Words) && mask.From(call.Command)(command) == command {
			return "Bash(" + command + ")", seemsHarmless(unknown[0])
		}
	}
	return "", false
}

func isUnproven(part action.Part) bool {
	return slices.ContainsFunc(part.Body, isUnproven) || slices.ContainsFunc(part.Effects, func(e action.Effect) bool {
		return e.Op == action.Opaque || part.Routine == "" && e.Op != action.List && e.Op != action.Read
	})
}

// seemsHarmless looks at all that an allow rule for part would cover: its effects, tasks and scripts.
func seemsHarmless(part action.Part) bool {
	codeIsKnown := part.Routine != "" || len(part.Body)+len(part.Code) > 0
	for _, effect := range slices.Concat(part.Effects, part.Around) {
		looks := effect.Op == action.List || effect.Op == action.Read && !effect.Path.Protection.Has(action.Secret)
		runs := effect.Op == action.Opaque || effect.Op == action.Run && effect.Path.Area == action.Workspace && codeIsKnown
		if !looks && !runs && effect.Path.Area != action.Stream {
			return false
		}
	}
	changes := func(code action.Excerpt) bool { return len(part.Body) == 0 && mayChange(code.Text) }
	return !mayChange(part.Text) && !slices.ContainsFunc(part.Code, changes) &&
		!slices.ContainsFunc(part.Body, func(inner action.Part) bool { return !seemsHarmless(inner) })
}

// propose returns the commonest candidates that, when tried, approve the call that they came from.
// A broad rule never does, since the gate sets it aside.
func (r *replay) propose(all candidates) []proposal {
	proposals := []proposal{}
	for _, text := range slices.SortedFunc(maps.Keys(all), func(a, b string) int {
		return cmp.Or(cmp.Compare(all[b].calls, all[a].calls), cmp.Compare(a, b))
	}) {
		found := all[text]
		if found.calls < minRepeats || len(proposals) == maxProposals {
			break
		}
		rule, ruleErr := settingsload.ParseRule(text)
		host, hostErr := hook.Named(found.example.Host)
		if found.harmful || ruleErr != nil || hostErr != nil {
			continue
		}
		outcome := r.openGate(host, found.example.LaunchDir, false, rule).Decide(r.ctx, pipeline.Input{Event: found.example})
		if outcome.Verdict.Decision == action.Allow {
			proposals = append(proposals, proposal{text, found.calls})
		}
	}
	return proposals
}
