// Package cli holds the commands, one to a file, and wires the other packages together.
package cli

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"automode/cli/terminal"
)

// version is set by the release script.
var version = "0.1.0"

// errReported ends a command with status 1 after it has printed its own findings.
var errReported = errors.New("already reported")

// Main runs the command line and returns the exit status.
func Main(args []string) int {
	if ranAsHook(args) {
		return 0
	}
	app := &cli.App{
		Name:                      "automode",
		Usage:                     "allow, deny or ask before each tool call of a coding agent",
		Description:               example("automode check 'git status && rm -rf build'", "automode install"),
		Version:                   version,
		EnableBashCompletion:      true,
		Suggest:                   true,
		DisableSliceFlagSeparator: true,
		OnUsageError:              pointToHelp,
		ExitErrHandler:            func(*cli.Context, error) {},
		Commands: []*cli.Command{
			hookCommand(), checkCommand(),
			installCommand(), uninstallCommand(), doctorCommand(), onCommand(), offCommand(),
			denialsCommand(), retryCommand(), logCommand(), replayCommand(),
			configCommand(), defaultsCommand(), trustCommand(), critiqueCommand(), evalCommand(), schemaCommand(),
		},
	}
	for _, command := range app.Commands {
		if command.OnUsageError == nil {
			command.OnUsageError = pointToHelp
		}
	}
	err := app.Run(optionsFirst(app, args))
	if err == nil {
		return 0
	}
	if !errors.Is(err, errReported) {
		fmt.Fprintln(os.Stderr, "automode:", terminal.Text(err.Error()))
	}
	if coded, ok := errors.AsType[cli.ExitCoder](err); ok {
		return coded.ExitCode()
	}
	return 1
}

// pointToHelp keeps a mistake from scrolling away under the whole help.
func pointToHelp(c *cli.Context, err error, _ bool) error {
	return fmt.Errorf("%w; see %s --help", err, c.Command.HelpName)
}

// example formats the examples that end a command's help.
func example(lines ...string) string {
	return "Example:\n  " + strings.Join(lines, "\n  ")
}
