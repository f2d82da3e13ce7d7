package tasks

import (
	"fmt"
	"path"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
)

// DenoTask returns a task of deno.json with its dependencies, or else the script of package.json.
func (t Reader) DenoTask(name string, args []string) ([]Step, error) {
	file, text, err := t.nearest("deno.json", "deno.jsonc", "package.json")
	if err != nil {
		return nil, err
	}
	doc, err := parseJSONWithComments(file, text)
	if err != nil {
		return nil, err
	}
	defined := field(doc, "tasks")
	if path.Base(file) == "package.json" || !field(defined, name).Exists() {
		pkg, err := t.packageIn(path.Dir(file))
		if err != nil {
			return nil, noSuchTask(file, name)
		}
		return pkg.Script(name, args)
	}
	var all plan
	all.denoTask(file, defined, name, args)
	return all.steps, all.err
}

func (p *plan) denoTask(file string, defined gjson.Result, name string, args []string) {
	if !p.enter() {
		return
	}
	defer p.leave()
	p.spend(defined.Raw) // each look-up reads them all
	task := field(defined, name)
	if !task.Exists() || strings.Contains(name, "*") {
		p.fail("%w", noSuchTask(file, name))
	}
	for _, other := range field(task, "dependencies").Array() {
		p.denoTask(file, defined, other.Str, nil)
	}
	if task.IsObject() {
		task = field(task, "command")
	}
	if task.Str != "" {
		p.add(Step{File: file, Task: name, Text: withArguments(task.Str, args), Dir: path.Dir(file)})
	}
}

func parseJSONWithComments(file, text string) (gjson.Result, error) {
	plain, err := hujson.Standardize([]byte(text))
	if err != nil {
		return gjson.Result{}, fmt.Errorf("%s is not valid JSON", path.Base(file))
	}
	return gjson.ParseBytes(plain), nil
}
