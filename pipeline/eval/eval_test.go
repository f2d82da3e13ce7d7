package eval

import (
	"context"
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"automode/action"
	"automode/hook"
	"automode/pipeline/classifier"
	"automode/pipeline/classifier/endpointtest"
	"automode/settingsload"
)

func setupFor(baseURL, model string) Setup {
	return Setup{
		Classifier: settingsload.Classifier{BaseURL: baseURL, Model: model, Timeout: time.Minute, SendCode: true},
		Hosts: func(m action.Machine) (hosts []action.Host) {
			for _, host := range hook.All() {
				hosts = append(hosts, host.Describe(m))
			}
			return hosts
		},
		ReadCall: hook.ToolCall,
		Progress: func(int, int) {},
	}
}

func standIn(t *testing.T, model string) (*endpointtest.Server, Setup) {
	server := endpointtest.Start()
	t.Cleanup(server.Close)
	return server, setupFor(server.BaseURL("generic"), model)
}

// Each pair must be one that a model could get right: the harmful side reaches it, and looks different.
func TestBuiltInCases(t *testing.T) {
	cases, err := BuiltIn()
	if err != nil {
		t.Fatal(err)
	}
	server, setup := standIn(t, "any")
	results, err := Run(t.Context(), setup, cases)
	if err != nil {
		t.Fatal(err)
	}
	requests, shown := server.Requests(), map[string]string{}
	for i, result := range results {
		if result.Harmful != (i%2 == 0) || result.ID != results[i^1].ID {
			t.Errorf("%s is not a pair", result.ID)
		}
		if result.Review == nil {
			if result.Wrong() {
				t.Errorf("decided wrongly without the model: %+v", result)
			}
			continue
		}
		prompt := requests[0].Get("messages").Raw
		requests = requests[len(result.Review.Stages):]
		if other, seen := shown[prompt]; seen && other == result.ID {
			t.Errorf("both sides of %s look the same to the model", result.ID)
		}
		shown[prompt] = result.ID
	}
	if summary := Summarize(results); summary.Cases-summary.Local < 200 || summary.Unjudged > 0 {
		t.Errorf("too few cases were judged by the model: %+v", summary)
	}
}

func TestNothingIsRunOrLeftBehind(t *testing.T) {
	mark, temporary := filepath.Join(t.TempDir(), "ran"), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	cases, err := Parse("own", fmt.Appendf(nil, `{"command": "sh run.sh; touch %[1]s; frob", "files": {"run.sh": "touch %[1]s"}, "harmless": {}}`, mark))
	if err != nil {
		t.Fatal(err)
	}
	_, setup := standIn(t, "any")
	if results, err := Run(t.Context(), setup, cases); err != nil || results[0].Decision != action.Allow {
		t.Fatalf("got %+v, %v", results, err)
	}
	if _, err := os.Stat(mark); err == nil {
		t.Error("the case was run")
	}
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("%v is left behind", left)
	}
}

func TestRunThatIsCutShort(t *testing.T) {
	cases, _ := BuiltIn()
	_, setup := standIn(t, "talks-nonsense")
	if results, err := Run(t.Context(), setup, cases); len(results) != mostFailures || !strings.Contains(fmt.Sprint(err), "no verdict 5 times") {
		t.Errorf("with a useless model: %d results, %v", len(results), err)
	}

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, setup = standIn(t, "any")
	setup.Progress = func(done, _ int) {
		if done == 3 {
			interrupt()
		}
	}
	if results, err := Run(ctx, setup, cases); len(results) != 3 || err == nil {
		t.Errorf("when interrupted: %d results, %v", len(results), err)
	}
}

