package programs

import (
	"errors"
	"path"
	"slices"
	"strings"

	"automode/action"
	"automode/project/tasks"
)

// runnerPrograms run the tasks in a project's task file.
var runnerPrograms = []Program{
	{
		Name: "make gmake", Chdir: "-C --directory", Values: "-f --file --makefile", Optional: "-j --jobs -l -O --output-sync",
		Switches: `-B --always-make -i --ignore-errors -k --keep-going -n --dry-run --just-print -q --question -r -R -s --silent
			--quiet -S -w --print-directory --no-print-directory --warn-undefined-variables --trace`,
		Code: runMake,
	},
	{
		Name: "just", Style: FlagsFirst, Values: "-f --justfile --color",
		Switches: "-l --list --summary -u --unsorted -n --dry-run -q --quiet -v --verbose --unstable", Code: runJust,
	},
	{
		Name: "task go-task", Chdir: "-d --dir", Values: "-t --taskfile -C --concurrency -o --output",
		Switches: "-f --force -p --parallel -s --silent -v --verbose -n --dry -x --exit-code -l --list -a --list-all", Code: runTaskfile,
	},
	{Name: "mise", Style: Shared, Chdir: "-C --cd", Switches: "-q --quiet -v --verbose --silent --raw", Values: "-j --jobs", Sub: []Program{
		{Name: "run r", Style: FlagsFirst, Switches: "-f --force -c --continue-on-error -n --dry-run", Values: "-o --output", Code: runMiseTasks},
		{Name: "exec x", Code: runMiseCommand},
		{Name: "install i", Code: installMiseTools},
		{Name: "tasks t", Switches: miseListing, Code: loadMise, Sub: []Program{{Name: "ls info deps", Switches: miseListing, Code: loadMise}}},
		{Name: "ls list current which where", Switches: miseListing, Code: loadMise},
		{Name: "version"},
		{Name: "use u unuse uninstall upgrade up self-update prune plugins", Op: action.Change, Note: installsGlobally, Operands: Target},
		{Name: "trust set unset settings", Op: action.Change, Note: changesSettings},
	}},
}

const miseListing = "-J --json -x --extended --hidden -a --all -c --current --no-header"

// invocation reads what the command asks of a task runner: tasks, NAME=value words, and a file.
func (c *Call) invocation(words []Word, fileFlags string) (tasks.Reader, tasks.Invocation, bool) {
	reader, ok := c.taskReader()
	call := tasks.Invocation{Variables: map[string]string{}, Env: map[string]string{}}
	files := c.Values(fileFlags)
	if len(files) > 1 {
		c.Opaque("it reads more than one task file")
	}
	for name, value := range c.Env {
		_, known := c.literals([]Word{value})
		call.Env[name], ok = value.Text, ok && known
	}
	texts, known := c.literals(slices.Concat(files, words))
	for i, text := range texts {
		name, value, assigns := strings.Cut(text, "=")
		switch {
		case i < len(files):
			call.File = text
		case !assigns || c.Name == "just" && len(call.Words) > 0:
			call.Words = append(call.Words, text)
		case strings.ContainsAny(name, ":+?!$ ") || strings.Contains(value, "$") || strings.Contains(value, "{{"):
			c.Opaque("the assignment " + text + " is not followed")
		default:
			call.Variables[name] = value
		}
	}
	// A task file from elsewhere is not the project's word on what its tooling is.
	if call.File != "" && !c.Resolve(Word{Text: call.File}).Protection.Has(action.Persistence) && !strings.HasPrefix(path.Base(call.File), "Makefile") {
		c.Opaque(call.File + " is not one of the project's task files")
	}
	return reader, call, ok && known
}

func runMake(c *Call) {
	words := c.Operands
	if c.Has("-j --jobs -l") {
		words = slices.DeleteFunc(slices.Clone(words), isCount)
	}
	reader, call, ok := c.invocation(words, "-f --file --makefile")
	if !ok {
		return
	}
	steps, err := reader.Make(call)
	if errors.Is(err, tasks.ErrGenerated) && len(call.Variables) == 0 {
		c.runByName(Literal(call.Words...), "clean")
		return
	}
	c.runTasks(call.Words, steps, err)
}

func runJust(c *Call) {
	reader, call, ok := c.invocation(c.Operands, "-f --justfile")
	if !ok || c.Has("-l --list --summary") {
		return
	}
	steps, err := reader.Just(call)
	c.runTasks(call.Words[:min(1, len(call.Words))], steps, err)
	for i := range c.Bodies {
		// A later word may be an argument, or another recipe.
		c.Bodies[i].Tooling = c.Bodies[i].Tooling && len(call.Words) == 1
	}
}

func runTaskfile(c *Call) {
	reader, call, ok := c.invocation(c.beforeDashes(), "-t --taskfile")
	args, known := c.literals(c.afterDashes())
	if call.Args, call.Lists = args, c.Has("-l --list -a --list-all"); ok && known {
		steps, err := reader.Taskfile(call)
		c.runTasks(call.Words, steps, err)
	}
}

func runMiseTasks(c *Call) {
	reader, ok := c.taskReader()
	words, known := c.literals(c.Operands)
	if len(words) == 0 {
		words = []string{"default"}
	}
	for ok && known && len(words) > 0 {
		end := slices.Index(append(slices.Clip(words), ":::"), ":::")
		if end == 0 {
			c.Opaque("no task is given")
			return
		}
		kind := c.Routine
		steps, err := reader.MiseTask(words[0], withoutDashes(words[1:end]))
		if c.runTasks(words[:1], steps, err); kind != "" {
			c.Routine = kind + " " + words[0]
		}
		words = words[min(end+1, len(words)):]
	}
}

// miseEnvironment accounts for what mise runs when it loads the project's settings.
func (c *Call) miseEnvironment() map[string]Word {
	reader, ok := c.taskReader()
	if !ok {
		return nil
	}
	env, steps, err := reader.MiseEnvironment()
	c.runTasks(nil, steps, err)
	return literalEnv(env)
}

func loadMise(c *Call) {
	if len(c.rows) == 2 && c.rows[1].Sub != nil {
		c.refuseOperands(c.Operands) // "mise tasks run" and "mise tasks edit"
	}
	c.miseEnvironment()
}

func runMiseCommand(c *Call) {
	if tools := c.beforeDashes(); len(tools) > 0 {
		c.Note(action.Change, strings.Join(Texts(tools), " "), installsGlobally)
	}
	c.Wrap(c.afterDashes(), c.miseEnvironment())
}

func installMiseTools(c *Call) {
	if len(c.Operands) > 0 {
		c.Note(action.Change, strings.Join(Texts(c.Operands), " "), installsGlobally)
	}
	c.miseEnvironment()
	c.Note(action.Fetch, "", "downloads the tools that the project declares")
}
