package shellparse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"automode/action"
)

// expander expands the words of one command, in one state, as one shell would.
type expander struct {
	walker
	// state follows the assignments that expansions make.
	state state
	asZsh bool
	// differs says that the other shell would have come to other words.
	differs bool
	// substituted holds what each substitution printed, so that both readings run it once.
	substituted map[syntax.WordPart]value

	// effects are what the expansion itself does, or leaves unclear.
	effects []action.Effect
	// inherited names the variables of the environment that were used, other than harmless ones.
	inherited []string
	// discreet says that the values are only compared, and so are shown to nobody.
	discreet bool
	// swept are the directories that a last * has taken in whole.
	swept []string
}

// readings calls run for bash and, if zsh would expand the words otherwise, again for zsh.
func (w walker) readings(s state, run func(*expander) outcome) outcome {
	first := &expander{walker: w, state: s, asZsh: w.shells == zsh}
	out := run(first)
	if first.differs && !first.asZsh && w.shells&zsh != 0 {
		second := &expander{walker: w, state: s, asZsh: true, differs: true, substituted: first.substituted}
		w.alternative(func() { out = out.plus(run(second)) })
	}
	return out
}

// only returns the shells that would have expanded the words as e has.
func (e *expander) only() shellSet {
	switch {
	case !e.differs:
		return e.shells
	case e.asZsh:
		return zsh
	default:
		return e.shells &^ zsh
	}
}

// expanding walks syntax that expands words but runs no program of its own.
func (w walker) expanding(node syntax.Node, in states, run func(*expander) outcome) outcome {
	return w.expandingText(w.text(node), in, run)
}

func (w walker) expandingText(text string, in states, run func(*expander) outcome) outcome {
	return w.each(in, func(s state) outcome {
		return w.readings(s, func(e *expander) outcome {
			defer e.flush(text)
			return run(e)
		})
	})
}

// flush emits a part for the effects so far, if there are any.
func (e *expander) flush(text string) {
	if effects := e.takeEffects(); len(effects) > 0 {
		e.emit(action.Part{Text: text, Around: effects})
	}
}

func (e *expander) takeEffects() []action.Effect {
	effects := append(e.effects, revealed(e.inherited)...) //nolint:gocritic // e.effects is given up
	e.effects, e.inherited = nil, nil
	return effects
}

// doubt records that something is not understood. A few such notes are enough.
func (e *expander) doubt(note string) {
	if len(e.effects) < maxNotes && !slices.ContainsFunc(e.effects, func(effect action.Effect) bool { return effect.Note == note }) {
		e.effects = append(e.effects, opaque(note))
	}
}

// origin says what may still happen to a piece of a word.
type origin uint8

const (
	quoted      origin = iota
	bare               // unquoted source text: it may be a glob
	expanded           // an unquoted variable: bash splits and globs it, and zsh does neither
	substituted        // unquoted output: both split it, and bash globs it
	boundary           // the gap between two elements of "$@"
)

type piece struct {
	value
	origin origin
}

// words expands arguments: braces, tilde, parameters, substitutions, splitting and globs.
func (e *expander) words(words []*syntax.Word) []value {
	values := make([]value, 0, len(words))
	for _, word := range words {
		if text := word.Lit(); isPlain(text) {
			e.budget.takeWords(1)
			values = append(values, known(text))
			continue
		}
		variants := e.braces(word)
		for _, parts := range variants {
			before := len(values)
			if parts == nil {
				e.pieces(nil, word.Parts, false)
				values = append(values, unknownWords(e.text(word)))
			} else if pieces := e.tilde(e.pieces(nil, parts, false)); len(variants) > 1 && e.zshSplitsFirst(pieces) {
				values = append(values, unknownWords(e.text(word)))
			} else {
				values = e.fields(values, pieces)
			}
			if !e.budget.takeWords(len(values) - before) {
				return append(values[:before], unknownWords(e.text(word)))
			}
		}
	}
	return values
}

// isPlain reports whether a literal word is one that no shell expands.
func isPlain(text string) bool {
	return text != "" && text[0] != '=' && !strings.ContainsAny(text, `\*?[{~$`)
}

