package hook

import (
	"cmp"
	"strings"

	"automode/action"
)

// Cursor is supported from its documentation alone. The names after the first in a row, and the
// alternative arguments, are those that its transcripts are reported to use.
var cursorTools = toolbox{tools: []tool{
	{names: "Shell", aliases: "Bash", use: runsShell, subject: "command", dir: "cwd working_directory"},
	{names: "Read ReadFile", aliases: "Read", use: readsFile, subject: "file_path path"},
	{names: "Write", aliases: "Edit", use: writesFile, subject: "file_path path", text: "content contents new_string"},
	{names: "StrReplace", aliases: "Edit", use: editsFile, subject: "file_path path", text: "new_string", old: "old_string"},
	{names: "ApplyPatch", aliases: "Edit Write", use: patchesFiles, subject: "input"},
	{names: "Delete", aliases: "Edit", use: deletesFile, subject: "file_path path"},
	{names: "Grep", aliases: "Read", use: searchesFiles, subject: "file_path path", text: "glob"},
	{names: "Glob", aliases: "Read", use: findsFiles, subject: "target_directory", text: "glob_pattern"},
	{names: "WebFetch", use: fetchesURL, subject: "url"},
	{names: "WebSearch", use: searchesWeb, subject: "search_term query"},
	{names: "Task", aliases: "Agent", use: startsAgent, subject: "subagent_type", text: "prompt task"},
	{names: "AskQuestion", aliases: "AskUserQuestion", use: showsQuestion, subject: "answers"},
	{names: "TodoWrite ReadLints", use: keepsBooks},
}}

const cursorShellEvent = "beforeShellExecution"

type cursor struct{}

func (cursor) Name() string { return "cursor" }

func (cursor) sent(f fields) likeness { return when(f.has("cursor_version"), certain) }

func (h cursor) Describe(m action.Machine) action.Host {
	dir := userDir(m, h.Name(), ".cursor")
	system := cursorSystemDir(m)
	return action.Host{
		Name: h.Name(), Title: "Cursor", Dir: dir,
		Protected:    []string{".cursor", ".cursorignore", ".cursorrules", ".agents", "AGENTS.md", "CLAUDE.md", dir, system},
		Transcripts:  []string{dir + "/projects/*/agent-transcripts/**/*.jsonl"},
		Scratch:      []string{".cursor/plans", dir + "/plans", dir + "/worktrees"},
		Instructions: []string{"AGENTS.md", "CLAUDE.md", ".cursorrules"},
	}
}

func cursorSystemDir(m action.Machine) string {
	return systemDir(m, "/etc/cursor", "/Library/Application Support/Cursor", "C:/ProgramData/Cursor")
}

// Parse reads both events of a shell call. Only the second, beforeShellExecution, can ask.
// The events do not say how much Cursor checks by itself, so it is taken to check nothing.
func (h cursor) Parse(event []byte, m action.Machine, getenv func(string) string) (action.Event, error) {
	f := eventFields(event)
	e := action.Event{
		Kind: action.BeforeCall, Host: h.Name(), Name: f.need("hook_event_name"), Mode: action.Unchecked, CannotAsk: true,
		Session: f.text("conversation_id"), Turn: f.text("generation_id"), Model: f.text("model"),
		Transcript: slashed(m, f.text("transcript_path")),
	}
	roots := append(f.texts("workspace_roots"), getenv("CURSOR_PROJECT_DIR"))
	e.LaunchDir = launchDir(m, roots[0], f)
	dir := cmp.Or(slashed(m, f.text("cwd")), e.LaunchDir)
	switch e.Name {
	case "preToolUse", eventPreToolUse, "":
		if e.Call = cursorCall(m, f, dir); e.Call.IsShell() {
			e.Phase, e.CannotAsk = action.First, false
		}
	case cursorShellEvent:
		e.Call = cursorTools.call(m, "Shell", textFields("command", f.need("command"), f.fault), dir)
		e.Phase, e.CannotAsk = action.BeforeDialog, false
	case "beforeMCPExecution":
		e.Call = cursorTools.call(m, mcpName(cmp.Or(f.text("mcp_server_name"), "unknown"), f.need("tool_name")), f.arguments("tool_input"), dir)
	case "beforeReadFile":
		e.Call = cursorTools.call(m, "Read", textFields("file_path", f.need("file_path"), f.fault), dir)
	case "subagentStart":
		e.Call = cursorTools.call(m, "Task", textFields("task", f.text("task"), f.fault), dir)
		e.Call.Name = cmp.Or(f.text("subagent_type"), e.Call.Name)
	case "postToolUse", "postToolUseFailure":
		e.Kind, e.Call = action.CallRan, cursorCall(m, f, dir)
	case "beforeSubmitPrompt":
		e.Kind = action.UserPrompt
	case "sessionStart":
		e.Kind = action.SessionStart
	default:
		if f.err() == nil {
			e.Kind = action.Ignored
		}
	}
	if hasCall(e.Kind) && !isAbsolute(m, e.Call.Dir) {
		f.fail("workspace_roots", "names no absolute directory")
	}
	return e, f.err()
}

func cursorCall(m action.Machine, f fields, dir string) action.Call {
	name := f.need("tool_name")
	if tool, ok := strings.CutPrefix(name, "MCP:"); ok {
		name = mcpName("unknown", tool) // only beforeMCPExecution names the server
	}
	call := cursorTools.call(m, name, f.arguments("tool_input"), dir)
	call.ID = f.text("tool_use_id")
	return call
}

// Answer always gives a decision, since a hook that fails closed may not be silent. Cursor's own
// approval still follows an allow.
func (cursor) Answer(e action.Event, a action.Answer) []byte {
	if e.Kind == action.UserPrompt {
		return encodeAnswer(CursorAnswer{Continue: true})
	}
	if e.Kind != action.BeforeCall {
		return []byte("{}\n")
	}
	decision := decisionAt(e, a)
	if decision == action.Deny || decision == action.Ask && e.Name == cursorShellEvent {
		return encodeAnswer(CursorAnswer{Permission: decision, UserMessage: reasonOf(a), AgentMessage: reasonOf(a)})
	}
	return encodeAnswer(CursorAnswer{Permission: action.Allow})
}

// cursorAsGuest is Cursor running a hook that was registered with Claude Code.
type cursorAsGuest struct{ cursor }

// Parse does not count on beforeShellExecution, for which no such hook is registered.
func (h cursorAsGuest) Parse(event []byte, m action.Machine, getenv func(string) string) (action.Event, error) {
	e, err := h.cursor.Parse(event, m, getenv)
	if e.Phase == action.First {
		e.Phase, e.CannotAsk = action.Sole, true
	}
	return e, err
}
