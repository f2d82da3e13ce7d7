// Package terminal prints for people: at 80 columns, in colour only on a terminal, and with no way
// for an agent's text to repaint the screen.
package terminal

import (
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Width is the number of columns that output is laid out for.
const Width = 80

// Text spells out every character that is not printable, except line breaks.
func Text(text string) string {
	var safe strings.Builder
	for _, r := range text {
		switch {
		case r == '\t':
			safe.WriteByte(' ')
		case r == '\n' || unicode.IsGraphic(r):
			safe.WriteRune(r)
		default:
			safe.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return safe.String()
}

// Line is Text on one line, cut to fit in room columns.
func Line(text string, room int) string {
	line := strings.ReplaceAll(Text(text), "\n", `\n`)
	if Columns(line) <= room {
		return line
	}
	for at, r := range line {
		if room -= runeColumns(r); room < 1 {
			return line[:at] + "…"
		}
	}
	return line
}

// Columns is how much of a line printable text takes up.
func Columns(text string) (columns int) {
	for _, r := range text {
		columns += runeColumns(r)
	}
	return columns
}

func runeColumns(r rune) int {
	switch kind := width.LookupRune(r).Kind(); {
	case unicode.Is(unicode.Mn, r):
		return 0
	case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
		return 2
	default:
		return 1
	}
}

// Wrap is Text after lead, folded at spaces to Width and indented as far as lead reaches.
// A word is never split, so that a path can be copied.
func Wrap(lead, text string) string {
	indent := Columns(lead)
	lineBreak := "\n" + strings.Repeat(" ", indent)
	var out strings.Builder
	out.WriteString(lead)
	for i, line := range strings.Split(Text(text), "\n") {
		if i > 0 {
			out.WriteString(lineBreak)
		}
		column := indent
		for j, word := range strings.Split(line, " ") {
			length := Columns(word)
			if j > 0 && column+1+length > Width {
				out.WriteString(lineBreak)
				column = indent
			} else if j > 0 {
				out.WriteByte(' ')
				column++
			}
			out.WriteString(word)
			column += length
		}
	}
	return out.String()
}

// Bar draws part of whole in room columns.
func Bar(part, whole int64, room int) string {
	filled := 0
	if whole > 0 {
		filled = int((min(part, whole)*int64(room) + whole/2) / whole)
	}
	return strings.Repeat("█", filled) + strings.Repeat("░", room-filled)
}
