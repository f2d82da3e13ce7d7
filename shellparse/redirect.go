package shellparse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"automode/action"
	"automode/shellparse/programs"
)

// redirection is what a command's redirections do to its streams.
type redirection struct {
	inputs []programs.Input
	// files are the writes that receive the standard output. Their text is filled in afterwards.
	files []*action.Effect
	// effects are all of them, in order.
	effects []*action.Effect
	// movesOutput says that the standard output, or another stream that joins it, is not what it was.
	movesOutput bool
	// mixes says that the files receive more, or less, than the standard output.
	mixes   bool
	reopens bool
	mayFail bool
}

// redirect expands the redirections of a command with the given words.
func (e *expander) redirect(redirects []*syntax.Redirect, words []*syntax.Word) redirection {
	var r redirection
	for i, redirect := range redirects {
		descriptor := ""
		if redirect.N != nil {
			descriptor = redirect.N.Value
		}
		if note := e.ambiguity(redirect, descriptor, redirects[i+1:], words); note != "" {
			e.doubt(note)
		}
		switch redirect.Op {
		case syntax.Hdoc, syntax.DashHdoc:
			r.feed(descriptor, e.heredoc(redirect))
		case syntax.WordHdoc:
			r.feed(descriptor, concat([]value{e.string(redirect.Word), known("\n")}))
		default:
			// zsh opens every file that the word expands to.
			for _, target := range e.words([]*syntax.Word{redirect.Word}) {
				e.open(&r, redirect.Op, descriptor, target)
			}
		}
	}
	return r
}

// ambiguity says how shells would differ on a redirection.
func (e *expander) ambiguity(redirect *syntax.Redirect, descriptor string, later []*syntax.Redirect, words []*syntax.Word) string {
	target := e.text(redirect.Word)
	switch op := redirect.Op; {
	case len(descriptor) > 1:
		return "shells differ on the descriptor " + descriptor
	case e.shells&zsh != 0 && strings.HasPrefix(target, "!"):
		return op.String() + "! names one file to bash and another to zsh"
	case e.shells&zsh != 0 && op == syntax.RdrIn && len(later) > 0 && strings.Trim(target, digits) == "-":
		return "<" + target + "> is a glob to zsh"
	case e.shells&dash != 0 && (op == syntax.RdrAll || op == syntax.AppAll) && len(words) > 0 && words[len(words)-1].Pos().After(redirect.Pos()):
		return "sh may take the words after " + op.String() + " for another command"
	default:
		return ""
	}
}

func (r *redirection) feed(descriptor string, text value) {
	switch descriptor {
	case "", "0":
		r.inputs = append(r.inputs, programs.Input{Present: true, Known: !text.Unknown, Text: text.Text})
	case "1", "2":
		r.movesOutput, r.mixes, r.reopens = true, true, true
	}
}

// open adds one redirection to or from target.
func (e *expander) open(r *redirection, op syntax.RedirOperator, descriptor string, target value) {
	duplicates := op == syntax.DplIn || op == syntax.DplOut
	if duplicates && !target.Unknown && (target.Text == "-" || isDigits(strings.TrimSuffix(target.Text, "-"))) {
		r.duplicate(op, descriptor, target.Text)
		return
	}
	if duplicates && (target.Unknown || strings.ContainsAny(target.Text, "$`*?[{~<>'\"\\")) {
		e.doubt("bash expands the word after " + op.String() + " twice")
	}
	r.mayFail = r.mayFail || !target.Is("/dev/null")
	if address, ok := networkAddress(target.start()); ok {
		r.feed(descriptor, unknown(""))
		r.movesOutput = true
		r.effects = append(r.effects, &action.Effect{Op: action.Send, Target: address, Note: "opens a network connection"})
		return
	}
	effect := action.Effect{Op: action.Replace, Path: action.Path{Name: target.Text}, Unseen: true}
	if target.Unknown {
		effect.Path = programs.UnknownPath(target.Text)
	}
	switch op {
	case syntax.RdrIn, syntax.DplIn:
		effect.Op, effect.Unseen = action.Read, false
	case syntax.AppOut, syntax.AppAll:
		effect.Op = action.Append
	}
	opened := e.opens(r, effect)
	switch {
	case op == syntax.RdrInOut:
		effect.Op, effect.Unseen = action.Read, false
		e.opens(r, effect)
		fallthrough
	case effect.Op == action.Read:
		r.feed(descriptor, unknown(""))
	case descriptor == "" || descriptor == "1":
		r.files, r.movesOutput = append(r.files, opened), true
		r.mixes = r.mixes || op == syntax.RdrAll || op == syntax.AppAll || op == syntax.DplOut
	case descriptor == "0":
		r.feed(descriptor, unknown(""))
	}
	if opened.Op.Writes() && isStandardStream(opened.Path) {
		r.movesOutput, r.mixes = true, true
	}
	r.reopens = r.reopens || opened.Op == action.Append && opened.Path.Area != action.Stream
}

