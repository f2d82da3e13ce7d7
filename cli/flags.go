package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"
)

// switchFlag is a flag without a value, whose help need not say that it is off by default.
func switchFlag(name, usage string, aliases ...string) cli.Flag {
	return &cli.BoolFlag{Name: name, Usage: usage, Aliases: aliases, DisableDefaultText: true}
}

func hostFlag() cli.Flag {
	return &cli.StringFlag{Name: "host", Usage: "only this `AGENT`, such as claude or qwen"}
}

func settingsFlag() cli.Flag {
	return &cli.StringFlag{Name: "settings", Usage: "read automode settings from `FILE` too", TakesFile: true}
}

func jsonFlag() cli.Flag    { return switchFlag("json", "print JSON") }
func managedFlag() cli.Flag { return switchFlag("managed", "use the files that serve every user") }
func dryRunFlag() cli.Flag  { return switchFlag("dry-run", "show the changes, and make none") }

// sinceFlag is read with Context.Duration.
func sinceFlag() cli.Flag {
	return &cli.GenericFlag{Name: "since", Usage: "only the last `TIME`: 90m, 24h, 7d", Value: new(span), DefaultText: "all"}
}

// span is a duration that may be given in days.
type span time.Duration

func (s *span) String() string { return time.Duration(*s).String() }

func (s *span) Set(text string) error {
	length, err := time.ParseDuration(text)
	if number, inDays := strings.CutSuffix(text, "d"); inDays {
		var days uint64
		days, err = strconv.ParseUint(number, 10, 16)
		length = time.Duration(days) * 24 * time.Hour
	}
	if err != nil || length < 0 {
		return errors.New("write it as 90m, 24h or 7d")
	}
	*s = span(length)
	return nil
}

// flags returns --host, --settings and --json, then more.
func flags(more ...cli.Flag) []cli.Flag {
	return append([]cli.Flag{hostFlag(), settingsFlag(), jsonFlag()}, more...)
}

// optionsFirst moves a command's options before its operands, since the parser stops at the first of those.
func optionsFirst(app *cli.App, args []string) []string {
	if len(args) < 3 || app.Command(args[1]) == nil || args[len(args)-1] == "--generate-bash-completion" {
		return args
	}
	known := app.Command(args[1]).Flags
	options := slices.Clone(args[:2])
	var operands []string
	for i := 2; i < len(args); i++ {
		name, _, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		at := slices.IndexFunc(known, func(f cli.Flag) bool { return slices.Contains(f.Names(), name) })
		if args[i] == "--" {
			return slices.Concat(options, args[i:i+1], operands, args[i+1:])
		}
		if at < 0 || !strings.HasPrefix(args[i], "-") {
			operands = append(operands, args[i])
			continue
		}
		options = append(options, args[i])
		if _, isSwitch := known[at].(*cli.BoolFlag); !isSwitch && !hasValue {
			if i++; i == len(args) {
				return options // the parser says that the value is missing
			}
			options = append(options, args[i])
		}
	}
	return append(options, operands...)
}

func noArguments(c *cli.Context) error {
	if c.Args().Present() {
		return fmt.Errorf("unexpected argument %q: see automode %s --help", c.Args().First(), c.Command.Name)
	}
	return nil
}
