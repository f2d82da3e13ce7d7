package programs

import (
	"slices"
	"strings"

	"automode/action"
)

const (
	goBuildSwitches = "-a -n -v -x -race -msan -asan -cover -trimpath -work -json -modcacherw"
	goBuildValues   = "-p -tags -covermode -coverpkg -buildmode -ldflags -gcflags -pgo"
	goBuildChoices  = "-mod=readonly,vendor"
)

var goPrograms = []Program{
	{Name: "go", Style: SingleDash | Shared, Chdir: "-C", Sub: []Program{
		{
			Name: "test", Routine: true, Operands: Run, Code: checkGoBuild, Choices: goBuildChoices,
			Switches: goBuildSwitches + " -short -failfast -benchmem -fullpath -c", Optional: "-buildvcs -update",
			Values: goBuildValues + " -run -skip -count -timeout -bench -benchtime -cpu -parallel -shuffle -list -fuzz -fuzztime -fuzzminimizetime -vet",
			Writes: "-o -coverprofile -cpuprofile -memprofile -blockprofile -mutexprofile -trace",
		},
		{
			Name: "build", Routine: true, Operands: Run, Code: checkGoBuild,
			Switches: goBuildSwitches, Values: goBuildValues, Choices: goBuildChoices, Optional: "-buildvcs", Writes: "-o",
		},
		{Name: "vet", Routine: true, Operands: Run, Code: checkGoBuild, Switches: goBuildSwitches, Values: goBuildValues, Choices: goBuildChoices},
		{
			Name: "run", Style: FlagsFirst, Code: runGoProgram,
			Switches: goBuildSwitches, Values: goBuildValues, Choices: goBuildChoices, Optional: "-buildvcs",
		},
		{Name: "fmt", Routine: true, Operands: Edit, Switches: "-n -x"},
		{
			Name: "list", Routine: true, Operands: Text, Code: refuseGoVersions,
			Switches: "-m -u -e -deps -test -find -versions -retracted", Optional: "-json", Values: "-f -tags", Choices: goBuildChoices,
		},
		{Name: "doc", Routine: true, Operands: Text, Code: refuseGoVersions, Switches: "-all -c -cmd -short -src -u"},
		{Name: "env", Switches: "-json -changed", Operands: Text, Flags: []Flag{{Switches: "-w -u", Op: action.Change, Note: changesSettings}}},
		{Name: "version", Switches: "-m -v", Operands: List},
		{Name: "help", Operands: Text},
		{Name: "mod", Sub: []Program{
			{Name: "download", Switches: "-x -json", Code: installDeclared},
			{Name: "verify", Routine: true},
			{Name: "graph", Routine: true},
			{Name: "vendor", Routine: true, Switches: "-v -e"},
			{Name: "why", Routine: true, Switches: "-m -vendor", Operands: Text},
			{Name: "tidy", Switches: "-v -e -x -diff", Values: "-go -compat", Code: tidyGoModule},
			{Name: "init", Max: 1, Operands: Text, Code: startGoModule},
			{Name: "edit", Op: action.Change, Note: addsDependency},
		}},
		{Name: "tool", Style: FlagsFirst, Code: launchOperands, Sub: []Program{
			{Name: "cover", Routine: true, Reads: "-func -html", Writes: "-o"},
		}},
		{Name: "clean", Routine: true, Switches: "-testcache -n -x", Flags: []Flag{
			{Switches: "-cache -modcache -fuzzcache -i", Op: action.Change, Note: "empties a cache that other projects share"},
		}},
		{Name: "generate", Op: action.Opaque, Note: "it runs the commands in the sources' go:generate lines"},
		{Name: "get", Op: action.Change, Note: addsDependency, Operands: Target},
		{Name: "install", Op: action.Change, Note: installsGlobally, Operands: Target},
	}},
	{
		Name: "gofmt gofumpt goimports", Style: SingleDash, Routine: true, Operands: Run,
		Switches: "-l -d -e -s -extra -format-only", Values: "-local -lang", Flags: []Flag{{Switches: "-w", Operands: Edit}},
	},
	{Name: "golangci-lint", Style: Shared | SubHelp, Switches: "-v --verbose --no-config", Values: "--color", Runs: "-c --config", Sub: []Program{
		{
			Name: "run", Routine: true, Operands: Run, Flags: []Flag{{Switches: "--fix", Operands: Edit}},
			Switches: "--fast --fast-only --disable-all --enable-all --allow-parallel-runners --allow-serial-runners --whole-files",
			Optional: "-n --new --tests --show-stats --uniq-by-line --print-issued-lines",
			Values: `--timeout -E --enable -D --disable --enable-only --default --build-tags -j --concurrency --new-from-rev
				--new-from-merge-base --max-issues-per-linter --max-same-issues --issues-exit-code`,
			Choices: "--out-format=line-number,colored-line-number,json,tab,github-actions",
		},
		{Name: "fmt", Routine: true, Operands: Edit, Values: "-E --enable", Flags: []Flag{{Switches: "-d --diff", Operands: Run}}},
		{Name: "linters formatters", Routine: true},
		{Name: "config", Sub: []Program{{Name: "verify path", Routine: true}}},
		{Name: "version"},
	}},
	{
		Name: "staticcheck govulncheck errcheck deadcode revive", Style: SingleDash, Routine: true, Operands: Run,
		Switches: "-test -json -set_exit_status", Values: "-checks -tags -f -go -show -formatter", Runs: "-config",
	},
	{Name: "gotestsum", Values: "-f --format", Writes: "--junitfile --jsonfile", Code: runGotestsum},
}

