package cli

import "github.com/urfave/cli/v2"

func retryCommand() *cli.Command { return &cli.Command{Name: "retry"} }
