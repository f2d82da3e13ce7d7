package tasks

import (
	"path"
	"strings"

	"go.yaml.in/yaml/v4"
)

func (r *taskfileRun) command(task taskfileTask, node *yaml.Node, variables, env map[string]string) {
	if node.Kind != yaml.ScalarNode {
		r.fail("line %d of the Taskfile is not followed", node.Line)
	}
	r.add(Step{File: task.file, Task: task.name, Text: r.template(node.Value, variables), Dir: task.dir, Env: env})
}

func (r *taskfileRun) run(file, name string, passed map[string]string) {
	task, found := r.defined[name]
	if !found {
		r.fail("%w", noSuchTask(file, name))
	}
	if !found || !r.enter() {
		return
	}
	defer r.leave()
	variables, env := merged(r.variables, passed), merged(r.env, nil)
	variables["TASK"], variables["TASKFILE_DIR"] = task.name, path.Dir(task.file)
	r.visits += len(variables)
	sections := map[string]*yaml.Node{"cmds": task.node}
	if task.node.Kind == yaml.MappingNode {
		clear(sections)
		for key, value := range r.pairs(task.node) {
			sections[key] = value
			if !listed("cmd cmds deps vars env dir status preconditions desc summary label aliases sources generates method silent internal "+
				"interactive run platforms requires set ignore_error prefix dotenv", key) {
				r.fail("the task %s uses %s, which is not followed", name, key)
			}
		}
	}
	if dir := sections["dir"]; dir != nil {
		task.dir = r.directory(task.dir, dir.Value, variables)
	}
	if sections["vars"] != nil {
		for name, node := range r.pairs(sections["vars"]) {
			variables[name] = r.value(task, node, variables)
			if dir := sections["dir"]; dir != nil && strings.Contains(dir.Value, "."+name) {
				task.dir = unknownValue("{{." + name + "}}")
			}
		}
	}
	if sections["env"] != nil {
		for name, node := range r.pairs(sections["env"]) {
			env[name] = r.value(task, node, variables)
		}
	}
	for _, key := range [...]string{"deps", "preconditions", "status", "cmd", "cmds"} {
		if sections[key] != nil {
			for _, item := range items(sections[key]) {
				r.item(task, item, key == "deps", variables, env)
			}
		}
	}
}

// item handles one command, check or call of another task.
func (r *taskfileRun) item(task taskfileTask, node *yaml.Node, isDependency bool, variables, env map[string]string) {
	callee, passed := "", map[string]string{}
	switch {
	case node.Kind == yaml.ScalarNode && isDependency:
		callee = node.Value
	case node.Kind == yaml.ScalarNode:
		r.command(task, node, variables, env)
	default:
		for key, value := range r.pairs(node) {
			switch key {
			case "cmd", "sh":
				r.command(task, value, variables, env)
			case "defer":
				r.item(task, value, false, variables, env)
			case "task":
				callee = value.Value
			case "vars":
				for name, node := range r.pairs(value) {
					passed[name] = r.value(task, node, variables)
				}
			case "silent", "ignore_error", "platforms", "msg", "set":
			default:
				r.fail("the task %s uses %s, which is not followed", task.name, key)
			}
		}
	}
	if callee = r.template(callee, variables); callee == "" || !r.known(callee) {
		return
	}
	if callee[0] != ':' {
		callee = ":" + task.namespace + callee
	}
	r.run(task.file, callee[1:], passed)
}
