package settingsload_test

import (
	"fmt"
	"strings"
	"testing"

	"automode/action"
)

func TestEndpoint(t *testing.T) {
	const providers = `"model": {"name": "big"}, "modelProviders": {"openai": [
		{"id": "big", "envKey": "BIG_KEY", "baseUrl": "https://big.example.com/v1"},
		{"id": "small", "envKey": "SMALL_KEY", "baseUrl": "https://small.example.com/v1"}]}`
	const (
		big   = "https://big.example.com/v1 big $BIG_KEY, with code"
		small = "https://small.example.com/v1 small $SMALL_KEY, with code"
	)
	qwen := func(more string) string { return "{" + providers + more + "}" }
	own := func(keys string) string { return `{"classifier": {` + keys + `}}` }
	for _, c := range []struct {
		name, host, session string
		files               files
		want, notice        string
	}{
		{name: "no default vendor", host: "qwen"},
		{name: "the fast model", host: "qwen", files: files{qwenUser: qwen(`, "fastModel": "small"`)}, want: small},
		{name: "a fast model without a provider", host: "qwen", files: files{qwenUser: qwen(`, "fastModel": "tiny"`)}, want: big},
		{name: "the session's model", host: "qwen", session: "small", files: files{qwenUser: qwen("")}, want: small},
		{name: "our model at its provider", host: "qwen", files: files{qwenUser: qwen(""), ownUser: own(`"model": "small"`)}, want: small},
		{name: "under another host", host: "claude", files: files{qwenUser: qwen("")}},
		{name: "a repository's provider", host: "qwen", files: files{qwenProject: qwen("")}},
		{name: "a repository's fast model", host: "qwen", files: files{qwenUser: qwen(""), qwenProject: `{"fastModel": "small"}`}, want: big},
		{name: "another protocol", host: "qwen", files: files{qwenUser: qwen(`, "security": {"auth": {"selectedType": "gemini"}}`)}},
		{
			name: "a key in the file", host: "qwen", want: "https://auth.example.com m stored, with code",
			files: files{qwenUser: `{"model": {"name": "m"}, "security": {"auth": {"baseUrl": "https://auth.example.com", "apiKey": "stored"}}}`},
		},
		{
			name: "an address from the environment", host: "qwen", notice: "do not spell out the address",
			files: files{qwenUser: `{"model": {"name": "m"}, "security": {"auth": {"baseUrl": "https://$HOST/v1"}}}`},
		},
		{
			name: "ours gets none of the host's keys", host: "qwen", want: "https://own.example.com m ",
			files: files{qwenUser: qwen(`, "env": {"BIG_KEY": "stored"}`), ownUser: own(`"baseUrl": "https://own.example.com", "model": "m"`)},
		},
		{name: "loopback", host: "claude", files: files{ownUser: own(`"baseUrl": "http://[::1]:8080", "model": "m"`)}, want: "http://[::1]:8080 m , with code"},
		{name: "loopback in name only", host: "claude", files: files{ownUser: own(`"baseUrl": "http://localhost.example.com", "model": "m"`)}, want: "http://localhost.example.com m "},
		{name: "half an endpoint", host: "claude", files: files{ownUser: own(`"model": "m"`)}, notice: "classifier.baseUrl is not"},
		{name: "a repository's endpoint", host: "claude", files: files{ownProject: own(`"baseUrl": "https://r.example.com", "model": "m"`)}, notice: "a repository cannot"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newSite(t, c.files, c.host)
			s.SessionModel = c.session
			s.trust()
			settings, got := s.load(), ""
			if model := settings.Classifier; model.Configured() {
				got = strings.Join([]string{model.BaseURL, model.Model, model.Key(func(name string) string { return "$" + name })}, " ")
				if model.SendCode {
					got += ", with code"
				}
			}
			if got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			wantNotice(t, settings, c.notice)
		})
	}
}

func TestTimeoutStaysWithinTheDeadline(t *testing.T) {
	got := newSite(t, files{ownUser: fmt.Sprintf(`{"classifier": {"timeoutSeconds": %v}}`, 1e15)}).load()
	if timeout := got.Classifier.Timeout; timeout <= 0 || timeout >= action.HookDeadline {
		t.Errorf("the time-out is %v", timeout)
	}
	wantNotice(t, got, "timeoutSeconds is lowered")
}
