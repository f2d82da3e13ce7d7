package cli

import (
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"automode/action"
	"automode/cli/terminal"
	"automode/pipeline/classifier"
)

func defaultsCommand() *cli.Command {
	return &cli.Command{
		Name:        "defaults",
		Usage:       "print the built-in policy, as JSON",
		Description: example("automode defaults", "automode defaults --label git"),
		Flags:       []cli.Flag{hostFlag(), jsonFlag(), labelFlag()},
		Before:      noArguments,
		Action: func(c *cli.Context) error {
			return terminal.New(os.Stdout).JSON(labelled(classifier.Defaults(), c.String("label")))
		},
	}
}

func labelFlag() cli.Flag {
	return &cli.StringFlag{Name: "label", Usage: "only entries that start with `PREFIX`, in any letter case"}
}

// labelled keeps the entries that start with prefix.
func labelled(policy action.Policy, prefix string) action.Policy {
	prefix = strings.ToLower(prefix)
	for _, list := range []*[]string{&policy.Environment, &policy.Allow, &policy.SoftDeny, &policy.HardDeny} {
		kept := []string{}
		for _, entry := range *list {
			if strings.HasPrefix(strings.ToLower(entry), prefix) {
				kept = append(kept, entry)
			}
		}
		*list = kept
	}
	return policy
}
