package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// jvmPrograms build Java and Kotlin. Their build files are programs, so tasks go by name.
var jvmPrograms = []Program{
	{
		Name: "mvn mvnw mvnd", Style: SingleDash, Code: runMaven, Runs: "-f --file", Writes: "-l --log-file",
		Switches: `-v -V -q --quiet -B --batch-mode -e --errors -o --offline -U --update-snapshots -am --also-make -amd --also-make-dependents
			-ntp --no-transfer-progress -fae --fail-at-end -ff --fail-fast -fn -N --non-recursive -D* -P* -T*`,
		Values: "-pl --projects -rf --resume-from -P --activate-profiles -T --threads",
	},
	{
		Name: "gradle gradlew", Code: runGradle, Chdir: "-p --project-dir", Values: "--tests -x --exclude-task --console --max-workers --warning-mode --configuration --dependency",
		Switches: `-v -q --quiet -i --info -w --warn -s --stacktrace -S --full-stacktrace --offline --continue --parallel --no-parallel --daemon --no-daemon
			--build-cache --no-build-cache --configuration-cache --no-configuration-cache --rerun --rerun-tasks --refresh-dependencies --fail-fast
			-m --dry-run --all --status`,
	},
	{Name: "sbt", Switches: "-batch --batch -no-colors", Code: runSbt},
	{
		Name: "javac kotlinc", Style: SingleDash, Routine: true, Operands: Run, Switches: "-version -g -nowarn -deprecation -parameters -Werror -Xlint* -include-runtime",
		Values: "-source -target --release -encoding -jvm-target -cp -classpath --class-path -sourcepath", Writes: "-d", Code: checkClassPath,
	},
	{Name: "java", Style: SingleDash | FlagsFirst, Switches: "-version -ea -Xmx* -Xms* -jar", Code: runUnlessVersion},
	{Name: "ktlint", Routine: true, Operands: Run, Switches: "--relative --color", Flags: []Flag{{Switches: "-F --format", Operands: Edit}}},
}

const (
	mavenGoals = `clean package initialize process-resources dependency:tree dependency:list dependency:analyze dependency:resolve dependency:go-offline
		surefire:test failsafe:integration-test failsafe:verify compiler:compile fmt:check fmt:format spotless:check spotless:apply checkstyle:check
		pmd:check spotbugs:check jacoco:report javadoc:javadoc ktlint:check ktlint:format`
	mavenProperties = `test it.test skipTests skipITs groups excludedGroups failIfNoTests surefire.failIfNoSpecifiedTests maven.test.skip trimStackTrace
		maven.test.failure.ignore surefire.useFile forkCount style.color includes verbose`
)

func runMaven(c *Call) {
	for _, property := range c.Values("-D*") {
		name, _, _ := strings.Cut(property.Text, "=")
		if property.Unknown || !listed(mavenProperties, name) && !strings.HasSuffix(name, ".skip") {
			c.Opaque("the property " + name + " is not known")
		}
	}
	for _, profiles := range c.Values("-P -P* --activate-profiles") {
		if profiles.Unknown || isOtherTask("build "+profiles.Text) || strings.Contains(profiles.Text, "release") {
			c.Opaque("what the profile " + profiles.Text + " does is not known")
		}
	}
	for _, goal := range c.Operands {
		switch {
		case goal.Is("install"):
			c.Note(action.Change, "", "installs the project in the local Maven repository")
		case goal.Is("deploy site-deploy") || strings.HasPrefix(goal.Text, "release:") || strings.HasPrefix(goal.Text, "deploy:"):
			c.Note(action.Send, "", publishesPackage)
		case strings.Contains(goal.Text, ":") && !goal.Is(mavenGoals):
			c.Opaque("the goal " + goal.Text + " may download and run any plug-in")
		}
	}
	c.runByName(c.Operands, mavenGoals)
}

func runGradle(c *Call) {
	names := slices.Clone(c.Operands)
	for i, name := range names {
		if names[i].Text = name.Text[strings.LastIndexByte(name.Text, ':')+1:]; strings.HasPrefix(names[i].Text, "publish") {
			c.Note(action.Send, "", publishesPackage)
		}
	}
	c.runByName(names, "clean cleanTest help tasks projects dependencies dependencyInsight bootJar shadowJar war jvmTest koverHtmlReport koverXmlReport")
}

func runSbt(c *Call) {
	if slices.ContainsFunc(c.Operands, func(word Word) bool { return strings.ContainsAny(word.Text, "; /:") }) || len(c.Operands) == 0 {
		c.Opaque("its commands are not understood")
	}
	c.runByName(c.Operands, "clean package scalafmt scalafmtAll scalafmtCheck scalafmtCheckAll")
}

// checkClassPath counts each entry as code, since the compiler runs the processors that it finds.
func checkClassPath(c *Call) {
	lists, _ := c.literals(c.Values("-cp -classpath --class-path -sourcepath"))
	for _, list := range lists {
		c.Touch(action.Run, Literal(strings.Split(list, ":")...)...)
	}
}
