package tasks

import (
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// TurboScripts returns the scripts that Turborepo runs for the named tasks and those they depend on.
func (p Package) TurboScripts(names, args []string) ([]Step, error) {
	members, err := p.Members()
	if len(members) == 0 {
		members = []Package{p, p}
	}
	all := plan{err: err}
	var configs []gjson.Result
	for _, member := range members {
		file, text, err := p.tasks.first(member.Dir(), "turbo.json", "turbo.jsonc")
		if isAbsent(err) {
			continue
		}
		config, invalid := parseJSONWithComments(file, text)
		if err = errors.Join(err, invalid); err != nil {
			all.fail("%w", err)
		}
		configs = append(configs, field(config, "tasks"), field(config, "pipeline"))
	}
	names, asked := slices.Clone(names), len(names)
	for i := 0; i < len(names) && i < maxSteps; i++ {
		name, inRoot := names[i], false
		for _, config := range configs {
			config.ForEach(func(key, task gjson.Result) bool {
				if turboTask(key.Str) != name {
					return true
				}
				inRoot = inRoot || strings.HasPrefix(key.Str, "//#")
				for _, other := range slices.Concat(field(task, "dependsOn").Array(), field(task, "with").Array()) {
					if !slices.Contains(names, turboTask(other.Str)) {
						names = append(names, turboTask(other.Str))
					}
				}
				return true
			})
		}
		for at, member := range members {
			if at == 0 && !inRoot {
				continue
			}
			member.add(&all, "pre"+name, nil)
			if member.add(&all, name, nil); i < asked {
				member.add(&all, name, args)
			}
			member.add(&all, "post"+name, nil)
		}
	}
	if len(all.steps) == 0 || len(names) > maxSteps {
		all.fail("the packages' scripts for %s cannot be found", names[0])
	}
	p.checkShell(&all)
	return all.steps, all.err
}

// turboTask strips the package from a name such as ^build or web#build.
func turboTask(name string) string { return name[strings.LastIndexAny(name, "^#")+1:] }
