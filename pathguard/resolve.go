package pathguard

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"automode/action"
)

// maxLinks is more than any supported kernel follows for one path.
const maxLinks = 64

// Resolve follows name from dir, through every link. The result is not Known if dir is needed and
// empty, if the links loop, or if it depends on the process that opens it. It does not expand ~.
func (g *Guard) Resolve(dir, name string) action.Path { return g.resolve(dir, name, true) }

// ResolveEntry is Resolve for rm, mv and ln: it leaves the last element unfollowed, unless name
// ends in a slash.
func (g *Guard) ResolveEntry(dir, name string) action.Path { return g.resolve(dir, name, false) }

func (g *Guard) resolve(dir, name string, followLast bool) action.Path {
	p := action.Path{Name: name, Exists: true}
	absolute, ok := g.absolute(dir, name)
	if !ok {
		p.Protection = g.locate(join("/-", strings.ReplaceAll(name, `\`, "/"))).protection(false)
		return p
	}
	followLast = followLast || strings.HasSuffix(name, "/")
	p.Given = g.clean(absolute)
	end := g.follow(dir, absolute, followLast)
	if end.realPath == "" {
		p.Protection = g.locate(p.Given).protection(false)
		return p
	}
	g.describe(&p, end, followLast)

	// Some tools remove ".." before they open a path, and so arrive elsewhere than the kernel.
	if end.climbedLink && absolute != p.Given {
		other := g.Resolve("", p.Given)
		p.Protection |= other.Protection
		if other.Area != p.Area {
			p.Area = action.Outside
		}
	}
	return p
}

// describe fills in all that follows from where p has arrived.
func (g *Guard) describe(p *action.Path, end arrival, followed bool) {
	p.Real, p.Exists, p.IsDir = end.realPath, end.exists, end.isDir()
	if followed && isStream(p.Real) {
		p.Area = action.Stream
		return
	}
	place := g.place(p.Real)
	p.Area = g.area(p.Real, place.scratch())
	p.Protection = g.protection(place, p.Real, p.IsDir)
	if isDisk(p.Real, end.info) {
		p.Area = action.Disk
		p.Protection |= action.Secret
	}
	named := p.Protection
	if p.Given != p.Real {
		named = g.protectionOfName(p.Given, *p)
	}
	if followed {
		p.Protection |= g.hardLinked(end.info)
	}
	p.Disguised = named == 0 && p.Protection != 0
	p.Protection |= named
}

// Real is Resolve without the zones. It returns "" for a path that is not known.
func (g *Guard) Real(dir, name string) string {
	absolute, ok := g.absolute(dir, name)
	if !ok {
		return ""
	}
	return g.follow(dir, absolute, true).realPath
}

// arrival is the end of a walk along a path. realPath is empty if that cannot be told.
type arrival struct {
	realPath string
	entry
	// climbedLink says that ".." came after a link.
	climbedLink bool
}

// follow walks an absolute path one element at a time. It walks on through elements that are
// missing, since mkdir -p or an earlier command may make them.
func (g *Guard) follow(workDir, absolute string, followLast bool) arrival {
	var end arrival
	at, rest := g.start(absolute)
	for links := 0; rest != "" && at != ""; {
		part, after, more := strings.Cut(rest, "/")
		rest = after
		if part == "" || part == "." {
			continue
		}
		if part == ".." {
			at, end.climbedLink = Parent(at), end.climbedLink || links > 0
			continue
		}
		next := g.step(at, part)
		if next == "" || !more && !followLast {
			at = next
			break
		}
		target, isLink := g.linkAt(next, workDir, more)
		if !isLink {
			at = next
			continue
		}
		if links++; links > maxLinks {
			return arrival{}
		}
		if target, _ = g.absolute(at, target); target == "" {
			return arrival{}
		}
		if more {
			target += "/" + rest
		}
		at, rest = g.start(target)
	}
	if at == "" {
		return arrival{}
	}
	end.realPath, end.entry = at, g.lstat(at)
	return end
}

// start splits an absolute path after its root. The root is empty for a foreign network share:
// merely looking at one contacts its server.
func (g *Guard) start(absolute string) (root, rest string) {
	if g.config.Machine.OS != "windows" {
		return "/", absolute
	}
	drive := volume(absolute)
	if strings.HasPrefix(drive, "//") {
		launch, _ := g.absolute("", g.config.LaunchDir)
		if !strings.EqualFold(drive, volume(launch)) && !strings.EqualFold(drive, volume(g.config.Machine.Home)) {
			return "", ""
		}
	}
	return drive + "/", absolute[len(drive):]
}

// step returns the path of the entry name in the real directory dir, or "" if that cannot be told.
func (g *Guard) step(dir, name string) string {
	next := join(dir, name)
	if !g.ignoresCase() {
		return next
	}
	if g.config.Machine.OS == "windows" && isShortName(name) {
		long, err := filepath.EvalSymlinks(next)
		if err != nil {
			return ""
		}
		return filepath.ToSlash(long)
	}
	for _, known := range append([]string{g.home}, g.workspace...) {
		if len(known) < len(next) || !strings.EqualFold(known[:len(next)], next) || !action.Within(known, known[:len(next)]) {
			continue
		}
		if usual := known[:len(next)]; usual == next || g.lstat(usual).same(g.lstat(next)) {
			return usual
		}
	}
	return next
}

// linkAt returns the target of the link at a real path. An empty target is one that is not known.
func (g *Guard) linkAt(realPath, workDir string, hasMore bool) (target string, isLink bool) {
	if target, isLink = g.planned[realPath]; isLink {
		return target, true
	}
	if target, kind := g.special(realPath, workDir, hasMore); kind != ordinary {
		return target, kind == redirected
	}
	found := g.lstat(realPath)
	return found.target, found.target != ""
}

// entry is what the disk holds at one path.
type entry struct {
	// exists is also set, without info, where the disk would not say.
	exists bool
	info   fs.FileInfo
	target string
}

func (e entry) isDir() bool { return e.info != nil && e.info.IsDir() }

func (e entry) same(other entry) bool {
	if e.info == nil || other.info == nil {
		return e.exists == other.exists
	}
	return os.SameFile(e.info, other.info)
}

func (g *Guard) lstat(realPath string) entry {
	found, seen := g.entries[realPath]
	if seen {
		return found
	}
	if above, seen := g.entries[Parent(realPath)]; seen && !above.exists {
		g.entries[realPath] = entry{}
		return entry{}
	}
	info, err := os.Lstat(realPath)
	switch {
	case err == nil:
		found = entry{exists: true, info: info}
		if info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 { // a Windows junction is irregular
			found.target, _ = os.Readlink(realPath)
		}
	case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR):
		found.exists = true
	}
	g.entries[realPath] = found
	return found
}
