package cli

import (
	"errors"

	"github.com/urfave/cli/v2"

	"automode/pipeline/state"
)

func offCommand() *cli.Command {
	return &cli.Command{
		Name:        "off",
		Usage:       "keep the hard rules, and leave the rest to the agent",
		Description: "Takes effect at once, in every conversation of every agent.\n\n" + example("automode off"),
		Before:      noArguments,
		Action: withSetup(func(_ *cli.Context, s *setup) error {
			if s.open().Settings.Forbid.Off {
				return errors.New("managed settings forbid automode off; ask your administrator")
			}
			if err := s.store().Set(state.Off); err != nil {
				return err
			}
			s.out.Say("", "automode is off. Deny rules, ask rules and forbidden calls still hold. The agent's own prompts "+
				"decide the rest; in a mode that has none, every call asks. To undo: automode on")
			return nil
		}),
	}
}
