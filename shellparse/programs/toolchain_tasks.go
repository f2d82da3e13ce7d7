package programs

import (
	"slices"
	"strings"
	"unicode"

	"automode/project/tasks"
)

// taskReader returns the tasks seen from the command's directory.
func (c *Call) taskReader() (tasks.Reader, bool) {
	if c.Dir == "" {
		c.Opaque("its directory is known only at run time")
	}
	return c.Project.Tasks(c.Disk, c.Dir), c.Dir != ""
}

// literals returns the values of words, all of which must be known.
func (c *Call) literals(words []Word) ([]string, bool) {
	at := slices.IndexFunc(words, func(word Word) bool { return word.Unknown })
	if at >= 0 {
		c.Opaque(words[at].Text + " is known only at run time")
	}
	return Texts(words), at < 0
}

// runTasks marks the command as routine, subject to the steps that the named tasks resolve to.
func (c *Call) runTasks(names []string, steps []tasks.Step, err error) {
	c.RunsProject(strings.Join(append([]string{c.Kind()}, names...), " "))
	c.addSteps(len(names) > 0 && !slices.ContainsFunc(names, isOtherTask), steps, err)
}

// runNamedTask is for a runner whose operands are one task and its arguments. Alone, it lists them.
func (c *Call) runNamedTask(resolve func(tasks.Reader, string, []string) ([]tasks.Step, error)) {
	reader, ok := c.taskReader()
	if words, known := c.literals(c.Operands); ok && known && len(words) > 0 {
		steps, err := resolve(reader, words[0], words[1:])
		c.runTasks(words[:1], steps, err)
	}
}

func (c *Call) addSteps(tooling bool, steps []tasks.Step, err error) {
	for _, step := range steps {
		source := strings.TrimPrefix(step.File, c.Project.Root+"/")
		if step.Task != "" {
			source += ": " + step.Task
		}
		c.Bodies = append(c.Bodies, Script{
			Source: source, Text: step.Text, Dir: c.Disk.Resolve(step.Dir, ".").Real, Env: literalEnv(step.Env), Tooling: tooling,
			Args: Literal(append([]string{"sh"}, step.Args...)...),
		})
		if c.Bodies[len(c.Bodies)-1].Dir == "" {
			c.Opaque("a task's directory is known only at run time")
		}
	}
	if err != nil {
		c.Opaque(err.Error())
	}
}

func literalEnv(values map[string]string) map[string]Word {
	env := make(map[string]Word, len(values))
	for name, value := range values {
		env[name] = Word{Text: value}
	}
	return env
}

// isOtherTask reports whether a name, such as "deploy" or "build:prod", is not by custom one for
// building, testing, linting or formatting, as "test:unit" and "compileKotlin" are.
func isOtherTask(name string) bool {
	var spaced strings.Builder
	previous := 'A'
	for _, r := range name {
		if !unicode.IsLetter(r) || unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		if previous = r; unicode.IsLetter(r) {
			spaced.WriteRune(unicode.ToLower(r))
		}
	}
	words := strings.Fields(spaced.String())
	return len(words) == 0 || !listed(toolingVerbs, words[0]) ||
		slices.ContainsFunc(words, func(word string) bool { return listed(reachingWords, word) })
}

const (
	toolingVerbs = `all assemble bench benchmark build check classes codegen compile cover coverage detekt fmt format gen generate
		integration jacoco jar javadoc ktlint lint pmd checkstyle spec spotbugs spotless style test tests tsc type typecheck
		types typing unit validate verify vet`
	reachingWords = `and then deploy publish upload push sync prod production staging live remote cloud install uninstall migrate
		migration seed reset drop wipe purge delete db docker image`
)

// runByName is for a tool whose tasks are code that cannot be read. The customary names are
// routine, and so are those in also.
func (c *Call) runByName(names []Word, also string) {
	texts, _ := c.literals(names)
	for _, name := range texts {
		if !listed(also, name) && isOtherTask(name) {
			c.Opaque("what the task " + name + " does is not known")
		}
	}
	c.RunsProject(strings.Join(append([]string{c.Kind()}, texts...), " "))
}

// withoutDashes drops the "--" that parts a task's name from its arguments.
func withoutDashes(args []string) []string {
	if len(args) > 0 && args[0] == "--" {
		return args[1:]
	}
	return args
}
