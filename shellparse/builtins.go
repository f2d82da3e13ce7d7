package shellparse

import (
	"slices"
	"strconv"
	"strings"

	"automode/action"
	"automode/shellparse/programs"
)

// keywordBuiltins run the command that follows them.
const keywordBuiltins = "command builtin exec noglob nocorrect repeat -"

// stateBuiltins change the shell itself. All others are programs like any other.
const stateBuiltins = `cd chdir pushd popd dirs exit logout return break continue shift set unset read mapfile readarray getopts
trap eval source . wait alias unalias shopt setopt unsetopt emulate enable disable hash umask ulimit disown
export local declare typeset readonly let integer float autoload zmodload`

// modifier walks one of keywordBuiltins, and then the command that follows it.
func (w walker) modifier(inv invocation, s state) outcome {
	name, rest := inv.words[0].Text, inv.words[1:]
	outer := inv.part
	switch {
	case name == "command" && len(rest) > 0 && rest[0].Is("-v -V"):
		outer.Effects = revealed(inv.inherited)
		w.emit(outer)
		return either(w.stdout.write(output{value: unknown("")}, s))
	case name == "command" || name == "builtin" || name == "exec":
		for len(rest) > 0 && strings.HasPrefix(rest[0].start(), "-") {
			flag := rest[0]
			if rest = rest[1:]; flag.Is("-a") && len(rest) > 0 {
				rest = rest[1:]
			}
			if !flag.Is("-- -p") {
				outer.Around = append(outer.Around, opaque(name+": the flag "+flag.Text+" is not known"))
			}
		}
	default:
		outer.Around = append(outer.Around, opaque(name+" is zsh's own, and is not followed"))
		if name == "repeat" && len(rest) > 0 {
			rest = rest[1:]
		}
	}
	w.emit(outer)
	w, ok := w.descend()
	if len(rest) == 0 || !ok {
		// The redirections of a lone exec stay, and take in all that is printed later.
		w.stdout.spoil()
		w.reopensFile = w.reopensFile || w.reopens
		return either(s)
	}
	inv.words, inv.part = rest, action.Part{Text: strings.Join(programs.Texts(toWords(rest)), " ")}
	if name == "exec" {
		w.stdout.spoil()
	}
	// In zsh, command passes builtins over, and exec finds functions.
	if f := s.function(rest[0].Text); f != nil && name != "command" && name != "builtin" {
		w.invoke(inv, s)
	}
	out := w.invokeBuiltin(inv, s)
	if name != "builtin" && rest[0].Is(stateBuiltins) {
		return out.plus(either(s))
	}
	return out
}

// builtin walks one of stateBuiltins, or printf -v.
func (w walker) builtin(inv invocation, s state) outcome {
	name, args, part := inv.words[0].Text, inv.words[1:], inv.part
	part.Vague = slices.ContainsFunc(args, value.MayBeFlag)
	switch name {
	case "eval":
		return w.eval(part, args, s)
	case "source", ".":
		return w.sourceFile(part, inv.words, s)
	}
	e := &expander{walker: w, state: s}
	out := e.changeShell(&part, name, args)
	part.Around = append(part.Around, e.takeEffects()...)
	w.emit(part)
	if name == "alias" {
		for _, definition := range args {
			_, text, _ := strings.Cut(definition.Text, "=")
			w.skim(text, s)
		}
	}
	return out
}

func (e *expander) changeShell(part *action.Part, name string, args []value) outcome {
	switch name {
	case "cd", "pushd", "popd":
		return e.changeDir(name, args)
	case "exit", "return":
		return e.leave(name, args)
	case "break", "continue":
		e.requireNumbers(args)
		return e.jump(name, args, e.state)
	case "shift":
		e.shift(args)
	case "set":
		e.setOptions(args)
	case "unset":
		e.unset(args)
	case "read", "mapfile", "readarray":
		e.read(name, args)
	case "getopts":
		if len(args) < 2 || args[0].Splits {
			e.doubt("getopts: its operands are not followed")
			break
		}
		e.set(args[1].Text, unknown("$"+args[1].Text))
	case "printf":
		e.doubt("printf -v is not followed")
		e.state = e.state.forgetting()
	case "trap":
		e.stdout.spoil()
		e.setTrap(part, args, e.state)
	case "wait", "disown", "dirs":
		e.stdout.spoil()
		if slices.ContainsFunc(args, func(arg value) bool { return !arg.isNumeric() && !arg.Is("-n -v -l %1 %2 %% %+") }) {
			e.doubt(name + ": its operands are not followed")
		}
	case "umask", "ulimit":
		e.stdout.spoil()
		if slices.ContainsFunc(args, func(arg value) bool { return !arg.Is("-a -n -s -u -S -H -Sn -Hn 022 0022 077 0077") }) {
			e.doubt(name + " changes the shell for later commands")
		}
	default:
		e.stdout.spoil()
		e.doubt(name + " changes how the shell reads later commands")
		return either(e.state, e.state.forgetting())
	}
	return either(e.state)
}

