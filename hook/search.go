package hook

import (
	"strings"

	"automode/action"
)

const globMarks = "*?[{"

// searchTree is what a search tool reads. The hosts' searches take in hidden files. They leave out
// ignored ones, but not those that a glob names: ripgrep lets a glob override the ignore files.
func searchTree(glob string, noIgnore bool) *action.Tree {
	return &action.Tree{SkipIgnored: glob == "" && !noIgnore, Include: baseGlobs(glob)}
}

// baseGlobs returns globs for the base names of all that pattern can match, or nil for any name.
// Only a pattern that ends in fixed extensions narrows it: any other may name a directory.
func baseGlobs(pattern string) []string {
	if strings.ContainsAny(pattern, "! \t\n\\()|") {
		return nil
	}
	dot := strings.LastIndexByte(pattern, '.')
	if dot < 0 || strings.ContainsAny(pattern[:dot], ",{") || !strings.Contains(pattern[:dot], "*") {
		return nil
	}
	extensions := pattern[dot+1:]
	if inner, ok := strings.CutPrefix(extensions, "{"); ok && strings.HasSuffix(inner, "}") {
		extensions = strings.TrimSuffix(inner, "}")
	} else if strings.Contains(extensions, ",") {
		return nil
	}
	var globs []string
	for extension := range strings.SplitSeq(extensions, ",") {
		if extension == "" || strings.ContainsAny(extension, globMarks+"}]/") {
			return nil
		}
		globs = append(globs, "*."+extension)
	}
	return globs
}

// globRoot is the directory that pattern starts in, given that the search is in dir.
func globRoot(m action.Machine, dir, pattern string) string {
	pattern = pathArgument(m, pattern)
	if mark := strings.IndexAny(pattern, globMarks); mark >= 0 {
		pattern = pattern[:mark]
	}
	slash := strings.LastIndexByte(pattern, '/')
	if slash < 0 {
		return dir
	}
	return beneath(m, dir, pattern[:max(slash, 1)])
}

// leavesRoot reports whether a glob reaches out of the directory that is searched.
func leavesRoot(m action.Machine, pattern string) bool {
	return isAbsolute(m, pathArgument(m, pattern)) || strings.Contains(pattern, "../")
}
