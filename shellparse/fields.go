package shellparse

import (
	"os"
	"path"
	"slices"
	"strings"
)

const defaultSeparators = " \t\n"

// tilde expands a leading ~, and zsh's leading =.
func (e *expander) tilde(pieces []piece) []piece {
	first := slices.IndexFunc(pieces, func(p piece) bool { return p.Text != "" })
	if first < 0 || pieces[first].origin != bare {
		return pieces
	}
	switch text := pieces[first].Text; {
	case text[0] == '~':
		// zsh looks for it after the other expansions.
		if e.differs = e.differs || first > 0; first == 0 || e.asZsh {
			return e.homeAt(pieces, first, 0)
		}
	case text[0] == '=' && !strings.HasPrefix(text, "==") && (len(text) > 1 || first < len(pieces)-1):
		if e.differs = true; e.asZsh {
			return []piece{{value: unknown(joinPieces(pieces).Text)}}
		}
	default:
		// bash expands it in any word that looks like an assignment.
		if name, _, found := strings.Cut(text, "=~"); found && first == 0 && isName(name) {
			if e.differs = true; !e.asZsh {
				return e.homeAt(pieces, 0, len(name)+1)
			}
		}
	}
	return pieces
}

// homeAt replaces the ~ at an offset in one of pieces.
func (e *expander) homeAt(pieces []piece, index, offset int) []piece {
	text := pieces[index].Text
	user, _, slashed := strings.Cut(text[offset+1:], "/")
	home := unknown("~" + user)
	switch whole := slashed || index == len(pieces)-1; {
	case whole && user == "":
		home = e.lookUp("HOME").single()
	case whole && e.namesUser(user):
		// Likely enough to deny on, but only the system's list of users can tell.
		e.doubt("~" + user + " is taken for the home directory, and may be another")
		home = known(e.home)
	}
	return slices.Concat(pieces[:index], []piece{
		{known(text[:offset]), bare}, {value: home}, {known(text[offset+1+len(user):]), bare},
	}, pieces[index+1:])
}

// namesUser reports whether name seems to be the user's own.
func (a *analysis) namesUser(name string) bool {
	return name != "" && (name == path.Base(a.home) || name == os.Getenv("USER"))
}

// fields splits a word's pieces, and appends each field or the files that it matches.
func (e *expander) fields(values []value, pieces []piece) []value {
	var field []piece
	finish := func() {
		if slices.ContainsFunc(field, func(p piece) bool { return p.origin == quoted || p.Text != "" || p.Unknown }) {
			values = e.field(values, field)
		}
		field = field[:0]
	}
	separators := e.separators()
	for _, p := range pieces {
		switch {
		case p.origin == boundary:
			finish()
		case p.origin == quoted || p.origin == bare:
			field = append(field, p)
		case p.Unknown:
			// Digits stay one word; anything else may hold spaces and globs.
			if p.Sample == "" || strings.ContainsAny(p.Sample, defaultSeparators+globCharacters) || separators.Unknown {
				p.Splits, p.Sample = true, ""
			}
			field = append(field, p)
		case separators.Unknown:
			field = append(field, piece{unknownWords(p.Text), p.origin})
		default:
			spaced, globs := strings.ContainsAny(p.Text, separators.Text), strings.ContainsAny(p.Text, globCharacters)
			e.differs = e.differs || globs || spaced && p.origin == expanded
			if globs && strings.Contains(p.Text, `\`) {
				e.doubt("shells differ on a backslash in a glob that comes from an expansion")
			}
			rest, from := p.Text, bare
			if e.asZsh && p.Text != "" {
				from = quoted
			}
			for spaced && (!e.asZsh || p.origin == substituted) && len(values) <= maxWords {
				at := strings.IndexAny(rest, separators.Text)
				if at < 0 {
					break
				}
				if at > 0 {
					field = append(field, piece{known(rest[:at]), from})
				}
				finish()
				rest = rest[at+1:]
			}
			if rest != "" {
				field = append(field, piece{known(rest), from})
			}
		}
	}
	finish()
	return values
}

// separators is IFS, which is taken as unknown unless it holds only white space. No shell inherits it.
func (e *expander) separators() value {
	at, set := e.state.find("IFS")
	if !set {
		return known(defaultSeparators)
	}
	v := e.state.variables[at]
	switch {
	case v.equal(inheritedVariable("IFS")):
		return known(defaultSeparators)
	case v.value.Unknown || v.value.Text == "" || strings.Trim(v.value.Text, defaultSeparators) != "":
		return unknown("$IFS")
	default:
		return v.value
	}
}

// field appends one field, or the files that it matches.
func (e *expander) field(values []value, pieces []piece) []value {
	parts := make([]value, len(pieces))
	for i, p := range pieces {
		parts[i] = p.value
	}
	whole := concat(parts)
	whole.mayVanish = whole.Unknown && !whole.neverEmpty() && !slices.ContainsFunc(pieces, func(p piece) bool { return p.origin == quoted })
	if whole.Splits && len(pieces) > 1 {
		whole.Sample = ""
	}
	if !slices.ContainsFunc(pieces, func(p piece) bool { return p.origin == bare && strings.ContainsAny(p.Text, globCharacters) }) {
		return append(values, whole)
	}
	if whole.Unknown {
		return append(values, unknownWords(whole.Text))
	}
	return e.glob(values, patternOf(pieces), whole.Text)
}
