package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/tidwall/gjson"
)

const (
	warmUps = 2
	// roundShare is the time that one scenario may take from each round. A slower one skips rounds.
	roundShare = 15 * time.Millisecond
	leastRuns  = 7
	runLimit   = 2 * time.Minute
)

// scenario is one row of the report.
type scenario struct {
	name string
	site *site
	argv []string
	// base is the scenario that this one is compared with.
	base *scenario
	// input prepares the nth run, untimed, and returns its event.
	input func(n int) ([]byte, error)
	// step is the step that must allow the call, and output what must be printed.
	step, output string
	// unchecked says that it is another's hook, whose answer is only reported.
	unchecked bool

	runs, stride int
	wall, cpu    []time.Duration
	peakBytes    int64
	answer       string
}

// outcome is what one process did.
type outcome struct {
	wall, cpu time.Duration
	status    int
	output    []byte
}

// measure runs the scenarios in a new order each round, so that all meet the same conditions.
func (b *bench) measure(ctx context.Context, scenarios []*scenario, rounds int) error {
	for _, s := range scenarios {
		if err := b.warmUp(ctx, s, rounds); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	log.Printf("timing %d scenarios", len(scenarios))
	order := slices.Clone(scenarios)
	for round := range rounds {
		rand.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for _, s := range order {
			if round%s.stride != 0 {
				continue
			}
			if err := s.sample(ctx); err != nil {
				return fmt.Errorf("%s: %w", s.name, err)
			}
		}
	}
	for _, s := range scenarios {
		got, err := s.execute(ctx, b.program("peak"))
		if err == nil {
			s.peakBytes, err = strconv.ParseInt(string(got.output), 10, 64)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return nil
}

func (b *bench) warmUp(ctx context.Context, s *scenario, rounds int) error {
	if err := b.create(s.site); err != nil {
		return err
	}
	fastest := runLimit
	for range warmUps {
		got, err := s.execute(ctx)
		if err != nil {
			return err
		}
		fastest = min(fastest, got.cpu)
	}
	s.stride = max(min(int(fastest/roundShare), rounds/leastRuns), 1)
	return nil
}

func (s *scenario) sample(ctx context.Context) error {
	logged := s.site.lastLogLine()
	got, err := s.execute(ctx)
	if err != nil {
		return err
	}
	s.wall, s.cpu = append(s.wall, got.wall), append(s.cpu, got.cpu)
	switch {
	case s.unchecked && got.status != 0:
		s.answer = fmt.Sprint("status ", got.status)
	case s.unchecked:
		if s.answer = gjson.GetBytes(got.output, "hookSpecificOutput.permissionDecision").Str; s.answer == "" {
			s.answer = "no opinion"
		}
	case got.status != 0 || !bytes.Contains(got.output, []byte(s.output)):
		return fmt.Errorf("want status 0 and %q, got status %d and:\n%.2000s", s.output, got.status, got.output)
	case s.step != "":
		// Some hosts are told of an approval by silence, but the log has them all.
		line := s.site.lastLogLine()
		s.answer = gjson.Get(line, "step").Str
		if line == logged || gjson.Get(line, "decision").Str != "allow" || s.step != anyStep && s.answer != s.step {
			return fmt.Errorf("want a new approval by the step %s, but the log ends:\n%s", s.step, line)
		}
	}
	return nil
}

// execute runs the scenario once. Its input and output are files, so that no copying of ours is timed.
func (s *scenario) execute(ctx context.Context, wrapper ...string) (outcome, error) {
	var event []byte
	var err error
	if s.runs++; s.input != nil {
		if event, err = s.input(s.runs); err != nil {
			return outcome{}, err
		}
	}
	inPath, outPath := filepath.Join(s.site.dir, "event.json"), filepath.Join(s.site.dir, "output")
	if err := replaceFile(inPath, event); err != nil {
		return outcome{}, err
	}
	_ = os.Remove(outPath) // truncating can wait for the disk
	in, err := os.Open(inPath)
	if err != nil {
		return outcome{}, err
	}
	defer in.Close()
	out, err := os.Create(outPath)
	if err != nil {
		return outcome{}, err
	}
	defer out.Close()

	ctx, cancel := context.WithTimeout(ctx, runLimit)
	defer cancel()
	command := s.site.command(ctx, slices.Concat(wrapper, s.argv)...)
	command.Stdin, command.Stdout, command.Stderr = in, out, out
	start := time.Now()
	err = command.Run()
	wall := time.Since(start)
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited || ctx.Err() != nil {
		return outcome{}, errors.Join(ctx.Err(), err)
	}
	output, err := io.ReadAll(io.NewSectionReader(out, 0, 1<<20))
	state := command.ProcessState
	return outcome{wall: wall, cpu: state.UserTime() + state.SystemTime(), status: state.ExitCode(), output: output}, err
}
