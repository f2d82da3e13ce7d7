package pathguard

import (
	"io/fs"
	"os"
	"strings"

	"automode/action"
)

// alias is a protected name that is a link. What it leads to is protected as the name is, so that a
// dotfile kept in a repository is known there too.
type alias struct {
	name, realPath string
	// inProject marks one that a repository may have chosen. It can protect, and never widens the workspace.
	inProject bool
}

// at returns the cursor for realPath, which lies at or beneath the alias, under the alias's name.
func (a alias) at(g *Guard, realPath string) cursor {
	c := g.locate(a.name + realPath[len(a.realPath):])
	c.scratch = c.scratch && !a.inProject
	return c
}

func (g *Guard) knownAliases() []alias {
	if g.aliases != nil {
		return g.aliases
	}
	g.aliases = []alias{}
	onDisk := &Guard{survey: g.survey}
	add := func(name string) string {
		realPath := onDisk.Real("", name)
		above := onDisk.Real("", Parent(name))
		// A link to a home or beyond would make everything there look like the dotfile.
		if realPath != "" && realPath != join(above, name[strings.LastIndexByte(name, '/')+1:]) && !action.Within(g.home, realPath) {
			g.aliases = append(g.aliases, alias{name: name, realPath: realPath})
		}
		return realPath
	}
	home := g.config.Machine.Home
	if g.home != home && g.home != "" {
		g.aliases = append(g.aliases, alias{name: home, realPath: g.home})
	}
	for _, name := range g.ownPaths() {
		if realPath := onDisk.Real("", name); realPath != name && realPath != "" {
			g.aliases = append(g.aliases, alias{name: name, realPath: realPath})
		}
	}
	for _, dir := range g.dotfileDirs() {
		if dir != home && !g.lstat(add(dir)).isDir() {
			continue
		}
		entries, _ := os.ReadDir(dir)
		for _, e := range entries {
			if e.Type() == fs.ModeSymlink && (dir != home || e.Name()[0] == '.') {
				add(join(dir, e.Name()))
			}
		}
	}
	if g.root != "" {
		onDisk.findProjectAliases(g.root, g.locate(g.root), 0)
	}
	return g.aliases
}

// findProjectAliases looks for protected names that are links: at the project's root, and two levels
// into the folders of agents, hooks and workflows.
func (g *Guard) findProjectAliases(dir string, at cursor, depth int) {
	const deepest = 2
	entries, _ := os.ReadDir(dir)
	for _, e := range entries {
		isLink, base := e.Type() == fs.ModeSymlink, fold(e.Name())
		if base == "" || !isLink && (!e.IsDir() || depth == deepest || depth == 0 && base[0] != '.') {
			continue
		}
		name, c := join(dir, e.Name()), g.enter(at, base)
		switch {
		case isLink:
			g.addProjectAlias(name, c)
		case base == ".git":
			hooks := g.enter(c, "hooks")
			g.addProjectAlias(name+"/hooks", hooks)
			g.findProjectAliases(name+"/hooks", hooks, deepest)
		case c.zones.Has(action.SelfModification|action.OwnControl) || listed(".github workflows .husky .githooks", base):
			g.findProjectAliases(name, c, depth+1)
		}
	}
}

// addProjectAlias records name, which lies at c, if it is protected and leads elsewhere.
func (g *Guard) addProjectAlias(name string, c cursor) {
	realPath := g.Real("", name)
	if realPath != "" && realPath != name && !action.Within(g.root, realPath) && !action.Within(g.home, realPath) &&
		c.protection(false)|g.enclosedBy(c) != 0 {
		g.aliases = append(g.aliases, alias{name: name, realPath: realPath, inProject: true})
	}
}

// dotfileDirs lists the folders whose entries people link into a repository of dotfiles.
func (g *Guard) dotfileDirs() []string {
	m := g.config.Machine
	var dirs []string
	if m.Home != "" {
		dirs = append(dirs, m.Home, m.Home+"/.config")
	}
	if m.ConfigDir != "" {
		dirs = append(dirs, m.ConfigDir)
	}
	for _, host := range g.config.Hosts {
		if host.Dir != "" {
			dirs = append(dirs, host.Dir)
		}
	}
	return dirs
}

// protectedFile is a protected file that has more than one name.
type protectedFile struct {
	info  fs.FileInfo
	zones action.Protection
}

// hardLinked returns the zones of the file's other names. The disk cannot list those, so it looks
// only in the likeliest folders, and only for a file that has some.
func (g *Guard) hardLinked(info fs.FileInfo) action.Protection {
	if !hasOtherNames(info) {
		return 0
	}
	if g.hardLinks == nil {
		g.hardLinks = []protectedFile{}
		dirs := append(g.dotfileDirs(), g.home+"/.ssh", g.home+"/.aws")
		if g.root != "" {
			dirs = append(dirs, g.root, g.root+"/.git", g.root+"/.git/hooks", g.root+"/.automode")
			for _, host := range g.config.Hosts {
				dirs = append(dirs, g.root+host.Dir[max(strings.LastIndexByte(host.Dir, '/'), 0):])
			}
		}
		for _, dir := range dirs {
			entries, _ := os.ReadDir(dir)
			for _, e := range entries {
				name := join(dir, e.Name())
				if other, err := e.Info(); err == nil && hasOtherNames(other) {
					g.hardLinks = append(g.hardLinks, protectedFile{other, g.protection(g.place(name), name, false)})
				}
			}
		}
	}
	var zones action.Protection
	for _, file := range g.hardLinks {
		if os.SameFile(file.info, info) {
			zones |= file.zones
		}
	}
	return zones
}
