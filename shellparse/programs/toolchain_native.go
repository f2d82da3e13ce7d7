package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// nativePrograms build C, C++ and Swift.
var nativePrograms = []Program{
	{Name: "cc c++ gcc g++ clang clang++", Style: Raw, Code: runCompiler},
	{Name: "ar", Style: Raw, Code: makeArchive},
	{Name: "pkg-config pkgconf", Switches: "--cflags --libs --modversion --exists --static --list-all", Values: "--atleast-version", Operands: Text},
	{
		Name: "cmake", Style: SingleDash, Code: runCMake, Runs: "-S --build", Optional: "-j --parallel",
		Switches: "--fresh --clean-first -v --verbose -Wno-dev -Wdev --list-presets -D* -G* -j*", Values: "-B -G -D -t --target --config --log-level --preset",
		Flags: []Flag{{Values: "--install", Op: action.Change, Note: installsGlobally}},
	},
	{
		Name: "ctest", Style: SingleDash, Routine: true, Runs: "--test-dir", Writes: "--output-junit", Optional: "-j --parallel", Code: refuseAllButCounts,
		Switches: "--output-on-failure --stop-on-failure --rerun-failed --progress --schedule-random -V -VV --verbose -Q --quiet -N -j*",
		Values:   "-R --tests-regex -E --exclude-regex -L --label-regex -LE -C --build-config --timeout --repeat --preset --no-tests",
	},
	{Name: "ninja", Chdir: "-C", Switches: "-v --verbose -n --quiet", Values: "-j -k -l", Code: buildTargets},
	{Name: "meson", Style: SubHelp, Sub: []Program{
		{Name: "setup", Routine: true, Switches: "--reconfigure --werror", Values: "--buildtype --warnlevel --default-library", Max: 2, Code: setUpMeson},
		{Name: "compile", Chdir: "-C", Switches: "-v --verbose --clean", Values: "-j --jobs", Code: buildTargets},
		{Name: "test", Routine: true, Chdir: "-C", Operands: Text, Switches: "-v --verbose --print-errorlogs --list --no-rebuild", Values: "--suite --repeat -t --timeout-multiplier -j --num-processes"},
		{Name: "install", Op: action.Change, Note: installsGlobally},
	}},
	{Name: "bazel bazelisk", Sub: []Program{
		{Name: "build test", Routine: true, Operands: Text, Switches: "-k --keep_going --verbose_failures --nocache_test_results", Values: "--test_output --test_filter -c --compilation_mode -j --jobs"},
		{Name: "run", Op: action.Opaque, Note: runsProjectProgram},
	}},
	{
		Name: "clang-format", Style: SingleDash, Routine: true, Operands: Run, Switches: "-n -dry-run -Werror -verbose", Values: "-style -fallback-style -lines",
		Flags: []Flag{{Switches: "-i", Operands: Edit}},
	},
	{
		Name: "clang-tidy", Style: SingleDash, Routine: true, Operands: Run, Switches: "-quiet", Values: "-checks -header-filter -warnings-as-errors", Runs: "-p",
		Flags: []Flag{{Switches: "-fix -fix-errors", Operands: Edit}},
	},
	{Name: "cppcheck", Routine: true, Operands: Run, Switches: "-q --quiet --inline-suppr --force --inconclusive", Values: "--enable --std --suppress --error-exitcode --language -I -D -j"},
	{Name: "swift", Style: SubHelp, Switches: "-version", Code: runUnlessVersion, Sub: []Program{
		{Name: "build", Routine: true, Switches: "-v --verbose -q --quiet --build-tests --show-bin-path", Values: "-c --configuration --target --product -j --jobs", Runs: "--package-path"},
		{
			Name: "test", Routine: true, Switches: "-v --verbose -q --quiet --parallel --no-parallel --skip-build --enable-code-coverage -l --list-tests",
			Values: "-c --configuration --filter --skip -j --jobs", Runs: "--package-path", Writes: "--xunit-output",
		},
		{Name: "package", Sub: []Program{
			{Name: "resolve", Code: installDeclared},
			{Name: "describe dump-package show-dependencies clean", Routine: true, Values: "--type --format"},
			{Name: "update add-dependency", Op: action.Change, Note: addsDependency, Operands: Target},
		}},
		{Name: "run", Op: action.Opaque, Note: runsProjectProgram},
	}},
	{
		Name: "xcodebuild", Style: SingleDash, Code: runXcodebuild, Switches: "-version -list -quiet -showBuildSettings -showdestinations -only-testing:* -skip-testing:*",
		Values: "-scheme -target -configuration -sdk -arch -destination -testPlan -enableCodeCoverage", Runs: "-project -workspace", Writes: "-derivedDataPath -resultBundlePath",
	},
	{Name: "swiftlint", Routine: true, Operands: Run, Switches: "--strict --quiet", Values: "--reporter", Runs: "--config", Flags: []Flag{{Switches: "--fix --autocorrect", Operands: Edit}}},
	{Name: "swiftformat", Routine: true, Operands: Edit, Switches: "--quiet --verbose", Values: "--swiftversion", Runs: "--config", Flags: []Flag{{Switches: "--lint --dryrun", Operands: Run}}},
}

