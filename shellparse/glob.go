package shellparse

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/pattern"
)

const globCharacters = "*?["

// patternOf returns the glob that known pieces make, with the quoted ones escaped.
func patternOf(pieces []piece) string {
	var glob strings.Builder
	for _, p := range pieces {
		if p.origin != quoted {
			glob.WriteString(p.Text)
			continue
		}
		for i := range len(p.Text) {
			if strings.IndexByte(`*?[]\!^-`, p.Text[i]) >= 0 {
				glob.WriteByte('\\')
			}
			glob.WriteByte(p.Text[i])
		}
	}
	return glob.String()
}

// compile returns the expression for a shell pattern, or nil if it is not understood.
func compile(glob string, mode pattern.Mode) *regexp.Regexp {
	if len(glob) > maxPattern {
		return nil
	}
	source, err := pattern.Regexp(glob, mode)
	if err != nil {
		return nil
	}
	compiled, _ := regexp.Compile(source)
	return compiled
}

// glob appends the files that a pattern matches or, if there are none, the word as it stands.
func (e *expander) glob(values []value, glob, literal string) []value {
	if !strings.ContainsAny(glob, "*?") && !strings.Contains(glob[strings.IndexByte(glob, '[')+1:], "]") {
		return append(values, known(literal))
	}
	search := globSearch{expander: e, complete: true}
	segments := strings.Split(glob, "/")
	search.walk("", segments)
	if base, whole := strings.CutSuffix(literal, "*"); whole && segments[len(segments)-1] == "*" {
		e.swept = append(e.swept, e.disk.Resolve(e.state.dir.realPath, base+".").Real)
	}

	// The order goes by the locale, and can decide which file is the target of cp. zsh's reading
	// stands in for that of any locale but C.
	matches := search.matches
	slices.Sort(matches)
	if len(matches) > 1 && (slices.MinFunc(matches, dictionaryOrder) != matches[0] || slices.MaxFunc(matches, dictionaryOrder) != matches[len(matches)-1]) {
		if e.differs = true; e.asZsh {
			slices.SortFunc(matches, dictionaryOrder)
		}
	}
	if len(matches) == 0 {
		matches = []string{literal}
	}
	for _, match := range matches {
		values = append(values, known(match))
	}
	if !search.complete {
		values = append(values, unknownWords(literal))
	}
	return values
}

func dictionaryOrder(a, b string) int {
	key := func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}
	return cmp.Or(strings.Compare(strings.Map(key, a), strings.Map(key, b)), strings.Compare(a, b))
}

// globSearch matches one pattern against the disk.
type globSearch struct {
	*expander
	matches []string
	// complete says that no other file could match.
	complete bool
	compiled map[string]*regexp.Regexp
}

// walk matches segments beneath prefix, which is empty or ends in a slash.
func (g *globSearch) walk(prefix string, segments []string) {
	segment, rest := segments[0], segments[1:]
	if len(g.matches) > maxGlobMatches || g.budget.entries < 0 {
		g.complete = false
		return
	}
	if !pattern.HasMeta(segment, 0) {
		name := prefix + unescape(segment, `*?[]\!^-`)
		if len(rest) > 0 {
			g.walk(name+"/", rest)
		} else if path := g.disk.entry(g.state.dir.realPath, name); path.Exists && (segment != "" || path.IsDir) {
			g.matches = append(g.matches, name)
		} else if g.disk.isRefilled(path.Real) {
			g.complete = false
		}
		return
	}
	recursive := len(rest) > 0 && (segment == "**" || segment == "***")
	g.differs = g.differs || recursive
	if recursive && g.asZsh {
		g.walk(prefix, rest)
	}
	for _, entry := range g.matching(prefix, segment) {
		switch {
		case len(rest) == 0:
			g.matches = append(g.matches, prefix+entry.name)
		case entry.isFile:
		case !recursive || !g.asZsh:
			g.walk(prefix+entry.name+"/", rest)
		case segment == "***":
			g.complete = false // it follows links, which may loop
		case !entry.isLink:
			g.walk(prefix+entry.name+"/", segments)
		}
	}
}

// matching returns the entries of the directory prefix that segment matches.
func (g *globSearch) matching(prefix, segment string) []dirEntry {
	expression, seen := g.compiled[segment]
	if !seen {
		if g.compiled == nil {
			g.compiled = map[string]*regexp.Regexp{}
		}
		expression = compile(segment, pattern.EntireString)
		g.compiled[segment] = expression
	}
	dir := g.disk.Resolve(g.state.dir.realPath, prefix+".")
	if expression == nil || !dir.Known() {
		g.complete = false
		return nil
	}
	dotted := strings.HasPrefix(segment, ".")
	matches := func(name string) bool { return (dotted || name[0] != '.') && expression.MatchString(name) }
	entries, complete := g.disk.list(dir.Real, matches)
	g.budget.entries -= len(entries) + 1
	g.complete = g.complete && complete
	// Before version 5.2, bash finds these two as well.
	if dotted && (matches(".") || matches("..")) {
		if g.differs = true; !g.asZsh {
			entries = append(entries, dirEntry{name: "."}, dirEntry{name: ".."})
		}
	}
	return slices.DeleteFunc(entries, func(entry dirEntry) bool { return !matches(entry.name) })
}
