package pipeline

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"automode/action"
	"automode/hook"
	"automode/pipeline/state"
)

// fixture is a conversation with no model, in a home that holds one git project.
type fixture struct {
	t             testing.TB
	home, project string
	machine       action.Machine
	session       *state.Session
}

// newFixture commits files. In names and texts, ~ and /home/dev stand for the home; a text that
// starts with -> makes a link.
func newFixture(t testing.TB, files map[string]string) *fixture {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	home := root + "/home"
	f := &fixture{t: t, home: home, project: home + "/project", session: &state.Session{}, machine: action.Machine{
		OS: runtime.GOOS, Home: home, Root: root, Executable: home + "/bin/automode",
		ConfigDir: home + "/.config/automode", StateDir: home + "/.local/state/automode", ManagedDir: root + "/etc/automode",
	}}
	f.write(map[string]string{"README.md": "# Project\n"})
	f.write(files)
	for _, args := range []string{"init -qb main", "remote add origin https://git.example.com/dev/project.git", "add -A", "commit -qm Start"} {
		git := exec.Command("git", append([]string{"-c", "user.name=Dev", "-c", "user.email=dev@example.com"}, strings.Fields(args)...)...)
		git.Dir, git.Env = f.project, []string{"HOME=" + home, "GIT_CONFIG_NOSYSTEM=1"}
		if output, err := git.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, output)
		}
	}
	return f
}

func (f *fixture) expand(text string) string { return strings.ReplaceAll(text, "/home/dev", f.home) }

func (f *fixture) write(files map[string]string) {
	for name, text := range files {
		path := f.expand(strings.Replace(name, "~", "/home/dev", 1))
		if !filepath.IsAbs(path) {
			path = filepath.Join(f.project, path)
		}
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if target, isLink := strings.CutPrefix(text, "->"); err == nil && isLink {
			err = os.Symlink(f.expand(strings.Replace(target, "~", "/home/dev", 1)), path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(f.expand(text)), 0o644)
		}
		if err != nil {
			f.t.Fatal(err)
		}
	}
}

// decide judges a call, in a mode that checks nothing, and remembers it.
func (f *fixture) decide(tool, input string) Outcome {
	call, err := hook.ToolCall(f.machine, tool, json.RawMessage(f.expand(input)), f.project)
	if err != nil {
		f.t.Fatal(err)
	}
	var hosts []action.Host
	for _, host := range hook.All() {
		hosts = append(hosts, host.Describe(f.machine))
	}
	gate := Open(Options{Machine: f.machine, All: hosts, Hosts: hosts[:1], LaunchDir: f.project, Getenv: os.Getenv})
	event := action.Event{Kind: action.BeforeCall, Host: "claude", Mode: action.Unchecked, Call: call}
	outcome := gate.Decide(f.t.Context(), Input{Event: event, Session: f.session})
	if err := outcome.Changes.Apply(f.session); err != nil {
		f.t.Fatal(err)
	}
	return outcome
}

func (f *fixture) shell(command string) Outcome {
	input, err := json.Marshal(map[string]string{"command": command})
	if err != nil {
		f.t.Fatal(err)
	}
	return f.decide("Bash", string(input))
}
