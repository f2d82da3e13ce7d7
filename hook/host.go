// Package hook speaks each coding agent's protocol: it reads the agent's events and transcripts,
// writes its answers, and registers automode with it.
//
// Every host is an empty type that implements [Host], in files named after it. To add one, write
// those files and put it in [All].
package hook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"automode/action"
)

// Host is a coding agent.
type Host interface {
	// Name is the word for --host.
	Name() string
	// Describe says where the host keeps its files on m, and what its rules mean.
	Describe(m action.Machine) action.Host
	// Parse reads an event. On error it still fills in all that it could, so that Answer can refuse
	// in the right shape.
	Parse(event []byte, m action.Machine, getenv func(string) string) (action.Event, error)
	// Answer is the safest form of a that the host understands at e. Empty means print nothing.
	Answer(e action.Event, a action.Answer) []byte
	// Transcripts returns the file that holds the user's words, and for a sub-agent's event the
	// file that holds its calls, if that is another. Either may be empty.
	Transcripts(e action.Event) (conversation, subAgent string)
	// readRow returns the entries in one line of a transcript, and notes in at what later lines need.
	readRow(line []byte, m action.Machine, at *action.Bookmark) []action.Entry

	Registrar
}

type (
	claude  struct{}
	qwen    struct{}
	codex   struct{}
	gemini  struct{}
	copilot struct{}
	cursor  struct{}
)

// All returns every supported host.
func All() []Host { return []Host{claude{}, qwen{}, codex{}, gemini{}, copilot{}, cursor{}} }

// Named returns the host that has this word for --host.
func Named(name string) (Host, error) {
	var names []string
	for _, host := range All() {
		if host.Name() == name {
			return host, nil
		}
		names = append(names, host.Name())
	}
	return nil, fmt.Errorf("unknown host %q: use one of %s", name, strings.Join(names, ", "))
}

// Recognize returns the host that sent event. told is the value of --host, perhaps empty. It is
// believed, except that Cursor and Copilot CLI run Claude Code's hooks with events of their own.
func Recognize(event []byte, told string) (Host, error) {
	if told != "" && told != (claude{}).Name() {
		return Named(told)
	}
	f := looseFields(gjson.ParseBytes(event))
	stamped, hasMode := f.has("timestamp"), f.has("permission_mode")
	switch {
	case f.has("cursor_version") && told != "":
		return cursorAsGuest{}, nil
	case f.has("cursor_version"):
		return cursor{}, nil
	case f.has("sessionId"), stamped && !hasMode && !f.get("transcript_path").Exists() && !isGeminiEvent(f.text("hook_event_name")):
		return copilot{}, nil
	case told != "":
		return claude{}, nil
	case !f.has("hook_event_name"):
		cause := cmp.Or(checkJSON(event), errors.New(`the event has no "hook_event_name"`))
		return nil, fmt.Errorf("%w, so the host that sent it is unknown: register the hook with --host", cause)
	case isGeminiEvent(f.text("hook_event_name")), stamped && !hasMode && !strings.HasSuffix(f.text("hook_event_name"), "ToolUse"):
		return gemini{}, nil
	case stamped:
		return qwen{}, nil
	case f.has("turn_id"), strings.Contains(f.text("transcript_path"), "rollout-") && !f.has("prompt_id"):
		return codex{}, nil
	default:
		return claude{}, nil
	}
}

// RecognizeTranscript returns the host that wrote a transcript, from its first lines.
func RecognizeTranscript(start []byte) (Host, bool) {
	for line := range bytes.Lines(start) {
		row := looseFields(gjson.ParseBytes(line))
		kind := row.text("type")
		switch {
		case kind == "session_meta":
			return codex{}, true
		case strings.Contains(kind, ".") && row.has("data"):
			return copilot{}, true
		case row.has("projectHash"):
			return gemini{}, true
		case row.has("provenance"), row.get("message").Get("parts").Exists():
			return qwen{}, true
		case row.has("role") && row.has("message"):
			return cursor{}, true
		case row.has("isSidechain"), row.get("message").Get("content").Exists():
			return claude{}, true
		}
	}
	return nil, false
}
