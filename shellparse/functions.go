package shellparse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"automode/action"
	"automode/shellparse/programs"
)

// function is a shell function. One with no body is one whose definition is not certain.
type function struct {
	name string
	body *syntax.Stmt
	// source and file are the walker's, where it was defined.
	source, file string
	called       bool
}

// hookFunctions are called by bash or zsh unasked, as are those named TRAP and a signal.
const hookFunctions = "command_not_found_handle command_not_found_handler chpwd periodic precmd preexec zshaddhistory zshexit zsh_directory_name"

func (s state) function(name string) *function {
	if at := slices.IndexFunc(s.functions, func(f *function) bool { return f.name == name }); at >= 0 {
		return s.functions[at]
	}
	return nil
}

// withFunction replaces any function of the same name.
func (s state) withFunction(added *function) state {
	s.functions = slices.DeleteFunc(slices.Clone(s.functions), func(f *function) bool { return f.name == added.name })
	s.functions = append(s.functions, added)
	return s
}

func joinFunctions(a, b []*function) []*function {
	if slices.Equal(a, b) {
		return a
	}
	joined := slices.Clone(a)
	for i, f := range a {
		if f.body != nil && !slices.Contains(b, f) {
			joined[i] = &function{name: f.name}
		}
	}
	for _, f := range b {
		if (state{functions: a}).function(f.name) == nil {
			joined = append(joined, &function{name: f.name})
		}
	}
	return joined
}

func (w walker) defineFunction(c *syntax.FuncDecl, in states) outcome {
	at := slices.IndexFunc(w.defined, func(f *function) bool { return f.body == c.Body })
	if at < 0 {
		if c.Name == nil || !w.budget.allows(len(w.defined), maxVariables, "functions") {
			w.refuse(w.text(c), "this function is not followed")
			return either(in...)
		}
		at, w.defined = len(w.defined), append(w.defined, &function{name: c.Name.Value, body: c.Body, source: w.source, file: w.file})
	}
	defined := w.defined[at]
	switch name := defined.name; {
	case listed(hookFunctions, name) || strings.HasPrefix(name, "TRAP"):
		w.refuse(name+"()", "the shell calls the function "+name+" of its own accord")
	case listed(keywordBuiltins, name) || listed(stateBuiltins, name) || strings.ContainsAny(name, `/\`):
		w.refuse(name+"()", "the function "+name+" takes the place of a builtin")
	case !w.nested && isProgram(name):
		w.refuse(name+"()", "the function "+name+" may take the program's place in later commands")
	}
	return succeeds(in...).changed(func(s state) state { return s.withFunction(defined) })
}

func isProgram(name string) bool {
	return slices.ContainsFunc(programs.Rows(), func(row programs.Program) bool { return listed(row.Name, name) })
}

// call walks a function's body as the parts that follow the call's own.
func (w walker) call(f *function, part action.Part, args []value, s state) outcome {
	// An allow rule for a program of this name must not cover the function.
	part.Words, part.Spellings = nil, [][]string{part.Words}
	if f.body == nil {
		part.Around = append(part.Around, opaque("what the function "+f.name+" does is known only at run time"))
		w.emit(part)
		return either(s, s.forgetting())
	}
	w.emit(part)
	return w.enter(f, s, s.withArgs(args))
}

// enter walks a function's body from the state inside, and gives the caller back what is its own.
func (w walker) enter(f *function, caller, inside state) outcome {
	w, ok := w.descend()
	if !ok {
		return either(caller)
	}
	f.called, inside.shadowed = true, nil
	w.source, w.file, w.inFunction, w.returns, w.stdin = f.source, f.file, true, &states{}, unknownInput(w.stdin)
	if w.loop != nil {
		w.loop = &loop{outer: w.loop, remote: true}
	}
	return w.statement(f.body, states{inside}).plus(either(*w.returns...)).changed(func(s state) state {
		for _, hidden := range s.shadowed {
			s = s.with(hidden)
		}
		s.args, s.allArgs, s.shadowed = caller.args, caller.allArgs, caller.shadowed
		return s
	})
}

// withArgs sets $1 and the rest.
func (s state) withArgs(args []value) state {
	zero := unknown("$0")
	if len(s.args) > 0 {
		zero = s.args[0]
	}
	s.allArgs = true
	if at := slices.IndexFunc(args, func(arg value) bool { return arg.Splits }); at >= 0 {
		args, s.allArgs = args[:at], false
	}
	s.args = append([]value{zero}, args...)
	return s
}

// lookAtUncalled walks the functions that were not seen to be called, where something else may call them.
func (w walker) lookAtUncalled(end state) {
	end.args, end.allArgs = nil, false
	w.stdout = nil
	for i := 0; i < len(w.defined) && (!w.nested || w.unclear); i++ {
		if f := w.defined[i]; !f.called {
			w.enter(f, end, end)
		}
	}
}
