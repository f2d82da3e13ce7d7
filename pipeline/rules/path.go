package rules

import (
	"strings"

	"automode/action"
)

// access is what a path rule is about.
type access uint8

const (
	reading access = iota
	writing
)

// pathRules are a list's rules for one access.
type pathRules struct {
	compiled bool
	rules    []pathRule
}

type pathRule struct {
	*action.Rule
	glob glob
}

// Path returns a rule that matches an effect. A deny or ask rule matches the name or the real path,
// in any letter case, and the source of a move or link too. An allow rule must cover the real path,
// and only for reading and writing. What lies beneath a Tree is the caller's to walk.
func (l List) Path(effect action.Effect) (action.Rule, bool) {
	switch {
	case len(l.rules) == 0 || l.stance == setAside:
		return action.Rule{}, false
	case l.stance == permits:
		return l.permitsPath(effect)
	case effect.Op == action.Fetch || effect.Op == action.Send:
		return l.first(func(rule *action.Rule) bool {
			return rule.Tool == "WebFetch" && dialect(rule).ShellFetches && restrictsURL(rule, effect.Target)
		})
	}
	need, ok := accessOf(effect.Op)
	if !ok {
		return action.Rule{}, false
	}
	if rule, ok := l.restrictsPath(need, effect.Op, effect.Path); ok || need == reading {
		return rule, ok
	}
	// Under its new name, a file would be out of its rules' reach.
	if rule, ok := l.restrictsPath(reading, effect.Op, effect.From); ok {
		return rule, true
	}
	if effect.Op == action.Move || effect.Op == action.Link {
		return l.restrictsPath(writing, effect.Op, effect.From)
	}
	return action.Rule{}, false
}

// HasPathRules reports whether some rule is about the paths that op acts on.
func (l List) HasPathRules(op action.Op) bool {
	need, ok := accessOf(op)
	return ok && len(l.pathRules(need)) > 0 || op == action.Move && len(l.pathRules(reading)) > 0
}

func accessOf(op action.Op) (access, bool) {
	if op.Writes() {
		return writing, true
	}
	return reading, op == action.Read || op == action.List
}

func (l List) restrictsPath(need access, op action.Op, path action.Path) (action.Rule, bool) {
	if path.Name == "" && !path.Known() {
		return action.Rule{}, false
	}
	rules := l.pathRules(need)
	if len(rules) == 0 {
		return action.Rule{}, false
	}
	names := l.set.foldedNames(path)
	for i := range rules {
		rule := &rules[i]
		whole := wholeTool(rule.Rule)
		if op == action.Edit && rule.Tool == "Write" && (whole || dialect(rule.Rule).WriteRules) ||
			whole && (op == action.List || path.Area == action.Stream) {
			continue
		}
		if rule.glob.matchesAny(names) {
			return *rule.Rule, true
		}
	}
	return action.Rule{}, false
}

func (l List) permitsPath(effect action.Effect) (action.Rule, bool) {
	need, ok := accessOf(effect.Op)
	switch effect.Op {
	case action.Delete, action.Move, action.Link, action.Chmod:
		ok = false
	default:
	}
	tree := effect.Tree != nil
	if !ok || !effect.Path.Known() || tree && (need == writing || effect.Tree.FollowLinks) {
		return action.Rule{}, false
	}
	name := l.set.rooted(effect.Path.Real)
	for _, rule := range l.pathRules(need) {
		if (effect.Op != action.Edit || rule.Tool != "Write") && (!tree || rule.glob.beneath) && rule.glob.matches(name) {
			return *rule.Rule, true
		}
	}
	return action.Rule{}, false
}

func (l List) pathRules(need access) []pathRule {
	if len(l.rules) == 0 || l.stance == setAside {
		return nil
	}
	cache := &l.paths[need]
	if cache.compiled {
		return cache.rules
	}
	cache.compiled = true
	for i := range l.rules {
		rule := &l.rules[i]
		add := func(g glob) { cache.rules = append(cache.rules, pathRule{rule, g}) }
		switch {
		case !l.governs(rule, need):
		case wholeTool(rule):
			// Denying Grep or NotebookEdit picks among tools. Denying Read or Edit is about the files.
			if l.stance == restricts && listed("Read Edit Write", rule.Tool) {
				add(glob{dir: "/", beneath: true})
			}
		case l.stance == restricts:
			l.set.wideGlobs(rule, add)
		default:
			if narrow, ok := l.set.narrowGlob(rule); ok {
				add(narrow)
			}
		}
	}
	return cache.rules
}

// governs reports whether a rule's tool is one for that access. A host ignores a path on most tools,
// but a user who writes Write(.env) under deny means it.
func (l List) governs(rule *action.Rule, need access) bool {
	switch tool := rule.Tool; {
	case tool == "Bash":
		return false
	case l.stance == permits && need == reading:
		return tool == "Read"
	case l.stance == permits:
		return tool == "Edit" || tool == "Write" && dialect(rule).WriteRules
	case need == reading:
		return listed("Read Grep Glob LS NotebookRead", tool) || strings.EqualFold(tool, "Read")
	default:
		return listed("Edit Write MultiEdit NotebookEdit", tool) || strings.EqualFold(tool, "Edit") || strings.EqualFold(tool, "Write")
	}
}
