package tasks

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// withArguments appends args to a command, quoted, as task runners do.
func withArguments(command string, args []string) string {
	if len(args) == 0 {
		return command
	}
	return strings.TrimRight(command, " \t\n") + " " + quoteAll(args)
}

func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if word == "" || strings.ContainsFunc(word, needsQuotes) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

func needsQuotes(r rune) bool {
	return r > 'z' || !isWordByte(byte(r)) && !strings.ContainsRune("-./:,", r)
}

func isWordByte(c byte) bool {
	return c == '_' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9'
}

// isShell reports whether a command line, such as a #! line, starts a POSIX shell with plain options.
func isShell(command string) bool {
	words := strings.Fields(strings.TrimPrefix(command, "#!"))
	for len(words) > 0 && (words[0] == "/usr/bin/env" || words[0] == "env" || words[0] == "-S") {
		words = words[1:]
	}
	if len(words) == 0 {
		return false
	}
	dir, name := path.Split(words[0])
	if !listed("sh bash dash zsh", name) || dir != "" && !listed("/bin/ /usr/bin/ /usr/local/bin/ /opt/homebrew/bin/", dir) {
		return false
	}
	return !slices.ContainsFunc(words[1:], func(word string) bool {
		return !listed("pipefail errexit nounset", word) && (word[0] != '-' || strings.Trim(word, "-ceuxoE") != "")
	})
}

// listed reports whether word is one of the space-separated words of list.
func listed(list, word string) bool {
	for each := range strings.SplitSeq(list, " ") {
		if each == word {
			return true
		}
	}
	return false
}

// merged returns a copy of base with more on top.
func merged(base, more map[string]string) map[string]string {
	all := make(map[string]string, len(base)+len(more))
	maps.Copy(all, base)
	maps.Copy(all, more)
	return all
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// withPlaceholder puts args where command has the placeholder, or else at its end.
func withPlaceholder(command, placeholder string, args []string) string {
	if strings.Contains(command, placeholder) {
		return strings.ReplaceAll(command, placeholder, quoteAll(args))
	}
	return withArguments(command, args)
}
