package programs

import "automode/action"

const (
	npmInstallSwitches = `--ignore-scripts --no-audit --no-fund --audit --fund --prefer-offline --offline --legacy-peer-deps --production
		--no-save --no-package-lock --package-lock-only --no-optional --dry-run --foreground-scripts --strict-peer-deps --no-progress`
	pnpmInstallSwitches = `--ignore-scripts --frozen-lockfile --no-frozen-lockfile --prefer-frozen-lockfile --prefer-offline --offline
		--lockfile-only --no-optional -D --dev --force --shamefully-hoist --no-strict-peer-dependencies --fix-lockfile`
	yarnInstallSwitches = `--ignore-scripts --frozen-lockfile --pure-lockfile --immutable --immutable-cache --check-cache --check-files
		--prefer-offline --offline --non-interactive --ignore-engines --ignore-optional --no-progress --inline-builds`
	npmListing   = "--json -l --long -p --parseable -a --all -g --global --prod -P --dev -D"
	npmExecution = "-y --yes --no --no-install --offline --prefer-offline"
	npmRegistry  = "publish unpublish deprecate dist-tag owner access star unstar"
	npmAccount   = "login logout adduser token"
)

// Builtins that no row describes. They win over a script of the same name.
const (
	pnpmBuiltins = `approve-builds audit bin bugs cache cat-file cat-index completion config create dedupe deploy docs doctor edit env fetch
		find-hash get help home import info init install-test issues it licenses ln m multi pack patch patch-commit patch-remove
		ping pkg prefix profile prune rb rebuild recursive repo restart root s se search self-update server set set-script setup
		show store team v version view whoami xmas`
	yarnBuiltins = `audit autoclean bin cache check config constraints create dedupe explain generate-lock-entry help import info init
		licenses node npm pack patch patch-commit plugin policies rebuild search set stage tag team unplug version versions workspaces`
	bunBuiltins = "audit build c completions create discord exec help info init patch patch-commit pm repl upgrade whoami"
)

