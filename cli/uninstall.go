package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"automode/hook"
)

func uninstallCommand() *cli.Command {
	return &cli.Command{
		Name:      "uninstall",
		Usage:     "undo what install did",
		ArgsUsage: "[AGENT...]",
		Description: "Whatever you have changed since stays, and so does the log. The model that\n" +
			"install saved goes with the last agent.\n\n" + example("automode uninstall", "automode uninstall --dry-run codex"),
		Flags:  []cli.Flag{hostFlag(), dryRunFlag(), managedFlag()},
		Action: withSetup(runUninstall),
	}
}

func runUninstall(c *cli.Context, s *setup) error {
	agents, err := namedAgents(c)
	if err != nil {
		return err
	}
	edit, err := s.startEdit(c.Bool("managed"))
	if err != nil {
		return err
	}
	named := len(agents) > 0
	if !named {
		agents = hook.All()
	}
	// These are the agents that install told the user to launch without their own checks.
	guarded := slices.DeleteFunc(slices.Clone(agents), func(agent hook.Host) bool {
		return !strings.Contains(agent.Wiring(edit.site).Launch, "--yolo") || !s.isRegistered(agent, edit.site.Managed)
	})
	for _, agent := range agents {
		recorded := slices.ContainsFunc(edit.record.Hosts, func(host installedHost) bool { return host.Name == agent.Name() })
		if err := edit.unregister(agent); err != nil && (named || recorded) {
			return refusal(agent.Describe(s.machine), err)
		} else if err != nil {
			s.errs.Say("Skipped: ", err.Error())
		}
	}
	if len(edit.record.Hosts) == 0 && edit.saved.Before != nil {
		settings, err := edit.ownSettings()
		if err != nil {
			return fmt.Errorf("%w\nNothing was changed. Mend that file, and run this again", err)
		}
		settings.Finish()
	}
	if c.Bool("dry-run") {
		edit.preview(s.out)
		return nil
	}
	if err := edit.commit(s.out); err != nil {
		return err
	}
	if _, err := os.Stat(s.machine.StateDir); err == nil && len(edit.record.Hosts) == 0 && !edit.site.Managed {
		s.out.Say("", "The log and state are still in "+s.machine.StateDir+".")
	}
	for _, agent := range agents {
		switch title := agent.Describe(s.machine).Title; {
		case s.isRegistered(agent, true):
			s.out.Say("", title+" still has a managed registration. To remove it: automode uninstall --managed")
		case slices.Contains(guarded, agent) && !s.isRegistered(agent, false):
			s.out.Say("", "Stop launching "+title+" with --yolo: nothing checks its calls there now.")
		}
	}
	return nil
}

// unregister removes automode from the agent's folder, and from each other folder of that agent
// that install has used.
func (e *installEdit) unregister(agent hook.Host) error {
	dirs := []string{e.site.Machine.HostDirs[agent.Name()]}
	e.record.Hosts = slices.DeleteFunc(e.record.Hosts, func(host installedHost) bool {
		if host.Name == agent.Name() && !slices.Contains(dirs, host.Dir) {
			dirs = append(dirs, host.Dir)
		}
		return host.Name == agent.Name()
	})
	for _, dir := range dirs {
		site := e.site
		site.Machine.HostDirs = map[string]string{}
		if dir != "" {
			site.Machine.HostDirs[agent.Name()] = dir
		}
		if err := hook.Unregister(agent, site); err != nil {
			return err
		}
	}
	return nil
}
