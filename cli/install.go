package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"automode/action"
	"automode/cli/terminal"
	"automode/hook"
	"automode/settingsload"
)

func installCommand() *cli.Command {
	return &cli.Command{
		Name:      "install",
		Usage:     "register automode with your coding agents",
		ArgsUsage: "[AGENT...]",
		Description: "AGENT is claude, qwen, codex, gemini, copilot or cursor; by default, each one\n" +
			"that it finds. It offers a model for reviews, and tests that model first.\n" +
			"Without a terminal, offers are declined unless you pass --yes. A key is never\n" +
			"stored.\n\n" +
			example("automode install", "automode install --dry-run claude",
				"automode install --base-url http://localhost:11434/v1 --model qwen3:8b"),
		Flags: []cli.Flag{
			switchFlag("yes", "accept every offer", "y"),
			dryRunFlag(),
			&cli.StringFlag{Name: "base-url", Usage: "the `URL` of an OpenAI-compatible endpoint"},
			&cli.StringFlag{Name: "model", Usage: "the `NAME` of the model that reviews calls"},
			&cli.StringFlag{Name: "api-key-env", Usage: "the `VARIABLE` that holds the endpoint's key"},
			&cli.BoolFlag{Name: "send-code", Usage: "show the model scripts, or =false", DefaultText: "offer"},
			switchFlag("no-model", "do not look for a model"),
			switchFlag("unattended", "deny rather than ask"),
			hostFlag(), settingsFlag(), managedFlag(),
		},
		Action: withSetup(runInstall),
	}
}

// installer is one run of install.
type installer struct {
	*setup
	c       *cli.Context
	agents  []hook.Host
	managed bool
	answers *bufio.Reader

	// model is the classifier to save, if a new one was chosen. switched are the agents whose Switch was accepted.
	model    *modelChoice
	switched []hook.Host
}

func runInstall(c *cli.Context, s *setup) error {
	var err error
	in := &installer{setup: s, c: c, managed: c.Bool("managed"), answers: bufio.NewReader(os.Stdin)}
	if in.agents, err = namedAgents(c); err != nil {
		return err
	}
	if len(in.agents) == 0 {
		in.agents = slices.DeleteFunc(hook.All(), func(agent hook.Host) bool { return !s.isPresent(agent) })
	}
	if len(in.agents) == 0 {
		return errors.New("found no supported agent; name the ones to register with, as in: automode install claude")
	}
	if s.machine.Executable, err = lastingExecutable(s.machine.Executable); err != nil {
		return err
	}
	if in.settingsFile != "" {
		if _, err := os.Stat(in.settingsFile); err != nil {
			return fmt.Errorf("--settings: %w", err)
		}
	}
	// A broken file is refused before any question. The files are read again afterwards, since
	// an agent may have saved its settings in the meantime.
	if _, err := in.plan(); err != nil {
		return err
	}
	in.showPins()
	if err := in.chooseModel(); err != nil {
		return err
	}
	for _, agent := range in.agents {
		if change := agent.Wiring(in.site(in.managed)).Switch; change != nil && in.offer(change.Question) {
			in.switched = append(in.switched, agent)
		}
	}
	edit, err := in.plan()
	if err != nil {
		return err
	}
	if c.Bool("dry-run") {
		edit.preview(s.out)
		in.showNotices()
		return nil
	}
	if err := edit.commit(s.out); err != nil {
		return err
	}
	in.report()
	return nil
}

// lastingExecutable prefers the name on PATH, which outlives an upgrade, to the file that it leads to.
func lastingExecutable(running string) (string, error) {
	if strings.Contains(running, "/go-build") {
		return "", errors.New("this executable is temporary; build it with go install or go build, and run that")
	}
	if onPath, err := exec.LookPath("automode"); err == nil && sameFile(onPath, running) {
		return absolute(onPath), nil
	}
	return running, nil
}

// offer puts a question to the user. Where there is none, --yes answers it.
func (in *installer) offer(question string) bool {
	if !in.canAsk() {
		answer := "No: there is no terminal, and no --yes."
		if in.c.Bool("yes") {
			answer = "Yes."
		}
		in.out.Say("", question+" "+answer)
		return in.c.Bool("yes")
	}
	for {
		in.out.Printf("%s ", terminal.Wrap("", question+" [y/n]"))
		line, err := in.answers.ReadString('\n')
		answer := strings.ToLower(strings.TrimSpace(line))
		if yes := answer == "y" || answer == "yes"; yes || answer == "n" || answer == "no" || err != nil {
			return yes
		}
	}
}

func (in *installer) canAsk() bool { return !in.c.Bool("yes") && terminal.IsTerminal(os.Stdin) }

// command is what agent will be told to run. Managed hooks pin nothing: each user has their own files.
func (in *installer) command(agent hook.Host) hook.Command {
	command := hook.Command{
		Executable: in.machine.Executable, Host: agent.Name(), Settings: in.settingsFile, Unattended: in.c.Bool("unattended"),
		KeyVariable: in.classifierOf(agent).APIKeyEnv,
	}
	if in.model != nil {
		command.KeyVariable = in.model.KeyVariable
	}
	if !in.managed {
		command.ConfigDir, command.StateDir, command.HostDir = in.machine.ConfigDir, in.machine.StateDir, in.machine.HostDirs[agent.Name()]
	}
	return command
}

// classifierOf is the classifier that the saved settings give agent. With none, it is the one that ours give all.
func (in *installer) classifierOf(agent ...hook.Host) settingsload.Classifier {
	own := in.narrowed(agent...)
	if in.managed { // the administrator's own files are nobody else's
		own.machine.ConfigDir, own.hosts = in.machine.ManagedDir, nil
	}
	return own.open().Settings.Classifier
}

// plan makes every change in memory.
func (in *installer) plan() (*installEdit, error) {
	edit, err := in.startEdit(in.managed)
	if err != nil {
		return nil, err
	}
	if in.model != nil {
		if err := in.model.save(edit); err != nil {
			return nil, fmt.Errorf("%w\nNothing was changed. Mend that file, and run this again", err)
		}
	}
	for _, agent := range in.agents {
		err := hook.Register(agent, edit.site, in.command(agent))
		if wiring := agent.Wiring(edit.site); err == nil && wiring.Switch != nil && slices.Contains(in.switched, agent) {
			err = wiring.ApplySwitch(edit.site)
		}
		if err != nil {
			return nil, refusal(agent.Describe(in.machine), err)
		}
		if entry := (installedHost{agent.Name(), in.machine.HostDirs[agent.Name()]}); !slices.Contains(edit.record.Hosts, entry) {
			edit.record.Hosts = append(edit.record.Hosts, entry)
		}
	}
	return edit, nil
}

func refusal(host action.Host, cause error) error {
	return fmt.Errorf("%w\nNothing was changed. Mend that file, or name only agents other than %s", cause, host.Name)
}
