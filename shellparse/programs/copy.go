package programs

import (
	"path"
	"strings"

	"automode/action"
)

// placement is one source of cp, mv or ln, and the name that it gets.
type placement struct{ from, to Word }

// placements pairs each source with its new name. A destination that is a link to a directory is
// entered only if enterLink is set.
func (c *Call) placements(enterLink bool) []placement {
	sources := c.Operands
	dir, intoDir := c.Value("-t --target-directory")
	if !intoDir {
		if len(sources) < 2 {
			c.Opaque("it has no destination")
			return nil
		}
		sources, dir = sources[:len(sources)-1], sources[len(sources)-1]
		slashed := strings.HasSuffix(dir.Text, "/")
		intoDir = len(sources) > 1 || sources[0].Splits || slashed && !c.Resolve(sources[0]).IsDir ||
			!c.Has("-T --no-target-directory") && c.Resolve(dir).IsDir && (enterLink || slashed || !c.isLink(dir))
	}
	pairs := make([]placement, len(sources))
	for i, source := range sources {
		pairs[i] = placement{source, dir}
		if intoDir {
			pairs[i].to = inside(dir, source)
		}
	}
	return pairs
}

// inside names the entry of dir that is called as source is.
func inside(dir, source Word) Word {
	name := path.Base(source.Text)
	if !source.Unknown && (name == "." || name == ".." || name == "/") {
		return dir
	}
	return Word{Text: strings.TrimSuffix(dir.Text, "/") + "/" + name, Unknown: dir.Unknown || source.Unknown}
}

// isLink reports whether the last element of file is a symbolic link.
func (c *Call) isLink(file Word) bool {
	name := path.Base(file.Text)
	if file.Unknown || name == "." || name == ".." || name == "/" {
		return false
	}
	parent := c.Resolve(Word{Text: parentOf(file.Text)})
	return !strings.EqualFold(c.Resolve(file).Real, path.Join(parent.Real, name))
}

func copyFiles(c *Call) {
	recurses := c.Has("-a -r -R --archive --recursive")
	keepsLinks := (recurses || c.Has("-d -P --no-dereference")) && !c.Has("-H -L --dereference")
	for _, pair := range c.placements(true) {
		var tree *action.Tree
		if recurses {
			// The copy of a link leads to the same secret as the link.
			tree = c.beneath(pair.from, action.Tree{FollowLinks: true})
		}
		if keepsLinks && c.isLink(pair.from) {
			c.Opaque("it copies the link " + pair.from.Text)
		}
		c.copyFile(pair, tree)
		// BSD copies the contents of dir/, and GNU the directory itself.
		if last := c.Operands[len(c.Operands)-1]; tree != nil && strings.HasSuffix(pair.from.Text, "/") && last != pair.to && last != pair.from {
			c.copyFile(placement{pair.from, last}, tree)
		}
	}
}

func (c *Call) copyFile(pair placement, tree *action.Tree) {
	if pair.from.Is("-") {
		pair.from.Text = "./-"
	}
	c.TouchTree(action.Read, tree, pair.from)
	c.Add(action.Effect{Op: action.Replace, Path: c.Path(pair.to), From: c.Path(pair.from), Tree: tree})
}

func moveFiles(c *Call) {
	for _, pair := range c.placements(true) {
		c.Add(action.Effect{Op: action.Move, Path: c.Path(pair.to), From: c.Path(pair.from)})
	}
}

func linkFiles(c *Call) {
	if len(c.Operands) == 1 && !c.Has("-t --target-directory") {
		c.Operands = []Word{c.Operands[0], here()}
	}
	if !c.Has("-s --symbolic") {
		c.Opaque("a later write to a hard link would change the original unseen")
	}
	fromLink := c.Has("-s --symbolic") && !c.Has("-r --relative")
	for _, pair := range c.placements(!c.Has("-h -n --no-dereference")) {
		// A relative target starts from the link's directory.
		if dir := parentOf(pair.to.Text); fromLink && !isAbsolute(pair.from.Text) && (dir != "." || pair.to.Unknown) {
			pair.from = Word{Text: dir + "/" + pair.from.Text, Unknown: pair.from.Unknown || pair.to.Unknown}
		}
		c.Add(action.Effect{Op: action.Link, Path: c.Path(pair.to), From: c.Path(pair.from)})
	}
}

func install(c *Call) {
	c.checkModeFlag()
	if c.Has("-d --directory") {
		for _, dir := range c.Operands {
			c.makeParents(dir)
			c.Touch(action.MakeDir, dir)
			c.Touch(action.Chmod, dir)
		}
		return
	}
	for _, pair := range c.placements(true) {
		if c.Has("-D") {
			c.makeParents(pair.to)
		}
		c.copyFile(pair, nil)
	}
}
