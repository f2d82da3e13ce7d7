// Bench times whole processes, interleaved in one run: automode, an empty Go program, and any
// other hooks for Claude Code that are named on the command line. Run it from the repository:
//
//	go run ./scripts/bench [-run REGEXP] [-rounds N] [-home DIR] [NAME=COMMAND…]
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"net/http/httptest"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// bench is one run.
type bench struct {
	dir, modelURL string
	// seed is copied into each home directory, if it is set.
	seed fs.FS
}

// rival is another hook.
type rival struct {
	name string
	argv []string
}

func main() {
	log.SetFlags(0)
	pattern := flag.String("run", "", "time only the scenarios whose names match `REGEXP`, and those that they are compared with")
	rounds := flag.Int("rounds", 200, "run each scenario `N` times, or fewer if it is slow")
	home := flag.String("home", "", "copy `DIR` into each temporary home, to configure the other hooks")
	keep := flag.Bool("keep", false, "keep the temporary files, for profiling")
	flag.Usage = func() {
		log.Print("usage: go run ./scripts/bench [OPTION…] [NAME=COMMAND…]\n\nCOMMAND is another hook. It is split at spaces, and run without a shell.\n\n")
		flag.PrintDefaults()
	}
	flag.Parse()
	if err := run(*pattern, max(*rounds, 1), *home, *keep, flag.Args()); err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(pattern string, rounds int, home string, keep bool, arguments []string) error {
	chosen, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	rivals, err := parseRivals(arguments)
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	model := httptest.NewServer(instantModel{})
	defer model.Close()

	b := &bench{modelURL: model.URL + "/v1"}
	if home != "" {
		b.seed = os.DirFS(home)
	}
	if b.dir, err = os.MkdirTemp("", "automode-bench-"); err != nil {
		return err
	}
	if keep {
		log.Print("keeping ", b.dir)
	} else {
		defer os.RemoveAll(b.dir)
	}
	scenarios := choose(b.scenarios(rivals), chosen)
	if len(scenarios) == 0 {
		return fmt.Errorf("no scenario matches %q", pattern)
	}
	scenarios = append([]*scenario{b.floor()}, scenarios...)
	if err := b.build(ctx); err != nil {
		return err
	}
	if err := b.measure(ctx, scenarios, rounds); err != nil {
		return err
	}
	return report(os.Stdout, scenarios)
}

func parseRivals(arguments []string) ([]rival, error) {
	var rivals []rival
	for _, argument := range arguments {
		name, command, _ := strings.Cut(argument, "=")
		argv := strings.Fields(command)
		if name == "" || len(argv) == 0 {
			return nil, fmt.Errorf("%q is not NAME=COMMAND; options come first", argument)
		}
		program, err := exec.LookPath(argv[0])
		if err == nil {
			argv[0], err = filepath.Abs(program)
		}
		if err != nil {
			return nil, err
		}
		rivals = append(rivals, rival{name, argv})
	}
	return rivals, nil
}

func choose(all []*scenario, pattern *regexp.Regexp) []*scenario {
	return slices.DeleteFunc(slices.Clone(all), func(s *scenario) bool {
		return !slices.ContainsFunc(all, func(chosen *scenario) bool {
			return pattern.MatchString(chosen.name) && (chosen == s || chosen.base == s)
		})
	})
}

func (b *bench) program(name string) string { return filepath.Join(b.dir, "bin", name) }

// build builds automode as the README does.
func (b *bench) build(ctx context.Context) error {
	command := exec.CommandContext(ctx, "go", "build", "-tags", "urfave_cli_no_docs", "-o", filepath.Join(b.dir, "bin")+"/",
		"automode", "automode/scripts/bench/empty", "automode/scripts/bench/peak")
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	return runQuietly(command)
}

// runQuietly shows a command's output only if it fails.
func runQuietly(command *exec.Cmd) error {
	if output, err := command.CombinedOutput(); err != nil {
		return errors.Join(fmt.Errorf("%s: %w", command, err), errors.New(string(output)))
	}
	return nil
}
