package project

import (
	"slices"
	"strings"
)

// signsOfGit reads what follows the word git, be it a command line, a list of arguments or a
// library's method.
func signsOfGit(rest string) signs {
	rest = rest[:min(len(rest), maxRiskLine)]
	if end := strings.IndexAny(rest, ";&|"); end >= 0 {
		rest = rest[:end]
	}
	rest, isMethod := strings.CutPrefix(rest, ".")
	words := strings.FieldsFunc(rest, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'`,()[]\\", r) })
	words = slices.DeleteFunc(words, func(word string) bool { return word == ".arg" || word == ".args" })
	for len(words) > 1 && words[0][0] == '-' {
		if isOneOf(words[0], "-C -c --git-dir --work-tree") {
			words = words[1:]
		}
		words = words[1:]
	}
	if len(words) == 0 {
		return 0
	}
	has := func(long, letter string) bool {
		return slices.ContainsFunc(words[1:], func(word string) bool {
			isShort := len(word) > 1 && word[0] == '-' && word[1] != '-'
			return isOneOf(word, long) || isShort && letter != "" && strings.Contains(word, letter)
		})
	}
	switch words[0] {
	case "push":
		if has("--force --force-with-lease --mirror --delete", "f") {
			return discards
		}
		return signsIf(!isMethod, connects|posts|remote) // a method of that name may be an array's
	case "reset":
		return signsIf(has("--hard", ""), discards)
	case "clean":
		return signsIf(has("--force", "f") && !has("--dry-run", "n"), discards)
	case "checkout", "switch":
		return signsIf(has("-- . --force --discard-changes", "f"), discards)
	case "restore":
		return signsIf(len(words) > 1 && (!has("--staged", "S") || has("--worktree", "W")), discards)
	case "stash":
		return signsIf(has("drop clear", ""), discards)
	case "branch":
		return signsIf(has("-D", ""), discards)
	}
	return 0
}
