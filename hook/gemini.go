package hook

import (
	"path"
	"slices"
	"strings"

	"automode/action"
)

var geminiTools = toolbox{opens: geminiPaths, tools: []tool{
	{names: "run_shell_command", aliases: "Bash", use: runsShell, subject: "command", dir: "dir_path", escape: "additional_permissions"},
	{names: "read_file", aliases: "Read", use: readsFile, subject: "file_path"},
	{names: "replace", aliases: "Edit", use: editsFile, subject: "file_path", text: "new_string", old: "old_string"},
	{names: "write_file", aliases: "Write Edit", use: writesFile, subject: "file_path", text: "content"},
	{names: "grep_search search_file_content", aliases: "Grep Read", use: searchesFiles, subject: "dir_path", text: "include_pattern include", escape: "no_ignore"},
	{names: "glob", aliases: "Glob Read", use: findsFiles, subject: "dir_path", text: "pattern"},
	{names: "list_directory", aliases: "LS Read", use: listsDir, subject: "dir_path"},
	{names: "web_fetch", aliases: "WebFetch", use: fetchesProse, subject: "prompt url"},
	{names: "google_web_search", aliases: "WebSearch", use: searchesWeb, subject: "query"},
	{names: "invoke_agent", aliases: "Agent", use: startsAgent, subject: "agent_name", text: "prompt"},
	{names: "activate_skill", aliases: "Skill", use: usesSkill, subject: "name"},
	{names: "save_memory", use: instructs, subject: "scope", text: "fact"},
	{names: "ask_user", aliases: "AskUserQuestion", use: showsQuestion, subject: "answers"},
	{names: "exit_plan_mode", aliases: "ExitPlanMode", use: asksUser},
	{names: "write_todos", aliases: "TodoWrite", use: keepsBooks},
	{names: "update_topic enter_plan_mode complete_task list_background_processes read_background_output", use: keepsBooks},
}}

type gemini struct{}

func (gemini) Name() string { return "gemini" }

func (gemini) sent(f fields) likeness {
	name := f.text("hook_event_name")
	modeless := f.has("timestamp") && !f.has("permission_mode") && !strings.HasSuffix(name, "ToolUse")
	return max(when(modeless, likely), when(isGeminiEvent(name), certain))
}

func (h gemini) Describe(m action.Machine) action.Host {
	dir := userDir(m, h.Name(), ".gemini")
	if !strings.HasSuffix(dir, "/.gemini") {
		dir += "/.gemini" // its variable names a stand-in for the home directory
	}
	return action.Host{
		Name: h.Name(), Title: "Gemini CLI", Dir: dir, DirVariable: "GEMINI_CLI_HOME",
		Protected:    []string{".gemini", ".geminiignore", ".agents", "GEMINI.md", dir, geminiSystemDir(m)},
		Transcripts:  []string{dir + "/tmp/*/chats/**/*.jsonl"},
		Scratch:      []string{".gemini/worktrees", dir + "/tmp/*/plans", dir + "/tmp/*/*/plans", dir + "/tmp/*/memory"},
		Instructions: []string{dir + "/GEMINI.md", "GEMINI.md"},
	}
}

func geminiSystemDir(m action.Machine) string {
	return systemDir(m, "/etc/gemini-cli", "/Library/Application Support/GeminiCli", "C:/ProgramData/gemini-cli")
}

// isGeminiEvent reports whether no other host has an event of this name.
func isGeminiEvent(name string) bool {
	return strings.HasPrefix(name, "Before") || strings.HasPrefix(name, "After") || name == "PreCompress"
}

