package hook

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"automode/action"
	"automode/hook/confedit"
)

func (h gemini) Wiring(s Site) Wiring {
	return Wiring{
		File:     s.hookFile(h, "settings.json", geminiSystemDir(s.Machine)+"/settings.json"),
		Programs: []string{"gemini"},
		Launch:   "gemini --yolo, in a folder that it trusts. A hook cannot skip its prompts, so without --yolo automode only stops calls.",
		dialect:  confedit.Comments,
		gates:    []string{"BeforeTool"},
		notes:    []string{"AfterTool", "BeforeAgent", "SessionStart"},
		entry: func(c Command, gate bool) hookEntry {
			entry := hookEntry{Type: "command", Name: "automode", Command: c.posixLine(gate), Timeout: action.HostTimeout.Milliseconds()}
			if s.Machine.OS == "windows" {
				entry.Command = c.powerShellLine(gate)
			}
			if gate && c.KeyVariable != "" {
				// In GitHub Actions it removes every variable that an entry does not name.
				entry.Env = map[string]string{c.KeyVariable: "${" + c.KeyVariable + ":-}"}
			}
			return entry
		},
		sample: sampleOf("run_shell_command", map[string]any{"timestamp": sampleTime}),
	}
}

func (h gemini) layers(s Site) settingLayers {
	return settingLayers{
		{Path: h.Wiring(Site{Machine: s.Machine}).File, Layer: action.User},
		{Path: ".gemini/settings.json", Layer: action.Project},
		{Path: h.Wiring(Site{Machine: s.Machine, Managed: true}).File, Layer: action.Managed},
	}
}

func (h gemini) Examine(s Site) []Finding {
	layers := h.layers(s)
	findings := layers.switchedOff(s, gjson.False, "hooksConfig", "enabled")
	for layer := range slices.Chunk(layers, 1) { // the lists are merged
		disabled, file := layer.lookup(s, "hooksConfig", "disabled")
		if slices.ContainsFunc(disabled.Array(), func(name gjson.Result) bool { return name.Str == "automode" }) {
			findings = append(findings, hooksOff(`"automode" under hooksConfig.disabled`, file.Path))
		}
	}
	if !h.trusts(s) {
		findings = append(findings, Finding{Problem,
			"It does not trust " + s.Dir + ", and runs no hooks in a folder that it does not trust.",
			"Start gemini there and choose to trust the folder, or launch it with --skip-trust."})
	}
	if off, file := layers.lookup(s, "security", "disableYoloMode"); off.Type == gjson.True {
		findings = append(findings, Finding{Warning,
			"security.disableYoloMode in " + file.Path + " keeps its prompts on, so automode can only stop calls.",
			"Remove that setting to let automode stand in for the prompts."})
	}
	return findings
}

// trusts reports whether Gemini trusts the launch directory. The longest rule that covers it decides.
func (h gemini) trusts(s Site) bool {
	if told := s.Getenv("GEMINI_CLI_TRUST_WORKSPACE"); told == "true" || told == "false" {
		return told == "true"
	}
	if enabled, _ := h.layers(s).personal().lookup(s, "security", "folderTrust", "enabled"); enabled.Type == gjson.False {
		return true
	}
	name := cmp.Or(s.Getenv("GEMINI_CLI_TRUSTED_FOLDERS_PATH"), h.Describe(s.Machine).Dir+"/trustedFolders.json")
	file, err := s.Files.JSON(name, confedit.Comments)
	if err != nil {
		return false
	}
	longest, trusted := "", false
	for rule, level := range file.Get().Map() {
		folder := rule
		if level.Str == "TRUST_PARENT" {
			folder = filepath.Dir(rule)
		}
		if len(rule) > len(longest) && action.Within(followLinks(s.Dir), followLinks(folder)) {
			longest, trusted = rule, strings.HasPrefix(level.Str, "TRUST_")
		}
	}
	return trusted
}

func (h gemini) Endpoint(s Site) Endpoint {
	layers := h.layers(s).personal()
	if auth, _ := layers.lookup(s, "security", "auth", "selectedType"); auth.Exists() && auth.Str != "gemini-api-key" || s.Getenv("GEMINI_API_KEY") == "" {
		return Endpoint{Unusable: "it does not use GEMINI_API_KEY, and a Google login gives automode no model"}
	}
	named, _ := layers.lookup(s, "model", "name")
	model := cmp.Or(s.Getenv("GEMINI_MODEL"), named.Str)
	if !strings.HasPrefix(model, "gemini-") { // an alias such as auto or pro
		model = "gemini-flash-latest"
	}
	base := cmp.Or(s.Getenv("GOOGLE_GEMINI_BASE_URL"), "https://generativelanguage.googleapis.com")
	return s.keyed(Endpoint{BaseURL: strings.TrimSuffix(base, "/") + "/v1beta/openai", Model: model}, "GEMINI_API_KEY")
}
