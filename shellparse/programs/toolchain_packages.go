package programs

import (
	"path"
	"slices"
	"strings"

	"automode/project/tasks"
)

// packages returns the package.json files that the command acts on.
func (c *Call) packages() []tasks.Package {
	reader, ok := c.taskReader()
	filters, known := c.literals(c.Values("-w --workspace -F --filter"))
	if !ok || !known {
		return nil
	}
	nearest, err := reader.Package()
	chosen := []tasks.Package{nearest}
	inEach := strings.Contains(c.Kind(), " workspaces ")
	several := len(filters) > 0 || inEach || c.Has("-ws --workspaces -r --recursive --parallel")
	if err == nil && several {
		chosen, err = nearest.Select(filters)
	}
	inRoot := c.Name == "pnpm" && c.Has("-w --workspace-root")
	if err == nil && (inRoot || inEach || c.Has("--include-workspace-root")) {
		var members []tasks.Package
		if members, err = nearest.Members(); inRoot && !several && len(members) > 0 {
			chosen = nil
		}
		chosen = append(chosen, members[:min(1, len(members))]...)
	}
	if err != nil {
		c.Opaque(err.Error())
		return nil
	}
	return chosen
}

// runPackageScripts runs a script in each of the packages that has it, and reports whether any has.
func (c *Call) runPackageScripts(packages []tasks.Package, name string, args []Word) bool {
	packages = slices.DeleteFunc(slices.Clone(packages), func(p tasks.Package) bool { return !p.Has(name) })
	if len(packages) == 0 {
		return false
	}
	texts, _ := c.literals(args)
	c.RunsProject(c.Name + " run " + name)
	for _, pkg := range packages {
		steps, err := pkg.Script(name, withoutDashes(texts))
		c.addSteps(!isOtherTask(name), steps, err)
	}
	return true
}

// runSubcommandScript is for "npm test" and "npm start".
func runSubcommandScript(c *Call) {
	_, name, _ := strings.Cut(c.Kind(), " ")
	if packages := c.packages(); c.runPackageScripts(packages, name, c.Operands) {
		c.Routine = c.Kind()
	} else if packages != nil {
		c.Opaque("package.json has no script " + name)
	}
}

func runPackageScript(c *Call) {
	if len(c.Operands) == 0 {
		return // it lists the scripts
	}
	name := c.Operands[0]
	if _, known := c.literals(c.Operands[:1]); !known {
		return
	}
	isFile := c.Name == "bun" && (strings.Contains(name.Text, "/") || c.Resolve(name).Exists && path.Ext(name.Text) != "")
	if isFile {
		c.runProgram(c.Operands)
		return
	}
	switch packages := c.packages(); {
	case packages == nil, c.runPackageScripts(packages, name.Text, c.Operands[1:]):
	case c.Name == "npm" || c.Kind() == "pnpm run" || !slices.ContainsFunc(packages, func(p tasks.Package) bool { return provides(p, name.Text) }):
		c.Opaque("package.json has no script " + name.Text)
	default:
		c.launchIn(packages, c.Operands)
	}
}

// runScriptOrProgram is for "pnpm lint" and "pnpm eslint".
func runScriptOrProgram(c *Call) {
	builtins := yarnBuiltins
	switch c.Name {
	case "pnpm":
		builtins = pnpmBuiltins
	case "bun":
		builtins = bunBuiltins
	}
	if len(c.Operands) > 0 && (c.Operands[0].Is(builtins) || c.Dashes == 0) {
		c.Opaque("the subcommand " + c.Operands[0].Text + " is not known")
		return
	}
	runPackageScript(c)
}

func runYarn(c *Call) {
	if len(c.Operands) == 0 && !c.Has("-v") {
		installPackages(c)
		return
	}
	runScriptOrProgram(c)
}

// runYarnCommand is for "yarn exec", whose first word newer versions hand to a shell.
func runYarnCommand(c *Call) {
	if len(c.Operands) > 0 && strings.ContainsAny(c.Operands[0].Text, " ;&|$`<>(") {
		c.Opaque("it runs shell text")
	}
	runInstalledProgram(c)
}

func runInYarnWorkspace(c *Call) {
	if len(c.Operands) < 2 {
		c.Opaque("no command is given")
		return
	}
	c.Options = append(c.Options, Option{Name: "--workspace", Value: c.Operands[0], HasValue: true})
	for _, pkg := range c.packages() {
		c.Chdir(Word{Text: pkg.Dir()})
		c.As(c.Name, c.Operands[1:])
	}
}

func installPackages(c *Call) {
	if installDeclared(c); c.Routine == "" {
		return
	}
	c.Options = slices.DeleteFunc(c.Options, func(option Option) bool { return option.Name != "--ignore-scripts" })
	if packages := c.packages(); packages != nil && len(c.Options) == 0 {
		steps, err := packages[0].Install()
		c.addSteps(false, steps, err)
	}
}

func runInstalledProgram(c *Call) { c.launchIn(c.packages(), c.Operands) }

// launchIn runs a command in the command's directory, or in each of the packages that it selects.
func (c *Call) launchIn(packages []tasks.Package, words []Word) {
	selects := c.Has("-w --workspace -F --filter -ws --workspaces -r --recursive --parallel --workspace-root")
	if !selects && c.Name != "yarn" || len(packages) == 0 {
		c.launch(words)
		return
	}
	for _, pkg := range packages {
		c.Chdir(Word{Text: pkg.Dir()})
		c.launch(words)
	}
}

// runDeclaredPackage is for npx, which downloads what the project does not have.
func runDeclaredPackage(c *Call) {
	packages := c.packages()
	undeclared := func(word Word) bool {
		// Where a program is not installed, npx fetches the package of the program's name.
		return word.Unknown || len(packages) == 0 || !provides(packages[0], word.Text) ||
			!packages[0].Declares(word.Text) && !packages[0].Installed(word.Text) && !c.Has("-p --package --no --no-install")
	}
	if len(c.Operands) == 0 || undeclared(c.Operands[0]) || slices.ContainsFunc(c.Values("-p --package"), undeclared) {
		fetchPackage(c)
		return
	}
	c.launchIn(packages, append(Literal(path.Base(c.Operands[0].Text)), c.Operands[1:]...))
}

// packagesOfPrograms names the packages whose programs go by another name.
const packagesOfPrograms = `tsc=typescript biome=@biomejs/biome playwright=@playwright/test ng=@angular/cli nest=@nestjs/cli
	run-s=npm-run-all run-p=npm-run-all svelte-kit=@sveltejs/kit markdownlint=markdownlint-cli tsgo=@typescript/native-preview`

// provides reports whether the project has installed or declared a package or its program.
func provides(pkg tasks.Package, name string) bool {
	for pair := range strings.FieldsSeq(packagesOfPrograms) {
		if program, from, _ := strings.Cut(pair, "="); program == name && pkg.Declares(from) {
			return true
		}
	}
	return pkg.Declares(name) || !strings.Contains(name, "/") && pkg.Installed(name)
}
