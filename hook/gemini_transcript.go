package hook

import (
	"cmp"
	"path/filepath"
	"slices"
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
	if !at.Expanding && !mentions(line, `Calls"`, `"user"`, `Hash"`) {
		return nil
	}
	r := parseRow(line)
	// Copies end where the originals are removed or, failing that, at a model's reply.
	at.Expanding = at.Expanding && !r.has("$patch") && !r.has("model")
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

// geminiLeads start the messages that Gemini CLI writes in the user's role.
var geminiLeads = [...]string{
	"<session_context>", "<hook_context>", "I ran the following shell command:", "Background execution update:",
	"System: ", "[System: ", "### [System Note:",
}

func readGeminiMessage(r *row, at *action.Bookmark) {
	content := r.get("content")
	// Later parts are the contents of @files, and what hooks have added.
	sent := cmp.Or(content.Str, content.Get("0.text").Str)
	// To shorten its history it writes a summary or the opening again, then copies of messages as they were sent: expanded.
	startsCopies := strings.Contains(sent, "<state_snapshot>") || at.LastSaid != 0 && strings.HasPrefix(sent, "<session_context>")
	if at.Expanding = !r.has("displayContent") && (at.Expanding || startsCopies); at.Expanding {
		return
	}
	typed := sent
	switch {
	case strings.HasPrefix(sent, "User steering update:\n"): // typed while the agent worked, and sent with results
		typed = tagged(sent, "user_input")
	case content.Get("#(functionResponse)").Exists():
		return
	case r.has("displayContent"):
		var parts []string
		for _, part := range r.get("displayContent").Array() {
			parts = append(parts, cmp.Or(part.Str, part.Get("text").Str))
		}
		typed = strings.Join(parts, "")
		// A hook that makes the agent go on sends its own text, under the display text of the last prompt.
		if checksum(typed) == at.LastSaid && !strings.HasPrefix(sent, typed) {
			return
		}
	}
	injected := typed == "Please continue." || slices.ContainsFunc(geminiLeads[:], func(lead string) bool { return strings.HasPrefix(typed, lead) })
	if !injected && firstSight(at, r.text("id")+typed) {
		at.LastSaid = checksum(typed)
		r.said(typed)
	}
}
