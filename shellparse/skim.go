package shellparse

import (
	"path"
	"strings"

	"automode/action"
	"automode/shellparse/programs"
)

// skim reports the commands that can be made out in text that is not walked, so that deny rules and
// forbidden calls still see them. The caller has already made the call opaque.
func (w walker) skim(text string, s state) {
	if w.skimming > 2 || w.skimmedTexts[text] {
		return
	}
	if w.skimmed == nil {
		w.skimmed, w.skimmedTexts = map[string]bool{}, map[string]bool{}
	}
	w.skimmedTexts[text] = true
	walked := w.budget
	w.skimming++
	w.depth, w.stdout, w.stdin = 0, nil, programs.Input{}
	for words := range roughCommands(text, '\\') {
		for len(words) > 0 && precedesCommand(words[0]) {
			words = words[1:]
		}
		line := strings.Join(words, " ")
		if line == "" || w.skimmed[line] {
			continue
		}
		if len(w.skimmed) > maxSkimmed && len(text) > maxScript {
			// No model can be shown so much, so at best the user is asked. Only its end gets a last look.
			clear(w.skimmed)
			w.skim(text[len(text)-skimmedEnd:], s)
			break
		}
		w.skimmed[line] = true
		part := action.Part{Text: line, Words: words}
		if len(w.skimmed) > maxSkimmed || len(words) > maxSkimmed {
			w.emit(part)
			continue
		}
		w.budget = skimBudget(len(line))
		w.program(part, programs.Command{Words: w.roughWords(words), Dir: s.dir.realPath}, s)
	}
	w.budget = walked
}

// precedesCommand reports whether a command may follow word.
func precedesCommand(word string) bool {
	name, _, assigns := strings.Cut(word, "=")
	return assigns && isName(name) || listed("! if then elif else while until do time coproc eval command builtin exec noglob nocorrect", word)
}

func (w walker) roughWords(texts []string) []programs.Word {
	words := programs.Literal(texts...)
	for i, text := range texts {
		for _, home := range [...]string{"~", "$HOME", "~" + path.Base(w.home)} {
			if rest, ok := strings.CutPrefix(text, home); ok && (rest == "" || rest[0] == '/') {
				words[i].Text = w.home + rest
			}
		}
		if strings.ContainsAny(words[i].Text, "$`") {
			words[i] = unknown(text).Word
		}
	}
	return words
}
