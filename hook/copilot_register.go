package hook

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"automode/action"
)

const copilotKeyVariable = "COPILOT_PROVIDER_API_KEY"

func (h copilot) Wiring(s Site) Wiring {
	const policy = "policy.d/automode.json"
	return Wiring{
		File:     s.hookFile(h, "hooks/automode.json", copilotSystemDir(s.Machine)+"/"+policy),
		Programs: []string{"copilot"},
		Launch:   "copilot, or headless: copilot -p PROMPT.",
		Withheld: []string{copilotKeyVariable, "ANTHROPIC_API_KEY", "OPENAI_API_KEY", "AZURE_OPENAI_API_KEY"},
		flat:     true,
		ownFile:  true,
		gates:    []string{"preToolUse"},
		notes:    []string{"postToolUse", "postToolUseFailure", "userPromptSubmitted", "sessionStart"},
		// It needs no shell, and denies by itself when the hook of a call fails.
		entry: func(c Command, _ bool) hookEntry {
			return hookEntry{Type: "command", Exec: c.Executable, Args: c.words()[1:], TimeoutSec: timeoutSeconds}
		},
		sample: copilotSample,
	}
}

// copilotSample makes an event, which tells its kind only by the fields that it has.
func copilotSample(name, dir, command string) []byte {
	event := map[string]any{"sessionId": sampleSession, "timestamp": 1, "cwd": dir}
	switch name {
	case "sessionStart":
		event["source"] = "new"
	case "userPromptSubmitted":
		event["prompt"] = "hello"
	default:
		event["toolName"], event["toolArgs"] = "bash", map[string]string{"command": command}
		if name != "preToolUse" {
			event["toolResult"] = map[string]string{}
		}
	}
	encoded, _ := json.Marshal(event) // strings and numbers always encode
	return encoded
}

func (h copilot) Examine(s Site) []Finding {
	if s.Managed {
		return nil // policy hooks cannot be switched off
	}
	dir := h.Describe(s.Machine).Dir
	layers := settingLayers{
		{Path: dir + "/config.json"}, {Path: dir + "/settings.json"},
		{Path: ".claude/settings.json", Layer: action.Project}, {Path: ".claude/settings.local.json", Layer: action.Project},
		{Path: ".github/copilot/settings.json", Layer: action.Project}, {Path: ".github/copilot/settings.local.json", Layer: action.Project},
	}
	var findings []Finding
	for layer := range slices.Chunk(layers, 1) {
		findings = append(findings, layer.switchedOff(s, gjson.True, "disableAllHooks")...)
	}
	return findings
}

func (copilot) Endpoint(s Site) Endpoint {
	base, model := s.Getenv("COPILOT_PROVIDER_BASE_URL"), s.Getenv("COPILOT_MODEL")
	if base == "" || model == "" || cmp.Or(s.Getenv("COPILOT_PROVIDER_TYPE"), "openai") != "openai" {
		return Endpoint{Unusable: "it has no OpenAI-compatible provider of its own, and a GitHub login gives automode no model"}
	}
	switch key := s.Getenv(copilotKeyVariable); key {
	case "":
		return Endpoint{BaseURL: base, Model: model}
	case s.Getenv(OwnKeyVariable):
		return Endpoint{BaseURL: base, Model: model, KeyVariable: OwnKeyVariable, Key: key}
	default:
		return Endpoint{Unusable: "it hides " + copilotKeyVariable + " from hooks, so export that key as " + OwnKeyVariable + " too"}
	}
}
