package tasks

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Package is a package.json.
type Package struct {
	tasks Reader
	file  string
	doc   gjson.Result
}

// Package returns the nearest package.json.
func (t Reader) Package() (Package, error) {
	file, text, err := t.nearest("package.json")
	if err != nil {
		return Package{}, err
	}
	return t.parsePackage(file, text)
}

func (t Reader) parsePackage(file, text string) (Package, error) {
	doc, err := parseJSON(file, text)
	t.dir = path.Dir(file)
	return Package{t, file, doc}, err
}

func parseJSON(file, text string) (gjson.Result, error) {
	if !gjson.Valid(text) {
		return gjson.Result{}, fmt.Errorf("%s is not valid JSON", path.Base(file))
	}
	return gjson.Parse(text), nil
}

// field looks a key up as JavaScript and PHP do: of two with the same name, the last counts.
func field(object gjson.Result, keys ...string) gjson.Result {
	for _, key := range keys {
		var found gjson.Result
		if object.IsObject() {
			object.ForEach(func(name, value gjson.Result) bool {
				if name.Str == key {
					found = value
				}
				return true
			})
		}
		object = found
	}
	return object
}

// Dir returns the package's directory.
func (p Package) Dir() string { return p.tasks.dir }

// Has reports whether the package has the script.
func (p Package) Has(script string) bool { return field(p.doc, "scripts", script).Type == gjson.String }

// Scripts returns the names of the package's scripts.
func (p Package) Scripts() []string {
	var names []string
	field(p.doc, "scripts").ForEach(func(name, _ gjson.Result) bool {
		names = append(names, name.Str)
		return true
	})
	return names
}

// Script returns a script, with args appended, between its pre and post hooks. Some package managers
// skip the hooks, but only by a setting that may be anywhere.
func (p Package) Script(name string, args []string) ([]Step, error) {
	if !p.Has(name) {
		return nil, noSuchTask(p.file, name)
	}
	var all plan
	p.add(&all, "pre"+name, nil)
	p.add(&all, name, args)
	p.add(&all, "post"+name, nil)
	p.checkShell(&all)
	return all.steps, all.err
}

// Install returns the scripts of the project's own that installing its dependencies runs, those of
// every member of its workspace included.
func (p Package) Install() ([]Step, error) {
	members, err := p.Members()
	all := plan{err: err}
	for _, member := range append(members, p) {
		for _, name := range [...]string{
			"pnpm:devPreinstall", "preinstall", "install", "postinstall", "prepublish",
			"preprepare", "prepare", "postprepare", "predependencies", "dependencies", "postdependencies",
		} {
			member.add(&all, name, nil)
		}
	}
	p.checkShell(&all)
	return all.steps, all.err
}

func (p Package) add(to *plan, name string, args []string) {
	if body := field(p.doc, "scripts", name); body.Type == gjson.String {
		to.add(Step{File: p.file, Task: name, Text: withArguments(body.Str, args), Dir: p.Dir()})
	}
}

// checkShell fails the plan if the project has its scripts run by some other program.
func (p Package) checkShell(all *plan) {
	for _, dir := range p.tasks.upward() {
		// The file may hold a token, so it is not read as a task file, and no line of it is quoted.
		text, err := p.tasks.disk.ReadFile(join(dir, ".npmrc"))
		if err != nil && !isAbsent(err) {
			all.fail("cannot read .npmrc: %w", err)
		}
		for line := range strings.Lines(string(text)) {
			key, value, _ := strings.Cut(line, "=")
			switch key = strings.TrimSpace(key); {
			case key == "script-shell" && !isShell(value),
				key == "node-options" && !strings.HasPrefix(strings.Trim(value, " \"'"), "--max"),
				key == "node-options" && len(strings.Fields(value)) > 1:
				all.fail(".npmrc sets %s, which changes what scripts run", key)
			}
		}
	}
}

// Declares reports whether the package, or one above it, depends on name.
func (p Package) Declares(name string) bool {
	for _, each := range p.withParents() {
		for _, list := range [...]string{"devDependencies", "dependencies", "optionalDependencies"} {
			if field(each.doc, list, name).Exists() {
				return true
			}
		}
	}
	return false
}

// Installed reports whether the project's node_modules provides the program.
func (p Package) Installed(program string) bool {
	return slices.ContainsFunc(p.tasks.upward(), func(dir string) bool {
		return p.tasks.disk.Resolve(dir, "node_modules/.bin/"+program).Exists
	})
}

func (p Package) withParents() []Package {
	all := []Package{p}
	for _, dir := range p.tasks.upward()[1:] {
		if parent, err := p.tasks.packageIn(dir); err == nil {
			all = append(all, parent)
		}
	}
	return all
}

func (t Reader) packageIn(dir string) (Package, error) {
	file, text, err := t.first(dir, "package.json")
	if err != nil {
		return Package{}, err
	}
	return t.parsePackage(file, text)
}
