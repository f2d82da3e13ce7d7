package hook

import (
	"strings"
	"unicode"

	"automode/action"
)

var qwenTools = toolbox{opens: qwenPath, tools: []tool{
	{names: "run_shell_command Shell", aliases: "Bash Shell", use: runsShell, subject: "command", dir: "directory"},
	{names: "read_file ReadFile", aliases: "Read", use: readsFile, subject: "file_path"},
	{names: "edit replace", aliases: "Edit", use: editsFile, subject: "file_path", text: "new_string", old: "old_string"},
	{names: "write_file WriteFile", aliases: "Write Edit", use: writesFile, subject: "file_path", text: "content"},
	{names: "grep_search", aliases: "Grep Read", use: searchesFiles, subject: "path", text: "glob"},
	{names: "glob", aliases: "Glob Read", use: findsFiles, subject: "path", text: "pattern"},
	{names: "list_directory", aliases: "LS Read", use: listsDir, subject: "path"},
	{names: "display_image", aliases: "Read", use: readsFile, subject: "file_path"},
	{names: "monitor", aliases: "Monitor Bash", use: runsShell, subject: "command", dir: "directory"},
	{names: "notebook_edit", aliases: "NotebookEdit Edit", use: editsFile, subject: "notebook_path", text: "new_source"},
	{names: "web_fetch", aliases: "WebFetch", use: fetchesURL, subject: "url"},
	{names: "web_search", aliases: "WebSearch", use: searchesWeb, subject: "query"},
	{names: "agent task", aliases: "Agent Task", use: startsAgent, subject: "subagent_type", text: "prompt", dir: "working_dir"},
	{names: "skill", aliases: "Skill", use: usesSkill, subject: "skill", text: "args"},
	{names: "cron_create", aliases: "CronCreate", use: instructs, subject: "cron", text: "prompt"},
	{names: "send_message", aliases: "SendMessage", use: instructs, subject: "to task_id", text: "message"},
	{names: "save_memory", use: instructs, subject: "scope", text: "fact"},
	{names: "ask_user_question", aliases: "AskUserQuestion", use: showsQuestion, subject: "answers"},
	{names: "exit_plan_mode", aliases: "ExitPlanMode", use: asksUser},
	{names: "propose_goal", use: asksUser},
	{names: "todo_write", aliases: "TodoWrite", use: keepsBooks},
	{names: "tool_search structured_output enter_plan_mode cron_list list_agents get_goal task_list task_stop", use: keepsBooks},
}}

type qwen struct{}

func (qwen) Name() string { return "qwen" }

func (qwen) sent(f fields) likeness {
	inChats := f.has("permission_mode") && strings.Contains(f.text("transcript_path"), "/chats/")
	return when(f.has("timestamp"), max(likely, when(inChats || f.has("tool_call_id"), certain)))
}

func (h qwen) Describe(m action.Machine) action.Host {
	dir := userDir(m, h.Name(), ".qwen")
	system := qwenSystemDir(m)
	return action.Host{
		Name: h.Name(), Title: "Qwen Code", Dir: dir, DirVariable: "QWEN_HOME", Endpoint: action.ModelProviders,
		Settings: []action.SettingsFile{
			// The user overrides the system's defaults, so they do not count as managed.
			{Path: system + "/system-defaults.json", Layer: action.User, Prose: action.ProseHints, Comments: true},
			{Path: dir + "/settings.json", Layer: action.User, Prose: action.ProseHints, Comments: true},
			{Path: ".qwen/settings.json", Layer: action.Project, Prose: action.ProseHints, Comments: true},
			{Path: system + "/settings.json", Layer: action.Managed, Prose: action.ProseHints, Comments: true},
		},
		Dialect: action.Dialect{
			PrefixCommands: true, AnchoredPaths: true, SlashIsProject: true, WriteRules: true, Subdomains: true, ShellFetches: true,
			Tools: qwenTools.claudeNames(),
		},
		Protected:    []string{".qwen", ".qwenignore", ".mcp.json", "QWEN.md", "QWEN.local.md", "AGENTS.md", dir, system},
		Transcripts:  []string{dir + "/projects/*/chats/*.jsonl", dir + "/projects/*/subagents/*/*.jsonl"},
		Scratch:      []string{".qwen/worktrees", dir + "/plans", dir + "/projects/*/memory"},
		Instructions: []string{dir + "/QWEN.md", "QWEN.md", "AGENTS.md", "QWEN.local.md", ".qwen/QWEN.local.md"},
	}
}

