package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// matches bounds the files that reach some point of find's expression. The zero value takes in all.
type matches struct {
	include, exclude, skipDirs []string
	// regular says that they are plain files, and narrowed that some test picks them out.
	regular, narrowed bool
}

// maxGlobs is the number of globs past which a filter is given up.
const maxGlobs = 64

// named splits the files by whether their names match glob.
func (m matches) named(glob Word) (yes, no matches) {
	yes, no = m, m
	yes.narrowed = m.narrowed || !glob.Is("*")
	if glob.Unknown || glob.Is("*") {
		return yes, no
	}
	// A walk reads braces as alternatives, which find does not.
	if m.include == nil && !strings.ContainsAny(glob.Text, "{}") {
		yes.include = []string{glob.Text}
	}
	no.exclude = withGlob(m.exclude, glob.Text)
	return yes, no
}

// onPath splits the files by whether their paths match glob. Of those, only */name/* is followed.
func (m matches) onPath(glob Word) (yes, no matches) {
	yes, no = m, m
	yes.narrowed = true
	name, starts := strings.CutPrefix(glob.Text, "*/")
	if name, ends := strings.CutSuffix(name, "/*"); starts && ends && !glob.Unknown && !strings.Contains(name, "/") {
		no.skipDirs = withGlob(m.skipDirs, name)
	}
	return yes, no
}

func withGlob(globs []string, glob string) []string {
	if len(globs) >= maxGlobs || slices.Contains(globs, glob) {
		return globs
	}
	return append(slices.Clip(globs), glob)
}

func (m matches) union(other matches) matches {
	common := func(a, b []string) []string {
		return slices.DeleteFunc(slices.Clone(a), func(glob string) bool { return !slices.Contains(b, glob) })
	}
	both := matches{
		exclude: common(m.exclude, other.exclude), skipDirs: common(m.skipDirs, other.skipDirs),
		regular: m.regular && other.regular, narrowed: m.narrowed && other.narrowed,
	}
	if m.include != nil && other.include != nil && len(m.include)+len(other.include) < maxGlobs {
		both.include = m.include
		for _, glob := range other.include {
			both.include = withGlob(both.include, glob)
		}
	}
	return both
}

// tree has an Include whenever a test narrows the files, which tells a clean-up from a wipe.
func (m matches) tree() action.Tree {
	tree := action.Tree{Include: m.include, Exclude: m.exclude, SkipDirs: m.skipDirs}
	if tree.Include == nil && m.narrowed {
		tree.Include = []string{"*"}
	}
	return tree
}
