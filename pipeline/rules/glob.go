package rules

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"automode/action"
)

const (
	globCharacters = `*?[{\`
	// maxBraces bounds a pattern's {a,b} groups, whose cost multiplies.
	maxBraces = 4
)

// glob matches the paths beneath one directory.
type glob struct {
	// dir is literal. An empty pattern matches dir itself.
	dir, pattern string
	// anyDepth lets the pattern start in any directory beneath dir.
	anyDepth bool
	// beneath makes a matching directory cover all that is in it.
	beneath bool
	// Any match holds head and tail, which rules out most names of a large tree cheaply.
	head, tail string
}

// indexed fills in head and tail, from the pattern's literal start and end.
func (g glob) indexed() glob {
	head, tail := g.pattern, ""
	if at := strings.IndexAny(g.pattern, globCharacters); at >= 0 {
		head, tail = g.pattern[:at], g.pattern[strings.LastIndexAny(g.pattern, globCharacters+"]}")+1:]
	}
	g.head, g.tail = strings.TrimSuffix(head, "/"), strings.TrimPrefix(tail, "/")
	return g
}

func (g *glob) matchesAny(names []string) bool {
	for _, name := range names {
		if g.matches(name) {
			return true
		}
	}
	return false
}

func (g *glob) matches(name string) bool {
	if !action.Within(name, g.dir) {
		return false
	}
	rest := strings.TrimPrefix(name[len(g.dir):], "/")
	if g.pattern == "" {
		return rest == "" || g.beneath
	}
	if !strings.Contains(rest, g.head) || !strings.Contains(rest, g.tail) {
		return false
	}
	// Names such as app/[id] are meant literally at least as often as not.
	literal, pattern := "/"+g.pattern+"/", g.pattern
	if at := strings.Index("/"+rest+"/", literal); (at == 0 || at > 0 && g.anyDepth) && (g.beneath || rest == g.pattern) {
		return true
	}
	if g.anyDepth {
		pattern = "**/" + pattern
	}
	if g.beneath {
		pattern += "/**"
	}
	matched, _ := doublestar.Match(pattern, rest)
	return rest != "" && matched
}

// newGlob brings a pattern into its simplest form.
func newGlob(dir, pattern string, anyDepth bool) glob {
	g := glob{dir: dir, beneath: strings.HasSuffix(pattern, "/")}
	pattern = path.Clean(pattern)
	for pattern == ".." || strings.HasPrefix(pattern, "../") {
		g.dir, pattern, anyDepth = path.Dir(g.dir), strings.TrimPrefix(pattern[2:], "/"), false
	}
	for pattern == "**" || strings.HasSuffix(pattern, "/**") {
		pattern, g.beneath = strings.TrimSuffix(pattern[:len(pattern)-2], "/"), true
	}
	for strings.HasPrefix(pattern, "**/") {
		pattern, anyDepth = pattern[3:], true
	}
	if pattern == "." {
		pattern = ""
	}
	if strings.Count(pattern, "{") > maxBraces {
		pattern = strings.ReplaceAll(pattern, "{", `\{`)
	}
	g.pattern, g.anyDepth = pattern, anyDepth && pattern != ""
	return g
}

// literal splits off the part of the glob that names one place.
func (g glob) literal() (place, rest string) {
	end := strings.IndexAny(g.pattern, globCharacters)
	if end < 0 {
		return path.Join(g.dir, g.pattern), ""
	}
	end = strings.LastIndexByte(g.pattern[:end], '/') + 1
	return path.Join(g.dir, g.pattern[:end]), g.pattern[end:]
}
