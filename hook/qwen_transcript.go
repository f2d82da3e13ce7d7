package hook

import (
	"cmp"
	"path"

	"automode/action"
)

func (qwen) Transcripts(e action.Event) (conversation, subAgent string) {
	if e.Transcript != "" && isFileName(e.Agent) && isFileName(e.Session) {
		subAgent = path.Dir(path.Dir(e.Transcript)) + "/subagents/" + e.Session + "/agent-" + e.Agent + ".jsonl"
	}
	return e.Transcript, subAgent
}

func (qwen) wrote(row fields) bool {
	return row.has("provenance") || row.get("message").Get("parts").Exists()
}

func (qwen) readRow(line []byte, m action.Machine, at *action.Bookmark) []action.Entry {
	at.Settled = at.Settled || mentions(line, `functionResponse"`)
	if !mentions(line, `Call"`, `_user"`, `_answers"`, `ToModel"`, `_output"`) {
		return nil
	}
	r := parseRow(line)
	moveTo(at, m, r.text("cwd"))
	payload := r.get("systemPayload")
	switch kind := r.text("type"); {
	case kind == "assistant":
		at.Expanding = false
		readQwenCalls(r, m, at)
	case r.asks("isSidechain"): // a parent's prompt to a sub-agent
	case kind == "system" && r.text("subtype") == "slash_command" && payload.Get("phase").Str == "invocation":
		if at.Expanding = payload.Get("sentToModel").Bool(); at.Expanding {
			r.said(payload.Get("rawCommand").Str)
		}
	case kind == "user" && r.text("provenance") == "real_user":
		subtype := r.text("subtype")
		if subtype == "" && at.Expanding {
			at.Expanding = false
		} else if subtype == "" || subtype == "mid_turn_user_message" {
			// Later parts are the contents of @files, and what hooks have added.
			r.said(cmp.Or(payload.Get("displayText").Str, r.get("message").Get("parts.0.text").Str))
		}
	case kind == "tool_result" && r.get("message").Get("parts.0.functionResponse.name").Str == "ask_user_question":
		if shown := r.get("toolCallResult").Get("resultDisplay"); shown.Get("type").Str == "ask_user_question_answers" {
			for _, choice := range shown.Get("answers").Array() {
				r.answered(choice.Get("question").Str, choice.Get("answer").Str)
			}
		}
	}
	return r.entries
}

func readQwenCalls(r *row, m action.Machine, at *action.Bookmark) {
	for _, part := range r.get("message").Get("parts").Array() {
		use := looseFields(part.Get("functionCall"))
		if use.raw == "" {
			continue
		}
		name, input := use.text("name"), use.object("args")
		if name == "tool_call" { // a bridge, whose inner tool is the one that hooks see
			name, input = input.text("name"), input.arguments("arguments")
		}
		r.called(use.text("id"), qwenTools.call(m, name, input, at.Dir), input)
	}
}
