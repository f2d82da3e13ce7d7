package cli

import (
	"bytes"
	"encoding/json"
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/pretty"
	"github.com/tidwall/sjson"

	"automode/action"
	"automode/cli/terminal"
	"automode/hook"
	"automode/settingsload"
)

// remedy is the likeliest way to put a wrong denial right.
type remedy struct {
	// Once is the command that lets this one call through.
	Once   string `json:"once,omitempty"`
	Advice string `json:"advice"`
	// Paste is JSON to merge into the file that Advice names.
	Paste string `json:"paste,omitempty"`
}

func (s *setup) remedyFor(d denialReport) remedy {
	there := *s
	if host, err := hook.Named(d.Host); err == nil {
		there = *s.narrowed(host)
	}
	there.dir = d.Project
	settings := there.open().Settings

	r := s.lastingRemedy(d, there.hosts[0])
	untrusted := slices.ContainsFunc(settings.Offers, func(offer settingsload.Offer) bool { return !offer.Trusted })
	if untrusted && !settings.Forbid.Trust && r.Paste != "" {
		r.Advice = "This repository has entries that may allow it, once you accept them there with: automode trust\n" + r.Advice
	}
	if !d.Final && !settings.Forbid.Retry {
		r.Once = "automode retry " + d.ID
	}
	return r
}

func (s *setup) lastingRemedy(d denialReport, host action.Host) remedy {
	const sayIt = "Tell the agent outright that you want exactly this done. "
	file := s.policyFile(host)
	switch {
	case d.Step == action.StepDenyRule:
		return remedy{Advice: "Remove or narrow the deny rule " + d.Rule + ", or run the call yourself."}
	case d.Step == action.StepForbidden:
		return remedy{Advice: "automode never allows this. If you mean it, run it yourself."}
	case d.Final:
		return remedy{Advice: "The hard_deny entry \"" + d.Rule + "\" holds whatever is said. If it misjudged where " +
			"the data goes, describe that place under environment in " + file.Path + ". Or run the call yourself."}
	case d.Outage && d.Step == action.StepHost:
		return remedy{Advice: "The agent's own classifier was unavailable. Ask the agent to try again."}
	case d.Outage || d.Step == action.StepFault:
		return remedy{Advice: "Run automode doctor, which finds the cause."}
	case d.Step == action.StepAskRule || d.Step == action.StepOwnControl:
		return remedy{Advice: "This call always needs your approval, and the agent could not ask for it."}
	case d.Kind == action.MCP:
		return remedy{Advice: "To allow this tool always, add to " + file.Path + ":", Paste: pasteable("permissions.allow", d.Tool)}
	case d.Step == action.StepNoModel:
		return remedy{Advice: "Give automode a model, with automode install, so that it can judge such calls."}
	case len(d.Targets) > 0:
		entry := "Trusted services: we run " + strings.Join(hostNames(d.Targets), ", ") + ", which may be contacted."
		return remedy{Advice: sayIt + "If the destination is yours, add to " + file.Path + ":", Paste: proseEntry(file.Prose, "environment", entry)}
	default:
		entry := "Allowed here: " + d.Tool + " " + terminal.Line(d.Call, 150)
		return remedy{Advice: sayIt + "To allow it always, add to " + file.Path + ":", Paste: proseEntry(file.Prose, "allow", entry)}
	}
}

// policyFile is the user's file for prose policy: the host's own if it has one, or else ours.
func (s *setup) policyFile(host action.Host) action.SettingsFile {
	for _, file := range host.Settings {
		if file.Layer == action.User && file.Prose != action.NoProse {
			return file
		}
	}
	return action.SettingsFile{Path: s.machine.ConfigDir + "/settings.json", Prose: action.ProseLists}
}

func proseEntry(form action.Prose, list, entry string) string {
	switch {
	case form == action.ProseLists:
		return pasteable(string(form)+"."+list, action.Defaults, entry)
	case list == "allow":
		return pasteable(string(form)+".hints.allow", entry)
	default:
		return pasteable(string(form)+"."+list, entry)
	}
}

// pasteable is a settings file that holds only the list at path.
func pasteable(path string, entries ...string) string {
	var list bytes.Buffer
	encoder := json.NewEncoder(&list)
	encoder.SetEscapeHTML(false) // a person must be able to read && and >
	_ = encoder.Encode(entries)
	text, _ := sjson.SetRawBytes(nil, path, list.Bytes()) // the paths are ours
	return strings.TrimSpace(string(pretty.Pretty(text)))
}

func hostNames(targets []string) []string {
	var names []string
	for _, target := range targets {
		if parsed, err := url.Parse(target); err == nil && parsed.Hostname() != "" {
			target = parsed.Hostname()
		}
		if !slices.Contains(names, target) {
			names = append(names, target)
		}
	}
	return names
}
