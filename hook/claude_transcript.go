package hook

import (
	"strings"

	"github.com/tidwall/gjson"

	"automode/action"
)

func (claude) Transcripts(e action.Event) (conversation, subAgent string) {
	if e.Transcript != "" && isFileName(e.Agent) {
		subAgent = strings.TrimSuffix(e.Transcript, ".jsonl") + "/subagents/agent-" + e.Agent + ".jsonl"
	}
	return e.Transcript, subAgent
}

func (claude) wrote(row fields) bool {
	return row.has("isSidechain") || row.get("message").Get("content").Exists()
}

func (claude) readRow(line []byte, m action.Machine, at *action.Bookmark) []action.Entry {
	if !mentions(line, `input"`, `kind"`, `Source"`, `wers"`, `Person"`) {
		return nil
	}
	r := parseRow(line)
	moveTo(at, m, r.text("cwd"))
	switch kind := r.text("type"); {
	case kind == "assistant":
		for _, block := range r.get("message").Get("content").Array() {
			if use := looseFields(block); use.text("type") == "tool_use" {
				input := use.object("input")
				r.called(use.text("id"), claudeCall(m, use.text("name"), input, at.Dir), input)
				if use.text("name") == "AskUserQuestion" {
					see(at, use.text("id"))
				}
			}
		}
	case r.asks("isSidechain"): // a parent's prompt to a sub-agent
	case kind == "attachment":
		queued := r.get("attachment")
		if queued.Get("type").Str == "queued_command" && queued.Get("origin.kind").Str == "human" {
			r.said(blockText(queued.Get("prompt")))
		}
	case kind == "user":
		if turn := r.text("promptId"); turn != "" && turn != at.Turn {
			at.Turn = strings.Clone(turn)
		}
		readClaudeUserRow(r, at)
	}
	return r.entries
}

func readClaudeUserRow(r *row, at *action.Bookmark) {
	if r.asks("isMeta") || r.asks("isCompactSummary") || r.text("rowSource") == "harness" {
		return
	}
	if r.asks("toolDenialByPerson") {
		r.said(claudeRefusal(blockText(r.get("message").Get("content.0.content"))))
		return
	}
	if r.has("toolUseResult") {
		readClaudeAnswers(r, at)
		return
	}
	if r.get("origin").Get("kind").Str != "human" && (r.has("origin") || r.text("promptSource") != "sdk") {
		return
	}
	text := blockText(r.get("message").Get("content"))
	if name := tagged(text, "command-name"); name != "" && strings.HasPrefix(text, "<command-") {
		text = name + " " + tagged(text, "command-args")
	}
	r.said(text)
}

// claudeRefusal returns what the user typed on refusing a call. It is in the call's result, and no other row.
func claudeRefusal(result string) string {
	lead, typed, _ := strings.Cut(result, "\n")
	if !strings.HasPrefix(lead, "The user doesn't want to proceed") || !strings.HasSuffix(lead, "the user said:") {
		return ""
	}
	return typed
}

// readClaudeAnswers takes the question tool's result. Another tool, such as an MCP server's, could
// return the same shape, so the call's id must be one that the question tool was given.
func readClaudeAnswers(r *row, at *action.Bookmark) {
	if len(at.Seen) == 0 || !seen(at, r.get("message").Get("content.0.tool_use_id").Str) {
		return
	}
	r.get("toolUseResult").Get("answers").ForEach(func(question, answer gjson.Result) bool {
		r.answered(question.Str, answer.Str)
		return true
	})
}
