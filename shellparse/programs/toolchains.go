package programs

import (
	"path"
	"slices"
	"strings"

	"automode/action"
)

// What the rows of many toolchains say.
const (
	addsDependency     = "changes the declared dependencies"
	installsGlobally   = "installs or removes software outside the project"
	publishesPackage   = "publishes to a package registry, or changes what is there"
	changesSettings    = "changes the tool's settings or credentials"
	changesDatabase    = "changes a database, and may drop its data"
	deploysProject     = "deploys the project"
	fetchesDeclared    = "downloads the declared dependencies"
	fetchesUndeclared  = "downloads and runs a package that the project does not declare"
	queriesRegistry    = "queries a package registry"
	runsInlineCode     = "runs code given in its arguments"
	runsProjectProgram = "runs the project's program, which may do anything"
)

// isProjectTool reports whether file is the project's own copy of the toolchain program c.Name, as
// in node_modules/.bin, or its wrapper, as ./gradlew is.
func isProjectTool(c *Call, file action.Path) bool {
	dir := path.Dir(file.Given)
	if !file.Known() || c.Disk.Resolve("", dir).Area != action.Workspace {
		return false
	}
	if strings.HasSuffix(dir, "/node_modules/.bin") || strings.HasSuffix(dir, "/vendor/bin") || isEnvironmentBin(dir) {
		return true // protected, so not the agent's work
	}
	text, isScript := c.scriptText(file)
	switch c.Name {
	case "gradlew":
		return strings.Contains(text, "gradle-wrapper.jar")
	case "mvnw":
		return strings.Contains(text, "maven-wrapper")
	}
	shebang, _, _ := strings.Cut(text, "\n")
	return isScript && path.Base(dir) == "bin" && (strings.HasSuffix(shebang, " ruby") || strings.HasSuffix(shebang, " php")) &&
		!c.isRisky(file, text)
}

func isEnvironmentBin(dir string) bool {
	return strings.HasSuffix(dir, "/.venv/bin") || strings.HasSuffix(dir, "/venv/bin")
}

func (c *Call) isRisky(file action.Path, text string) bool {
	_, risky := c.Project.Risk(action.Effect{Op: action.Append, Path: file, Text: text})
	return risky
}

// Activation describes "source FILE" if the file activates the project's virtual environment.
func Activation(command Command, world World) (Behavior, bool) {
	if len(command.Words) != 2 || command.Words[1].Unknown || !strings.HasSuffix(command.Words[1].Text, "/activate") {
		return Behavior{}, false
	}
	c := &Call{Command: command, World: world}
	file := c.Resolve(command.Words[1])
	if file.Area != action.Workspace || !isEnvironmentBin(path.Dir(file.Real)) {
		return Behavior{}, false
	}
	if text, ok := c.scriptText(file); ok && !strings.Contains(text, "VIRTUAL_ENV") || c.isRisky(file, text) {
		return Behavior{}, false
	}
	c.Routine = "source activate"
	c.Touch(action.Run, command.Words[1])
	return c.Behavior, true
}

// settleTool applies what holds for every toolchain, after its row has added the effects from the
// given index on.
func (c *Call) settleTool(args *parser, from int) {
	row := args.row()
	if args.help || row.neverApproved() {
		return
	}
	edits, onFiles := row.Operands == Edit, row.Operands == Run || row.Operands == Edit
	for _, option := range args.options {
		if option.op == action.Run {
			c.checkCodePath(option.Value)
		}
		if option.operands != 0 {
			edits = option.operands == Edit || edits && row.Operands != Edit
			onFiles = true
		}
	}
	for _, operand := range args.operands {
		if onFiles {
			c.checkCodePath(operand)
		}
	}
	if edits {
		own := slices.DeleteFunc(c.Effects[from:], func(e action.Effect) bool { return e.Op == action.Edit })
		c.Effects = c.Effects[:from+len(own)]
		c.format(args.operands)
	}
}

// checkCodePath makes sure that a word names files. In the same place many tools take a URL,
// inline settings or a file of further flags, and they quote the files that they cannot parse.
func (c *Call) checkCodePath(word Word) {
	name, _, _ := strings.Cut(word.Text, "::") // a test within the file
	scheme, _, hasColon := strings.Cut(name, ":")
	_, braces, _ := strings.Cut(name, "{")
	switch {
	case word.Unknown:
	case hasColon && len(scheme) > 1 && !strings.ContainsAny(scheme, "./"), strings.ContainsAny(name, "\"=\n"), strings.HasPrefix(name, "~"),
		strings.Contains(braces, "..") || strings.HasPrefix(braces, "/") || strings.Contains(braces, ",/"):
		c.Opaque(word.Text + " is not a plain path")
	case strings.HasPrefix(name, "@") && (!strings.Contains(name, "/") || c.Resolve(word.after(1)).Exists):
		c.Opaque(word.Text + " may hold more flags")
	case c.Resolve(word).Protection.Has(action.Secret):
		c.Touch(action.Read, word)
	}
}

// format records the edits of a formatter, which may expand globs in its operands itself. It
// keeps the meaning of what it rewrites, so nothing unseen is written.
func (c *Call) format(files []Word) {
	if len(files) == 0 {
		files = []Word{here()}
	}
	from := len(c.Effects)
	for _, file := range files {
		at := strings.IndexAny(strings.Replace(file.Text, "...", "*", 1), "*?[{!")
		switch {
		case file.Is("-"):
		case at < 0 || file.Unknown || c.Resolve(file).Exists:
			c.TouchTree(action.Edit, c.treeIf(true, file), file)
		case strings.Contains(file.Text[at:], "/../"):
			c.Opaque(file.Text + " is not a plain path")
		default:
			c.TouchTree(action.Edit, &action.Tree{}, Word{Text: path.Dir(file.Text[:at] + "x")})
		}
	}
	for i := range c.Effects[from:] {
		c.Effects[from+i].Unseen = false
	}
}

// beforeDashes and afterDashes split the operands at "--".
func (c *Call) beforeDashes() []Word { return c.Operands[:len(c.Operands)-len(c.afterDashes())] }

func (c *Call) afterDashes() []Word {
	if c.Dashes < 0 {
		return nil
	}
	return c.Operands[c.Dashes:]
}

// refuseOperands is for Code that takes none.
func (c *Call) refuseOperands(operands []Word) {
	if len(operands) > 0 {
		c.Opaque("the operand " + operands[0].Text + " is not understood")
	}
}

// installDeclared is the Code of a command that installs what is declared, or adds its operands.
func installDeclared(c *Call) {
	if len(c.Operands) > 0 {
		c.Note(action.Change, strings.Join(Texts(c.Operands), " "), addsDependency)
		return
	}
	c.RunsProject(c.Kind())
	c.Note(action.Fetch, "", fetchesDeclared)
}
