package programs

import (
	"slices"
	"strings"

	"automode/action"
	"automode/project/tasks"
)

var rubyPrograms = []Program{
	{
		Name: "ruby", Style: FlagsFirst, Switches: "-v -w -c", Runs: "-I", Code: runRuby,
		Flags: []Flag{{Values: "-e", Op: action.Opaque, Note: runsInlineCode}},
	},
	{Name: "bundle bundler", Style: Shared, Switches: "-v --quiet --local --verbose", Values: "-j --jobs --retry", Code: runBundler, Sub: []Program{
		{Name: "exec", Style: FlagsFirst, Code: launchOperands},
		{Name: "install", Code: installDeclared},
		{Name: "check list show info outdated", Routine: true, Operands: Text},
		{Name: "add remove update", Op: action.Change, Note: addsDependency, Operands: Target},
		{Name: "config", Op: action.Change, Note: changesSettings},
	}},
	{Name: "gem", Style: Bare, Switches: "-v", Sub: []Program{
		{Name: "list", Operands: Text},
		{Name: "build", Routine: true, Operands: Run},
		{Name: "install uninstall update", Op: action.Change, Note: installsGlobally, Operands: Target},
		{Name: "push yank owner", Op: action.Send, Note: publishesPackage},
	}},
	{Name: "rake", Switches: "-t --trace -q --quiet -s --silent -T --tasks", Code: runRake},
	{Name: "rails", Switches: "-v", Code: runRake, Sub: []Program{
		{Name: "test t test:system test:all", Routine: true, Operands: Run, Switches: "-v --verbose -b --backtrace -f --fail-fast", Values: "-n --name -s --seed"},
	}},
	{
		Name: "rspec", Routine: true, Operands: Run, Switches: "-b --backtrace --only-failures -n --next-failure --dry-run --color --no-color", Optional: "--fail-fast",
		Values: "-e --example -t --tag --seed --order", Choices: "-f=d,p,j,documentation,progress,json --format=d,p,j,documentation,progress,json", Writes: "-o --out",
	},
	{
		Name: "rubocop standardrb", Routine: true, Operands: Run, Switches: "-P --parallel -D --display-cop-names -l --lint --force-exclusion --no-color",
		Values: "--only --except --fail-level", Choices: "-f=simple,progress,json,github --format=simple,progress,json,github", Runs: "-c --config",
		Flags: []Flag{{Switches: "-a --autocorrect -A --autocorrect-all -x --fix-layout --fix", Operands: Edit}},
	},
	{Name: "brakeman", Routine: true, Switches: "-q --quiet --no-pager"},
}

func runRuby(c *Call) {
	switch {
	case c.Has("-c"):
		c.Touch(action.Read, c.Operands...)
	case len(c.Operands) == 1 && strings.HasSuffix(c.Operands[0].Text, "_test.rb"):
		c.RunsProject("ruby test")
		c.asRow(c.Name, &filesOfCode, toolchain, c.Operands)
	default:
		runUnlessVersion(c)
	}
}

func runBundler(c *Call) {
	if c.refuseOperands(c.Operands); len(c.Operands) == 0 && !c.Has("-v") {
		installDeclared(c)
	}
}

func runRake(c *Call) {
	names := slices.DeleteFunc(slices.Clone(c.Operands), func(word Word) bool {
		return (strings.HasPrefix(word.Text, "TEST=") || strings.HasPrefix(word.Text, "SPEC=")) && !mayLeaveProject(word) && !strings.ContainsAny(word.Text, " ;$`|&")
	})
	for _, name := range names {
		if strings.HasPrefix(name.Text, "db:") {
			c.Note(action.Change, name.Text, changesDatabase)
		} else if strings.ContainsAny(name.Text, "=[") || name.Is("generate") {
			c.Opaque(name.Text + " is not understood")
		}
	}
	c.runByName(names, "default rubocop standard routes zeitwerk:check")
}

