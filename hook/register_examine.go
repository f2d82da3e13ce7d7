package hook

import (
	"fmt"
	"slices"
	"strings"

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
