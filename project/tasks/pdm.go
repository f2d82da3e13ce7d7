package tasks

import (
	"errors"
	"path"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

type pdmRun struct {
	plan
	file    string
	scripts table
}

// PDMRun returns what "pdm run" runs: a script of pyproject.toml, or else the command as given,
// between the hooks.
func (t Reader) PDMRun(name string, args []string) ([]Step, error) {
	r, err := t.pdm()
	if err != nil {
		return nil, err
	}
	r.hooks("pre_run", "pre_script", "pre_"+name)
	if r.scripts[name] != nil {
		r.script(name, args)
	} else {
		r.add(Step{File: r.file, Task: name, Text: quoteAll(append([]string{name}, args...)), Dir: t.dir})
	}
	r.hooks("post_"+name, "post_script", "post_run")
	return r.steps, r.err
}

// PDMHooks returns the scripts that installing, locking or building triggers.
func (t Reader) PDMHooks() ([]Step, error) {
	r, err := t.pdm()
	if err != nil {
		return nil, err
	}
	r.hooks("pre_lock", "post_lock", "pre_install", "post_install", "pre_build", "post_build")
	return r.steps, r.err
}

func (t Reader) pdm() (*pdmRun, error) {
	file, text, err := t.nearest("pyproject.toml")
	if err != nil {
		return nil, err
	}
	var doc struct {
		Tool struct{ PDM struct{ Scripts table } }
	}
	if toml.Unmarshal([]byte(text), &doc) != nil {
		return nil, errors.New("pyproject.toml is not valid TOML")
	}
	r := &pdmRun{file: file, scripts: doc.Tool.PDM.Scripts}
	if r.scripts["_"] != nil {
		r.fail("the options that all of PDM's scripts share are not followed")
	}
	return r, nil
}

func (r *pdmRun) hooks(names ...string) {
	for _, name := range names {
		if r.scripts[name] != nil {
			r.script(name, nil)
		}
	}
}

func (r *pdmRun) script(name string, args []string) {
	keys, isTable := r.scripts[name].(table)
	if !isTable {
		keys = table{"cmd": r.scripts[name]}
	}
	for _, key := range sortedKeys(keys) {
		switch text, isText := keys[key].(string); {
		case key == "help":
		case isText && (key == "cmd" || key == "shell") && !strings.Contains(text, "{args:"):
			r.add(Step{File: r.file, Task: name, Text: withPlaceholder(text, "{args}", args), Dir: path.Dir(r.file)})
		default:
			r.fail("the script %s uses %s, which is not followed", name, key)
		}
	}
}
