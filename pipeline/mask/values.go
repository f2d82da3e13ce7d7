package mask

import "strings"

// longestValue bounds the search for a closing quote, which keeps the scan linear.
const longestValue = 4096

// value hides the quoted or bare value that starts at at, and returns where to go on.
func (m *masker) value(at int, level secrecy) int {
	start, end := m.valueAt(at)
	return m.hideValue(skipScheme(m.text[:end], start), end, level)
}

// variable is value for a shell variable that the text goes on to use. It may hold a command, a
// host or a file, whatever its name says, so it is hidden only if it can be none of those.
func (m *masker) variable(at int) int {
	start, end := m.valueAt(at)
	value := m.text[start:end]
	isName := !some(value, isUpper) && strings.ContainsAny(value, "./")
	if len(value) < shortestSecret || some(value, isBlank) || isName {
		return start
	}
	return m.hideValue(start, end, doubtful)
}

// valueAt returns the extent of the value that starts at at, without its quotes.
func (m *masker) valueAt(at int) (start, end int) {
	text := m.text
	if strings.HasPrefix(text[at:], "$'") {
		at++
	}
	quote := quoteAt(text, at)
	start = at + len(quote)
	if quote != "" {
		rest := text[start:min(len(text), start+longestValue)]
		length := closingQuote(rest, quote)
		if length >= 0 && !isBlank(rest[0]) && !strings.Contains(rest[:length], "\n") {
			return start, start + length
		}
	}
	// A comma, a brace or an escape ends the value only if another field, or nothing, follows it.
	for end = m.bareEnd(start); end > start && end+1 < len(text) && end-start < longestValue; {
		from := end + 1
		if text[end] == '\\' && isOneOf(text[from], "!#*?") {
			from++
		} else if !isOneOf(text[end], ",{}") {
			break
		}
		to := m.bareEnd(from)
		if to == end+1 || strings.ContainsAny(text[from:to], "=:/") {
			break
		}
		end = to
	}
	return start, end
}

// closingQuote returns the index of the quote that ends text, or -1.
func closingQuote(text, quote string) int {
	if quote != `"` {
		return strings.Index(text, quote)
	}
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			return at
		case '\\':
			at++
		}
	}
	return -1
}

// quoteAt returns the quotation mark at at, with the backslash that escapes it.
func quoteAt(text string, at int) string {
	end := span(text, at, func(c byte) bool { return c == '\\' })
	if end < len(text) && isOneOf(text[end], `"'`) {
		return text[at : end+1]
	}
	return ""
}

// bareEnd returns the end of the unquoted value that starts at at.
func (m *masker) bareEnd(at int) int {
	// One long word may hold a name every few bytes. Measuring all the rest for each would be quadratic.
	const longestNestedValue = 256
	text := m.text
	if at < m.measured {
		text = text[:min(len(text), at+longestNestedValue)]
	}
	end := span(text, at, func(c byte) bool { return c > ' ' && !isOneOf(c, operators+`"'\,{}`) })
	m.measured = max(m.measured, end)
	return end
}

const operators = ";|&<>()`"

// hideValue hides text[start:end], except what a shell could act on, and returns where to go on.
func (m *masker) hideValue(start, end int, level secrecy) int {
	end = start + literalLength(m.text[start:min(len(m.text), end+1)], end-start)
	value := m.text[start:end]
	switch {
	case strings.HasPrefix(value, "-----BEGIN"), strings.Contains(value, "://"):
		return start // the scan knows these
	case !mayAct(value):
		if !isHarmless(value) && (level == certain || !isPlain(value)) {
			m.hide(start, end)
		}
		return end
	}
	for at := start; at < end; at++ {
		pieceEnd := span(m.text[:end], at, func(c byte) bool { return c > ' ' && !isOneOf(c, operators) })
		if piece := m.text[at:pieceEnd]; !isPlain(piece) && !isHarmless(piece) && !isPath(piece) && !isOption(piece) {
			m.hide(at, pieceEnd)
		}
		at = pieceEnd
	}
	return end
}

// literalLength returns how much of text[:limit] comes before a substitution or a variable.
func literalLength(text string, limit int) int {
	for at := range limit {
		if text[at] == '`' {
			return at
		}
		if text[at] != '$' || at+1 == len(text) {
			continue
		}
		name := text[at+1 : span(text, at+1, isNameByte)]
		// Within a password, a dollar sign is seldom followed by what reads as a variable's name.
		isVariable := name != "" && !isDigit(name[0]) && (at == 0 || !some(name, isLower) || isPlain(name))
		if isVariable || isOneOf(text[at+1], "({") {
			return at
		}
	}
	return limit
}

// mayAct reports whether value holds an operator, an option or a path, as a command does.
func mayAct(value string) bool {
	if strings.ContainsAny(value, operators+"\n") {
		return true
	}
	for word := range strings.FieldsSeq(value) {
		if isPath(word) || isOption(word) {
			return true
		}
	}
	return false
}

func isOption(word string) bool {
	const longestCluster = 5
	name, _, _ := strings.Cut(word, "=")
	return strings.HasPrefix(name, "-") && (len(name) <= longestCluster || isPlain(name))
}

// isPlain reports whether text reads as lower-case words or names, which random secrets do not.
func isPlain(text string) bool {
	return all(text, func(c byte) bool { return isLower(c) || isOneOf(c, " -_./:@*") })
}

// isHarmless reports whether value is a switch, a small number, or hidden already.
func isHarmless(value string) bool {
	for _, word := range [...]string{"true", "false", "yes", "no", "on", "off", "null", "nil", "none"} {
		if strings.EqualFold(value, word) {
			return true
		}
	}
	return len(value) < 4 && all(value, isDigit) || strings.HasSuffix(value, Placeholder) && len(value) < 3*len(Placeholder)
}
