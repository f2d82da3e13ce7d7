package programs

import (
	"strings"

	"automode/action"
)

const (
	cargoSelection = `--workspace --all --lib --bins --tests --benches --examples --all-targets --all-features --no-default-features
		-r --release --keep-going --timings --ignore-rust-version`
	cargoValues = "-p --package --exclude --bin --test --bench --example -F --features --profile --target -j --jobs --message-format"
)

var rustPrograms = []Program{
	{
		Name: "cargo", Style: Shared | FlagsFirst, Code: pickRustToolchain, Runs: "--manifest-path", Writes: "--target-dir",
		Switches: "-q --quiet -v --verbose --locked --frozen --offline -V --list", Values: "--color --explain",
		Sub: []Program{
			{Name: "build b", Routine: true, Switches: cargoSelection, Values: cargoValues},
			{Name: "check c", Routine: true, Switches: cargoSelection, Values: cargoValues},
			{Name: "test t", Routine: true, Switches: cargoSelection + " --doc --no-run --no-fail-fast", Values: cargoValues, Code: passToRustTests},
			{Name: "bench", Routine: true, Switches: cargoSelection + " --no-run --no-fail-fast", Values: cargoValues, Code: passToRustTests},
			{Name: "doc d", Routine: true, Switches: cargoSelection + " --no-deps --document-private-items", Values: cargoValues},
			{
				Name: "clippy", Routine: true, Switches: cargoSelection + " --no-deps --allow-dirty --allow-staged", Values: cargoValues,
				Flags: []Flag{{Switches: "--fix"}}, Code: passToClippy,
			},
			{Name: "fmt", Routine: true, Switches: "--all --check", Values: "-p --package --message-format", Code: passToRustfmt},
			{Name: "nextest", Sub: []Program{{
				Name: "run r list", Routine: true, Code: passToRustTests,
				Switches: cargoSelection + " --no-fail-fast --fail-fast --no-capture --nocapture --no-run",
				Values:   cargoValues + " -E --filterset -P --retries --test-threads --run-ignored --status-level --partition",
			}}},
			{
				Name: "tree", Routine: true, Switches: cargoSelection + " -d --duplicates --no-dedupe",
				Values: cargoValues + " -i --invert -e --edges --depth --prefix --prune -f --format",
			},
			{Name: "metadata", Routine: true, Switches: cargoSelection + " --no-deps", Values: "--format-version -F --features --filter-platform"},
			{Name: "locate-project pkgid verify-project", Routine: true, Switches: "--workspace", Values: "--message-format -p"},
			{Name: "audit machete", Routine: true, Switches: "--json"},
			{Name: "deny", Sub: []Program{{Name: "check", Routine: true, Operands: Text}}},
			{Name: "fetch", Values: "--target", Code: installDeclared},
			{Name: "clean", Switches: "-r --release --doc", Values: "-p --package", Code: cleanCargo},
			{Name: "version"},
			{Name: "run r", Op: action.Opaque, Note: runsProjectProgram},
			{Name: "add remove rm update upgrade", Op: action.Change, Note: addsDependency, Operands: Target},
			{Name: "install uninstall binstall", Op: action.Change, Note: installsGlobally, Operands: Target},
			{Name: "search info", Op: action.Fetch, Note: queriesRegistry, Operands: Target},
			{Name: "publish yank owner", Op: action.Send, Note: publishesPackage},
			{Name: "login logout", Op: action.Change, Note: changesSettings},
		},
	},
	{
		Name: "rustfmt", Routine: true, Operands: Edit, Switches: "-l --files-with-diff -q --quiet -v --verbose",
		Values: "--edition --style-edition --color --config", Runs: "--config-path", Flags: []Flag{{Switches: "--check", Operands: Run}},
	},
	{Name: "rustc", Switches: "-V -v --verbose --version", Values: "--explain", Choices: "--print=sysroot,cfg,target-list,host-tuple"},
	{Name: "rustup", Switches: "-V", Sub: []Program{
		{Name: "show which", Operands: Text},
		{Name: "toolchain target component", Op: action.Change, Note: installsGlobally, Sub: []Program{{Name: "list", Switches: "--installed -v"}}},
		{Name: "install uninstall update default override self", Op: action.Change, Note: installsGlobally, Operands: Target},
	}},
	{Name: "rust-script", Style: FlagsFirst, Switches: "--test --debug --force", Code: runUnlessVersion},
}

// These rows read what cargo hands on after "--".
var (
	rustTestArguments = Program{
		Switches: "--nocapture --no-capture --show-output --exact --ignored --include-ignored --list -q --quiet",
		Values:   "--test-threads --skip --color --format", Writes: "--logfile", Operands: Text,
	}
	clippyArguments = Program{Switches: "--no-deps", Values: "-D --deny -W --warn -A --allow -F --forbid"}
)

// pickRustToolchain reads "cargo +nightly …". A toolchain can also be a path to any program.
func pickRustToolchain(c *Call) {
	if len(c.Operands) == 0 {
		return
	}
	first := c.Operands[0]
	if first.Unknown || !strings.HasPrefix(first.Text, "+") || strings.Contains(first.Text, "/") || len(c.Options) > 0 {
		c.Opaque("the subcommand " + first.Text + " is not known")
		return
	}
	c.As("cargo", c.Operands[1:])
}

func passToRustTests(c *Call) { c.asRow(c.Kind(), &rustTestArguments, toolchain, c.afterDashes()) }

func passToClippy(c *Call) {
	c.refuseOperands(c.beforeDashes())
	c.asRow(c.Kind(), &clippyArguments, toolchain, c.afterDashes())
	if c.Has("--fix") {
		c.format(nil)
	}
}

func passToRustfmt(c *Call) {
	c.refuseOperands(c.beforeDashes())
	args := c.afterDashes()
	if c.Has("--check") {
		args = append(Literal("--check"), args...)
	}
	kind := c.Routine
	c.As("rustfmt", args)
	c.Routine = kind
}

func cleanCargo(c *Call) {
	c.refuseOperands(c.Operands)
	if c.RunsProject(c.Kind()); c.Has("--target-dir") {
		c.Opaque("it deletes the directory that --target-dir names")
	}
}
