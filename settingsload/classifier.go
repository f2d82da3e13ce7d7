package settingsload

import (
	"cmp"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"automode/action"
)

const (
	defaultTimeout = 40 * time.Second
	// maxTimeout leaves the hook time to gather facts, and to answer.
	maxTimeout = action.HookDeadline - 5*time.Second

	defaultBlocksInRow      = 3
	defaultUnavailableInRow = 2
	defaultDenials          = 20
)

// classifier fills in what our files leave open.
func (l *loader) classifier() Classifier {
	keys := l.own.Classifier
	c := Classifier{
		BaseURL:             keys.BaseURL,
		Model:               keys.Model,
		APIKeyEnv:           keys.APIKeyEnv,
		SecondStageModel:    keys.SecondStageModel,
		FallbackModel:       keys.FallbackModel,
		Provider:            keys.Provider,
		Timeout:             defaultTimeout,
		ContextTokens:       keys.ContextTokens,
		ForwardArguments:    unique(keys.ForwardArguments),
		ReviewRoutine:       keys.ReviewRoutine,
		AskWhenUnavailable:  keys.OnUnavailable == "ask",
		MaxBlocksInRow:      cmp.Or(keys.MaxBlocksInRow, defaultBlocksInRow),
		MaxUnavailableInRow: cmp.Or(keys.MaxUnavailableInRow, defaultUnavailableInRow),
		MaxDenials:          cmp.Or(keys.MaxDenials, defaultDenials),
	}
	if seconds := keys.TimeoutSeconds; seconds > maxTimeout.Seconds() {
		c.Timeout = maxTimeout
		l.notice("classifier.timeoutSeconds is lowered to %v, since an agent runs the tool if its hook is late.", maxTimeout.Seconds())
	} else if seconds > 0 {
		c.Timeout = time.Duration(seconds * float64(time.Second))
	}
	if c.BaseURL == "" && len(l.Hosts) == 1 && l.Hosts[0].Endpoint == action.ModelProviders {
		l.useHostEndpoint(&c)
	}
	if c.BaseURL == "" && c.Model != "" {
		l.notice("classifier.model is set but classifier.baseUrl is not, so no model reviews calls.")
	} else if c.BaseURL != "" && c.Model == "" {
		l.notice("classifier.baseUrl is set but classifier.model is not, so no model reviews calls.")
	}
	c.SendCode = c.FromHost || IsLoopback(c.BaseURL)
	if keys.SendCode != nil {
		c.SendCode = *keys.SendCode
	}
	return c
}

// IsLoopback reports whether an endpoint is on this machine.
func IsLoopback(baseURL string) bool {
	parsed, err := url.Parse(baseURL)
	if err != nil {
		return false
	}
	address, err := netip.ParseAddr(parsed.Hostname())
	return err == nil && address.IsLoopback() || strings.EqualFold(parsed.Hostname(), "localhost")
}

func isEndpoint(baseURL string) bool {
	parsed, err := url.Parse(baseURL)
	return err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && parsed.Hostname() != "" && parsed.User == nil
}

// checkText says what a key's value should be, if it is not. It never repeats the value, which may
// be a secret pasted in the wrong place.
func checkText(key, text string) (want string) {
	switch {
	case text == "":
	case key == "classifier.baseUrl" && !isEndpoint(text):
		return "an http:// or https:// address with no password in it, as in http://127.0.0.1:11434/v1"
	case key == "classifier.apiKeyEnv" && !isIdentifier(text):
		return "the name of an environment variable, as in OPENAI_API_KEY, and not the key itself"
	case key == "log.path" && !isAbsolute(text) && !strings.HasPrefix(text, "~/"):
		return "an absolute path, or start with ~/"
	}
	return ""
}
