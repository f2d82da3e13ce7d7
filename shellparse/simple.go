package shellparse

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"automode/action"
	"automode/shellparse/programs"
)

// invocation is a simple command after expansion.
type invocation struct {
	// part has its Text, Words and Around filled in.
	part  action.Part
	words []value
	// prefixes are the assignments before the command.
	prefixes map[string]programs.Word
	// inherited are the variables in it whose values come from the environment.
	inherited []string
	// swept are the directories that a * in it takes in whole.
	swept []string
}

// simple walks a simple command, with its redirections.
func (w walker) simple(call *syntax.CallExpr, stmt *syntax.Stmt, s state) outcome {
	text := w.commandText(call, stmt)
	return w.readings(s, func(e *expander) outcome {
		e.discreet = onlyCompares(call.Args)
		inv := invocation{part: action.Part{Text: text}, words: e.words(call.Args)}
		e.discreet, inv.swept = false, e.swept
		inv.inherited, e.inherited = e.inherited, nil
		if len(inv.words) == 0 {
			for _, assign := range call.Assigns {
				e.assign(assign)
			}
		}
		// Shells differ on whether a redirection comes before assignments that stand alone.
		if len(call.Assigns) > 0 && len(inv.words) == 0 && slices.ContainsFunc(stmt.Redirs, hasExpansion) {
			e.doubt("a redirection may or may not see the assignments beside it")
		}
		redirected := e.redirect(stmt.Redirs, call.Args)
		if len(inv.words) > 0 {
			inv.prefixes = e.prefixes(call.Assigns, inv.words[0])
		}
		inv.part.Around = e.takeEffects()

		inner := w
		if len(e.substituted) > 0 {
			inner.stdin = unknownInput(w.stdin) // a substitution may have read some of it
		}
		return inner.under(redirected, e.state, func(w walker, s state) outcome {
			if len(inv.words) > 0 {
				return w.invoke(inv, s)
			}
			w.emit(inv.part)
			if len(call.Assigns) == 0 && w.stdin.Present {
				w.stdout.spoil() // zsh runs cat
			}
			if len(e.substituted) > 0 || len(call.Args) > 0 {
				return either(s)
			}
			return succeeds(s)
		})
	})
}

// commandText is the command as written, without its redirections.
func (w walker) commandText(call *syntax.CallExpr, stmt *syntax.Stmt) string {
	if len(call.Assigns)+len(call.Args) == 0 {
		return w.redirectionText(stmt.Redirs)
	}
	var pieces []string
	for _, assign := range call.Assigns {
		pieces = append(pieces, w.text(assign))
	}
	for _, word := range call.Args {
		pieces = append(pieces, w.text(word))
	}
	return strings.Join(pieces, " ")
}

// onlyCompares reports whether args are a test that prints none of its operands, even in an error.
func onlyCompares(args []*syntax.Word) bool {
	if len(args) < 3 || !listed("test [", args[0].Lit()) {
		return false
	}
	operands := args[1:]
	if args[0].Lit() == "[" {
		operands = operands[:len(operands)-1]
	}
	if len(operands) > 0 && operands[0].Lit() == "!" {
		operands = operands[1:]
	}
	return len(operands) == 2 && strings.HasPrefix(operands[0].Lit(), "-") && operands[0].Lit() != "-t" ||
		len(operands) == 3 && listed("= == !=", operands[1].Lit())
}

// invoke runs a function, a builtin or a program, whichever the shell would find first.
func (w walker) invoke(inv invocation, s state) outcome {
	inv.part.Words = programs.Texts(toWords(inv.words))
	if name := inv.words[0]; !name.Unknown {
		if f := s.function(name.Text); f != nil {
			inv.part.Around = append(inv.part.Around, revealed(inv.inherited)...)
			return inv.inShell(s, func(s state) outcome { return w.call(f, inv.part, inv.words[1:], s) })
		}
	}
	return w.invokeBuiltin(inv, s)
}

// invokeBuiltin is invoke without the functions.
func (w walker) invokeBuiltin(inv invocation, s state) outcome {
	inv.part.Words = programs.Texts(toWords(inv.words))
	name := inv.words[0]
	switch {
	case name.Is(keywordBuiltins):
		return w.modifier(inv, s)
	case name.Is(stateBuiltins) || name.Is("printf") && len(inv.words) > 1 && strings.HasPrefix(inv.words[1].start(), "-v"):
		inv.part.Around = append(inv.part.Around, revealed(inv.inherited)...)
		return inv.inShell(s, func(s state) outcome { return w.builtin(inv, s) })
	case name.Unknown:
		// It may be any builtin.
		return either(w.external(inv, s), s.forgetting())
	default:
		return either(w.external(inv, s))
	}
}

