package rules

import (
	"slices"
	"strings"

	"automode/action"
)

const (
	// inertPrograms have no option that runs a command or writes a file, so an allow rule covers even
	// those of their words that are known only at run time.
	inertPrograms = "basename cat cut df dirname du echo egrep fgrep grep head ls nl readlink realpath stat tail tr wc which"

	// commandOptions name a command or code to run, in whichever program has them.
	commandOptions = "--exec -exec -execdir -ok -okdir --exec-batch --exec-path -toolexec --toolexec -vettool --vettool " +
		"--upload-pack --receive-pack --extcmd --open-files-in-pager --pager --pre --hostname-bin --rsh --rsync-path " +
		"--to-command --rsh-command --checkpoint-action --info-script --new-volume-script --use-compress-program " +
		"--compress-program --unzip-command --diff-program --use-askpass --script-shell --node-options --eval"
)

func (l List) permitsCommand(call *action.Call, part *action.Part) (action.Rule, bool) {
	words := part.Words
	if len(words) == 0 || part.Vague && !toleratesAnyOption(words) {
		return action.Rule{}, false
	}
	// A PowerShell statement is not analysed, so other commands could hide in its words.
	if call.Kind == action.PowerShell && strings.ContainsAny(part.Text, "$`(){}@&|;<>\n") {
		return action.Rule{}, false
	}
	rule, ok := l.first(func(rule *action.Rule) bool {
		if !mayStart(rule.Pattern, words[0]) || !l.namesTool(rule, call) {
			return false
		}
		if rule.Pattern == part.Text && !hasExpansion(part.Text) {
			return true
		}
		return covers(patternWords(rule, l.set.place.Home), part)
	})
	return rule, ok && !l.set.Deny.mightCover(call, part) && !l.set.Ask.mightCover(call, part)
}

func covers(pattern []word, part *action.Part) bool {
	// The rule may call the shell by a name that isBroad does not know.
	return matchesWords(pattern, part.Words) && !addsCommandOption(pattern, part.Words) &&
		(!runsAnything(pattern) || isWide(pattern) && coversWidely(part))
}

// CoversWrapped reports whether an allow rule that covers a wrapper also names the command that it
// wraps, as Bash(sudo systemctl restart *) does.
func (l List) CoversWrapped(call action.Call, rule action.Rule, wrapper, inner action.Part) bool {
	at := len(wrapper.Words) - len(inner.Words)
	// A wrapper has its command for a spelling, and "git rm x" does not have "rm x".
	isInner := func(words []string) bool { return len(words) > 0 && slices.Equal(words, inner.Words) }
	if at <= 0 || !isInner(wrapper.Words[at:]) || !slices.ContainsFunc(wrapper.Spellings, isInner) {
		return false
	}
	pattern := patternWords(&rule, l.set.place.Home)
	return at < len(pattern) && slices.Equal(texts(pattern[:at]), wrapper.Words[:at]) && covers(pattern[at:], &inner) &&
		!l.set.Deny.mightCover(&call, &inner) && !l.set.Ask.mightCover(&call, &inner)
}

// mightCover reports whether a part could turn out to be under a rule. What a program that is not
// understood does with its arguments is unknown, so each is taken for a file to read and write.
func (l List) mightCover(call *action.Call, part *action.Part) bool {
	if _, ok := l.MightMatch(*call, *part); ok {
		return true
	}
	if _, ok := l.Resembles(*call, *part); ok {
		return true
	}
	if !isOpaque(part) {
		return false
	}
	return slices.ContainsFunc(part.Words[1:], func(argument string) bool {
		name := action.Path{Name: strings.TrimPrefix(argument[strings.IndexByte(argument, '=')+1:], "@")}
		// List passes over the rules for a whole tool, which name no file.
		_, read := l.restrictsPath(reading, action.List, name)
		_, written := l.restrictsPath(writing, action.List, name)
		return read || written
	})
}

// mayStart cheaply rules out a pattern for another program.
func mayStart(pattern, program string) bool {
	for i := range min(len(pattern), len(program)) {
		if c := pattern[i]; c != program[i] {
			return c < 'a' || c > 'z'
		}
	}
	return pattern != ""
}

