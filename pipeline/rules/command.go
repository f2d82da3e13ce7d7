package rules

import (
	"slices"
	"strings"

	"automode/action"
)

// Command returns a rule that matches one part of a shell call, leaving out its Body. Deny and ask
// rules match any of its spellings. An allow rule must match its very words, and does not match a
// part that might turn out, at run time, to be denied or asked about.
func (l List) Command(call action.Call, part action.Part) (action.Rule, bool) {
	if len(l.rules) == 0 {
		return action.Rule{}, false
	}
	if l.stance == permits {
		return l.permitsCommand(&call, &part)
	}
	if rule, found := l.matchesAnySpelling(&call, &part); found || l.stance == restricts {
		return rule, found
	}
	// The host would apply a narrow rule even where we hold it back.
	if _, covered := l.set.Allow.permitsCommand(&call, &part); covered {
		return action.Rule{}, false
	}
	return l.set.Allow.matchesAnySpelling(&call, &part)
}

func (l List) matchesAnySpelling(call *action.Call, part *action.Part) (action.Rule, bool) {
	lines := spellings(call, part)
	return l.first(func(rule *action.Rule) bool {
		if !l.namesTool(rule, call) {
			return false
		}
		return wholeTool(rule) || l.anyReading(rule, call, lines, func(pattern, line string) bool {
			return matchesLine(pattern, line, dialect(rule).PrefixCommands)
		})
	})
}

// MightMatch returns a deny or ask rule that the part's run-time words could complete, as
// "git push $FLAGS" could complete Bash(git push --force *).
func (l List) MightMatch(call action.Call, part action.Part) (action.Rule, bool) {
	if len(l.rules) == 0 || !part.Vague && !slices.ContainsFunc(part.Words, hasExpansion) {
		return action.Rule{}, false
	}
	part.Text = "" // its variables may be known
	lines := spellings(&call, &part)
	for i, line := range lines {
		if at := strings.IndexAny(line, "$`"); at >= 0 {
			lines[i] = strings.TrimRight(line[:at], `"`)
		} else {
			lines[i] += " " // more words are added, as by xargs
		}
	}
	return l.first(func(rule *action.Rule) bool {
		return l.namesTool(rule, &call) && l.anyReading(rule, &call, lines, func(pattern, known string) bool {
			head, _, starred := strings.Cut(spaced(pattern), "*")
			return strings.HasPrefix(head, known) || starred && strings.HasPrefix(known, head)
		})
	})
}

func hasExpansion(word string) bool { return strings.ContainsAny(word, "$`") }

// spellings returns each way to write the part on one line.
func spellings(call *action.Call, part *action.Part) []string {
	var lines []string
	add := func(line string) {
		if call.Kind == action.PowerShell {
			line = strings.ToLower(line)
		}
		if line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	add(part.Text)
	for _, words := range append([][]string{part.Words}, part.Spellings...) {
		if len(words) == 0 {
			continue
		}
		line := strings.Join(words, " ")
		add(line)
		program, arguments := programName(words[0]), line[len(words[0]):]
		add(program + arguments)
		if call.Kind == action.PowerShell {
			for _, alias := range powerShellAliases(program) {
				add(alias + arguments)
			}
		}
	}
	return lines
}

// programName is the name under which any system might find a program.
func programName(word string) string {
	name := strings.ToLower(word[strings.LastIndexAny(word, `/\`)+1:])
	for _, suffix := range [...]string{".exe", ".cmd", ".bat"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return name
}

// powerShellAliases returns the built-in names of a cmdlet that users commonly forbid.
func powerShellAliases(program string) []string {
	for _, group := range [...]string{
		"remove-item rm ri del erase rd rmdir", "move-item mv mi move", "copy-item cp cpi copy",
		"get-content cat gc type", "invoke-webrequest iwr curl wget", "invoke-restmethod irm",
		"invoke-expression iex", "start-process saps start", "stop-process spps kill",
	} {
		if names := strings.Fields(group); slices.Contains(names, program) {
			return names
		}
	}
	return nil
}

// anyReading tries the rule's pattern, as written and as the shell would read it, on each line.
func (l List) anyReading(rule *action.Rule, call *action.Call, lines []string, matches func(pattern, line string) bool) bool {
	pattern := rule.Pattern
	if call.Kind == action.PowerShell {
		pattern = strings.ToLower(pattern)
	}
	// Nearly every rule is ruled out by its first letter.
	if c := pattern[:min(1, len(pattern))]; c >= "a" && c <= "z" &&
		!slices.ContainsFunc(lines, func(line string) bool { return line == "" || line[0] == c[0] }) {
		return false
	}
	try := func(pattern string) bool {
		return slices.ContainsFunc(lines, func(line string) bool { return matches(pattern, line) })
	}
	if try(pattern) {
		return true
	}
	if !strings.ContainsAny(pattern, "\"'\\~$\t") && !strings.Contains(pattern, "  ") {
		return false
	}
	return try(strings.Join(texts(splitPattern(pattern, l.set.place.Home)), " "))
}

// spaced rewrites the form "x:*" as "x *".
func spaced(pattern string) string {
	if command, ok := strings.CutSuffix(pattern, ":*"); ok {
		return strings.TrimRight(command, " ") + " *"
	}
	return pattern
}

// matchesLine matches a command pattern against a line. "x *" also matches x alone, and with prefix
// so does "x" match "x y".
func matchesLine(pattern, line string, prefix bool) bool {
	if wildcard(pattern, line) {
		return true
	}
	command, open := strings.CutSuffix(pattern, ":*")
	if !open {
		command, open = strings.CutSuffix(pattern, " *")
	}
	command = strings.TrimRight(command, " ")
	if !strings.Contains(command, "*") {
		rest, ok := strings.CutPrefix(line, command)
		return ok && (open || prefix) && (rest == "" || rest[0] == ' ')
	}
	return open && (wildcard(command, line) || wildcard(command+" *", line))
}

// lazyLine is a whole command line, for patterns such as "curl * | sh" that no single part can match.
type lazyLine struct{ command, spread string }

func (l *lazyLine) matches(pattern string) bool {
	if !strings.ContainsAny(pattern, "|&;<>") {
		return false
	}
	if l.spread == "" {
		l.spread = " ; " + spreadOperators(l.command) + " "
	}
	// The pattern may start after any operator, and end at any word.
	pattern = spreadOperators(strings.TrimSuffix(spaced(pattern), " *"))
	return wildcard("* ; "+pattern+" *", l.spread) || wildcard("* & "+pattern+" *", l.spread) ||
		wildcard("* | "+pattern+" *", l.spread) || wildcard("* ( "+pattern+" *", l.spread)
}

// spreadOperators puts single spaces between words and around each operator's characters.
func spreadOperators(line string) string {
	var spread strings.Builder
	for i := range len(line) {
		switch c := line[i]; c {
		case '\n':
			spread.WriteString(" ; ")
		case '|', '&', ';', '<', '>', '(', ')':
			spread.Write([]byte{' ', c, ' '})
		default:
			spread.WriteByte(c)
		}
	}
	return strings.Join(strings.Fields(spread.String()), " ")
}
