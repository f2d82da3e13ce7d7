package programs

import (
	"slices"
	"strings"

	"automode/action"
)

func jq(c *Call) {
	c.Touch(action.Read, c.Values("--rawfile --slurpfile")...)
	if len(c.Operands) == 0 {
		return
	}
	if c.Has("-f --from-file") {
		c.addReach(readJq(c.programFile(c.Operands[0])), nil)
	} else {
		c.addReach(readJq(c.programText(c.Operands[0])), nil)
	}
	// After --args the operands are values, but those before it are still files.
	c.Touch(action.Read, c.Operands[1:]...)
}

// readJq says what a jq filter does besides reading its input and printing.
func readJq(filter string) reach {
	s := scanner{rest: filter}
	var open []bool // for each open parenthesis, whether a string goes on after it
	inString, afterComment := false, false
	for s.rest != "" {
		if inString {
			s.until(`"\`)
			switch {
			case s.accept(`\(`):
				open, inString = append(open, true), false
			case s.next() == '"':
				inString = false
			default:
				s.next()
			}
			continue
		}
		switch s.span(nameBytes) {
		case "env", "ENV":
			s.environment = true
		case "import", "include", "modulemeta":
			s.doubt("its filter loads other files")
		}
		switch s.next() {
		case '.':
			s.span(nameBytes)
		case '#': // the versions disagree on where a comment ends, so all that follows counts as code
			afterComment = true
		case '"':
			inString = !afterComment
		case '(':
			open = append(open, false)
		case ')':
			if last := len(open) - 1; last >= 0 {
				open, inString = open[:last], open[last] && !afterComment
			}
		}
	}
	return s.reach
}

// yq is the name of two programs: one wraps jq, and one has a like language with more operators.
func yq(c *Call) {
	operands := c.Operands
	if len(operands) > 0 && operands[0].Is("e ea eval eval-all") {
		operands = operands[1:]
	}
	if len(operands) == 0 {
		return
	}
	first := operands[0]
	if !c.isFile(first) {
		operands = operands[1:]
	}
	s := scanner{rest: c.programText(first)}
	for s.rest != "" {
		code := s.until(".")
		if slices.ContainsFunc(strings.Fields("env ENV load eval system import include modulemeta"), func(operator string) bool {
			return strings.Contains(code, operator)
		}) || strings.HasSuffix(first.Text, ".yq") {
			c.Opaque("its expression may read the environment or other files")
			break
		}
		if s.next(); !isDigits(string(s.peek())) {
			s.span(nameBytes)
		}
	}
	c.Touch(action.Read, operands...)
	if c.Has("-i --in-place --inplace") {
		c.Touch(action.Edit, operands...)
	}
}
