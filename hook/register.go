package hook

import (
	"slices"
	"strconv"

	"github.com/tidwall/gjson"

	"automode/action"
	"automode/hook/confedit"
)

// Registrar knows how a host is told to run automode, and what can stop it from doing so.
type Registrar interface {
	// Wiring says where the host's hooks are listed, and what an entry for automode looks like.
	Wiring(Site) Wiring
	// Examine finds the host's settings that switch hooks off or keep automode from approving.
	Examine(Site) []Finding
	// Endpoint is the model that the host itself uses, as far as its settings and variables tell.
	Endpoint(Site) Endpoint
}

// approver is a host that runs a hook only once its settings hold an approval of it.
type approver interface {
	// approve records the approval of the entry at a place.
	approve(s Site, at placement, e hookEntry) error
	// withdraw removes it, and moves up those of the hooks that follow.
	withdraw(s Site, at placement, following []placement) error
}

// Site is a machine, as registration sees it.
type Site struct {
	Machine action.Machine
	// Managed selects the files that serve every user.
	Managed bool
	// Dir is where the user would launch the host.
	Dir    string
	Getenv func(string) string
	Files  *confedit.Files
}

// Wiring describes a host's registration as plain data.
type Wiring struct {
	// File lists the hooks.
	File string
	// Programs are the host's executables, and Launch says how to start it under automode.
	Programs []string
	Launch   string
	// Switch is a setting that the user should change, if there is one.
	Switch *Switch
	// Withheld are the variables for keys that the host is known to remove from a hook's environment.
	Withheld []string

	dialect confedit.Dialect
	// flat says that File has a version, and lists entries directly, not in groups with a matcher.
	flat bool
	// ownFile says that File is named after automode.
	ownFile bool
	// gates are the events that can stop a call; notes are those that only inform.
	gates, notes []string
	entry        func(c Command, gate bool) hookEntry
	// sample returns the event of this name for a shell command.
	sample func(name, dir, command string) []byte
}

// Endpoint is a model that a host uses, at an OpenAI-compatible address.
type Endpoint struct {
	BaseURL, Model string
	// KeyVariable names the variable that holds the key in the hook's environment. Key is its value.
	KeyVariable, Key string
	// Unusable says why there is no endpoint.
	Unusable string
}

// OwnKeyVariable is the name that is suggested for a key whose usual variable is withheld.
const OwnKeyVariable = "AUTOMODE_API_KEY"

// Switch is a setting in Wiring.File, the value that it should have, and the question to ask.
type Switch struct {
	Path     []string
	Value    string
	Question string
}

// Events lists the events that are registered, those that can stop a call first.
func (w Wiring) Events() []string { return slices.Concat(w.gates, w.notes) }

// PassesKey reports whether the entries name the key's variable, because the host may remove it otherwise.
func (w Wiring) PassesKey() bool { return w.entry(Command{KeyVariable: "KEY"}, true).Env != nil }

// hookEntry is one hook, with the fields of every host.
type hookEntry struct {
	Type       string            `json:"type,omitempty"`
	Name       string            `json:"name,omitempty"`
	Command    string            `json:"command,omitempty"`
	Shell      string            `json:"shell,omitempty"`
	Exec       string            `json:"exec,omitempty"`
	Args       []string          `json:"args,omitempty"`
	Env        map[string]string `json:"env,omitempty"`
	Timeout    int64             `json:"timeout,omitempty"`
	TimeoutSec int64             `json:"timeoutSec,omitempty"`
	OnFailure  string            `json:"onFailure,omitempty"`
	FailClosed bool              `json:"failClosed,omitempty"`
}

// hookGroup has no matcher, so that it sees every tool.
type hookGroup struct {
	Hooks []hookEntry `json:"hooks"`
}

const timeoutSeconds = int64(action.HostTimeout / 1e9)

// placement is an entry in a host's list of hooks for one event.
type placement struct {
	event string
	// group is the place in that list, and index the place in the group.
	group, index int
	// alone says that the group holds nothing else, and narrowed that a matcher limits it to some tools.
	alone, narrowed bool
	entry           gjson.Result
}

func (w Wiring) placements(file confedit.JSON, event string) []placement {
	var all []placement
	for i, group := range file.Get("hooks", event).Array() {
		entries := group.Get("hooks").Array()
		if w.flat {
			entries = []gjson.Result{group}
		}
		narrowed := !slices.Contains([]string{"", "*", ".*"}, group.Get("matcher").String())
		for j, entry := range entries {
			all = append(all, placement{event, i, j, len(entries) == 1, narrowed, entry})
		}
	}
	return all
}

// path leads to the entry, or to its group if it is alone there.
func (p placement) path() []string {
	path := []string{"hooks", p.event, strconv.Itoa(p.group)}
	if p.alone {
		return path
	}
	return append(path, "hooks", strconv.Itoa(p.index))
}

// hookFile returns the user's file, which lies in the host's folder, or else the managed one.
func (s Site) hookFile(host Host, user, managed string) string {
	if s.Managed {
		return managed
	}
	return host.Describe(s.Machine).Dir + "/" + user
}
