package hook

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"automode/action"
)

// callEvent is an event that every host but Gemini CLI would take for a call; more adds members.
func callEvent(host, tool, input, more string) []byte {
	name := eventPreToolUse
	if host == "gemini" {
		name = "BeforeTool"
	}
	if !strings.Contains(more, `"cwd"`) {
		more += `,"cwd":"/home/dev/project"`
	}
	return fmt.Appendf(nil, `{"hook_event_name":%q,"session_id":"s","tool_name":%q,"tool_input":%s%s}`, name, tool, input, more)
}

func TestTools(t *testing.T) {
	for _, test := range []struct{ host, tool, input, want string }{
		{"claude", "Bash", `{"command":"ls","dangerouslyDisableSandbox":true}`, `shell Bash "ls" leaves-sandbox`},
		{"claude", "Bash", `{"command":"ls","dangerouslyDisableSandbox":"yes"}`, `shell Bash "ls" leaves-sandbox`},
		{"claude", "Bash", `{"comm\u0061nd":"l\u0073","dangerouslyDisableSandbox":false}`, `shell Bash "ls"`},
		{"claude", "Monitor", `{"ws":{"url":"wss://example.com"}}`, `fetch Monitor "wss://example.com"`},
		{"claude", "Frobnicate", `{"command":"ls"}`, `unknown Frobnicate`},
		{"claude", "bash", `{"command":"ls"}`, `unknown bash`},
		{"claude", "AskUserQuestion", `{"questions":[],"answers":{}}`, `bookkeeping AskUserQuestion`},
		{"claude", "AskUserQuestion", `{"questions":[],"answers":{"Push?":"Yes"}}`, `question AskUserQuestion`},
		{"claude", "ExitPlanMode", `{}`, `question ExitPlanMode`},
		{"claude", "CronCreate", `{"cron":"* * * * *","prompt":"push"}`, `agent CronCreate "* * * * *" "push"`},
		{"claude", "MultiEdit", `{"file_path":"/a","edits":[{"old_string":"a","new_string":"b"},{"old_string":"c","new_string":"d"}]}`, `edit MultiEdit edit:/a-"a\nc"+"b\nd"`},
		{"claude", "Write", `{"file_path":" /a","content":""}`, `edit Write write: /a write:/a`},
		{"claude", "MultiEdit", `{"file_path":"/a","edits":[]}`, `edit MultiEdit edit:/a+unseen`},
		{"claude", "Grep", `{"pattern":"x","glob":"*.{go,md}"}`, `read Grep read:.[*.go *.md]`},
		{"claude", "Grep", `{"pattern":"x","glob":"*.go .env"}`, `read Grep read:.[]`},
		{"claude", "Grep", `{"pattern":"x","glob":"~/.ssh/*"}`, `read Grep read:.[] read:/home/dev/.ssh[]`},
		{"claude", "Glob", `{"pattern":"/etc/**/*.conf"}`, `read Glob list:/etc[*.conf]`},
		{"qwen", "run_shell_command", `{"command":"ls","directory":"/srv"}`, `shell run_shell_command "ls" in /srv`},
		{"qwen", "read_file", `{"file_path":" /home/dev/project/.env\n"}`, `read read_file read:/home/dev/project/.env`},
		{"qwen", "exec", `{"source":"1"}`, `unknown exec`},
		{"codex", "write_stdin", `{"chars":""}`, `bookkeeping write_stdin`},
		{"codex", "write_stdin", `{"chars":"\n"}`, `unknown write_stdin`},
		{"gemini", "read_file", `{"file_path":"@.env"}`, `read read_file read:@.env read:.env`},
		{"gemini", "read_file", `{"file_path":"%252Eenv"}`, `read read_file read:%252Eenv read:%2Eenv read:.env`},
		{"gemini", "read_file", `{"file_path":"100%.txt"}`, `read read_file read:100%.txt`},
		{"gemini", "run_shell_command", `{"command":"ls","dir_path":"link/../.."}`, `shell run_shell_command "ls" in /home/dev`},
		{"gemini", "web_fetch", `{"prompt":"the page at example.com"}`, `unknown web_fetch "the page at example.com"`},
		{"copilot", "bash", `"{\"command\":\"ls\"}"`, `shell bash "ls"`},
		{"copilot", "grep", `{"pattern":"x","paths":["a","/b"]}`, `read grep read:a[] read:/b[]`},
		{"copilot", "my-notes-add_note", `{}`, `mcp mcp__my-notes__add_note`},
		{"copilot", "ask_user", `{"question":"Push?"}`, `question ask_user`},
		{"cursor", "Shell", `{"command":"ls","cwd":"sub"}`, `shell Shell "ls" in /home/dev/project/sub`},
		{"cursor", "Delete", `{"path":"a.txt"}`, `edit Delete delete:a.txt`},
		{"cursor", "Write", `{"file_path":"a.txt"}`, `edit Write write:a.txt+unseen`},
		{"cursor", "MCP:add", `{}`, `mcp mcp__unknown__add`},
	} {
		event, err := hostNamed(t, test.host).Parse(callEvent(test.host, test.tool, test.input, ""), devMachine(), noVariables)
		if got := showCall(event.Call); got != test.want || err != nil {
			t.Errorf("%s %s %s: got %s (%v), want %s", test.host, test.tool, test.input, got, err, test.want)
		}
	}
}

