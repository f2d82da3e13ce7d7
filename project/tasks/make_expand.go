package tasks

import (
	"strconv"
	"strings"
)

// sampled marks a value that stands for others of the same harmless shape: a version, a date, no
// flags. It will do in a recipe, but decides no condition.
const sampled = "\x01"

func isUncertain(value string) bool { return strings.ContainsAny(value, unresolved+sampled) }

func withoutSamples(value string) string { return strings.ReplaceAll(value, sampled, "") }

// endOfReference returns the index after the reference that starts with the $ at text[start].
func endOfReference(text string, start int) int {
	open, closing := text[start+1], byte(')')
	if open == '{' {
		closing = '}'
	} else if open != '(' {
		return start + 2
	}
	for i, depth := start+1, 0; i < len(text); i++ {
		switch text[i] {
		case open:
			depth++
		case closing:
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

// splitArguments splits at the commas outside brackets, into at most limit pieces.
func splitArguments(text string, limit int) []string {
	var args []string
	start, depth := 0, 0
	for i := 0; i < len(text) && len(args) < limit-1; i++ {
		switch text[i] {
		case '(', '{':
			depth++
		case ')', '}':
			depth--
		case ',':
			if depth == 0 {
				args, start = append(args, text[start:i]), i+1
			}
		}
	}
	return append(args, text[start:])
}

func (r *makeRun) expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	if !r.enter() {
		return ""
	}
	defer r.leave()
	var out strings.Builder
	for !r.stopped {
		at := strings.IndexByte(text, '$')
		if at < 0 || at == len(text)-1 {
			break
		}
		end := endOfReference(text, at)
		out.WriteString(text[:at])
		switch inner := text[at+1 : end]; {
		case inner == "$":
			out.WriteByte('$')
		case len(inner) == 1:
			out.WriteString(r.spend(r.value(inner)))
		default:
			out.WriteString(r.spend(r.reference(inner[1 : len(inner)-1])))
		}
		text = text[end:]
	}
	return out.String() + text
}

func (r *makeRun) value(name string) string {
	variable, defined := r.variables[name]
	switch {
	case defined && variable.expanded:
		return variable.value
	case defined:
		return r.expand(variable.value)
	case strings.HasSuffix(name, "MAKEFLAGS"), strings.Trim(name, "0123456789") == "":
		return ""
	}
	// By custom these are left for the user to set, and are empty.
	for _, suffix := range [...]string{"FLAGS", "ARGS", "OPTS", "OPTIONS", "LIBS", "TAGS", "TARGET_ARCH", "EXEEXT"} {
		if strings.HasSuffix(name, suffix) {
			return sampled
		}
	}
	return unknownValue("$(" + name + ")")
}

func (r *makeRun) reference(inner string) string {
	if at := indexOutside(inner, " \t:"); at > 0 && inner[at] != ':' {
		return r.function(inner[:at], strings.TrimLeft(inner[at:], " \t"))
	}
	inner = r.expand(inner)
	name, change, _ := strings.Cut(inner, ":")
	from, to, substitutes := strings.Cut(change, "=")
	switch {
	case isUncertain(inner):
		// The variable that it names could be any, and could hold a $(shell).
		r.fail("the Makefile computes a variable's name at run time")
		return ""
	case !substitutes:
		return r.value(inner)
	case !strings.Contains(from, "%"):
		from, to = "%"+from, "%"+to
	}
	return r.pure("patsubst", []string{from, to, r.value(name)})
}

// function evaluates the functions that decide what is expanded, or that do something.
func (r *makeRun) function(name, text string) string {
	switch name {
	case "shell":
		return r.shell(r.expand(text))
	case "info", "warning", "error":
		r.expand(text)
		return ""
	case "if":
		args := append(splitArguments(text, 3), "", "")
		if r.isTrue(r.expand(args[0])) {
			return r.expand(args[1])
		}
		return r.expand(args[2])
	case "or", "and":
		var value string
		for _, arg := range splitArguments(text, len(text)) {
			if value = strings.TrimSpace(r.expand(arg)); r.isTrue(value) == (name == "or") {
				break
			}
		}
		return value
	case "foreach":
		args := append(splitArguments(text, 3), "", "")
		variable, list := strings.TrimSpace(r.expand(args[0])), r.expand(args[1])
		r.known(list)
		return mapWords(list, func(word string) string { return r.with(map[string]string{variable: word}, args[2]) })
	case "call":
		args := splitArguments(text, len(text))
		bound := map[string]string{}
		for i, arg := range args {
			bound[strconv.Itoa(i)] = r.expand(arg)
		}
		if _, defined := r.variables[strings.TrimSpace(bound["0"])]; !defined {
			r.fail("the Makefile calls %.60s, which it does not define", bound["0"])
		}
		return r.with(bound, "$("+strings.TrimSpace(bound["0"])+")")
	}
	count := makeArity(name)
	args := splitArguments(text, count)
	if len(args) != count {
		r.fail("the Makefile uses $(%.30s), which is not followed", name)
		return ""
	}
	for i := range args {
		args[i] = r.expand(args[i])
	}
	return r.pure(name, args)
}

func (r *makeRun) isTrue(value string) bool {
	if isUncertain(value) {
		return r.guesses.guess(value)
	}
	return strings.TrimSpace(value) != ""
}

// with expands text while some variables have other values.
func (r *makeRun) with(bound map[string]string, text string) string {
	for name, value := range bound {
		if old, defined := r.variables[name]; defined {
			defer func() { r.variables[name] = old }()
		} else {
			defer delete(r.variables, name)
		}
		r.define(name, value)
	}
	return r.spend(r.expand(text))
}
