package shellparse

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// loop collects the states that break and continue carry off.
type loop struct {
	outer             *loop
	broken, continued states
	// remote says that a function call lies between here and the loop, so shells differ on break.
	remote bool
}

// turn walks a loop's body once, and returns the states that go on to the next turn.
func (w walker) turn(body []*syntax.Stmt, in, nearby states) states {
	w.loop.continued = nil
	return w.branch(body, in, nearby).all().plus(w.loop.continued...)
}

// repeat takes turns until they lead to no new state, and the disk holds no surprise for the next.
// It returns every state in which a turn may start.
func (w walker) repeat(in states, turn func(states) states) states {
	w.stdout.spoil()
	for turns := 0; !w.budget.spent(); turns++ {
		writes, surprises := w.disk.writes, w.disk.surprises
		var next states
		if turns == 0 {
			next = turn(in)
		} else {
			w.alternative(func() { next = turn(in) })
		}
		next = slices.DeleteFunc(slices.Clone(next), in.covers)
		// A second turn shows what the first one's writes mean for the commands before them.
		if len(next) == 0 && w.disk.surprises == surprises && (turns > 0 || w.disk.writes == writes) {
			break
		}
		in = in.plus(next...).narrowed()
		if turns >= 2 {
			in = states{in.joined()}
		}
	}
	return in
}

func (w walker) whileLoop(c *syntax.WhileClause, in states) outcome {
	w.loop = &loop{outer: w.loop}
	var finished states
	w.repeat(in, func(in states) states {
		w.loop.continued = nil
		condition := w.condition(c.Cond, in)
		restarted := w.loop.continued
		if c.Until {
			condition.ok, condition.failed = condition.failed, condition.ok
		}
		finished = finished.plus(condition.failed...)
		return w.turn(c.Do, condition.ok, in).plus(restarted...)
	})
	return either(finished.plus(w.loop.broken...)...)
}

func (w walker) forLoop(c *syntax.ForClause, in states) outcome {
	header := "for " + w.text(c.Loop)
	w.loop = &loop{outer: w.loop}
	var finished states
	switch kind := c.Loop.(type) {
	case *syntax.CStyleLoop:
		evaluate := func(in states, expression syntax.ArithmExpr) states {
			return w.expandingText(header, in, func(e *expander) outcome {
				e.arithmetic(expression)
				return succeeds(e.state)
			}).all()
		}
		finished = evaluate(w.repeat(evaluate(in, kind.Init), func(in states) states {
			return evaluate(w.turn(c.Do, evaluate(in, kind.Cond), in), kind.Post)
		}), kind.Cond)
	case *syntax.WordIter:
		finished = w.expandingText(header, in, func(e *expander) outcome {
			items := e.positional("$@")
			if kind.InPos.IsValid() {
				items = e.words(kind.Items)
			}
			if c.Select {
				items = []value{unknownWords("$" + kind.Name.Value)}
			}
			e.flush(header)
			inner := w
			inner.shells = e.only()
			return succeeds(inner.iterate(header, kind.Name.Value, items, c.Do, e.state)...)
		}).all()
	}
	return either(finished.plus(w.loop.broken...)...)
}

// iterate walks body for each item.
func (w walker) iterate(header, name string, items []value, body []*syntax.Stmt, start state) states {
	take := func(in states, item value) states {
		bound := w.expandingText(header, in, func(e *expander) outcome {
			e.set(name, item.named("$"+name))
			return succeeds(e.state)
		})
		return w.turn(body, bound.all(), nil)
	}
	in := states{start}
	if len(items) == 0 {
		// The body is still reported.
		w.branch(body, nil, states{start.with(&variable{name: name, value: unknown("$" + name)})})
	}
	if len(items) > maxTurns {
		some := items[0]
		for _, item := range items {
			some = joinValues(some, item, "$"+name)
		}
		some.Unknown, some.Splits = true, true
		items = []value{some}
	}
	for _, item := range items {
		if !item.Splits {
			in = take(in, item)
			continue
		}
		// It stands for any number of items. Only the first is sure to have its prefix.
		item.Splits, item.Prefix, item.Among, item.solid = false, "", nil, item.Sample != ""
		in = w.repeat(in, func(in states) states { return take(in, item) })
	}
	return in
}

// jump is break or continue.
func (w walker) jump(name string, args []value, s state) outcome {
	levels := 1
	if len(args) > 0 {
		levels, _ = strconv.Atoi(strings.TrimSpace(args[0].Text))
	}
	// With a count that is wrong or unknown, it may reach any loop or none.
	unsure := levels < 1 || len(args) > 1
	mayStay := unsure || w.loop == nil
	for target := w.loop; target != nil; target = target.outer {
		if target.remote {
			mayStay = true
			continue
		}
		if levels--; levels != 0 && !unsure && target.outer != nil && !target.outer.remote {
			continue
		}
		if name == "break" || unsure {
			target.broken = target.broken.plus(s)
		}
		if name == "continue" {
			target.continued = target.continued.plus(s)
		}
		if levels <= 0 && !unsure {
			break
		}
	}
	if mayStay {
		return either(s)
	}
	return outcome{}
}
