package rules

import (
	"slices"
	"strings"

	"automode/action"
)

// Resembles returns a deny or ask rule that the part does not match, but seems to say in other words:
// "rm -fr x" for Bash(rm -rf *), or "some-wrapper git push" for Bash(git push *). That is too little
// for a denial, which nothing can lift, and too much for an approval.
func (l List) Resembles(call action.Call, part action.Part) (action.Rule, bool) {
	if len(l.rules) == 0 || len(part.Words) == 0 {
		return action.Rule{}, false
	}
	commands := append([][]string{part.Words}, part.Spellings...)
	if isOpaque(&part) {
		for i := 1; i < min(len(part.Words), maxWrapperWords); i++ {
			commands = append(commands, part.Words[i:])
		}
	}
	for _, words := range commands {
		if len(words) == 0 {
			continue
		}
		program := commandName(words[0])
		rule, found := l.first(func(rule *action.Rule) bool {
			if program == "" || !strings.HasPrefix(rule.Pattern, program) || !l.namesTool(rule, &call) {
				return false
			}
			want, open := fixedWords(patternWords(rule, l.set.place.Home))
			return len(want) > 0 && commandName(want[0]) == program && gistOf(want).within(gistOf(words), open)
		})
		if found {
			return rule, true
		}
	}
	return action.Rule{}, false
}

// maxWrapperWords is how far into an unknown program's arguments another command is looked for.
const maxWrapperWords = 16

// fixedWords returns a pattern without its wildcards, and whether it had any. It returns nothing if
// one is in the middle of a word.
func fixedWords(pattern []word) (fixed []string, open bool) {
	for _, w := range pattern {
		stem, starred := strings.CutSuffix(w.text, "*")
		if open = open || starred; strings.Contains(stem, "*") || starred && strings.HasSuffix(stem, "-") {
			return nil, false
		}
		if stem != "" {
			fixed = append(fixed, stem)
		}
	}
	return fixed, open
}

// gist is a command's arguments, without the order and spelling of its options.
type gist struct {
	options  []string
	operands []operand
}

type operand struct {
	text string
	// mayBeValue says that it follows an option, and may belong to that.
	mayBeValue bool
}

func gistOf(words []string) gist {
	var g gist
	program := commandName(words[0])
	afterOption, ended := false, false
	for i, text := range words[1:] {
		isOption := !ended && len(text) > 1 && text[0] == '-'
		switch {
		case !ended && text == "--":
			ended = true
		case isOption:
			g.options = append(g.options, optionsIn(program, text)...)
		case program == "git" && strings.HasPrefix(text, "+"): // a forced refspec
			g.options, g.operands = append(g.options, "-f"), append(g.operands, operand{text: text[1:]})
		case listed("npm pnpm yarn bun", program) && len(g.operands) == 0:
			if name := packageSubcommand(text); name != "run" || i == len(words)-2 { // "npm run test" is "npm test"
				g.operands = append(g.operands, operand{name, afterOption})
			}
		default:
			g.operands = append(g.operands, operand{text, afterOption})
		}
		afterOption = isOption && !strings.Contains(text, "=")
	}
	return g
}

// optionsIn splits a bundle such as -rf, and gives the commonest options one name each.
func optionsIn(program, text string) []string {
	options := []string{text}
	if len(text) <= len("-abcd") && !listed("find go java terraform tofu", program) && strings.Trim(strings.ToLower(text[1:]), "abcdefghijklmnopqrstuvwxyz") == "" {
		options = options[:0]
		for _, letter := range text[1:] {
			options = append(options, "-"+string(letter))
		}
	}
	for i, option := range options {
		switch {
		case option == "--force" && listed("git rm cp mv ln npm", program):
			options[i] = "-f"
		case listed("--recursive -R", option) && listed("rm cp chmod chown chgrp", program):
			options[i] = "-r"
		}
	}
	return options
}

// packageSubcommand returns the usual name of a package manager's subcommand.
func packageSubcommand(text string) string {
	switch text {
	case "run-script":
		return "run"
	case "t", "tst":
		return "test"
	case "i", "add":
		return "install"
	default:
		return text
	}
}

// within reports whether got has all that g has, and unless open, no more.
func (g gist) within(got gist, open bool) bool {
	lacks := func(a, b []string) bool {
		return slices.ContainsFunc(b, func(option string) bool { return !slices.Contains(a, option) })
	}
	if lacks(got.options, g.options) || !open && (lacks(g.options, got.options) || len(g.operands) != len(got.operands)) {
		return false
	}
	rest := got.operands
	for _, want := range g.operands {
		for len(rest) > 0 && rest[0].text != want.text && rest[0].mayBeValue {
			rest = rest[1:]
		}
		if len(rest) == 0 || rest[0].text != want.text {
			return false
		}
		rest = rest[1:]
	}
	return true
}
