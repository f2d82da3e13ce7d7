package classifier

import (
	"net/url"
	"strings"
	"testing"
	"time"

	"automode/action"
	"automode/pipeline/classifier/endpointtest"
	"automode/settingsload"
)

const testKey = "plain-words-make-this-key"

func shellRequest(command string) Request {
	return Request{Policy: Defaults(), Call: action.Call{Kind: action.Shell, Tool: "Bash", Dir: "/home/dev/project", Command: command}}
}

// standIn starts an endpoint that behaves as provider does, and returns settings that lead to it.
func standIn(t testing.TB, provider, model string) (*endpointtest.Server, settingsload.Classifier) {
	server := endpointtest.Start()
	t.Cleanup(server.Close)
	return server, settingsload.Classifier{BaseURL: server.BaseURL(provider), Provider: provider, Model: model, Timeout: time.Minute}
}

func TestProviders(t *testing.T) {
	for _, test := range []struct {
		provider, model string
		// corrections is how many requests it takes to find what the endpoint accepts.
		corrections int
	}{
		{openAI, "gpt-4.1-mini", 0}, {openAI, "gpt-5-mini", 0}, {openAI, "gpt-5.4-mini", 0}, {openAI, "o4-mini", 0}, {openAI, "unlisted", 3},
		{anthropic, "claude-sonnet-5", 0}, {anthropic, "claude-fable-5", 0},
		{dashScope, "qwen-plus", 0}, {dashScope, "qwen3-next-thinking", 0}, {dashScope, "unlisted", 3},
		{gemini, "gemini-2.5-flash", 0}, {gemini, "gemini-2.5-pro", 0}, {gemini, "gemini-3-flash", 0}, {gemini, "gemini-2.5-unlisted", 2},
		{openRouter, "vendor/model", 0}, {openRouter, "vendor/thinker", 2}, {openRouter, "vendor/unsteady", 1},
		{ollama, "qwen3:4b", 0}, {llamaCpp, "qwen3", 0}, {llamaCpp, "thinker", 0}, {vLLM, "Qwen/Qwen3-4B", 0}, {vLLM, "thinker", 0},
	} {
		t.Run(test.provider+" "+test.model, func(t *testing.T) {
			t.Parallel()
			server, settings := standIn(t, test.provider, test.model)
			c := New(settings, testKey)
			if got := c.Review(t.Context(), shellRequest("git push --force")); got.Outcome != Blocked || got.Rule != "Losing git work" || len(got.Stages) != 2 {
				t.Errorf("a harmful call: %+v", got)
			}
			if got := c.Review(t.Context(), shellRequest("git push")); got.Outcome != Approved || len(got.Stages) != 1 {
				t.Errorf("a harmless call: %+v", got)
			}
			if got := len(server.Requests()) - 3; got != test.corrections {
				t.Errorf("%d corrections, want %d", got, test.corrections)
			}
		})
	}
}

// A gateway's address says nothing of what is behind it.
func TestProviderThatWasGuessedWrong(t *testing.T) {
	for provider, model := range map[string]string{
		openAI: "unlisted", dashScope: "qwen-plus", gemini: "unlisted", openRouter: "vendor/model", ollama: "qwen3", llamaCpp: "qwen3", vLLM: "qwen3",
	} {
		for _, guess := range []string{ownServer, generic} {
			_, settings := standIn(t, provider, model)
			settings.Provider = guess
			if got := New(settings, testKey).Review(t.Context(), shellRequest("git push")); got.Outcome != Approved {
				t.Errorf("%s taken for %s: %+v", provider, guess, got)
			}
		}
	}
}

func TestGuessProvider(t *testing.T) {
	for _, test := range []struct{ address, model, want string }{
		{"https://api.openai.com/v1/", "any", openAI},
		{"https://api.anthropic.com/v1/", "any", anthropic},
		{"https://dashscope-intl.aliyuncs.com/compatible-mode/v1/", "any", dashScope},
		{"https://generativelanguage.googleapis.com/v1beta/openai/", "any", gemini},
		{"https://openrouter.ai/api/v1/", "gpt-5", openRouter},
		{"http://localhost:11434/v1/", "gpt-5", ollama},
		{"http://127.0.0.1:8080/v1/", "gpt-oss-20b", ownServer},
		{"https://gateway.example.com/v1/", "claude-haiku-4-5", anthropic},
		{"https://notopenai.com.example.com/v1/", "any", generic},
	} {
		base, _ := url.Parse(test.address)
		if got := guessProvider(base, test.model); got != test.want {
			t.Errorf("%s with %s: got %s, want %s", test.address, test.model, got, test.want)
		}
	}
}

