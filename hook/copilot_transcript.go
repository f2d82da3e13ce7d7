package hook

import (
	"strings"

	"automode/action"
)

// Transcripts has one file, which sub-agents share.
func (copilot) Transcripts(e action.Event) (conversation, subAgent string) { return e.Transcript, "" }

func (copilot) wrote(row fields) bool {
	return strings.Contains(row.text("type"), ".") && row.has("data")
}

func (copilot) readRow(line []byte, m action.Machine, at *action.Bookmark) []action.Entry {
	at.Settled = at.Settled || mentions(line, `.execution_complete"`)
	if len(at.Questions) == 0 && !mentions(line, `.message"`, `Stop"`, `session.`) {
		return nil
	}
	r := parseRow(line)
	data, isMain := looseFields(r.get("data")), !r.has("agentId")
	switch r.text("type") {
	case "session.start", "session.resume":
		moveTo(at, m, data.get("context").Get("cwd").Str)
	case "hook.end":
		// What a stop hook says comes back as a message that looks like the user's.
		if reason := data.get("output").Get("reason").Str; reason != "" {
			see(at, strings.TrimSpace(reason))
		}
	case "user.message":
		at.Idle = at.Idle && !isMain
		if text := data.text("content"); isMain && !data.has("source") && !seen(at, strings.TrimSpace(text)) {
			r.said(text)
		}
	case "assistant.message":
		requests := data.get("toolRequests").Array()
		if isMain {
			at.Idle = len(requests) == 0
		}
		for _, item := range requests {
			use := looseFields(item)
			input := use.arguments("arguments")
			r.called(use.text("toolCallId"), copilotCall(m, use.text("name"), input, at.Dir), input)
			if use.text("name") == "ask_user" {
				ask(at, use.text("toolCallId"), input.text(input.first("question message")))
			}
		}
	case "tool.execution_complete":
		// Any other text is the host's, such as its note that the user is away.
		lead, answer, _ := strings.Cut(data.get("result").Get("content").Str, ": ")
		if lead != "User selected" && lead != "User responded" {
			answer = ""
		}
		r.answeredEarlier(at, data.text("toolCallId"), answer)
	}
	return r.entries
}
