package pathguard

import (
	"io/fs"
	"os"
	"strings"

	"automode/action"
)

// alias is a protected name that is a link. What it leads to is protected as the name is, so that a
// dotfile kept in a repository is known there too.
type alias struct{ name, realPath string }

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
			g.aliases = append(g.aliases, alias{name, realPath})
		}
		return realPath
	}
	home := g.config.Machine.Home
	if g.home != home && g.home != "" {
		g.aliases = append(g.aliases, alias{home, g.home})
	}
	for _, name := range g.ownPaths() {
		if realPath := onDisk.Real("", name); realPath != name && realPath != "" {
			g.aliases = append(g.aliases, alias{name, realPath})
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
	return g.aliases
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