// string expands a word that is neither split nor globbed. The word may be nil.
func (e *expander) string(word *syntax.Word) value {
	if word == nil {
		return known("")
	}
	return joinPieces(e.tilde(e.pieces(nil, word.Parts, false)))
}

func joinPieces(pieces []piece) value {
	values := make([]value, len(pieces))
	for i, p := range pieces {
		if values[i] = p.single(); p.origin == boundary {
			values[i] = known(" ")
		}
	}
	return concat(values)
}

// pieces appends the expansion of each part, which stand in double quotes if inQuotes.
func (e *expander) pieces(pieces []piece, parts []syntax.WordPart, inQuotes bool) []piece {
	from := func(unquoted origin) origin {
		if inQuotes {
			return quoted
		}
		return unquoted
	}
	for i, part := range parts {
		before := len(pieces)
		switch p := part.(type) {
		case *syntax.Lit:
			e.checkDollars(p.Value, parts[i+1:])
			pieces = appendLiteral(pieces, p.Value, inQuotes)
		case *syntax.SglQuoted:
			pieces = append(pieces, piece{value: e.singleQuoted(p)})
		case *syntax.DblQuoted:
			if p.Dollar {
				e.doubt(`shells differ on $"…"`)
			}
			if len(p.Parts) == 0 {
				pieces = append(pieces, piece{})
			}
			pieces = e.pieces(pieces, p.Parts, true)
			continue
		case *syntax.ParamExp:
			pieces = e.parameter(pieces, p, parts[i+1:], from(expanded))
		case *syntax.CmdSubst:
			pieces = append(pieces, piece{e.substitution(p), from(substituted)})
		case *syntax.ArithmExp:
			pieces = append(pieces, piece{value: e.arithmetic(p.X).named(e.text(p))})
		case *syntax.ProcSubst:
			pieces = append(pieces, piece{value: e.processSubstitution(p, len(parts) == 1)})
		default:
			// In zsh the parentheses hold qualifiers, which can run code.
			e.doubt("the pattern " + e.text(part) + " is not followed")
			e.skim(e.text(part), e.state)
			pieces = append(pieces, piece{unknownWords(e.text(part)), expanded})
		}
		for _, added := range pieces[before:] {
			e.budget.takeBytes(len(added.Text) + 1)
		}
		if e.budget.spent() {
			return append(pieces[:before], piece{value: unknown(e.text(part))})
		}
	}
	return pieces
}

// substitution runs $(…).
func (e *expander) substitution(p *syntax.CmdSubst) value {
	return e.once(p, func(w walker) value {
		source := e.text(p)
		if p.TempFile || p.ReplyVar {
			e.doubt("${ …; } is not followed")
		}
		// bash does not pass set -e on, and $(<file) prints the file.
		inner := e.state
		inner.errexit = false
		w.stdin = unknownInput(w.stdin)
		w.stdin.Present = w.stdin.Present || len(p.Stmts) == 1 && p.Stmts[0].Cmd == nil
		printed := w.captured(inner, runList(p.Stmts))
		if printed.Unknown {
			printed.solid = false
			return printed.named(source)
		}
		if strings.Contains(printed.Text, "\x00") {
			return unknown(source)
		}
		return known(strings.TrimRight(printed.Text, "\n"))
	})
}

// processSubstitution runs <(…) or >(…), and returns a name for the pipe.
func (e *expander) processSubstitution(p *syntax.ProcSubst, alone bool) value {
	return e.once(p, func(w walker) value {
		name := "/dev/fd/63"
		if w.stdin = unknownInput(w.stdin); p.Op == syntax.CmdOut {
			name, w.stdin.Present = "/dev/stdout", true
			w.stdout.spoil()
		}
		w.captured(e.state, runList(p.Stmts))
		w.racing = true
		if !alone {
			return unknown(e.text(p))
		}
		return known(name)
	})
}

func (e *expander) once(part syntax.WordPart, run func(walker) value) value {
	e.checkSubstitutionEnd(part)
	result, done := e.substituted[part]
	if !done {
		if e.substituted == nil {
			e.substituted = map[syntax.WordPart]value{}
		}
		result = run(e.walker)
		e.substituted[part] = result
	}
	return result
}
