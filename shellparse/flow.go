package shellparse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// text returns the source of a node.
func (w walker) text(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(w.source))
	return w.source[min(int(node.Pos().Offset()), end):end]
}

// each runs a command once for each state.
func (w walker) each(in states, run func(state) outcome) outcome {
	var out outcome
	for i, s := range in {
		if i == 0 {
			out = run(s)
		} else {
			w.alternative(func() { out = out.plus(run(s)) })
		}
	}
	return out
}

// list walks statements that run one after another.
func (w walker) list(list []*syntax.Stmt, in states) outcome {
	out := outcome{ok: in}
	for _, stmt := range list {
		reached := out.all()
		out = w.branch([]*syntax.Stmt{stmt}, reached, in)
		if len(reached) > 0 {
			in = reached
		}
	}
	return out
}

// branch walks statements that may never be reached. Even then they are reported, as from nearby.
func (w walker) branch(list []*syntax.Stmt, in, nearby states) outcome {
	switch {
	case len(in) == 0 && len(nearby) == 0:
		return outcome{}
	case len(in) == 0:
		w.loop, w.returns = nil, nil
		exits := w.exits
		w.branch(list, nearby, nil)
		w.exits = exits
		return outcome{}
	case len(list) == 1:
		return w.statement(list[0], in)
	default:
		return w.list(list, in)
	}
}

func (w walker) statement(stmt *syntax.Stmt, in states) outcome {
	if !w.budget.takeCommand() {
		return either(in...)
	}
	if at := int(stmt.Pos().Offset()); stmt.Negated && at > 0 && w.source[at-1] == '&' {
		w.refuse(w.text(stmt), "&! means one thing to bash and another to zsh")
	}
	if stmt.Background {
		return w.background(in, func(w walker, s state) outcome { return w.foreground(stmt, states{s}) })
	}
	return w.foreground(stmt, in)
}

func (w walker) foreground(stmt *syntax.Stmt, in states) outcome {
	w.tested = w.tested || stmt.Negated
	var out outcome
	switch command := stmt.Cmd.(type) {
	case nil:
		out = w.each(in, func(s state) outcome { return w.simple(&syntax.CallExpr{}, stmt, s) })
	case *syntax.CallExpr:
		out = w.each(in, func(s state) outcome { return w.simple(command, stmt, s) })
	default:
		// Commands share their input, so none but the first could know what is left of it.
		w.stdin = unknownInput(w.stdin)
		if len(stmt.Redirs) == 0 {
			out = w.compound(command, in)
		} else {
			out = w.each(in, func(s state) outcome { return w.redirectedCompound(stmt, s) })
		}
	}
	if stmt.Negated {
		out.ok, out.failed = out.failed, out.ok
	}
	if len(w.traps) > 0 {
		w.trapped = w.trapped.plus(out.all()...)
	}
	return out
}

func (w walker) compound(command syntax.Command, in states) outcome {
	switch c := command.(type) {
	case *syntax.BinaryCmd:
		return w.binary(c, in)
	case *syntax.Block:
		return w.list(c.Stmts, in)
	case *syntax.Subshell:
		return w.each(in, func(s state) outcome { return either(w.subshell(s, runList(c.Stmts))) })
	case *syntax.IfClause:
		return w.ifClause(c, in)
	case *syntax.CaseClause:
		return w.caseClause(c, in)
	case *syntax.WhileClause:
		return w.whileLoop(c, in)
	case *syntax.ForClause:
		return w.forLoop(c, in)
	case *syntax.FuncDecl:
		return w.defineFunction(c, in)
	case *syntax.DeclClause:
		return w.expanding(c, in, func(e *expander) outcome { return e.declaration(c) })
	case *syntax.TestClause:
		return w.expanding(c, in, func(e *expander) outcome { return e.testClause(c) })
	case *syntax.ArithmCmd:
		return w.expanding(c, in, func(e *expander) outcome { return e.arithmeticCommand(c) })
	case *syntax.LetClause:
		return w.expanding(c, in, func(e *expander) outcome { return e.let(c) })
	case *syntax.TimeClause:
		if c.Stmt == nil {
			return succeeds(in...)
		}
		// zsh may time it in a subshell.
		return w.statement(c.Stmt, in).plus(either(in...))
	case *syntax.CoprocClause:
		w.refuse("coproc", "a coprocess is not followed")
		return w.background(in, runList([]*syntax.Stmt{c.Stmt}))
	default:
		w.refuse(w.text(command), "this shell syntax is not known")
		return either(in...)
	}
}

