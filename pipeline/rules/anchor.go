package rules

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"automode/action"
)

// anchor returns the directory that a rule's pattern starts at, or "" for the working directory.
func (s *Set) anchor(rule *action.Rule) (dir, pattern string) {
	pattern = rule.Pattern
	if s.place.OS == "windows" {
		pattern = strings.ReplaceAll(pattern, `\`, "/")
		if rooted := s.rooted(strings.TrimLeft(pattern, "/")); strings.HasPrefix(rooted, "/") {
			return "/", rooted[1:]
		}
	}
	if rest, ok := cutHome(pattern); ok {
		return s.place.Home, strings.TrimLeft(rest, "/")
	}
	switch {
	case strings.HasPrefix(pattern, "//"):
		dir = "/"
	case !strings.HasPrefix(pattern, "/"):
	case dialect(rule).SlashIsProject || rule.Base == "":
		dir = cmp.Or(s.place.ProjectRoot, s.place.LaunchDir)
	default:
		dir = rule.Base
	}
	return dir, strings.TrimLeft(pattern, "/")
}

// narrowGlob is what an allow rule covers. Links are followed in the directory that the rule starts
// at, but not in the pattern, where the agent or the repository could have put them.
func (s *Set) narrowGlob(rule *action.Rule) (glob, bool) {
	dir, pattern := s.anchor(rule)
	anyDepth := dir == "" && !dialect(rule).AnchoredPaths && !strings.Contains(strings.TrimSuffix(pattern, "/"), "/")
	if top, rest, _ := strings.Cut(pattern, "/"); dir == "/" && s.place.OS != "windows" && !strings.ContainsAny(top, globCharacters) && rest != "" {
		dir, pattern = "/"+top, rest // /tmp and /etc are links on macOS
	}
	dir = cmp.Or(dir, s.place.LaunchDir)
	g := newGlob(s.rooted(s.follow(dir).real), pattern, anyDepth)
	g.beneath = g.beneath || !strings.ContainsAny(path.Base(g.pattern), "*?")
	return g.indexed(), dir != ""
}

// wideGlobs passes on, in lower case, each thing that a deny or ask rule may mean.
func (s *Set) wideGlobs(rule *action.Rule, add func(glob)) {
	dir, pattern := s.anchor(rule)
	if dir != "" {
		s.widen(dir, pattern, false, add)
		// Nobody who writes /home/dev/x means it to start at the project.
		if dir != "/" && strings.HasPrefix(rule.Pattern, s.place.Home+"/") {
			s.widen("/", pattern, false, add)
		}
		return
	}
	anyDepth := !dialect(rule).AnchoredPaths
	s.widen(s.place.LaunchDir, pattern, anyDepth, add)
	if root := s.place.ProjectRoot; root != s.place.LaunchDir && anyDepth {
		s.widen(root, pattern, true, add)
	}
}

// widen passes on a pattern as it is written, and again for where its links lead.
func (s *Set) widen(dir, pattern string, anyDepth bool, add func(glob)) {
	if dir == "" {
		return
	}
	fold := func(g glob) {
		g.dir, g.pattern, g.beneath = strings.ToLower(s.rooted(g.dir)), strings.ToLower(g.pattern), true
		add(g.indexed())
	}
	written := newGlob(dir, pattern, anyDepth)
	fold(written)
	start := written
	if start.dir = s.follow(written.dir).real; start.dir != written.dir {
		fold(start)
	}
	place, rest := start.literal()
	if target := s.follow(place).real; target != place {
		fold(glob{dir: target, pattern: rest})
	}
}

// followed is where a path leads.
type followed struct {
	real   string
	absent bool
}

// follow resolves the links in an absolute path, looking at each directory only once.
func (s *Set) follow(name string) followed {
	parent, base := path.Split(name)
	if base == "" || parent == "" {
		return followed{real: name}
	}
	if known, ok := s.followed[name]; ok {
		return known
	}
	above := s.follow(cmp.Or(strings.TrimSuffix(parent, "/"), "/"))
	found := followed{real: name, absent: above.absent}
	if !strings.HasPrefix(parent, above.real) || len(parent) > len(above.real)+1 {
		found.real = path.Join(above.real, base)
	}
	if found.absent {
		return found
	}
	if _, err := os.Readlink(found.real); err != nil {
		found.absent = errors.Is(err, fs.ErrNotExist)
	} else if target, err := filepath.EvalSymlinks(found.real); err == nil {
		found.real = filepath.ToSlash(target)
	}
	if s.followed == nil {
		s.followed = map[string]followed{}
	}
	s.followed[name] = found
	return found
}

// rooted writes C:/x as /c/x, which is how rules spell a drive.
func (s *Set) rooted(name string) string {
	if s.place.OS == "windows" && len(name) >= 2 && name[1] == ':' {
		return "/" + strings.ToLower(name[:1]) + name[2:]
	}
	return name
}

// foldedNames returns, in lower case, each absolute name that a path goes by. One that is known only
// at run time is taken to lie in the working directory, so that $DIR/.env still matches .env.
func (s *Set) foldedNames(p action.Path) []string {
	given := p.Given
	if given == "" && !p.Known() {
		if given = expandHome(p.Name, s.place.Home); !path.IsAbs(s.rooted(given)) {
			given = s.place.LaunchDir + "/" + given
		}
	}
	names := make([]string, 0, 2)
	if p.Known() {
		names = append(names, strings.ToLower(s.rooted(p.Real)))
	}
	if given != "" && given != p.Real {
		names = append(names, strings.ToLower(s.rooted(path.Clean(given))))
	}
	return names
}
