package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"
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

func hookCommand() *cli.Command {
	return &cli.Command{
		Name:        "hook",
		Usage:       "read one event from an agent and answer it",
		Description: "automode install registers this command with each agent.\n\n" + example("automode hook --host claude < event.json"),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "host", Usage: "the `AGENT` that sends the event (default: recognise it)"},
			settingsFlag(),
			&cli.StringFlag{Name: "config-dir", Usage: "the `DIR` of the user's automode settings"},
			&cli.StringFlag{Name: "state-dir", Usage: "the `DIR` of automode's state"},
			&cli.StringFlag{Name: "host-dir", Usage: "the agent's own user `DIR`, if it has been moved"},
			&cli.BoolFlag{Name: "unattended", Usage: "nobody can answer, so deny rather than ask"},
		},
		OnUsageError: func(_ *cli.Context, err error, _ bool) error { return cli.Exit(err, blockingStatus) },
		Action:       runHook,
	}
}

// runHook sees to it that exactly one answer is given, in time, whatever goes wrong. A host takes
// a crash or a hang as leave to run the tool.
func runHook(c *cli.Context) error {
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
	host, err := hook.Recognize(raw, c.String("host"))
	if err != nil {
		reply.refuse(errors.Join(readErr, err))
	}
	machine, machineErr := pinnedMachine(c)
	event, err := host.Parse(raw, machine, os.Getenv)
	if c.Bool("unattended") {
		event.Unattended, event.CannotAsk = true, true
	}
	reply.address(host, event)
	if err := firstError(readErr, machineErr, err); err != nil {
		reply.refuse(err)
	}

	// The review must give up early enough for its failure to be recorded and answered.
	ctx, cancel := context.WithDeadline(context.Background(), start.Add(hookDeadline*9/10))
	defer cancel()
	run := hookRun{ctx: ctx, start: start, machine: machine, host: host, event: event, settingsFile: absolute(c.String("settings"))}
	answer, err := run.answer()
	if err != nil {
		reply.refuse(err)
	}
	reply.send(answer)
	return nil
}

// pinnedMachine takes the places of files from the command line alone, since an agent can write
// the .env file that some hosts put in a hook's environment.
func pinnedMachine(c *cli.Context) (action.Machine, error) {
	machine, err := defaultMachine()
	if err != nil {
		return machine, err
	}
	if dir := c.String("config-dir"); dir != "" {
		machine.ConfigDir = absolute(dir)
	}
	if dir := c.String("state-dir"); dir != "" {
		machine.StateDir = absolute(dir)
	}
	if dir := c.String("host-dir"); dir != "" {
		machine.HostDirs[c.String("host")] = absolute(dir)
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

func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// reply is the hook's one answer. Whoever gives it keeps the lock, so that nobody gives another.
type reply struct {
	lock  sync.Mutex
	host  hook.Host
	event action.Event
}

func (r *reply) address(host hook.Host, event action.Event) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.host, r.event = host, event
}

func (r *reply) send(answer action.Answer) {
	r.lock.Lock()
	r.print(answer)
}

// refuse denies the call, since nobody knows what its verdict would have been, and exits.
func (r *reply) refuse(cause error) {
	r.lock.Lock()
	reason := "automode could not check this call, so it is blocked for safety: " + cause.Error()
	switch {
	case r.host == nil || r.event.Kind == "":
		fmt.Fprintln(os.Stderr, reason)
		os.Exit(blockingStatus)
	case r.event.Kind == action.BeforeCall:
		r.print(action.Answer{Verdict: action.Verdict{Decision: action.Deny, Step: action.StepFault, Reason: reason}})
	default:
		r.print(action.Answer{Verdict: action.Verdict{Decision: action.NoOpinion}, Notice: "automode: " + cause.Error()})
	}
	os.Exit(0)
}

func (r *reply) print(answer action.Answer) {
	if text := r.host.Answer(r.event, answer); len(text) > 0 {
		_, _ = os.Stdout.Write(text) // a host that has stopped listening cannot be told
	}
}
