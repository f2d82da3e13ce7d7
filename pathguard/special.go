package pathguard

import (
	"io/fs"
	"strings"
)

// specialKind says how the kernel treats a path whose meaning depends on who opens it.
type specialKind int

const (
	ordinary   specialKind = iota
	literal                // to be taken as it stands, though it is a link for this process
	redirected             // leads to the given target; an empty one is not known
)

// special stands in for the links that would lead somewhere else for the agent's process than for
// ours, and for the names that a shell or macOS treats in its own way.
func (g *Guard) special(realPath, workDir string, hasMore bool) (target string, kind specialKind) {
	if g.config.Machine.OS == "darwin" {
		switch fold(realPath) {
		case "/system/volumes/data":
			return "/", redirected
		case "/.vol", "/.nofollow", "/.resolve":
			return "", redirected
		}
		if strings.HasSuffix(realPath, "/..namedfork") {
			return "", redirected
		}
	}
	if rest, ok := strings.CutPrefix(realPath, "/proc/"); ok {
		return g.inProc(rest, workDir)
	}
	switch {
	case realPath == "/dev/tcp" || realPath == "/dev/udp":
		return "", redirected
	case realPath == "/dev/fd":
		return "", literal
	case realPath == "/dev/stdin" || realPath == "/dev/stdout" || realPath == "/dev/stderr" || strings.HasPrefix(realPath, "/dev/fd/"):
		if hasMore { // the descriptor may be any directory
			return "", redirected
		}
		return "", literal
	default:
		return "", ordinary
	}
}

func (g *Guard) inProc(name, workDir string) (target string, kind specialKind) {
	process, file, _ := strings.Cut(name, "/")
	own := process == "self"
	switch {
	case process == "thread-self" || g.config.Machine.OS == "windows":
		return "", redirected
	case own && file == "":
		return "", literal
	case own && file == "cwd":
		return workDir, redirected
	case own && file == "root":
		return "/", redirected
	case own && strings.HasPrefix(file, "fd/"):
		return "/dev/" + file, redirected
	case !own && file == "fd", listed("cwd root exe task map_files", file):
		return "", redirected
	default:
		return "", ordinary
	}
}

// isStream leaves out standard input and the higher descriptors. Opening one of those for writing
// reopens, and truncates, whatever file the shell has put there for reading.
func isStream(realPath string) bool {
	name, ok := strings.CutPrefix(realPath, "/dev/")
	return ok && listed("null zero full random urandom stdout stderr fd/1 fd/2", name)
}

func isDisk(realPath string, info fs.FileInfo) bool {
	if info != nil && info.Mode().Type() == fs.ModeDevice {
		return true
	}
	name, ok := strings.CutPrefix(realPath, "/dev/")
	if !ok {
		return false
	}
	for prefix := range strings.FieldsSeq("sd hd vd xvd nvme mmcblk md dm- loop nbd disk rdisk mapper/ root") {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}
