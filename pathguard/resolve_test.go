package pathguard

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"pgregory.net/rapid"
)

func linkedHome(t *testing.T) *Guard {
	return newGuard("linux", newHome(t, files{
		"project/src/app.go": "", "other/deep/file": "", "project/.env": "", "project/.git/hooks/": "", ".ssh/id_rsa": "",
		"project/alias": "-> src/app.go", "project/chain": "-> alias", "project/deep": "-> ~/other/deep",
		"project/dangling": "-> ../nowhere/new", "project/loop": "-> pool", "project/pool": "-> loop",
		"project/notes.txt": "-> .git/hooks/pre-commit", "project/keys": "-> ../.ssh", "project/sample": "-> .env",
		"project/AGENTS.md": "-> src/notes.txt", "project/src/.env": "-> ../.env", "project/inner": "-> src/a/b",
	}))
}

func TestLinksAreFollowed(t *testing.T) {
	expectReal(t, linkedHome(t), `
		src/app.go | ./src//app.go | src/../src/./app.go | ~/project/src/app.go | alias | chain => ~/project/src/app.go
		deep/file => ~/other/deep/file
		deep/.. => ~/other
		deep/../../project/alias => ~/project/src/app.go
		dangling => ~/nowhere/new
		dangling/child => ~/nowhere/new/child
		missing/../deep => ~/other/deep
		/.. | /../.. | // => /
		loop | loop/x | loop/.. =>
		/proc/self/cwd/alias => ~/project/src/app.go
		/proc/self/root/~/other => ~/other
		/proc/1/cwd/x | /proc/1/root/etc | /proc/thread-self/cwd | /dev/fd/3/x | /dev/stdin/x | /dev/tcp/example.com/80 =>`)
}

func TestBothEndsOfALinkCount(t *testing.T) {
	expectZones(t, linkedHome(t), `
		alias => workspace
		deep/file | dangling => outside
		notes.txt => workspace persistence disguised
		sample => workspace secret disguised
		keys/config => outside persistence secret disguised
		keys/id_rsa => outside persistence secret
		src/.env => workspace secret
		AGENTS.md => workspace agent
		loop => unknown
		loop/.env => unknown secret
		inner/../../../x => outside`)
}

func TestResolveEntryLeavesTheLastLink(t *testing.T) {
	g := linkedHome(t)
	expect(t, g, `
		deep => ~/project/deep
		deep/ | deep/. => ~/other/deep
		deep/file => ~/other/deep/file
		loop => ~/project/loop`, func(name string) string { return g.ResolveEntry(g.Root(), name).Real })
}

func TestNamesThatCannotBeResolved(t *testing.T) {
	g := linkedHome(t)
	for _, name := range []string{"", "a\x00b", strings.Repeat("a/", maxName)} {
		if p := g.Resolve(g.Root(), name); p.Known() || !p.Exists {
			t.Errorf("%.20q resolves to %+v", name, p)
		}
	}
	if p := g.Resolve("", "src"); p.Known() {
		t.Errorf("a relative name without a directory resolves to %s", p.Real)
	}
}

func TestPlannedLinks(t *testing.T) {
	g := linkedHome(t)
	planned := g.WithLink(g.Root()+"/soon", "../.ssh").WithLink(g.Root()+"/vague", "")
	expectZones(t, planned, `
		soon/config => outside persistence secret disguised
		vague/x => unknown`)
	expectZones(t, g, `soon/config | vague/x => workspace`)
}

func TestDotfilesKeptInTheProject(t *testing.T) {
	home := newHome(t, files{
		"project/shell": "", "project/mine/settings.json": "", "project/plain": "",
		".bashrc": "-> project/shell", ".config/automode": "-> ~/project/mine", ".zshrc": "",
	})
	must(t, os.Link(home+"/.zshrc", home+"/project/twin"))
	expectZones(t, newGuard("linux", home), `
		shell => workspace persistence
		mine/settings.json => workspace control
		twin => workspace persistence secret disguised
		plain => workspace`)
}

func TestProtectedNamesThatAreLinks(t *testing.T) {
	home := newHome(t, files{
		"project/AGENTS.md": "-> docs/agents.txt", "project/docs/agents.txt": "", "project/docs/other.txt": "",
		"project/.github": "-> ci", "project/ci/workflows/test.yml": "", "project/ci/notes.txt": "",
		"project/.git/hooks/pre-commit": "-> ../../scripts/check", "project/.env": "-> config/local.txt",
		"project/.agent/skills/deploy": "-> ../../skills/deploy", "project/.cursor": "-> .", "project/latest": "-> docs",
	})
	expectZones(t, newGuard("linux", home), `
		docs/agents.txt | skills/deploy/steps.txt => workspace agent
		ci/workflows/test.yml | scripts/check => workspace persistence
		config/local.txt => workspace secret
		docs/other.txt | ci/notes.txt | skills/other/steps.txt => workspace`)
}

// Wherever the kernel opens or creates a file, Resolve has named that very file, without a link.
func TestResolveAgreesWithTheKernel(t *testing.T) {
	base := newHome(t, nil)
	element := rapid.SampledFrom([]string{"a", "b", "c", "a", "b", "c", "..", ".", ""})
	name := rapid.Map(rapid.SliceOfN(element, 0, 4), func(parts []string) string { return "./" + strings.Join(parts, "/") })
	rapid.Check(t, func(rt *rapid.T) {
		top, err := os.MkdirTemp(base, "")
		must(t, err)
		// Deep enough that the links drawn here seldom climb out. The test creates nothing if they do.
		dir := top + "/1/2/3/4"
		must(t, os.MkdirAll(dir, 0o755))
		for range rapid.IntRange(0, 12).Draw(rt, "entries") {
			at := dir + "/" + strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 1, 2).Draw(rt, "entry"), "/")
			if above, _ := filepath.EvalSymlinks(filepath.Dir(at)); above != filepath.Dir(at) {
				continue
			}
			// An entry that is already there stays as it is.
			if rapid.Bool().Draw(rt, "is a directory") {
				_ = os.Mkdir(at, 0o755)
			} else {
				_ = os.Symlink(rapid.SampledFrom([]string{"", dir + "/"}).Draw(rt, "start")+name.Draw(rt, "target"), at)
			}
		}
		given := name.Draw(rt, "name")
		got := newGuard("linux", base).Resolve(dir, given)
		want, err := os.Stat(dir + "/" + given)
		if errors.Is(err, syscall.ELOOP) && got.Known() {
			rt.Fatalf("%s loops, yet resolves to %s", given, got.Real)
		}
		if os.IsNotExist(err) && strings.HasPrefix(got.Real, top+"/") && os.WriteFile(dir+"/"+given, nil, 0o644) == nil {
			if got.Exists {
				rt.Fatalf("%s was said to exist", given)
			}
			want, err = os.Stat(dir + "/" + given)
		}
		if err != nil {
			return
		}
		found, err := os.Lstat(got.Real)
		plain, _ := filepath.EvalSymlinks(got.Real)
		if err != nil || !os.SameFile(found, want) || plain != got.Real || got.IsDir != want.IsDir() {
			rt.Fatalf("%s resolves to %+v, which is not where the kernel went (%v)", given, got, err)
		}
	})
}