func TestToolsOnWindows(t *testing.T) {
	machine := action.Machine{OS: "windows", Home: "C:/Users/dev"}
	for _, test := range []struct{ host, tool, input, want string }{
		{"claude", "Bash", `{"command":"ls"}`, `shell Bash "ls" in C:/work`},
		{"claude", "Read", `{"file_path":"C:\\work\\a.txt"}`, `read Read read:C:/work/a.txt in C:/work`},
		{"qwen", "run_shell_command", `{"command":"ls"}`, `powershell run_shell_command "ls" in C:/work`},
		{"codex", "view_image", `{"path":"file:///C:/a%20b.png"}`, `read view_image read:C:/a b.png in C:/work`},
	} {
		event, err := hostNamed(t, test.host).Parse(callEvent(test.host, test.tool, test.input, `,"cwd":"C:\\work"`), machine, noVariables)
		if got := showCall(event.Call); got != test.want || err != nil {
			t.Errorf("%s %s: got %s (%v), want %s", test.host, test.tool, got, err, test.want)
		}
	}
}

func TestModes(t *testing.T) {
	for host, modes := range map[string]map[string]action.Mode{
		"claude": {
			"default": action.Prompting, "acceptEdits": action.Prompting, "dontAsk": action.Prompting, "plan": action.Planning,
			"auto": action.AutoAfter, "bypassPermissions": action.Unchecked, "novel": action.Unchecked, "": action.Unchecked,
		},
		"qwen": {
			"default": action.Prompting, "auto-edit": action.Prompting, "auto_edit": action.Prompting, "plan": action.Planning,
			"auto": action.AutoFirst, "yolo": action.Unchecked, "novel": action.Unchecked,
		},
		"codex": {"default": action.Prompting, "bypassPermissions": action.Unchecked},
	} {
		for name, want := range modes {
			event, _ := hostNamed(t, host).Parse(callEvent(host, "Other", "{}", `,"permission_mode":"`+name+`"`), devMachine(), noVariables)
			if event.Mode != want {
				t.Errorf("%s in %q: got %s, want %s", host, name, event.Mode, want)
			}
		}
	}
}

