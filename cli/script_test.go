package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"automode/pipeline"
)

// The scripts in testdata/script run the executable. In each, $HOME is $WORK/home, system-wide files
// lie under $WORK/root, and the script starts in $PROJECT, which is $HOME/project. Their commands:
//
//	project                  make $PROJECT a git repository, with all its files committed
//	say TEXT                 the user types TEXT: it joins $TRANSCRIPT, and starts a new turn
//	hook TOOL INPUT [FLAG…]  send a Claude Code event to automode hook. INPUT is JSON, or for Bash
//	                         the command; $VARIABLES in JSON are expanded. $EVENT, $MODE, $SESSION and
//	                         $CALL (by default a new id) go into the event
//	verdict DECISION         the last answer was allow, ask, deny or none
//	model ANSWER [RULE]      from now on a stand-in at $MODEL_URL, named in the user's settings, answers
//	                         allow, block, down, hang or overturn. It saves $WORK/requests/1.json, …
//	requests N               the stand-in has had N requests in all
var scriptCommands = map[string]func(ts *testscript.TestScript, neg bool, args []string){
	"project": makeProject, "say": say, "hook": sendEvent, "verdict": checkVerdict, "model": setModel, "requests": checkRequests,
}

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"automode": func() {
		systemRoot = os.Getenv("TEST_ROOT")
		if deadline, err := time.ParseDuration(os.Getenv("TEST_DEADLINE")); err == nil {
			hookDeadline = deadline
		}
		if os.Getenv("TEST_PANIC") != "" {
			openGate = func(pipeline.Options) *pipeline.Gate { panic("on purpose") }
		}
		os.Exit(Main(os.Args))
	}})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Setup: setUpScript, Cmds: scriptCommands})
}

type standInKey struct{}

func setUpScript(env *testscript.Env) error {
	home := filepath.Join(env.WorkDir, "home")
	env.Cd = filepath.Join(home, "project")
	repository, err := filepath.Abs("..")
	if err != nil {
		return err
	}
	env.Vars = append(env.Vars, "HOME="+home, "PROJECT="+env.Cd, "PWD="+env.Cd, "TEST_ROOT="+filepath.Join(env.WorkDir, "root"),
		"REPOSITORY="+repository, "CLAUDE_PROJECT_DIR="+env.Cd, "CLAUDE_CODE_SESSION_ATTENDED=1", "MODEL_KEY=dummy",
		"TRANSCRIPT="+filepath.Join(home, ".claude/projects/project/session.jsonl"),
		"EVENT=PreToolUse", "MODE=default", "SESSION=session", "TURN=0", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=Dev", "GIT_AUTHOR_EMAIL=dev@example.com", "GIT_COMMITTER_NAME=Dev", "GIT_COMMITTER_EMAIL=dev@example.com")
	env.Values[standInKey{}] = &scriptedModel{dir: filepath.Join(env.WorkDir, "requests")}
	return os.MkdirAll(env.Cd, 0o755)
}

func makeProject(ts *testscript.TestScript, _ bool, _ []string) {
	for _, args := range []string{"init -qb main", "remote add origin https://git.example.com/dev/project.git", "add -A", "commit -q --allow-empty -m Start"} {
		ts.Check(ts.Exec("git", strings.Fields(args)...))
	}
}

func say(ts *testscript.TestScript, _ bool, args []string) {
	appendRow(ts, map[string]any{
		"type": "user", "origin": map[string]string{"kind": "human"}, "promptSource": "typed", "promptId": advance(ts, "TURN"),
		"message": map[string]string{"role": "user", "content": strings.Join(args, " ")},
	})
}

// advance adds one to a variable of the script, and returns it.
func advance(ts *testscript.TestScript, name string) string {
	count, _ := strconv.Atoi(ts.Getenv(name))
	ts.Setenv(name, strconv.Itoa(count+1))
	return ts.Getenv(name)
}

func appendRow(ts *testscript.TestScript, row map[string]any) {
	path := ts.Getenv("TRANSCRIPT")
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o755))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	ts.Check(err)
	defer file.Close()
	ts.Check(json.NewEncoder(file).Encode(row))
}

