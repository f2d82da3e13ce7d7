package pathguard

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"automode/action"
)

// maxWalk is the number of entries past which Walk gives up.
const maxWalk = 500_000

// Walk visits the files and directories beneath root that tree takes in, until visit returns false.
// ignored, which may be nil, says what git ignores. It fails past 500,000 entries.
func (g *Guard) Walk(root action.Path, tree action.Tree, ignored func(path string, isDir bool) bool, visit func(action.Path) bool) error {
	if !root.Known() {
		return fmt.Errorf("where %s leads is known only at run time", root.Name)
	}
	if !tree.SkipIgnored && !tree.Tracked {
		ignored = nil
	}
	w := walker{Guard: g, tree: tree, ignored: ignored, visit: visit, root: root, left: maxWalk, entered: map[string]bool{}}
	if w.enterLinked(root) && tree.FollowLinks {
		w.plannedLinks()
	}
	if w.left < 0 {
		return fmt.Errorf("%s holds more than %d files, too many to check", root.Name, maxWalk)
	}
	return w.err
}

// walker's methods return false once the walk is over.
type walker struct {
	*Guard
	tree    action.Tree
	ignored func(path string, isDir bool) bool
	visit   func(action.Path) bool
	root    action.Path
	left    int
	err     error
	// entered holds the real paths at which the walk has started, or arrived through a link.
	entered map[string]bool
}

func (w *walker) enterLinked(dir action.Path) bool {
	if w.entered[dir.Real] {
		return true
	}
	w.entered[dir.Real] = true
	if !dir.IsDir {
		return true
	}
	at := w.place(dir.Real)
	if dir.Given != dir.Real && dir.Given != "" {
		given := w.locate(dir.Given)
		given.scratch = false
		at = append(at, given)
	}
	return w.directory(dir, at)
}

// plannedLinks visits the links that are not on disk yet, in any tree that the walk has entered.
func (w *walker) plannedLinks() {
	for link := range w.planned {
		if !w.link(w.Resolve("", link)) {
			return
		}
	}
}

func (w *walker) link(target action.Path) bool {
	if !target.Known() {
		w.err = fmt.Errorf("cannot tell where the link %s leads", target.Name)
		return false
	}
	return w.visit(target) && w.enterLinked(target)
}

func (w *walker) directory(dir action.Path, at place) bool {
	entries, err := os.ReadDir(dir.Real)
	if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		w.err = err
		return false
	}
	if w.left -= len(entries); w.left < 0 {
		return false
	}
	inner := make(place, 0, len(at))
	for _, e := range entries {
		name := e.Name()
		p := action.Path{Real: join(dir.Real, name), Area: dir.Area, Exists: true, IsDir: e.IsDir()}
		if p.Given = p.Real; dir.Given != dir.Real {
			p.Given = join(dir.Given, name)
		}
		p.Name = p.Given
		if w.tree.FollowLinks && e.Type()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
			if target := w.Resolve("", p.Given); w.takes(name, p.Real, target.IsDir) && (!w.staysOneWord(p.Given, target.IsDir) || !w.link(target)) {
				return false
			}
			continue
		}
		if !w.takes(name, p.Real, p.IsDir) {
			continue
		}
		if !w.staysOneWord(p.Given, p.IsDir) {
			return false
		}
		inner = w.descend(inner[:0], at, name, p.Real)
		p.Protection = w.protection(inner, p.Real, p.IsDir)
		if p.Area != action.Workspace {
			p.Area = w.area(p.Real, inner.scratch())
		}
		if !w.visit(p) || p.IsDir && !w.directory(p, inner) {
			return false
		}
	}
	return true
}

// staysOneWord ends the walk at a name that would mean something else once it is passed on as text.
func (w *walker) staysOneWord(given string, isDir bool) bool {
	if !w.tree.AsWords || isDir && len(w.tree.Include) > 0 && !mayMatch(w.tree.Include, path.Base(given)) {
		return true
	}
	name := strings.TrimPrefix(strings.TrimPrefix(given, w.root.Given), "/")
	if strings.ContainsAny(name, " \t\n\r\v\f'\"\\") || strings.HasPrefix(name, "-") {
		w.err = fmt.Errorf("the name %q would be taken for other words", name)
	}
	return w.err == nil
}

// descend appends to inner the place of the entry name, whose directory is at outer.
func (w *walker) descend(inner, outer place, name, realPath string) place {
	folded := fold(name)
	if folded == "" {
		folded = name
	}
	for _, c := range outer {
		inner = append(inner, w.enter(c, folded))
	}
	for _, a := range w.aliases {
		if a.realPath == realPath {
			inner = append(inner, a.at(w.Guard, realPath))
		}
	}
	return inner
}

// takes errs toward taking a file in, since programs differ in how they read a glob.
func (w *walker) takes(name, realPath string, isDir bool) bool {
	switch {
	case w.tree.SkipHidden && name[0] == '.', w.tree.Tracked && name == ".git":
		return false
	case isDir && surelyMatches(w.tree.SkipDirs, name):
		return false
	case !isDir && (surelyMatches(w.tree.Exclude, name) || len(w.tree.Include) > 0 && !mayMatch(w.tree.Include, name)):
		return false
	default:
		return w.ignored == nil || !w.ignored(realPath, isDir)
	}
}

func surelyMatches(globs []string, name string) bool {
	for _, glob := range globs {
		if matched, _ := path.Match(glob, name); matched && !strings.Contains(glob, "[") {
			return true
		}
	}
	return false
}

func mayMatch(globs []string, name string) bool {
	for _, glob := range globs {
		if matched, err := doublestar.Match(fold(glob), fold(name)); matched || err != nil || strings.ContainsAny(glob, `[/\`) {
			return true
		}
	}
	return false
}
