package hook

import (
	"cmp"
	"slices"
	"strings"

	"automode/action"
)

// The capitalised names are those that a hook under a PascalCase key is told.
var copilotTools = toolbox{tools: []tool{
	{names: "bash Bash", aliases: "Bash", use: runsShell, subject: "command", escape: "requestSandboxBypass"},
	{names: "powershell", aliases: "PowerShell", use: runsPowerShell, subject: "command", escape: "requestSandboxBypass"},
	{names: "view Read", aliases: "Read", use: readsFile, subject: "path"},
	{names: "edit Edit", aliases: "Edit", use: editsFile, subject: "path", text: "new_str", old: "old_str"},
	{names: "create Write", aliases: "Write Edit", use: writesFile, subject: "path", text: "file_text"},
	{names: "apply_patch", aliases: "Edit Write", use: patchesFiles, subject: "input"},
	{names: "grep rg Grep", aliases: "Grep Read", use: searchesFiles, subject: "paths path", text: "glob"},
	{names: "glob Glob", aliases: "Glob Read", use: findsFiles, subject: "paths path", text: "pattern"},
	{names: "web_fetch WebFetch", aliases: "WebFetch", use: fetchesURL, subject: "url"},
	{names: "web_search WebSearch", aliases: "WebSearch", use: searchesWeb, subject: "query"},
	{names: "task Agent", aliases: "Agent", use: startsAgent, subject: "agent_type", text: "prompt"},
	{names: "write_agent", aliases: "SendMessage", use: instructs, subject: "agent_id", text: "message"},
	{names: "skill", aliases: "Skill", use: usesSkill, subject: "skill"},
	{names: "ask_user AskUserQuestion exit_plan_mode", use: asksUser},
	{names: "read_bash list_bash stop_bash read_powershell list_powershell stop_powershell read_agent list_agents", use: keepsBooks},
	{names: "report_intent update_todo task_complete fetch_copilot_cli_documentation", use: keepsBooks},
}}

type copilot struct{}

func (copilot) Name() string { return "copilot" }

func (copilot) sent(f fields) likeness {
	pascalCase := f.has("timestamp") && !f.has("permission_mode") && !f.has("tool_use_id") &&
		!f.get("transcript_path").Exists() && !isGeminiEvent(f.text("hook_event_name"))
	return when(pascalCase || f.has("sessionId"), certain)
}

func (h copilot) Describe(m action.Machine) action.Host {
	dir := userDir(m, h.Name(), ".copilot")
	return action.Host{
		Name: h.Name(), Title: "Copilot CLI", Dir: dir, DirVariable: "COPILOT_HOME",
		Protected: []string{
			".copilot", ".github/copilot", ".github/hooks", ".github/mcp.json", ".github/lsp.json", ".github/extensions",
			".github/agents", ".github/skills", ".github/instructions", ".github/copilot-instructions.md",
			".mcp.json", "AGENTS.md", "CLAUDE.md", "GEMINI.md", dir, m.Home + "/.cache/copilot", copilotSystemDir(m),
		},
		Transcripts: []string{dir + "/session-state/*/events.jsonl"},
		Scratch:     []string{dir + "/session-state/*/plan.md", dir + "/session-state/*/files"},
		Instructions: []string{
			dir + "/copilot-instructions.md", ".github/copilot-instructions.md", "AGENTS.md", "CLAUDE.md", "GEMINI.md",
		},
	}
}

func copilotSystemDir(m action.Machine) string {
	return systemDir(m, "/etc/github-copilot", "/etc/github-copilot", "C:/ProgramData/GitHub/Copilot")
}

// Parse reads both spellings of an event. It ignores permissionRequest, which only repeats a call.
func (h copilot) Parse(event []byte, m action.Machine, getenv func(string) string) (action.Event, error) {
	f := eventFields(event)
	e := action.Event{
		Host: h.Name(), Name: copilotEventName(f), Mode: action.Unchecked, CannotAllow: true, CannotAsk: true,
		Agent:     f.text(f.first("agentId agent_id")),
		Session:   cmp.Or(f.text(f.first("parentAgentId parent_agent_id")), f.text(f.first("sessionId session_id"))),
		LaunchDir: launchDir(m, getenv("COPILOT_PROJECT_DIR"), f),
	}
	e.Kind = commonKind(e.Name)
	if e.Kind == action.UserPrompt && e.Agent != "" {
		e.Kind = action.Ignored
	}
	dir := userDir(m, h.Name(), ".copilot")
	if isFileName(e.Session) {
		e.Transcript = dir + "/session-state/" + e.Session + "/events.jsonl"
	}
	if hasCall(e.Kind) {
		e.Call = copilotCall(m, f.need(f.first("toolName tool_name")), f.arguments(f.first("toolArgs tool_input")), workingDir(m, f))
	}
	if e.Kind != action.BeforeCall {
		return e, f.err()
	}
	if l := findLaunch(h.Name()); l.found {
		project := e.LaunchDir + "/.github/copilot"
		settings := readHostFiles(append(filesIn(copilotSystemDir(m)+"/policy.d"), copilotSystemDir(m)+"/managed-settings.json",
			dir+"/config.json", dir+"/settings.json", project+"/settings.json", project+"/settings.local.json")...)
		h.fitToLaunch(&e, l, settings, getenv)
	}
	return e, f.err()
}

