package programs

import "strings"

// scanner reads a program byte by byte.
type scanner struct {
	rest string
	reach
}

// next takes one byte, or returns 0 at the end.
func (s *scanner) next() byte {
	b := s.peek()
	s.rest = s.rest[min(1, len(s.rest)):]
	return b
}

func (s *scanner) peek() byte {
	if s.rest == "" {
		return 0
	}
	return s.rest[0]
}

// accept takes text if that comes next.
func (s *scanner) accept(text string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, text)
	return found
}

// span takes as many bytes as are in set.
func (s *scanner) span(set string) string {
	before := s.rest
	s.rest = strings.TrimLeft(s.rest, set)
	return before[:len(before)-len(s.rest)]
}

// until takes the bytes before the first that is in set.
func (s *scanner) until(set string) string {
	end := strings.IndexAny(s.rest, set)
	if end < 0 {
		end = len(s.rest)
	}
	taken := s.rest[:end]
	s.rest = s.rest[end:]
	return taken
}

const (
	digitBytes = "0123456789"
	nameBytes  = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" + digitBytes
)

// isName reports whether text is an identifier.
func isName(text string) bool {
	return text != "" && !isDigits(text[:1]) && strings.Trim(text, nameBytes) == ""
}

// className takes the rest of a class such as [:alpha:], and reports whether it is well formed.
func (s *scanner) className() bool { return s.span(nameBytes) != "" && s.accept(":]") }
