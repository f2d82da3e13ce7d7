package programs

import (
	"slices"
	"strings"

	"automode/action"
)

var sedFlags = Program{
	Name: "sed", Switches: "-E -n -r -s -u -z --null-data --quiet --regexp-extended --sandbox --separate --silent --unbuffered",
	Values: "-e -f --expression --file", Optional: "-i --in-place",
}

func sed(c *Call) {
	args, backup := cutBSDSuffix(c.Operands)
	if c.readArguments(&sedFlags, args) && c.Has("-e -f") {
		c.Opaque("GNU and BSD differ on which word is its script")
	}
	sources, files := c.Values("-e --expression"), c.Operands
	var script []string
	for _, option := range c.Options {
		switch option.Name {
		case "-e", "--expression":
			script = append(script, c.programText(option.Value))
		case "-f", "--file":
			script = append(script, c.programFile(option.Value))
		}
	}
	if len(script) == 0 && len(files) > 0 {
		script, sources, files = []string{c.programText(files[0])}, files[:1], files[1:]
	}
	text := strings.Join(script, "\n")
	found := readSed(text)
	c.addReach(found, sources)

	inPlace := c.Has("-i --in-place")
	if !inPlace || len(found.files) > 0 {
		c.Touch(action.Read, files...)
	}
	if !inPlace {
		return
	}
	if suffix, given := c.Value("-i --in-place"); given {
		backup = suffix
	} else if len(args) == len(c.Words)-1 && len(files) > 0 {
		c.misreadByBSD(files[0])
	} else if len(sources) > 0 && len(files) < len(c.Operands) && c.isFile(sources[0]) {
		files = c.Operands // GNU takes the empty suffix for the script, and the script for a file
	}
	if c.Has("-n --quiet --silent") || listed("d 1,$d q Q", strings.TrimSpace(text)) {
		c.Touch(action.Replace, files...) // it keeps little or nothing of what was there
	}
	c.editInPlace(files, action.Effect{Op: action.Edit, Text: text, Swaps: sedSwaps(found.swaps, c.Has("-E -r --regexp-extended"))}, backup)
}

// cutBSDSuffix takes out the word after -i, if that can only be meant as the backup's suffix.
func cutBSDSuffix(args []Word) (rest []Word, suffix Word) {
	for i := 0; i+1 < len(args) && !args[i].Is("-- -e -f --expression --file"); i++ {
		flag, next := args[i], args[i+1]
		isInPlace := !flag.Unknown && strings.HasPrefix(flag.Text, "-") && strings.TrimLeft(flag.Text[1:], "Enr") == "i"
		if isInPlace && !next.Unknown && (next.Text == "" || next.Text[0] == '.' && !strings.Contains(next.Text, "/") && i+3 < len(args) && !hasScriptFlag(args)) {
			return slices.Delete(slices.Clone(args), i+1, i+2), next
		}
	}
	return args, Word{}
}

func hasScriptFlag(args []Word) bool {
	return slices.ContainsFunc(args, func(word Word) bool {
		return strings.HasPrefix(word.Text, "-") && strings.ContainsAny(word.Text, "ef")
	})
}

// misreadByBSD covers GNU's way of writing -i: BSD takes the script for the suffix, and the first
// file's name for the script. Only a write to a file that matters is worth recording.
func (c *Call) misreadByBSD(file Word) {
	for _, use := range readSed(file.Text).files {
		name := Word{Text: use.name}
		if path := c.Resolve(name); use.op == action.Replace && (path.Exists || path.Protection != 0 || path.Area == action.Outside) {
			c.Touch(use.op, name)
		}
	}
}

func (c *Call) isFile(word Word) bool {
	path := c.Resolve(word)
	return !word.Unknown && word.Text != "" && path.Known() && path.Exists && !path.IsDir
}

func (c *Call) editInPlace(files []Word, edit action.Effect, suffix Word) {
	if suffix.Unknown || strings.ContainsAny(suffix.Text, "*/") {
		c.Opaque("where its backups go is not understood")
	}
	for _, file := range files {
		if suffix.Text != "" {
			backup := Word{Text: file.Text + suffix.Text, Unknown: file.Unknown}
			c.Add(action.Effect{Op: action.Replace, Path: c.Path(backup), From: c.Path(file)})
		}
		if edit.Path = c.Path(file); !c.touchSet(edit, file.Among) {
			c.Add(edit)
		}
	}
}