// patternWords splits a rule's pattern, and spells out an implied closing *.
func patternWords(rule *action.Rule, home string) []word {
	words := splitPattern(spaced(rule.Pattern), home)
	if dialect(rule).PrefixCommands && !strings.Contains(rule.Pattern, "*") {
		words = append(words, word{text: "*"})
	}
	return words
}

// matchesWords matches word by word. A lone * is any arguments, and so is one that ends the pattern.
// A * in a path is a glob: it covers one or more paths of that shape, and no others.
func matchesWords(pattern []word, words []string) bool {
	// reached[n] says that the pattern so far can account for the first n words.
	reached := make([]bool, len(words)+1)
	reached[0] = true
	for i, want := range pattern {
		if want.anyWords() {
			extend(reached)
			continue
		}
		glob := !want.quoted && strings.Contains(want.text, "*")
		open := glob && i == len(pattern)-1 && strings.HasSuffix(want.text, "*") && !strings.Contains(want.text, "/")
		before := reached[0]
		reached[0] = false
		for n, got := range words {
			follows := before || glob && i > 0 && reached[n]
			before, reached[n+1] = reached[n+1], follows && matchesWord(want.text, got, n == 0)
		}
		if open {
			extend(reached)
		}
	}
	return reached[len(words)]
}

func extend(reached []bool) {
	for n := 1; n < len(reached); n++ {
		reached[n] = reached[n] || reached[n-1]
	}
}

func matchesWord(want, got string, isProgram bool) bool {
	if want == got {
		return true
	}
	if !wildcard(want, got) || isProgram && strings.Contains(got, "/") {
		return false
	}
	// Neither .. nor a run-time value may lead out of the directory that the pattern names.
	return !strings.Contains(want, "/") || !hasExpansion(got) && !strings.Contains("/"+got+"/", "/../")
}

func toleratesAnyOption(words []string) bool {
	return listed(inertPrograms, words[0]) || words[0] == "git" && len(words) > 1 && listed("add commit status", words[1])
}

// addsCommandOption reports whether a * would have to cover an option that runs another command.
func addsCommandOption(pattern []word, words []string) bool {
	if toleratesAnyOption(words) {
		return false
	}
	letters, own := ownCommandOptions(words)
	return slices.ContainsFunc(words[1:], func(argument string) bool {
		if strings.Contains(argument, "-extld") { // Go's linker takes it inside -ldflags
			return true
		}
		if !strings.HasPrefix(argument, "-") || slices.ContainsFunc(pattern, func(w word) bool { return w.text == argument }) {
			return false
		}
		option, _, _ := strings.Cut(argument, "=")
		if listed(commandOptions, option) || listed(own, option) {
			return true
		}
		if !strings.HasPrefix(option, "--") {
			return strings.ContainsAny(option, letters)
		}
		// Many programs accept the start of a long option.
		return len(option) > 3 && abbreviates(words[0]) && (strings.Contains(commandOptions, " "+option) || strings.Contains(" "+own, " "+option))
	})
}

func abbreviates(program string) bool {
	return listed("git tar sort diff wget make npm zip man", programName(program))
}

// ownCommandOptions returns the letters and the long options with which one program runs another
// command, or takes settings that can.
func ownCommandOptions(words []string) (letters, long string) {
	switch program := programName(words[0]); program {
	case "git":
		for _, word := range words[1:] { // any may be the subcommand
			switch word {
			case "rebase", "difftool":
				letters += "x"
			case "grep":
				letters += "O"
			case "clone":
				letters += "uc"
			}
		}
		// With --output, git log can write any text into .git/config.
		return letters, "--output --template --config"
	case "fd", "fdfind":
		return "xX", ""
	case "rsync":
		return "e", ""
	case "scp", "sftp":
		return "SoFD", ""
	case "tar":
		return "IF", ""
	case "man":
		return "PH", ""
	case "zip":
		return "T", ""
	case "make":
		return "Ef", ""
	case "cargo":
		return "", "--config"
	case "curl":
		return "", "-K --config"
	case "wget":
		return "", "-e --execute --config"
	case "gradle", "gradlew":
		return "", "-I --init-script"
	default:
		return "", ""
	}
}
