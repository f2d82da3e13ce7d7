package cli

import (
	"github.com/urfave/cli/v2"

	"automode/pipeline/classifier"
)

func configCommand() *cli.Command {
	return &cli.Command{
		Name:  "config",
		Usage: "print the policy in force here, as JSON",
		Description: "Merges every layer of settings with the built-in entries. Notices about the\nsettings go to standard error.\n\n" +
			example("automode config", "automode config --host qwen --label 'Source control'"),
		Flags:  flags(labelFlag()),
		Before: noArguments,
		Action: withSetup(func(c *cli.Context, s *setup) error {
			gate := s.open()
			for _, notice := range gate.Notices() {
				s.errs.Say("Notice: ", notice)
			}
			if gate.Broken != nil {
				return gate.Broken
			}
			return s.out.JSON(labelled(gate.Settings.Policy.Expand(classifier.Defaults()), c.String("label")))
		}),
	}
}
