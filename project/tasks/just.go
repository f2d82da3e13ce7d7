package tasks

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

type justRun struct {
	plan
	tasks     Reader
	call      Invocation
	file, dir string

	variables  map[string]string // their expressions
	values     map[string]string
	exported   []string
	settings   map[string]string
	aliases    map[string]string
	recipes    map[string]*justRecipe
	defaultOne string
}

type justRecipe struct {
	name       string
	attributes []string
	parameters []string
	needs      []string
	body       []string
	// others are the recipes of the same name for other systems.
	others []*justRecipe
}

// Just returns what just runs for a call: the justfile's backticks, and the recipes with their
// dependencies.
func (t Reader) Just(call Invocation) ([]Step, error) {
	file, text, err := t.taskFile(call, "justfile", "Justfile", ".justfile", "JUSTFILE")
	if err != nil {
		return nil, err
	}
	r := justRun{
		tasks: t, call: call, file: file, dir: path.Dir(file), variables: map[string]string{}, values: map[string]string{},
		settings: map[string]string{}, aliases: map[string]string{}, recipes: map[string]*justRecipe{},
	}
	r.parse(r.dir, text)
	r.applySettings()
	for _, name := range sortedKeys(r.variables) {
		r.variable(name)
	}
	words := slices.Concat(call.Words, call.Args)
	if len(words) == 0 {
		words = []string{r.defaultOne}
	}
	for len(words) > 0 && r.err == nil {
		words = r.invoke(cmp.Or(r.aliases[words[0]], words[0]), words[1:])
	}
	return r.steps, r.err
}

func (r *justRun) variable(name string) string {
	if value, given := r.call.Variables[name]; given {
		return value
	}
	value, done := r.values[name]
	if expression, defined := r.variables[name]; !defined {
		return unknownValue(name)
	} else if !done {
		value = r.evaluate(expression, nil)
		r.values[name] = value
	}
	return value
}

// evaluate follows strings, variables, + and /. For the rest it only finds the commands that run.
func (r *justRun) evaluate(expression string, arguments map[string]string) string {
	if !r.enter() {
		return ""
	}
	defer r.leave()
	var value strings.Builder
	var tokens []string
	for rest := r.spend(expression); rest != ""; {
		var line []string
		line, rest = justTokens(rest)
		tokens = append(tokens, line...)
	}
	for i := 0; i < len(tokens); i++ {
		token := tokens[i]
		inner := token[1:max(1, len(token)-1)]
		argument, isArgument := arguments[token]
		switch c := token[0]; {
		case c == '`':
			r.add(Step{File: r.file, Text: strings.Trim(token, "`"), Dir: r.dir})
			value.WriteString(unknownValue(token))
		case c == '\'' && !strings.HasPrefix(inner, "''"), c == '"' && !strings.ContainsAny(inner, `\"`):
			value.WriteString(inner)
		case c == '(' || c == '{':
			value.WriteString(r.evaluate(inner, arguments))
		case c == '+':
		case c == '/':
			value.WriteByte('/')
		case token != "if" && isWordByte(c) && i+1 < len(tokens) && tokens[i+1][0] == '(':
			i++
			value.WriteString(r.function(token, tokens[i], arguments))
		case isArgument:
			value.WriteString(r.spend(argument))
		default:
			value.WriteString(r.spend(r.variable(token)))
		}
	}
	return value.String()
}

func (r *justRun) function(name, brackets string, arguments map[string]string) string {
	inner := r.evaluate(brackets, arguments)
	switch name {
	case "justfile_directory", "justfile_dir":
		return path.Dir(r.file)
	case "just_executable":
		return "just"
	case "quote":
		return quoteAll([]string{inner})
	case "shell", "read":
		r.fail("the justfile uses %s(), which is not followed", name)
	}
	return unknownValue(name + "()")
}

// invoke runs a recipe with as many of words as it takes, and returns the rest.
func (r *justRun) invoke(name string, words []string) []string {
	recipe := r.recipes[name]
	if recipe == nil {
		r.fail("%w", noSuchTask(r.file, name))
		return nil
	}
	if !r.enter() {
		return nil
	}
	defer r.leave()
	for _, other := range recipe.others {
		if !slices.Equal(other.parameters, recipe.parameters) {
			r.fail("the recipes named %s take different parameters", name)
		}
		r.runRecipe(other, words)
	}
	return r.runRecipe(recipe, words)
}