func (h gemini) Parse(event []byte, m action.Machine, getenv func(string) string) (action.Event, error) {
	f := eventFields(event)
	e := commonEvent(h.Name(), m, f)
	e.LaunchDir = slashed(m, f.text("cwd"))
	e.Mode, e.CannotAsk = action.Unchecked, true
	switch e.Name {
	case "BeforeTool":
		e.Kind = action.BeforeCall
	case "AfterTool":
		e.Kind = action.CallRan
	case "BeforeAgent":
		e.Kind = action.UserPrompt
	}
	e.ShowsNotice = e.Kind == action.SessionStart || e.Kind == action.UserPrompt
	if hasCall(e.Kind) {
		name := f.need("tool_name")
		if f.has("mcp_context") {
			server := f.object("mcp_context")
			name = mcpName(server.need("server_name"), server.need("tool_name"))
		}
		input := f.object("tool_input")
		e.Call = geminiTools.call(m, name, input, workingDir(m, f))
		e.Call.Dir = path.Clean(e.Call.Dir) // as the host does, without following links
		addSearchedFiles(&e.Call, m, input)
	}
	if e.Kind == action.BeforeCall {
		h.fitToLaunch(&e, m, findLaunch(h.Name()), getenv)
	}
	return e, f.err()
}

// fitToLaunch relaxes what is assumed of Gemini CLI, as far as its launch and its policies prove.
// An ask hangs a headless run, overrides a policy's denial, and is dropped for a trusted MCP server.
func (h gemini) fitToLaunch(e *action.Event, m action.Machine, l launch, getenv func(string) string) {
	if !l.found {
		return
	}
	e.Unattended = l.has("-p", "--prompt")
	if !geminiArgsArePlain(l.args) {
		return
	}
	dir := h.Describe(m).Dir
	var settings, policies []string
	for _, folder := range []string{dir, e.LaunchDir + "/.gemini", geminiSystemDir(m)} {
		settings = append(settings, folder+"/settings.json")
		policies = append(policies, filesIn(folder+"/policies")...)
	}
	for _, extension := range filesIn(dir + "/extensions") {
		if !strings.HasSuffix(extension, ".json") {
			settings = append(settings, extension+"/gemini-extension.json")
			policies = append(policies, filesIn(extension+"/policies")...)
		}
	}
	setting, policy := readHostFiles(append(settings, geminiSystemDir(m)+"/system-defaults.json")...), readHostFiles(policies...)
	elsewhere := setting.mayMention("olicyPaths") || getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH") != ""
	modes := l.values("--approval-mode")
	if !l.has("-y", "--yolo") && !slices.Contains(modes, "yolo") && !policy.mayMention("allow") && !elsewhere {
		e.Mode = action.Prompting
	}
	mayDeny := elsewhere || policy.mayMention("deny") || setting.mayMention(`"exclude`, `"core`, `"plan"`) || slices.Contains(modes, "plan")
	headless := !l.atTerminal || getenv("CI") != "" || getenv("GITHUB_ACTIONS") != ""
	e.CannotAsk = headless || mayDeny || e.Call.Kind == action.MCP
}

// geminiArgsArePlain reports whether the arguments are known to start the terminal interface, with
// no policy of their own. A bare word is a prompt, which some releases run headless.
func geminiArgsArePlain(args []string) bool {
	takesValue := false
	for _, arg := range args {
		name, _, joined := strings.Cut(arg, "=")
		switch name {
		case "-y", "--yolo", "-d", "--debug", "--skip-trust", "--screen-reader":
			takesValue = false
		case "-m", "--model", "-i", "--prompt-interactive", "-r", "--resume", "-w", "--worktree",
			"--approval-mode", "--include-directories", "--session-id":
			takesValue = !joined
		default:
			if !takesValue || strings.HasPrefix(arg, "-") {
				return false
			}
			takesValue = false
		}
	}
	return true
}

// Answer has no allow, which would skip no prompt. An ask shows its systemMessage, not its reason.
func (gemini) Answer(e action.Event, a action.Answer) []byte {
	aside := asides(e, a)
	out := GeminiAnswer{SystemMessage: aside.SystemMessage, Specific: aside.Specific}
	switch decision := decisionAt(e, a); decision {
	case action.Deny:
		out.Decision, out.Reason = decision, reasonOf(a)
	case action.Ask:
		out.Decision, out.Reason, out.SystemMessage = decision, reasonOf(a), reasonOf(a)
	}
	return encodeAnswer(out)
}
