package hook

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"automode/action"
)

// userDir is a host's user folder, which is usually the folder name in the home directory.
func userDir(m action.Machine, host, name string) string {
	return cmp.Or(m.HostDirs[host], m.Home+"/"+name)
}

// systemDir chooses among a host's system-wide folders.
func systemDir(m action.Machine, linux, macOS, windows string) string {
	switch m.OS {
	case "darwin":
		return m.Root + macOS
	case "windows":
		return m.Root + windows
	default:
		return m.Root + linux
	}
}

// slashed spells a host's path with forward slashes.
func slashed(m action.Machine, name string) string {
	if m.OS == "windows" {
		return strings.ReplaceAll(name, `\`, "/")
	}
	return name
}

func isAbsolute(m action.Machine, name string) bool {
	return strings.HasPrefix(name, "/") || m.OS == "windows" && len(name) > 2 && name[1:3] == ":/"
}

// pathArgument reads a path that a model wrote: a file URL, or a name that may start with ~.
func pathArgument(m action.Machine, name string) string {
	name = slashed(m, name)
	if name == "~" || strings.HasPrefix(name, "~/") {
		return m.Home + name[1:]
	}
	if !strings.HasPrefix(name, "file:///") {
		return name
	}
	location, err := url.Parse(name)
	if err != nil {
		return name
	}
	if m.OS == "windows" {
		return strings.TrimPrefix(location.Path, "/")
	}
	return location.Path
}

// beneath joins name to dir, unless it is absolute. ".." stays in, since it may follow a link.
func beneath(m action.Machine, dir, name string) string {
	switch {
	case name == "" || name == ".":
		return dir
	case isAbsolute(m, name) || dir == ".":
		return name
	default:
		return strings.TrimSuffix(dir, "/") + "/" + name
	}
}

// readings returns the files that a host may take a model's path for. Some hosts trim it first.
func readings(m action.Machine, name string) []string {
	names := spellings(pathArgument(m, name))
	if trimmed := strings.TrimSpace(name); trimmed != name && trimmed != "" {
		names = append(names, spellings(pathArgument(m, trimmed))...)
	}
	return names
}

// spellings returns name and, if it differs, name as a host that drops "dir/.." by text alone would
// open it. The two are different files when dir is a link, and the event does not say which is meant.
func spellings(name string) []string {
	if !strings.Contains(name+"/", "/../") {
		return []string{name}
	}
	if clean := path.Clean(name); clean != name {
		return []string{name, clean}
	}
	return []string{name}
}

// workingDir reads the directory of an event.
func workingDir(m action.Machine, f fields) string {
	dir := slashed(m, f.need("cwd"))
	if !isAbsolute(m, dir) {
		f.fail("cwd", "is not an absolute path")
	}
	return dir
}

// isFileName reports whether an id from an event can be put in a path without leading elsewhere.
func isFileName(id string) bool {
	return id != "" && id != ".." && !strings.ContainsAny(id, "/\\*?[\x00")
}
