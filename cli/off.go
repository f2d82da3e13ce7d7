package cli

import (
	"errors"

	"github.com/urfave/cli/v2"

	"automode/pipeline/state"
)

func offCommand() *cli.Command {
	return &cli.Command{
		Name:        "off",
		Usage:       "keep the hard rules, and leave all else to the agent's own prompts",
		Description: "Takes effect at once, in every conversation.\n\n" + example("automode off"),
		Action: func(c *cli.Context) error {
			s, err := newSetup(c)
			if err != nil {
				return err
			}
			if s.open().Settings.Forbid.Off {
				return errors.New("managed settings forbid automode off; ask your administrator")
			}
			if err := s.store().Set(state.Off); err != nil {
				return err
			}
			s.out.Say("", "automode is off. Deny rules, ask rules and forbidden calls still hold. The agent's own prompts "+
				"decide the rest; in a mode that has none, every call asks. To undo: automode on")
			return nil
		},
	}
}
