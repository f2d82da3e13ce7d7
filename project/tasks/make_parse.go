package tasks

import (
	"strings"
)

func (r *makeRun) read(name, text string) {
	r.files = append(r.files, name)
	r.define("MAKEFILE_LIST", strings.TrimSpace(r.variables["MAKEFILE_LIST"].value+" "+name))
	r.parse(text)
}

// logicalLines splits text at the line ends that no backslash escapes.
func logicalLines(text string) []string {
	var lines []string
	start, at := 0, 0
	for line := range strings.Lines(text) {
		at += len(line)
		body := strings.TrimSuffix(line, "\n")
		if (len(body)-len(strings.TrimRight(body, `\`)))%2 == 0 || at == len(text) {
			lines = append(lines, strings.TrimSuffix(text[start:at], "\n"))
			start = at
		}
	}
	return lines
}

func (r *makeRun) parse(text string) {
	if !r.enter() {
		return
	}
	defer r.leave()
	var recipe *[]string
	var branches []branch
	lines := logicalLines(r.spend(strings.ReplaceAll(text, "\r\n", "\n")))
	for i := 0; i < len(lines) && !r.stopped; i++ {
		active := len(branches) == 0 || branches[len(branches)-1].active
		if command, isRecipe := strings.CutPrefix(lines[i], "\t"); isRecipe && recipe != nil {
			if active {
				*recipe = append(*recipe, strings.ReplaceAll(command, "\\\n\t", "\\\n"))
			}
			continue
		}
		line := strings.TrimLeft(withoutMakeComment(joinContinued(lines[i])), " \t")
		keyword, rest := cutWord(line)
		if strings.HasPrefix(rest, "=") || strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, "?=") || strings.HasPrefix(rest, "+=") {
			keyword = "" // a variable or target with a keyword's name
		}
		modifiers, header, isDefine := strings.Cut(" "+line, " define ")
		switch {
		case strings.TrimSpace(line) == "":
		case listed("ifeq ifneq ifdef ifndef else endif", keyword):
			branches = r.conditional(branches, keyword, rest)
		case isDefine && (modifiers == "" || listed("export override", modifiers[1:])):
			end := endOfDefine(lines, i)
			if active {
				if header = strings.TrimSpace(header); !strings.HasSuffix(header, "=") {
					header += " ="
				}
				r.assign(modifiers + " " + header + strings.Join(lines[i+1:end], "\n"))
			}
			i, recipe = end, nil
		case active:
			recipe = r.statement(keyword, rest, line, lines[i])
		}
	}
}

func endOfDefine(lines []string, start int) int {
	depth := 1
	for i := start + 1; i < len(lines); i++ {
		switch word, _ := cutWord(lines[i]); {
		case strings.HasPrefix(lines[i], "\t"):
		case word == "define":
			depth++
		case word == "endef":
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(lines)
}

func cutWord(line string) (word, rest string) {
	line = strings.TrimSpace(line)
	if at := strings.IndexAny(line, " \t"); at >= 0 {
		return line[:at], strings.TrimSpace(line[at:])
	}
	return line, ""
}

func joinContinued(line string) string {
	pieces := strings.Split(line, "\\\n")
	if len(pieces) > 1 {
		for i := range pieces {
			pieces[i] = strings.Trim(pieces[i], " \t")
		}
	}
	return strings.Join(pieces, " ")
}

func withoutMakeComment(line string) string {
	for from := 0; ; {
		at := indexOutside(line[from:], "#")
		if at < 0 {
			break
		}
		if from += at + 1; from == 1 || line[from-2] != '\\' {
			line = line[:from-1]
			break
		}
	}
	return strings.ReplaceAll(line, `\#`, "#")
}

// indexOutside finds the first of chars that is not inside a $(reference).
func indexOutside(text, chars string) int {
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '$' && i+1 < len(text):
			i = endOfReference(text, i) - 1
		case strings.IndexByte(chars, text[i]) >= 0:
			return i
		}
	}
	return -1
}

// statement handles a line that is neither a recipe nor a conditional. If the line starts a rule, it
// returns where the recipe goes.
func (r *makeRun) statement(keyword, rest, line, raw string) *[]string {
	switch {
	case r.assign(line):
	case listed("include -include sinclude", keyword):
		r.include(rest, keyword == "include")
	case keyword == "export" || keyword == "unexport":
		if rest == "" {
			r.exportAll = keyword == "export"
		}
		for _, name := range r.words(rest) {
			r.exported[name] = keyword == "export"
		}
	case indexOutside(line, ":") >= 0 && !listed("vpath load -load undefine", keyword):
		return r.rule(line, raw)
	case strings.TrimSpace(r.expand(line)) != "":
		r.fail("the Makefile's line %.60q is not understood", line)
	}
	return nil
}

func (r *makeRun) include(names string, required bool) {
	for _, name := range r.words(names) {
		if strings.ContainsAny(name, "*?[") {
			r.include(r.wildcard(name), required)
			continue
		}
		text, err := r.tasks.read(r.tasks.dir, name)
		if err != nil && (required || !isAbsent(err)) {
			r.fail("%w", err)
		}
		r.read(name, text)
	}
}

// words expands a list of names, all of which must be known.
func (r *makeRun) words(text string) []string {
	text = r.expand(text)
	if !r.known(text) {
		return nil
	}
	words := strings.Fields(withoutSamples(text))
	for i, word := range words {
		if words[i] = strings.TrimPrefix(word, "./"); word[0] == '~' {
			words[i] = r.tasks.home + word[1:]
		}
	}
	return words
}
