package hook

import (
	"os"
	"path"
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

// projectOf finds the directory that a project's folder is named after, with hyphens for slashes.
func (cursor) projectOf(transcript string) string {
	folder, _, _ := strings.Cut(transcript, "/agent-transcripts/")
	return dirNamed("", path.Base(folder))
}

func dirNamed(parent, slug string) string {
	for end := range len(slug) + 1 {
		if end == 0 || end < len(slug) && slug[end] != '-' {
			continue
		}
		dir := parent + "/" + slug[:end]
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			continue
		}
		if end == len(slug) {
			return dir
		}
		if found := dirNamed(dir, slug[end+1:]); found != "" {
			return found
		}
	}
	return ""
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
