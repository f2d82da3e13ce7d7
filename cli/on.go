package cli

import "github.com/urfave/cli/v2"

func onCommand() *cli.Command { return &cli.Command{Name: "on"} }
