package shellparse

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"automode/action"
	"automode/pathguard"
	"automode/shellparse/programs"
)

// disk is the file system with what earlier parts of the command may have done to it. Any of those
// parts may also have failed, so nothing is taken for certainly gone. It implements programs.Disk.
type disk struct {
	guard *pathguard.Guard
	// files holds what has been written, made or removed, by key.
	files map[string]*file
	// children holds the names that may have been added to each directory, by its key.
	children map[string][]string
	// trees are the directories whose contents have been replaced wholesale.
	trees []tree
	links map[string]string

	// read and globbed are what earlier parts have relied on.
	read    map[string]bool
	globbed map[string][]func(name string) bool
	// edited are the files that were there before, and have been written.
	edited []string
	// writes counts the changes, and surprises those that could alter what an earlier part does.
	writes, surprises int
}

// file is one that the command has changed.
type file struct {
	realPath       string
	made, isDir    bool
	removed        bool
	text           string
	known, settled bool
}

// tree is a directory that has been filled or rewritten.
type tree struct {
	key string
	// source is the real path that it is a copy of, if any.
	source string
	// links says that it may hold any link, and names that it may hold any name.
	links, names bool
	// sparesGit says that its .git is untouched, as it is by a checkout.
	sparesGit bool
}

var errChanged = errors.New("an earlier part of the command may have changed it")

func newDisk(guard *pathguard.Guard) *disk { return &disk{guard: guard} }

// key is equal for paths that some file system takes for the same.
func key(realPath string) string { return strings.ToLower(realPath) }

func parent(realPath string) string { return path.Dir(realPath) }

func (d *disk) changes() int { return len(d.trees) + len(d.links) }

// place resolves an absolute directory.
func (d *disk) place(dir string) place {
	if dir == "" {
		return place{}
	}
	resolved := d.guard.Resolve("", dir)
	if !resolved.Known() {
		return place{}
	}
	return place{logical: resolved.Given, realPath: resolved.Real}
}

// find resolves the path in an effect. The result describes the disk before the call.
func (d *disk) find(dir string, named action.Path, asEntry bool) action.Path {
	if text, unknown := programs.IsUnknownPath(named); unknown {
		found := d.guard.Resolve("", "./"+text) // for the zones that its name shows
		found.Name = text
		return found
	}
	if asEntry {
		return d.guard.ResolveEntry(dir, named.Name)
	}
	return d.guard.Resolve(dir, named.Name)
}

// Resolve implements programs.Disk.
func (d *disk) Resolve(dir, name string) action.Path { return d.current(d.guard.Resolve(dir, name)) }

func (d *disk) entry(dir, name string) action.Path { return d.current(d.guard.ResolveEntry(dir, name)) }

// current brings Exists and IsDir up to date.
func (d *disk) current(p action.Path) action.Path {
	if p.Exists || len(d.files) == 0 {
		return p
	}
	if f := d.files[key(p.Real)]; f != nil && f.made {
		p.Exists, p.IsDir = true, f.isDir
	}
	for _, original := range d.originals(p.Real) {
		if found := d.guard.Resolve("", original); found.Exists {
			p.Exists, p.IsDir = true, p.IsDir || found.IsDir
		}
	}
	return p
}

// originals returns the paths that realPath may be a copy of.
func (d *disk) originals(realPath string) []string {
	var originals []string
	for _, t := range d.trees {
		if t.source != "" && len(realPath) == len(key(realPath)) && action.Within(key(realPath), t.key) {
			originals = append(originals, t.source+realPath[len(t.key):])
		}
	}
	return originals
}

// ReadFile implements programs.Disk.
func (d *disk) ReadFile(name string) ([]byte, error) {
	found := d.Resolve("", name)
	realPath := found.Real
	if d.read == nil {
		d.read = map[string]bool{}
	}
	d.read[key(realPath)] = true
	f := d.files[key(realPath)]
	switch {
	case realPath == "" || d.isRefilled(realPath) || found.Exists && d.isRewritten(realPath) || f != nil && (!f.known || f.realPath != realPath):
		return nil, &fs.PathError{Op: "read", Path: name, Err: errChanged}
	case f != nil:
		return []byte(f.text), nil
	}
	text, err := pathguard.ReadFile(realPath, maxScript)
	if err == nil && slices.ContainsFunc(d.edited, func(other string) bool { return sameFile(realPath, other) }) {
		return nil, &fs.PathError{Op: "read", Path: name, Err: errChanged}
	}
	return text, err
}

