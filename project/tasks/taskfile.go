package tasks

import (
	"cmp"
	"iter"
	"path"
	"strings"

	"go.yaml.in/yaml/v4"
)

type taskfileRun struct {
	plan
	tasks Reader
	call  Invocation
	// defined holds the tasks by their full names and aliases.
	defined   map[string]taskfileTask
	variables map[string]string
	env       map[string]string
}

type taskfileTask struct {
	name, file, dir, namespace string
	node                       *yaml.Node
}

func taskfileNames() []string {
	return strings.Fields("Taskfile.yml taskfile.yml Taskfile.yaml taskfile.yaml Taskfile.dist.yml taskfile.dist.yml Taskfile.dist.yaml taskfile.dist.yaml")
}

// Taskfile returns what Task runs for a call: the commands that compute variables, and the tasks
// with their checks and dependencies.
func (t Reader) Taskfile(call Invocation) ([]Step, error) {
	file, text, err := t.taskFile(call, taskfileNames()...)
	if err != nil {
		return nil, err
	}
	r := taskfileRun{tasks: t, call: call, defined: map[string]taskfileTask{}, env: map[string]string{}}
	r.variables = merged(call.Env, map[string]string{"CLI_ARGS": quoteAll(call.Args), "ROOT_DIR": path.Dir(file), "USER_WORKING_DIR": t.dir})
	r.variables = merged(r.variables, call.Variables)
	r.load(taskfileTask{file: file, dir: path.Dir(file)}, text)
	if call.Lists {
		call.Words = nil
	} else if len(call.Words) == 0 {
		call.Words = []string{"default"}
	}
	for _, name := range call.Words {
		r.run(file, name, nil)
	}
	return r.steps, r.err
}

// pairs ranges over a mapping. Anchors and merges are not followed.
func (r *taskfileRun) pairs(node *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		if node.Kind != yaml.MappingNode && node.Tag != "!!null" {
			r.fail("line %d of the Taskfile is not followed", node.Line)
			return
		}
		for i := 0; i+1 < len(node.Content); i += 2 {
			key := node.Content[i]
			if r.visits++; key.Kind != yaml.ScalarNode || key.Value == "<<" {
				r.fail("line %d of the Taskfile is not followed", key.Line)
			}
			if !yield(key.Value, node.Content[i+1]) {
				return
			}
		}
	}
}

// items returns a sequence's elements, or else the node itself.
func items(node *yaml.Node) []*yaml.Node {
	if node.Kind == yaml.SequenceNode {
		return node.Content
	}
	return []*yaml.Node{node}
}

func (r *taskfileRun) load(from taskfileTask, text string) {
	if !r.enter() {
		return
	}
	defer r.leave()
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(r.spend(text)), &doc); err != nil || len(doc.Content) == 0 {
		r.fail("%s is not valid YAML", path.Base(from.file))
		return
	}
	sections := map[string]*yaml.Node{}
	for key, value := range r.pairs(doc.Content[0]) {
		sections[key] = value
		if !listed("version vars env includes tasks output method silent run interval set dotenv", key) {
			r.fail("the Taskfile's key %s is not followed", key)
		}
	}
	for _, key := range [...]string{"vars", "env"} {
		if sections[key] == nil {
			continue
		}
		for name, node := range r.pairs(sections[key]) {
			value := r.value(from, node, r.variables)
			// Which of two values holds depends on Task's version.
			if old, defined := r.variables[name]; defined && old != value {
				value = unknownValue("{{." + name + "}}")
			}
			if r.variables[name] = value; key == "env" {
				r.env[name] = value
			}
		}
	}
	if sections["tasks"] != nil {
		for name, node := range r.pairs(sections["tasks"]) {
			r.define(from, name, node)
		}
	}
	if sections["includes"] != nil {
		for namespace, node := range r.pairs(sections["includes"]) {
			r.include(from, namespace, node)
		}
	}
}

func (r *taskfileRun) define(task taskfileTask, name string, node *yaml.Node) {
	task.name, task.node = task.namespace+name, node
	r.defined[task.name] = task
	if node.Kind != yaml.MappingNode {
		return
	}
	for key, value := range r.pairs(node) {
		for _, alias := range value.Content {
			if _, taken := r.defined[task.namespace+alias.Value]; key == "aliases" && !taken {
				r.defined[task.namespace+alias.Value] = task
			}
		}
	}
}

func (r *taskfileRun) include(from taskfileTask, namespace string, node *yaml.Node) {
	name, optional, base := node.Value, false, path.Dir(from.file)
	from.namespace += namespace + ":"
	if node.Kind != yaml.ScalarNode {
		for key, value := range r.pairs(node) {
			switch key {
			case "taskfile":
				name = value.Value
			case "dir":
				from.dir = r.directory(base, value.Value, r.variables)
			case "optional":
				optional = true
			case "internal", "aliases":
			default:
				r.fail("the include %s uses %s, which is not followed", namespace, key)
			}
		}
	}
	dir, names := base, []string{name}
	if r.tasks.disk.Resolve(base, name).IsDir {
		dir, names = join(base, name), taskfileNames()
	}
	file, text, err := r.tasks.first(dir, names...)
	if err == nil {
		from.file = file
		r.load(from, text)
	} else if !optional || !isAbsent(err) || strings.ContainsAny(name, "{~$:") {
		r.fail("%w", err)
	}
}

func (r *taskfileRun) directory(base, name string, variables map[string]string) string {
	if name = r.template(name, variables); strings.ContainsAny(name, "~$") {
		return unknownValue(name)
	}
	return join(base, name)
}

func (r *taskfileRun) template(text string, variables map[string]string) string {
	return r.fill(text, func(expression string) string {
		reference, fallback, _ := strings.Cut(expression, `| default "`)
		name, isVariable := strings.CutPrefix(strings.TrimSpace(reference), ".")
		value, defined := variables[name]
		fallback, closed := strings.CutSuffix(fallback, `"`)
		switch {
		case isVariable && isPlainWord(name) && closed && !strings.ContainsAny(fallback, `"\`):
			return cmp.Or(value, fallback)
		case isVariable && defined && reference == expression:
			return value
		}
		return unknownValue("{{" + expression + "}}")
	})
}

// value evaluates a variable, which may be the output of a command.
func (r *taskfileRun) value(task taskfileTask, node *yaml.Node, variables map[string]string) string {
	if node.Kind == yaml.ScalarNode {
		return r.template(node.Value, variables)
	}
	if node.Kind != yaml.SequenceNode {
		for key, command := range r.pairs(node) {
			if key == "sh" {
				r.command(task, command, variables, nil)
			}
		}
	}
	return unknownValue("a computed variable")
}
