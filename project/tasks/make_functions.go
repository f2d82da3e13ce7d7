package tasks

import (
	"path"
	"slices"
	"strings"
)

// makeArity returns the number of arguments of a function that only computes, or else 0.
func makeArity(name string) int {
	switch name {
	case "strip", "sort", "words", "firstword", "lastword", "dir", "notdir", "suffix", "basename", "wildcard", "abspath", "realpath", "origin", "flavor", "value":
		return 1
	case "findstring", "filter", "filter-out", "word", "addprefix", "addsuffix", "join":
		return 2
	case "subst", "patsubst", "wordlist":
		return 3
	}
	return 0
}

func (r *makeRun) pure(name string, args []string) string {
	if all := strings.Join(args, ""); strings.Contains(all, unresolved) || isUncertain(all) && !listed("strip subst patsubst addprefix addsuffix", name) {
		return unknownValue("$(" + name + ")")
	}
	list := args[len(args)-1]
	words := strings.Fields(list)
	if len(args) > 1 && (len(list)+1)*(len(args[0])+len(args[len(args)-2])) > 16*maxExpansion {
		r.stop("the Makefile's $(%s) is too large to follow", name)
		return ""
	}
	switch name {
	case "strip":
		return strings.Join(words, " ")
	case "sort":
		slices.Sort(words)
		return strings.Join(slices.Compact(words), " ")
	case "firstword":
		return strings.Join(words[:min(1, len(words))], "")
	case "lastword":
		return strings.Join(words[max(0, len(words)-1):], "")
	case "dir":
		return mapWords(list, func(word string) string { return strings.TrimSuffix(path.Dir(word), "/") + "/" })
	case "notdir":
		return mapWords(list, func(word string) string { return word[strings.LastIndexByte(word, '/')+1:] })
	case "suffix":
		return mapWords(list, path.Ext)
	case "basename":
		return mapWords(list, func(word string) string { return strings.TrimSuffix(word, path.Ext(word)) })
	case "abspath":
		return mapWords(list, func(word string) string { return path.Clean(join(r.tasks.dir, word)) })
	case "realpath":
		return mapWords(list, func(word string) string {
			if file := r.tasks.disk.Resolve(r.tasks.dir, word); file.Exists && file.Known() {
				return file.Real
			}
			return unknownValue("$(realpath " + word + ")")
		})
	case "wildcard":
		return mapWords(list, r.wildcard)
	case "findstring":
		if strings.Contains(list, args[0]) {
			return args[0]
		}
		return ""
	case "filter", "filter-out":
		patterns := strings.Fields(args[0])
		return strings.Join(slices.DeleteFunc(words, func(word string) bool {
			return (name == "filter") != slices.ContainsFunc(patterns, func(pattern string) bool {
				_, matches := matchStem(pattern, word)
				return matches
			})
		}), " ")
	case "addprefix":
		return mapWords(list, func(word string) string { return args[0] + word })
	case "addsuffix":
		return mapWords(list, func(word string) string { return word + args[0] })
	case "subst":
		if args[0] == "" {
			return list + args[1]
		}
		return strings.ReplaceAll(list, args[0], args[1])
	case "patsubst":
		return mapWords(list, func(word string) string {
			if stem, matches := matchStem(args[0], word); matches {
				return strings.Replace(args[1], "%", stem, 1)
			}
			return word
		})
	}
	return unknownValue("$(" + name + ")")
}

func mapWords(list string, change func(string) string) string {
	var words []string
	for word := range strings.FieldsSeq(list) {
		if word = change(word); word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// wildcard lists the files that match pattern.
func (r *makeRun) wildcard(pattern string) string {
	if strings.HasPrefix(pattern, "~") {
		return unknownValue("$(wildcard " + pattern + ")")
	}
	found := []string{""}
	for element := range strings.SplitAfterSeq(pattern, "/") {
		var next []string
		glob := strings.TrimSuffix(element, "/")
		for _, dir := range found {
			if !strings.ContainsAny(glob, "*?[") {
				next = append(next, dir+element)
				continue
			}
			for _, entry := range r.tasks.list(join(r.tasks.dir, dir)) {
				if matches, _ := path.Match(glob, entry.Name()); matches && (entry.Name()[0] != '.' || glob[0] == '.') {
					next = append(next, dir+entry.Name()+element[len(glob):])
				}
			}
			if r.visits += 100; len(next) > 10*maxSteps || r.visits > maxVisits {
				r.stop("the Makefile's pattern %.60s matches too many files", pattern)
				return ""
			}
		}
		found = next
	}
	return strings.Join(slices.DeleteFunc(found, func(name string) bool { return !r.exists(name) }), " ")
}

// shell adds the command of a $(shell), and returns what can be said of its output.
func (r *makeRun) shell(command string) string {
	r.run(command)
	command, fallback, _ := strings.Cut(command, "||")
	words := strings.Fields(strings.NewReplacer("2>/dev/null", "", "2> /dev/null", "").Replace(command))
	line := strings.Join(words, " ")
	verb, word := cutWord(fallback)
	switch {
	case strings.ContainsAny(line, "|;&$`<>()\\"), fallback != "" && (verb != "echo" || !isPlainWord(strings.Trim(word, `"'`))):
	case line == "pwd":
		return r.tasks.dir
	case line == "go list ./...":
		return sampled + "./..."
	case len(words) > 1 && words[0] == "git" && words[1] == "describe" && !strings.Contains(line, "=") && !strings.Contains(line, "--all"),
		line == "git rev-parse HEAD", line == "git rev-parse --short HEAD", line == "go env GOOS", line == "go env GOARCH",
		line == "nproc", line == "uname", line == "uname -s", line == "uname -m",
		len(words) > 1 && words[0] == "date" && isDateFormat(strings.TrimPrefix(line[len("date "):], "-u ")):
		return sampled + "1"
	}
	return unknownValue("$(shell " + line + ")")
}

func isPlainWord(word string) bool {
	return word != "" && isWordByte(word[0]) && !strings.ContainsFunc(word, needsQuotes) && !strings.Contains(word, "/")
}

// isDateFormat accepts the formats whose output is one plain word.
func isDateFormat(format string) bool {
	format, found := strings.CutPrefix(strings.NewReplacer(`"`, "", "'", "").Replace(format), "+%")
	return found && strings.Trim(format, "%YymdHMSFTZzs:._-") == ""
}
