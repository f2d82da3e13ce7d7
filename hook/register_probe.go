package hook

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Probe returns the program that runs r as the host would, and the event that the host would send
// it about a shell command in the site's directory.
func (w Wiring) Probe(s Site, r Registered, command string) (argv []string, event []byte) {
	switch line := w.entry(r.Command, r.Gate).Command; {
	case strings.HasPrefix(line, powerShellStart):
		argv = []string{"powershell", "-NoProfile", "-Command", line}
	case line == "" || s.Machine.OS == "windows":
		argv = r.words()
	default:
		argv = []string{"sh", "-c", line}
	}
	return argv, w.sample(r.Event, s.Dir, command)
}

// Refuses reports whether a hook's output, in any host's form, denies the call.
func Refuses(answer []byte) bool {
	return gjson.ValidBytes(answer) && slices.ContainsFunc(gjson.GetManyBytes(answer,
		"hookSpecificOutput.permissionDecision", "hookSpecificOutput.decision.behavior", "decision",
		"permissionDecision", "behavior", "permission",
	), func(decision gjson.Result) bool { return decision.Str == "deny" })
}

// sampleOf makes events in the form that most hosts share, with the host's own fields added.
func sampleOf(shellTool string, own map[string]any) func(name, dir, command string) []byte {
	return func(name, dir, command string) []byte {
		event := map[string]any{
			"hook_event_name": name, "session_id": sampleSession, "cwd": dir, "prompt": "hello",
			"tool_name": shellTool, "tool_input": map[string]string{"command": command},
		}
		for key, value := range own {
			event[key] = value
		}
		encoded, _ := json.Marshal(event) // strings and numbers always encode
		return encoded
	}
}

const (
	sampleSession = "doctor"
	sampleTime    = "2026-01-01T00:00:00.000Z"
)