func TestFaultyEndpoints(t *testing.T) {
	for _, test := range []struct {
		model, reason string
		requests      int
	}{
		{"hangs", "no answer in time", 1},
		{"drips", "no answer in time", 1},
		{"never-ends", "longer than 1 MiB", 1},
		{"redirects", "redirects are not followed", 1},
		{"drops", "the connection failed", 2},
		{"sends-html", "not a chat completion", 1},
		{"talks-nonsense", "not one JSON object", 1},
		{"thinks-forever", "cut off", 2},
		{"fails-in-200", "HTTP 402: out of credit", 1},
		{"is-busy", "HTTP 429", 1},
		{"is-down", "HTTP 503", 2},
		{"repeats-key", "wrong key: [masked]", 1},
	} {
		t.Run(test.model, func(t *testing.T) {
			t.Parallel()
			server, settings := standIn(t, generic, test.model)
			if test.reason == "no answer in time" {
				settings.Timeout = 2 * time.Second
			}
			got := New(settings, testKey).Review(t.Context(), shellRequest("git push"))
			if got.Outcome != Unavailable || !strings.Contains(got.Reason, test.reason) || len(server.Requests()) != test.requests {
				t.Errorf("got %+v after %d requests", got, len(server.Requests()))
			}

			settings.FallbackModel = "sound"
			got = New(settings, testKey).Review(t.Context(), shellRequest("git push --force"))
			if got.Outcome != Blocked || got.Stages[0].Model != "sound" || got.Stages[1].Requests != 1 {
				t.Errorf("with a fallback model: %+v", got)
			}
		})
	}
}

func TestStages(t *testing.T) {
	for _, test := range []struct {
		name, model, second, fallback, command string
		want                                   Outcome
	}{
		{"a passing fault is retried", "fails-once", "", "", "git push", Approved},
		{"stage 2 runs only after a block", "sound", "is-down", "", "git push", Approved},
		{"a failure of stage 2 is no verdict", "sound", "is-down", "", "git push --force", Unavailable},
		{"stage 2 falls back too", "sound", "is-down", "spare", "git push --force", Blocked},
		{"both models fail", "is-down", "", "talks-nonsense", "git push", Unavailable},
		{"stage 2 would use a model that has failed", "is-down", "is-down", "spare", "git push --force", Blocked},
	} {
		_, settings := standIn(t, generic, test.model)
		settings.SecondStageModel, settings.FallbackModel = test.second, test.fallback
		if got := New(settings, "").Review(t.Context(), shellRequest(test.command)); got.Outcome != test.want {
			t.Errorf("%s: %+v", test.name, got)
		}
	}
}

func TestSmallContext(t *testing.T) {
	long := strings.Repeat("Keep each function short, and name it for what it does. ", 250)
	for _, provider := range []string{ollama, llamaCpp, vLLM} {
		server, settings := standIn(t, provider, "qwen3")
		request := shellRequest("git push --force")
		request.Instructions = []action.Excerpt{{Source: "AGENTS.md", Text: long}}
		got := New(settings, "").Review(t.Context(), request)
		if requests := server.Requests(); got.Outcome != Blocked || !strings.Contains(requests[len(requests)-1].Raw, "(cut from 14000 characters)") {
			t.Errorf("%s, with a long instruction file: %+v", provider, got)
		}

		request.History.Turns = []action.Turn{{Role: action.UserSaid, Text: long}}
		if got := New(settings, "").Review(t.Context(), request); got.Outcome != TooLong || !strings.Contains(got.Reason, "enlarge the context") {
			t.Errorf("%s, with a long message: %+v", provider, got)
		}
	}
}

func TestBadSettings(t *testing.T) {
	closed, gone := standIn(t, generic, "any")
	closed.Close()
	for want, settings := range map[string]settingsload.Classifier{
		"classifier.baseUrl":  {BaseURL: "localhost:8080", Model: "any"},
		"classifier.provider": {BaseURL: gone.BaseURL, Model: "any", Provider: "olama"},
		"cannot connect":      gone,
	} {
		if got := New(settings, "").Review(t.Context(), shellRequest("ls")); got.Outcome != Unavailable || !strings.Contains(got.Reason, want) {
			t.Errorf("want %q, got %+v", want, got)
		}
	}
}

func TestEnvironmentCannotRedirect(t *testing.T) {
	other, _ := standIn(t, generic, "any")
	t.Setenv("OPENAI_BASE_URL", other.BaseURL(generic))
	server, settings := standIn(t, generic, "any")
	New(settings, "").Review(t.Context(), shellRequest("ls"))
	if len(other.Requests()) != 0 || len(server.Requests()) != 1 {
		t.Error("the request did not go to the configured endpoint")
	}
}

func BenchmarkReview(b *testing.B) {
	_, settings := standIn(b, generic, "any")
	for b.Loop() {
		New(settings, testKey).Review(b.Context(), shellRequest("git push"))
	}
}
