package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// FileSet is the files that a search may find. It lets find -exec and xargs be judged by the tree
// that their operands come from.
type FileSet struct {
	// Dir is the directory that Roots start from. The names mean nothing in any other.
	Dir   string
	Roots []string
	Tree  action.Tree
	// Regular says that none of them is a directory or a link.
	Regular bool
	// NUL says that each name is printed with a zero byte after it, and not on a line.
	NUL bool
	// Prefixed says that each name starts with its root, and so cannot be taken for a flag.
	Prefixed bool
}

// AsWords returns the set for a reader that splits the printed names at blanks, or nil if it cannot.
func (s *FileSet) AsWords() *FileSet {
	if slices.ContainsFunc(s.Roots, func(root string) bool { return strings.ContainsAny(root, " \t\n'\"\\") }) {
		return nil
	}
	words := *s
	words.Tree.AsWords = true
	return &words
}

// newFileSet returns the files beneath roots, or nil if those are not known.
func (c *Call) newFileSet(roots []Word, tree action.Tree) *FileSet {
	for _, root := range roots {
		if root.Unknown || root.Text == "" || root.Text[0] == '-' {
			return nil
		}
	}
	if c.Dir == "" || len(roots) == 0 {
		return nil
	}
	return &FileSet{Dir: c.Dir, Roots: Texts(roots), Tree: tree}
}

// word stands for one of the files, or for many. The set may be nil.
func (s *FileSet) word(text string, many bool) Word {
	return Word{Text: text, Unknown: true, Splits: many, Among: s}
}

// touchSet records effect on the trees that set is drawn from, and reports whether those bound it.
func (c *Call) touchSet(effect action.Effect, set *FileSet) bool {
	if set == nil || set.Dir != c.Dir {
		return false
	}
	tree := set.Tree
	if effect.Tree != nil && !set.Regular {
		// The program enters the directories that it is given, so the search's filters no longer hold.
		tree = action.Tree{AsWords: tree.AsWords, FollowLinks: tree.FollowLinks || effect.Tree.FollowLinks}
		if effect.Op == action.Delete {
			tree.Include = set.Tree.Include
		}
	}
	switch effect.Op {
	case action.List:
	case action.Read:
		tree.FollowLinks = tree.FollowLinks || !set.Regular
	case action.Delete:
		if tree.FollowLinks || tree.AsWords {
			return false
		}
	case action.Edit, action.Chmod:
		if tree.FollowLinks || tree.AsWords || !set.Regular {
			return false
		}
	default:
		return false
	}
	for _, root := range set.Roots {
		effect.Path, effect.Tree = c.Path(Word{Text: root}), &tree
		c.Add(effect)
	}
	return true
}

// passNames says that the program prints some of the lines of its input, unchanged.
func (c *Call) passNames() {
	if names := c.Stdin.Names; names != nil && !names.NUL {
		c.Names = names
	}
}