// compilerArguments are what is left once runCompiler has taken out the families of harmless flags.
var compilerArguments = Program{
	Routine: true, Operands: Run, Writes: "-o -MF", Values: "-D -U -I -L -l -x -MT -isystem -framework -arch",
	Switches: "-c -S -E -v -w -s -MD -MMD -MP -MM -pthread -pipe -pedantic -pedantic-errors -ansi -shared -static -rdynamic -pie --coverage",
}

// runCompiler accepts warnings and the usual switches. Others in the same families load plug-ins,
// name files, or pass flags on to the linker.
func runCompiler(c *Call) {
	if len(c.Operands) == 1 && c.Operands[0].Is("--version -v") {
		return
	}
	var rest []Word
	for i, word := range c.Operands {
		name, _, _ := strings.Cut(word.Text, "=")
		harmless := strings.HasPrefix(name, "-W") && !strings.Contains(word.Text, ",") || strings.HasPrefix(name, "-fno-") ||
			listed(`-O -O0 -O1 -O2 -O3 -Os -Oz -Og -Ofast -g -g0 -g1 -g2 -g3 -ggdb -std -stdlib -march -mtune -m32 -m64 -fPIC -fpic -fPIE -fpie -flto
				-fsyntax-only -fsanitize -fopenmp -fvisibility -fexceptions -ffast-math -fwrapv -funroll-loops -fdiagnostics-color -ffunction-sections
				-fdata-sections -fstack-protector -fstack-protector-strong -fstack-protector-all -fmax-errors -ferror-limit`, name)
		if isValue := i > 0 && c.Operands[i-1].Is(compilerArguments.Values+" "+compilerArguments.Writes); word.Unknown || isValue || !harmless {
			rest = append(rest, word)
		}
	}
	c.asRow(c.Name, &compilerArguments, toolchain, rest)
}

// makeArchive knows "ar rcs LIBRARY.a OBJECT…".
func makeArchive(c *Call) {
	words, known := c.literals(c.Operands)
	if !known || len(words) < 2 || strings.Trim(words[0], "-rcsuvD") != "" || !strings.HasSuffix(words[1], ".a") {
		c.Opaque("only adding objects to a library is understood")
		return
	}
	c.Touch(action.Append, c.Operands[1])
	c.asRow(c.Name, &filesOfCode, toolchain, c.Operands[2:])
	c.RunsProject(c.Name)
}

func isCount(word Word) bool {
	text, _ := word.shape()
	return isDigits(text)
}

// refuseAllButCounts is for a tool whose -j may be followed by a number.
func refuseAllButCounts(c *Call) { c.refuseOperands(slices.DeleteFunc(c.Operands, isCount)) }

func buildTargets(c *Call) { c.runByName(c.Operands, "clean") }

func runCMake(c *Call) {
	if c.Has("--build") {
		refuseAllButCounts(c)
		c.runByName(c.Values("-t --target"), "clean")
		return
	}
	// A variable can name a compiler, a script or a place to write; a switch cannot.
	for _, setting := range c.Values("-D -D*") {
		name, value, _ := strings.Cut(setting.Text, "=")
		if setting.Unknown || !isDigits(value) && !listed("on off true false", strings.ToLower(value)) && (name != "CMAKE_BUILD_TYPE" || strings.Contains(value, "/")) {
			c.Opaque("the variable " + name + " is not known")
		}
	}
	c.asRow(c.Name, &filesOfCode, toolchain, c.Operands)
	c.writesInto(c.Values("-B"))
	output, given := c.Value("-B")
	if !given {
		output = here()
	}
	if !c.Has("--preset --list-presets") && c.Resolve(Word{Text: output.Text + "/CMakeLists.txt"}).Exists {
		c.Touch(action.Replace, Word{Text: output.Text + "/Makefile"}) // among the sources, it may be written by hand
	}
	c.RunsProject(c.Name)
}

func setUpMeson(c *Call) {
	c.Touch(action.Run, c.Operands...)
	c.writesInto(c.Operands[:min(1, len(c.Operands))])
}

// writesInto records that a build adds its files to directories, and loses none that are there.
func (c *Call) writesInto(dirs []Word) { c.Touch(action.Append, dirs...) }

func runXcodebuild(c *Call) {
	c.refuseOperands(slices.DeleteFunc(c.Operands, func(word Word) bool {
		return word.Is("build test clean analyze build-for-testing test-without-building CODE_SIGNING_ALLOWED=NO CODE_SIGNING_REQUIRED=NO")
	}))
	c.RunsProject(c.Name)
}