// inShell runs a builtin or function with the prefixes set. Shells differ on whether they stay set.
func (inv invocation) inShell(before state, run func(state) outcome) outcome {
	if len(inv.prefixes) == 0 {
		return run(before)
	}
	during := before
	for name, word := range inv.prefixes {
		during = during.with(&variable{name: name, value: value{Word: word}, exported: true})
	}
	return run(during).changed(func(after state) state {
		for name := range inv.prefixes {
			restored := before.variable(name)
			if !inv.words[0].Is("read") {
				restored = restored.join(after.variable(name))
			}
			after = after.with(restored)
		}
		return after
	})
}

// external runs a program, or a builtin that changes nothing in the shell.
func (w walker) external(inv invocation, s state) state {
	command := programs.Command{Words: toWords(inv.words), Dir: s.dir.realPath, Env: s.environment(inv.prefixes), Stdin: w.stdin}
	// A word that may vanish would move the later ones into other roles.
	for i, word := range inv.words[:len(inv.words)-1] {
		command.Words[i].Splits = word.Splits || word.mayVanish
	}
	index, printed := w.program(inv.part, command, s)
	part := &w.parts[index]
	if search, set := inv.prefixes["PYTHONPATH"]; set && !search.Unknown && part.Routine != "" {
		w.searchesForCode(part, search.Text, command.Dir)
	}
	if cache, set := inv.prefixes["GOCACHE"]; set && !cache.Unknown && strings.HasPrefix(part.Routine, "go ") {
		w.cachesBuilds(part, cache.Text)
	}
	part.Effects = append(part.Effects, w.sweeps(part.Effects, inv.swept)...)
	if len(part.Effects) == 0 || slices.ContainsFunc(part.Effects, func(e action.Effect) bool { return e.Op != action.List }) {
		part.Effects = append(part.Effects, revealed(inv.inherited)...)
	}
	return w.stdout.write(printed, s)
}

// searchesForCode lifts the doubt about a PYTHONPATH in the workspace, whose code a routine tool runs anyway.
func (w walker) searchesForCode(part *action.Part, search, dir string) {
	var effects []action.Effect
	for name := range strings.SplitSeq(search, ":") {
		effect, doubts := w.resolve(action.Effect{Op: action.Run, Path: action.Path{Name: cmp.Or(name, ".")}}, dir)
		if effect.Path.Area != action.Workspace || len(doubts) > 0 {
			return
		}
		effects = append(effects, effect)
	}
	part.Effects = append(part.Effects, effects...)
	part.Around = withoutSteeringDoubt(part.Around, "PYTHONPATH")
}

// cachesBuilds turns the doubt about a temporary GOCACHE into a write. Go runs what it finds there,
// and a write is proven only if the directory is new or the session's own.
func (w walker) cachesBuilds(part *action.Part, dir string) {
	effect, doubts := w.resolve(action.Effect{Op: action.Append, Path: action.Path{Name: dir}}, "")
	if effect.Path.Area == action.Temporary && len(doubts) == 0 {
		part.Around = append(withoutSteeringDoubt(part.Around, "GOCACHE"), effect)
	}
}

func withoutSteeringDoubt(effects []action.Effect, name string) []action.Effect {
	return slices.DeleteFunc(slices.Clone(effects), func(e action.Effect) bool { return e.Note == steeringDoubt(name) })
}

// sweeps reports a recursive delete of DIR/* as one of DIR itself, where that must never go.
func (w walker) sweeps(effects []action.Effect, swept []string) []action.Effect {
	var whole []action.Effect
	for _, dir := range swept {
		path := w.disk.guard.Resolve("", dir)
		if w.disk.guard.Critical(path) && slices.ContainsFunc(effects, func(e action.Effect) bool {
			return e.Op == action.Delete && e.Tree != nil && e.Path.Area != action.Temporary && parent(e.Path.Real) == path.Real
		}) {
			whole = append(whole, action.Effect{Op: action.Delete, Path: path, Tree: &action.Tree{}, Note: "* takes in all that is not hidden"})
		}
	}
	return whole
}
