package hook

import (
	"strings"

	"automode/action"
)

// Transcripts takes nothing in a sub-agent's file for the user's words.
func (cursor) Transcripts(e action.Event) (conversation, subAgent string) {
	if dir, _, ok := strings.Cut(e.Transcript, "/subagents/"); ok {
		return dir + dir[max(strings.LastIndexByte(dir, '/'), 0):] + ".jsonl", e.Transcript
	}
	return e.Transcript, ""
}

func (cursor) wrote(row fields) bool {
	return row.has("role") && row.has("message")
}

func (cursor) readRow(line []byte, m action.Machine, at *action.Bookmark) []action.Entry {
	if !mentions(line, `_use"`, `"user"`) {
		return nil
	}
	r := parseRow(line)
	content := r.get("message").Get("content")
	switch r.text("role") {
	case "user":
		// Attached files come first and may hold the tag too, so the last one to open counts.
		text := blockText(content)
		r.said(tagged(text[max(strings.LastIndex(text, "<user_query>"), 0):], "user_query"))
	case "assistant":
		for _, block := range content.Array() {
			if use := looseFields(block); use.text("type") == "tool_use" {
				input := use.arguments("input")
				r.called(use.text("id"), cursorTools.call(m, use.text("name"), input, at.Dir), input)
			}
		}
	}
	return r.entries
}