// npmPrograms are JavaScript's package managers, and what runs their scripts and packages.
var npmPrograms = []Program{
	{
		Name: "npm", Style: Shared | SubHelp | Bare, Chdir: "--prefix -C", Values: "-w --workspace --loglevel", Optional: "--color",
		Switches: "-v -s --silent -q --quiet --verbose --no-color -ws --workspaces --include-workspace-root --if-present",
		Flags:    []Flag{{Switches: "-g --global", Op: action.Change, Note: installsGlobally}},
		Sub: []Program{
			{Name: "run run-script", Switches: "--ignore-scripts", Code: runPackageScript},
			{Name: "test t tst", Switches: "--ignore-scripts", Code: runSubcommandScript},
			{Name: "start", Code: runSubcommandScript},
			{Name: "install i add", Switches: npmInstallSwitches + " -D --save-dev -S --save -E --save-exact", Values: "--omit --include", Code: installPackages},
			{Name: "ci clean-install", Switches: npmInstallSwitches, Values: "--omit --include", Code: installPackages},
			{Name: "exec x", Switches: npmExecution, Values: "--package", Code: runDeclaredPackage},
			{Name: "ls list ll why explain", Switches: npmListing, Values: "--depth --omit", Operands: Text},
			{Name: "root prefix", Switches: "-g --global"},
			{Name: "pkg", Sub: []Program{{Name: "get", Operands: Text}, {Name: "set delete fix", Op: action.Change, Note: "changes package.json"}}},
			{Name: "outdated", Routine: true, Switches: "--json -l --long", Operands: Text},
			{Name: "audit", Routine: true, Switches: "--json --production", Values: "--audit-level --omit", Sub: []Program{
				{Name: "fix", Op: action.Change, Note: addsDependency},
			}},
			{Name: "uninstall remove rm un update up upgrade link", Op: action.Change, Note: addsDependency, Operands: Target},
			{Name: "view info show search", Op: action.Fetch, Note: queriesRegistry, Operands: Target},
			{Name: "init create", Op: action.Opaque, Note: "it writes a new project, perhaps with a package that it downloads"},
			{Name: "version", Op: action.Change, Note: "changes the package's version, and may commit and tag it"},
			{Name: npmRegistry, Op: action.Send, Note: publishesPackage},
			{Name: npmAccount + " set", Op: action.Change, Note: changesSettings},
			{Name: "config", Sub: []Program{{Name: "set delete edit", Op: action.Change, Note: changesSettings}}},
		},
	},
	{
		Name: "pnpm", Style: Shared | FlagsFirst, Chdir: "-C --dir --prefix", Values: "-F --filter --loglevel --workspace-concurrency",
		Switches: `-v -s --silent -r --recursive -w --workspace-root --parallel --sequential --stream --aggregate-output --no-bail
			--if-present --include-workspace-root --color --no-color`,
		Choices: "--reporter=default,append-only,ndjson,silent", Code: runScriptOrProgram,
		Flags: []Flag{{Switches: "-g --global", Op: action.Change, Note: installsGlobally}},
		Sub: []Program{
			{Name: "run run-script", Style: FlagsFirst, Code: runPackageScript},
			{Name: "test t tst", Style: Raw, Code: runSubcommandScript},
			{Name: "install i", Switches: pnpmInstallSwitches, Optional: "-P --prod --production", Code: installPackages},
			{Name: "exec", Style: FlagsFirst, Code: runInstalledProgram},
			{Name: "dlx", Style: FlagsFirst, Values: "--package", Code: fetchPackage},
			{Name: "list ls ll la why", Routine: true, Switches: npmListing, Values: "--depth", Operands: Text},
			{Name: "outdated audit", Routine: true, Switches: "--json --long --prod -P", Values: "--audit-level --format"},
			{Name: "add remove rm uninstall un uni update up upgrade link unlink dislink", Op: action.Change, Note: addsDependency, Operands: Target},
			{Name: npmRegistry, Op: action.Send, Note: publishesPackage},
			{Name: npmAccount + " c", Op: action.Change, Note: changesSettings},
		},
	},
	{
		Name: "yarn yarnpkg", Style: Shared | FlagsFirst, Chdir: "--cwd", Switches: "-v -s --silent --verbose " + yarnInstallSwitches,
		Optional: "--production", Code: runYarn,
		Sub: []Program{
			{Name: "run", Style: FlagsFirst, Code: runPackageScript},
			{Name: "install", Code: installPackages},
			{Name: "exec", Style: FlagsFirst, Code: runYarnCommand},
			{Name: "workspace", Style: Raw, Code: runInYarnWorkspace},
			{Name: "workspaces", Sub: []Program{
				{Name: "list info", Routine: true, Switches: "--json"},
				{Name: "run", Style: FlagsFirst, Code: runPackageScript},
				{
					Name: "foreach", Style: Shared, Switches: "-A --all -R --recursive -W --worktree -p --parallel -t --topological --topological-dev -i --interlaced",
					Values: "-j --jobs --include --exclude --from", Sub: []Program{{Name: "run", Style: Raw, Code: runPackageScript}},
				},
			}},
			{Name: "dlx", Style: FlagsFirst, Values: "-p --package", Code: fetchPackage},
			{Name: "list why outdated", Routine: true, Switches: "--json", Values: "--depth --pattern", Operands: Text},
			{Name: "add remove up upgrade upgrade-interactive link unlink", Op: action.Change, Note: addsDependency, Operands: Target},
			{Name: "global", Op: action.Change, Note: installsGlobally, Operands: Target},
			{Name: npmRegistry, Op: action.Send, Note: publishesPackage},
			{Name: npmAccount, Op: action.Change, Note: changesSettings},
		},
	},
	{
		Name: "bun", Style: Shared | FlagsFirst, Chdir: "--cwd", Switches: "-v --silent -b --bun --if-present", Values: "-F --filter",
		Flags: []Flag{{Values: "-e --eval -p --print", Op: action.Opaque, Note: runsInlineCode}}, Code: runScriptOrProgram,
		Sub: []Program{
			{Name: "run", Style: FlagsFirst, Code: runPackageScript},
			{
				Name: "test", Routine: true, Operands: Run, Switches: "--coverage --only --todo --watch -u --update-snapshots",
				Optional: "--bail", Values: "-t --test-name-pattern --timeout --rerun-each", Runs: "--preload",
			},
			{Name: "install i ci", Switches: "--frozen-lockfile --ignore-scripts -p --production --no-save --dry-run --no-progress", Code: installPackages},
			{Name: "x", Style: FlagsFirst, Switches: "--no-install", Values: "--package", Code: runDeclaredPackage},
			{Name: "outdated why", Routine: true, Operands: Text},
			{Name: "add a remove rm update link unlink", Op: action.Change, Note: addsDependency, Operands: Target},
			{Name: "publish", Op: action.Send, Note: publishesPackage},
		},
	},
	{Name: "npx bunx", Style: FlagsFirst, Switches: npmExecution + " -q --quiet --silent --bun", Values: "-p --package", Code: runDeclaredPackage},
	{Name: "pnpx", Style: FlagsFirst, Code: fetchPackage},
	{
		Name: "npm-run-all run-s run-p", Values: "--max-parallel", Code: runManyScripts,
		Switches: "-s --sequential --serial --silent -p --parallel -c --continue-on-error -l --print-label -n --print-name -r --race --aggregate-output",
	},
	{
		Name: "concurrently", Switches: "-k --kill-others --kill-others-on-fail -r --raw -g --group --no-color",
		Values: "-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes", Code: runConcurrently,
	},
	{Name: "cross-env", Style: Raw, Code: runWithVariables},
	{
		Name: "turbo", Chdir: "--cwd", Switches: "--parallel --only --affected --no-cache --no-daemon --no-color", Optional: "--force --continue --dry --dry-run",
		Values: "-F --filter --concurrency --output-logs --log-order --log-prefix --ui", Code: runTurbo,
	},
	{
		Name: "nx", Switches: "--all --skip-nx-cache --skipNxCache --verbose --no-cloud --nx-bail", Optional: "--parallel",
		Values: "-t --target --targets -p --projects --exclude --base --head --output-style", Code: runNx,
	},
}