func qwenSystemDir(m action.Machine) string {
	return systemDir(m, "/etc/qwen-code", "/Library/Application Support/QwenCode", "C:/ProgramData/qwen-code")
}

// Parse follows Qwen Code's order of events: PermissionRequest, its dialog, then PreToolUse.
func (h qwen) Parse(event []byte, m action.Machine, getenv func(string) string) (action.Event, error) {
	f := eventFields(event)
	e := commonEvent(h.Name(), m, f)
	e.Turn = f.text("prompt_id")
	e.LaunchDir = slashed(m, f.text("cwd"))
	e.Mode = qwenMode(e.ModeName)
	if e.Model == "" {
		e.Model = getenv("QWEN_CODE_MODEL")
	}
	switch e.Name {
	case eventPermissionRequest:
		e.Kind, e.Phase = action.BeforeCall, action.First
	case eventPreToolUse:
		e.Phase = action.AfterDialog
	case eventPermissionDenied:
		e.Reason = f.text("reason")
		e.Outage = e.Reason == "classifier_unavailable"
	}
	if e.Kind == action.UserPrompt && f.text("prompt") == "" {
		e.Kind = action.Ignored // it follows a tool's result
	}
	if hasCall(e.Kind) {
		e.Call = qwenTools.call(m, f.need("tool_name"), f.object("tool_input"), workingDir(m, f))
		e.Call.ID = f.text("tool_call_id")
	}
	// An approval here would answer the question, or accept the plan, in the user's place.
	e.CannotAllow = e.Call.Kind == action.Question
	return e, f.err()
}

func qwenMode(name string) action.Mode {
	switch name {
	case "default", "auto-edit", "auto_edit":
		return action.Prompting
	case "plan":
		return action.Planning
	case "auto":
		return action.AutoFirst
	default:
		return action.Unchecked
	}
}

// qwenPath gives the same path at both of a call's events, though the host cleans it in between.
func qwenPath(m action.Machine, name string) []string {
	if clean := unescapeQwenPath(m, name); clean == unescapeQwenPath(m, clean) {
		return []string{clean}
	}
	return nil
}

func unescapeQwenPath(m action.Machine, name string) string {
	// JavaScript's idea of white space.
	name = strings.TrimFunc(name, func(r rune) bool { return r == '\uFEFF' || r != '\u0085' && unicode.IsSpace(r) })
	if m.OS == "windows" || !strings.Contains(name, `\`) {
		return name
	}
	var plain strings.Builder
	for i := range len(name) {
		if name[i] != '\\' || i+1 == len(name) || !strings.ContainsAny(name[i+1:i+2], " \t()[]{};|*?$`'\"#&<>!~,") {
			plain.WriteByte(name[i])
		}
	}
	return plain.String()
}

// Answer never prints allow at PreToolUse, where it would only cancel an earlier hook's denial.
func (qwen) Answer(e action.Event, a action.Answer) []byte {
	out, decision := asides(e, a), decisionAt(e, a)
	switch {
	case e.Name == eventPermissionRequest:
		out.Specific = dialogDecision(decision, a)
	case decision == action.Ask:
		out.Specific = toolDecision(decision, a)
	case decision == action.Deny:
		out.Specific, out.Continue, out.StopReason = toolDecision(decision, a), new(false), reasonOf(a)
	}
	return encodeAnswer(out)
}