func (r *justRun) runRecipe(recipe *justRecipe, words []string) (rest []string) {
	step := Step{File: r.file, Task: recipe.name, Dir: r.dir, Env: map[string]string{}}
	exportAll := r.settings["export"] == "true"
	for name := range r.variables {
		if r.visits++; exportAll || slices.Contains(r.exported, name) {
			step.Env[name] = r.variable(name)
		}
	}
	arguments := map[string]string{}
	variadic, export := false, exportAll
	for i := 0; i < len(recipe.parameters); i++ {
		name := recipe.parameters[i]
		if !isWordByte(name[0]) {
			variadic, export = variadic || name != "$", export || name == "$"
			continue
		}
		taken := words[:min(1, len(words))]
		if variadic {
			taken = words
		}
		words = words[len(taken):]
		if i+2 < len(recipe.parameters) && recipe.parameters[i+1] == "=" {
			if i += 2; len(taken) == 0 {
				taken = []string{r.evaluate(recipe.parameters[i], arguments)}
			}
		}
		arguments[name], step.Args = strings.Join(taken, " "), append(step.Args, taken...)
		if r.known(arguments[name]); export {
			step.Env[name] = arguments[name]
		}
		export = exportAll
	}
	if r.settings["positional-arguments"] != "true" && !slices.Contains(recipe.attributes, "positional-arguments") {
		step.Args = nil
	}
	for _, attribute := range recipe.attributes {
		switch name := attribute[:strings.IndexAny(attribute+"(", "(:")]; strings.TrimSpace(name) {
		case "no-cd":
			step.Dir = r.tasks.dir
		case "working-directory":
			step.Dir = join(r.dir, r.evaluate(strings.TrimPrefix(attribute[len(name):], ":"), nil))
		case "private", "group", "doc", "default", "linux", "macos", "unix", "windows", "openbsd", "parallel", "no-exit-message", "no-quiet", "positional-arguments":
		default:
			r.fail("the recipe %s has the attribute %s, which is not followed", recipe.name, name)
		}
	}
	body := slices.Index(append(slices.Clip(recipe.needs), "&"), "&") // those after && follow the body
	for _, need := range recipe.needs[:body] {
		r.dependency(need, arguments)
	}
	r.runBody(recipe, step, arguments)
	for _, need := range recipe.needs[body:] {
		r.dependency(need, arguments)
	}
	return words
}

func (r *justRun) dependency(need string, arguments map[string]string) {
	switch {
	case need == "&":
	case need[0] != '(':
		r.invoke(need, nil)
	default:
		tokens, _ := justTokens(strings.TrimSuffix(need[1:], ")"))
		var words []string
		for _, token := range tokens[min(1, len(tokens)):] {
			if token == "+" || token == "/" || token[0] == '(' {
				r.fail("the dependency %.60s is not followed", need)
			}
			words = append(words, r.evaluate(token, arguments))
		}
		r.invoke(strings.Join(tokens[:min(1, len(tokens))], ""), words)
	}
}

func (r *justRun) runBody(recipe *justRecipe, step Step, arguments map[string]string) {
	fill := func(text string) string {
		return r.fill(text, func(expression string) string { return r.evaluate(expression, arguments) })
	}
	body := r.spend(strings.TrimSpace(strings.Join(recipe.body, "\n")))
	if first, _, _ := strings.Cut(body, "\n"); strings.HasPrefix(first, "#!") {
		if !isShell(first) {
			r.fail("the recipe %s is not shell text", recipe.name)
			return
		}
		// The indentation must go, or a here-document would not end where it does.
		shebang := recipe.body[slices.IndexFunc(recipe.body, func(line string) bool { return strings.Contains(line, "#!") })]
		indent, _, _ := strings.Cut(shebang, "#!")
		step.Text = fill(strings.ReplaceAll(body, "\n"+indent, "\n"))
		r.add(step)
		return
	}
	for _, line := range logicalLines(body) {
		step.Text = fill(strings.TrimLeft(line, " \t@-"))
		r.add(step)
	}
}
