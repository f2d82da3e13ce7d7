package hook

import (
	"strings"

	"automode/action"
)

var claudeTools = toolbox{tools: []tool{
	{names: "Bash", use: runsBash, subject: "command", escape: "dangerouslyDisableSandbox"},
	{names: "Read", use: readsFile, subject: "file_path"},
	{names: "Edit", use: editsFile, subject: "file_path", text: "new_string", old: "old_string"},
	{names: "Write", aliases: "Edit", use: writesFile, subject: "file_path", text: "content"},
	{names: "Grep", aliases: "Read", use: searchesFiles, subject: "path", text: "glob"},
	{names: "Glob", aliases: "Read", use: findsFiles, subject: "path", text: "pattern"},
	{names: "LS", aliases: "Read", use: listsDir, subject: "path"},
	{names: "LSP", aliases: "Read", use: readsFile, subject: "filePath"},
	{names: "Monitor", aliases: "Bash", use: runsBash, subject: "command", escape: "dangerouslyDisableSandbox"},
	{names: "PowerShell", use: runsPowerShell, subject: "command", escape: "dangerouslyDisableSandbox"},
	{names: "NotebookEdit", aliases: "Edit", use: editsFile, subject: "notebook_path", text: "new_source"},
	{names: "MultiEdit", aliases: "Edit", use: editsOften, subject: "file_path", text: "edits"},
	{names: "WebFetch", use: fetchesURL, subject: "url"},
	{names: "WebSearch", use: searchesWeb, subject: "query"},
	{names: "Agent Task", aliases: "Agent Task", use: startsAgent, subject: "subagent_type", text: "prompt"},
	{names: "Skill", use: usesSkill, subject: "skill", text: "args"},
	{names: "CronCreate ScheduleWakeup", use: instructs, subject: "cron", text: "prompt"},
	{names: "SendMessage", use: instructs, subject: "to", text: "message"},
	{names: "AskUserQuestion", use: showsQuestion, subject: "answers"},
	{names: "ExitPlanMode", use: asksUser},
	{names: "TodoWrite TaskCreate TaskGet TaskList TaskUpdate ToolSearch EnterPlanMode StructuredOutput", use: keepsBooks},
	{names: "TaskOutput TaskStop BashOutput KillShell CronList ListAgents", use: keepsBooks},
}}

type claude struct{}

func (claude) Name() string { return "claude" }

func (claude) sent(f fields) likeness { return when(f.has("hook_event_name"), possible) }

func (h claude) Describe(m action.Machine) action.Host {
	dir := userDir(m, h.Name(), ".claude")
	managed := claudeSystemDir(m)
	return action.Host{
		Name: h.Name(), Title: "Claude Code", Dir: dir, DirVariable: "CLAUDE_CONFIG_DIR",
		Settings: []action.SettingsFile{
			{Path: dir + "/settings.json", Layer: action.User, Prose: action.ProseLists},
			{Path: ".claude/settings.json", Layer: action.Project},
			{Path: ".claude/settings.local.json", Layer: action.Project, AtProjectRoot: true},
			{Path: managed + "/managed-settings.json", Layer: action.Managed, Prose: action.ProseLists},
			{Path: managed + "/managed-settings.d/*.json", Layer: action.Managed, Prose: action.ProseLists},
		},
		Protected:    []string{".claude", ".claude.json", ".claude-plugin", ".mcp.json", "CLAUDE.md", "CLAUDE.local.md", dir, managed},
		Transcripts:  []string{dir + "/projects/*/*.jsonl", dir + "/projects/*/*/subagents/**/*.jsonl"},
		Scratch:      []string{".claude/worktrees", dir + "/plans", dir + "/projects/*/memory"},
		Instructions: []string{managed + "/CLAUDE.md", dir + "/CLAUDE.md", "CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"},
	}
}

func claudeSystemDir(m action.Machine) string {
	return systemDir(m, "/etc/claude-code", "/Library/Application Support/ClaudeCode", "C:/Program Files/ClaudeCode")
}

// Parse ignores PermissionRequest: an approval there would override the user's ask rules.
func (h claude) Parse(event []byte, m action.Machine, getenv func(string) string) (action.Event, error) {
	f := eventFields(event)
	e := commonEvent(h.Name(), m, f)
	e.Turn = f.text("prompt_id")
	e.LaunchDir = launchDir(m, getenv("CLAUDE_PROJECT_DIR"), f)
	e.Mode = claudeMode(e.ModeName)
	e.Unattended = getenv("CLAUDE_CODE_SESSION_ATTENDED") == "0"
	if hasCall(e.Kind) {
		e.Call = claudeCall(m, f.need("tool_name"), f.object("tool_input"), workingDir(m, f))
		e.Call.ID = f.text("tool_use_id")
	}
	switch e.Kind {
	case action.HostDenied:
		e.Reason = f.text("reason")
		e.Outage = strings.HasPrefix(e.Reason, "Classifier unavailable")
	case action.UserPrompt:
		if strings.HasPrefix(f.text("prompt"), "<task-notification>") {
			e.Kind = action.Ignored
		}
	}
	e.ShowsNotice = !e.Unattended && (e.Kind == action.SessionStart || e.Kind == action.UserPrompt || e.Kind == action.BeforeCall)
	return e, f.err()
}

func claudeCall(m action.Machine, name string, input fields, dir string) action.Call {
	if name != "Monitor" || !input.has("ws") {
		return claudeTools.call(m, name, input, dir)
	}
	if input.has("command") {
		input.fail("ws", "is given together with a command")
	}
	socket := input.get("ws")
	if socket.IsObject() {
		socket = socket.Get("url")
	}
	return action.Call{Kind: action.WebFetch, Tool: name, Input: []byte(input.raw), Dir: dir, URLs: []string{socket.String()}}
}

func claudeMode(name string) action.Mode {
	switch name {
	case "default", "manual", "acceptEdits", "dontAsk":
		return action.Prompting
	case "plan":
		return action.Planning
	case "auto":
		return action.AutoAfter
	default: // bypassPermissions, and a mode that we do not know may be as lax
		return action.Unchecked
	}
}

func (claude) Answer(e action.Event, a action.Answer) []byte {
	out := asides(e, a)
	if decision := decisionAt(e, a); decision != action.NoOpinion {
		out.Specific = toolDecision(decision, a)
	}
	if e.Kind == action.HostDenied && a.Retry {
		out.Specific = &EventAnswer{HookEventName: eventPermissionDenied, Retry: true}
	}
	return encodeAnswer(out)
}