var phpPrograms = []Program{
	{
		Name: "php", Style: FlagsFirst, Switches: "-v -l", Choices: "-d=memory_limit=-1,xdebug.mode=coverage,xdebug.mode=off", Code: runPHP,
		Flags: []Flag{{Values: "-r", Op: action.Opaque, Note: runsInlineCode}},
	},
	{
		Name: "composer", Style: Shared | SubHelp, Switches: "-V -q --quiet -v -n --no-interaction --no-ansi --ansi --no-plugins --no-scripts", Chdir: "-d --working-dir",
		Code: runComposerShortcut,
		Sub: []Program{
			{
				Name: "install i dump-autoload dumpautoload", Code: installWithComposer,
				Switches: "--no-dev --prefer-dist --no-progress -o --optimize --optimize-autoloader -a --classmap-authoritative --dry-run --ignore-platform-reqs",
			},
			{Name: "run-script run", Code: runComposerScript},
			{Name: "show info outdated why depends validate audit licenses", Routine: true, Operands: Text, Switches: "--strict --direct -D --tree -t --locked", Values: "-f --format"},
			{Name: "require r remove rm update u upgrade bump", Op: action.Change, Note: addsDependency, Operands: Target},
			{Name: "global self-update selfupdate", Op: action.Change, Note: installsGlobally, Operands: Target},
			{Name: "config", Op: action.Change, Note: changesSettings},
		},
	},
	{Name: "artisan", Sub: []Program{
		{Name: "test", Routine: true, Operands: Run, Switches: phpunitSwitches, Values: phpunitValues},
		{Name: "route:list package:discover about", Routine: true, Switches: "--ansi --json"},
		{Name: "migrate migrate:fresh migrate:refresh migrate:reset migrate:rollback db:wipe db:seed", Op: action.Change, Note: changesDatabase},
	}},
	{
		Name: "phpunit pest paratest", Routine: true, Operands: Run, Switches: phpunitSwitches, Values: phpunitValues, Optional: "--colors",
		Runs: "-c --configuration", Writes: "--log-junit --coverage-clover --coverage-html",
	},
	{Name: "phpstan", Sub: []Program{{
		Name: "analyse analyze", Routine: true, Operands: Run, Switches: "--no-progress --no-ansi -v", Values: "-l --level --memory-limit --error-format", Runs: "-c --configuration",
	}}},
	{Name: "psalm phpcs", Routine: true, Operands: Run, Switches: "-p -s -n -q --no-cache --no-progress --colors", Runs: "--standard --config"},
	{Name: "phpcbf pint", Routine: true, Operands: Edit, Switches: "-p -v --dirty", Runs: "--standard --config", Flags: []Flag{{Switches: "--test", Operands: Run}}},
	{Name: "php-cs-fixer", Sub: []Program{
		{Name: "fix", Routine: true, Operands: Edit, Switches: "-v --diff", Runs: "--config", Flags: []Flag{{Switches: "--dry-run", Operands: Run}}},
		{Name: "check", Routine: true, Operands: Run, Switches: "-v --diff", Runs: "--config"},
	}},
}

const (
	phpunitSwitches = "--testdox --stop-on-failure --stop-on-error --no-coverage --coverage --coverage-text --list-tests --debug --parallel --compact --display-*"
	phpunitValues   = "--filter --testsuite --group --exclude-group"
	// composerBuiltins win over scripts.
	composerBuiltins = `about archive browse home check-platform-reqs clear-cache clearcache cc completion create-project diagnose exec fund help init
		list prohibits why-not reinstall repository search status suggests`
)

func runPHP(c *Call) {
	switch {
	case c.Has("-l") && len(c.Operands) == 1 && !c.Operands[0].Unknown:
		c.Touch(action.Read, c.Operands[0])
	case len(c.Operands) > 0 && c.Operands[0].Is("artisan ./artisan"):
		c.As("artisan", c.Operands[1:])
	case len(c.Operands) > 0 && strings.HasPrefix(strings.TrimPrefix(c.Operands[0].Text, "./"), "vendor/bin/"):
		c.Wrap(c.Operands, nil)
	default:
		runUnlessVersion(c)
	}
}

func runComposerShortcut(c *Call) {
	if len(c.Operands) > 0 && c.Operands[0].Is(composerBuiltins) {
		c.Opaque("the subcommand " + c.Operands[0].Text + " is not known")
		return
	}
	runComposerScript(c)
}

func runComposerScript(c *Call) { c.runNamedTask(tasks.Reader.ComposerScript) }

func installWithComposer(c *Call) {
	installDeclared(c)
	if reader, ok := c.taskReader(); ok && !c.Has("--no-scripts") {
		steps, err := reader.ComposerInstall()
		c.addSteps(false, steps, err)
	}
}

const (
	dotnetSwitches = "--no-restore --no-build --nologo --no-incremental --no-dependencies --locked-mode --force -warnaserror -v:*"
	dotnetValues   = "-c --configuration -f --framework -r --runtime -v --verbosity --tl"
)

