package cli

import "github.com/urfave/cli/v2"

func critiqueCommand() *cli.Command { return &cli.Command{Name: "critique"} }
