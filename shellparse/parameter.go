package shellparse

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// parameter appends the expansion of p, which following comes after in its word.
func (e *expander) parameter(pieces []piece, p *syntax.ParamExp, following []syntax.WordPart, from origin) []piece {
	source := e.text(p)
	if p.Param == nil || p.Excl || p.Width || p.Names != 0 {
		// A name that is worked out can have a subscript, and that can run code.
		e.doubt(source + " is not followed")
		e.skim(source, e.state)
		return append(pieces, piece{unknown(source), from})
	}
	if e.shells&zsh != 0 && strings.Contains(source, "$'") && strings.Count(source, "${") > 1 {
		e.doubt("zsh expands $'…' again in a nested ${…}")
	}
	if p.Short && e.shells&zsh != 0 && e.zshReadsOn(p, following) {
		if e.differs = true; e.asZsh {
			e.lookUp(p.Param.Value)
			return append(pieces, piece{unknown(source), from})
		}
	}
	// Its length, and whether it is set, give nothing away.
	discreet := e.discreet
	e.discreet = discreet || p.Length || p.Exp != nil && (p.Exp.Op == syntax.AlternateUnset || p.Exp.Op == syntax.AlternateUnsetOrNull)
	elements, many := e.elements(p)
	e.discreet = discreet

	switch {
	case p.Length:
		length := number(source)
		if many && !slices.ContainsFunc(elements, func(v value) bool { return v.Splits }) {
			length = known(strconv.Itoa(len(elements)))
		}
		return append(pieces, piece{length, from})
	case p.Slice != nil || p.Repl != nil || p.Exp != nil:
		if many {
			e.operate(p, unknown(source), from)
			return append(pieces, piece{unknownWords(source), from})
		}
		return append(pieces, e.operate(p, elements[0].named(source), from)...)
	case many && from == quoted && (p.Param.Value == "*" || e.subscript(p) == "*"):
		if e.separators().Text != defaultSeparators {
			return append(pieces, piece{value: unknown(source)})
		}
		return append(pieces, piece{value: joinPieces(spread(nil, elements, source, quoted))})
	default:
		return spread(pieces, elements, source, from)
	}
}

func spread(pieces []piece, elements []value, source string, from origin) []piece {
	for i, element := range elements {
		if i > 0 {
			pieces = append(pieces, piece{origin: boundary})
		}
		pieces = append(pieces, piece{element.named(source), from})
	}
	return pieces
}

// zshReadsOn reports whether zsh would take the text after $name for a subscript or a modifier.
func (e *expander) zshReadsOn(p *syntax.ParamExp, following []syntax.WordPart) bool {
	next := leadingText(following)
	switch {
	case next == "":
		return false
	case next[0] == '[':
		if subscript, _, closed := strings.Cut(next[1:], "]"); !closed || strings.Trim(subscript, digits+",-@*") != "" {
			e.doubt("zsh takes the [ after " + e.text(p) + " for a subscript, which can run code")
		}
		return true
	case next[0] == ':':
		return len(next) > 1 && strings.IndexByte("aAcefFghlpPqQrsStuwWx&", next[1]) >= 0
	case p.Param.Value == "#":
		return isNameByte(next[0])
	default:
		return isDigits(p.Param.Value) && isDigits(next[:1])
	}
}

// subscript returns p's subscript if that is plain text.
func (e *expander) subscript(p *syntax.ParamExp) string {
	if word, ok := p.Index.(*syntax.Word); ok {
		return word.Lit()
	}
	return ""
}

// elements returns the value that p names or, if many, the list.
func (e *expander) elements(p *syntax.ParamExp) (elements []value, many bool) {
	name, source := p.Param.Value, e.text(p)
	if name == "@" || name == "*" {
		return e.positional(source), true
	}
	v := e.state.variable(name)
	switch subscript := e.subscript(p); {
	case p.Index == nil && !v.isArray:
		return []value{e.lookUp(name)}, false
	case subscript == "@" || subscript == "*":
		if v.isArray {
			return v.elements, true
		}
		if listed(statusArrays, name) {
			statuses := number(source)
			statuses.Splits = true
			return []value{statuses}, true
		}
		e.lookUp(name)
		return []value{unknownWords(source)}, true
	}
	if name == "BASH_SOURCE" && e.subscript(p) == "0" {
		return []value{e.lookUp(name)}, false
	}
	// bash counts from 0, and zsh from 1; with no subscript, zsh takes them all.
	e.arithmetic(p.Index)
	element := unknown(source)
	if e.lookUp(name); listed(statusArrays, name) {
		element.Sample = "1"
	}
	return []value{element}, false
}

const statusArrays = "PIPESTATUS pipestatus"

// positional returns $1 and the rest.
func (e *expander) positional(source string) []value {
	args := e.state.args[min(1, len(e.state.args)):]
	if !e.state.allArgs {
		return append(slices.Clone(args), unknownWords(source))
	}
	return args
}

// lookUp returns the value of a variable or special parameter.
func (e *expander) lookUp(name string) value {
	source := "$" + name
	switch {
	case isDigits(name):
		return e.argument(name)
	case name == "#" && e.state.allArgs:
		return known(strconv.Itoa(len(e.state.args) - 1))
	case listed("# ? $ RANDOM SRANDOM SECONDS LINENO PPID BASHPID EPOCHSECONDS OPTIND UID EUID SHLVL", name):
		return number(source)
	case name == "!":
		pid := number(source)
		pid.solid = false
		return pid
	case listed(shellOwnVariables, name) || !isName(name):
		return unknown(source)
	}
	v := e.state.variable(name)
	switch {
	case !v.inherited:
		return v.value
	case name == "HOME" && v.equal(inheritedVariable(name)) && e.home != "":
		return known(e.home)
	case name == "PWD":
		return e.state.dir.value(source)
	case name == "OLDPWD":
		return e.state.previous.value(source)
	case name == "BASH_SOURCE" && e.shells == bash && e.file != "":
		return known(e.file)
	}
	if e.discreet || isPublic(name) {
		return v.value
	}
	if isSecretName(name) {
		e.showsEnvironment("uses " + source + ", which by its name holds a credential")
	} else if !slices.Contains(e.inherited, name) && len(e.inherited) < maxNotes {
		e.inherited = append(e.inherited, name)
	}
	return v.value
}

func (e *expander) argument(position string) value {
	n, err := strconv.Atoi(position)
	switch {
	case err != nil || n == 0 && e.inFunction && e.shells&zsh != 0: // there zsh gives the function's name
		return unknown("$" + position)
	case n < len(e.state.args):
		return e.state.args[n]
	case e.state.allArgs:
		return known("")
	default:
		return unknown("$" + position)
	}
}

func (p place) value(source string) value {
	if p.logical == "" {
		return unknown(source)
	}
	return known(p.logical)
}
