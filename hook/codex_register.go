package hook

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"path"
	"path/filepath"
	"strings"
	"unicode"
)

func (h codex) Wiring(s Site) Wiring {
	return Wiring{
		File:     s.hookFile(h, "hooks.json", codexSystemDir(s.Machine)+"/hooks.json"),
		Programs: []string{"codex"},
		Launch:   "codex, or headless: codex exec PROMPT. Its sandbox stays on, and automode answers its prompts.",
		gates:    []string{"PreToolUse", "PermissionRequest"},
		notes:    []string{"PostToolUse", "UserPromptSubmit", "SessionStart"},
		entry: func(c Command, gate bool) hookEntry {
			entry := hookEntry{Type: "command", Command: c.lineFor(s.Machine.OS, gate), Timeout: timeoutSeconds}
			if gate {
				entry.OnFailure = "block"
			}
			return entry
		},
		sample: sampleOf("Bash", map[string]any{"permission_mode": "default", "turn_id": "probe", "model": "probe"}),
	}
}

// codexConfig is what registration reads in a config.toml or requirements.toml.
type codexConfig struct {
	Model     string
	Provider  string `toml:"model_provider"`
	Providers map[string]struct {
		BaseURL string `toml:"base_url"`
		EnvKey  string `toml:"env_key"`
	} `toml:"model_providers"`
	OpenAIBaseURL    string `toml:"openai_base_url"`
	ManagedHooksOnly bool   `toml:"allow_managed_hooks_only"`
	Features         struct{ Hooks *bool }
	Hooks            struct {
		State map[string]struct {
			Enabled     *bool
			TrustedHash string `toml:"trusted_hash"`
		}
	}
}

func (h codex) configFile(s Site) string { return h.Describe(s.Machine).Dir + "/config.toml" }

func readCodexConfig(s Site, name string) (config codexConfig, err error) {
	file, err := s.Files.TOML(name)
	if err == nil {
		err = file.Decode(&config)
	}
	return config, err
}

// trustTable is where Codex keeps its approval of the hook at a place.
func (h codex) trustTable(s Site, at placement) []string {
	hooks := h.Wiring(s).File
	if s.Machine.HostDirs[h.Name()] != "" { // it follows links in its variable, but not in the default folder
		hooks = path.Join(followLinks(path.Dir(hooks)), path.Base(hooks))
	}
	return []string{"hooks", "state", fmt.Sprintf("%s:%s:%d:%d", filepath.FromSlash(hooks), snakeCase(at.event), at.group, at.index)}
}

// trustHash is the hash that Codex takes of an entry that has no matcher: of compact JSON with sorted keys.
func trustHash(event string, entry hookEntry) string {
	fields := map[string]any{"type": entry.Type, "command": entry.Command, "timeout": entry.Timeout, "async": false}
	if entry.OnFailure != "" {
		fields["onFailure"] = entry.OnFailure
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(map[string]any{"event_name": snakeCase(event), "hooks": []any{fields}}) // strings and numbers always encode
	return fmt.Sprintf("sha256:%x", sha256.Sum256(bytes.TrimSpace(text.Bytes())))
}

func snakeCase(name string) string {
	var snake strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}

func (h codex) approve(s Site, at placement, entry hookEntry) error {
	if s.Managed {
		return nil // managed hooks need no trust
	}
	config, err := s.Files.TOML(h.configFile(s))
	if err != nil {
		return err
	}
	return config.PutTable(h.trustTable(s, at), "trusted_hash", trustHash(at.event, entry))
}

// withdraw renames the later hooks' tables, because trust goes by position and they would stop running.
func (h codex) withdraw(s Site, at placement, following []placement) error {
	if s.Managed {
		return nil
	}
	config, err := s.Files.TOML(h.configFile(s))
	if err != nil {
		return err
	}
	config.RemoveTable(h.trustTable(s, at))
	for _, from := range following {
		to := from
		if at.alone {
			to.group--
		} else {
			to.index--
		}
		config.RenameTable(h.trustTable(s, from), h.trustTable(s, to))
	}
	return nil
}

func (h codex) Examine(s Site) []Finding {
	config, err := readCodexConfig(s, h.configFile(s))
	if err != nil {
		return []Finding{{Problem, err.Error(), "Mend that file: Codex does not start with it."}}
	}
	var findings []Finding
	enabled, source := config.Features.Hooks, h.configFile(s)
	if project, _ := readCodexConfig(s, s.Dir+"/.codex/config.toml"); project.Features.Hooks != nil {
		enabled, source = project.Features.Hooks, s.Dir+"/.codex/config.toml"
	}
	if enabled != nil && !*enabled {
		findings = append(findings, hooksOff("features.hooks", source))
	}
	if s.Managed {
		return findings
	}
	requirements := path.Dir(h.Wiring(Site{Machine: s.Machine, Managed: true}).File) + "/requirements.toml"
	if required, _ := readCodexConfig(s, requirements); required.ManagedHooksOnly {
		findings = append(findings, managedHooksOnly(h, "allow_managed_hooks_only", requirements))
	}
	if events := h.untrusted(s, config); len(events) > 0 {
		findings = append(findings, Finding{Problem,
			"Codex does not trust the entry for " + strings.Join(events, ", ") + ", or it is disabled, so Codex skips it without a word.",
			s.Reinstall(h)})
	}
	return findings
}

func (h codex) untrusted(s Site, config codexConfig) (events []string) {
	r, err := openRegistration(h, s)
	if err != nil {
		return nil
	}
	for _, event := range r.Events() {
		for _, placed := range r.ours(event) {
			var entry hookEntry
			_ = json.Unmarshal([]byte(placed.entry.Raw), &entry) // a mistyped field gives the wrong hash, as it should
			state := config.Hooks.State[h.trustTable(s, placed)[2]]
			if state.TrustedHash != trustHash(event, entry) || state.Enabled != nil && !*state.Enabled {
				events = append(events, event)
			}
		}
	}
	return events
}

func (h codex) Endpoint(s Site) Endpoint {
	config, _ := readCodexConfig(s, h.configFile(s))
	provider, custom := config.Providers[config.Provider]
	switch {
	case !custom && cmp.Or(config.Provider, "openai") != "openai":
		return Endpoint{Unusable: "its config.toml gives no address for the provider " + config.Provider}
	case !custom && s.Getenv("OPENAI_API_KEY") == "":
		return Endpoint{Unusable: "OPENAI_API_KEY is not set, and a ChatGPT login gives automode no model"}
	case config.Model == "":
		return Endpoint{Unusable: "its config.toml names no model"}
	case custom:
		return s.keyed(Endpoint{BaseURL: provider.BaseURL, Model: config.Model}, provider.EnvKey)
	default:
		return s.keyed(Endpoint{BaseURL: cmp.Or(config.OpenAIBaseURL, "https://api.openai.com/v1"), Model: config.Model}, "OPENAI_API_KEY")
	}
}
