package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/tidwall/gjson"
	"github.com/urfave/cli/v2"

	"automode/action"
	"automode/hook"
)

const (
	maxEventBytes = 64 << 20
	// eventWait is how long the host may take to send its event.
	eventWait = 5 * time.Second
	// blockingStatus is the exit status that every host takes as a refusal.
	blockingStatus = 2
)

// hookDeadline is a variable so that tests need not wait for it.
var hookDeadline = action.HookDeadline

// hookOptions are the hook's flags.
type hookOptions struct {
	host, settings, configDir, stateDir, hostDir string
	unattended                                   bool
}

func (o *hookOptions) flagSet() *flag.FlagSet {
	set := flag.NewFlagSet("hook", flag.ContinueOnError)
	set.SetOutput(io.Discard)
	set.StringVar(&o.host, "host", "", "the `AGENT` that sends the event (default: recognise it)")
	set.StringVar(&o.settings, "settings", "", "read automode settings from `FILE` too")
	set.StringVar(&o.configDir, "config-dir", "", "the `DIR` of the user's automode settings")
	set.StringVar(&o.stateDir, "state-dir", "", "the `DIR` of automode's state")
	set.StringVar(&o.hostDir, "host-dir", "", "the agent's own user `DIR`, if it has been moved")
	set.BoolVar(&o.unattended, "unattended", false, "nobody can answer, so deny rather than ask")
	return set
}

// ranAsHook runs a well-formed hook command line. Setting up the other commands first would add a
// tenth to every call.
func ranAsHook(args []string) bool {
	if len(args) < 2 || args[1] != "hook" {
		return false
	}
	var options hookOptions
	if set := options.flagSet(); set.Parse(args[2:]) != nil || set.NArg() > 0 {
		return false
	}
	runHook(options)
	return true
}

// hookCommand gives the help, and refuses the command lines that ranAsHook has passed over.
func hookCommand() *cli.Command {
	command := &cli.Command{
		Name:         "hook",
		Usage:        "read one event from an agent and answer it",
		Description:  "automode install registers this command with each agent.\n\n" + example("automode hook --host claude < event.json"),
		OnUsageError: func(_ *cli.Context, err error, _ bool) error { return cli.Exit(err, blockingStatus) },
		Action: func(*cli.Context) error {
			return cli.Exit("hook takes only options; the event goes to its standard input", blockingStatus)
		},
	}
	new(hookOptions).flagSet().VisitAll(func(f *flag.Flag) {
		if f.DefValue == "" {
			command.Flags = append(command.Flags, &cli.StringFlag{Name: f.Name, Usage: f.Usage})
		} else {
			command.Flags = append(command.Flags, &cli.BoolFlag{Name: f.Name, Usage: f.Usage, DisableDefaultText: true})
		}
	})
	return command
}

// runHook sees to it that exactly one answer is given, in time, whatever goes wrong. A host takes
// a crash or a hang as leave to run the tool.
func runHook(o hookOptions) {
	reply := &reply{}
	defer func() {
		if cause := recover(); cause != nil {
			reply.refuse(fmt.Errorf("internal fault: %v", cause))
		}
	}()
	start := time.Now()
	watchdog := time.AfterFunc(min(eventWait, hookDeadline), func() { reply.refuse(errors.New("it ran out of time")) })
	defer watchdog.Stop()

	raw, readErr := readEvent(os.Stdin)
	watchdog.Reset(hookDeadline - time.Since(start))
	host, err := hook.Recognize(raw, o.host)
	if err != nil {
		reply.refuse(errors.Join(readErr, err))
	}
	machine, machineErr := o.pinnedMachine()
	event, err := host.Parse(raw, machine, os.Getenv)
	if o.unattended {
		event.Unattended, event.CannotAsk = true, true
	}
	reply.address(host, event)
	if err := cmp.Or(readErr, machineErr, err); err != nil {
		reply.refuse(err)
	}

	// The review must give up early enough for its failure to be recorded and answered.
	ctx, cancel := context.WithDeadline(context.Background(), start.Add(hookDeadline*9/10))
	defer cancel()
	run := hookRun{ctx: ctx, start: start, machine: machine, host: host, event: event, settingsFile: absolute(o.settings)}
	answer, err := run.answer()
	if err != nil {
		reply.refuse(err)
	}
	reply.send(answer)
}

// pinnedMachine takes the places of files from the command line alone, since an agent can write
// the .env file that some hosts put in a hook's environment.
func (o hookOptions) pinnedMachine() (action.Machine, error) {
	machine, err := defaultMachine()
	if err != nil {
		return machine, err
	}
	if o.configDir != "" {
		machine.ConfigDir = absolute(o.configDir)
	}
	if o.stateDir != "" {
		machine.StateDir = absolute(o.stateDir)
	}
	if o.hostDir != "" {
		machine.HostDirs[o.host] = absolute(o.hostDir)
	}
	return machine, nil
}

// readEvent reads to the end of the input, or of a usual event: a host may leave the pipe open.
func readEvent(in io.Reader) ([]byte, error) {
	first := make([]byte, 16<<10)
	n, err := in.Read(first)
	if errors.Is(err, io.EOF) || gjson.ValidBytes(first[:n]) {
		return first[:n], nil
	} else if err != nil {
		return first[:n], fmt.Errorf("cannot read the event: %w", err)
	}
	raw, err := io.ReadAll(io.LimitReader(io.MultiReader(bytes.NewReader(first[:n]), in), maxEventBytes+1))
	if len(raw) > maxEventBytes {
		return first[:n], fmt.Errorf("the event is larger than the limit of %d MB", maxEventBytes>>20)
	}
	return raw, err
}