// checkGoBuild vets the flags that go hands to the linker and the compiler: some start programs.
func checkGoBuild(c *Call) {
	refuseGoVersions(c)
	for _, value := range c.Values("-ldflags -gcflags") {
		text, known := value.shape()
		for flag := range strings.FieldsSeq(strings.NewReplacer("'", " ", `"`, " ", "all=", " ").Replace(text)) {
			name, _, _ := strings.Cut(flag, "=")
			known = known && flag[0] != '@' && !strings.Contains(flag, "=-") && (flag[0] != '-' || listed("-s -w -X -buildid -N -l -m -e -S", name))
		}
		if !known {
			c.Opaque("the flags " + value.Text + " are not understood")
		}
	}
}

func refuseGoVersions(c *Call) {
	if at := slices.IndexFunc(c.Operands, func(w Word) bool { return w.Unknown || strings.Contains(w.Text, "@") }); at >= 0 {
		c.Opaque(c.Operands[at].Text + " may be a module that the project does not declare")
	}
}

func runGoProgram(c *Call) {
	if len(c.Operands) == 0 {
		c.Opaque("no package is given")
		return
	}
	program, args := c.Operands[0], c.Operands[1:]
	c.Operands = nil
	checkGoBuild(c)
	switch {
	case strings.Contains(program.Text, "@"):
		c.Note(action.Fetch, program.Text, fetchesUndeclared)
	case !program.Unknown && !strings.HasSuffix(program.Text, ".go"):
		program.Text += "/main.go"
		fallthrough
	default:
		c.runProgram(append([]Word{program}, args...))
	}
}

func tidyGoModule(c *Call) {
	c.refuseOperands(c.Operands)
	if c.Has("-diff") {
		c.RunsProject(c.Kind())
	} else {
		c.Note(action.Fetch, "", "downloads and declares whatever modules the sources import")
	}
}

// startGoModule fails if there is a go.mod already.
func startGoModule(c *Call) {
	c.Add(action.Effect{Op: action.Append, Path: c.Path(Word{Text: "go.mod"})})
}

func runGotestsum(c *Call) { c.As("go", append(Literal("test"), c.Operands...)) }
