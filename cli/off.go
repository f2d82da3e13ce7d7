package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"automode/action"
)

func offCommand() *cli.Command {
	return &cli.Command{
		Name:        "off",
		Usage:       "keep the hard rules, and leave the rest to the agent",
		Description: "Takes effect at once, in every conversation.\n\n" + example("automode off", "automode off --host qwen"),
		Flags:       []cli.Flag{hostFlag()},
		Before:      noArguments,
		Action: withSetup(func(_ *cli.Context, s *setup) error {
			if s.open().Settings.Forbid.Off {
				return errors.New("managed settings forbid automode off; ask your administrator")
			}
			if err := s.switchHosts(true); err != nil {
				return err
			}
			s.out.Say("", "automode is off"+s.where()+". Deny rules, ask rules and forbidden calls still hold. The agent's own prompts "+
				"decide the rest; in a mode that has none, every call asks. To undo: automode on")
			return nil
		}),
	}
}

// switchHosts switches automode in the chosen agents, and leaves the others as they are.
func (s *setup) switchHosts(off bool) error {
	var names []string
	for _, host := range s.all {
		chosen := slices.ContainsFunc(s.hosts, func(other action.Host) bool { return other.Name == host.Name })
		if chosen && off || !chosen && s.store().IsOff(host.Name) {
			names = append(names, host.Name)
		}
	}
	return s.store().SetOff(names)
}

// where names the agent that --host chose, if any, to end a sentence.
func (s *setup) where() string {
	if len(s.hosts) == len(s.all) {
		return ""
	}
	return " in " + s.hosts[0].Title
}

// partlyOff names the chosen agents in which automode is off, for a gate that is not off in all.
func (s *setup) partlyOff() string {
	var titles []string
	for _, host := range s.hosts {
		if s.store().IsOff(host.Name) {
			titles = append(titles, host.Title)
		}
	}
	return strings.Join(titles, ", ")
}
