package programs

import (
	"slices"
	"strings"
)

// slashRole is what a slash would be after some token.
type slashRole int

const (
	startsPattern slashRole = iota
	divides
	eitherRole // the versions of awk disagree
)

// tokens splits the program. Each pattern becomes "/", and a newline that ends nothing is left out.
func (s *awkScanner) tokens() []string {
	var tokens []string
	var headers []bool // for each open parenthesis, whether it follows if, for or while
	slash, last := startsPattern, "\n"
	for s.span(" \t\r"); s.rest != "" && s.unclear == ""; s.span(" \t\r") {
		if s.accept("\\\n") {
			continue
		}
		if s.peek() == '#' {
			s.until("\n")
			continue
		}
		token, next := s.token(slash)
		switch {
		case token == "\n" && slash == startsPattern && !listed("print printf", last):
			continue
		case token == "(":
			headers = append(headers, listed("if for while switch", last))
		case token == ")" && len(headers) > 0:
			if headers[len(headers)-1] {
				next = eitherRole
			}
			headers = headers[:len(headers)-1]
		}
		tokens, slash, last = append(tokens, token), next, token
	}
	return tokens
}

func (s *awkScanner) token(slash slashRole) (string, slashRole) {
	start := s.rest
	taken := func() string { return start[:len(start)-len(s.rest)] }
	if s.span(digitBytes+".") != "" {
		// In 1e3system or 0xasystem the number ends in a different place for each awk.
		if letters := s.span(nameBytes); letters != "" && strings.Trim(letters, "xXabcdefABCDEF"+digitBytes) != "" {
			s.doubt("the number " + taken() + " is not understood")
		}
		return "0", divides
	}
	switch name := s.span(nameBytes); {
	case listed("print printf return else do exit", name):
		return name, startsPattern
	case listed("length getline case default in next nextfile break continue delete func function BEGIN END", name):
		return name, eitherRole
	case name != "":
		return name, divides
	}
	if s.accept("++") || s.accept("--") {
		return taken(), eitherRole
	}
	if slices.ContainsFunc([]string{"||", ">>", ">="}, s.accept) {
		return taken(), startsPattern
	}
	switch b := s.next(); {
	case b == '"':
		for s.until("\"\\\n"); s.accept(`\`); s.until("\"\\\n") {
			s.next()
		}
		if !s.accept(`"`) {
			s.doubt("a string in its program does not end")
		}
		return taken(), divides
	case b == '/' && slash == startsPattern:
		s.pattern()
		return "/", eitherRole
	case b == '/' && (slash == eitherRole || s.peek() == '='):
		// It cannot start a pattern if no slash on its line could end one.
		if at := strings.IndexAny(s.rest, "/\\\n"); at >= 0 && s.rest[at] != '\n' && strings.Contains(s.rest[at:], "/") {
			s.doubt("a slash in its program may divide or start a pattern")
		}
	case b == ')' || b == ']':
		return taken(), divides
	case b == '\\' || b > '~' || b < ' ' && b != '\n':
		s.doubt("its program is not understood")
	}
	return taken(), startsPattern
}

// pattern takes the rest of a regular expression.
func (s *awkScanner) pattern() {
	for s.unclear == "" {
		switch s.next() {
		case '/':
			return
		case 0, '\n':
			s.doubt("a pattern in its program does not end")
		case '\\':
			s.next()
		case '[':
			s.bracket()
		}
	}
}

// bracket takes the rest of a bracket expression. Only for a plain one do all versions agree that a
// slash in it ends nothing, or else refuse the program.
func (s *awkScanner) bracket() {
	s.accept("^")
	plain, hasSlash := !s.accept("]"), false
	for s.unclear == "" {
		switch b := s.next(); {
		case b == ']' && (plain || !hasSlash):
			return
		case b == ']', b == 0, b == '\n', b == '[' && (!s.accept(":") || !s.className()):
			s.doubt("a bracket in its program is not understood")
		case b == '\\':
			plain = s.next() != ']' && plain
		case b == '[':
			plain = false
		case b == '/':
			hasSlash = true
		}
	}
}
