package tasks

import (
	"strings"
)

type makeVariable struct {
	value     string
	expanded  bool // by := when it was set
	overrides bool // set on the command line or with override
	inFile    bool
}

func (r *makeRun) define(name, value string) {
	r.variables[name] = makeVariable{value: value, expanded: true}
}

// cutAssignment splits NAME OPERATOR VALUE.
func cutAssignment(line string) (name, operator, value string, ok bool) {
	at := indexOutside(line, ":=;")
	if at < 0 {
		return "", "", "", false
	}
	end := at + len(line[at:]) - len(strings.TrimLeft(line[at:], ":"))
	if end == len(line) || line[end] != '=' {
		return "", "", "", false
	}
	if at == end && at > 0 && strings.IndexByte("?+!", line[at-1]) >= 0 {
		at--
	}
	return strings.TrimSpace(line[:at]), line[at : end+1], strings.TrimLeft(line[end+1:], " \t"), true
}

// assign carries out line if it is an assignment.
func (r *makeRun) assign(line string) bool {
	name, operator, value, ok := cutAssignment(line)
	if !ok {
		return false
	}
	var export, override bool
	for word, rest := cutWord(name); rest != "" && listed("export override private", word); word, rest = cutWord(name) {
		export, override, name = export || word == "export", override || word == "override", rest
	}
	name = r.expand(name)
	r.known(name)
	if export {
		r.exported[name] = true
	}
	old, defined := r.variables[name]
	variable := makeVariable{value: value, overrides: override, inFile: name != "" && name[0] != '.' && !listed("SHELL MAKEFLAGS", name)}
	switch operator {
	case "=":
	case "?=":
		if defined {
			return true
		}
	case "+=":
		if variable.expanded = old.expanded; old.expanded {
			value = r.expand(value)
		}
		variable.value = r.spend(strings.TrimPrefix(old.value+" "+value, " "))
	case "!=":
		variable.value, variable.expanded = r.shell(r.expand(value)), true
	default:
		variable.value, variable.expanded = r.expand(value), true
	}
	if override || !old.overrides {
		r.variables[name] = variable
	}
	return true
}

func (r *makeRun) scope(targets []string, line string) {
	// A := is expanded as it is read, so its $(shell) commands run whatever the goal.
	if _, operator, value, _ := cutAssignment(line); operator == "!=" {
		r.shell(r.expand(value))
	} else if operator != "=" && operator != "?=" {
		r.expand(value)
	}
	for _, target := range targets {
		r.scoped = append(r.scoped, scopedAssignment{target, line})
	}
}
