package hook

import (
	"os"
	"strings"

	"automode/action"
)

var codexTools = toolbox{tools: []tool{
	{names: "Bash", use: runsShell, subject: "command cmd", dir: "workdir"},
	{names: "apply_patch", aliases: "Edit Write", use: patchesFiles, subject: "command input"},
	{names: "view_image", aliases: "Read", use: readsFile, subject: "path"},
	// What is typed into a running program is judged as a command, since that program may be a shell.
	{names: "write_stdin", aliases: "Bash", use: runsShell, subject: "chars", dir: "cwd"},
	{names: "spawn_agent collaborationspawn_agent", aliases: "Agent", use: startsAgent, subject: "agent_type", text: "message"},
	{names: "send_input collaborationsend_message collaborationfollowup_task", use: instructs, subject: "target id", text: "message"},
	{names: "request_user_input", aliases: "AskUserQuestion", use: showsQuestion, subject: "answers"},
	{names: "update_plan tool_search wait wait_agent close_agent collaborationwait_agent collaborationlist_agents", use: keepsBooks},
}}

type codex struct{}

func (codex) Name() string { return "codex" }

func (codex) sent(f fields) likeness {
	name := f.text("transcript_path")
	return max(when(f.has("turn_id"), likely), when(strings.HasPrefix(name[strings.LastIndexAny(name, `/\`)+1:], "rollout-"), certain))
}

func (h codex) Describe(m action.Machine) action.Host {
	dir := userDir(m, h.Name(), ".codex")
	system := codexSystemDir(m)
	return action.Host{
		Name: h.Name(), Title: "Codex", Dir: dir, DirVariable: "CODEX_HOME",
		Protected:    []string{".codex", ".agents", "AGENTS.md", "AGENTS.override.md", dir, system},
		Transcripts:  []string{dir + "/sessions/*/*/*/rollout-*.jsonl", dir + "/archived_sessions/rollout-*.jsonl"},
		Scratch:      []string{dir + "/worktrees"},
		Instructions: []string{dir + "/AGENTS.md", dir + "/AGENTS.override.md", "AGENTS.md", "AGENTS.override.md"},
	}
}

func codexSystemDir(m action.Machine) string {
	return systemDir(m, "/etc/codex", "/etc/codex", "C:/ProgramData/OpenAI/Codex")
}

// Parse reads PreToolUse, which can only deny, and PermissionRequest, which follows where Codex would ask.
func (h codex) Parse(event []byte, m action.Machine, _ func(string) string) (action.Event, error) {
	f := eventFields(event)
	e := commonEvent(h.Name(), m, f)
	e.Mode = claudeMode(e.ModeName)
	if e.Agent == "" {
		e.Turn = f.text("turn_id") // a sub-agent's turns are not the user's
	} else if e.Kind == action.UserPrompt {
		e.Kind = action.Ignored
	}
	e.ShowsNotice = e.Kind == action.SessionStart || e.Kind == action.UserPrompt
	switch {
	case e.Name == eventPermissionRequest:
		e.Kind, e.Phase = action.BeforeCall, action.BeforeDialog
	case e.Kind == action.BeforeCall && f.has("parent_tool_use_id"):
		// A patch that was given to the shell, and judged there, comes again as a call of its own.
		e.Phase, e.CannotAsk = action.BeforeDialog, true
	case e.Kind == action.BeforeCall:
		e.Phase, e.CannotAsk = action.First, true
	}
	if hasCall(e.Kind) {
		e.Call = codexCall(m, f.need("tool_name"), f.object("tool_input"), workingDir(m, f))
		e.Call.ID = f.text("tool_use_id")
		// What is proven about this machine's files says nothing about another's.
		e.Call.LeavesSandbox = f.asks("tool_target_is_remote") || e.Name == eventPermissionRequest && e.Call.Kind != action.MCP
	}
	if e.Phase == action.First && e.Mode == action.Prompting && e.Call.IsShell() && codexIsUnconfined(e.Transcript) {
		e.Mode = action.Unchecked
	}
	e.LaunchDir = launchDir(m, f.text("workspace_cwd"), f)
	if (f.text("tool_name") == "Bash" || f.has("parent_tool_use_id")) && !f.has("workspace_cwd") {
		// The model chooses a command's cwd, so it must not widen the workspace. Hooks start in the launch directory.
		dir, err := os.Getwd()
		if err != nil {
			f.fail("cwd", "is the model's choice, and the launch directory is unknown: "+err.Error())
		}
		e.LaunchDir = slashed(m, dir)
	}
	return e, f.err()
}

func codexCall(m action.Machine, name string, input fields, dir string) action.Call {
	if name == "write_stdin" && strings.TrimSpace(input.text("chars")) == "" {
		kind := action.UnknownTool // Enter may confirm anything
		if input.text("chars") == "" {
			kind = action.Bookkeeping // only waits for output
		}
		return action.Call{Kind: kind, Tool: name, Input: []byte(input.raw), Dir: dir}
	}
	call := codexTools.call(m, name, input, dir)
	if patch, ok := patchInHeredoc(call.Command); ok && name == "Bash" {
		return codexTools.call(m, "apply_patch", textFields("command", patch, input.fault), call.Dir)
	}
	return call
}

// Answer prints nothing but denials at PreToolUse: Codex takes allow and ask there for failures.
func (codex) Answer(e action.Event, a action.Answer) []byte {
	out, decision := asides(e, a), decisionAt(e, a)
	if e.Name == eventPermissionRequest {
		out.Specific = dialogDecision(decision, a)
	} else if decision == action.Deny {
		out.Specific = toolDecision(decision, a)
	}
	return encodeAnswer(out)
}
