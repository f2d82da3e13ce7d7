package settingsload

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"automode/action"
)

const (
	fileName   = "settings.json"
	projectDir = ".automode"
)

// source is one place to read.
type source struct {
	// SettingsFile has an absolute Path here.
	action.SettingsFile
	// host is nil for our own files.
	host *action.Host
	// base is where a rule's /path starts, and dir is where a relative directory starts.
	base, dir string
	required  bool
}

// sources lists every place to read. Within ours, and within each host's, priority rises.
func (r Request) sources() []source {
	var all []source
	add := func(s source) {
		// Launched in the home directory, the user's file is in the place of the project's too.
		at := slices.IndexFunc(all, func(old source) bool { return old.Path == s.Path && old.host == s.host })
		switch {
		case at < 0:
			all = append(all, s)
		case s.Layer != action.Project:
			all = append(slices.Delete(all, at, at+1), s)
		}
	}
	for _, file := range r.ownFiles() {
		r.place(source{SettingsFile: file, required: file.Path == r.absolute(r.File)}, add)
	}
	for i := range r.Hosts {
		for _, file := range r.Hosts[i].Settings {
			r.place(source{SettingsFile: file, host: &r.Hosts[i]}, add)
		}
	}
	return all
}

func (r Request) ownFiles() []action.SettingsFile {
	var files []action.SettingsFile
	add := func(layer action.Layer, dir, name string) {
		if dir != "" {
			files = append(files, action.SettingsFile{
				Path: path.Join(dir, name), Layer: layer, AtProjectRoot: true, Prose: action.ProseLists, Comments: true,
			})
		}
	}
	add(action.Project, projectDir, fileName)
	add(action.User, r.Machine.ConfigDir, fileName)
	add(action.User, r.absolute(r.File), "")
	add(action.Managed, r.Machine.ManagedDir, fileName)
	return files
}

// place passes on each file that s stands for.
func (r Request) place(s source, add func(source)) {
	if s.Layer == action.Project {
		relative := s.Path
		for i, dir := range [...]string{r.ProjectRoot, r.LaunchDir} {
			if dir != "" && (i > 0 || s.AtProjectRoot) {
				s.Path, s.base, s.dir = path.Join(dir, relative), dir, dir
				add(s)
			}
		}
		return
	}
	folder, name := path.Split(s.Path)
	s.base, s.dir = path.Clean(folder), r.LaunchDir
	if s.Layer == action.Managed {
		s.base = cmp.Or(r.ProjectRoot, r.LaunchDir)
	}
	if s.required || !strings.Contains(name, "*") {
		add(s)
		return
	}
	// An unreadable folder is unreadable to the host too.
	entries, _ := os.ReadDir(folder + ".")
	for _, entry := range entries {
		if ok, _ := path.Match(name, entry.Name()); ok && !strings.HasPrefix(entry.Name(), ".") {
			s.Path = folder + entry.Name()
			add(s)
		}
	}
}

func (r Request) absolute(name string) string {
	if name == "" {
		return ""
	}
	return resolve(name, r.Machine.Home, r.LaunchDir)
}

// resolve makes a path from a settings file absolute.
func resolve(name, home, dir string) string {
	name = filepath.ToSlash(name)
	switch {
	case name == "~" || strings.HasPrefix(name, "~/"):
		return path.Join(home, name[1:])
	case isAbsolute(name):
		return path.Clean(name)
	default:
		return path.Join(dir, name)
	}
}

func isAbsolute(name string) bool { return path.IsAbs(name) || filepath.IsAbs(name) }

// realPath follows the links in a path that exists.
func realPath(name string) string {
	if followed, err := filepath.EvalSymlinks(name); err == nil {
		return filepath.ToSlash(followed)
	}
	return name
}
