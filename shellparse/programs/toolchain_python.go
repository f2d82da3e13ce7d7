package programs

import (
	"path"
	"slices"
	"strings"

	"automode/action"
	"automode/project"
	"automode/project/tasks"
)

const (
	pipSwitches = `-q --quiet -v --verbose -U --upgrade --no-deps --no-cache-dir --no-cache --no-build-isolation --require-hashes --dry-run
		--disable-pip-version-check --no-input --prefer-binary --no-color`
	uvSwitches = `--frozen --locked --offline --no-sync --all-extras --all-groups --all-packages --dev --no-dev --only-dev --no-default-groups
		--no-install-project --no-editable --inexact --exact --no-progress --check --dry-run`
	uvValues = "--extra --group --only-group --no-group --package"
)

// pythonPrograms are the interpreter and the package managers.
var pythonPrograms = []Program{
	{Name: "python python3 python3.8 python3.9 python3.10 python3.11 python3.12 python3.13 python3.14 python3.15 pypy3", Style: Raw, Code: runPython},
	{Name: "pip pip3", Style: SubHelp | Bare, Switches: "-V", Sub: []Program{
		{Name: "install", Switches: pipSwitches, Values: "-r --requirement -c --constraint -e --editable", Code: installRequirements},
		{Name: "list freeze check", Values: "--format", Code: listPackages,
			Switches: "-v -e --editable -l --local --all --not-required --exclude-editable -o --outdated -u --uptodate"},
		{Name: "show", Switches: "-f --files -v", Operands: Text},
		{Name: "uninstall", Op: action.Change, Note: "removes Python packages", Operands: Target},
		{Name: "download index", Op: action.Fetch, Note: queriesRegistry, Operands: Target},
		{Name: "config", Op: action.Change, Note: changesSettings},
	}},
	{Name: "uv", Style: Shared | SubHelp | Bare, Switches: "-V -q --quiet -v --verbose -n --no-cache", Values: "--color", Chdir: "--directory", Sub: []Program{
		{Name: "run", Style: FlagsFirst, Switches: uvSwitches + " -m --module", Values: uvValues, Runs: "--project -p --python", Code: runWithUV},
		{Name: "sync", Switches: uvSwitches + " --reinstall", Values: uvValues, Runs: "--project -p --python", Code: installDeclared},
		{Name: "lock", Switches: uvSwitches, Code: installDeclared},
		{Name: "tree export", Routine: true, Switches: uvSwitches + " --outdated --invert --no-hashes", Values: uvValues + " -d --depth --format", Writes: "-o --output-file"},
		{Name: "build", Routine: true, Switches: "--sdist --wheel --all-packages", Values: "--package", Writes: "-o --out-dir"},
		{Name: "venv", Routine: true, Switches: "--seed", Runs: "-p --python", Operands: Replace},
		{Name: "pip", Sub: []Program{
			{Name: "install", Switches: pipSwitches + " --all-extras", Values: "-r --requirement -c --constraint -e --editable --extra --group", Code: installRequirements},
			{Name: "list freeze check tree show", Routine: true, Switches: "--outdated", Values: "--format", Operands: Text},
			{Name: "uninstall sync", Op: action.Change, Note: "removes Python packages", Operands: Target},
		}},
		{Name: "tool", Sub: []Program{
			{Name: "run", Style: FlagsFirst, Values: "--from --with", Code: fetchPackage},
			{Name: "list dir"},
			{Name: "install uninstall upgrade", Op: action.Change, Note: installsGlobally, Operands: Target},
		}},
		{Name: "python", Sub: []Program{{Name: "list dir"}, {Name: "install uninstall", Op: action.Change, Note: installsGlobally, Operands: Target}}},
		{Name: "add remove", Op: action.Change, Note: addsDependency, Operands: Target},
		{Name: "publish", Op: action.Send, Note: publishesPackage},
	}},
	{Name: "uvx", Style: FlagsFirst, Values: "--from --with", Code: fetchPackage},
	{Name: "pipx", Sub: []Program{
		{Name: "run", Style: FlagsFirst, Values: "--spec", Code: fetchPackage},
		{Name: "list"},
		{Name: "install uninstall upgrade inject", Op: action.Change, Note: installsGlobally, Operands: Target},
	}},
	{Name: "poetry", Style: Shared | SubHelp | Bare, Switches: "-V -q --quiet -v -n --no-interaction --no-ansi", Chdir: "-C --directory", Sub: []Program{
		{Name: "run", Style: FlagsFirst, Code: launchOperands},
		{Name: "install sync", Switches: "--no-root --sync --all-extras --all-groups --dry-run --only-root", Values: "--with --without --only -E --extras", Code: installDeclared},
		{Name: "lock", Switches: "--no-update --check", Code: installDeclared},
		{Name: "build check", Routine: true, Switches: "--lock --strict", Values: "-f --format"},
		{Name: "show", Routine: true, Switches: "-t --tree -o --outdated -l --latest --why -T --top-level", Operands: Text},
		{Name: "env", Sub: []Program{{Name: "info list", Routine: true, Switches: "-p --path -e --executable --full-path"}}},
		{Name: "add remove update", Op: action.Change, Note: addsDependency, Operands: Target},
		{Name: "publish", Op: action.Send, Note: publishesPackage},
		{Name: "config source self", Op: action.Change, Note: changesSettings},
	}},
	{Name: "pdm", Style: Shared | SubHelp | Bare, Switches: "-V -q --quiet -v --verbose", Sub: []Program{
		{Name: "run", Style: FlagsFirst, Code: runPDMScript},
		{Name: "install sync lock build", Switches: "-d --dev --prod --check --frozen-lockfile --no-self --no-editable", Values: "-G --group --with --without", Code: installWithPDM},
		{Name: "list info", Routine: true, Switches: "--tree --json"},
		{Name: "add remove update", Op: action.Change, Note: addsDependency, Operands: Target},
		{Name: "publish", Op: action.Send, Note: publishesPackage},
	}},
	{Name: "pipenv", Sub: []Program{
		{Name: "install sync", Switches: "-d --dev --deploy --ignore-pipfile", Code: installDeclared},
		{Name: "run", Operands: Wrapped, Op: action.Opaque, Note: "it loads .env, and may run a script of the Pipfile"},
		{Name: "graph verify", Routine: true},
		{Name: "uninstall update", Op: action.Change, Note: addsDependency, Operands: Target},
	}},
	{Name: "hatch flit maturin twine", Sub: []Program{
		{Name: "build test check", Routine: true, Switches: "--release", Operands: Run},
		{Name: "publish upload", Op: action.Send, Note: publishesPackage},
	}},
	{
		Name: "tox nox", Switches: "-q -v -r --recreate -l --list -a --skip-missing-interpreters -R", Values: "-e -s --session --sessions", Code: runTestEnvironments,
	},
	{Name: "conda mamba micromamba", Sub: []Program{
		{Name: "run", Values: "-n --name -p --prefix --cwd", Operands: Wrapped, Op: action.Opaque, Note: "it runs the environment's activation scripts"},
		{Name: "list", Switches: "--json", Values: "-n --name", Operands: Text},
		{Name: "install create remove uninstall update", Op: action.Change, Note: installsGlobally, Operands: Target, Values: "-n --name -c --channel"},
	}},
}

