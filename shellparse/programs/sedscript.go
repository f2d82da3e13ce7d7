package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// readSed says what a sed script does besides editing its input.
func readSed(script string) reach {
	gnu := sedScanner{scanner{rest: script}, " \t;\n"}
	gnu.commands()
	// BSD's labels run to the end of the line, so it may find commands in what GNU takes for text.
	bsd := sedScanner{scanner{rest: script}, "\n"}
	bsd.commands()
	for _, use := range bsd.files {
		if !slices.Contains(gnu.files, use) {
			gnu.files = append(gnu.files, use)
		}
	}
	return gnu.reach
}

type sedScanner struct {
	scanner
	labelEnds string
}

const (
	blanks = " \t"
	// maxScriptFiles is the number of files past which a program is not followed.
	maxScriptFiles = 100
	// maxSubstitutions is the number that are tried out on a file.
	maxSubstitutions = 100
)

func (s *sedScanner) commands() {
	for s.span(" \t\n;"); s.rest != "" && s.unclear == ""; s.span(" \t\n;") {
		s.address()
		if s.accept(",") {
			s.span(blanks)
			s.span("+~")
			s.address()
		}
		s.span("! \t")
		s.command()
	}
}

func (s *sedScanner) address() {
	if s.accept(`\`) || s.peek() == '/' {
		s.delimited(s.delimiter(), true)
		s.span("IM")
	} else if !s.accept("$") {
		s.span(digitBytes + "~")
	}
	s.span(blanks)
}

func (s *sedScanner) command() {
	switch command := s.next(); command {
	case '{':
		return
	case '#':
		s.until("\n")
	case ':', 'b', 't', 'T':
		s.span(blanks)
		if label := s.until(s.labelEnds); s.labelEnds != "\n" && strings.Trim(strings.TrimRight(label, "}"), nameBytes) != "" {
			s.doubt("the label " + label + " is not understood")
		}
		return
	case 'a', 'i', 'c':
		for s.until("\\\n"); s.accept(`\`); s.until("\\\n") {
			s.next()
		}
	case 'r', 'R':
		s.file(action.Read)
	case 'w', 'W':
		s.file(action.Replace)
	case 's':
		s.substitution()
	case 'y':
		delimiter := s.delimiter()
		s.delimited(delimiter, false)
		s.delimited(delimiter, false)
	case 'l', 'q', 'Q':
		s.span(blanks + digitBytes)
	case 'e':
		s.doubt("its script runs a command")
	default:
		if !strings.ContainsRune("}=dDFgGhHnNpPxz", rune(command)) {
			s.doubt("its script is not understood")
		}
	}
	if s.span(blanks); s.rest != "" && !strings.ContainsRune(";\n}#", rune(s.peek())) {
		s.doubt("its script is not understood")
	}
}

func (s *sedScanner) substitution() {
	delimiter := s.delimiter()
	field := func(isPattern bool) string {
		start := s.rest
		s.delimited(delimiter, isPattern)
		return start[:max(len(start)-len(s.rest)-1, 0)]
	}
	if swap := (action.Swap{Old: field(true), New: field(false)}); len(s.swaps) < maxSubstitutions {
		s.swaps = append(s.swaps, swap)
	}
	s.span("gpiImM" + digitBytes + blanks)
	switch {
	case s.accept("e"):
		s.doubt("its script runs a command")
	case s.accept("w"):
		s.file(action.Replace)
	}
}

// file takes a name, which runs to the end of the line.
func (s *sedScanner) file(op action.Op) {
	s.span(blanks)
	name := s.until("\n")
	if name == "" || name != strings.TrimSpace(name) || len(s.files) == maxScriptFiles {
		s.doubt("a file name in its script is not understood")
	} else if s.unclear == "" {
		s.files = append(s.files, fileUse{op, name})
	}
}

func (s *sedScanner) delimiter() byte {
	delimiter := s.next()
	if delimiter < ' ' && delimiter != '\t' || delimiter > '~' || strings.ContainsRune(`\[]`, rune(delimiter)) {
		s.doubt("a delimiter in its script is not understood")
	}
	return delimiter
}

// delimited takes the text up to and including delimiter.
func (s *sedScanner) delimited(delimiter byte, isPattern bool) {
	for s.unclear == "" {
		switch b := s.next(); {
		case b == delimiter:
			return
		case b == 0 || b == '\n':
			s.doubt("its script is not understood")
		case b == '\\':
			s.next()
		case b == '[' && isPattern:
			s.bracket()
		}
	}
}

// bracket takes the rest of a bracket expression, in which the delimiter and \ mean nothing.
func (s *sedScanner) bracket() {
	s.accept("^")
	s.accept("]")
	for s.until("[]\n"); !s.accept("]"); s.until("[]\n") {
		if s.next() != '[' || strings.ContainsRune(".=[", rune(s.peek())) || s.accept(":") && !s.className() {
			s.doubt("a bracket in its script is not understood")
			return
		}
	}
}
