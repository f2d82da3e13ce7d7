package programs

import (
	"slices"
	"strings"

	"automode/action"
)

func ripgrep(c *Call) {
	if c.Has("--type-list -V") {
		return
	}
	op := action.Read
	if c.Has("--files") {
		op = action.List
	}
	// It searches its input only if that is a pipe or a file, which /dev/null is not.
	files := c.searched("-e -f --regexp --file --files", op == action.List || !c.Stdin.Piped && !c.Stdin.Known || c.Has("-f --file"))
	tree := ripgrepFilters(c)
	for _, file := range files {
		inner := c.beneath(file, tree)
		if inner != nil && c.overridesIgnores(file) {
			inner.SkipHidden, inner.SkipIgnored = false, false
			tree = *inner
		}
		c.TouchTree(op, inner, file)
	}
	const plain = `-. -0 -e -F -g -i -l -s -S -t -T -u -w --files --files-with-matches --fixed-strings --glob --hidden --ignore-case
		--no-ignore* --null --type`
	switch {
	case len(files) == 0 && c.hasOnly("-e -F -i -v -w -x"):
		c.passNames()
	case c.Has("-l --files --files-with-matches") && c.hasOnly(plain):
		c.printsNames(files, tree, c.Has("-0 --null"))
	}
}

// overridesIgnores reports whether a search of root may enter what is hidden or ignored: because
// root itself is ignored, or because a file of the search tool's own takes names back in.
func (c *Call) overridesIgnores(root Word) bool {
	path := c.Resolve(root)
	if !path.Known() || !path.IsDir {
		return false
	}
	for _, dir := range slices.Compact([]string{path.Real, c.Dir, c.Project.Root}) {
		for _, name := range []string{".ignore", ".rgignore", ".fdignore"} {
			if file := c.Disk.Resolve(dir, name); file.Exists {
				if text, err := c.Disk.ReadFile(file.Real); err != nil || slices.Contains(text, '!') {
					return true
				}
			}
		}
	}
	return c.Project.Ignored(path.Real, true)
}

// ripgrepTypes are the globs of the commonest file types.
const ripgrepTypes = `go=*.go py=*.py,*.pyi python=*.py,*.pyi rust=*.rs js=*.js,*.jsx,*.vue,*.cjs,*.mjs ts=*.ts,*.tsx,*.cts,*.mts
	typescript=*.ts,*.tsx,*.cts,*.mts java=*.java,*.jsp,*.jspx,*.properties kotlin=*.kt,*.kts swift=*.swift`

// ripgrepFilters works out which files it takes in. A glob that a file matches outranks its being
// hidden or ignored, and a type its being hidden.
func ripgrepFilters(c *Call) action.Tree {
	unrestricted := 0
	var tree action.Tree
	var typeGlobs []string
	hasGlob, hasType, vague := false, false, false
	for _, option := range c.Options {
		switch value := option.Value; option.Name {
		case "-u", "--unrestricted":
			unrestricted++
		case "-t", "--type":
			globs := valueIn(ripgrepTypes, value.Text)
			hasType, vague = true, vague || globs == "" || value.Unknown
			typeGlobs = append(typeGlobs, strings.Split(globs, ",")...)
		case "-g", "--glob", "--iglob":
			if glob, negated := strings.CutPrefix(value.Text, "!"); negated && !value.Unknown {
				excludeGlob(&tree, glob)
				continue
			}
			hasGlob, vague = true, vague || value.Unknown
			tree.Include, tree.Exclude, tree.SkipDirs = append(tree.Include, strings.TrimPrefix(value.Text, "**/")), nil, nil
		}
	}
	if tree.Include = append(tree.Include, typeGlobs...); vague {
		tree.Include = nil
	}
	tree.SkipIgnored = unrestricted == 0 && !hasGlob && !c.Has("--no-ignore*")
	tree.SkipHidden = unrestricted < 2 && !hasGlob && !hasType && !c.Has("-. --hidden")
	tree.FollowLinks = c.Has("-L --follow")
	return tree
}

// excludeGlob applies a gitignore pattern, if that holds at any depth.
func excludeGlob(tree *action.Tree, glob string) {
	name, anyDepth := strings.CutPrefix(glob, "**/")
	name, isDir := strings.CutSuffix(name, "/")
	if anyDepth && !isDir {
		name, isDir = strings.CutSuffix(name, "/**")
	}
	if strings.Contains(name, "/") {
		return
	}
	tree.SkipDirs = append(tree.SkipDirs, name)
	if !isDir {
		tree.Exclude = append(tree.Exclude, name)
	}
}
