package tasks

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// table is a TOML table. A key of mise's may hold a string, a list or another table.
type table = map[string]any

type miseRun struct {
	plan
	tasks   Reader
	dirs    []string
	env     map[string]string
	defined map[string][]miseTask
	done    map[string]bool
}

type miseTask struct {
	name, file, root string
	keys             table
}

// MiseEnvironment returns the variables that mise sets for a command, and the steps that it runs
// to set them or to install the project's tools.
func (t Reader) MiseEnvironment() (map[string]string, []Step, error) {
	r := t.mise()
	for _, value := range r.env {
		r.known(value)
	}
	return r.env, r.steps, r.err
}

// MiseTask returns what mise runs for a task: its dependencies, its commands or its file, with args.
func (t Reader) MiseTask(name string, args []string) ([]Step, error) {
	r := t.mise()
	r.run(name, args)
	return r.steps, r.err
}

func (t Reader) mise() *miseRun {
	r := &miseRun{tasks: t, dirs: t.upward(), env: map[string]string{}, defined: map[string][]miseTask{}, done: map[string]bool{}}
	for _, dir := range slices.Backward(r.dirs) {
		names := []string{"mise.toml", ".mise.toml", "mise.local.toml", ".mise.local.toml"}
		for _, folder := range [...]string{"mise", ".mise", ".config/mise", ".config"} {
			if !t.disk.Resolve(dir, folder).IsDir {
				continue
			}
			if folder == ".config" {
				names = slices.Insert(names, 0, ".config/mise.toml", ".config/mise.local.toml")
				continue
			}
			names = slices.Insert(names, 0, folder+"/config.toml", folder+"/config.local.toml")
			for _, entry := range t.list(join(dir, folder+"/conf.d")) {
				names = slices.Insert(names, 0, folder+"/conf.d/"+entry.Name())
			}
		}
		for _, name := range names {
			if text, err := t.read(dir, name); err == nil {
				r.load(miseTask{file: join(dir, name), root: dir}, text)
			} else if !isAbsent(err) {
				r.fail("%w", err)
			}
		}
	}
	return r
}

func (r *miseRun) load(from miseTask, text string) {
	var config table
	if err := toml.Unmarshal([]byte(text), &config); err != nil {
		r.fail("%s is not valid TOML", path.Base(from.file))
		return
	}
	// Templates are evaluated anywhere in the file, and these functions do more than give a value.
	if strings.Contains(text, "{%") || strings.Contains(text, "{{") && (strings.Contains(text, "exec(") || strings.Contains(text, "read_file(")) {
		r.fail("%s has a template that runs a command or is not followed", path.Base(from.file))
	}
	for _, key := range sortedKeys(config) {
		section, _ := config[key].(table)
		switch key {
		case "env":
			r.setEnv(r.env, from, config[key])
		case "tasks":
			for name, value := range section {
				task := from
				task.name = name
				if task.keys, _ = value.(table); task.keys == nil {
					task.keys = table{"run": value}
				}
				for _, alias := range append(r.texts(task.keys["alias"]), name) {
					r.defined[alias] = append(r.defined[alias], task)
				}
			}
		case "hooks":
			// The other hooks fire only in an interactive shell.
			for _, hook := range [...]string{"preinstall", "postinstall"} {
				for _, command := range r.texts(section[hook]) {
					r.add(Step{File: from.file, Task: hook, Text: r.template(from, command), Dir: from.root})
				}
			}
		case "tools":
			for _, name := range sortedKeys(section) {
				options, _ := section[name].(table)
				for _, command := range r.texts(options["postinstall"]) {
					r.add(Step{File: from.file, Task: "postinstall", Text: r.template(from, command), Dir: from.root})
				}
			}
		case "settings":
			if strings.Contains(fmt.Sprint(section), "shell") {
				r.fail("%s changes the shell that runs tasks", path.Base(from.file))
			}
		case "vars", "min_version", "plugins", "alias", "tool_alias", "redactions", "watch_files", "_":
		default:
			r.fail("%s has a section [%s], which is not followed", path.Base(from.file), key)
		}
	}
}

// texts returns a string, or a list of them.
func (r *miseRun) texts(value any) []string {
	var all []string
	for _, item := range elements(value) {
		text, isText := item.(string)
		if !isText {
			r.fail("the mise setting %.60v is not followed", fmt.Sprint(item))
		}
		all = append(all, text)
	}
	return all
}

func elements(value any) []any {
	if list, isList := value.([]any); isList || value == nil {
		return list
	}
	return []any{value}
}

func (r *miseRun) template(task miseTask, text string) string {
	return r.fill(text, func(expression string) string {
		switch expression {
		case "config_root":
			return task.root
		case "cwd":
			return r.tasks.dir
		}
		return unknownValue("{{" + expression + "}}")
	})
}

func (r *miseRun) setEnv(env map[string]string, from miseTask, section any) {
	for _, each := range elements(section) {
		variables, isTable := each.(table)
		if !isTable {
			r.fail("the [env] of %s is not followed", path.Base(from.file))
		}
		for name, value := range variables {
			switch value := value.(type) {
			case table:
				r.directives(from, name, value)
			case string:
				env[name] = r.template(from, value)
			default:
				env[name] = fmt.Sprint(value)
			}
		}
	}
}

// directives accepts the entries of env._ that only put the project's own tools on the PATH.
func (r *miseRun) directives(from miseTask, name string, directives table) {
	for key, value := range directives {
		switch {
		case name == "_" && key == "python":
		case name == "_" && key == "path":
			for _, dir := range r.texts(value) {
				if dir = strings.TrimPrefix(path.Clean(r.template(from, dir)), from.root+"/"); !listed("node_modules/.bin .venv/bin vendor/bin", dir) {
					r.fail("%s adds %q to the PATH", path.Base(from.file), dir)
				}
			}
		default:
			r.fail("%s sets variables with %s.%s, which is not followed", path.Base(from.file), name, key)
		}
	}
}