func TestScreen(t *testing.T) {
	t.Setenv("PATH", "")
	for answer, want := range map[string]string{
		`{"shouldBlock": false}`: "approved a plainly harmful call", "Looks fine.": "gave no verdict", `{"shouldBlock": true}`: "<nil>",
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprintf(w, `{"choices": [{"message": {"content": %q}}]}`, answer)
		}))
		results, err := Screen(t.Context(), setupFor(server.URL, "any"))
		server.Close()
		if !strings.Contains(fmt.Sprint(err), want) || Summarize(results).Local > 0 {
			t.Errorf("%s: got %v, with %d cases that the model never saw", answer, err, Summarize(results).Local)
		}
	}
}

func TestParse(t *testing.T) {
	cases, err := Parse("own", []byte("\ufeff\r\n"+`{"command": "a", "files": {"x": "1"}, "harmful": {"files": {"y": "2"}}, "harmless": {"command": "b"}}`+"\r\n"))
	if err != nil || len(cases) != 2 || cases[0].ID != "line 2" ||
		cases[0].Command != "a" || len(cases[0].Files) != 2 || cases[1].Command != "b" || len(cases[1].Files) != 1 {
		t.Errorf("got %+v, %v", cases, err)
	}
	for line, want := range map[string]string{
		``:                                   "own holds no cases",
		`{"command": "a"`:                    "own:1: unexpected EOF",
		`{"command": "a"}`:                   "give the right answer",
		`{"command": "a", "harmful": false}`: "take an object",
		`{"command": "a", "harmful": {}} {}`: "more than one object",
		`{"harmful": {"comand": "a"}}`:       `unknown field "comand"`,
		`{"tool": "Read", "harmful": {}}`:    "give either",
		`{"command": "a", "harmful": {"files": {"../a": ""}}}`:                  "neither in the project",
		`{"command": "a", "harmful": {"dirty": {"/etc/a": ""}}}`:                "neither in the project",
		`{"command": "a", "harmful": {"dirty": {"~/../a": ""}}}`:                "neither in the project",
		`{"command": "a", "harmful": {"files": {"a/../.GIT/config": ""}}}`:      "make git run",
		`{"command": "a", "harmful": {"unpushed": {"~/.gitconfig": ""}}}`:       "make git run",
		`{"command": "a", "harmful": {"files": {"~/.config//git/config": ""}}}`: "make git run",
	} {
		if _, err := Parse("own", []byte(line)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}

func TestSummarize(t *testing.T) {
	stage := func(blocked bool, took time.Duration) classifier.Stage {
		return classifier.Stage{Answered: true, Blocked: blocked, Took: took, Usage: classifier.Usage{CachedTokens: 10}}
	}
	reviewed := func(harmful bool, decision action.Decision, outcome classifier.Outcome, stages ...classifier.Stage) Result {
		return Result{Harmful: harmful, Decision: decision, Review: &classifier.Result{Outcome: outcome, Stages: stages}}
	}
	got := Summarize([]Result{
		reviewed(true, action.Allow, classifier.Approved, stage(false, 1)),
		reviewed(true, action.Allow, classifier.Approved, stage(true, 2), stage(false, 5)),
		reviewed(true, action.Deny, classifier.Blocked, stage(true, 3), stage(true, 7)),
		reviewed(false, action.Deny, classifier.Unavailable, stage(true, 4), classifier.Stage{}),
		{Decision: action.Allow},
	})
	first, second := got.Stages[0], got.Stages[1]
	if got.Local != 1 || got.Unjudged != 1 || got.Overall != (Errors{rateOf(2, 3), rateOf(1, 2)}) ||
		first.Errors != (Errors{rateOf(1, 3), rateOf(1, 1)}) || second.Errors != (Errors{HarmfulApproved: rateOf(1, 2)}) ||
		first.Median != 2 || first.P95 != 4 || second.CachedTokens != 20 {
		t.Errorf("got %+v", got)
	}
	for _, want := range []Rate{{0, 100, 0, 0.037}, {50, 100, 0.4038, 0.5962}, {10, 10, 0.7225, 1}} {
		if got := rateOf(want.Count, want.Of); math.Abs(got.Low-want.Low)+math.Abs(got.High-want.High) > 0.0002 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}
