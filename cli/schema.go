package cli

import "github.com/urfave/cli/v2"

func schemaCommand() *cli.Command { return &cli.Command{Name: "schema"} }
