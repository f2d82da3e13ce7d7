package programs

import (
	"slices"
	"strings"

	"automode/action"
	"automode/project/tasks"
)

const (
	testReporters  = "default,verbose,basic,dot,json,junit,tap,tap-flat,tree,summary,spec,list,line,min,github,github-actions"
	denoPermission = "-A --allow-all -R -W -N -E -S --allow-* --deny-* --unstable* --no-check --no-lock --frozen --cached-only -q --quiet"
)

// javascriptPrograms are the runtimes, compilers, test runners and linters.
var javascriptPrograms = []Program{
	{
		Name: "node nodejs tsx ts-node vite-node", Style: FlagsFirst, Code: runNode, Runs: "-r --require --import --loader --tsconfig",
		Switches: `-v -c --check --test --test-only --test-force-exit --test-update-snapshots --experimental-test-coverage --no-warnings
			--experimental-strip-types --experimental-transform-types --experimental-vm-modules --experimental-test-module-mocks
			--enable-source-maps --trace-warnings --no-deprecation --expose-gc --transpile-only --esm`,
		Values:  "--test-name-pattern --test-skip-pattern --test-concurrency --test-timeout --max-old-space-size --input-type --run",
		Choices: "--test-reporter=spec,tap,dot,junit,lcov", Reads: "--env-file",
		Flags: []Flag{{Values: "-e --eval -p --print", Op: action.Opaque, Note: runsInlineCode}},
	},
	{Name: "deno", Style: SubHelp, Switches: "-V", Sub: []Program{
		{Name: "task", Style: FlagsFirst, Switches: "-q --quiet", Code: runDenoTask},
		{
			Name: "test bench", Routine: true, Operands: Run, Switches: denoPermission + " --parallel --doc --no-run --coverage --trace-leaks",
			Optional: "--fail-fast --shuffle", Values: "--filter --reporter", Runs: "-c --config",
		},
		{Name: "check", Routine: true, Operands: Run, Switches: "--all --doc -q --quiet --frozen", Runs: "-c --config"},
		{Name: "lint", Routine: true, Operands: Run, Switches: "--json --compact -q --quiet", Flags: []Flag{{Switches: "--fix", Operands: Edit}}},
		{Name: "fmt", Routine: true, Operands: Edit, Switches: "-q --quiet", Flags: []Flag{{Switches: "--check", Operands: Run}}},
		{Name: "run", Style: FlagsFirst, Switches: denoPermission, Code: runUnlessVersion},
		{Name: "install i", Switches: "--frozen -q --quiet", Code: installDeclared, Flags: []Flag{{Switches: "-g --global", Op: action.Change, Note: installsGlobally}}},
		{Name: "add remove", Op: action.Change, Note: addsDependency, Operands: Target},
		{Name: "eval", Op: action.Opaque, Note: runsInlineCode},
		{Name: "publish", Op: action.Send, Note: publishesPackage},
		{Name: "deploy", Op: action.Send, Note: deploysProject},
	}},
	{
		Name: "tsc vue-tsc tsgo", Style: SingleDash, Routine: true, Operands: Run, Runs: "-p --project",
		Switches: "-v -b --build -w --watch --verbose --force --clean --dry --showConfig --listFiles --listFilesOnly --explainFiles --diagnostics --extendedDiagnostics --traceResolution --ignoreConfig",
		Optional: `--noEmit --pretty --strict --skipLibCheck --incremental --composite -d --declaration --declarationMap --emitDeclarationOnly --sourceMap
			--esModuleInterop --allowJs --checkJs --isolatedModules --resolveJsonModule --noUnusedLocals --noUnusedParameters --noImplicitAny
			--strictNullChecks --noEmitOnError --noErrorTruncation --allowImportingTsExtensions --downlevelIteration`,
		Values: "-t --target -m --module --moduleResolution --lib --jsx --types --rootDir", Writes: "--outDir --outFile --declarationDir --tsBuildInfoFile",
	},
	{
		Name: "vitest", Routine: true, Operands: Run, Code: checkVitestCommand, Chdir: "-r --root", Runs: "-c --config --dir", Writes: "--outputFile",
		Switches: `--run -w -u --update --passWithNoTests --globals --dom --typecheck --no-color --no-coverage --no-file-parallelism --no-isolate
			--no-watch --no-cache --no-threads --allowOnly --hideSkippedTests --logHeapUsage --disable-console-intercept`,
		Optional: "--coverage --coverage.enabled --silent --watch --changed --color",
		Values:   "-t --testNamePattern --project --exclude --bail --retry --testTimeout --test-timeout --hookTimeout --maxWorkers --minWorkers --shard",
		Choices: "--reporter=" + testReporters + ` --environment=node,jsdom,happy-dom --pool=threads,forks,vmThreads,vmForks
			--coverage.provider=v8,istanbul --coverage.reporter=text,text-summary,json,json-summary,lcov,html`,
	},
	{
		Name: "jest", Routine: true, Operands: Run, Runs: "-c --config --rootDir", Writes: "--outputFile --coverageDirectory",
		Switches: `-i --runInBand -u --updateSnapshot -o --onlyChanged -f --onlyFailures --ci --json --passWithNoTests --detectOpenHandles --forceExit
			--listTests --findRelatedTests --runTestsByPath --no-cache --no-coverage --no-color --no-watchman --noStackTrace --logHeapUsage --showConfig`,
		Optional: "--coverage --collectCoverage --verbose --silent --watch --watchAll -b --bail --colors",
		Values: `-t --testNamePattern --testPathPattern --testPathPatterns --testPathIgnorePatterns -w --maxWorkers --testTimeout --selectProjects
			--changedSince --shard --collectCoverageFrom`,
		Choices: "--env=node,jsdom --reporters=default,summary,github-actions --coverageReporters=text,text-summary,json,json-summary,lcov,html",
	},
	{
		Name: "mocha ava", Routine: true, Operands: Run, Runs: "-r --require --import --config", Choices: "-R=" + testReporters + " --reporter=" + testReporters,
		Switches: "-b --bail --recursive --exit -p --parallel --check-leaks --no-color --verbose --serial --fail-fast -u --update-snapshots",
		Values:   "-g --grep -f --fgrep -t --timeout --extension --retries -m --match",
	},
	{Name: "c8 nyc", Style: FlagsFirst, Switches: "--all --check-coverage", Choices: "--reporter=text,text-summary,json,lcov,html", Code: launchOperands},
	{Name: "playwright", Style: SubHelp, Sub: []Program{
		{
			Name: "test", Routine: true, Operands: Run, Runs: "-c --config", Writes: "--output", Choices: "--reporter=html," + testReporters,
			Switches: "--headed --list --last-failed -x --quiet --fully-parallel --forbid-only --pass-with-no-tests --no-deps", Optional: "-u --update-snapshots",
			Values: "-g --grep --grep-invert --project -j --workers --retries --timeout --repeat-each --max-failures --shard --trace",
		},
		{Name: "install install-deps uninstall", Op: action.Change, Note: installsGlobally},
	}},
	{Name: "cypress", Sub: []Program{{Name: "run", Routine: true, Switches: "--headless --component --e2e -q --quiet", Runs: "-s --spec", Choices: "--browser=chrome,firefox,electron,edge"}}},
	{
		Name: "eslint oxlint stylelint standard xo", Routine: true, Operands: Run, Runs: "-c --config --ignore-path", Writes: "-o --output-file --cache-location",
		Switches: `-v --quiet --cache --color --no-color --fix-dry-run --no-eslintrc --no-config-lookup --no-ignore --no-inline-config --no-warn-ignored
			--no-error-on-unmatched-pattern --report-unused-disable-directives --allow-empty-input --deny-warnings --type-aware`,
		Values:  "--ext --max-warnings --rule --ignore-pattern --fix-type --cache-strategy --concurrency --print-config",
		Choices: "-f=stylish,json,compact,unix,checkstyle,junit --format=stylish,json,compact,unix,checkstyle,junit",
		Flags:   []Flag{{Switches: "--fix", Operands: Edit}},
	},
	{
		Name: "prettier", Style: Recurses, Routine: true, Operands: Read, Runs: "--config --ignore-path",
		Switches: "-v -u --ignore-unknown --cache --no-color --no-config --no-error-on-unmatched-pattern --no-semi --single-quote --use-tabs",
		Values:   "--log-level --loglevel --parser --print-width --tab-width --trailing-comma --end-of-line --prose-wrap",
		Flags:    []Flag{{Switches: "-c --check -l --list-different", Operands: Run}, {Switches: "-w --write", Operands: Edit}},
		Code:     refuseReadGlobs,
	},
	{Name: "biome", Style: SubHelp, Sub: []Program{{
		Name: "check lint format ci", Routine: true, Operands: Run, Runs: "--config-path",
		Switches: "--unsafe --staged --changed --verbose --error-on-warnings --no-errors-on-unmatched",
		Values:   "--max-diagnostics --diagnostic-level --reporter --colors --only --skip --since",
		Flags:    []Flag{{Switches: "--write --fix --apply --apply-unsafe", Operands: Edit}},
	}}},
	{Name: "vite", Sub: []Program{{Name: "build", Routine: true, Operands: Run, Switches: "--ssr", Optional: "--sourcemap --minify", Values: "-m --mode --base -l --logLevel", Runs: "-c --config", Writes: "--outDir"}}},
	{Name: "next", Sub: []Program{
		{Name: "build typegen", Routine: true, Operands: Run, Switches: "--no-lint --turbo --turbopack --webpack -d --debug"},
		{Name: "lint", Routine: true, Operands: Run, Switches: "--quiet", Values: "--max-warnings", Runs: "-d --dir --file", Flags: []Flag{{Switches: "--fix", Operands: Edit}}},
	}},
	{Name: "astro nuxt nuxi nest remix react-router docusaurus vitepress svelte-kit", Sub: []Program{{Name: "build check typecheck typegen sync prepare", Routine: true, Operands: Run}}},
	{Name: "ng react-scripts vue-cli-service", Sub: []Program{{
		Name: "build test lint", Routine: true, Operands: Run, Switches: "--no-watch --no-progress --code-coverage --passWithNoTests",
		Optional: "--watch --watchAll --coverage", Values: "-c --configuration --include --testPathPattern --mode", Choices: "--browsers=ChromeHeadless",
	}}},
	{Name: "webpack", Routine: true, Switches: "--progress", Values: "--mode --env", Runs: "-c --config", Sub: []Program{{Name: "build", Routine: true, Values: "--mode", Runs: "-c --config"}}},
	{Name: "rollup rolldown", Routine: true, Operands: Run, Switches: "-c --config --silent -m --sourcemap", Values: "-f --format", Writes: "-o --file -d --dir"},
	{
		Name: "tsup tsdown unbuild", Routine: true, Operands: Run, Switches: "--dts --clean --minify --sourcemap --splitting --silent",
		Values: "--format --target --external", Runs: "--config --tsconfig", Writes: "-d --out-dir",
	},
	{
		Name: "esbuild", Routine: true, Operands: Run, Switches: "--bundle --minify --splitting --external:* --define:* --loader:*",
		Optional: "--sourcemap --format --platform --target --packages --log-level", Writes: "--outfile --outdir",
	},
	{Name: "svelte-check knip publint tsd", Routine: true, Switches: "--production --strict --fail-on-warnings", Values: "--threshold --output", Runs: "--tsconfig"},
	{Name: "prisma", Sub: []Program{
		{Name: "generate validate format", Routine: true, Runs: "--schema"},
		{Name: "migrate db", Op: action.Change, Note: changesDatabase, Operands: Target},
	}},
	{Name: "rimraf del-cli", Code: removePaths},
	{Name: "mkdirp", Operands: MakeDir},
	{Name: "husky", Op: action.Change, Note: "makes git run the project's hooks"},
	{Name: "semantic-release release-it np", Op: action.Send, Note: publishesPackage},
	{Name: "changeset lerna vsce ovsx", Sub: []Program{{Name: "publish", Op: action.Send, Note: publishesPackage}}},
}

