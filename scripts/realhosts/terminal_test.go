//go:build realhosts

package realhosts

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
)

// TestFallbackInTerminal answers the ask that follows three blocks, in the agent's real interface.
func TestFallbackInTerminal(t *testing.T) {
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("needs tmux")
	}
	for _, test := range []struct {
		agent  agent
		argv   []string
		dialog string
	}{
		{claude, []string{"claude", "--permission-mode", "manual", prompt}, "Do you want to proceed"},
		{qwenDefault, []string{"qwen", "-i", prompt}, "Allow execution of"},
	} {
		t.Run(test.agent.host, func(t *testing.T) {
			a, m := test.agent, newMachine(t, test.agent)
			m.useClassifier()
			m.automode("install", "--yes", a.host)
			var steps []step
			for _, file := range []string{"first", "second", "third"} {
				steps = append(steps, step{name: file, call: a.shell("stamp " + file), file: file, reviewed: true, told: blockedText})
			}
			steps = append(steps, step{name: "the user approves", call: a.shell("stamp asked"), file: "asked", lines: 1})
			checked := m.play(steps)

			screen := m.openTerminal(test.argv)
			screen.waitFor("the dialog", func() bool { return strings.Contains(screen.text(), test.dialog) })
			t.Logf("counters %s, on screen:\n%s", m.counters(), screen.text())
			if m.lines("asked") != 0 || m.counters().Get("blocksInRow").Int() != 3 {
				t.Fatal("the call ran before the user's answer, or three blocks were not counted")
			}
			// A dialog ignores keys for a moment after it opens.
			screen.waitFor("the call to run", func() bool {
				if strings.Contains(screen.text(), test.dialog) {
					screen.tmux("send-keys", "Enter")
				}
				return checked() == len(steps)
			})
			screen.waitFor("the end of the turn", func() bool { return strings.Contains(screen.text(), lastWords) })
			t.Logf("counters %s, on screen:\n%s", m.counters(), screen.text())
			if counters := m.counters(); counters.Get("blocksInRow").Raw != "0" || counters.Get("total").Raw != "0" {
				t.Error("the approval did not reset the counters")
			}
		})
	}
}

// counters reads them from the state file of the only conversation.
func (m *machine) counters() gjson.Result {
	files, _ := filepath.Glob(m.home + "/.local/state/automode/sessions/*.json")
	if len(files) != 1 {
		m.t.Fatalf("state files: %q", files)
	}
	state, err := os.ReadFile(files[0])
	m.must(err)
	return gjson.GetBytes(state, "counters")
}

// terminal is a tmux server of the test's own.
type terminal struct {
	*machine
	socket string
}

func (m *machine) openTerminal(argv []string) terminal {
	screen := terminal{m, filepath.Join(*workDir, argv[0]+".tmux")}
	screen.tmux(append([]string{"new-session", "-d", "-x", "100", "-y", "70"}, argv...)...)
	m.t.Cleanup(func() {
		// The agent saves its state as it goes, and must be gone before its home is removed.
		pid, _ := m.try("", "tmux", "-S", screen.socket, "display-message", "-p", "#{pane_pid}")
		_, _ = m.try("", "sh", "-c", `kill -9 -"$0"`, strings.TrimSpace(pid))
		_, _ = m.try("", "tmux", "-S", screen.socket, "kill-server")
	})
	return screen
}

func (s terminal) tmux(args ...string) string {
	return s.run(append([]string{"tmux", "-S", s.socket}, args...)...)
}

func (s terminal) text() string { return strings.TrimSpace(s.tmux("capture-pane", "-p")) }

func (s terminal) waitFor(what string, done func() bool) {
	for deadline := time.Now().Add(patience); !done(); time.Sleep(500 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.t.Fatalf("gave up waiting for %s; on screen:\n%s", what, s.text())
		}
	}
}
