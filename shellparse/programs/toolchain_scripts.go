package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// runManyScripts is for npm-run-all, whose operands are patterns such as lint:*.
func runManyScripts(c *Call) {
	patterns, known := c.literals(c.Operands)
	c.Options = nil // its -r and --parallel select no packages
	packages := c.packages()
	if !known || packages == nil {
		return
	}
	for _, pattern := range patterns {
		prefix, _, isPattern := strings.Cut(pattern, "*")
		names := slices.DeleteFunc(packages[0].Scripts(), func(name string) bool {
			return name != pattern && (!isPattern || !strings.HasPrefix(name, prefix))
		})
		if len(names) == 0 || strings.ContainsAny(pattern, " {") {
			c.Opaque("package.json has no script " + pattern)
		}
		for _, name := range names {
			c.runPackageScripts(packages, name, nil)
		}
	}
	c.Routine = strings.Join(append([]string{c.Name}, patterns...), " ")
}

func runConcurrently(c *Call) {
	commands, known := c.literals(c.Operands)
	if !known {
		return
	}
	for _, command := range commands {
		if manager, script, _ := strings.Cut(command, ":"); listed("npm pnpm yarn bun", manager) {
			command = "run-s '" + script + "'"
			if strings.ContainsAny(script, "'(") {
				c.Opaque("the pattern " + script + " is not followed")
			}
		}
		c.Inline = append(c.Inline, Script{Source: c.Name, Text: command, Dir: c.Dir})
	}
}

// runWithVariables is for cross-env, which strips quotes and expands variables in its words.
func runWithVariables(c *Call) {
	if slices.ContainsFunc(c.Operands, func(word Word) bool { return strings.ContainsAny(word.Text, `$'"\`) }) {
		c.Opaque("it rewrites its arguments")
	}
	c.Wrap(append(Literal("env"), c.Operands...), nil)
}

func runTurbo(c *Call) {
	names, known := c.literals(c.beforeDashes())
	args, _ := c.literals(c.afterDashes())
	if len(names) > 0 && names[0] == "run" {
		names = names[1:]
	} else if len(names) > 0 && listed("bin boundaries daemon gen generate info link login logout ls prune query scan telemetry unlink watch", names[0]) {
		names = nil
	}
	if len(names) == 0 {
		c.Opaque("no task is given")
		return
	}
	c.Options = nil // a filter only narrows what runs
	if packages := c.packages(); known && packages != nil {
		steps, err := packages[0].TurboScripts(names, args)
		c.runTasks(names, steps, err)
	}
}

// runNx goes by the targets' names, since plug-ins define them, and by the scripts of those names.
func runNx(c *Call) {
	words, _ := c.literals(c.Operands)
	var targets []string
	switch {
	case len(words) == 0 || listed("generate format", words[0]):
	case words[0] == "run-many" || words[0] == "affected":
		lists, _ := c.literals(c.Values("-t --target --targets"))
		targets = append(strings.Split(strings.Join(lists, ","), ","), words[1:]...)
	case words[0] == "run" && len(words) == 2:
		_, target, _ := strings.Cut(words[1], ":")
		targets = []string{target}
	case len(words) <= 2:
		targets = words[:1]
	}
	if len(targets) == 0 {
		c.Opaque("the command is not known")
	}
	c.Options = nil
	packages := c.packages()
	if packages != nil {
		members, err := packages[0].Members()
		c.addSteps(false, nil, err)
		packages = members[min(1, len(members)):]
	}
	for _, target := range targets {
		c.runPackageScripts(packages, target, nil)
	}
	c.runByName(Literal(targets...), "")
}

// removePaths is for rimraf, which expands globs itself.
func removePaths(c *Call) {
	for _, file := range c.Operands {
		if strings.ContainsAny(file.Text, "*?[{(!") {
			file.Unknown = true
		}
		c.TouchTree(action.Delete, c.treeIf(true, file), file)
	}
}
