package cli

import (
	"cmp"
	"errors"
	"os"

	"github.com/urfave/cli/v2"

	"automode/schemas"
)

func schemaCommand() *cli.Command {
	return &cli.Command{
		Name:      "schema",
		Usage:     "print a JSON Schema",
		ArgsUsage: "[NAME]",
		Description: "NAME is settings (the default), event, answer, denied (what onDenied reads),\nquick-verdict or reasoned-verdict (the model's two answers).\n\n" +
			example("automode schema > ~/.config/automode/schema.json", "automode schema event"),
		Flags: []cli.Flag{&cli.StringFlag{Name: "host", Usage: "no effect: a schema serves every `AGENT`"}, jsonFlag()},
		Action: func(c *cli.Context) error {
			if c.NArg() > 1 {
				return errors.New("name one schema, as in: automode schema event")
			}
			text, err := schemas.Named(cmp.Or(c.Args().First(), "settings"))
			if err == nil {
				_, err = os.Stdout.Write(text)
			}
			return err
		},
	}
}
