package hook

import (
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"automode/action"
)

// Transcripts looks for the root's file, since a sub-agent's events name only its own. Files lie in
// a folder for each day, and the root's cannot be later than the sub-agent's.
func (codex) Transcripts(e action.Event) (conversation, subAgent string) {
	if e.Agent == "" || e.Transcript == "" {
		return e.Transcript, ""
	}
	rootIn := func(dir string) string {
		files := filesIn(dir)
		if at := slices.IndexFunc(files, func(name string) bool { return strings.HasSuffix(name, "-"+e.Session+".jsonl") }); at >= 0 {
			return files[at]
		}
		return ""
	}
	today := path.Dir(e.Transcript)
	if root := rootIn(today); root != "" {
		return root, e.Transcript
	}
	for _, year := range slices.Backward(filesIn(path.Dir(path.Dir(path.Dir(today))))) {
		for _, month := range slices.Backward(filesIn(year)) {
			for _, day := range slices.Backward(filesIn(month)) {
				if root := rootIn(day); root != "" {
					return root, e.Transcript
				}
			}
		}
	}
	return "", e.Transcript
}

func (codex) wrote(row fields) bool {
	return row.text("type") == "session_meta"
}

func (codex) readRow(line []byte, m action.Machine, at *action.Bookmark) []action.Entry {
	if len(at.Questions) == 0 && !mentions(line, `_call"`, `UserMessage"`, `user_message"`, `"exec-`, `_meta"`, `turn_context"`) {
		return nil
	}
	r := parseRow(line)
	payload := looseFields(r.get("payload"))
	switch r.text("type") {
	case "session_meta":
		// Only the user's own thread holds their words. A sub-agent's, or a reviewer's, has its parent's.
		source := payload.text("thread_source")
		at.SubAgent = at.SubAgent || source != "" && source != "user" || payload.get("source").Get("subagent").Exists()
		moveTo(at, m, payload.text("cwd"))
	case "turn_context":
		moveTo(at, m, payload.text("cwd"))
	case "response_item":
		readCodexRequest(r, payload, m, at)
		readCodexAnswers(r, payload, at)
	case "event_msg":
		switch payload.text("type") {
		case "item_completed":
			readCodexItem(r, looseFields(payload.get("item")), m, at)
		case "user_message": // in a transcript that is not paginated
			r.said(typedToCodex(payload.text("message")))
		}
	}
	return r.entries
}

// readCodexRequest reads a call as the model made it, and names it as a hook would be told.
func readCodexRequest(r *row, request fields, m action.Machine, at *action.Bookmark) {
	name, kind := request.text("name"), request.text("type")
	if kind != "function_call" && kind != "custom_tool_call" || name == "exec" {
		return // the calls that a script makes are read as they complete
	}
	input := request.arguments(request.first("arguments input"))
	switch space := request.text("namespace"); {
	case strings.HasPrefix(space, "mcp__"):
		name = strings.TrimSuffix(space, "__") + "__" + name
	case name == "exec_command" || name == "shell_command":
		name = "Bash"
	case space == "collaboration":
		name = space + name
	}
	call := codexCall(m, name, input, at.Dir)
	call.LeavesSandbox = input.text("sandbox_permissions") == "require_escalated"
	r.called(request.text("call_id"), call, input)
	if name == "request_user_input" {
		for _, question := range input.get("questions").Array() {
			ask(at, request.text("call_id")+"/"+question.Get("id").Str, question.Get("question").Str)
		}
	}
}

func readCodexAnswers(r *row, result fields, at *action.Bookmark) {
	if result.text("type") != "function_call_output" {
		return
	}
	gjson.Get(result.get("output").Str, "answers").ForEach(func(id, choice gjson.Result) bool {
		r.answeredEarlier(at, result.text("call_id")+"/"+id.Str, strings.Join(looseFields(choice).texts("answers"), ", "))
		return true
	})
}

// typedToCodex drops the piped input that follows a prompt, and what an editor puts before it.
func typedToCodex(message string) string {
	const requestMark = "## My request for Codex:"
	typed, _, _ := strings.Cut(message, "\n\n<stdin>\n") // a pasted traceback holds the bare tag
	if at := strings.LastIndex(typed, requestMark); at >= 0 {
		return typed[at+len(requestMark):]
	}
	return typed
}

func readCodexItem(r *row, item fields, m action.Machine, at *action.Bookmark) {
	id, kind := item.text("id"), item.text("type")
	switch {
	case kind == "UserMessage":
		r.said(typedToCodex(blockText(item.get("content"))))
	case !strings.HasPrefix(id, "exec-"): // read already, as a request
	case kind == "CommandExecution":
		if argv := item.texts("command"); len(argv) > 0 {
			input := textFields("command", argv[len(argv)-1], item.fault)
			r.called(id, codexCall(m, "Bash", input, beneath(m, at.Dir, pathArgument(m, item.text("cwd")))), input)
		}
	case kind == "FileChange":
		call := action.Call{Kind: action.EditTool, Tool: "apply_patch", Aliases: strings.Fields(codexTools.find("apply_patch").aliases), Dir: at.Dir}
		item.get("changes").ForEach(func(name, change gjson.Result) bool {
			call.Files = append(call.Files, codexChange(slashed(m, name.Str), looseFields(change))...)
			return true
		})
		r.called(id, call, item)
	case kind == "McpToolCall":
		input := looseFields(item.get("arguments"))
		r.called(id, codexCall(m, mcpName(item.text("server"), item.text("tool")), input, at.Dir), input)
	}
}

func codexChange(name string, change fields) []action.Effect {
	switch change.text("type") {
	case "add":
		return []action.Effect{{Op: action.Write, Path: action.Path{Name: name}, Text: change.text("content")}}
	case "delete":
		return []action.Effect{{Op: action.Delete, Path: action.Path{Name: name}}}
	}
	patch := patchReader{op: action.Edit, name: name, movedTo: change.text("move_path")}
	for line := range strings.Lines(change.text("unified_diff")) {
		patch.read(line)
	}
	return patch.finish()
}
