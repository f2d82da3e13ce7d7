package hook

import (
	"cmp"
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

// registration is one host's hook file, open for editing.
type registration struct {
	Wiring
	host Host
	site Site
	file confedit.JSON
}

func openRegistration(host Host, site Site) (registration, error) {
	wiring := host.Wiring(site)
	file, err := site.Files.JSON(wiring.File, wiring.dialect)
	return registration{wiring, host, site, file}, err
}

// ours returns automode's entries for event, whoever wrote them.
func (r registration) ours(event string) []placement {
	return slices.DeleteFunc(r.placements(r.file, event), func(p placement) bool {
		_, ours := commandOf(p.entry, r.site.Machine)
		return !ours
	})
}

// Register makes the host run command for each event that automode needs. An entry that is already
// there is brought up to date in its place, and keeps the --settings and --unattended that it has.
func Register(host Host, site Site, command Command) error {
	r, err := openRegistration(host, site)
	if err != nil {
		return err
	}
	if old := r.ours(r.gates[0]); len(old) > 0 {
		earlier, _ := commandOf(old[0].entry, site.Machine)
		command.Settings = cmp.Or(command.Settings, earlier.Settings)
		command.Unattended = command.Unattended || earlier.Unattended
	}
	if r.flat && !r.file.Get("version").Exists() {
		if err := r.file.Set([]string{"version"}, 1); err != nil {
			return err
		}
	}
	for _, event := range r.Events() {
		if err := r.put(event, r.entry(command, slices.Contains(r.gates, event))); err != nil {
			return err
		}
	}
	return nil
}

// put leaves exactly one entry of ours for event.
func (r registration) put(event string, entry hookEntry) error {
	ours := r.ours(event)
	for ; len(ours) > 1 || len(ours) == 1 && !ours[0].alone; ours = r.ours(event) {
		if err := r.remove(ours[len(ours)-1]); err != nil {
			return err
		}
	}
	var item any = hookGroup{[]hookEntry{entry}}
	if r.flat {
		item = entry
	}
	var err error
	if len(ours) == 1 {
		err = r.file.Put(ours[0].path(), item)
	} else {
		err = r.file.Append([]string{"hooks", event}, item)
	}
	if host, ok := r.host.(approver); ok && err == nil {
		err = host.approve(r.site, r.ours(event)[0], entry)
	}
	return err
}

func (r registration) remove(p placement) error {
	if host, ok := r.host.(approver); ok {
		following := slices.DeleteFunc(r.placements(r.file, p.event), func(other placement) bool {
			if p.alone {
				return other.group <= p.group
			}
			return other.group != p.group || other.index <= p.index
		})
		if err := host.withdraw(r.site, p, following); err != nil {
			return err
		}
	}
	r.file.Remove(p.path()...)
	return nil
}

// Unregister removes every entry of automode's, and takes back the settings that came with them.
func Unregister(host Host, site Site) error {
	r, err := openRegistration(host, site)
	if err != nil {
		return err
	}
	for event := range r.file.Get("hooks").Keys() {
		for ours := r.ours(event.String()); len(ours) > 0; ours = r.ours(event.String()) {
			if err := r.remove(ours[len(ours)-1]); err != nil {
				return err
			}
		}
	}
	if len(r.file.Get("hooks").Map()) > 0 {
		r.file.Keep("version") // the other hooks need it
	}
	r.file.Finish()
	if r.ownFile && r.file.Get().Raw == `{"version":1}` {
		r.file.Delete()
	}
	return nil
}

// ApplySwitch changes the setting that Switch names, until Unregister takes it back.
func (w Wiring) ApplySwitch(site Site) error {
	file, err := site.Files.JSON(w.File, w.dialect)
	if err != nil {
		return err
	}
	return file.Set(w.Switch.Path, w.Switch.Value)
}

// hookFile returns the user's file, which lies in the host's folder, or else the managed one.
func (s Site) hookFile(host Host, user, linux, darwin, windows string) string {
	switch {
	case !s.Managed:
		return host.Describe(s.Machine).Dir + "/" + user
	case s.Machine.OS == "darwin":
		return s.Machine.Root + darwin
	case s.Machine.OS == "windows":
		return s.Machine.Root + windows
	default:
		return s.Machine.Root + linux
	}
}
