// Command automode is a hook that answers allow, deny or ask before each tool call of a coding agent.
package main

import (
	"os"

	"automode/cli"
)

func main() {
	os.Exit(cli.Main(os.Args))
}