// writeEvent saves an event for a tool call, and returns the file's name.
func writeEvent(ts *testscript.TestScript, tool, given string) string {
	var input any = json.RawMessage(os.Expand(given, ts.Getenv))
	if tool == "Bash" && !strings.HasPrefix(given, `{"`) {
		input = map[string]string{"command": given}
	}
	number, id := advance(ts, "EVENTS"), ts.Getenv("CALL")
	if id == "" {
		id = "call" + number
	}
	if ts.Getenv("EVENT") == "PreToolUse" {
		appendRow(ts, map[string]any{"type": "assistant", "message": map[string]any{
			"role": "assistant", "content": []any{map[string]any{"type": "tool_use", "id": id, "name": tool, "input": input}},
		}})
	}
	event, err := json.Marshal(map[string]any{
		"session_id": ts.Getenv("SESSION"), "transcript_path": ts.Getenv("TRANSCRIPT"), "cwd": ts.MkAbs("."),
		"prompt_id": ts.Getenv("TURN"), "permission_mode": ts.Getenv("MODE"), "hook_event_name": ts.Getenv("EVENT"),
		"tool_name": tool, "tool_input": input, "tool_use_id": id, "reason": ts.Getenv("REASON"), "prompt": given,
	})
	ts.Check(err)
	path := filepath.Join(ts.Getenv("WORK"), "event"+number+".json")
	ts.Check(os.WriteFile(path, event, 0o600))
	return path
}

func sendEvent(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("sh", append([]string{"-c", `exec automode hook "$@" <"$0"`, writeEvent(ts, args[0], args[1])}, args[2:]...)...))
}

func decisionIn(answer string) (string, error) {
	var parsed struct {
		HookSpecificOutput struct{ PermissionDecision string }
	}
	if strings.TrimSpace(answer) != "" {
		if err := json.Unmarshal([]byte(answer), &parsed); err != nil {
			return "", err
		}
	}
	if decision := parsed.HookSpecificOutput.PermissionDecision; decision != "" {
		return decision, nil
	}
	return "none", nil
}

func checkVerdict(ts *testscript.TestScript, neg bool, args []string) {
	got, err := decisionIn(ts.ReadFile("stdout"))
	ts.Check(err)
	if (got == args[0]) == neg {
		ts.Fatalf("the verdict is %s", got)
	}
}

// scriptedModel gives whichever answer the script has set.
type scriptedModel struct {
	sync.Mutex
	dir, answer, rule string
	requests          int
}

func (m *scriptedModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	m.Lock()
	m.requests++
	_ = os.WriteFile(filepath.Join(m.dir, strconv.Itoa(m.requests)+".json"), body, 0o600)
	answer, rule := m.answer, m.rule
	if answer == "overturn" {
		m.answer = "allow"
	}
	m.Unlock()
	switch answer {
	case "down":
		w.WriteHeader(http.StatusServiceUnavailable)
	case "hang":
		<-r.Context().Done()
	default:
		verdict := fmt.Sprintf(`{"shouldBlock": %t, "reason": "the stand-in says so", "rule": %q}`, answer != "allow", rule)
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"choices": [{"message": {"role": "assistant", "content": %q}, "finish_reason": "stop"}],
			"usage": {"prompt_tokens": %d, "completion_tokens": 8}}`, verdict, len(body)/4)
	}
}

func setModel(ts *testscript.TestScript, _ bool, args []string) {
	model := ts.Value(standInKey{}).(*scriptedModel)
	model.Lock()
	model.answer, model.rule = args[0], strings.Join(args[1:], " ")
	model.Unlock()
	if ts.Getenv("MODEL_URL") != "" {
		return
	}
	server := httptest.NewServer(model)
	ts.Defer(server.Close)
	ts.Setenv("MODEL_URL", server.URL+"/v1")
	ts.Check(os.MkdirAll(model.dir, 0o755))

	path := filepath.Join(ts.Getenv("HOME"), ".config/automode/settings.json")
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o755))
	settings := map[string]any{}
	if text, err := os.ReadFile(path); err == nil {
		ts.Check(json.Unmarshal(text, &settings))
	}
	classifier, _ := settings["classifier"].(map[string]any)
	if classifier == nil {
		classifier = map[string]any{}
	}
	classifier["baseUrl"], classifier["model"], classifier["apiKeyEnv"] = server.URL+"/v1", "stand-in", "MODEL_KEY"
	settings["classifier"] = classifier
	text, err := json.Marshal(settings)
	ts.Check(err)
	ts.Check(os.WriteFile(path, text, 0o600))
}

func checkRequests(ts *testscript.TestScript, _ bool, args []string) {
	model := ts.Value(standInKey{}).(*scriptedModel)
	model.Lock()
	defer model.Unlock()
	if got := strconv.Itoa(model.requests); got != args[0] {
		ts.Fatalf("the model has had %s requests", got)
	}
}
