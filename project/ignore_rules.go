package project

import (
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// ignoreRule is one line of a .gitignore file.
type ignoreRule struct {
	// glob is in doublestar's syntax, and tail is its literal end.
	glob, tail string
	// anchored rules match the whole path from their file's directory; others match the base name.
	anchored, dirOnly, negated bool
}

func parseIgnoreRules(text string) []ignoreRule {
	var rules []ignoreRule
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		if line == "" || line[0] == '#' {
			continue
		}
		var rule ignoreRule
		line, rule.negated = strings.CutPrefix(trimUnescapedSpaces(line), "!")
		line, rule.dirOnly = strings.CutSuffix(line, "/")
		rule.anchored = strings.Contains(line, "/")
		rule.glob = toDoublestar(strings.TrimPrefix(line, "/"))
		rule.tail = rule.glob[strings.LastIndexAny(rule.glob, `*?[]\`)+1:]
		if rule.glob != "" && doublestar.ValidatePattern(rule.glob) {
			rules = append(rules, rule)
		}
	}
	return rules
}

func trimUnescapedSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	return line[:min(len(trimmed)+backslashes%2, len(line))]
}

// toDoublestar rewrites the few things in which git's globs differ.
func toDoublestar(glob string) string {
	if strings.Contains(glob, "[:") {
		glob = strings.NewReplacer("[:digit:]", "0-9", "[:alpha:]", "a-zA-Z", "[:alnum:]", "a-zA-Z0-9", "[:lower:]", "a-z",
			"[:upper:]", "A-Z", "[:xdigit:]", "0-9a-fA-F", "[:space:]", " \t", "[:blank:]", " \t").Replace(glob)
	}
	var out []byte
	for i := 0; i < len(glob); i++ {
		switch c := glob[i]; c {
		case '\\':
			out = append(out, glob[i:min(i+2, len(glob))]...)
			i++
		case '[':
			class := classAt(glob[i:])
			if class == "" {
				return "" // git matches nothing with it
			}
			i += len(class) - 1
			// No class matches a slash, and a bracket that comes first is a member.
			if class[1] == '!' || class[1] == '^' {
				out, class = append(out, "[!/"...), class[2:]
			} else {
				out, class = append(out, '['), class[1:]
			}
			if class[0] == ']' || class[0] == '-' {
				out = append(out, '\\')
			}
			out = append(out, class...)
		case '{', '}':
			out = append(out, '\\', c)
		case '*':
			end := len(glob) - len(strings.TrimLeft(glob[i:], "*"))
			whole := end-i > 1 && (i == 0 || glob[i-1] == '/')
			switch {
			case whole && end == len(glob):
				out = append(out, "**/*"...) // what lies in a directory, but not the directory
			case whole && glob[end] == '/':
				out = append(out, "**"...)
			default:
				out = append(out, '*')
			}
			i = end - 1
		default:
			out = append(out, c)
		}
	}
	return string(out)
}

// classAt returns the character class that glob starts with, or "" if it is not closed.
func classAt(glob string) string {
	first := 1
	if strings.HasPrefix(glob, "[!") || strings.HasPrefix(glob, "[^") {
		first++
	}
	for i := first; i < len(glob); i++ {
		if glob[i] == '\\' {
			i++
		} else if glob[i] == ']' && i > first {
			return glob[:i+1]
		}
	}
	return ""
}

// matches takes a path from the rule's directory, and its last element.
func (r ignoreRule) matches(name, base string, isDir bool) bool {
	if !r.anchored {
		name = base
	}
	if r.dirOnly && !isDir || !strings.HasSuffix(name, strings.TrimPrefix(r.tail, "/")) {
		return false
	}
	if len(r.tail) == len(r.glob) {
		return name == r.glob
	}
	return doublestar.MatchUnvalidated(r.glob, name)
}
