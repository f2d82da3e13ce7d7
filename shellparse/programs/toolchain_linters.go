package programs

import "automode/action"

// checkerPrograms are Python's test runners and checkers, and the linters of no one language.
var checkerPrograms = []Program{
	{
		Name: "pytest py.test", Routine: true, Operands: Run, Runs: "-c --rootdir --cov-config", Writes: "--junitxml --junit-xml --basetemp --html",
		Switches: `-v --verbose -q --quiet -x --exitfirst -s -l --showlocals --lf --last-failed --ff --failed-first --nf --sw --stepwise --co
			--collect-only --markers --fixtures --setup-show --no-header --no-summary --disable-warnings --strict-markers --strict-config --full-trace
			--doctest-modules --cache-clear --runxfail --no-cov --cov-branch --cov-append --snapshot-update --reuse-db --create-db
			--benchmark-only --benchmark-skip --benchmark-disable --continue-on-collection-errors`,
		Optional: "--cov",
		Values: `-k -m -r -n --numprocesses --dist --tb --maxfail --durations --durations-min --timeout --color --capture --show-capture --ignore
			--ignore-glob --deselect --import-mode --log-level --log-cli-level --cov-fail-under --asyncio-mode --reruns --count -W`,
		Choices: `-p=no:cacheprovider,no:warnings,no:randomly,no:logging,no:xdist,no:cov -o=addopts=,log_cli=true
			--cov-report=,term,term-missing,term-missing:skip-covered,term:skip-covered,html,xml,json,lcov`,
	},
	{Name: "coverage", Sub: []Program{
		{Name: "run", Style: FlagsFirst, Switches: "-m --branch -a --append -p --parallel-mode", Values: "--source --include --omit", Code: runUnderCoverage},
		{
			Name: "report html xml json lcov combine erase", Routine: true, Switches: "-m --show-missing --skip-covered --skip-empty -i -q",
			Values: "--include --omit --fail-under --sort --precision --format", Writes: "-o -d",
		},
	}},
	{Name: "ruff", Style: Shared | SubHelp, Switches: "-q --quiet -v --verbose -s --silent -n --no-cache --isolated --preview", Runs: "--config", Sub: []Program{
		{
			Name: "check", Routine: true, Operands: Run, Writes: "-o --output-file",
			Switches: "--diff --no-fix --unsafe-fixes --show-fixes --statistics --exit-zero --exit-non-zero-on-fix --force-exclude --show-files --show-settings",
			Values:   "--select --ignore --extend-select --extend-ignore --fixable --unfixable --exclude --extend-exclude --output-format --target-version --line-length",
			Flags:    []Flag{{Switches: "--fix --fix-only --add-noqa", Operands: Edit}},
		},
		{
			Name: "format", Routine: true, Operands: Edit, Switches: "--force-exclude", Values: "--exclude --line-length --target-version --range",
			Flags: []Flag{{Switches: "--check --diff", Operands: Run}},
		},
		{Name: "rule linter version", Operands: Text},
	}},
	{
		Name: "black isort", Routine: true, Operands: Edit, Switches: "-q --quiet -v --verbose -S --skip-string-normalization --preview --color --fast",
		Values: "-l --line-length -t --target-version --profile --exclude --extend-exclude --skip", Runs: "--config --settings-path",
		Flags: []Flag{{Switches: "--check --check-only --diff", Operands: Run}},
	},
	{
		Name: "mypy", Routine: true, Operands: Run, Runs: "--config-file", Writes: "--cache-dir",
		Switches: `--strict --ignore-missing-imports --pretty --check-untyped-defs --explicit-package-bases --namespace-packages --show-* --hide-* --no-*
			--warn-* --disallow-* --allow-* -v`,
		Values: "-p --package -m --module --python-version --exclude --follow-imports --enable-error-code --disable-error-code",
	},
	{Name: "pyright basedpyright", Routine: true, Operands: Run, Switches: "--outputjson --warnings --stats --verbose", Values: "--level --pythonversion", Runs: "-p --project"},
	{Name: "ty pyrefly", Sub: []Program{{Name: "check", Routine: true, Operands: Run, Switches: "-q -v --error-on-warning", Values: "--output-format --python-version --ignore --exclude"}}},
	{
		Name: "flake8 pycodestyle pyflakes pydocstyle pylint bandit vulture", Routine: true, Operands: Run,
		Switches: "-q --quiet -v --count --statistics --show-source --exit-zero -E --errors-only -r -l -ll -lll",
		Values:   "--select --ignore --extend-ignore --exclude --max-line-length --max-complexity --disable --enable --fail-under --min-confidence -j --jobs",
	},
	{Name: "mkdocs", Sub: []Program{{Name: "build", Routine: true, Switches: "-s --strict -q -v"}, {Name: "gh-deploy", Op: action.Send, Note: deploysProject}}},
	{Name: "pre-commit prek", Sub: []Program{
		{Name: "run", Op: action.Opaque, Note: "it downloads and runs the hooks in .pre-commit-config.yaml"},
		{Name: "install uninstall", Op: action.Change, Note: "changes git's hooks"},
	}},
	{Name: "shellcheck", Operands: Read, Switches: "-x --external-sources --norc", Optional: "-C --color", Values: "-s --shell -S --severity -e --exclude -i --include -f --format -o --enable"},
	{
		Name: "shfmt", Style: SingleDash, Routine: true, Operands: Run, Switches: "-d -l -s -ci -bn -sr -kp -fn", Values: "-i -ln",
		Flags: []Flag{{Switches: "-w --write", Operands: Edit}},
	},
	{Name: "actionlint", Style: SingleDash, Routine: true, Operands: Run, Switches: "-color -no-color -oneline -verbose", Values: "-ignore -format"},
	{Name: "yamllint hadolint", Routine: true, Operands: Run, Switches: "-s --strict --no-warnings", Values: "-f --format --ignore", Runs: "-c --config"},
	{
		Name: "markdownlint markdownlint-cli2 codespell typos", Routine: true, Operands: Run, Switches: "--diff", Values: "--ignore --skip -L", Runs: "--config",
		Flags: []Flag{{Switches: "--fix -w --write-changes", Operands: Edit}},
	},
	{Name: "buf", Sub: []Program{
		{Name: "lint build", Routine: true, Operands: Run},
		{Name: "format", Routine: true, Operands: Run, Switches: "-d --diff --exit-code", Flags: []Flag{{Switches: "-w --write", Operands: Edit}}},
		{Name: "push", Op: action.Send, Note: publishesPackage},
	}},
}

func runUnderCoverage(c *Call) {
	if c.Has("-m") && len(c.Operands) > 0 {
		c.runModule(c.Operands[0], c.Operands[1:])
		return
	}
	c.As("python", c.Operands)
}
