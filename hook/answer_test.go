package hook

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"automode/action"
)

func TestAnswers(t *testing.T) {
	const (
		tool   = `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":`
		allow  = tool + `"allow","permissionDecisionReason":"why"}}`
		ask    = tool + `"ask","permissionDecisionReason":"why"}}`
		deny   = tool + `"deny","permissionDecisionReason":"why"}}`
		dialog = `{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":`
		accept = dialog + `"allow"}}}`
		reject = dialog + `"deny","message":"why"}}}`

		qwenDeny    = tool + `"deny","permissionDecisionReason":"why"},"continue":false,"stopReason":"why"}`
		geminiDeny  = `{"decision":"deny","reason":"why"}`
		copilotDeny = `{"permissionDecision":"deny","permissionDecisionReason":"why"}`
		cursorPass  = `{"permission":"allow"}`
		cursorAsk   = `{"permission":"ask","user_message":"why","agent_message":"why"}`
		cursorDeny  = `{"permission":"deny","user_message":"why","agent_message":"why"}`
		cursorEvent = `{"cursor_version":"3","workspace_roots":["/a"],"hook_event_name":`
		cursorShell = cursorEvent + `"preToolUse","tool_name":"Shell","tool_input":{"command":"ls"}}`
	)
	for _, test := range []struct {
		event, told string
		// want has the answers for allow, no opinion, ask and deny.
		want [4]string
	}{
		{"claude-code/PreToolUse.Bash.json", "", [4]string{allow, "", ask, deny}},
		{"claude-code/PermissionRequest.json", "", [4]string{}},
		{"claude-code/PostToolUse.json", "", [4]string{}},
		{"qwen-code/PermissionRequest.json", "", [4]string{accept, "", "", reject}},
		{"qwen-code/PreToolUse.edit.json", "", [4]string{"", "", ask, qwenDeny}},
		{"codex/PreToolUse.bash.json", "", [4]string{"", "", deny, deny}},
		{"codex/PreToolUse.apply_patch_nested.json", "", [4]string{"", "", deny, deny}},
		{"codex/PermissionRequest.bash.json", "", [4]string{accept, "", "", reject}},
		{"gemini-cli/BeforeTool.write_file.json", "", [4]string{"", "", geminiDeny, geminiDeny}},
		{"copilot-cli/camel.preToolUse.bash.json", "", [4]string{"", "", copilotDeny, copilotDeny}},
		{"copilot-cli/pascal.PreToolUse.Bash.json", "claude", [4]string{"", "", copilotDeny, copilotDeny}},
		{"copilot-cli/camel.permissionRequest.bash.json", "", [4]string{}},
		{cursorShell, "cursor", [4]string{cursorPass, cursorPass, cursorPass, cursorDeny}}, // the next event asks
		{cursorShell, "claude", [4]string{cursorPass, cursorPass, cursorDeny, cursorDeny}}, // no next event comes
		{cursorEvent + `"beforeShellExecution","command":"ls"}`, "", [4]string{cursorPass, cursorPass, cursorAsk, cursorDeny}},
		{cursorEvent + `"preToolUse","tool_name":"Delete","tool_input":{"path":"a"}}`, "", [4]string{cursorPass, cursorPass, cursorDeny, cursorDeny}},
		{cursorEvent + `"beforeMCPExecution","tool_name":"a","tool_input":"{}"}`, "", [4]string{cursorPass, cursorPass, cursorDeny, cursorDeny}},
	} {
		raw := []byte(test.event)
		if strings.HasSuffix(test.event, ".json") {
			raw = contentsOf(t, capturesDir+test.event)
		}
		host, err := Recognize(raw, test.told)
		if err != nil {
			t.Fatal(err)
		}
		event, err := host.Parse(raw, devMachine(), noVariables)
		for i, decision := range []action.Decision{action.Allow, action.NoOpinion, action.Ask, action.Deny} {
			answer := host.Answer(event, action.Answer{Verdict: action.Verdict{Decision: decision, Reason: "why"}})
			if got := strings.TrimSpace(string(answer)); got != test.want[i] || err != nil {
				t.Errorf("%s, %s: got %s (%v), want %s", test.event, decision, got, err, test.want[i])
			}
		}
	}
}

