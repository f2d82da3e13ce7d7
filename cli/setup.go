package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/urfave/cli/v2"

	"automode/action"
	"automode/cli/terminal"
	"automode/hook"
	"automode/pipeline"
	"automode/pipeline/state"
)

// systemRoot is put before /etc and its like. Only tests set it.
var systemRoot string

// setup is what the commands that people run start from.
type setup struct {
	machine action.Machine
	// all are the supported hosts, and hosts those that --host chooses.
	all, hosts   []action.Host
	dir          string
	settingsFile string
	out, errs    *terminal.Screen
}

func newSetup(c *cli.Context) (*setup, error) {
	machine, err := defaultMachine()
	if err != nil {
		return nil, err
	}
	if dir := os.Getenv("XDG_CONFIG_HOME"); filepath.IsAbs(dir) {
		machine.ConfigDir = absolute(filepath.Join(dir, "automode"))
	}
	if dir := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(dir) {
		machine.StateDir = absolute(filepath.Join(dir, "automode"))
	}
	for _, host := range describe(machine, hook.All()...) {
		if dir := os.Getenv(host.DirVariable); dir != "" {
			machine.HostDirs[host.Name] = absolute(dir)
		}
	}
	s := &setup{
		machine: machine, all: describe(machine, hook.All()...), dir: absolute("."), settingsFile: absolute(c.String("settings")),
		out: terminal.New(os.Stdout), errs: terminal.New(os.Stderr),
	}
	s.hosts = s.all
	if name := c.String("host"); name != "" {
		host, err := hook.Named(name)
		if err != nil {
			return nil, err
		}
		s.hosts = describe(machine, host)
	}
	return s, nil
}

// withSetup makes the action of a command that needs a setup.
func withSetup(run func(*cli.Context, *setup) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		s, err := newSetup(c)
		if err != nil {
			return err
		}
		return run(c, s)
	}
}

// narrowed is a copy of s in which only the settings of these agents count, beside ours.
func (s *setup) narrowed(agents ...hook.Host) *setup {
	own := *s
	own.hosts = describe(s.machine, agents...)
	return &own
}

func (s *setup) options() pipeline.Options {
	return pipeline.Options{Machine: s.machine, All: s.all, Hosts: s.hosts, LaunchDir: s.dir, SettingsFile: s.settingsFile, Getenv: os.Getenv}
}

func (s *setup) open() *pipeline.Gate { return pipeline.Open(s.options()) }

func (s *setup) store() state.Store { return state.Store{Dir: s.machine.StateDir} }

// defaultMachine has every file in its usual place, whatever the environment says.
func defaultMachine() (action.Machine, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return action.Machine{}, fmt.Errorf("cannot find the home directory: %w", err)
	}
	executable, err := os.Executable()
	if err != nil {
		return action.Machine{}, fmt.Errorf("cannot find automode's own executable: %w", err)
	}
	home = absolute(home)
	managed := "/etc/automode"
	if runtime.GOOS == "windows" {
		managed = "C:/ProgramData/automode"
	}
	return action.Machine{
		OS: runtime.GOOS, Home: home, Root: systemRoot, Executable: absolute(executable),
		ConfigDir: absolute(home + "/.config/automode"), StateDir: absolute(home + "/.local/state/automode"), ManagedDir: systemRoot + managed,
		HostDirs: map[string]string{},
	}, nil
}

func describe(machine action.Machine, hosts ...hook.Host) []action.Host {
	described := make([]action.Host, len(hosts))
	for i, host := range hosts {
		described[i] = host.Describe(machine)
	}
	return described
}

// absolute returns path in the form that action.Machine uses. An empty path stays empty.
func absolute(path string) string {
	if path == "" {
		return ""
	}
	if full, err := filepath.Abs(path); err == nil {
		path = full
	}
	return filepath.ToSlash(path)
}