func (e *expander) opens(r *redirection, effect action.Effect) *action.Effect {
	w := e.walker
	w.reopens = w.reopens || r.reopens
	effect, doubts := w.resolve(effect, e.state.dir.realPath)
	e.effects, r.effects = append(e.effects, doubts...), append(r.effects, &effect)
	return &effect
}

// duplicate makes descriptor a copy of another, or closes it.
func (r *redirection) duplicate(op syntax.RedirOperator, descriptor, source string) {
	if descriptor == "0" || descriptor == "" && op == syntax.DplIn {
		r.inputs = append(r.inputs, programs.Input{Present: true})
	} else {
		r.movesOutput, r.mixes = true, true
	}
	// Any other descriptor may be closed, or open on a file that was only to be read.
	if !listed("1 2 -", source) {
		r.reopens, r.mayFail = true, true
	}
}

// networkAddress returns the host that bash connects to, if name is one of its made-up devices.
func networkAddress(name string) (string, bool) {
	if address, ok := strings.CutPrefix(name, "/dev/tcp/"); ok {
		return address, true
	}
	return strings.CutPrefix(name, "/dev/udp/")
}

// under runs a command with its streams redirected. The first part that it emits gets the effects.
func (w walker) under(r redirection, s state, run func(walker, state) outcome) outcome {
	switch {
	case len(r.inputs) == 1 && !w.stdin.Present:
		w.stdin = r.inputs[0]
	case len(r.inputs) > 0:
		// bash takes the last of them, and zsh all.
		w.stdin = programs.Input{Present: true, Text: r.inputs[len(r.inputs)-1].Text}
	}
	w.reopens = w.reopens || r.reopens
	if len(r.effects) == 0 && !r.movesOutput {
		return r.orFails(run(w, s), s)
	}
	before, surprises := s, w.disk.surprises
	// The files are opened before the command runs, and hold its text only after it.
	var fresh []*action.Effect
	for _, effect := range r.effects {
		if w.disk.open(*effect) {
			fresh = append(fresh, effect)
		}
	}
	doubts := w.afterWrites(surprises)
	if r.movesOutput {
		w.stdout.spoil()
		w.stdout, s.printed = &capture{}, 0
	}
	first, exits := len(w.parts), len(w.exits)
	out := run(w, s)

	if r.movesOutput {
		r.fill(w.stdout, out, len(w.exits) == exits)
		out = out.changed(func(after state) state {
			after.printed = before.printed
			return after
		})
	}
	var effects []action.Effect
	surprises = w.disk.surprises
	for _, effect := range r.effects {
		w.disk.close(*effect, slices.Contains(fresh, effect))
		effects = append(effects, *effect)
	}
	doubts = append(doubts, w.afterWrites(surprises)...)
	if first == len(w.parts) {
		w.emit(action.Part{})
	}
	w.parts[first].Around = slices.Concat(effects, doubts, w.parts[first].Around)
	return r.orFails(out, before)
}

// fill puts what was printed into the writes.
func (r redirection) fill(stdout *capture, out outcome, complete bool) {
	printed := -1
	if ends := out.all(); len(ends) > 0 && complete {
		printed = ends.joined().printed
	}
	text := stdout.result(printed)
	for _, file := range r.files {
		// With several files, bash writes to the last and zsh to all.
		file.Text, file.Unseen = text.Text, text.Unknown || r.mixes || len(r.files) > 1
	}
}

// orFails adds the outcome in which a file cannot be opened, so that the command does not run.
func (r redirection) orFails(out outcome, before state) outcome {
	if r.mayFail {
		return out.plus(outcome{failed: states{before}})
	}
	return out
}

func (w walker) redirectedCompound(stmt *syntax.Stmt, s state) outcome {
	return w.readings(s, func(e *expander) outcome {
		redirected := e.redirect(stmt.Redirs, nil)
		part := action.Part{Text: w.redirectionText(stmt.Redirs), Around: e.takeEffects()}
		return w.under(redirected, e.state, func(w walker, s state) outcome {
			w.emit(part)
			w.stdin = unknownInput(w.stdin)
			return w.compound(stmt.Cmd, states{s})
		})
	})
}

func (w walker) redirectionText(redirects []*syntax.Redirect) string {
	texts := make([]string, len(redirects))
	for i, redirect := range redirects {
		if redirect.N != nil {
			texts[i] = redirect.N.Value
		}
		texts[i] += redirect.Op.String() + w.text(redirect.Word)
	}
	return strings.Join(texts, " ")
}

func hasExpansion(redirect *syntax.Redirect) bool { return redirect.Word.Lit() == "" }
