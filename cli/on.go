package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"automode/hook"
	"automode/pipeline/state"
)

func onCommand() *cli.Command {
	return &cli.Command{
		Name:        "on",
		Usage:       "approve and review calls again, after automode off",
		Description: example("automode on"),
		Before:      noArguments,
		Action: withSetup(func(_ *cli.Context, s *setup) error {
			if err := s.store().Clear(state.Off); err != nil {
				return err
			}
			if slices.ContainsFunc(hook.All(), func(agent hook.Host) bool { return s.isRegistered(agent, false) || s.isRegistered(agent, true) }) {
				s.out.Say("", "automode is on.")
			} else {
				s.out.Say("", "automode is on, but no agent's settings name it. Run: automode install")
			}
			return nil
		}),
	}
}
