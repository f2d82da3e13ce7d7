package shellparse

import (
	"iter"
	"strings"

	"automode/action"
)

// AnalyzePowerShell returns one opaque part for each statement, and for each command inside one.
func AnalyzePowerShell(r Request) []action.Part {
	effects := []action.Effect{opaque("PowerShell is not analysed")}
	// An allow rule may cover a plain command, but nothing that splitting it so roughly could hide.
	var around []action.Effect
	if strings.ContainsAny(r.Command, "$`(){}@&<>#‘’‚‛“”„") {
		around = effects
	}
	var parts []action.Part
	seen := map[string]bool{}
	for words := range roughCommands(r.Command, '`') {
		if len(words) > 2 && words[1] == "=" && words[0][0] == '$' {
			words = words[2:]
		}
		if line := strings.Join(words, " "); !seen[line] {
			seen[line] = true
			parts = append(parts, action.Part{Text: line, Words: words, Effects: effects, Around: around})
		}
	}
	if len(parts) == 0 {
		return []action.Part{{Text: r.Command, Effects: effects}}
	}
	return parts
}

// roughCommands splits text into commands and words without parsing it, in one pass. It takes quotes
// off, and also yields the commands that are substituted inside double quotes.
func roughCommands(text string, escape byte) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		s := roughSplitter{yield: yield, escape: escape}
		s.split(text)
	}
}

type roughSplitter struct {
	yield  func([]string) bool
	escape byte
	words  []string
	word   []byte
	// dropsWord says that the word being read is the target of a redirection.
	dropsWord, stopped bool
}

func (s *roughSplitter) split(text string) {
	var substituted []string
	lastQuote := [...]int{strings.LastIndexByte(text, '\''), strings.LastIndexByte(text, '"')}
	for i := 0; i < len(text) && !s.stopped; i++ {
		switch c := text[i]; {
		case c == s.escape && i+1 < len(text):
			if i++; text[i] != '\n' {
				s.word = append(s.word, text[i])
			}
		case c == '\'' || c == '"':
			if i == lastQuote[strings.IndexByte(`'"`, c)] {
				continue // it is never closed
			}
			inside := text[i+1 : i+1+strings.IndexByte(text[i+1:], c)]
			s.word, i = append(s.word, inside...), i+len(inside)+1
			// A stray quote may have paired with one on a later line.
			if at := strings.IndexAny(inside, "(`\n"); at >= 0 {
				substituted = append(substituted, inside[at:])
			}
		case c == '$' && strings.HasPrefix(text[i:], "${HOME}"):
			s.word, i = append(s.word, "$HOME"...), i+len("{HOME}")
		case c == ' ' || c == '\t' || c == '\r':
			s.endWord()
		case c == '<' || c == '>':
			if isDigits(string(s.word)) {
				s.word = s.word[:0]
			}
			s.endWord()
			if s.dropsWord = true; strings.HasPrefix(text[i+1:], "&") {
				i++
			}
		case strings.IndexByte(";&|(){}`\n", c) >= 0:
			s.endCommand()
		default:
			s.word = append(s.word, c)
		}
	}
	s.endCommand()
	for _, inner := range substituted {
		s.split(inner)
	}
}

func (s *roughSplitter) endWord() {
	if len(s.word) == 0 {
		return
	}
	if !s.dropsWord {
		s.words = append(s.words, string(s.word))
	}
	s.word, s.dropsWord = s.word[:0], false
}

func (s *roughSplitter) endCommand() {
	if s.endWord(); len(s.words) > 0 && !s.stopped {
		s.stopped = !s.yield(s.words)
	}
	s.words, s.dropsWord = nil, false
}
