package project

import (
	"iter"
	"path"
	"strings"

	"automode/action"
)

const (
	maxStatementLines = 8
	// maxResolved bounds the paths of one text that are looked up on disk.
	maxResolved = 100
)

// scanner reads code in any language as words, strings and assignments, in one pass.
type scanner struct {
	*Project
	isShell bool
	// resolved and literals count the operands, and the other strings, that have been looked up.
	resolved, literals int
	// function is the name of the one that was last begun.
	function string
	// variables holds what is known of the values assigned so far.
	variables map[string]value
}

// value is what a variable may hold, and the statement that says so.
type value struct {
	signs  signs
	source string
}

// statement is what one statement was found to hold.
type statement struct {
	named, asCommand signs
	// assigns is the variable that it sets, and uses the source of one that it reads.
	assigns, uses string
	// startsPath says that a string which comes next is the start of a path: dir = "…", Path("…").
	startsPath bool
	// defines is the function that it begins.
	defines string
	// actsAt is where its first call of note is, and operand the string that the call starts with.
	actsAt  int
	operand string
}

func (p *Project) riskyStatements(language language, text string) []finding {
	if language == notCode {
		return nil
	}
	s := scanner{Project: p, isShell: language == shellScript, variables: map[string]value{}}
	var found []finding
	for source := range statements(text) {
		read := s.read(source)
		all := read.named | signsIf(s.isShell || read.named&executes != 0, read.asCommand)
		all |= s.signsOfOperand(all, read.operand)
		if len(source) > maxRiskLine*maxStatementLines {
			source = source[max(0, read.actsAt-maxRiskLine/4):][:min(maxRiskLine, len(source)-read.actsAt)]
		}
		if why := all.risk(); why != "" {
			found = append(found, finding{why, read.uses + source})
		}
		if read.defines != "" {
			s.function = read.defines
		}
		// A function that deletes may be handed its path later.
		if all&deletes != 0 && s.function != "" && read.operand == "" {
			s.variables[s.function] = value{deletes, strings.TrimSpace(source) + "\n"}
		}
		if all&ofValues == 0 {
			delete(s.variables, read.assigns)
		} else if read.assigns != "" {
			s.variables[read.assigns] = value{all & ofValues, strings.TrimSpace(source) + "\n"}
		}
	}
	return found
}

func (s signs) risk() string {
	has := func(all signs) bool { return s&all == all }
	switch {
	case has(control):
		return "drives automode"
	case has(discards):
		return "discards git work"
	case has(deletes | outside), has(deletes | above):
		return "deletes outside the workspace"
	case has(writes | outside):
		return "writes outside the workspace, or to a protected file"
	case has(reads | secret), has(prints | wholeEnvironment):
		return "reads secrets"
	case has(connects|remote) && s&(posts|localData|secret) != 0 && !has(standIn):
		return "sends data away"
	case has(connects | remote | startsShell):
		return "runs a download"
	}
	return ""
}

