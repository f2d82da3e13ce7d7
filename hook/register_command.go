package hook

import (
	"flag"
	"io"
	"path"
	"strings"

	"github.com/tidwall/gjson"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"automode/action"
)

// Command is the command that a host is told to run.
type Command struct {
	Executable, Host string
	// ConfigDir, StateDir and HostDir are pinned, because an agent can write to the environment.
	ConfigDir, StateDir, HostDir string
	Settings                     string
	Unattended                   bool
	// KeyVariable names the variable with the model's key, for the hosts that must be told to pass it on.
	KeyVariable string
}

// FlagSet reads the options of automode hook into c.
func (c *Command) FlagSet() *flag.FlagSet {
	set := flag.NewFlagSet("hook", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	set.StringVar(&c.Host, "host", "", "the `AGENT` that sends the event (default: recognise it)")
	set.StringVar(&c.Settings, "settings", "", "read automode settings from `FILE` too")
	set.StringVar(&c.ConfigDir, "config-dir", "", "the `DIR` of the user's automode settings")
	set.StringVar(&c.StateDir, "state-dir", "", "the `DIR` of automode's state")
	set.StringVar(&c.HostDir, "host-dir", "", "the agent's own user `DIR`, if it has been moved")
	set.BoolVar(&c.Unattended, "unattended", false, "nobody can answer, so deny rather than ask")
	return set
}

func (c Command) words() []string {
	words := []string{c.Executable, "hook", "--host", c.Host}
	for _, option := range [][2]string{
		{"--config-dir", c.ConfigDir}, {"--state-dir", c.StateDir}, {"--host-dir", c.HostDir}, {"--settings", c.Settings},
	} {
		if option[1] != "" {
			words = append(words, option[:]...)
		}
	}
	if c.Unattended {
		words = append(words, "--unattended")
	}
	return words
}

// couldNotRun reaches the agent and the user when the executable is missing or dies.
const couldNotRun = "automode could not run, so the call is blocked. Tell the user to run automode install, or to remove this hook."

// posixLine runs the command in any Unix shell, fish included. If a gate fails, status 2 and a message
// block the call. Any other event fails with status 1, which no host takes for a refusal of the prompt.
func (c Command) posixLine(gate bool) string {
	line := c.join(func(word string) string {
		// Some hosts expand $NAME in their settings, whatever the quotes around it.
		return "'" + strings.NewReplacer("'", `'\''`, "$", "$''").Replace(word) + "'"
	})
	if gate {
		return line + ` || sh -c 'echo ` + couldNotRun + ` >&2; exit 2'`
	}
	return line + " || exit 1"
}

const (
	powerShellStart = "try { & "
	powerShellCheck = "; if ($LASTEXITCODE -eq 0) { exit 0 } } catch {}; "
)

// powerShellLine is posixLine for PowerShell.
func (c Command) powerShellLine(gate bool) string {
	line := powerShellStart + c.join(func(word string) string {
		return "'" + strings.ReplaceAll(word, "'", "''") + "'"
	}) + powerShellCheck
	if gate {
		return line + "[Console]::Error.WriteLine('" + couldNotRun + "'); exit 2"
	}
	return line + "exit 1"
}

// lineFor is the line for a host that fails closed by itself, in whatever shell it has on Windows.
func (c Command) lineFor(os string, gate bool) string {
	if os == "windows" {
		return c.join(func(word string) string { return `"` + word + `"` })
	}
	return c.posixLine(gate)
}

// join quotes the words that need it.
func (c Command) join(quote func(string) string) string {
	words := c.words()
	for i, word := range words {
		if strings.Trim(word, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._:-") != "" {
			words[i] = quote(word)
		}
	}
	return strings.Join(words, " ")
}

// commandOf reads the command in a hook entry, and reports whether it is automode's.
func commandOf(entry gjson.Result, m action.Machine) (Command, bool) {
	words := entryWords(entry, m.Home)
	if len(words) < 2 || words[1] != "hook" {
		return Command{}, false
	}
	c := Command{Executable: words[0]}
	_ = c.FlagSet().Parse(words[2:]) // an unknown flag makes the entry differ from ours, and is reported as that
	for name := range entry.Get("env").Keys() {
		c.KeyVariable = name.String()
	}
	// A renamed executable is known by its pins, or by being the one that is running.
	return c, strings.HasPrefix(path.Base(c.Executable), "automode") || c.Executable == m.Executable ||
		c.Host != "" && c.ConfigDir != "" && c.StateDir != ""
}

// entryWords returns the first command that an entry runs.
func entryWords(entry gjson.Result, home string) []string {
	line := entry.Get("command").String() + entry.Get("bash").String()
	if args := entry.Get("args"); args.Exists() {
		words := []string{entry.Get("exec").String() + line}
		for _, arg := range args.Array() {
			words = append(words, arg.String())
		}
		return words
	}
	if rest, ok := strings.CutPrefix(line, powerShellStart); ok {
		rest, _, _ = strings.Cut(rest, powerShellCheck)
		line = strings.ReplaceAll(rest, "''", `'\''`)
	}
	script, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return nil
	}
	for node := range syntax.Preorder(script) {
		if call, ok := node.(*syntax.CallExpr); ok {
			words, _ := expand.Fields(&expand.Config{Env: expand.ListEnviron("HOME=" + home)}, call.Args...)
			return words
		}
	}
	return nil
}
