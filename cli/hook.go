package cli

import "github.com/urfave/cli/v2"

func hookCommand() *cli.Command { return &cli.Command{Name: "hook"} }
