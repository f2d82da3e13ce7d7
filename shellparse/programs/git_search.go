package programs

import (
	"strings"

	"automode/action"
)

func gitGrep(c *Call) {
	gitShell(c, "-O --open-files-in-pager")
	operands := c.Operands
	if !c.Has("-e -f") && len(operands) > 0 {
		if operands[0].Splits {
			c.Opaque("its operands are known only at run time")
		}
		operands = operands[1:]
	}
	tree := gitSearchTree()
	if c.Has("--no-index --no-exclude-standard") || gitRepository(c) == nil {
		tree = &action.Tree{}
	}
	limited, onlyPaths := false, c.Dashes >= 0 && c.Has("-e -f")
	for _, operand := range operands {
		switch file, named := gitObjectPath(c, operand); {
		case operand.Is("--"):
			onlyPaths = true
		case !onlyPaths && (strings.HasPrefix(operand.start(), "-") || operand.MayBeFlag()):
			c.Opaque("the word " + operand.Text + " after the pattern is not understood")
		case !onlyPaths && named:
			c.TouchTree(action.Read, tree, file)
		default:
			scope, matches := gitMatches(c, operand, *tree)
			if found := c.Resolve(scope); onlyPaths || found.Exists || found.Protection.Has(action.Secret) { // or else a revision
				c.TouchTree(action.Read, &matches, scope)
				limited = true
			}
		}
	}
	if c.Has("-O --open-files-in-pager") {
		c.Opaque("it opens the files in another program")
	}
	if !limited {
		c.TouchTree(action.Read, tree, here())
	}
}

// gitListFiles bounds the names that ls-files prints, for xargs.
func gitListFiles(c *Call) {
	if !c.hasOnly("-z -c --cached -m --modified") || len(c.Operands) > 1 || !c.Project.Owns(gitRepository(c)) {
		return
	}
	scope, tree := here(), *gitSearchTree()
	if len(c.Operands) == 1 {
		scope, tree = gitMatches(c, c.Operands[0], tree)
	}
	if c.Names = c.newFileSet([]Word{scope}, tree); c.Names != nil {
		c.Names.NUL = c.Has("-z")
	}
}

// gitMatches narrows tree to what a pathspec may match.
func gitMatches(c *Call, spec Word, tree action.Tree) (Word, action.Tree) {
	scope, exact := gitPathspec(c, spec)
	// A star matches slashes too, so only what follows the last one says something of the base name.
	if star := strings.LastIndexByte(spec.Text, '*'); !exact && star >= 0 && spec.Text[0] != ':' {
		if tail := spec.Text[star:]; !strings.ContainsAny(tail, `/?[]{}\`) {
			tree.Include = []string{tail}
		}
	}
	return scope, tree
}