func runList(list []*syntax.Stmt) func(walker, state) outcome {
	return func(w walker, s state) outcome { return w.list(list, states{s}) }
}

func (w walker) binary(c *syntax.BinaryCmd, in states) outcome {
	if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
		return w.each(in, func(s state) outcome { return w.pipeline(c, s) })
	}
	left := w.condition([]*syntax.Stmt{c.X}, in)
	if c.Op == syntax.AndStmt {
		return w.branch([]*syntax.Stmt{c.Y}, left.ok, in).plus(outcome{failed: left.failed})
	}
	return w.branch([]*syntax.Stmt{c.Y}, left.failed, in).plus(outcome{ok: left.ok})
}

func (w walker) condition(list []*syntax.Stmt, in states) outcome {
	w.tested = true
	return w.list(list, in)
}

func (w walker) ifClause(c *syntax.IfClause, in states) outcome {
	var out outcome
	for rest := in; ; c = c.Else {
		if c == nil {
			return out.plus(succeeds(rest...))
		}
		if len(c.Cond) == 0 {
			return out.plus(w.branch(c.Then, rest, in))
		}
		tested := w
		tested.tested = true
		condition := tested.branch(c.Cond, rest, in)
		out, rest = out.plus(w.branch(c.Then, condition.ok, in)), condition.failed
	}
}

func (w walker) caseClause(c *syntax.CaseClause, in states) outcome {
	header := strings.TrimSpace(w.source[c.Case.Offset():c.In.Offset()])
	in = w.expandingText(header, in, func(e *expander) outcome {
		e.discreet = true
		e.string(c.Word)
		for _, item := range c.Items {
			for _, pattern := range item.Patterns {
				e.pattern(pattern)
			}
		}
		return succeeds(e.state)
	}).all()

	var out outcome
	exhaustive := false
	for _, item := range c.Items {
		arm := w.list(item.Stmts, in)
		if out = out.plus(arm); item.Op != syntax.Break {
			in = in.plus(arm.all()...)
		}
		exhaustive = exhaustive || slices.ContainsFunc(item.Patterns, func(word *syntax.Word) bool { return word.Lit() == "*" })
	}
	if exhaustive {
		return out
	}
	return out.plus(succeeds(in...))
}

// background walks a job that runs alongside all that follows.
func (w walker) background(in states, run func(walker, state) outcome) outcome {
	w.stdout.spoil()
	w.each(in, func(s state) outcome { return succeeds(w.subshell(s, run)) })
	w.racing = true
	return succeeds(in...)
}

// pipeline walks the stages from left to right, each with what the one before it printed.
func (w walker) pipeline(c *syntax.BinaryCmd, s state) outcome {
	stages, merged := []*syntax.Stmt{c.Y}, c.Op == syntax.PipeAll
	for {
		left, ok := c.X.Cmd.(*syntax.BinaryCmd)
		if !ok || left.Op != syntax.Pipe && left.Op != syntax.PipeAll || len(c.X.Redirs) > 0 || c.X.Negated {
			break
		}
		c, stages, merged = left, append(stages, left.Y), merged || left.Op == syntax.PipeAll
	}
	stages = append(stages, c.X)
	slices.Reverse(stages)

	var surprises int
	for i, stage := range stages[:len(stages)-1] {
		printed := w.captured(s, runList([]*syntax.Stmt{stage}))
		if w.stdin = printed.pipe(); merged {
			w.stdin = unknownInput(w.stdin)
		}
		if i == 0 {
			surprises = w.disk.surprises
		}
	}
	// zsh runs the last stage in the shell itself, and bash in a subshell.
	last := stages[len(stages)-1]
	var inShell states
	after := w.subshell(s, func(inner walker, s state) outcome {
		if w.shells&zsh != 0 {
			inner = w
		}
		out := inner.statement(last, states{s})
		if w.shells&zsh != 0 {
			inShell = out.all()
		}
		return out
	})
	if w.disk.surprises != surprises {
		w.refuse(w.text(last), "it changes files that the rest of the pipeline may be using")
	}
	return either(states{after}.plus(inShell...)...)
}