// pythonModules are run with python -m, and are not programs of their own. A module of the same
// name in the working directory would run instead, so none is more than routine.
var pythonModules = []Program{
	{Name: "unittest", Routine: true, Operands: Run, Switches: "-v --verbose -q --quiet -f --failfast -b --buffer -c --locals", Values: "-k -p --pattern", Runs: "-s --start-directory -t --top-level-directory"},
	{Name: "py_compile compileall doctest", Routine: true, Operands: Run, Switches: "-q -f -v"},
	{Name: "json.tool", Routine: true, Operands: Read, Max: 1, Switches: "--sort-keys --compact --no-ensure-ascii --json-lines --tab", Values: "--indent"},
	{Name: "venv", Routine: true, Operands: Replace, Switches: "--system-site-packages --without-pip", Values: "--prompt"},
	{Name: "build", Routine: true, Operands: Run, Switches: "-s --sdist -w --wheel -n --no-isolation", Writes: "-o --outdir"},
	{Name: "http.server", Op: action.Send, Note: "serves a directory to the network"},
}

// djangoCommands are those of manage.py.
var djangoCommands = Program{Sub: []Program{
	{Name: "test", Routine: true, Operands: Run, Switches: "--keepdb --failfast --noinput --no-input -b --buffer", Optional: "--parallel", Values: "-v --verbosity -k --tag --exclude-tag"},
	{Name: "check", Routine: true, Operands: Text, Switches: "--deploy"},
	{Name: "migrate flush loaddata", Op: action.Change, Note: changesDatabase},
}}

