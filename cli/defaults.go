package cli

import "github.com/urfave/cli/v2"

func defaultsCommand() *cli.Command { return &cli.Command{Name: "defaults"} }