// sameFile finds hard links.
func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

func (d *disk) within(realPath string, matches func(tree) bool) bool {
	if len(d.trees) == 0 {
		return false
	}
	folded := key(realPath)
	return slices.ContainsFunc(d.trees, func(t tree) bool {
		return action.Within(folded, t.key) && (!t.sparesGit || !action.Within(folded, t.key+"/.git")) && matches(t)
	})
}

// isRewritten reports whether the text of a file at realPath may have changed along with its directory.
func (d *disk) isRewritten(realPath string) bool {
	return d.within(realPath, func(tree) bool { return true })
}

// isRefilled reports whether anything may have appeared at realPath.
func (d *disk) isRefilled(realPath string) bool {
	return d.within(realPath, func(t tree) bool { return t.names })
}

// mayHideLink reports whether there may be a link on the way to p that resolving it could not see.
func (d *disk) mayHideLink(p action.Path, asEntry bool) bool {
	if len(d.trees) == 0 || !p.Known() {
		return false
	}
	realPath := p.Real
	if asEntry {
		realPath = parent(realPath)
	}
	// A .. may have stepped back out of one.
	if strings.Contains("/"+p.Name+"/", "/../") && strings.Contains(strings.TrimLeft(p.Name, "./")+"/", "/../") {
		return true
	}
	return d.within(realPath, func(t tree) bool { return t.links && key(realPath) != t.key }) ||
		slices.ContainsFunc(d.originals(realPath), func(original string) bool { return d.guard.Resolve("", original).Real != original })
}

// mayHideLinkBeneath reports whether a walk from dir could meet a link that is not on disk.
func (d *disk) mayHideLinkBeneath(dir action.Path) bool {
	return slices.ContainsFunc(d.trees, func(t tree) bool {
		return (t.links || t.source != "") && (action.Within(t.key, key(dir.Real)) || action.Within(key(dir.Real), t.key))
	})
}

// canEnter reports whether cd to realPath is sure to succeed.
func (d *disk) canEnter(realPath string) bool {
	if realPath == "" || d.writes > 0 && (len(d.trees) > 0 || d.isDisturbed(realPath)) {
		return false
	}
	_, err := os.Stat(realPath + "/.")
	return err == nil
}

func (d *disk) isDisturbed(realPath string) bool {
	for ; realPath != parent(realPath); realPath = parent(realPath) {
		if f := d.files[key(realPath)]; f != nil && f.removed {
			return true
		}
	}
	return false
}

// dirEntry is a name in a directory.
type dirEntry struct {
	name           string
	isFile, isLink bool
}

// list returns what the directory at realPath may hold, and whether that is all. It notes that the
// caller relies on which names match.
func (d *disk) list(realPath string, matches func(name string) bool) (entries []dirEntry, complete bool) {
	if d.globbed == nil {
		d.globbed = map[string][]func(string) bool{}
	}
	if earlier := d.globbed[key(realPath)]; len(earlier) < maxStates {
		d.globbed[key(realPath)] = append(earlier, matches)
	} else {
		earlier[0] = func(string) bool { return true }
	}
	seen := map[string]bool{}
	for _, dir := range append(d.originals(realPath), realPath) {
		found, _ := os.ReadDir(dir)
		for _, e := range found {
			if !seen[e.Name()] {
				entries = append(entries, dirEntry{name: e.Name(), isFile: e.Type().IsRegular() && d.writes == 0, isLink: e.Type() == fs.ModeSymlink})
			}
			seen[e.Name()] = true
		}
		for _, name := range d.children[key(dir)] {
			if !seen[name] {
				entries = append(entries, dirEntry{name: name})
			}
			seen[name] = true
		}
	}
	return entries, !d.isRefilled(realPath)
}
