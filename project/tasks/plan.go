package tasks

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// unresolved marks, inside an expanded value, a piece that is known only at run time. What follows
// it, up to the next mark, names that piece.
const unresolved = "\x00"

// plan collects steps, and the first reason why they are not the whole.
type plan struct {
	steps    []Step
	err      error
	depth    int
	visits   int
	expanded int
	stopped  bool // a limit was passed
}

func (p *plan) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
}

func (p *plan) stop(format string, args ...any) {
	p.fail(format, args...)
	p.stopped = true
}

func (p *plan) add(step Step) {
	if strings.TrimSpace(step.Text) == "" || !p.known(step.Dir) {
		return
	}
	// A step with unresolved pieces is kept, so that rules and reviews see what is known of it.
	step.Text, step.Env = p.asShell(step.Text), maps.Clone(step.Env)
	for name, value := range step.Env {
		step.Env[name] = p.asShell(value)
	}
	if slices.ContainsFunc(p.steps, step.equal) {
		return
	}
	if len(p.steps) == maxSteps {
		p.stop("the task runs more than %d commands", maxSteps)
		return
	}
	p.steps = append(p.steps, step)
}

func (s Step) equal(other Step) bool {
	return s.Text == other.Text && s.Task == other.Task && s.Dir == other.Dir &&
		slices.Equal(s.Args, other.Args) && maps.Equal(s.Env, other.Env)
}

// known reports whether value holds no unresolved piece, and fails the plan if it does.
func (p *plan) known(value string) bool {
	_, rest, found := strings.Cut(value, unresolved)
	if found {
		what, _, _ := strings.Cut(rest, unresolved)
		p.fail("the task uses %.60s, whose value is known only at run time", what)
	}
	return !found
}

// asShell spells each unresolved piece of value as a shell variable, and fails the plan if there is one.
func (p *plan) asShell(value string) string {
	if p.known(value) {
		return value
	}
	pieces := strings.Split(value, unresolved)
	for i := 1; i < len(pieces); i += 2 {
		words := strings.FieldsFunc(pieces[i], func(r rune) bool { return r > 'z' || !isWordByte(byte(r)) })
		pieces[i] = "${" + strings.Join(append([]string{"unknown"}, words...), "_") + "}"
	}
	return strings.Join(pieces, "")
}

func unknownValue(what string) string {
	return unresolved + strings.ReplaceAll(what, unresolved, "") + unresolved
}

// enter guards a recursion. If it returns true, the caller must leave.
func (p *plan) enter() bool {
	p.visits++
	switch {
	case p.depth == maxTaskDepth:
		p.stop("the task file nests more than %d deep", maxTaskDepth)
	case p.visits > maxVisits:
		p.stop("the task file takes too long to follow")
	}
	if !p.stopped {
		p.depth++
	}
	return !p.stopped
}

func (p *plan) leave() { p.depth-- }

// spend counts an expanded value against the limit.
func (p *plan) spend(value string) string {
	if p.expanded += len(value); p.expanded > maxExpansion {
		p.stop("the task file's variables expand to more than %d MB", maxExpansion>>20)
		return ""
	}
	return value
}

// fill replaces each {{ expression }} in text.
func (p *plan) fill(text string, value func(expression string) string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, "{{")
		out.WriteString(before)
		if !found {
			return out.String()
		}
		expression, after, _ := strings.Cut(rest, "}}")
		out.WriteString(p.spend(value(strings.TrimSpace(expression))))
		text = after
	}
}
