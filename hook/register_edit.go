package hook

import (
	"cmp"
	"slices"

	"automode/hook/confedit"
)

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
