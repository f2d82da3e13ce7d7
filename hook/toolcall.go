package hook

import (
	"encoding/json"
	"errors"

	"automode/action"
)

// ToolCall reads a call that names its tool and input as automode's own rules do, which is as
// Claude Code does.
func ToolCall(m action.Machine, tool string, input json.RawMessage, dir string) (action.Call, error) {
	raw, err := json.Marshal(struct {
		Event   string          `json:"hook_event_name"`
		Session string          `json:"session_id"`
		Dir     string          `json:"cwd"`
		Tool    string          `json:"tool_name"`
		Input   json.RawMessage `json:"tool_input"`
	}{"PreToolUse", "check", dir, tool, input})
	if err != nil {
		return action.Call{}, errors.New("it is not JSON")
	}
	event, err := claude{}.Parse(raw, m, func(string) string { return "" })
	return event.Call, err
}
