package cli

import "github.com/urfave/cli/v2"

func offCommand() *cli.Command { return &cli.Command{Name: "off"} }
