package hook

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"automode/action"
	"automode/hook/confedit"
)

func (h claude) Wiring(s Site) Wiring {
	const dropIn = "managed-settings.d/automode.json"
	return Wiring{
		File:     s.hookFile(h, "settings.json", claudeSystemDir(s.Machine)+"/"+dropIn),
		Programs: []string{"claude"},
		Launch:   "claude, in any permission mode. Its own auto mode judges what automode leaves to it.",
		dialect:  confedit.ByteOrderMark,
		gates:    []string{"PreToolUse"},
		notes:    []string{"PostToolUse", "PostToolUseFailure", "PermissionDenied", "UserPromptSubmit", "SessionStart"},
		entry: func(c Command, gate bool) hookEntry {
			// Hooks run in Git Bash on Windows. Only onFailure covers a time-out, and old releases ignore it.
			entry := hookEntry{Type: "command", Command: c.posixLine(gate), Timeout: timeoutSeconds}
			if gate {
				entry.OnFailure = "block"
			}
			return entry
		},
		sample: sampleOf("Bash", map[string]any{"permission_mode": "default", "tool_use_id": "probe"}),
	}
}

func (h claude) Examine(s Site) []Finding {
	layers := settingLayers(h.Describe(s.Machine).Settings)
	var findings []Finding
	// Only a managed file can switch managed hooks off, or all the others.
	if off, file := layers.lookup(s, "disableAllHooks"); off.Type == gjson.True && (!s.Managed || file.Layer == action.Managed) {
		findings = append(findings, hooksOff("disableAllHooks", file.Path))
	}
	if only, file := layers.lookup(s, "allowManagedHooksOnly"); only.Type == gjson.True && !s.Managed && file.Layer == action.Managed {
		findings = append(findings, managedHooksOnly(h, "allowManagedHooksOnly", file.Path))
	}
	if mode, file := layers.lookup(s, "permissions", "defaultMode"); mode.Str == "plan" {
		findings = append(findings, Finding{Warning,
			"Sessions start in plan mode, where automode approves nothing.",
			"Leave plan mode when the plan is ready, or remove permissions.defaultMode from " + file.Path + "."})
	}
	return findings
}

func managedHooksOnly(host Host, key, file string) Finding {
	finding := hooksOff(key, file)
	finding.Mend = Site{Managed: true}.Reinstall(host)
	return finding
}

func (h claude) Endpoint(s Site) Endpoint {
	layers := settingLayers(h.Describe(s.Machine).Settings).personal()
	variable := func(name string) string {
		value, _ := layers.lookup(s, "env", name)
		return cmp.Or(value.String(), s.Getenv(name))
	}
	for _, cloud := range []string{"CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "CLAUDE_CODE_USE_FOUNDRY"} {
		if value := variable(cloud); value != "" && value != "0" && value != "false" {
			return Endpoint{Unusable: "it signs in through a cloud provider (" + cloud + ")"}
		}
	}
	keyVariable := "ANTHROPIC_AUTH_TOKEN"
	if variable(keyVariable) == "" {
		keyVariable = "ANTHROPIC_API_KEY"
	}
	if variable(keyVariable) == "" {
		return Endpoint{Unusable: "it has no API key, and a subscription login gives automode no model"}
	}
	base := variable("ANTHROPIC_BASE_URL")
	model := cmp.Or(variable("ANTHROPIC_DEFAULT_HAIKU_MODEL"), variable("ANTHROPIC_SMALL_FAST_MODEL"))
	if base != "" {
		model = cmp.Or(model, variable("ANTHROPIC_MODEL")) // a gateway may serve other models than Anthropic's
	}
	return Endpoint{
		BaseURL:     strings.TrimSuffix(cmp.Or(base, "https://api.anthropic.com"), "/") + "/v1",
		Model:       cmp.Or(model, "claude-haiku-4-5"),
		KeyVariable: keyVariable, Key: variable(keyVariable),
	}
}
