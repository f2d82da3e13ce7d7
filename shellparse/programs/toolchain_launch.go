package programs

import (
	"path"
	"slices"
	"strings"

	"automode/action"
)

// alsoRunsProject is RunsProject for what starts another command. Being routine would vouch for
// what that command runs or downloads, so it must be routine itself if it does either.
func (c *Call) alsoRunsProject(kind string) {
	switch {
	case c.Routine != "" || c.IsOpaque():
	case slices.ContainsFunc(c.Effects, func(e action.Effect) bool { return e.Op == action.Run || e.Op == action.Fetch }):
		c.Opaque("it is not the project's routine tooling")
	default:
		c.RunsProject(kind)
	}
}

// launch describes the command that a runner such as npx starts with the project's tools on its
// PATH. A toolchain or unknown program counts as the runner's own command, so that an allow rule
// for "npx tool" covers it.
func (c *Call) launch(words []Word) {
	if len(words) == 0 {
		c.Opaque("no command is given")
		return
	}
	name := words[0].Text
	if row, family := c.lookUp(name); words[0].Unknown || strings.Contains(name, "/") || row != nil && family != toolchain {
		c.Wrap(words, nil)
		return
	}
	c.Spellings = append(c.Spellings, Texts(words))
	if !c.As(name, words[1:]) {
		c.Opaque("the program " + name + " is not known")
	}
}

// launchOperands is the Code of a runner that loads the project's settings or installs its
// dependencies first.
func launchOperands(c *Call) {
	c.launch(c.Operands)
	c.alsoRunsProject(c.Kind())
}

// fetchPackage is the Code of a runner that always downloads what it runs.
func fetchPackage(c *Call) {
	if len(c.Operands) > 0 {
		c.Note(action.Fetch, c.Operands[0].Text, fetchesUndeclared)
		name, _, _ := strings.Cut(path.Base(c.Operands[0].Text), "@")
		c.launch(append(Literal(name), c.Operands[1:]...))
	}
	c.Opaque("the package may do anything")
}

// runProgram records that an interpreter runs the first of words, with the rest as its arguments.
// That is routine only where a task names it as the project's tooling, and nothing in it alarms.
func (c *Call) runProgram(words []Word) {
	if len(words) == 0 || words[0].Is("-") {
		c.runInput()
		return
	}
	c.Touch(action.Run, words[0])
	c.checkCodePath(words[0])
	file := c.Resolve(words[0])
	text, readable := c.scriptText(file)
	if readable {
		c.Code = append(c.Code, action.Excerpt{Source: file.Real, Text: text})
	}
	if c.Tooling && readable && !c.isRisky(file, text) && !slices.ContainsFunc(words[1:], mayLeaveProject) {
		c.Routine = c.Kind() + " " + words[0].Text
		return
	}
	c.Opaque("the code in " + words[0].Text + " is not analysed")
}

// runUnlessVersion is the Code of an interpreter.
func runUnlessVersion(c *Call) {
	if len(c.Operands) > 0 || !c.Has("-v -version") {
		c.runProgram(c.Operands)
	}
}

// mayLeaveProject reports whether an argument could name a file or host beyond the project.
func mayLeaveProject(word Word) bool {
	text := strings.ReplaceAll(word.Text, "/...", "")
	return word.Unknown || strings.Contains(text, "..") || strings.Contains(text, "://") || strings.Contains(text, "~") ||
		strings.HasPrefix(text, "/") || strings.Contains(text, "=/")
}