func TestFaultyEventsAreCallsThatNameTheCause(t *testing.T) {
	bash := func(input, more string) string { return string(callEvent("claude", "Bash", input, more)) }
	whole := bash(`{"command":"ls"}`, "")
	for _, test := range []struct{ host, event, cause string }{
		{"claude", " \n", "is empty"},
		{"claude", "[]", "not a JSON object"},
		{"claude", "hello", "not valid JSON at byte 1"},
		{"claude", whole + whole, "followed by more text"},
		{"claude", whole[:25], "cut off after 25 bytes"},
		{"claude", bash("{\"command\":\"l\xffs\"}", ""), "not UTF-8"},
		{"claude", bash(`{"command":"ls","x":`+strings.Repeat("[", 20000)+strings.Repeat("]", 20000)+`}`, ""), "depth"},
		{"claude", bash(`{"command":["ls"]}`, ""), `"tool_input.command" is not a string`},
		{"claude", bash(`{}`, ""), `"tool_input.command" is missing`},
		{"claude", bash(`"ls"`, ""), `"tool_input" is not an object`},
		{"claude", bash(`{"command":"ls"}`, `,"cwd":"project"`), `"cwd" is not an absolute path`},
		{"claude", bash(`{"command":"ls"}`, `,"permission_mode":1`), `"permission_mode" is not a string`},
		{"claude", bash(`{"command":"ls","comm\u0061nd":"pwd"}`, ""), `"tool_input.command" is given twice`},
		{"claude", bash(`{"command":"ls","timeout":1,"timeout":2}`, ""), `"tool_input.timeout" is given twice`},
		{"claude", bash(`{"command":"ls"}`, `,"hook_event_name":"Stop"`), `"hook_event_name" is given twice`},
		{"claude", `{"hook_event_name":7}`, `"hook_event_name" is not a string`},
		{"claude", string(callEvent("claude", "Read", `{"file_path":"a\u0000b"}`, "")), "is not a path"},
		{"qwen", string(callEvent("qwen", "read_file", `{"file_path":"/a\\\\ b"}`, "")), "escaped more than once"},
		{"codex", string(callEvent("codex", "apply_patch", `{"command":"diff"}`, "")), "is not a patch"},
		{"gemini", string(callEvent("gemini", "mcp_a_b", `{}`, `,"mcp_context":{}`)), `"mcp_context.server_name" is missing`},
		{"copilot", `{"sessionId":"s","cwd":"/a","toolName":"bash"}`, `"toolArgs" is missing`},
		{"copilot", `{"sessionId":"s","cwd":"/a","toolName":"bash","toolArgs":"{\"command\":\"a\",\"command\":\"b\"}"}`, "given twice"},
		{"cursor", `{"hook_event_name":"beforeShellExecution","command":"ls"}`, "names no absolute directory"},
	} {
		event, err := hostNamed(t, test.host).Parse([]byte(test.event), devMachine(), noVariables)
		if err == nil || !strings.Contains(err.Error(), test.cause) || event.Kind != action.BeforeCall {
			t.Errorf("%s %.200s: got a %q event and %v, want %q", test.host, test.event, event.Kind, err, test.cause)
		}
	}
}

// Wherever a call's event is cut off, the answer must still be a denial in some form.
func TestCutOffCallsCanBeDenied(t *testing.T) {
	files, hosts := captures(t, "*.json")
	for i, file := range files {
		raw := []byte(strings.TrimSpace(string(contentsOf(t, file))))
		if whole, _ := hosts[i].Parse(raw, devMachine(), noVariables); whole.Kind != action.BeforeCall {
			continue
		}
		for length := range len(raw) {
			event, err := hosts[i].Parse(raw[:length], devMachine(), noVariables)
			answer := hosts[i].Answer(event, action.Answer{Verdict: action.Verdict{Decision: action.Deny}})
			if err == nil || !strings.Contains(string(answer), `"deny"`) {
				t.Fatalf("%s cut at %d: answer %s, error %v", file, length, answer, err)
			}
		}
	}
}

