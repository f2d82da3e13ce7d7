package hook

import (
	"os"
	"path"
	"slices"
	"strings"
)

// launch is how a host was started. Gemini CLI and Copilot CLI say nothing of that in their events.
type launch struct {
	// found says that the host's process was found. Without it nothing else is known.
	found bool
	args  []string
	// atTerminal says that its standard input and output are a terminal.
	atTerminal bool
}

// findLaunch looks for program as this process's parent, or beyond the shells that started the hook.
// It goes no further, lest it take another copy of the host for the one that is calling.
func findLaunch(program string) launch {
	pid := os.Getppid()
	for range 4 {
		argv := processArgs(pid)
		if args, ok := argsOf(program, argv); ok {
			return launch{found: true, args: args, atTerminal: usesTerminal(pid)}
		}
		if len(argv) == 0 || !slices.Contains([]string{"sh", "bash", "dash", "zsh"}, path.Base(argv[0])) {
			break
		}
		pid = parentProcess(pid)
	}
	return launch{}
}

// argsOf returns the arguments that argv gives to program, run directly or by Node.
func argsOf(program string, argv []string) ([]string, bool) {
	if len(argv) > 0 && slices.Contains([]string{"node", "nodejs", "bun"}, path.Base(argv[0])) {
		argv = argv[1:]
		for len(argv) > 0 && strings.HasPrefix(argv[0], "-") {
			argv = argv[1:]
		}
	}
	// A process that has set its title has blanked its arguments.
	if len(argv) == 0 || slices.Contains(argv, "") {
		return nil, false
	}
	name := path.Base(argv[0])
	return argv[1:], name == program || name == program+".js" || strings.HasPrefix(name, program+"-linux")
}

// has reports whether any of the options was given.
func (l launch) has(options ...string) bool {
	return slices.ContainsFunc(l.args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return slices.Contains(options, name)
	})
}

// values returns the words that follow each use of an option, up to the next option.
func (l launch) values(option string) []string {
	var values []string
	following := false
	for _, arg := range l.args {
		if !strings.HasPrefix(arg, "-") {
			if following {
				values = append(values, arg)
			}
			continue
		}
		name, value, joined := strings.Cut(arg, "=")
		if following = name == option; following && joined {
			values = append(values, value)
		}
	}
	return values
}