func TestArgsOf(t *testing.T) {
	for argv, want := range map[string]string{
		"/usr/bin/gemini -y": "-y",
		"node --max-old-space-size=9 /opt/bundle/gemini.js -p hi": "-p hi",
		"node server.js gemini":                                   "not found",
		"gemini  ":                                                "not found",
	} {
		args, found := argsOf("gemini", strings.Split(argv, " "))
		if got := strings.Join(args, " "); found != (want != "not found") || found && got != want {
			t.Errorf("%q: got %q, %t", argv, got, found)
		}
	}
}

func showLimits(e action.Event) string {
	limits, _, _ := strings.Cut(strings.TrimPrefix(showEvent(e), "call "), ":")
	return limits
}

func TestGeminiAsksOnlyWhereItIsSafe(t *testing.T) {
	for _, test := range []struct {
		args, policy string
		atTerminal   bool
		kind         action.Kind
		want         string
	}{
		{"", "", true, action.Shell, "prompting"},
		{"--yolo -m pro", "", true, action.Shell, "unchecked"},
		{"--approval-mode=yolo", "", true, action.Shell, "unchecked"},
		{"--yolo", "", false, action.Shell, "unchecked cannot-ask"},
		{"--yolo", "", true, action.MCP, "unchecked cannot-ask"},
		{"--yolo -p hi", "", true, action.Shell, "unchecked cannot-ask"},
		{"hi", "", true, action.Shell, "unchecked cannot-ask"},
		{"--policy p.toml", "", true, action.Shell, "unchecked cannot-ask"},
		{"", `decision = "allow"`, true, action.Shell, "unchecked"},
		{"", `decision = "deny"`, true, action.Shell, "prompting cannot-ask"},
	} {
		home := filepath.ToSlash(t.TempDir())
		if err := os.MkdirAll(home+"/.gemini/policies", 0o700); err != nil || os.WriteFile(home+"/.gemini/policies/a.toml", []byte(test.policy), 0o600) != nil {
			t.Fatal("cannot write the policy")
		}
		event := action.Event{Kind: action.BeforeCall, Mode: action.Unchecked, CannotAsk: true, LaunchDir: home + "/project", Call: action.Call{Kind: test.kind}}
		started := launch{found: true, args: strings.Fields(test.args), atTerminal: test.atTerminal}
		gemini{}.fitToLaunch(&event, action.Machine{OS: "linux", Home: home, Root: home}, started, noVariables)
		if got := showLimits(event); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestCopilotNeverOverridesItsOwnDenials(t *testing.T) {
	const silent = " cannot-ask cannot-allow"
	for _, test := range []struct {
		args, settings string
		kind           action.Kind
		want           string
	}{
		{"", "", action.Shell, "prompting"},
		{"--yolo", "", action.Shell, "unchecked"},
		{"--deny-tool shell(rm)", "", action.Shell, "prompting" + silent},
		{"--deny-tool=shell(rm)", "", action.EditTool, "prompting"},
		{"--deny-tool shell(rm),write", "", action.EditTool, "prompting" + silent},
		{"--deny-tool shell(rm) write", "", action.EditTool, "prompting" + silent},
		{"--deny-tool write", "", action.Shell, "prompting" + silent},
		{"--deny-tool write", "", action.ReadTool, "prompting"},
		{"--deny-tool read(.env)", "", action.ReadTool, "prompting" + silent},
		{"--deny-url example.com", "", action.WebFetch, "prompting" + silent},
		{"", `{"permissions": {"deny": ["x"]}}`, action.ReadTool, "prompting" + silent},
		{"--acp", "", action.ReadTool, "unchecked" + silent},
	} {
		event := action.Event{Kind: action.BeforeCall, Mode: action.Unchecked, CannotAsk: true, CannotAllow: true, Call: action.Call{Kind: test.kind}}
		copilot{}.fitToLaunch(&event, launch{found: true, args: strings.Fields(test.args)}, hostFiles{text: []byte(test.settings)}, noVariables)
		if got := showLimits(event); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}
