package cli

import (
	"github.com/urfave/cli/v2"

	"automode/pipeline/state"
)

func onCommand() *cli.Command {
	return &cli.Command{
		Name:        "on",
		Usage:       "approve and review calls again, after automode off",
		Description: example("automode on"),
		Action: func(c *cli.Context) error {
			s, err := newSetup(c)
			if err != nil {
				return err
			}
			if err := s.store().Clear(state.Off); err != nil {
				return err
			}
			s.out.Say("", "automode is on.")
			return nil
		},
	}
}
