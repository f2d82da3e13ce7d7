package shellparse

import (
	"path"
	"slices"

	"automode/action"
)

// apply enters a resolved effect of a program that ran in dir.
func (d *disk) apply(e action.Effect, dir string, isRoutine bool) {
	if !changesFile(e) {
		return
	}
	switch realPath := e.Path.Real; {
	case e.Op == action.Chmod:
		d.writes++
	case e.Op == action.MakeDir:
		if !e.Path.Exists {
			d.touch(e.Path).isDir = true
		}
	case e.Op == action.Delete:
		d.remove(e.Path)
	case e.Op == action.Link:
		d.link(e.Path, e.From)
	case e.From.Known() && (e.Op == action.Move || e.Tree != nil):
		d.copy(e, dir)
	case e.Tree == nil:
		d.close(e, d.open(e))
	case e.Op != action.Edit:
		// A build writes no links that its own code could not have followed.
		d.touch(e.Path).isDir = true
		d.addTree(tree{key: key(realPath), links: !isRoutine, names: true})
	case !isRoutine: // a formatter keeps the meaning of what it edits
		d.addTree(tree{key: key(realPath)})
	}
}

func changesFile(e action.Effect) bool {
	return e.Op.Writes() && e.Path.Known() && e.Path.Area != action.Stream
}

// refill enters that anything may now lie beneath the work tree dir.
func (d *disk) refill(dir string) {
	d.addTree(tree{key: key(dir), links: true, names: true, sparesGit: true})
}

func (d *disk) addTree(t tree) {
	if d.writes++; !slices.Contains(d.trees, t) {
		d.trees = append(d.trees, t)
		d.surprises++
	}
}

// record returns the entry for a path that is being changed.
func (d *disk) record(realPath string) *file {
	d.writes++
	f := d.files[key(realPath)]
	if f == nil {
		if d.files == nil {
			d.files, d.children = map[string]*file{}, map[string][]string{}
		}
		f = &file{realPath: realPath}
		d.files[key(realPath)] = f
	}
	return f
}

// touch enters that something may now be at p, and so at each directory above it.
func (d *disk) touch(p action.Path) *file {
	f := d.record(p.Real)
	if f.made || p.Exists {
		return f
	}
	f.made = true
	dir, name := parent(p.Real), path.Base(p.Real)
	d.children[key(dir)] = append(d.children[key(dir)], name)
	if slices.ContainsFunc(d.globbed[key(dir)], func(matches func(string) bool) bool { return matches(name) }) {
		d.surprises++
	}
	if above := d.guard.Resolve("", dir); above.Known() && !above.Exists && dir != p.Real {
		d.touch(above).isDir = true
	}
	return f
}

// open enters that a file is being written. It reports whether nothing can have been in it before.
func (d *disk) open(e action.Effect) (fresh bool) {
	if !changesFile(e) {
		return false
	}
	fresh = d.files[key(e.Path.Real)] == nil && !d.current(e.Path).Exists && !d.isRewritten(e.Path.Real)
	if e.Path.Exists && d.files[key(e.Path.Real)] == nil && len(d.edited) < maxChanges {
		d.edited = append(d.edited, e.Path.Real)
	}
	d.touch(e.Path)
	return fresh
}

// close enters what was written. A write may fail or be skipped, so the text is known only if the
// file had no other.
func (d *disk) close(e action.Effect, fresh bool) {
	if !changesFile(e) {
		return
	}
	f := d.record(e.Path.Real)
	exact := !e.Unseen && e.From.Name == "" && e.Op != action.Edit
	switch {
	case fresh && !f.settled:
		f.text, f.known = e.Text, exact
	case f.known && exact && e.Op == action.Replace && e.Text == f.text:
		return
	case f.settled && !f.known:
		return
	default:
		f.known = false
	}
	if f.settled = true; d.read[key(f.realPath)] {
		d.surprises++
	}
}

// remove enters that p may be gone, so that something else may take its place.
func (d *disk) remove(p action.Path) {
	d.record(p.Real).removed = true
	if d.guard.Resolve("", p.Real).Real != p.Real {
		d.planLink(p.Real, "")
	}
}

func (d *disk) link(at, target action.Path) {
	// Where something is in the way, the link may or may not be made.
	if earlier, planned := d.links[at.Real]; planned && earlier != target.Real || !planned && d.current(at).Exists {
		target.Real = ""
	}
	d.touch(at)
	d.planLink(at.Real, target.Real)
}

func (d *disk) planLink(at, target string) {
	if earlier, planned := d.links[at]; planned && earlier == target || d.changes() > maxChanges {
		return
	}
	if d.links == nil {
		d.links = map[string]string{}
	}
	d.links[at], d.guard = target, d.guard.WithLink(at, target)
	d.surprises++
}

// copy enters a move, or a recursive copy. Both carry links along as they are.
func (d *disk) copy(e action.Effect, dir string) {
	source := d.entry(dir, e.From.Name)
	isLink := d.guard.Resolve("", source.Real).Real != source.Real
	switch target := e.Path.Real; {
	case isLink || d.mayHideLink(source, false):
		d.touch(e.Path)
		d.planLink(target, "")
	case source.Exists && !source.IsDir:
		d.close(e, d.open(e))
		if e.Op == action.Move && d.guard.Resolve("", target).Real != target {
			d.planLink(target, "")
		}
	default:
		d.copyTree(e.Path, source)
	}
	if e.Op == action.Move {
		d.remove(source)
	}
}

func (d *disk) copyTree(target, source action.Path) {
	// A copy of a copy is not traced.
	copied := tree{key: key(target.Real), source: source.Real}
	if d.mayHideLinkBeneath(source) || len(copied.key) != len(target.Real) {
		copied = tree{key: copied.key, links: true, names: true}
	}
	// If the directory above is not there after all, the copy takes its place and not one inside it.
	if above := d.files[key(parent(target.Real))]; above != nil && (above.made || above.removed) {
		instead := copied
		instead.key = key(above.realPath)
		d.addTree(instead)
	}
	d.touch(target).isDir = source.IsDir
	d.addTree(copied)
}
