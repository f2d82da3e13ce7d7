package hook

import (
	"os"
)

func (h cursor) Wiring(s Site) Wiring {
	return Wiring{
		File:     s.hookFile(h, "hooks.json", cursorSystemDir(s.Machine)+"/hooks.json"),
		Programs: []string{"cursor-agent", "cursor"},
		Launch:   "as usual. automode stops calls there, but Cursor's own prompts stay. This follows Cursor's documentation and has never been run with the real program.",
		flat:     true,
		gates:    []string{"preToolUse", "beforeShellExecution"},
		notes:    []string{"postToolUse", "postToolUseFailure", "beforeSubmitPrompt", "sessionStart"},
		entry: func(c Command, gate bool) hookEntry {
			return hookEntry{Command: c.lineFor(s.Machine.OS, gate), Timeout: timeoutSeconds, FailClosed: gate}
		},
		sample: func(name, dir, command string) []byte {
			return sampleOf("Shell", map[string]any{
				"cursor_version": "1", "conversation_id": sampleSession, "workspace_roots": []string{dir}, "command": command,
			})(name, dir, command)
		},
	}
}

func (h cursor) Examine(s Site) []Finding {
	file := h.Wiring(s).File
	if _, err := os.Readlink(file); err != nil {
		return nil
	}
	return []Finding{{Problem, file + " is a symbolic link, and Cursor is reported to ignore such a file.", "Replace the link with a copy of the file."}}
}

func (cursor) Endpoint(Site) Endpoint {
	return Endpoint{Unusable: "a Cursor login gives automode no model"}
}