// requireNumbers checks operands that zsh evaluates as arithmetic.
func (e *expander) requireNumbers(args []value) {
	for _, arg := range args {
		if e.shells&zsh != 0 && arg.Text != "$status" {
			e.requireNumber(arg, arg.Text)
		}
	}
}

// leave is exit or return.
func (e *expander) leave(name string, args []value) outcome {
	e.requireNumbers(args)
	if name == "return" && e.returns != nil {
		*e.returns = e.returns.plus(e.state)
	} else {
		e.exits = e.exits.plus(e.state)
	}
	// Given too many operands, or with nothing to return from, it may only fail.
	if len(args) > 1 || len(args) == 1 && (args[0].Splits || !args[0].isNumeric()) || name == "return" && e.returns == nil {
		return outcome{failed: states{e.state}}
	}
	return outcome{}
}

func (e *expander) shift(args []value) {
	e.requireNumbers(args)
	count := 1
	if len(args) > 0 {
		var err error
		if count, err = strconv.Atoi(args[0].Text); err != nil || count < 0 || len(args) > 1 {
			count = maxWords
		}
	}
	switch s := &e.state; {
	case count < len(s.args):
		s.args = slices.Concat(s.args[:1], s.args[1+count:])
	case count == maxWords || !s.allArgs:
		s.args, s.allArgs = s.args[:min(1, len(s.args))], false
	}
}

// setOptions is set.
func (e *expander) setOptions(args []value) {
	if len(args) == 0 {
		e.showsEnvironment("shows environment variables")
		e.stdout.spoil()
	}
	for len(args) > 0 {
		flag := args[0]
		if flag.Is("--") {
			e.state = e.state.withArgs(args[1:])
			return
		}
		if start := flag.start(); start != "" && start[0] != '-' && start[0] != '+' {
			e.state = e.state.withArgs(args)
			return
		}
		letters, named := strings.CutSuffix(flag.Text[min(1, len(flag.Text)):], "o")
		option := known("pipefail")
		if args = args[1:]; named && len(args) > 0 {
			option, args = args[0], args[1:]
		} else if named {
			e.stdout.spoil()
		}
		if flag.Unknown || len(flag.Text) < 2 || strings.Trim(letters, "euxvE") != "" || !option.Is("pipefail errexit nounset xtrace verbose errtrace") {
			e.doubt("set " + flag.Text + " changes how the shell reads later commands")
			e.state = e.state.join(e.state.forgetting())
			return
		}
		if strings.Contains(letters, "e") || option.Is("errexit") {
			e.state.errexit = flag.Text[0] == '-'
		}
		e.stdout.spoil() // with -e or -u, it may stop before all is printed
	}
}

func (e *expander) unset(args []value) {
	for _, arg := range args {
		switch {
		case arg.Is("-v -f --"):
		case arg.Unknown:
			e.doubt("unset: the name " + arg.Text + " is known only at run time")
			e.state = e.state.forgetting()
		default:
			if e.state.function(arg.Text) != nil {
				e.state = e.state.withFunction(&function{name: arg.Text})
			}
			// In a function it may uncover another variable of the same name.
			if e.inFunction || args[0].Is("-f") {
				e.set(arg.Text, unknown("$"+arg.Text))
			} else {
				e.set(arg.Text, known(""))
			}
		}
	}
}

// read is read, mapfile or readarray. Only the flags on which bash and zsh agree are followed.
func (e *expander) read(name string, args []value) {
	isArray := name != "read"
	for len(args) > 0 && strings.HasPrefix(args[0].start(), "-") {
		flag := args[0]
		switch args = args[1:]; {
		case flag.Is("-r -s --") && !isArray, flag.Is("-t") && isArray:
		case flag.Is("-a -ra"):
			isArray = true
		case flag.Is("-d -rd") && len(args) > 0 && !args[0].Splits:
			args = args[1:]
		default:
			e.doubt(name + ": the flag " + flag.Text + " is not known")
		}
	}
	for _, arg := range args {
		if arg.Text == "_" {
			continue
		}
		next := variable{name: arg.Text, value: unknown("$" + arg.Text), isArray: isArray}
		if isArray {
			next.elements = []value{unknownWords("${" + arg.Text + "[@]}")}
		}
		e.bind(next)
	}
}
