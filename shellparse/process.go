package shellparse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"automode/action"
	"automode/shellparse/programs"
)

// process is what belongs to one shell or subshell.
type process struct {
	// exits are the states in which it has ended early.
	exits states
	traps []trap
	// trapped are the states that it has been in since the first trap was set.
	trapped states
	// defined are its functions, so that those never called can still be looked at.
	defined []*function
}

type trap struct {
	text string
	// resumes says that the shell goes on after it, which it does for all but EXIT.
	resumes bool
}

// shell walks text in a new shell.
func (w walker) shell(text string, start state) {
	w.subshell(start, func(w walker, s state) outcome { return w.script(text, s) })
}

// subshell walks run in a process of its own. It returns s, in which only what was printed has changed.
func (w walker) subshell(s state, run func(walker, state) outcome) state {
	w.process, w.loop, w.returns = &process{}, nil, nil
	ends := run(w, s).all().plus(w.exits...)
	w.runTraps(ends)
	if len(ends) > 0 {
		end := ends.joined()
		w.lookAtUncalled(end)
		s.printed = end.printed
	}
	return s
}

// script parses text, and walks it in the current shell.
func (w walker) script(text string, s state) outcome {
	w.source = text
	out, rest := either(s), text
	stoppedBefore := w.budget.spent()
	if w.budget.allows(len(text), maxSource, "bytes of shell text") && w.budget.takeBytes(len(text)) {
		list, err := parse(text)
		if err != nil {
			w.refuse(text, "the shell cannot parse this: "+err.Error())
		} else if note := misread(text); note != "" {
			w.refuse(text, note)
		}
		out = w.list(list, states{s})
		if !w.budget.spent() {
			if err == nil {
				return out
			}
			if len(list) > 0 {
				rest = text[min(int(list[len(list)-1].End().Offset()), len(text)):]
			}
		}
	}
	if w.budget.spent() && !stoppedBefore {
		w.refuse(text, action.PastLimit+w.budget.exceeded)
	}
	w.skim(rest, s)
	return out.plus(either(s.forgetting()))
}

// parse returns the statements before the first error, which a shell would have run by then.
func parse(text string) ([]*syntax.Stmt, error) {
	var list []*syntax.Stmt
	for stmt, err := range syntax.NewParser(syntax.Variant(syntax.LangBash)).StmtsSeq(&meteredReader{Reader: strings.NewReader(text)}) {
		if err != nil {
			return list, err
		}
		list = append(list, stmt)
	}
	return list, nil
}

// nestedShell walks shell text that command runs.
func (w walker) nestedShell(script programs.Script, command programs.Command, outer state) {
	if script.Rough {
		w.skim(script.Text, outer)
		return
	}
	w, _ = w.descend()
	w.nested, w.tested, w.inFunction, w.tooling = true, false, false, w.tooling || script.Tooling
	w.shells, w.stdin = shellsFor(command.Words[0].Text, script.Text), unknownInput(command.Stdin)

	if w.file = ""; len(script.Args) > 0 && script.Args[0] == (programs.Word{Text: script.Source}) {
		w.file = script.Source
	}

	start := state{dir: outer.dir, args: toValues(script.Args), allArgs: true}
	if at := slices.IndexFunc(start.args, func(arg value) bool { return arg.Splits }); at >= 0 {
		start.args, start.allArgs = start.args[:at], false
	} else if len(start.args) == 0 {
		start.args = []value{unknown("$0")}
	}
	if script.Dir != "" && script.Dir != outer.dir.realPath {
		start.dir = w.disk.place(w.disk.Resolve(command.Dir, script.Dir).Real)
	}
	for name, word := range command.Env {
		start = start.with(&variable{name: name, value: value{Word: word}.single(), exported: true})
	}
	if effects := judgeEnvironment(script.Env); len(effects) > 0 {
		w.emit(action.Part{Text: script.Source, Around: effects})
	}
	for name, word := range script.Env {
		start = start.with(&variable{name: name, value: value{Word: word}.single(), exported: true})
	}
	w.shell(script.Text, start)
}

// shellsFor returns the shells that may read text when program runs it.
func shellsFor(program, text string) shellSet {
	name := program[strings.LastIndexByte(program, '/')+1:]
	if line, _, _ := strings.Cut(text, "\n"); !listed("sh bash zsh dash ash", name) && name != program && strings.HasPrefix(line, "#!") {
		for word := range strings.FieldsSeq(line) {
			if word[0] != '-' {
				name = word[strings.LastIndexByte(word, '/')+1:]
			}
		}
	}
	switch name {
	case "bash":
		return bash
	case "zsh":
		return zsh
	case "sh", "dash", "ash", "npm", "pnpm":
		return bash | dash
	default:
		return bash | zsh | dash
	}
}

// setTrap is the trap builtin.
func (w walker) setTrap(part *action.Part, args []value, s state) {
	if len(args) > 0 && args[0].Is("--") {
		args = args[1:]
	}
	if len(args) == 0 || args[0].Is("- -l -p") {
		return
	}
	if args[0].Unknown {
		part.Effects = append(part.Effects, opaque("trap: the command is known only at run time"))
		return
	}
	added := trap{text: args[0].Text}
	for _, signal := range args[1:] {
		added.resumes = added.resumes || !signal.Is("EXIT 0")
		if !signal.Is("EXIT 0 ERR HUP INT QUIT TERM PIPE SIGHUP SIGINT SIGQUIT SIGTERM SIGPIPE 1 2 3 13 15") {
			part.Around = append(part.Around, opaque("trap: "+signal.Text+" is not followed"))
		}
	}
	if !slices.Contains(w.traps, added) {
		w.traps = append(w.traps, added)
	}
	w.trapped = w.trapped.plus(s)
}

// runTraps walks each handler in every state that the shell has been in since.
func (w walker) runTraps(ends states) {
	if len(w.traps) == 0 {
		return
	}
	w.stdout.spoil()
	w, _ = w.descend()
	in := w.trapped.plus(ends...)
	for i := 0; i < len(w.traps); i++ {
		handler := w.traps[i]
		w.each(in, func(s state) outcome {
			after := w.script(handler.text, s).all()
			if handler.resumes && slices.ContainsFunc(after, func(changed state) bool { return !changed.equal(s) }) {
				w.refuse(handler.text, "the trap may change the shell's state at any moment")
			}
			return outcome{}
		})
	}
}
