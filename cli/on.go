package cli

import (
	"slices"

	"github.com/urfave/cli/v2"

	"automode/hook"
)

func onCommand() *cli.Command {
	return &cli.Command{
		Name:        "on",
		Usage:       "approve and review calls again, after automode off",
		Description: example("automode on", "automode on --host qwen"),
		Flags:       []cli.Flag{hostFlag()},
		Before:      noArguments,
		Action: withSetup(func(_ *cli.Context, s *setup) error {
			if err := s.switchHosts(false); err != nil {
				return err
			}
			if slices.ContainsFunc(hook.All(), func(agent hook.Host) bool { return s.isRegistered(agent, false) || s.isRegistered(agent, true) }) {
				s.out.Say("", "automode is on"+s.where()+".")
			} else {
				s.out.Say("", "automode is on"+s.where()+", but no agent's settings name it. Run: automode install")
			}
			return nil
		}),
	}
}
