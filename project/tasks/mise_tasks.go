package tasks

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// run adds every task of that name, wherever it is defined, rather than guess which one wins.
func (r *miseRun) run(name string, args []string) {
	key := withArguments(name, args)
	if r.done[key] || !r.enter() {
		return
	}
	defer r.leave()
	r.done[key] = true
	if strings.ContainsAny(name, "*?[{") {
		r.runMatches(name, args)
		return
	}
	tasks := slices.Concat(r.defined[name], r.fileTasks(name))
	if len(tasks) == 0 {
		r.fail("%w", noSuchTask("mise.toml", name))
	}
	for _, task := range tasks {
		r.runTask(task, args)
	}
}

// runMatches takes all the tasks that start as the pattern does.
func (r *miseRun) runMatches(pattern string, args []string) {
	prefix := pattern[:strings.IndexAny(pattern, "*?[{")]
	names := sortedKeys(r.defined)
	for _, folder := range r.taskFolders() {
		names = r.listFileTasks(names, folder.file, "")
	}
	for _, name := range names {
		if strings.HasPrefix(name, prefix) {
			r.run(name, args)
		}
	}
}

func (r *miseRun) listFileTasks(names []string, dir, prefix string) []string {
	if !r.enter() {
		return names
	}
	defer r.leave()
	for _, entry := range r.tasks.list(dir) {
		if name := entry.Name(); entry.IsDir() {
			names = r.listFileTasks(names, join(dir, name), prefix+name+":")
		} else if name != "_default" {
			names = append(names, prefix+name)
		}
	}
	return names
}

func (r *miseRun) taskFolders() []miseTask {
	var folders []miseTask
	for _, dir := range r.dirs {
		for _, name := range [...]string{"mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"} {
			if r.tasks.disk.Resolve(dir, name).IsDir {
				folders = append(folders, miseTask{file: join(dir, name), root: dir})
			}
		}
	}
	return folders
}

func (r *miseRun) fileTasks(name string) []miseTask {
	var tasks []miseTask
	for _, task := range r.taskFolders() {
		base := join(task.file, strings.ReplaceAll(name, ":", "/"))
		files := []string{base + "/_default"}
		for _, entry := range r.tasks.list(path.Dir(base)) {
			if file := join(path.Dir(base), entry.Name()); !entry.IsDir() && (file == base || strings.TrimSuffix(file, path.Ext(file)) == base) {
				files = append(files, file)
			}
		}
		for _, file := range files {
			if file == files[0] && !r.tasks.disk.Resolve(base, ".").IsDir {
				continue
			}
			if text, err := r.tasks.read(task.root, file); err == nil {
				task.name, task.file, task.keys = name, file, r.header(text)
				task.keys["file"] = file
				tasks = append(tasks, task)
			} else if !isAbsent(err) {
				r.fail("%w", err)
			}
		}
	}
	return tasks
}

// header reads the settings in a task file's comments.
func (r *miseRun) header(script string) table {
	var text strings.Builder
	for line := range strings.Lines(script) {
		if comment, isComment := strings.CutPrefix(line, "#"); isComment {
			if word, rest := cutWord(comment); listed("MISE [MISE]", word) || word == "mise" && strings.Contains(rest, "=") {
				text.WriteString(rest + "\n")
			}
		}
	}
	keys := table{}
	if toml.Unmarshal([]byte(text.String()), &keys) != nil || strings.Contains(text.String(), "exec(") {
		r.fail("a task file's #MISE lines are not followed")
	}
	return keys
}

func (r *miseRun) runTask(task miseTask, args []string) {
	step := Step{File: task.file, Task: task.name, Dir: task.root, Env: merged(r.env, nil)}
	for key, value := range task.keys {
		switch key {
		case "dir":
			dir := r.template(task, fmt.Sprint(value))
			if step.Dir = join(task.root, dir); strings.HasPrefix(dir, "~") {
				step.Dir = unknownValue(dir)
			}
		case "env":
			r.setEnv(step.Env, task, value)
		case "shell":
			if !isShell(fmt.Sprint(value)) {
				r.fail("the task %s is not shell text", task.name)
			}
		case "run", "file", "depends", "depends_post", "wait_for", "description", "alias", "hide", "quiet", "silent", "raw",
			"sources", "outputs", "run_windows", "timeout", "tools":
		default:
			r.fail("the task %s uses %s, which is not followed", task.name, key)
		}
	}
	r.runAll(task.keys["depends"])
	commands := elements(task.keys["run"])
	for i, command := range commands {
		if others, isTable := command.(table); isTable && len(others) == 1 && (others["task"] != nil || others["tasks"] != nil) {
			r.runAll(others["task"])
			r.runAll(others["tasks"])
			continue
		}
		text := r.template(task, strings.Join(r.texts(command), "\n"))
		if strings.HasPrefix(strings.TrimSpace(text), "#!") {
			r.script(step, text, args)
			continue
		}
		if step.Text = text; i == len(commands)-1 {
			step.Text = withArguments(text, args)
		}
		r.add(step)
	}
	for _, file := range r.texts(task.keys["file"]) {
		text, err := r.tasks.read(task.root, file)
		if err != nil {
			r.fail("%w", err)
		}
		r.script(step, text, args)
	}
	r.runAll(task.keys["depends_post"])
}

func (r *miseRun) runAll(tasks any) {
	for _, call := range r.texts(tasks) {
		if strings.ContainsAny(call, `'"\=`) {
			r.fail("the dependency %.60q is not followed", call)
		}
		name, args := cutWord(call)
		r.run(name, strings.Fields(args))
	}
}

func (r *miseRun) script(step Step, text string, args []string) {
	if first, _, _ := strings.Cut(strings.TrimSpace(text), "\n"); strings.HasPrefix(first, "#!") && !isShell(first) {
		r.fail("the task %s is not shell text", step.Task)
		return
	}
	step.Text, step.Args = text, args
	r.add(step)
}
