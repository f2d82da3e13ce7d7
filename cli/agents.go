package cli

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"automode/hook"
	"automode/hook/confedit"
)

// namedAgents returns the agents that --host and the command's arguments name.
func namedAgents(c *cli.Context) ([]hook.Host, error) {
	var agents []hook.Host
	names := c.Args().Slice()
	if c.IsSet("host") {
		names = append(names, c.String("host"))
	}
	for _, name := range names {
		if strings.HasPrefix(name, "-") {
			return nil, fmt.Errorf("unknown option %s: see automode %s --help", name, c.Command.Name)
		}
		agent, err := hook.Named(name)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(agents, agent) {
			agents = append(agents, agent)
		}
	}
	return agents, nil
}

// isPresent reports whether the agent has a user folder or an executable on PATH.
func (s *setup) isPresent(agent hook.Host) bool {
	if _, err := os.Stat(agent.Describe(s.machine).Dir); err == nil {
		return true
	}
	return slices.ContainsFunc(agent.Wiring(s.site(false)).Programs, func(program string) bool {
		_, err := exec.LookPath(program)
		return err == nil
	})
}

// site is a fresh view of the agents' files, for reading only.
func (s *setup) site(managed bool) hook.Site {
	return hook.Site{Machine: s.machine, Managed: managed, Dir: s.dir, Getenv: os.Getenv, Files: confedit.New(readConfig, nil)}
}

// isRegistered reports whether the user's or the managed files of agent name automode.
func (s *setup) isRegistered(agent hook.Host, managed bool) bool {
	entries, _, _ := hook.Inspect(agent, s.site(managed)) // doctor reports a file that cannot be read
	return len(entries) > 0
}
