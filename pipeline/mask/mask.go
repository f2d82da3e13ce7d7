// Package mask hides credentials in text that is about to be sent or stored.
//
// It finds a credential by its shape (a vendor's prefix, a private key, a long random word) or by
// its place (after a name such as "password", or in a URL). Masked commands are judged by a model,
// so hiding must not disguise what they do: substitutions, variables, operators, paths and hosts
// stay visible even where a secret would be expected.
package mask

import "strings"

// Placeholder stands where a credential was.
const Placeholder = "[masked]"

// shortestSecret is the least that is hidden where a word may well be something else.
const shortestSecret = 7

// Text returns text with everything that is shaped like a credential hidden.
func Text(text string) string {
	m := masker{text: text}
	m.scan(0)
	return m.result()
}

// Field is Text for the value of a named field, such as a tool's argument.
func Field(name, value string) string {
	m := masker{text: value}
	from := 0
	if level := secrecyOf(name); level != public {
		from = m.hideValue(skipScheme(value, 0), len(value), level)
	}
	m.scan(from)
	return m.result()
}

// Answer is Text for the answer to a question, which may have asked for a credential.
func Answer(question, answer string) string {
	m := masker{text: answer}
	for word := range strings.FieldsSeq(question) {
		if secrecyOf(word) == certain {
			m.nearby = nearbyWords
		}
	}
	m.scan(0)
	return m.result()
}

// From returns a function like Text that also hides the credentials found in source. It is for text
// that derives from source, where a credential may have lost the name that marked it.
func From(source string) func(text string) string {
	var replacements []string
	m := masker{text: source, found: func(value string) {
		// Hiding a short or plain word everywhere would let source blank out the words of other text.
		if len(value) >= shortestSecret && !isPlain(value) && !some(value, isBlank) {
			replacements = append(replacements, value, Placeholder)
		}
	}}
	if m.scan(0); len(replacements) == 0 {
		return Text
	}
	replacer := strings.NewReplacer(replacements...)
	return func(text string) string { return Text(replacer.Replace(text)) }
}

// masker makes one pass over text, and copies it only if there is something to hide.
type masker struct {
	text string
	out  strings.Builder
	// copied is how much of text has been dealt with in out.
	copied int
	// measured is the furthest end of an unquoted value so far.
	measured int
	// found, if set, is told of each value that is hidden.
	found func(value string)
	// passwordFlag is the option that takes a password in the command being read.
	passwordFlag string
	// nearby is how many more words may be the value of a name that has had none.
	nearby int
	// expanded holds the variables that text expands; see expands.
	expanded map[string]bool
}

func (m *masker) hide(start, end int) {
	if start >= end || start < m.copied {
		return
	}
	if m.found != nil {
		m.found(m.text[start:end])
	}
	m.out.WriteString(m.text[m.copied:start])
	m.out.WriteString(Placeholder)
	m.copied = end
}

func (m *masker) result() string {
	if m.copied == 0 {
		return m.text
	}
	m.out.WriteString(m.text[m.copied:])
	return m.out.String()
}

func (m *masker) scan(at int) {
	for at < len(m.text) {
		switch c := m.text[at]; {
		case isWordByte(c):
			at = m.word(at, span(m.text, at, isWordByte))
		case c == ':' && strings.HasPrefix(m.text[at:], "://"):
			at = m.userInfo(at + len("://"))
		case c == '\\' && isEscapedSpace(m.text[at:]):
			at += 2
		case c == '\\' && strings.HasPrefix(m.text[at:], "\\\n"):
			at += 2 // the command goes on
		case c == '\n' || c == ';' || c == '|' || c == '&':
			m.passwordFlag, m.nearby = "", 0
			at++
		default:
			at++
		}
	}
}

// word deals with the word text[start:end] and all that it introduces, and returns where to go on.
func (m *masker) word(start, end int) int {
	word := m.text[start:end]
	if word == "-----BEGIN" {
		return m.privateKey(end)
	}
	if from, to := vendorToken(m.text, start, end); from < to {
		m.hide(from, to)
		return to
	}
	if to := randomEnd(m.text, start, end); to > start {
		m.hide(start, to)
		return to
	}
	if m.nearby > 0 {
		if next, ok := m.nearbyValue(start, end); ok {
			return next
		}
	}
	if word == "echo" && feedsPassword(m.text[end:]) {
		return m.value(span(m.text, end, isBlank), certain)
	}
	if m.passwordFlag != "" && word[0] == '-' {
		if next, ok := m.passwordOption(start, end); ok {
			return next
		}
	}
	if flag := passwordFlagOf(word); flag != "" {
		m.passwordFlag = flag
	}
	if level := secrecyOf(word); level != public && (start == 0 || m.text[start-1] != '$') {
		copied := m.copied
		next := m.named(start, end, level)
		hidden := m.copied > copied || strings.HasSuffix(m.text[:next], Placeholder)
		if level == certain && !hidden && !strings.HasPrefix(m.text[end:], "=") {
			m.nearby = nearbyWords
		}
		return next
	}
	return end
}

// expands reports whether text uses the shell variable name, as $name or ${name}.
func (m *masker) expands(name string) bool {
	if m.expanded == nil {
		m.expanded = map[string]bool{}
		for _, after := range strings.Split(m.text, "$")[1:] {
			after = strings.TrimPrefix(after, "{")
			m.expanded[after[:span(after, 0, isNameByte)]] = true
		}
	}
	return m.expanded[name]
}

// span returns the end of the run of bytes, from at, that in accepts.
func span(text string, at int, in func(byte) bool) int {
	for at < len(text) && in(text[at]) {
		at++
	}
	return at
}

func all(text string, in func(byte) bool) bool { return span(text, 0, in) == len(text) }

func some(text string, in func(byte) bool) bool {
	return !all(text, func(c byte) bool { return !in(c) })
}

func isLower(c byte) bool    { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool    { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool    { return '0' <= c && c <= '9' }
func isLetter(c byte) bool   { return isLower(c) || isUpper(c) }
func isBlank(c byte) bool    { return c == ' ' || c == '\t' }
func isNameByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '_' }
func isWordByte(c byte) bool { return isNameByte(c) || c == '-' }
func isOneOf(c byte, set string) bool {
	return strings.IndexByte(set, c) >= 0
}

// isEscapedSpace reports whether text starts with a line break or tab as JSON and printf spell it.
func isEscapedSpace(text string) bool {
	return len(text) > 1 && text[0] == '\\' && isOneOf(text[1], "nrt") &&
		!strings.HasPrefix(text[1:], "token")
}
