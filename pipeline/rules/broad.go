package rules

import (
	"fmt"
	"slices"
	"strings"

	"automode/action"
)

// role says what a command does with the words that follow it.
type role uint8

const (
	ordinary role = iota
	// An interpreter runs a script, or code given in an option or on its input.
	interpreter
	// A wrapper runs the command that follows it.
	wrapper
	// A launcher runs anything, until its next word narrows it to a subcommand or a task.
	launcher
	// An openEnded command takes code or a command wherever a * stands.
	openEnded
)

// runners are the commands that can run any code. A dot joins a program to its subcommand.
var runners = [...]struct {
	role     role
	commands string
}{
	{interpreter, "ash bash csh dash fish ksh sh tcsh zsh cmd powershell pwsh source . python pypy ipython py node nodejs " +
		"tsx ts-node ruby irb perl php lua luajit julia r rscript groovy java jshell kotlin scala elixir tclsh expect osascript"},
	{wrapper, "sudo doas pkexec env command builtin exec time timeout nice ionice nohup setsid stdbuf unbuffer xargs " +
		"busybox caffeinate chronic taskset arch valgrind strace ltrace xcrun xvfb-run npx bunx pnpx uvx dlx corepack cross-env dotenv " +
		"npm.exec npm.x pnpm.exec pnpm.dlx yarn.exec yarn.dlx bun.x uv.run uv.tool.run pipx.run poetry.run pipenv.run " +
		"pdm.run hatch.run rye.run pixi.run bundle.exec composer.exec pyenv.exec rbenv.exec asdf.exec"},
	{launcher, "npm pnpm yarn bun deno uv pipx poetry pipenv pdm hatch rye pixi conda mamba micromamba pip bundle composer " +
		"pyenv rbenv asdf cargo rustup go dotnet swift mix make gmake gradle gradlew mvn mvnw sbt bazel rake task just mise nix direnv " +
		"git gh glab docker podman nerdctl docker-compose kubectl oc " +
		"npm.run npm.run-script pnpm.run yarn.run bun.run deno.run deno.task composer.run composer.run-script mise.run " +
		"uv.tool go.run go.tool bazel.run nix.run git.submodule git.bisect docker.compose docker.container"},
	{openEnded, "eval su ssh watch parallel flock chroot script screen tmux trap alias awk gawk mawk nawk sed find " +
		"vi vim nvim ex ed emacs gdb lldb hyperfine entr nodemon watchexec concurrently " +
		"invoke-expression iex invoke-command start-process cargo.run rustup.run dotnet.run swift.run deno.eval mix.run " +
		"conda.run mamba.run micromamba.run mise.exec mise.x direnv.exec nix-shell nix.shell nix.develop " +
		"git.config git.submodule.foreach git.bisect.run git.filter-branch gh.alias gh.extension " +
		"docker.run docker.exec docker.container.run docker.container.exec docker.compose.run docker.compose.exec " +
		"kubectl.exec kubectl.run kubectl.debug"},
}

// maxNamed is how many rules a notice names.
const maxNamed = 12

// Notices tells the user which allow rules are set aside.
func (s *Set) Notices() []string {
	var named []string
	more := 0
	for i := range s.SetAside.rules {
		switch rule := &s.SetAside.rules[i]; {
		case !isBroad(rule) || slices.Contains(named, rule.Text):
		case len(named) < maxNamed:
			named = append(named, rule.Text)
		default:
			more++
		}
	}
	if len(named) == 0 {
		return nil
	}
	list := strings.Join(named, ", ")
	if more > 0 {
		list += fmt.Sprintf(" and %d more", more)
	}
	return []string{"These allow rules could approve anything, so they are set aside: " + list +
		". Your settings are unchanged, and narrow rules such as Bash(npm test *) still apply."}
}

func isBroad(rule *action.Rule) bool {
	switch rule.Tool {
	case "Agent", "Task", "Skill", "Workflow":
		return true
	case "Bash", "Monitor", "PowerShell":
		return wholeTool(rule) || isBroadCommand(patternWords(rule, ""))
	default:
		// A * may stand only for the tools of one MCP server.
		head, _, starred := strings.Cut(rule.Tool, "*")
		return starred && (!strings.HasPrefix(head, mcpPrefix) || strings.Count(head, "__") < 2)
	}
}

func isBroadCommand(pattern []word) bool { return runsAnything(pattern) && !isWide(pattern) }

// runsAnything reports whether some command that matches the pattern runs code of its own choosing.
func runsAnything(pattern []word) bool {
	star := slices.IndexFunc(pattern, func(w word) bool { return strings.Contains(w.text, "*") })
	if star < 0 {
		// An exact command is narrow, unless it runs whatever is piped to it.
		return len(pattern) > 0 && roleOf(commandName(pattern[0].text)) == interpreter &&
			!slices.ContainsFunc(pattern[1:], func(w word) bool { return !listed("- -s -i", w.text) })
	}
	stem, _, _ := strings.Cut(pattern[star].text, "*")
	// Whether an option takes a value is not known, so the rule must be narrow either way.
	head := texts(pattern[:star])
	return leavesOpen(head, stem, false) || leavesOpen(head, stem, true)
}

// leavesOpen reports whether words, followed by stem and a *, leave open what will run.
func leavesOpen(words []string, stem string, optionsTakeValues bool) bool {
	command, kind := "", wrapper
	for i := 0; i < len(words); i++ {
		next := words[i]
		isOption := strings.HasPrefix(next, "-") || strings.HasPrefix(next, "+")
		switch {
		case kind == interpreter && next == "-m":
			kind = wrapper
			continue
		case kind == interpreter:
			return isOption || command == "cmd"
		case isOption:
			if optionsTakeValues && next != "--" && !strings.Contains(next, "=") {
				i++
			}
			continue
		case kind == launcher && listed("npm pnpm yarn bun", command) && roleOf(commandName(next)) == interpreter:
			command = commandName(next)
		case kind == launcher:
			command += "." + next
		case next == "" || strings.Contains(next, "=") || '0' <= next[0] && next[0] <= '9' && i > 0:
			continue // a variable, or a wrapper's duration
		default:
			command = commandName(next)
		}
		if kind = roleOf(command); kind == ordinary || kind == openEnded {
			return kind == openEnded
		}
	}
	if stem == "" || kind == interpreter || stem[0] == '-' || strings.ContainsAny(stem, `/\=`) {
		return true
	}
	if kind == launcher {
		return startsRunner(command + "." + stem)
	}
	return startsRunner(commandName(stem))
}

// commandName drops a version, as in python3.12 or tsx@4, and gives a twin its sibling's name.
func commandName(text string) string {
	name := programName(text)
	if at := strings.IndexByte(name, '@'); at > 0 {
		name = name[:at]
	}
	if bare := strings.TrimRight(name, "0123456789.-"); bare != "" {
		name = bare
	}
	switch name {
	case "podman", "nerdctl":
		return "docker"
	case "docker-compose":
		return "docker.compose"
	case "oc":
		return "kubectl"
	default:
		return name
	}
}

func roleOf(command string) role {
	for _, group := range runners {
		if listed(group.commands, command) {
			return group.role
		}
	}
	return ordinary
}

// startsRunner reports whether a * after stem could complete the name of a runner.
func startsRunner(stem string) bool {
	for _, group := range runners {
		if strings.HasPrefix(group.commands, stem) || strings.Contains(group.commands, " "+stem) {
			return true
		}
	}
	return false
}
