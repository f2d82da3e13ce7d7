package hook

import (
	"strings"

	"automode/action"
)

// Transcripts has one file, which sub-agents share.
func (copilot) Transcripts(e action.Event) (conversation, subAgent string) { return e.Transcript, "" }

func (copilot) readRow(line []byte, m action.Machine, at *action.Bookmark) []action.Entry {
	at.Settled = at.Settled || mentions(line, `.execution_complete"`)
	if !mentions(line, `.message"`, `Stop"`, `session.`) {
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
		}
	}
	return r.entries
}
