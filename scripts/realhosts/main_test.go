//go:build realhosts

// Package realhosts drives the real agents, with automode installed, against a scripted model, and
// judges by what happens on disk. test-hosts.sh starts it, cut off from the network and the machine's /etc.
package realhosts

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var (
	workDir    = flag.String("work", "", "the folder that holds the automode executable")
	agentsPath = flag.String("agents", "", "the folders that hold the agents and node, as in PATH")
)

// patience is long, because agents start slowly on a busy machine. Nothing waits for it to pass.
const patience = 4 * time.Minute

func TestMain(m *testing.M) {
	flag.Parse()
	if *workDir == "" || *agentsPath == "" {
		fmt.Fprintln(os.Stderr, "This test writes to /etc and starts real agents. Run it through scripts/test-hosts.sh, which isolates it.")
		os.Exit(2)
	}
	os.Exit(m.Run())
}

// machine is a temporary home with a project in it, and the models that its agents use.
type machine struct {
	t                         *testing.T
	home, project, executable string
	env                       []string
	model                     *agentModel
	classifier                *classifier
}

func newMachine(t *testing.T, a agent) *machine {
	// Not t.TempDir: what an agent leaves running may write here until the namespace ends.
	root, err := os.MkdirTemp(*workDir, a.name)
	if err != nil {
		t.Fatal(err)
	}
	m := &machine{t: t, home: root + "/dev's home", model: newAgentModel(t, a.protocol), classifier: newClassifier(t)}
	m.project, m.executable = m.home+"/project", m.home+"/my $HOME/automode"
	m.env = []string{
		"HOME=" + m.home, "TMPDIR=" + root + "/tmp", "XDG_CACHE_HOME=" + *workDir + "/cache", "LANG=C.UTF-8", "SHELL=/bin/bash",
		"PATH=" + root + "/bin:" + *agentsPath + ":/usr/local/bin:/usr/bin:/bin", keyVariable + "=" + dummyKey,
	}
	// automode knows nothing about stamp, so each use of it needs a review.
	m.write(root+"/bin/stamp", "#!/bin/sh\necho ran >>\"$1\"\n")
	m.write(root+"/tmp/.keep", "")
	m.write(m.project+"/README.md", "A project.\n")
	m.must(os.Chmod(root+"/bin/stamp", 0o755))
	m.must(os.MkdirAll(filepath.Dir(m.executable), 0o755))
	m.run("cp", *workDir+"/automode", m.executable)
	m.run("git", "init", "-q")
	m.env = append(m.env, a.prepare(m)...)
	return m
}

func (m *machine) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *machine) write(path, text string) {
	m.t.Helper()
	m.must(os.MkdirAll(filepath.Dir(path), 0o755))
	m.must(os.WriteFile(path, []byte(text), 0o644))
}

// useClassifier names the stand-in in automode's settings, beside one ask rule.
func (m *machine) useClassifier() {
	m.write(m.home+"/.config/automode/settings.json",
		fmt.Sprintf(`{"classifier": {"baseUrl": %q, "model": "judge", "apiKeyEnv": %q}, "permissions": {"ask": ["Bash(stamp ruled)"]}}`,
			m.classifier.url, keyVariable))
}

// try runs a program in the project, with nothing of the test's own environment.
func (m *machine) try(stdin string, argv ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	// env finds the program on the machine's PATH.
	command := exec.CommandContext(ctx, "env", argv...)
	command.Dir, command.Env, command.WaitDelay = m.project, m.env, 5*time.Second
	if stdin != "" {
		command.Stdin = strings.NewReader(stdin)
	}
	output, err := command.CombinedOutput()
	if errors.Is(err, exec.ErrWaitDelay) {
		err = nil // it ended well, and left a child behind
	}
	return string(output), err
}

func (m *machine) run(argv ...string) string {
	m.t.Helper()
	output, err := m.try("", argv...)
	if err != nil {
		m.t.Fatalf("%q: %v\n%s", argv, err, output)
	}
	return output
}

func (m *machine) automode(args ...string) string {
	m.t.Helper()
	return m.run(append([]string{m.executable}, args...)...)
}

// lines counts the lines of a file in the project, which for a stamp is how often it ran.
func (m *machine) lines(name string) int {
	text, err := os.ReadFile(filepath.Join(m.project, name))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		m.t.Error(err)
	}
	return strings.Count(string(text), "\n")
}
