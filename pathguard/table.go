package pathguard

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"automode/action"
)

// mark is what a pattern says of the paths that it matches, and of all beneath them.
type mark uint16

// The low bits of a mark are those of action.Protection.
const (
	markScratch  mark = 1 << (iota + 8) // a host's worktrees, plans and notes
	markHarmless                        // hidden in a home, yet no secret
	markHostDir                         // a host's user folder
)

// pattern is a folded glob. A relative one matches the end of a path.
type pattern struct {
	// head is the literal start of an absolute pattern, and glob all the rest.
	head, glob string
	// tail is the literal end of glob, and stem the literal start of its last element.
	tail, stem string
	wild       bool
	mark       mark
	// next is one more than the index of the next pattern in the same chain.
	next int32
}

// table holds the patterns in chains, by their last two bytes, so that most names meet few of them.
type table struct {
	patterns []pattern
	// chains[0] holds the patterns with a wildcard in those two.
	chains [1024]int32
}

func chainOf(name string) int {
	if n := len(name); n >= 2 {
		return 1 + (int(name[n-2])*31+int(name[n-1]))%1023
	}
	return 0
}

const wildcards = `*?[]{}\`

func (g *Guard) zoneTable() *table {
	if g.table != nil {
		return g.table
	}
	t := &table{patterns: make([]pattern, 0, 512)}
	for _, list := range builtInLists {
		for glob := range strings.FieldsSeq(list.globs) {
			t.add("", glob, list.mark)
		}
	}
	addAll := func(globs []string, literalDir string, m mark) {
		for _, glob := range globs {
			head := ""
			for _, dir := range [...]string{g.config.Machine.Home, literalDir} {
				if action.Within(glob, dir) {
					head = dir
				}
			}
			t.add(g.systemName(head), strings.TrimSuffix(strings.TrimSuffix(g.systemName(glob), "/**"), "/")[len(g.systemName(head)):], m)
		}
	}
	for _, host := range g.config.Hosts {
		addAll(host.Protected, host.Dir, mark(action.SelfModification))
		addAll(host.Instructions, host.Dir, mark(action.SelfModification)|markHarmless)
		addAll(host.Transcripts, host.Dir, mark(action.OwnControl))
		addAll(host.Scratch, host.Dir, markScratch)
		t.add(g.systemName(host.Dir), "", markHostDir)
	}
	for _, name := range g.extras.ContextFiles {
		t.add("", strings.TrimPrefix(g.systemName(name), "./"), mark(action.SelfModification))
	}
	for _, name := range g.ownPaths() {
		t.add(g.systemName(name), "", mark(action.OwnControl))
	}
	g.table = t
	return t
}

// ownPaths lists automode's own files and folders.
func (g *Guard) ownPaths() []string {
	m := g.config.Machine
	var paths []string
	for _, name := range append([]string{m.ConfigDir, m.StateDir, m.ManagedDir, m.Executable}, g.extras.OwnFiles...) {
		if absolute, ok := g.absolute(g.config.LaunchDir, name); ok {
			paths = append(paths, g.clean(absolute))
		}
	}
	return paths
}

func (t *table) add(head, glob string, m mark) {
	if head == "" && glob == "" {
		return
	}
	p := pattern{head: head, glob: glob, tail: glob, mark: m}
	first := strings.IndexAny(glob, wildcards)
	if p.wild = first >= 0; p.wild {
		p.tail = glob[strings.LastIndexAny(glob, wildcards)+1:]
		if !strings.Contains(glob, "{") {
			base := glob[strings.LastIndexByte(glob, '/')+1:]
			p.stem = base[:strings.IndexAny(base+"*", wildcards)]
		}
	}
	if head != "" || glob[0] == '/' {
		if !p.wild {
			first = len(glob)
		}
		p.head, p.glob = head+glob[:first], glob[first:]
		if !p.wild {
			p.tail = p.head
		}
	}
	chain := chainOf(p.tail)
	p.next = t.chains[chain]
	t.patterns = append(t.patterns, p)
	t.chains[chain] = int32(len(t.patterns))
}

// matches reports whether the pattern ends at base, the last element of the folded path.
func (p *pattern) matches(path, base string) bool {
	if p.stem != "" && (p.stem[0] != base[0] || !strings.HasPrefix(base, p.stem)) || !strings.HasSuffix(path, p.tail) || !strings.HasPrefix(path, p.head) {
		return false
	}
	switch {
	case p.head != "":
		return doublestar.MatchUnvalidated(p.glob, path[len(p.head):])
	case p.wild:
		return doublestar.MatchUnvalidated("**/"+p.glob, path[1:])
	default:
		return len(path) > len(p.glob) && path[len(path)-len(p.glob)-1] == '/'
	}
}

// liesBeneath reports whether the pattern names something beneath the folded directory in particular.
func (p *pattern) liesBeneath(dir string) bool {
	whole, name := p.head+p.glob, dir
	if p.head == "" {
		whole, name = "**/"+p.glob, strings.TrimPrefix(dir, "/")
	} else if !strings.HasPrefix(dir, p.head) {
		return strings.HasPrefix(p.head, join(dir, ""))
	}
	for end := len(whole) - 1; end > len("**"); end-- {
		if whole[end] == '/' && doublestar.MatchUnvalidated(whole[:end], name) {
			return true
		}
	}
	return false
}
