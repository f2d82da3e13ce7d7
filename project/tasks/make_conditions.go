package tasks

import (
	"slices"
	"strings"
)

// guesses answers the conditions that cannot be decided, differently on each reading, until every
// combination has been tried.
type guesses struct {
	answers []bool
	asked   []string
}

func (g *guesses) guess(condition string) bool {
	at := slices.Index(g.asked, condition)
	if at < 0 {
		at, g.asked = len(g.asked), append(g.asked, condition)
	}
	if at == len(g.answers) {
		g.answers = append(g.answers, false)
	}
	return g.answers[at]
}

func (g *guesses) next() bool {
	g.asked = nil
	for last, answer := range slices.Backward(g.answers) {
		if !answer {
			g.answers = append(g.answers[:last], true)
			return true
		}
	}
	return false
}

// branch is one level of conditionals.
type branch struct{ active, taken bool }

func (r *makeRun) conditional(branches []branch, keyword, rest string) []branch {
	last := len(branches) - 1
	switch {
	case keyword != "else" && keyword != "endif":
		if last >= 0 && !branches[last].active {
			return append(branches, branch{taken: true})
		}
		holds := r.holds(keyword, rest)
		return append(branches, branch{holds, holds})
	case last < 0:
		r.fail("the Makefile has a stray %s", keyword)
	case keyword == "endif":
		return branches[:last]
	default:
		active := !branches[last].taken && (rest == "" || r.holds(cutWord(rest)))
		branches[last] = branch{active, active || branches[last].taken}
	}
	return branches
}

func (r *makeRun) holds(keyword, condition string) bool {
	if keyword == "ifdef" || keyword == "ifndef" {
		name := r.expand(condition)
		variable, defined := r.variables[name]
		if !defined || isUncertain(variable.value) {
			return r.guesses.guess(name) == (keyword == "ifdef")
		}
		return (variable.value != "") == (keyword == "ifdef")
	}
	var sides []string
	if strings.HasPrefix(condition, "(") && strings.HasSuffix(condition, ")") {
		sides = splitArguments(condition[1:len(condition)-1], 2)
	} else if quoted := strings.Split(strings.ReplaceAll(condition, "'", `"`), `"`); len(quoted) == 5 {
		sides = []string{quoted[1], quoted[3]}
	}
	if len(sides) != 2 {
		r.fail("the Makefile's condition %.60s is not understood", condition)
		return false
	}
	left, right := r.expand(strings.TrimRight(sides[0], " \t")), r.expand(strings.TrimLeft(sides[1], " \t"))
	equal := left == right
	// Make keeps some of the space around the two sides, by rules that differ between its versions.
	if isUncertain(left+right) || !equal && strings.TrimSpace(left) == strings.TrimSpace(right) {
		equal = r.guesses.guess(left + "=" + right)
	}
	return equal == (keyword == "ifeq")
}
