package pathguard

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"automode/action"
)

// maxName is the longest path that any supported system accepts.
const maxName = 32 << 10

// windowsTemp is the user's temporary directory, beneath the home. Git Bash shows it as /tmp.
const windowsTemp = "/AppData/Local/Temp"

// absolute joins name to dir, leaving ".." in for the kernel's reading. It fails where the result
// depends on something that is not known.
func (g *Guard) absolute(dir, name string) (string, bool) {
	if name == "" || len(name) > maxName || strings.ContainsRune(name, 0) {
		return "", false
	}
	windows := g.config.Machine.OS == "windows"
	if windows {
		var ok bool
		if name, ok = g.windowsName(name); !ok {
			return "", false
		}
	}
	if name[0] != '/' && (!windows || !hasDrive(name)) {
		base, ok := g.absolute("", dir)
		if !ok {
			return "", false
		}
		name = strings.TrimSuffix(base, "/") + "/" + name
	}
	if windows {
		return g.clean(name), true // Windows removes ".." before it looks at the disk
	}
	return name, true
}

// windowsName turns the spellings that Windows and Git Bash accept into the form C:/Users/dev.
func (g *Guard) windowsName(name string) (string, bool) {
	name = strings.ReplaceAll(name, `\`, "/")
	if strings.HasPrefix(name, "//?/") || strings.HasPrefix(name, "//./") {
		switch rest := name[4:]; {
		case len(rest) > 2 && hasDrive(rest):
			name = rest
		case strings.HasPrefix(fold(rest), "unc/"):
			name = "//" + rest[4:]
		default:
			return "/dev/disk/" + rest, true
		}
	}
	name = strings.TrimPrefix(name, "/cygdrive")
	switch {
	case len(name) >= 2 && name[0] == '/' && hasDrive(name[1:2]+":") && (len(name) == 2 || name[2] == '/'):
		name = name[1:2] + ":/" + name[2:]
	case action.Within(name, "/tmp"):
		name = g.config.Machine.Home + windowsTemp + name[4:]
	}
	drive := ""
	if hasDrive(name) {
		if drive, name = strings.ToUpper(name[:2]), name[2:]; !strings.HasPrefix(name, "/") {
			return "", false // relative to that drive's own working directory
		}
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if part == "" || part == "." || part == ".." {
			continue
		}
		part, _, _ = strings.Cut(part, ":") // a stream of the file, such as ::$DATA
		if parts[i] = strings.TrimRight(part, ". "); parts[i] == "" {
			return "", false
		}
	}
	switch last := fold(parts[len(parts)-1]); {
	case last == "nul":
		return "/dev/null", true
	case listed("con prn aux conin$ conout$ com lpt", strings.TrimRight(last, "123456789")):
		return "", false
	}
	name = drive + strings.Join(parts, "/")
	return name, name != ""
}

func hasDrive(name string) bool {
	return len(name) >= 2 && name[1] == ':' && name[0]|0x20 >= 'a' && name[0]|0x20 <= 'z'
}

// volume returns the drive or network share that an absolute path starts with.
func volume(name string) string {
	if hasDrive(name) {
		return name[:2]
	}
	if !strings.HasPrefix(name, "//") {
		return ""
	}
	parts := strings.SplitN(name[2:], "/", 3)
	return "//" + strings.Join(parts[:min(2, len(parts))], "/")
}

func (g *Guard) clean(absolute string) string {
	if g.config.Machine.OS != "windows" {
		return path.Clean(absolute)
	}
	drive := volume(absolute)
	return drive + path.Clean("/"+absolute[len(drive):])
}

// Parent returns the directory of a clean absolute path. A root is its own parent.
func Parent(name string) string {
	drive := volume(name)
	return name[:max(strings.LastIndexByte(name, '/'), min(len(drive)+1, len(name)))]
}

func join(dir, name string) string { return strings.TrimSuffix(dir, "/") + "/" + name }

func (g *Guard) ignoresCase() bool {
	return g.config.Machine.OS == "darwin" || g.config.Machine.OS == "windows"
}

// systemName folds a path and takes off what stands before the system's own directories: the drive
// on Windows, and /private on macOS.
func (g *Guard) systemName(name string) string {
	name = fold(name)
	switch {
	case hasDrive(name):
		return name[2:]
	case g.config.Machine.OS == "darwin" && strings.HasPrefix(name, "/private/"):
		return name[len("/private"):]
	default:
		return name
	}
}

// fold maps together all the names that some disk takes for the same.
func fold(name string) string {
	if strings.IndexFunc(name, func(r rune) bool { return r >= utf8.RuneSelf }) < 0 {
		return strings.ToLower(name)
	}
	name = strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, name)
	return strings.NewReplacer("ß", "ss", "ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "ﬅ", "st", "ﬆ", "st").Replace(name)
}

// listed reports whether word is one of the space-separated words of list.
func listed(list, word string) bool {
	for each := range strings.FieldsSeq(list) {
		if each == word {
			return true
		}
	}
	return false
}

// isShortName reports whether a Windows name may be an 8.3 alias, such as PROGRA~1.
func isShortName(name string) bool {
	at := strings.IndexByte(name, '~')
	return len(name) <= 12 && at > 0 && at+1 < len(name) && name[at+1] >= '0' && name[at+1] <= '9'
}