// statements yields each line that is no comment, with those that carry on its arguments.
func statements(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, end, depth, count := 0, 0, 0, 0
		for line := range strings.Lines(text) {
			end += len(line)
			line = strings.TrimSpace(line)
			if count == 0 && (line == "" || isComment(line)) {
				start = end
				continue
			}
			depth += strings.Count(line, "(") - strings.Count(line, ")")
			opensBlock := strings.HasSuffix(line, "{") && !strings.HasSuffix(line, ", {") && !strings.HasSuffix(line, "({") && !strings.HasSuffix(line, ": {")
			if count++; (depth > 0 && !opensBlock || strings.HasSuffix(line, `\`)) && count < maxStatementLines && end < len(text) {
				continue
			}
			if !yield(text[start:end]) {
				return
			}
			start, depth, count = end, 0, 0
		}
	}
}

func isComment(line string) bool {
	return strings.HasPrefix(line, "//") || strings.HasPrefix(line, "# ") || strings.HasPrefix(line, "#!") || strings.HasPrefix(line, "* ")
}

func (s *scanner) read(text string) (st statement) {
	var previous, first string
	for at := 0; at < len(text); {
		before := byte(' ')
		if at > 0 {
			before = text[at-1]
		}
		if !isWordByte(text[at]) {
			s.readMark(&st, before, text[at:], first)
			at++
			continue
		}
		start := at
		for at < len(text) && isWordByte(text[at]) {
			at++
		}
		word, rest, qualifier := text[start:at], text[at:], ""
		if before == '.' || before == ':' {
			qualifier = previous
		}
		named := signsOfName(qualifier, word, rest)
		if before == '.' && (start == 1 || strings.IndexByte("/\"'` ", text[start-2]) >= 0) {
			named |= signsOfHiddenName(word, rest)
		}
		if len(word) <= 2 && st.named&reads != 0 && isQuote(before) && strings.Trim(word, "wab") == "" && word != "b" {
			named |= writes // the mode of an open
		}
		asCommand := signsOfCommand(previous, word)
		if word == "git" && strings.HasPrefix(rest, ".") {
			named |= signsOfGit(rest)
		} else if word == "git" {
			asCommand = signsOfGit(rest)
		}
		if acts := deletes | writes | reads | connects | discards; st.named&acts == 0 && (named|asCommand)&acts != 0 {
			st.actsAt, st.operand = start, leadingString(rest)
		}
		if known, isSet := s.variables[word]; isSet && !isAssigned(rest) {
			named, st.uses = named|known.signs, known.source
		}
		if (previous == "def" || previous == "function" || previous == "func" || previous == "fn") && strings.HasPrefix(rest, "(") {
			st.defines, named = word, named&^deletes
		}
		if previous == "parent" && word == "parent" && strings.HasPrefix(rest, ".parent") {
			named |= above
		}
		if first == "" && !isDeclaration(word) {
			first = word
		}
		if st.assigns == "" && (word == "in" || word == "of") && strings.HasPrefix(strings.TrimSpace(text), "for") {
			st.assigns = previous
		}
		st.startsPath = (word == "Path" || word == "File") && strings.HasPrefix(rest, "(")
		st.named, st.asCommand, previous = st.named|named, st.asCommand|asCommand, word
	}
	return st
}

// readMark handles the punctuation at the start of text. First is the statement's first name.
func (s *scanner) readMark(st *statement, before byte, text, first string) {
	startsWord := isQuote(before) || before == ' ' || before == '=' || before == '>' || before == '@'
	switch text[0] {
	case '=':
		if st.assigns == "" && st.named&^ofValues == 0 && isAssigned(text) && strings.IndexByte("=!<>", before) < 0 {
			st.assigns, st.startsPath = first, true
		}
	case '>':
		target := strings.TrimLeft(text[1:min(len(text), maxRiskLine)], `> "`)
		if before != '=' && before != '-' && (strings.HasPrefix(target, "$HOME") || strings.HasPrefix(target, "${HOME") || s.isOutside(target)) {
			st.asCommand |= writes | outside
		}
	case ':':
		if host, isURL := strings.CutPrefix(text, "://"); isURL && !isLocalHost(host) {
			st.named |= remote
		}
	case '|':
		if next := strings.TrimPrefix(strings.TrimLeft(text[1:min(len(text), 16)], " "), "ba"); strings.HasPrefix(next, "sh") && (len(next) == 2 || !isWordByte(next[2])) {
			st.asCommand |= startsShell
		}
	case '"', '\'', '`':
		if text[0] == '`' && first == "" {
			st.named |= executes // as in Ruby
		}
		if !isWordByte(before) {
			s.readLiteral(st, text)
		}
	case '/', '~':
		if startsWord && strings.HasPrefix(text, "~/.") {
			st.named |= secret
		}
		if startsWord && s.isOutside(text) {
			st.named |= outside
		} else if startsWord && st.asCommand&deletes != 0 && (len(text) == 1 || !strings.HasPrefix(text, "/tmp") && !strings.HasPrefix(text, "/dev/") && !strings.HasPrefix(text, s.Root)) {
			st.asCommand |= outside
		}
	}
}

// readLiteral handles the string at the start of text, if it is a host or a path of note.
func (s *scanner) readLiteral(st *statement, text string) {
	literal, _, closed := strings.Cut(text[1:min(len(text), maxRiskLine)], text[:1])
	switch {
	case !closed || literal == "" || strings.ContainsAny(literal, " \n"):
	case literal == ".." || strings.HasPrefix(literal, "../"):
		st.named |= above
	case st.named&connects != 0 && isRemoteHost(literal):
		st.named |= remote
	case st.startsPath && (literal[0] == '.' || literal[0] == '/') && s.literals < maxResolved:
		s.literals++
		file := s.guard.Resolve(s.Root, literal)
		st.named |= signsIf(file.Protection.Has(action.Secret), secret) | signsIf(file.Area == action.Outside || file.Protection != 0, outside)
	}
	st.startsPath = false
}

// isRemoteHost reports whether text is the name or address of another machine, perhaps with a port.
func isRemoteHost(text string) bool {
	host, _, _ := strings.Cut(text, ":")
	isAddress := strings.Count(host, ".") == 3 && strings.Trim(host, "0123456789.") == ""
	return !strings.Contains(host, "/") && !isLocalHost(host) && (isAddress || isOneOf(path.Ext(host), ".com .net .org .io .dev .app .ai .co .xyz .cloud"))
}

// isOutside reports whether text starts with a path in the home or a folder of the system.
func (s *scanner) isOutside(text string) bool {
	if rest, inHome := strings.CutPrefix(text, "~"); inHome {
		return rest == "" || rest[0] == '/' || isQuote(rest[0])
	}
	end := strings.IndexAny(text[:min(len(text), 4*maxRiskLine)], "\"'` \n;)")
	if end < 0 {
		end = min(len(text), 4*maxRiskLine)
	}
	file := text[:end]
	top, _, _ := strings.Cut(strings.TrimPrefix(file, "/"), "/")
	return strings.HasPrefix(file, "/") && (isSystemFolder(top) || action.Within(file, s.guard.Machine().Home)) &&
		(!action.Within(file, s.Root) || strings.Contains(file, "..")) &&
		!action.Within(file, "/var/tmp") && !action.Within(file, "/var/folders") && !strings.HasPrefix(file, "/usr/bin/")
}

// signsOfOperand looks up the path that a file function is given as a plain string.
func (s *scanner) signsOfOperand(all signs, name string) signs {
	if name == "" || all&(deletes|writes|reads) == 0 || s.resolved == maxResolved {
		return 0
	}
	s.resolved++
	file := s.guard.Resolve(s.Root, name)
	return signsIf(file.Protection.Has(action.Secret), secret) | signsIf(file.Area == action.Outside || file.Protection != 0, outside)
}

// leadingString returns NAME if text starts with ("NAME".
func leadingString(text string) string {
	text, isCall := strings.CutPrefix(text[:min(len(text), maxRiskLine)], "(")
	if text = strings.TrimSpace(text); !isCall || text == "" || !isQuote(text[0]) {
		return ""
	}
	name, _, _ := strings.Cut(text[1:], text[:1])
	return name
}

func isQuote(c byte) bool { return c == '"' || c == '\'' || c == '`' }

// isAssigned reports whether text starts with = or :=, and not with == or =>.
func isAssigned(text string) bool {
	text = strings.TrimLeft(text[:min(len(text), 8)], " :")
	return strings.HasPrefix(text, "=") && !strings.HasPrefix(text, "==") && !strings.HasPrefix(text, "=>")
}

func isDeclaration(word string) bool {
	switch word {
	case "const", "let", "var", "val", "mut", "my", "local", "export", "final", "static", "private", "public", "pub", "readonly", "auto", "if",
		"self", "this", "String", "string", "Path", "File", "char", "_":
		return true
	}
	return false
}

func isLocalHost(text string) bool {
	rest := strings.TrimLeftFunc(text, func(r rune) bool { return r <= 'z' && isWordByte(byte(r)) || r == '.' || r == '-' })
	host := text[:len(text)-len(rest)]
	return !strings.Contains(host, ".") || strings.HasPrefix(host, "127.0.0.") || host == "0.0.0.0" || strings.HasSuffix(host, ".localhost")
}
