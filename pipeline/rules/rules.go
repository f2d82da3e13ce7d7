// Package rules matches permission rules against calls, each rule with its own host's meaning.
//
// The two directions of error differ in cost, so they are matched differently. A deny or ask rule
// matches whatever it could be taken to mean. An allow rule matches only what it plainly says, and
// one that would let any code run is set aside.
package rules

import (
	"cmp"
	"strings"

	"automode/action"
)

// Place says where the paths in rules start. Its paths are absolute, with forward slashes.
type Place struct{ Home, ProjectRoot, LaunchDir, OS string }

// Set is the rules of all layers. It does its work on first use, so it is not safe for concurrent use.
type Set struct {
	Deny, Ask List
	// Allow matches by the narrow allow rules, and SetAside by the broad ones, and by a narrow one
	// where it is held back from a command.
	Allow, SetAside List

	place  Place
	policy action.Policy
	prose  []prosePath
	// proseRead says that prose has been filled in.
	proseRead bool
	// followed remembers where the directories named in rules really are.
	followed map[string]followed
}

// stance is how a list matches.
type stance uint8

const (
	restricts stance = iota // deny and ask
	permits
	setAside
)

// List is the rules that lead to one decision. The zero value matches nothing.
type List struct {
	rules  []action.Rule
	stance stance
	set    *Set
	// paths holds the path rules, once they have been needed.
	paths *[2]pathRules
}

// Compile prepares rules for matching. The policy must not have been expanded, so that it holds
// only the user's own entries.
func Compile(r action.Rules, policy action.Policy, at Place) *Set {
	s := &Set{place: at, policy: policy}
	list := func(rules []action.Rule, stance stance) List {
		return List{rules: rules, stance: stance, set: s, paths: new([2]pathRules)}
	}
	s.Deny, s.Ask = list(r.Deny, restricts), list(r.Ask, restricts)
	s.Allow, s.SetAside = list(r.Allow, permits), list(r.Allow, setAside)
	return s
}

// first returns the first rule of the list that matches.
func (l List) first(matches func(*action.Rule) bool) (action.Rule, bool) {
	for i := range l.rules {
		rule := &l.rules[i]
		if matches(rule) && (l.stance == restricts || isBroad(rule) == (l.stance == setAside)) {
			return *rule, true
		}
	}
	return action.Rule{}, false
}

// sameName compares two names, in any letter case unless the list permits.
func (l List) sameName(a, b string) bool {
	return a == b || l.stance == restricts && len(a) == len(b) && strings.EqualFold(a, b)
}

var ownDialect action.Dialect

func dialect(rule *action.Rule) *action.Dialect { return cmp.Or(rule.Dialect, &ownDialect) }

// wholeTool reports whether a rule covers every use of its tool.
func wholeTool(rule *action.Rule) bool {
	return rule.Pattern == "" || rule.Pattern == "*" || rule.Pattern == ":*"
}

// wildcard matches text against a pattern in which * stands for any run of characters.
func wildcard(pattern, text string) bool {
	head, pattern, starred := strings.Cut(pattern, "*")
	text, ok := strings.CutPrefix(text, head)
	if !ok || !starred {
		return ok && text == ""
	}
	for {
		piece, rest, more := strings.Cut(pattern, "*")
		if !more {
			return strings.HasSuffix(text, piece)
		}
		if _, text, ok = strings.Cut(text, piece); !ok {
			return false
		}
		pattern = rest
	}
}
