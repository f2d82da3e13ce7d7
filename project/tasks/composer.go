package tasks

import (
	"path"
	"strings"

	"github.com/tidwall/gjson"
)

type composerRun struct {
	plan
	file    string
	scripts gjson.Result
	env     map[string]string
}

// ComposerScript returns a script of composer.json, with args appended to its commands.
func (t Reader) ComposerScript(name string, args []string) ([]Step, error) {
	run, err := t.composer()
	if err != nil {
		return nil, err
	}
	if !field(run.scripts, name).Exists() {
		return nil, noSuchTask(run.file, name)
	}
	run.script("pre-command-run", nil)
	run.script(name, args)
	return run.steps, run.err
}

// ComposerInstall returns the scripts that installing the declared packages triggers.
func (t Reader) ComposerInstall() ([]Step, error) {
	run, err := t.composer()
	if err != nil {
		return nil, err
	}
	// Without a lock file, an install is an update.
	for event := range strings.FieldsSeq(`pre-command-run pre-install-cmd pre-update-cmd pre-operations-exec pre-pool-create
		pre-file-download post-file-download pre-package-install post-package-install pre-package-update post-package-update
		pre-package-uninstall post-package-uninstall pre-autoload-dump post-autoload-dump post-install-cmd post-update-cmd`) {
		run.script(event, nil)
	}
	return run.steps, run.err
}

func (t Reader) composer() (*composerRun, error) {
	file, text, err := t.first(t.dir, "composer.json")
	if err != nil {
		return nil, err
	}
	doc, err := parseJSON(file, text)
	return &composerRun{file: file, scripts: field(doc, "scripts")}, err
}

func (r *composerRun) script(name string, args []string) {
	if !r.enter() {
		return
	}
	defer r.leave()
	r.spend(r.scripts.Raw) // each look-up reads them all
	for _, entry := range field(r.scripts, name).Array() {
		command, args := entry.Str, args
		if strings.Contains(command, "@no_additional_args") {
			command, args = strings.ReplaceAll(command, "@no_additional_args", ""), nil
		}
		if strings.Contains(command, "@additional_args") {
			command, args = strings.ReplaceAll(command, "@additional_args", quoteAll(args)), nil
		}
		first, rest, _ := strings.Cut(command, " ")
		switch {
		case command == `Composer\Config::disableProcessTimeout`:
		case first == "@putenv":
			key, value, _ := strings.Cut(rest, "=")
			r.env = merged(r.env, map[string]string{key: value})
		case first == "@php" || first == "@composer":
			r.command(name, command[1:], args)
		case strings.HasPrefix(first, "@") && field(r.scripts, first[1:]).Exists():
			r.script(first[1:], append(strings.Fields(rest), args...))
		case strings.HasPrefix(first, "@"), rest == "" && (strings.Contains(first, "::") || strings.Contains(first, `\`)), entry.Type != gjson.String:
			r.fail("the script %s calls %s, which is not shell text", name, entry.String())
		default:
			r.command(name, command, args)
		}
	}
}

func (r *composerRun) command(task, text string, args []string) {
	r.add(Step{File: r.file, Task: task, Text: withArguments(text, args), Dir: path.Dir(r.file), Env: r.env})
}
