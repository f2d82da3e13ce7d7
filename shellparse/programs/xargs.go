package programs

import (
	"slices"
	"strings"
)

// xargs runs a command with words from its input. Those are bounded only if a search printed them.
func xargs(c *Call) {
	command := slices.Clone(c.Operands)
	if len(command) == 0 {
		return // it runs echo
	}
	set := c.xargsInput()
	marker, replaces := c.Value("-I -i --replace")
	if !replaces && c.Has("-i --replace") {
		marker, replaces = Word{Text: "{}"}, true
	}
	switch input := c.Stdin.Text; {
	case c.Stdin.Known && c.hasOnly("-r -t --no-run-if-empty --verbose") && len(input) < maxPlainInput && !strings.ContainsFunc(input, isNotPlain):
		command = append(command, Literal(strings.Fields(input)...)...)
	case !replaces:
		command = append(command, set.word("$(input)", true))
	case marker.Unknown || marker.Text == "" || c.Has("-L -n --max-args"): // GNU lets a later count cancel -I
		c.Opaque("where it puts its input is not understood")
	default:
		for i, word := range command {
			command[i] = substitute(word, marker.Text, set)
		}
	}
	c.Commands = append(c.Commands, Command{Words: command, Dir: c.Dir})
}

// maxPlainInput is short enough for any xargs to pass on in one command.
const maxPlainInput = 1000

func isNotPlain(r rune) bool { return !strings.ContainsRune(nameBytes+"./- \n", r) }

// xargsInput returns the files whose names xargs will read, or nil if those are not known.
func (c *Call) xargsInput() *FileSet {
	names := c.Stdin.Names
	if names == nil || c.Has("-a --arg-file -d --delimiter") || names.NUL != c.Has("-0 --null") {
		return nil
	}
	if names.NUL && names.Prefixed {
		return names
	}
	return names.AsWords()
}

// substitute returns word with one of set's names in place of each marker.
func substitute(word Word, marker string, set *FileSet) Word {
	before, _, found := strings.Cut(word.Text, marker)
	switch {
	case word.Unknown: // its value may hold the marker too
		before, _, _ = strings.Cut(word.Prefix, marker[:1])
		if _, numbersOnly := word.shape(); numbersOnly && !found && !strings.ContainsAny(marker, "0123456789") {
			return word
		}
		return Word{Text: word.Text, Unknown: true, Prefix: before, Splits: word.Splits}
	case !found:
		return word
	case word.Text == marker:
		return set.word(marker, false)
	default:
		return Word{Text: word.Text, Unknown: true, Prefix: before}
	}
}
