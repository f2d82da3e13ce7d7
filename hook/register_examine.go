package hook

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"automode/action"
	"automode/hook/confedit"
)

// Level says how much a finding matters.
type Level string

// The levels. A problem means that calls are not checked as the user expects.
const (
	Fine    Level = "ok"
	Warning Level = "warning"
	Problem Level = "problem"
)

// Finding is the result of one check, and what to do about it.
type Finding struct {
	Level Level  `json:"level"`
	Text  string `json:"text"`
	Mend  string `json:"mend,omitempty"`
}

// Registered is an entry of automode's in a host's settings.
type Registered struct {
	Command
	Event string
	// Gate says that the event can stop a call.
	Gate bool
}

// Inspect returns automode's entries for the events that it needs, and what is wrong with them.
// With no entry at all it returns nothing.
func Inspect(host Host, site Site) ([]Registered, []Finding, error) {
	r, err := openRegistration(host, site)
	if err != nil {
		return nil, nil, err
	}
	var entries []Registered
	var missing, repeated, narrowed, altered []string
	for _, event := range r.Events() {
		ours, gate := r.ours(event), slices.Contains(r.gates, event)
		if len(ours) == 0 {
			missing = append(missing, event)
			continue
		}
		command, _ := commandOf(ours[0].entry, site.Machine)
		entries = append(entries, Registered{command, event, gate})
		switch {
		case len(ours) > 1:
			repeated = append(repeated, event)
		case ours[0].narrowed:
			narrowed = append(narrowed, event)
		case command.Host != host.Name() || !confedit.Equal(ours[0].entry, r.entry(command, gate)):
			altered = append(altered, event)
		}
	}
	if len(entries) == 0 {
		return nil, nil, nil
	}
	var findings []Finding
	report := func(events []string, format string) {
		if len(events) > 0 {
			findings = append(findings, Finding{Problem, fmt.Sprintf(format, strings.Join(events, ", "), r.File), site.Reinstall(host)})
		}
	}
	report(missing, "There is no entry for %s in %s.")
	report(repeated, "There is more than one entry for %s in %s, so calls are counted twice.")
	report(narrowed, "A matcher limits the entry for %s in %s, so some tools are not checked.")
	report(altered, "The entry for %s in %s is not as install writes it, so a failure may let a call through.")
	if len(r.placements(r.file, eventPermissionRequest)) > len(r.ours(eventPermissionRequest)) {
		findings = append(findings, Finding{Warning,
			"Another " + eventPermissionRequest + " hook in " + r.File + " can approve a call that automode puts to you.",
			"If that hook approves calls, remove it. One that only notifies you does no harm."})
	}
	return entries, findings, nil
}

// HiddenKey reports that the host keeps the model's key from the hook, if it does.
func (w Wiring) HiddenKey(variable string) (finding Finding, hidden bool) {
	return Finding{Problem,
		"It hides " + variable + " from hooks, so every call that needs a review is blocked.",
		"Export the key as " + OwnKeyVariable + " too, and run: automode install --api-key-env " + OwnKeyVariable,
	}, slices.Contains(w.Withheld, variable)
}

// Reinstall is the advice to register with host again.
func (s Site) Reinstall(host Host) string {
	if s.Managed {
		return "As an administrator, run: automode install --managed " + host.Name()
	}
	return "Run: automode install " + host.Name()
}

// settingLayers are a host's JSON settings files, the lowest priority first.
type settingLayers []action.SettingsFile

// lookup returns the value at path in the highest layer that has one, and that layer's file.
// A file that cannot be read counts as empty: loading the settings reports it.
func (layers settingLayers) lookup(s Site, path ...string) (gjson.Result, action.SettingsFile) {
	for _, layer := range slices.Backward(layers) {
		if layer.Layer == action.Project {
			layer.Path = s.Dir + "/" + layer.Path
		}
		names := []string{layer.Path}
		if strings.Contains(filepath.Base(layer.Path), "*") {
			names, _ = filepath.Glob(layer.Path)
		}
		for _, name := range slices.Backward(names) {
			if file, err := s.Files.JSON(name, confedit.Lenient); err == nil && file.Get(path...).Exists() {
				layer.Path = name
				return file.Get(path...), layer
			}
		}
	}
	return gjson.Result{}, action.SettingsFile{}
}

// personal leaves out the repository's files, which must never choose an endpoint.
func (layers settingLayers) personal() settingLayers {
	return slices.DeleteFunc(slices.Clone(layers), func(f action.SettingsFile) bool { return f.Layer == action.Project })
}

// switchedOff reports the setting at path if it has the value that turns hooks off.
func (layers settingLayers) switchedOff(s Site, off gjson.Type, path ...string) []Finding {
	if value, file := layers.lookup(s, path...); value.Exists() && value.Type == off {
		return []Finding{hooksOff(strings.Join(path, "."), file.Path)}
	}
	return nil
}

// followLinks returns the real path of name, as far as it exists.
func followLinks(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return filepath.ToSlash(resolved)
	}
	if dir := path.Dir(name); dir != name {
		return path.Join(followLinks(dir), path.Base(name))
	}
	return name
}

func hooksOff(key, file string) Finding {
	return Finding{Problem, fmt.Sprintf("%s in %s keeps the hook from running.", key, file), "Remove that setting."}
}

// Endpoint is a model that a host uses, at an OpenAI-compatible address.
type Endpoint struct {
	BaseURL, Model string
	// KeyVariable names the variable that holds the key in the hook's environment. Key is its value.
	KeyVariable, Key string
	// Unusable says why there is no endpoint.
	Unusable string
}