func runNode(c *Call) {
	script, runsScript := c.Value("--run")
	switch {
	case c.IsOpaque(), c.Has("-v") && len(c.Operands) == 0:
	case runsScript:
		c.Options = nil // its -r selects no packages
		if _, known := c.literals([]Word{script}); known && !c.runPackageScripts(c.packages(), script.Text, c.Operands) {
			c.Opaque("package.json has no script " + script.Text)
		}
	case c.Has("--test"):
		c.RunsProject(c.Name + " --test")
		c.asRow(c.Routine, &filesOfCode, toolchain, c.Operands)
	case c.Has("-c --check") && c.Name == "node":
		c.RunsProject("node --check")
		c.Touch(action.Read, c.Operands[:min(1, len(c.Operands))]...)
	default:
		c.runProgram(c.Operands)
	}
}

// filesOfCode reads arguments that may only name code to run.
var filesOfCode = Program{Operands: Run}

func runDenoTask(c *Call) { c.runNamedTask(tasks.Reader.DenoTask) }

// checkVitestCommand drops the effect of a first operand that is a subcommand and not a file.
func checkVitestCommand(c *Call) {
	switch {
	case len(c.Operands) == 0:
	case c.Operands[0].Is("init"):
		c.Opaque("init installs packages")
	case c.Operands[0].Is("run watch dev related bench list"):
		at := len(c.Effects) - len(c.Operands)
		c.Effects = slices.Delete(c.Effects, at, at+1)
	}
}

// refuseReadGlobs is for a tool that expands globs itself, and prints the files that they match.
func refuseReadGlobs(c *Call) {
	if slices.ContainsFunc(c.Effects, func(e action.Effect) bool { return e.Op == action.Read && strings.ContainsAny(e.Path.Name, "*?[{") }) {
		c.Opaque("the files that it prints are known only at run time")
	}
}
