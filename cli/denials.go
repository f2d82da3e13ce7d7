package cli

import "github.com/urfave/cli/v2"

func denialsCommand() *cli.Command { return &cli.Command{Name: "denials"} }
