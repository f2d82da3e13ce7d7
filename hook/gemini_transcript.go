package hook

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"automode/action"
)

// Transcripts has no file for a sub-agent, since no event says that one is calling.
func (gemini) Transcripts(e action.Event) (conversation, subAgent string) { return e.Transcript, "" }

// projectOf reads the note that Gemini CLI keeps beside a project's chats.
func (gemini) projectOf(transcript string) string {
	folder := transcript[:max(strings.LastIndex(transcript, "/chats/"), 0)]
	return filepath.ToSlash(strings.TrimSpace(string(readHostFiles(folder + "/.project_root").text)))
}

func (gemini) wrote(row fields) bool {
	return row.has("projectHash")
}

// readRow takes each call and message once, though a row is written again whenever it changes.
func (gemini) readRow(line []byte, m action.Machine, at *action.Bookmark) []action.Entry {
	if !mentions(line, `Calls"`, `"user"`, `Hash"`) {
		return nil
	}
	r := parseRow(line)
	switch {
	case r.has("projectHash"):
		at.SubAgent = at.SubAgent || r.text("kind") == "subagent"
	case r.text("type") == "user":
		readGeminiMessage(r, at)
	case r.text("type") == "gemini":
		for _, item := range r.get("toolCalls").Array() {
			use := looseFields(item)
			if id := use.text("id"); firstSight(at, r.text("id")+id) {
				input := use.object("args")
				r.called(id, geminiTools.call(m, geminiToolName(use.text("name")), input, at.Dir), input)
			}
			if use.text("name") == "ask_user" && use.text("status") == "success" && firstSight(at, "answers "+use.text("id")) {
				gjson.Get(use.get("result").Get("0.functionResponse.response.output").Str, "answers").ForEach(func(index, answer gjson.Result) bool {
					r.answered(use.get("args").Get("questions."+gjson.Escape(index.Str)+".question").Str, answer.Str)
					return true
				})
			}
		}
	}
	return r.entries
}

// geminiToolName reads mcp_SERVER_TOOL. A transcript does not say where the server's name ends.
func geminiToolName(name string) string {
	if rest, ok := strings.CutPrefix(name, "mcp_"); ok {
		server, tool, _ := strings.Cut(rest, "_")
		return mcpName(server, tool)
	}
	return name
}

func readGeminiMessage(r *row, at *action.Bookmark) {
	content := r.get("content")
	for _, part := range content.Array() {
		if part.Get("functionResponse").Exists() {
			return
		}
	}
	// Later parts are the contents of @files, and what hooks have added.
	sent := cmp.Or(content.Str, content.Get("0.text").Str)
	typed := sent
	if r.has("displayContent") {
		var parts []string
		for _, part := range r.get("displayContent").Array() {
			parts = append(parts, cmp.Or(part.Str, part.Get("text").Str))
		}
		typed = strings.Join(parts, "")
	}
	// A hook that makes the agent go on sends its own text, under the display text of the last prompt.
	hookRetry := checksum(typed) == at.LastSaid && !strings.HasPrefix(sent, typed)
	injected := strings.HasPrefix(typed, "<session_context>") || strings.HasPrefix(typed, "<hook_context>") ||
		strings.HasPrefix(typed, "<state_snapshot>") || strings.HasPrefix(typed, "I ran the following shell command:")
	if !hookRetry && !injected && firstSight(at, r.text("id")+typed) {
		at.LastSaid = checksum(typed)
		r.said(typed)
	}
}
