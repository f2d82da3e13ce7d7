package rules

import (
	"slices"
	"strings"

	"automode/action"
)

// wideProgram can run any code, but only in a few forms that can be told from the rest. A wildcard
// on it, such as Bash(git *), is not set aside: it covers all but those forms.
type wideProgram struct {
	names string
	// analysed says that its forms are known, so that one which is not understood may run anything.
	analysed bool
	// withheld are the subcommands that run code, set some up to run later, write files that they do
	// not name, or show credentials.
	withheld string
}

var widePrograms = [...]wideProgram{
	{"git", true, "config remote credential credential-store credential-cache credential-osxkeychain credential-manager " +
		"send-email imap-send daemon instaweb maintenance filter-branch filter-repo update-index read-tree checkout-index am"},
	{"gh glab", true, "alias extension ext auth config codespace cs"},
	{"find sed", true, ""},
	{"docker docker.compose", false, "run exec create attach cp debug plugin service stack"},
	{"kubectl", false, "run exec attach cp debug config plugin"},
}

func wideProgramOf(word string) *wideProgram {
	name := commandName(word)
	for i := range widePrograms {
		if listed(widePrograms[i].names, name) {
			return &widePrograms[i]
		}
	}
	return nil
}

// isWide reports whether a pattern that leaves open what will run does so only by leaving out the
// subcommand, or the arguments, of a wideProgram.
func isWide(pattern []word) bool {
	if strings.Contains(pattern[0].text, "*") {
		return false
	}
	program := wideProgramOf(pattern[0].text)
	return program != nil && !program.withholds(texts(pattern))
}

// coversWidely reports whether a wide pattern that matches the part covers it.
func coversWidely(part *action.Part) bool {
	program := wideProgramOf(part.Words[0])
	// Where options come before the subcommand, one of the spellings has it first.
	return program != nil && (!program.analysed || !isOpaque(part)) && !program.withholds(part.Words) &&
		!slices.ContainsFunc(part.Spellings, program.withholds)
}

func (p *wideProgram) withholds(words []string) bool {
	if len(words) < 2 {
		return false
	}
	if !p.analysed { // which word is the subcommand cannot be told
		return slices.ContainsFunc(words[1:], func(word string) bool { return listed(p.withheld, word) })
	}
	// As in "git bisect run" and "git submodule --quiet foreach".
	return listed(p.withheld, words[1]) || listed("bisect submodule", words[1]) && (slices.Contains(words, "run") || slices.Contains(words, "foreach"))
}

func isOpaque(part *action.Part) bool {
	return slices.ContainsFunc(part.Effects, func(e action.Effect) bool { return e.Op == action.Opaque })
}
