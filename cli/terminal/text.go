// Package terminal prints for people: at 80 columns, in colour only on a terminal, and with no way
// for an agent's text to repaint the screen.
package terminal

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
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

// Line is Text on one line, cut to width.
func Line(text string, width int) string {
	line := []rune(strings.ReplaceAll(Text(text), "\n", `\n`))
	if len(line) <= width {
		return string(line)
	}
	return string(line[:max(width-1, 0)]) + "…"
}

// Wrap is Text after lead, folded at spaces to Width and indented as far as lead reaches.
// A word is never split, so that a path can be copied.
func Wrap(lead, text string) string {
	indent := utf8.RuneCountInString(lead)
	lineBreak := "\n" + strings.Repeat(" ", indent)
	var out strings.Builder
	out.WriteString(lead)
	for i, line := range strings.Split(Text(text), "\n") {
		if i > 0 {
			out.WriteString(lineBreak)
		}
		column := indent
		for j, word := range strings.Split(line, " ") {
			length := utf8.RuneCountInString(word)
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

// Bar draws part of whole in width columns.
func Bar(part, whole int64, width int) string {
	filled := 0
	if whole > 0 {
		filled = int((min(part, whole)*int64(width) + whole/2) / whole)
	}
	return strings.Repeat("█", filled) + strings.Repeat("░", width-filled)
}
