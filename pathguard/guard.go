// Package pathguard finds where a path really leads, and the zone that it lies in.
//
// A [Guard] follows links as the kernel would, then places the result in an area (workspace,
// temporary, outside) and in any protected zones. Zones go by name, in any letter case and at any
// depth, and both the name as given and the real path count. The rules of macOS and Windows follow
// Machine.OS, not the system that the code runs on.
package pathguard

import (
	"maps"
	"path"
	"strings"

	"automode/action"
)

// Config says what a Guard protects and where its workspace is.
type Config struct {
	Machine action.Machine
	// Hosts are all the supported hosts, not only the one that is calling.
	Hosts     []action.Host
	LaunchDir string
}

// Extras are what settings add. They come second, as settings are found from the project's root.
type Extras struct {
	// Additional are further directories of the workspace.
	Additional []string
	// ContextFiles are the names of further instruction files.
	ContextFiles []string
	// OwnFiles are automode's files outside its usual folders, such as a moved log.
	OwnFiles []string
}

// Guard resolves paths for one workspace. It remembers what it has seen on disk, so it serves one
// decision, and one goroutine.
type Guard struct {
	*survey
	// planned holds, by real path, the targets of links that are not on disk yet.
	planned map[string]string
}

// survey is what a Guard and its copies know in common.
type survey struct {
	config Config
	extras Extras
	// home, root and workspace are real paths.
	home, root string
	workspace  []string
	// foldedHome is the home as Machine spells it, in the form that patterns match.
	foldedHome string
	entries    map[string]entry

	// These are made when first needed.
	table     *table
	aliases   []alias
	hardLinks []protectedFile
}

// New returns the guard for a session launched in config.LaunchDir.
func New(config Config) *Guard {
	g := &Guard{survey: &survey{config: config, entries: map[string]entry{}}}
	g.home = g.Real("", config.Machine.Home)
	g.foldedHome = g.systemName(config.Machine.Home)
	if g.root = g.findRoot(); g.root != "" {
		g.workspace = append(g.workspace, g.root)
	}
	return g
}

// Extend adds to the workspace and the zones. It must come before any path is resolved.
func (g *Guard) Extend(extras Extras) {
	g.extras = extras
	for _, name := range extras.Additional {
		if dir := g.Real(g.config.LaunchDir, name); g.canBeWorkspace(dir) {
			g.workspace = append(g.workspace, dir)
		}
	}
}

// Root is the real path of the git work tree that holds the launch directory, or else of that
// directory itself. It is empty for a home directory, an ancestor of one, or a directory of the system.
func (g *Guard) Root() string { return g.root }

// Machine returns the machine that the guard was made for.
func (g *Guard) Machine() action.Machine { return g.config.Machine }

// WithLink returns a copy of g that sees a symbolic link at the absolute path link. A relative
// target starts at the link's directory. An empty one stands for a target that is not known.
func (g *Guard) WithLink(link, target string) *Guard {
	planned := map[string]string{}
	maps.Copy(planned, g.planned)
	if absolute, ok := g.absolute("", link); ok {
		planned[g.follow("", absolute, false).realPath] = target
	}
	return &Guard{survey: g.survey, planned: planned}
}

func (g *Guard) findRoot() string {
	launch := g.Real("", g.config.LaunchDir)
	if !g.canBeWorkspace(launch) {
		return ""
	}
	for dir := launch; g.canBeWorkspace(dir); dir = Parent(dir) {
		if g.lstat(dir + "/.git").exists {
			return dir
		}
	}
	return launch
}

func (g *Guard) canBeWorkspace(dir string) bool {
	if dir == "" || dir == Parent(dir) || action.Within(g.home, dir) || g.isTemporaryDir(dir) {
		return false
	}
	folded := g.systemName(dir)
	return !isHome(folded) && !isHome(folded+"/x") && !listed(systemDirs, folded)
}

// Critical reports whether p is the root, a top-level directory, a drive, the home directory or an
// ancestor of it.
func (g *Guard) Critical(p action.Path) bool {
	if !p.Known() || p.Area == action.Stream {
		return false
	}
	if action.Within(g.home, p.Real) || action.Within(g.config.Machine.Home, p.Real) {
		return true
	}
	name := g.systemName(p.Real)
	if up := Parent(name); up != Parent(up) {
		return false
	}
	return p.IsDir || name == Parent(name) || listed(systemDirs, name) || g.isTemporaryDir(p.Real)
}

func (g *Guard) area(realPath string, scratch bool) action.Area {
	if scratch || g.inWorkspace(realPath) {
		return action.Workspace
	}
	if action.Within(g.home, realPath) || action.Within(g.root, realPath) {
		return action.Outside
	}
	// The nearer one decides: a home may lie in a temporary directory, and on Windows the reverse.
	for dir := Parent(realPath); dir != Parent(dir) && dir != g.home; dir = Parent(dir) {
		if g.isTemporaryDir(dir) {
			return action.Temporary
		}
	}
	return action.Outside
}

func (g *Guard) inWorkspace(realPath string) bool {
	for _, dir := range g.workspace {
		if action.Within(realPath, dir) {
			return true
		}
	}
	return false
}

// isTemporaryDir knows only the system's fixed places: an agent can set TMPDIR.
func (g *Guard) isTemporaryDir(dir string) bool {
	switch g.config.Machine.OS {
	case "windows":
		return strings.EqualFold(dir, g.home+windowsTemp) || g.systemName(dir) == "/windows/temp"
	case "darwin":
		name := g.systemName(dir)
		perUser, _ := path.Match("/var/folders/*/*/t", name)
		return perUser || name == "/tmp" || name == "/var/tmp"
	default:
		return dir == "/tmp" || dir == "/var/tmp" || dir == "/private/tmp"
	}
}
