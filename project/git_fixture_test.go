package project

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"automode/action"
	"automode/pathguard"
)

// scratchRepo is a real repository, at project in a temporary home.
type scratchRepo struct {
	t         testing.TB
	home, dir string
}

func newScratchRepo(t testing.TB) scratchRepo {
	t.Helper()
	home, err := filepath.EvalSymlinks(t.TempDir())
	r := scratchRepo{t, home, home + "/project"}
	r.must(err)
	r.must(os.Mkdir(r.dir, 0o755))
	r.git("init", "-q", "--template=", "-b", "main")
	return r
}

func (r scratchRepo) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r scratchRepo) command(args ...string) *exec.Cmd {
	cmd := exec.Command("git", append([]string{"-c", "user.name=Dev", "-c", "user.email=dev@example.com"}, args...)...)
	cmd.Dir, cmd.Env = r.dir, []string{"HOME=" + r.home, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	return cmd
}

func (r scratchRepo) git(args ...string) string {
	r.t.Helper()
	out, err := r.command(args...).CombinedOutput()
	if err != nil {
		r.t.Fatalf("git %v: %v\n%s", args, err, out)
	}
	return string(out)
}

// write takes names, each followed by its text.
func (r scratchRepo) write(pairs ...string) {
	r.t.Helper()
	for ; len(pairs) > 0; pairs = pairs[2:] {
		file := filepath.Join(r.dir, pairs[0])
		r.must(os.MkdirAll(filepath.Dir(file), 0o755))
		r.must(os.WriteFile(file, []byte(pairs[1]), 0o755))
	}
}

func (r scratchRepo) commit(pairs ...string) {
	r.t.Helper()
	r.write(pairs...)
	r.git("add", "-A")
	r.git("commit", "-qm", "Change")
}

// open returns the project as a new call would find it.
func (r scratchRepo) open() *Project {
	machine := action.Machine{OS: runtime.GOOS, Home: r.home, Root: r.home + "/system"}
	return Open(pathguard.New(pathguard.Config{Machine: machine, LaunchDir: r.dir}))
}

// facts returns the facts of one effect, with the project's directory as ROOT.
func (r scratchRepo) facts(op action.Op, name, target string) string {
	p := r.open()
	if _, err := p.findGit(); err != nil {
		r.t.Skip(err)
	}
	facts := p.GitFacts(r.t.Context(), []action.Effect{{Op: op, Path: p.guard.Resolve(r.dir, name), Target: target}})
	return strings.ReplaceAll(strings.Join(facts, "\n"), r.dir, "ROOT")
}
