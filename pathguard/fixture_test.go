package pathguard

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"automode/action"
)

// files are made beneath a directory. A name that ends in / is a directory, and a text that starts
// with "-> " is a link's target, in which ~ is that directory.
type files map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f files) make(t testing.TB, dir string) {
	t.Helper()
	for name, text := range f {
		file := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(file), 0o755))
		switch target, isLink := strings.CutPrefix(text, "-> "); {
		case strings.HasSuffix(name, "/"):
			must(t, os.MkdirAll(file, 0o755))
		case isLink:
			must(t, os.Symlink(strings.Replace(target, "~", dir, 1), file))
		default:
			must(t, os.WriteFile(file, []byte(text), 0o644))
		}
	}
}

// newHome makes a home directory that holds contents and a project, and returns its real path.
func newHome(t testing.TB, contents files) string {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	files{"project/.git/": ""}.make(t, home)
	contents.make(t, home)
	return home
}

// newGuard returns the guard of a session in home's project, with one made-up host.
func newGuard(system, home string) *Guard {
	dir := home + "/.agent"
	return New(Config{
		Machine: action.Machine{
			OS: system, Home: home, Executable: home + "/go/bin/automode",
			ConfigDir: home + "/.config/automode", StateDir: home + "/.local/state/automode", ManagedDir: "/etc/automode",
		},
		Hosts: []action.Host{{
			Dir: dir, Protected: []string{".agent", "AGENT.local.md", dir}, Instructions: []string{dir + "/NOTES.md"},
			Transcripts: []string{dir + "/projects/*/*.jsonl"}, Scratch: []string{".agent/worktrees", dir + "/plans"},
		}},
		LaunchDir: home + "/project",
	})
}

// zonesOf spells out a path's area and protection.
func zonesOf(p action.Path) string {
	words := []string{string(p.Area)}
	if !p.Known() {
		words[0] = "unknown"
	}
	for bit, name := range []string{"agent", "persistence", "secret", "control"} {
		if p.Protection.Has(1 << bit) {
			words = append(words, name)
		}
	}
	if p.Disguised {
		words = append(words, "disguised")
	}
	return strings.Join(words, " ")
}

// expect runs a table whose lines are "NAME | NAME… => RESULT". On both sides ~/ stands for the home.
func expect(t *testing.T, g *Guard, table string, result func(name string) string) {
	t.Helper()
	home := g.Machine().Home + "/"
	for line := range strings.Lines(strings.TrimSpace(table)) {
		names, want, found := strings.Cut(strings.TrimSpace(line), " =>")
		if !found {
			t.Fatalf("no => in %q", line)
		}
		for name := range strings.SplitSeq(names, " | ") {
			got := strings.ReplaceAll(result(strings.ReplaceAll(name, "~/", home)), home, "~/")
			if got != strings.TrimSpace(want) {
				t.Errorf("%s: got %q, want %q", name, got, strings.TrimSpace(want))
			}
		}
	}
}

func expectZones(t *testing.T, g *Guard, table string) {
	t.Helper()
	expect(t, g, table, func(name string) string { return zonesOf(g.Resolve(g.Root(), name)) })
}

func expectReal(t *testing.T, g *Guard, table string) {
	t.Helper()
	expect(t, g, table, func(name string) string { return g.Resolve(g.Root(), name).Real })
}
