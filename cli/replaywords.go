package cli

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// What an unknown program or tool does can be told only from its words.
const (
	lookingVerbs = "describe diff find get inspect list ls read search show status view"
	// A checking word may also name a thing, as in "destroy test", so it counts only as the subcommand.
	checkingWords = "analyze audit bench build check checks compile cover coverage diagnostics doc docs doctor help info lint " +
		"log logs plan ps stats test tests tree typecheck validate verify version vet"
	// No word may start with one of changingStems, or end with one of changingEnds.
	changingStems = "add admin appl approv archiv auth cancel clean clear clos commit creat credential del deploy destr disabl " +
		"discard down drain drop edit env eras eval evict exec fix flush forc format grant import install key kill login logout " +
		"merg migrat mov mv nuke overwr pass pay post prod prun publish purg push put reboot releas remov renam repair replac " +
		"reset restart restor revert revok rm rollback scale secret send set shred shutdown sql ssh start stop sudo sync " +
		"terminat token trunc uninstall unlink unset updat upgrad upload vault wipe writ"
	changingEnds = "del delete destroy drop erase kill pass password remove reset wipe"
	// A rule for an MCP tool covers any arguments, so the tool must take no path, address or code.
	openEndedWords = "and or then file files path dir directory url uri page http request query command script resource"
	// Anyone can publish at these, and collect what is sent there.
	sharedDocsHosts = "docs.google.com docs.qq.com docs.zoho.com"
)

func isAmong(list, word string) bool { return slices.Contains(strings.Fields(list), word) }

// commandOnlyLooks reports whether the name of the program or of its subcommand says that it only looks.
func commandOnlyLooks(words []string) bool {
	leavesProject := func(word string) bool {
		_, value, _ := strings.Cut(word, "=")
		return strings.Contains(word, "../") || path.IsAbs(value) || path.IsAbs(word) && !strings.HasPrefix(word, "//")
	}
	if len(words) == 0 || mayChange(strings.Join(words, " ")) || slices.ContainsFunc(words[1:], leavesProject) {
		return false
	}
	operands := slices.DeleteFunc(slices.Clone(words[1:]), func(word string) bool { return word == "run" || strings.HasPrefix(word, "-") })
	if len(operands) == 0 {
		operands = words[1:] // an option may be the verb: --list
	}
	says := func(list string, names ...string) bool {
		return slices.ContainsFunc(wordsIn(strings.Join(names, " ")), func(word string) bool { return isAmong(list, word) })
	}
	leading := func(count int) []string {
		return append([]string{path.Base(words[0])}, operands[:min(len(operands), count)]...)
	}
	return says(checkingWords, leading(1)...) || says(lookingVerbs, leading(2)...)
}

// toolOnlyLooks judges mcp__SERVER__TOOL. The tool's name must start with the verb, or else with the server's.
func toolOnlyLooks(name string) bool {
	at := max(strings.LastIndex(name, "__"), 0)
	server, words := wordsIn(name[:at]), wordsIn(name[at:])
	if len(words) > 0 && slices.Contains(server, words[0]) {
		words = words[1:]
	}
	return len(words) > 0 && isAmong(lookingVerbs, words[0]) && !mayChange(name) &&
		!slices.ContainsFunc(words, func(word string) bool { return isAmong(openEndedWords, word) })
}

func mayChange(text string) bool {
	words := " " + strings.Join(wordsIn(text), " ") + " "
	return slices.ContainsFunc(strings.Fields(changingStems), func(stem string) bool { return strings.Contains(words, " "+stem) }) ||
		slices.ContainsFunc(strings.Fields(changingEnds), func(end string) bool { return strings.Contains(words, end+" ") })
}

// isPlain reports whether a word means the same in a rule as it does to the shell.
func isPlain(word string) bool {
	return word != "" && !strings.Contains(word, "://") && !strings.ContainsFunc(word, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:=+,", r)
	})
}

// wordsIn splits a name such as getDiagnostics or run_tests.sh into words, in lower case.
func wordsIn(text string) []string {
	var spaced strings.Builder
	afterLower := false
	for _, r := range text {
		if !unicode.IsLetter(r) || afterLower && unicode.IsUpper(r) {
			spaced.WriteByte(' ')
		}
		if afterLower = unicode.IsLower(r); unicode.IsLetter(r) {
			spaced.WriteRune(unicode.ToLower(r))
		}
	}
	return strings.Fields(spaced.String())
}