func runPython(c *Call) {
	args := c.Operands
	for len(args) > 0 {
		if args[0].Is("-u -B -O -OO -q -I -E -s -b -bb -P -Wall -Werror -Wignore -Wd") {
			args = args[1:]
			continue
		}
		if len(args) < 2 || !args[0].Is("-W -X") || !args[1].Is("error ignore default all dev utf8 faulthandler importtime") {
			break
		}
		args = args[2:]
	}
	switch {
	case len(args) == 1 && args[0].Is("-V -VV --version"):
	case len(args) > 1 && args[0].Is("-m"):
		c.runModule(args[1], args[2:])
	case len(args) > 0 && args[0].Is("-c"):
		c.Opaque("it " + runsInlineCode)
	case len(args) > 0 && len(args[0].Text) > 1 && args[0].Text[0] == '-':
		c.Opaque("the flag " + args[0].Text + " is not known")
	case len(args) > 1 && args[0].Is("manage.py ./manage.py") && find(djangoCommands.Sub, args[1].Text) != nil:
		c.Touch(action.Run, args[0])
		c.asRow("manage.py", &djangoCommands, toolchain, args[1:])
	default:
		c.runProgram(args)
	}
}

func (c *Call) runModule(module Word, args []Word) {
	if row := find(pythonModules, module.Text); row != nil && !module.Unknown {
		c.asRow("python -m "+module.Text, row, toolchain, args)
		return
	}
	if !module.Is("pip pytest mypy ruff black isort flake8 pylint pyright pycodestyle pyflakes bandit coverage tox nox twine uv poetry") {
		c.Opaque("the module " + module.Text + " is not known")
		return
	}
	c.launch(append([]Word{module}, args...))
	c.alsoRunsProject("python -m " + module.Text)
}

// installRequirements is routine for the project itself and for its lists of requirements.
func installRequirements(c *Call) {
	for _, list := range c.Values("-r --requirement -c --constraint") {
		c.checkCodePath(list)
		if c.Touch(action.Run, list); !project.IsRequirements(c.Resolve(list).Real) {
			c.Opaque(list.Text + " is not one of the project's lists of requirements")
		}
	}
	for _, wanted := range slices.Concat(c.Values("-e --editable"), c.Operands) {
		dir, _, _ := strings.Cut(wanted.Text, "[")
		if wanted.Unknown || !strings.HasPrefix(dir, ".") || !c.Resolve(Word{Text: dir}).IsDir {
			c.Note(action.Change, wanted.Text, "installs a package that the project may not declare")
		} else {
			c.Touch(action.Run, Word{Text: dir})
		}
	}
	c.Operands = nil
	installDeclared(c)
}

func runWithUV(c *Call) {
	switch {
	case c.Has("-m --module"):
		c.Operands = append(Literal("python", "-m"), c.Operands...)
	case len(c.Operands) > 0 && (path.Ext(c.Operands[0].Text) == ".py" || c.Operands[0].Is("-")):
		c.Operands = append(Literal("python"), c.Operands...)
	}
	launchOperands(c)
}

func runPDMScript(c *Call) { c.runNamedTask(tasks.Reader.PDMRun) }

func installWithPDM(c *Call) {
	installDeclared(c)
	if reader, ok := c.taskReader(); ok {
		steps, err := reader.PDMHooks()
		c.addSteps(false, steps, err)
	}
}

// runTestEnvironments is for tox and nox. What follows "--" goes, by custom, to pytest.
func runTestEnvironments(c *Call) {
	names := c.Values("-e -s --session --sessions")
	for i, operand := range c.beforeDashes() {
		if i > 0 || !operand.Is("run r run-parallel p") {
			names = append(names, operand)
		}
	}
	if c.Name == "nox" && len(names) == 0 && !c.Has("-l --list") {
		c.Opaque("it may run every session, whatever that does")
	}
	lists, _ := c.literals(names)
	names = Literal(strings.FieldsFunc(strings.Join(lists, ","), func(r rune) bool { return r == ',' })...)
	names = slices.DeleteFunc(names, func(name Word) bool { return strings.TrimRight(name.Text, "0123456789.") == "py" })
	if args := c.afterDashes(); len(args) > 0 {
		c.As("pytest", args)
	}
	c.runByName(names, "mypy flake8 ruff black pylint docs")
}

// listPackages is routine where it asks the registry for newer versions, as npm outdated is.
func listPackages(c *Call) {
	if c.Has("-o --outdated -u --uptodate") {
		c.RunsProject(c.Kind())
		c.Note(action.Fetch, "", queriesRegistry)
	}
}
