package tasks

import (
	"path"
	"slices"
	"strings"
)

type makeRule struct {
	target  string // holds % in a pattern rule
	stem    string
	needs   []string
	after   []string // order-only prerequisites
	recipe  *[]string
	builtIn bool
}

func (rule *makeRule) hasRecipe() bool { return rule.recipe != nil && len(*rule.recipe) > 0 }

// rulesFor returns target's own rules and, if they have no recipe, every pattern rule that could apply.
func (r *makeRun) rulesFor(target string, builtIn bool) []*makeRule {
	rules := slices.Clone(r.rules[target])
	if slices.ContainsFunc(rules, (*makeRule).hasRecipe) ||
		slices.ContainsFunc(r.rules[".PHONY"], func(rule *makeRule) bool { return slices.Contains(rule.needs, target) }) {
		return rules
	}
	own := len(rules)
	// The Makefile's rules come after the built-in ones in the list, and take their place.
	for _, pattern := range slices.Backward(r.patterns) {
		if pattern.builtIn && (!builtIn || len(rules) > own || pattern.target == "%" && path.Ext(target) != "") {
			continue
		}
		if rule, matches := pattern.instance(target); matches && pattern.hasRecipe() && r.canMake(rule, pattern) {
			rules = append(rules, rule)
		}
	}
	if len(rules) == 0 && r.rules[".DEFAULT"] != nil && !r.exists(target) {
		return r.rules[".DEFAULT"]
	}
	return rules
}

func (r *makeRun) canMake(rule, from *makeRule) bool {
	return !slices.ContainsFunc(rule.needs, func(need string) bool {
		r.visits++
		return r.rules[need] == nil && !r.exists(need) && !slices.ContainsFunc(r.patterns, func(other *makeRule) bool {
			_, matches := other.instance(need)
			return matches && other != from && !other.builtIn && other.target != "%"
		})
	})
}

// instance applies a pattern rule to target. A pattern with no slash ignores the target's directory.
func (rule *makeRule) instance(target string) (*makeRule, bool) {
	dir, name := "", target
	if !strings.Contains(rule.target, "/") {
		dir, name = path.Split(target)
	}
	stem, matches := matchStem(rule.target, name)
	if !matches {
		return nil, false
	}
	return &makeRule{
		target: target, stem: dir + stem, recipe: rule.recipe,
		needs: fillStem(rule.needs, dir, stem), after: fillStem(rule.after, dir, stem),
	}, true
}

func matchStem(pattern, word string) (stem string, matches bool) {
	prefix, suffix, isPattern := strings.Cut(pattern, "%")
	if !isPattern {
		return "", pattern == word
	}
	rest, starts := strings.CutPrefix(word, prefix)
	stem, ends := strings.CutSuffix(rest, suffix)
	return stem, starts && ends
}

func fillStem(patterns []string, dir, stem string) []string {
	words := slices.Clone(patterns)
	for i, pattern := range words {
		if strings.Contains(pattern, "%") {
			words[i] = dir + strings.Replace(pattern, "%", stem, 1)
		}
	}
	return words
}

func (r *makeRun) rule(line, raw string) *[]string {
	colon := indexOutside(line, ":")
	targets, rest := r.words(strings.TrimSuffix(line[:colon], "&")), strings.TrimPrefix(line[colon+1:], ":")
	if _, _, _, isAssignment := cutAssignment(rest); isAssignment {
		r.scope(targets, rest)
		return nil
	}
	recipe := new([]string)
	if at := indexOutside(rest, ";"); at >= 0 {
		rest, *recipe = rest[:at], []string{raw[indexOutside(raw, ";")+1:]}
	}
	// A prerequisite that is not known fails the plan only if its target is made.
	rest = withoutSamples(r.expand(rest))
	if strings.Contains(rest, unresolved) {
		rest = unknownValue("prerequisites")
	}
	if strings.ContainsAny(rest, ";=") || slices.ContainsFunc(targets, func(target string) bool { return strings.ContainsAny(target, ":;") }) {
		r.fail("the Makefile's rule %.60q is not understood", line)
	}
	pattern, needs, isStatic := strings.Cut(rest, ":")
	if !isStatic {
		needs = rest
	}
	needs, after, _ := strings.Cut(needs, "|")
	shared := makeRule{recipe: recipe, needs: r.prerequisites(needs), after: r.prerequisites(after)}
	for _, target := range targets {
		r.spend(rest)
		rule := shared
		rule.target = target
		if isStatic {
			rule.stem, _ = matchStem(strings.TrimPrefix(strings.TrimSpace(pattern), "./"), target)
			rule.needs, rule.after = fillStem(rule.needs, "", rule.stem), fillStem(rule.after, "", rule.stem)
		}
		r.addRule(&rule)
	}
	return recipe
}

func (r *makeRun) prerequisites(text string) []string {
	var names []string
	for name := range strings.FieldsSeq(text) {
		if strings.ContainsAny(name, "*?[") && !strings.Contains(name, "%") {
			names = append(names, strings.Fields(r.wildcard(name))...)
		} else {
			names = append(names, strings.TrimPrefix(name, "./"))
		}
	}
	return names
}

func (r *makeRun) addRule(rule *makeRule) {
	target := rule.target
	switch {
	case strings.Contains(target, "%"):
		r.patterns = append(r.patterns, rule)
		return
	case target == ".EXPORT_ALL_VARIABLES":
		r.exportAll = true
	case strings.HasPrefix(target, ".") && !strings.Contains(target, "/"):
		// It may be a suffix rule: .c.o, or .c alone.
		from, to := target, ""
		if ext := path.Ext(target); ext != target {
			from, to = strings.TrimSuffix(target, ext), ext
		}
		if len(rule.needs) == 0 && target != strings.ToUpper(target) {
			r.patterns = append(r.patterns, &makeRule{target: "%" + to, needs: []string{"%" + from}, recipe: rule.recipe})
		}
	case r.variables[".DEFAULT_GOAL"].value == "":
		r.define(".DEFAULT_GOAL", target)
	}
	r.rules[target] = append(r.rules[target], rule)
}