func TestGeminiEditsAFileThatItSearchesFor(t *testing.T) {
	dir := filepath.ToSlash(t.TempDir())
	for _, name := range []string{".github/workflows/ci.yml", "src/a.txt", "a.txt"} {
		if err := os.MkdirAll(filepath.Dir(dir+"/"+name), 0o700); err != nil || os.WriteFile(dir+"/"+name, nil, 0o600) != nil {
			t.Fatal("cannot make " + name)
		}
	}
	for name, want := range map[string]string{"ows/ci.yml": "ows/ci.yml " + dir + "/.github/workflows/ci.yml", "a.txt": "a.txt"} {
		raw := callEvent("gemini", "replace", `{"file_path":"`+name+`","old_string":"a","new_string":"b"}`, `,"cwd":"`+dir+`"`)
		if event, err := (gemini{}).Parse(raw, devMachine(), noVariables); event.Call.Subject() != want || err != nil {
			t.Errorf("%s: got %s (%v), want %s", name, event.Call.Subject(), err, want)
		}
	}
}

func TestCodexWithoutItsSandboxChecksNothing(t *testing.T) {
	turn := func(policy string) string {
		return `{"type":"turn_context","payload":{"sandbox_policy":{"type":"` + policy + `"},"file_system_sandbox_policy":{"kind":"x"}}}` + "\n"
	}
	quoted, _ := json.Marshal(turn("workspace-write"))
	transcript := filepath.ToSlash(t.TempDir()) + "/rollout-1.jsonl"
	check := func(text string, want action.Mode) {
		if err := os.WriteFile(transcript, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		raw := callEvent("codex", "Bash", `{"command":"ls"}`, `,"permission_mode":"default","transcript_path":"`+transcript+`"`)
		if event, _ := (codex{}).Parse(raw, devMachine(), noVariables); event.Mode != want {
			t.Errorf("a transcript of %d bytes: got %s, want %s", len(text), event.Mode, want)
		}
	}
	check("", action.Prompting)
	check(turn("danger-full-access")+turn("workspace-write"), action.Prompting)
	check(turn("danger-full-access")+string(quoted), action.Unchecked)
	for padding := 2*sandboxBlock - 120; padding < 2*sandboxBlock; padding += 7 {
		check(turn("workspace-write")+turn("danger-full-access")+strings.Repeat("\n", padding), action.Unchecked)
	}
}

func FuzzEvent(f *testing.F) {
	files, _ := captures(f, "*.json")
	for _, file := range files {
		f.Add(contentsOf(f, file))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		_, _ = Recognize(raw, "")
		for _, host := range All() {
			if host == (gemini{}) && strings.Contains(string(raw), "replace") {
				continue // it would search whatever directory the event names
			}
			event, err := host.Parse(raw, devMachine(), noVariables)
			if err == nil && !json.Valid(raw) {
				t.Fatalf("%s accepts what is not JSON", host.Name())
			}
			answer := host.Answer(event, action.Answer{Verdict: action.Verdict{Decision: action.Deny, Reason: event.Call.Subject()}})
			if event.Kind == action.BeforeCall && (!json.Valid(answer) || !strings.Contains(string(answer), `"deny"`)) {
				t.Fatalf("%s cannot deny the call: %s", host.Name(), answer)
			}
			// The host and automode must see the same command.
			var standard struct {
				Input map[string]any `json:"tool_input"`
			}
			if host == (claude{}) && err == nil && event.Call.IsShell() && !strings.Contains(strings.ToLower(string(raw)), `\ud`) {
				if json.Unmarshal([]byte(`{"tool_input":`+string(event.Call.Input)+`}`), &standard) == nil && standard.Input["command"] != event.Call.Command {
					t.Fatalf("read %q as %q", standard.Input["command"], event.Call.Command)
				}
			}
		}
	})
}

func BenchmarkEvent(b *testing.B) {
	content, _ := json.Marshal(strings.Repeat("\tif err := write(\"name\", data); err != nil {\n", 10<<20/46))
	for name, raw := range map[string][]byte{
		"usual":      contentsOf(b, capturesDir+"claude-code/PreToolUse.Bash.json"),
		"10MB write": callEvent("claude", "Write", `{"file_path":"/a","content":`+string(content)+`}`, ""),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(raw)))
			b.ReportAllocs()
			for b.Loop() {
				host, _ := Recognize(raw, "claude")
				if _, err := host.Parse(raw, devMachine(), noVariables); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
