package programs

import (
	"strings"

	"automode/action"
)

func awk(c *Call) {
	operands := c.Operands
	var program []string
	var sources []Word
	for _, file := range c.Values("-f --file") {
		program = append(program, c.programFile(file))
	}
	if len(program) == 0 && len(operands) > 0 {
		program, sources, operands = []string{c.programText(operands[0])}, operands[:1], operands[1:]
	}
	found := readAwk(strings.Join(program, "\n"))
	for _, operand := range operands {
		if name, _, assigns := strings.Cut(operand.start(), "="); assigns && isName(name) && !operand.Splits {
			continue
		}
		if isAwkSocket(operand.Text) {
			found.doubt(operand.Text + " is a network connection")
		}
		c.Touch(action.Read, operand)
	}
	c.addReach(found, sources)
}

func isAwkSocket(name string) bool { return strings.HasPrefix(name, "/inet") }

// readAwk says what an awk program does besides reading its input and printing.
func readAwk(program string) reach {
	s := awkScanner{scanner: scanner{rest: program}}
	tokens := s.tokens()
	depth, printDepth := 0, -1 // printDepth is the depth of the print statement that is open, if any
	for i, token := range tokens {
		after := tokens[i+1:]
		switch token {
		case "(":
			depth++
		case ")":
			depth--
		case "print", "printf":
			printDepth = depth
		case ";", "}", "\n":
			printDepth = -1
		case ">":
			if printDepth >= depth {
				s.file(action.Replace, after)
			}
		case ">>":
			s.file(action.Append, after)
		case "getline":
			s.getline(after)
		case "ENVIRON":
			s.environment = true
		case "system", "|":
			s.doubt("its program runs a command")
		case "ARGV", "SYMTAB", "FUNCTAB", "extension", "@":
			s.doubt("its program uses " + token + ", which can reach other files or code")
		}
	}
	return s.reach
}

type awkScanner struct{ scanner }

// awkEnds are the tokens, besides a newline, that surely end an expression.
const awkEnds = "; } )"

func endsAwkExpression(tokens []string) bool {
	return len(tokens) == 0 || tokens[0] == "\n" || listed(awkEnds, tokens[0])
}

// file takes the target of a redirection, which must be one plain string.
func (s *awkScanner) file(op action.Op, tokens []string) {
	if len(tokens) > 0 && tokens[0][0] == '"' && endsAwkExpression(tokens[1:]) && len(s.files) < maxScriptFiles {
		if name := strings.Trim(tokens[0], `"`); name != "" && !strings.Contains(name, `\`) && !isAwkSocket(name) {
			s.files = append(s.files, fileUse{op, name})
			return
		}
	}
	s.doubt("its program names a file at run time")
}

func (s *awkScanner) getline(tokens []string) {
	if len(tokens) > 0 && isName(tokens[0]) {
		tokens = tokens[1:]
	}
	switch {
	case endsAwkExpression(tokens) || tokens[0] == ">":
	case tokens[0] == "<":
		s.file(action.Read, tokens[1:])
	default:
		s.doubt("its use of getline is not understood")
	}
}
