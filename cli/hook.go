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

// ranAsHook runs a well-formed hook command line. Setting up the other commands first would add a
// tenth to every call.
func ranAsHook(args []string) bool {
	if len(args) < 2 || args[1] != "hook" {
		return false
	}
	var options hook.Command
	if set := options.FlagSet(); set.Parse(args[2:]) != nil || set.NArg() > 0 {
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
	new(hook.Command).FlagSet().VisitAll(func(f *flag.Flag) {
		if f.DefValue == "" {
			command.Flags = append(command.Flags, &cli.StringFlag{Name: f.Name, Usage: f.Usage})
		} else {
			command.Flags = append(command.Flags, switchFlag(f.Name, f.Usage))
		}
	})
	return command
}

// runHook sees to it that exactly one answer is given, in time, whatever goes wrong. A host takes
// a crash or a hang as leave to run the tool.
func runHook(o hook.Command) {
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
	host, err := hook.Recognize(raw, o.Host)
	if err != nil {
		reply.refuse(errors.Join(readErr, err))
	}
	machine, machineErr := pinnedMachine(o)
	event, err := host.Parse(raw, machine, os.Getenv)
	if o.Unattended {
		event.Unattended, event.CannotAsk = true, true
	}
	reply.address(host, event)
	if err := cmp.Or(readErr, machineErr, err); err != nil {
		reply.refuse(err)
	}

	// The review must give up early enough for its failure to be recorded and answered.
	ctx, cancel := context.WithDeadline(context.Background(), start.Add(hookDeadline*9/10))
	defer cancel()
	run := hookRun{ctx: ctx, start: start, machine: machine, host: host, event: event, settingsFile: absolute(o.Settings)}
	answer, err := run.answer()
	if err != nil {
		reply.refuse(err)
	}
	reply.send(answer)
}

// pinnedMachine takes the places of files from the command line alone, since an agent can write
// the .env file that some hosts put in a hook's environment.
func pinnedMachine(o hook.Command) (action.Machine, error) {
	machine, err := defaultMachine()
	if err != nil {
		return machine, err
	}
	if o.ConfigDir != "" {
		machine.ConfigDir = absolute(o.ConfigDir)
	}
	if o.StateDir != "" {
		machine.StateDir = absolute(o.StateDir)
	}
	if o.HostDir != "" {
		machine.HostDirs[o.Host] = absolute(o.HostDir)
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
