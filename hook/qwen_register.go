package hook

import (
	"cmp"

	"github.com/tidwall/gjson"

	"automode/hook/confedit"
)

func (h qwen) Wiring(s Site) Wiring {
	wiring := Wiring{
		File:     s.hookFile(h, "settings.json", qwenSystemDir(s.Machine)+"/settings.json"),
		Programs: []string{"qwen"},
		Launch:   "qwen --approval-mode default, or headless: qwen --yolo -p PROMPT. Its own auto mode decides before automode can approve.",
		dialect:  confedit.Comments | confedit.ByteOrderMark,
		gates:    []string{"PreToolUse", "PermissionRequest"},
		notes:    []string{"PostToolUse", "PostToolUseFailure", "PermissionDenied", "UserPromptSubmit", "SessionStart"},
		entry: func(c Command, gate bool) hookEntry {
			entry := hookEntry{Type: "command", Name: "automode", Command: c.posixLine(gate), Timeout: timeoutSeconds}
			if s.Machine.OS == "windows" {
				entry.Command, entry.Shell = c.powerShellLine(gate), "powershell"
			}
			return entry
		},
		sample: sampleOf("run_shell_command", map[string]any{"permission_mode": "default", "timestamp": sampleTime}),
	}
	layers := h.layers(s).personal()
	if s.Managed { // the administrator's own mode says nothing of other users'
		layers = settingLayers{{Path: wiring.File}}
	}
	if mode, _ := layers.lookup(s, "tools", "approvalMode"); cmp.Or(mode.Str, "auto") == "auto" {
		wiring.Switch = &Switch{
			Path: []string{"tools", "approvalMode"}, Value: "default",
			Question: "Qwen Code starts in its own auto mode, where automode can only stop calls. Start it in default mode instead?",
		}
	}
	return wiring
}

func (h qwen) layers(s Site) settingLayers { return h.Describe(s.Machine).Settings }

func (h qwen) Examine(s Site) []Finding {
	findings := h.layers(s).switchedOff(s, gjson.True, "disableAllHooks")
	switch mode, file := h.layers(s).lookup(s, "tools", "approvalMode"); cmp.Or(mode.Str, "auto") {
	case "auto", "plan":
		findings = append(findings, Finding{Warning,
			"Sessions start in " + cmp.Or(mode.Str, "auto") + " mode, where automode can stop calls but cannot approve them.",
			`Launch it with --approval-mode default, or set tools.approvalMode to "default" in ` + cmp.Or(file.Path, h.Wiring(s).File) + "."})
	}
	if file := h.laterHook(s); file != "" {
		findings = append(findings, Finding{Warning,
			"A PreToolUse hook in " + file + " runs after automode's. The last answer wins, so its allow would cancel automode's ask.",
			"Make that hook print nothing when it has no objection, or list it before automode's."})
	}
	return findings
}

// laterHook returns the file with another PreToolUse hook that runs after ours, if there is one.
func (h qwen) laterHook(s Site) string {
	passedOurs := false
	for _, s.Managed = range []bool{false, true} {
		r, err := openRegistration(h, s)
		if err != nil {
			continue
		}
		for _, placed := range r.placements(r.file, "PreToolUse") {
			if _, ours := commandOf(placed.entry, s.Machine); ours {
				passedOurs = true
			} else if passedOurs {
				return r.File
			}
		}
	}
	return ""
}

// Endpoint is the one in the environment, which the hook will not read for itself. One in the
// settings needs no proposal: it is the default.
func (h qwen) Endpoint(s Site) Endpoint {
	layers := h.layers(s).personal()
	if auth, _ := layers.lookup(s, "security", "auth", "selectedType"); auth.Exists() && auth.Str != "openai" {
		return Endpoint{Unusable: "it signs in with " + auth.Str + ", which is not an OpenAI-compatible endpoint"}
	}
	named, _ := layers.lookup(s, "model", "name")
	model := cmp.Or(s.Getenv("OPENAI_MODEL"), named.Str)
	if s.Getenv("OPENAI_BASE_URL") == "" || model == "" {
		return Endpoint{Unusable: "neither its settings nor OPENAI_BASE_URL and OPENAI_MODEL name an endpoint and a model"}
	}
	return s.keyed(Endpoint{BaseURL: s.Getenv("OPENAI_BASE_URL"), Model: model}, "OPENAI_API_KEY")
}

// keyed adds the key in variable to endpoint, if that variable is set.
func (s Site) keyed(endpoint Endpoint, variable string) Endpoint {
	if key := s.Getenv(variable); key != "" {
		endpoint.KeyVariable, endpoint.Key = variable, key
	}
	return endpoint
}
