package shellparse

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// appendLiteral appends source text without its backslashes.
func appendLiteral(pieces []piece, text string, inQuotes bool) []piece {
	if inQuotes {
		return append(pieces, piece{value: known(unescape(text, "$`\"\\"))})
	}
	for text != "" {
		before, after, found := strings.Cut(text, `\`)
		if before != "" {
			pieces = append(pieces, piece{known(before), bare})
		}
		if found && after == "" {
			after = `\`
		}
		if text = after; found {
			pieces, text = append(pieces, piece{value: known(after[:1])}), after[1:]
		}
	}
	return pieces
}

// unescape removes each backslash that stands before one of special, and joins continued lines.
func unescape(text, special string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) {
			if text[i+1] == '\n' {
				i++
				continue
			}
			if strings.IndexByte(special, text[i+1]) >= 0 {
				i++
			}
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}

// singleQuoted decodes '…' and $'…'.
func (e *expander) singleQuoted(p *syntax.SglQuoted) value {
	if !p.Dollar {
		return known(p.Value)
	}
	if e.shells&dash != 0 {
		e.doubt("sh may not know $'…', and take the dollar sign for text")
	}
	var plain strings.Builder
	for rest := p.Value; rest != ""; {
		if len(rest) > 1 && rest[0] == '\\' {
			if at := strings.IndexByte(`eE'"`, rest[1]); at >= 0 {
				plain.WriteByte("\x1b\x1b'\""[at])
				rest = rest[2:]
				continue
			}
		}
		// Go's escapes are those on which all shells agree.
		char, wide, tail, err := strconv.UnquoteChar(rest, 0)
		if err != nil || char == 0 {
			return unknown(e.text(p))
		}
		if rest = tail; wide {
			plain.WriteRune(char)
		} else {
			plain.WriteByte(byte(char))
		}
	}
	return known(plain.String())
}

// checkDollars looks for $=x, $~x, $^x and $+x, which are text to bash and expansions to zsh.
func (e *expander) checkDollars(text string, rest []syntax.WordPart) {
	if e.shells&zsh == 0 || !strings.Contains(text, "$") {
		return
	}
	text += leadingText(rest)
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '$':
			name := strings.TrimLeft(text[i+1:], "=~^+")
			if flags := len(text) - i - 1 - len(name); flags > 0 && name != "" && (isNameByte(name[0]) || strings.IndexByte("@*#", name[0]) >= 0) {
				e.doubt(text[i:i+flags+2] + " is an expansion to zsh")
			}
		}
	}
}

// leadingText returns the literal source that parts start with.
func leadingText(parts []syntax.WordPart) string {
	text := ""
	for _, part := range parts[:min(len(parts), 3)] {
		literal, ok := part.(*syntax.Lit)
		if !ok {
			break
		}
		text += literal.Value
	}
	return text
}

// heredoc returns the text of a here-document.
func (e *expander) heredoc(r *syntax.Redirect) value {
	literal := strings.ContainsAny(e.text(r.Word), `'"\`)
	if e.checkHeredocEnd(r, literal); r.Hdoc == nil {
		return known("")
	}
	var pieces []piece
	for i, part := range r.Hdoc.Parts {
		text, ok := part.(*syntax.Lit)
		if !ok {
			pieces = e.piecesBefore(pieces, r.Hdoc.Parts[i:])
			continue
		}
		body := text.Value
		if r.Op == syntax.DashHdoc {
			body = stripTabs(body, i == 0)
		}
		if !literal {
			e.checkDollars(body, r.Hdoc.Parts[i+1:])
			body = unescape(body, "$`\\")
		}
		e.budget.takeBytes(len(body))
		pieces = append(pieces, piece{value: known(body)})
	}
	return joinPieces(pieces)
}

// piecesBefore expands the first of parts as in double quotes. The others only show what follows it.
func (e *expander) piecesBefore(pieces []piece, parts []syntax.WordPart) []piece {
	p, ok := parts[0].(*syntax.ParamExp)
	if !ok {
		return e.pieces(pieces, parts[:1], true)
	}
	added := e.parameter(nil, p, parts[1:], quoted)
	if text := joinPieces(added); e.budget.takeBytes(len(text.Text)) {
		return append(pieces, piece{value: text})
	}
	return append(pieces, piece{value: unknown(e.text(p))})
}

func stripTabs(text string, atLineStart bool) string {
	var stripped strings.Builder
	for line := range strings.Lines(text) {
		if atLineStart {
			line = strings.TrimLeft(line, "\t")
		}
		stripped.WriteString(line)
		atLineStart = true
	}
	return stripped.String()
}