var dotnetPrograms = []Program{
	{Name: "dotnet", Style: SingleDash | Shared | SubHelp | Bare, Switches: "--info --list-sdks --list-runtimes", Sub: []Program{
		{Name: "build pack clean", Routine: true, Operands: Run, Switches: dotnetSwitches, Values: dotnetValues, Writes: "-o --output", Code: refuseMSBuildSwitches},
		{
			Name: "test", Routine: true, Operands: Run, Switches: dotnetSwitches + " -t --list-tests --blame", Values: dotnetValues + " --filter --collect",
			Choices: "--logger=trx,console,console;verbosity=minimal,console;verbosity=normal,console;verbosity=detailed", Writes: "--results-directory", Code: refuseMSBuildSwitches,
		},
		{Name: "restore", Routine: true, Op: action.Fetch, Note: fetchesDeclared, Operands: Run, Switches: dotnetSwitches, Values: dotnetValues, Code: refuseMSBuildSwitches},
		{Name: "format", Routine: true, Operands: Run, Switches: "--verify-no-changes --no-restore", Values: "-v --verbosity --severity", Code: formatSolution},
		{Name: "list", Routine: true, Operands: Run, Switches: "--outdated --vulnerable --deprecated --include-transitive"},
		{Name: "tool", Sub: []Program{
			{Name: "restore", Code: installDeclared},
			{Name: "list", Switches: "-g --global --local"},
			{Name: "install uninstall update", Op: action.Change, Note: installsGlobally, Operands: Target},
		}},
		{Name: "run watch", Op: action.Opaque, Note: runsProjectProgram},
		{Name: "add remove package", Op: action.Change, Note: addsDependency, Operands: Target},
		{Name: "publish", Op: action.Opaque, Note: "its profile may deploy the project"},
		{Name: "nuget", Sub: []Program{{Name: "push delete", Op: action.Send, Note: publishesPackage}}},
		{Name: "ef", Sub: []Program{{Name: "database", Op: action.Change, Note: changesDatabase, Operands: Target}}},
	}},
}

// refuseMSBuildSwitches is needed because /t:Deploy looks like a path.
func refuseMSBuildSwitches(c *Call) {
	c.refuseOperands(slices.DeleteFunc(slices.Clone(c.Operands), func(word Word) bool { return !strings.Contains(word.Text, ":") }))
}

func formatSolution(c *Call) {
	if !c.Has("--verify-no-changes") {
		c.format(nil)
	}
}

// otherLanguagePrograms are the commonest commands of further languages, and of database migrations.
var otherLanguagePrograms = []Program{
	{Name: "perl lua", Style: FlagsFirst, Switches: "-v -w", Code: runUnlessVersion, Flags: []Flag{{Values: "-e -E", Op: action.Opaque, Note: runsInlineCode}}},
	{Name: "mix", Sub: []Program{
		{Name: "test compile", Routine: true, Operands: Run, Switches: "--cover --failed --stale --trace --force --warnings-as-errors", Values: "--only --exclude --seed --max-failures"},
		{Name: "hex.publish", Op: action.Send, Note: publishesPackage},
		{Name: "ecto.drop ecto.reset ecto.migrate ecto.rollback", Op: action.Change, Note: changesDatabase},
	}},
	{Name: "dart flutter", Sub: []Program{
		{Name: "test analyze", Routine: true, Operands: Run, Switches: "--coverage --fatal-infos --fatal-warnings --no-pub", Values: "--name --plain-name"},
		{Name: "format", Routine: true, Operands: Edit, Switches: "--set-exit-if-changed"},
		{Name: "pub", Sub: []Program{
			{Name: "get", Code: installDeclared},
			{Name: "add remove upgrade", Op: action.Change, Note: addsDependency, Operands: Target},
			{Name: "publish", Op: action.Send, Note: publishesPackage},
		}},
	}},
	{Name: "alembic flyway liquibase knex sequelize drizzle-kit diesel sqlx goose dbmate", Op: action.Change, Note: "may change a database, and drop its data", Operands: Target},
	{Name: "nvm fnm asdf pyenv rbenv", Sub: []Program{
		{Name: "list ls current version versions which", Operands: Text},
		{Name: "install uninstall global alias default", Op: action.Change, Note: installsGlobally, Operands: Target},
	}},
	{Name: "direnv", Sub: []Program{
		{Name: "allow permit grant", Op: action.Change, Note: "lets .envrc run whenever a shell enters the directory"},
		{Name: "exec", Skip: 1, Operands: Wrapped, Op: action.Opaque, Note: "it loads .envrc"},
	}},
}
