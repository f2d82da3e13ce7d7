package shellparse

import (
	"strings"

	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"
)

// operate applies the operator in ${name…} to the variable's value.
func (e *expander) operate(p *syntax.ParamExp, v value, from origin) []piece {
	source := e.text(p)
	result := unknown(source)
	switch {
	case p.Slice != nil:
		// To zsh, ${name:h} is a modifier; arithmetic refuses the name h unless it holds a number.
		e.arithmetic(p.Slice.Offset)
		e.arithmetic(p.Slice.Length)
	case p.Repl != nil:
		result = e.replace(p.Repl, v, from).named(source)
	case p.Exp.Op == syntax.OtherParamOps:
		if !listed("Q U L u", p.Exp.Word.Lit()) {
			e.doubt(source + " is not followed")
		}
	case p.Exp.Op >= syntax.RemSmallSuffix && p.Exp.Op <= syntax.RemLargePrefix:
		e.checkQuotes(p.Exp.Word, from)
		result = trim(p.Exp.Op, v, e.pattern(p.Exp.Word)).named(source)
	case p.Exp.Op <= syntax.AssignUnsetOrNull:
		return e.substitute(p, v, from)
	default:
		e.operand(p.Exp.Word, from)
	}
	return []piece{{result, from}}
}

// checkQuotes refuses single quotes in "${name…}" that hide an expansion, since they may be plain text there.
func (e *expander) checkQuotes(word *syntax.Word, from origin) {
	if word == nil || from != quoted {
		return
	}
	for _, part := range word.Parts {
		if p, ok := part.(*syntax.SglQuoted); ok && strings.ContainsAny(p.Value, "$`\"}\\") {
			e.doubt("shells differ on the quotes in " + e.text(word))
			e.skim(p.Value, e.state)
		}
	}
}

// operand expands the word after an operator. It is unknown where shells differ on its quoting.
func (e *expander) operand(word *syntax.Word, from origin) []piece {
	if word == nil {
		return []piece{{origin: from}}
	}
	e.checkQuotes(word, from)
	source := e.text(word)
	pieces := e.pieces(nil, word.Parts, from == quoted)
	e.checkParentheses(pieces)
	if !isSimpleOperand(word) || strings.HasPrefix(source, "=") {
		return []piece{{unknown(source), from}}
	}
	for i := range pieces {
		if pieces[i].origin == bare {
			if pieces[i].origin = from; strings.ContainsAny(pieces[i].Text, globCharacters) {
				return []piece{{unknown(source), from}}
			}
		}
	}
	return pieces
}

// checkParentheses refuses what the parser takes for text in ${name…}, but which may be a process
// substitution or zsh's glob qualifiers.
func (e *expander) checkParentheses(pieces []piece) {
	for _, p := range pieces {
		if p.origin == bare && strings.Contains(p.Text, "(") {
			e.doubt("the parentheses in " + p.Text + " may run code")
			e.skim(p.Text, e.state)
		}
	}
}

// isSimpleOperand reports whether word's own text has nothing in it that depends on the quotes around it.
func isSimpleOperand(word *syntax.Word) bool {
	for _, part := range word.Parts {
		switch p := part.(type) {
		case *syntax.SglQuoted:
			return false
		case *syntax.Lit:
			if strings.ContainsAny(p.Value, `'\~{`) {
				return false
			}
		}
	}
	return true
}

// substitute is ${name:-word} and its kin.
func (e *expander) substitute(p *syntax.ParamExp, v value, from origin) []piece {
	op, source := p.Exp.Op, e.text(p)
	testsEmpty := op == syntax.AlternateUnsetOrNull || op == syntax.DefaultUnsetOrNull || op == syntax.ErrorUnsetOrNull || op == syntax.AssignUnsetOrNull
	// Empty is not told from unset, so only the forms with a colon can be sure of it.
	isSet, isEmpty := v.neverEmpty(), !v.Unknown && v.Text == "" && testsEmpty

	before := e.state
	operand := e.operand(p.Exp.Word, from)
	if !before.equal(e.state) {
		e.state = before.join(e.state) // the word may not be expanded
	}
	own := []piece{{v, from}}
	switch op {
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return own
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		isSet, isEmpty, own = isEmpty, isSet, []piece{{origin: from}}
	}
	switch {
	case isSet:
		return own
	case !isEmpty:
		operand = []piece{{joinValues(own[0].value, joinPieces(operand), source), from}}
	}
	if op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull {
		assigned := joinPieces(operand)
		if p.Index != nil {
			assigned = unknown(source)
		}
		e.set(p.Param.Value, assigned)
		return []piece{{assigned, from}}
	}
	return operand
}

// pattern expands a word that is matched against text. It is unknown if shells differ on it.
func (e *expander) pattern(word *syntax.Word) value {
	if word == nil {
		return known("")
	}
	pieces := e.pieces(nil, word.Parts, false)
	e.checkParentheses(pieces)
	for _, p := range pieces {
		if p.Unknown || p.origin == boundary || p.origin != quoted && strings.ContainsAny(p.Text, "()|<~") ||
			p.origin > bare && strings.ContainsAny(p.Text, globCharacters+`\`) {
			return unknown(e.text(word))
		}
	}
	return known(patternOf(pieces))
}

// trim is ${name#pattern} and its kin.
func trim(op syntax.ParExpOperator, v, glob value) value {
	if v.Unknown || glob.Unknown || len(v.Text) > maxPattern {
		return unknown("")
	}
	expression := compile(glob.Text, pattern.EntireString)
	if expression == nil {
		return unknown("")
	}
	fromStart := op == syntax.RemSmallPrefix || op == syntax.RemLargePrefix
	ascending := op == syntax.RemSmallPrefix || op == syntax.RemLargeSuffix
	for i := range len(v.Text) + 1 {
		if !ascending {
			i = len(v.Text) - i
		}
		removed, kept := v.Text[i:], v.Text[:i]
		if fromStart {
			removed, kept = kept, removed
		}
		if expression.MatchString(removed) {
			return known(kept)
		}
	}
	return v
}

// replace is ${name/old/new}, where old is plain text.
func (e *expander) replace(r *syntax.Replace, v value, from origin) value {
	e.checkQuotes(r.Orig, from)
	old, with := e.pattern(r.Orig), joinPieces(e.operand(r.With, from))
	if v.Unknown || old.Unknown || with.Unknown || old.Text == "" || len(v.Text)+len(with.Text) > maxPattern ||
		pattern.HasMeta(old.Text, 0) || strings.ContainsAny(old.Text[:1], "#%") || strings.ContainsAny(with.Text, `&"\`) {
		return unknown("")
	}
	count := 1
	if r.All {
		count = -1
	}
	return known(strings.Replace(v.Text, unescape(old.Text, `*?[]\!^-`), with.Text, count))
}