// copilotEventName gives a camelCase event, which has no name, that of its PascalCase twin.
func copilotEventName(f fields) string {
	switch {
	case f.has("hook_event_name"):
		return f.text("hook_event_name")
	case f.has("hookName"):
		return eventPermissionRequest
	case f.has("toolResult"):
		return "PostToolUse"
	case f.has("toolName") && f.has("error"):
		return "PostToolUseFailure"
	case f.has("toolName"), f.has("toolArgs"), !f.has("sessionId"), f.err() != nil:
		return eventPreToolUse
	case f.has("prompt"):
		return "UserPromptSubmit"
	case f.has("source"):
		return "SessionStart"
	default:
		return "Other"
	}
}

func copilotCall(m action.Machine, name string, input fields, dir string) action.Call {
	if name == "Edit" && input.has("input") && !input.has("path") {
		name = "apply_patch"
	}
	// An MCP tool is SERVER-TOOL, and either may hold hyphens, so rules get every reading.
	var readings []string
	for i := range min(len(name), 128) {
		if name[i] == '-' {
			readings = append(readings, mcpName(name[:i], name[i+1:]))
		}
	}
	if len(readings) == 0 {
		return copilotTools.call(m, name, input, dir)
	}
	if strings.Contains(name[strings.LastIndexByte(name, '-'):], "_") {
		slices.Reverse(readings) // a tool in snake_case has no hyphens of its own
	}
	call := copilotTools.call(m, readings[0], input, dir)
	call.Aliases = readings[1:]
	return call
}

// fitToLaunch lets the hook allow and ask where no denial of Copilot's own can apply to the call.
// Either answer would override one.
func (copilot) fitToLaunch(e *action.Event, l launch, settings hostFiles, getenv func(string) string) {
	if l.has("--acp", "--server", "--headless", "--stdio", "--ui-server", "--connect") {
		return // a client sets the rules
	}
	e.Unattended = l.has("-p", "--prompt")
	allowsAll := l.has("--yolo", "--allow-all", "--allow-all-tools", "--allow-tool", "--autopilot", "--mode")
	if !allowsAll && getenv("COPILOT_ALLOW_ALL") == "" && !settings.mayMention("allow-all", "autopilot") {
		e.Mode = action.Prompting
	}
	denied := deniedKinds(l.values("--deny-tool"))
	if l.has("--deny-url") || settings.mayMention("deniedUrls") {
		denied = append(denied, "url")
	}
	mayBeDenied := settings.mayMention(`"deny"`, "deniedTools") || slices.ContainsFunc(denied, func(kind string) bool {
		switch e.Call.Kind {
		case action.EditTool:
			return kind != "shell" && kind != "url"
		case action.ReadTool, action.Bookkeeping, action.Question:
			return kind != "shell" && kind != "url" && kind != "write"
		default:
			return true
		}
	})
	e.CannotAllow, e.CannotAsk = mayBeDenied, mayBeDenied
}

// deniedKinds returns the kind of each pattern, kind(argument), in lists that commas separate.
// A comma inside an argument yields a kind that is not known, which is taken to cover every call.
func deniedKinds(lists []string) []string {
	var kinds []string
	for _, list := range lists {
		for pattern := range strings.SplitSeq(list, ",") {
			kind, _, _ := strings.Cut(pattern, "(")
			kinds = append(kinds, strings.TrimSpace(kind))
		}
	}
	return kinds
}

// Answer uses the flat form, the only one that both spellings of an event understand.
func (copilot) Answer(e action.Event, a action.Answer) []byte {
	var out CopilotAnswer
	if decision := decisionAt(e, a); decision != action.NoOpinion {
		out.PermissionDecision, out.PermissionDecisionReason = decision, reasonOf(a)
	}
	if e.Kind == action.UserPrompt {
		out.AdditionalContext = a.Context
	}
	return encodeAnswer(out)
}
