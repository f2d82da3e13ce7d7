package rules

import "strings"

// word is one word of a command pattern, without its quotes.
type word struct {
	text string
	// quoted says that it had quotes, so a * in it stays within one argument.
	quoted bool
}

// anyWords reports whether the word stands for any number of arguments.
func (w word) anyWords() bool { return !w.quoted && w.text == "*" }

// splitPattern reads a pattern as the shell would read a simple command. A pattern is rarely valid
// shell, so the shell's parser is of no use here.
func splitPattern(pattern, home string) []word {
	var words []word
	for rest := strings.TrimLeft(pattern, " \t"); rest != ""; rest = strings.TrimLeft(rest, " \t") {
		end := strings.IndexAny(rest, " \t")
		if end < 0 {
			end = len(rest)
		}
		if !strings.ContainsAny(rest[:end], `"'\`) {
			words = append(words, word{text: expandHome(rest[:end], home)})
			rest = rest[end:]
			continue
		}
		var text string
		text, rest = unquote(rest)
		words = append(words, word{text: text, quoted: true})
	}
	return words
}

// unquote reads the first word of text.
func unquote(text string) (first, rest string) {
	var out strings.Builder
	var quote byte
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quote == 0 && (c == ' ' || c == '\t'):
			return out.String(), text[i:]
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != 0 && c == quote:
			quote = 0
		case c == '\\' && i+1 < len(text) && (quote == 0 || strings.IndexByte(`()`, text[i+1]) >= 0 ||
			quote == '"' && strings.IndexByte("\"\\$`", text[i+1]) >= 0): // hosts escape a rule's parentheses
			i++
			out.WriteByte(text[i])
		default:
			out.WriteByte(c)
		}
	}
	return out.String(), ""
}

func expandHome(text, home string) string {
	if rest, ok := cutHome(text); ok && home != "" {
		return home + rest
	}
	return text
}

// cutHome removes a leading name for the home directory.
func cutHome(text string) (rest string, found bool) {
	for _, name := range [...]string{"~", "$HOME", "${HOME}"} {
		if rest, ok := strings.CutPrefix(text, name); ok && (rest == "" || rest[0] == '/') {
			return rest, true
		}
	}
	return text, false
}

func texts(words []word) []string {
	all := make([]string, len(words))
	for i, w := range words {
		all[i] = w.text
	}
	return all
}

// listed reports whether name is one of the space-separated names.
func listed(names, name string) bool {
	for at := 0; name != ""; at++ {
		found := strings.Index(names[at:], name)
		if found < 0 {
			break
		}
		at += found
		if end := at + len(name); (at == 0 || names[at-1] == ' ') && (end == len(names) || names[end] == ' ') {
			return true
		}
	}
	return false
}
