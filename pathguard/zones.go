package pathguard

import (
	"strings"

	"automode/action"
)

// cursor is the zones of one spelling of a path, gathered element by element.
type cursor struct {
	// path is folded. It is empty at the root.
	path  string
	depth int
	zones action.Protection
	// steersFrom is the depth at which the path first became agent configuration.
	steersFrom int
	// hidden says that the path is hidden in a home directory, and not known to be harmless.
	hidden bool
	// inHome is the length of the home directory's path, once the cursor is in one.
	inHome             int
	inHostDir, scratch bool
}

// enter moves the cursor down to the entry with this folded name.
func (g *Guard) enter(c cursor, base string) cursor {
	if c.path == "/private" && g.config.Machine.OS == "darwin" {
		c = cursor{}
	}
	if c.inHome == len(c.path) && c.inHome > 0 {
		c.hidden = base[0] == '.' || base == "library" || base == "appdata"
	}
	c.path += "/" + base
	c.depth++
	t := g.zoneTable()
	var found mark
	var scratch *pattern
	for _, chain := range [...]int32{t.chains[chainOf(c.path)], t.chains[0]} {
		for at := chain; at != 0; at = t.patterns[at-1].next {
			if p := &t.patterns[at-1]; p.matches(c.path, base) {
				found |= p.mark
				if p.mark == markScratch {
					scratch = p
				}
			}
		}
	}
	c.zones |= action.Protection(found)
	c.inHostDir = c.inHostDir || found&markHostDir != 0
	if c.steersFrom == 0 && c.zones.Has(action.SelfModification) {
		c.steersFrom = c.depth
	}
	if c.hidden && (found&markHarmless != 0 || c.inHostDir && listed(harmlessInHostDir, base) || listed(harmlessInHome, c.path[c.inHome+1:])) {
		c.hidden = false
	}
	if scratch != nil {
		c.enterScratch(scratch)
	}
	if c.path == g.foldedHome || c.inHome == 0 && isHome(c.path) {
		c.inHome, c.hidden = len(c.path), false
	}
	return c
}

// enterScratch lifts the protection of the folder that a host keeps its scratch files in.
func (c *cursor) enterScratch(p *pattern) {
	if p.head != "" {
		c.zones &^= action.SelfModification | action.OwnControl
		c.steersFrom, c.hidden, c.inHostDir, c.scratch = 0, false, false, true
	} else if c.steersFrom >= c.depth-strings.Count(p.glob, "/") { // not a look-alike deeper in that folder
		c.zones &^= action.SelfModification
		c.steersFrom = 0
	}
}

// locate returns the cursor at a clean absolute path.
func (g *Guard) locate(path string) cursor {
	var c cursor
	for base := range strings.SplitSeq(g.systemName(path), "/") {
		if base != "" {
			c = g.enter(c, base)
		}
	}
	return c
}

// protection returns the zones that the name alone shows.
func (c cursor) protection(isDir bool) action.Protection {
	if !isDir && isSecretFile(c.path) {
		return c.zones | action.Secret
	}
	return c.zones
}

// place is a real path's cursor, followed by those of its other spellings.
type place []cursor

func (g *Guard) place(realPath string) place {
	spellings := place{g.locate(realPath)}
	for _, a := range g.knownAliases() {
		if action.Within(realPath, a.realPath) {
			spellings = append(spellings, a.at(g, realPath))
		}
	}
	return spellings
}

func (p place) scratch() bool {
	for _, c := range p {
		if c.scratch {
			return true
		}
	}
	return false
}

// protection returns the zones of the real path that is at p.
func (g *Guard) protection(p place, realPath string, isDir bool) action.Protection {
	var zones action.Protection
	for _, c := range p {
		zones |= c.protection(isDir)
		if c.hidden && !g.inWorkspace(realPath) {
			zones |= action.Secret
		}
	}
	if !isDir && !zones.Has(action.Secret) && holdsSecret(p[0].path, realPath) {
		zones |= action.Secret
	}
	return zones
}

// protectionOfName returns the zones of a name that leads, through links, to the resolved path to.
func (g *Guard) protectionOfName(given string, to action.Path) action.Protection {
	c := g.locate(given)
	zones := c.protection(to.IsDir)
	if c.hidden && to.Area != action.Workspace && !g.inWorkspace(given) || !to.IsDir && holdsSecret(c.path, to.Real) {
		zones |= action.Secret
	}
	return zones
}

// Encloses returns the zones that are known, by name alone, to lie beneath p: ~/.config holds
// OwnControl, .github holds Persistence, and the home directory Secret.
func (g *Guard) Encloses(p action.Path) action.Protection {
	if !p.Known() {
		return 0
	}
	var zones action.Protection
	spellings := g.place(p.Real)
	if p.Given != p.Real && p.Given != "" {
		spellings = append(spellings, g.locate(p.Given))
	}
	for _, c := range spellings {
		zones |= g.enclosedBy(c)
	}
	for _, a := range g.knownAliases() {
		if a.realPath != p.Real && action.Within(a.realPath, p.Real) {
			c := g.locate(a.name)
			zones |= c.protection(false) | g.enclosedBy(c)
		}
	}
	return zones
}

func (g *Guard) enclosedBy(c cursor) action.Protection {
	var zones action.Protection
	if isHome(c.path) || isHome(c.path+"/x") || action.Within(g.foldedHome+"/", c.path+"/") {
		zones = action.Secret | action.Persistence | action.SelfModification
	}
	patterns := g.zoneTable().patterns
	for i := range patterns {
		p := &patterns[i]
		if inside := action.Protection(p.mark); !zones.Has(inside) && (p.head == "" || !c.scratch) && p.liesBeneath(c.path) {
			zones |= inside
		}
	}
	return zones
}

// isHome reports whether a folded path is where some user's home usually is.
func isHome(path string) bool {
	if path == "/root" || path == "/var/root" {
		return true
	}
	at := strings.LastIndexByte(path, '/')
	switch dir := path[:max(at, 0)]; dir {
	case "/home", "/users", "/var/home", "/usr/home", "/export/home":
		return true
	default: // Windows, as WSL sees it
		return len(dir) == len("/mnt/c/users") && strings.HasPrefix(dir, "/mnt/") && strings.HasSuffix(dir, "/users")
	}
}
