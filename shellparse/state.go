package shellparse

import (
	"slices"
	"strings"
)

// state is one way that the shell may stand. Its slices are shared, and never changed in place.
type state struct {
	dir, previous place
	// stack is that of pushd, as far as it is known.
	stack []place
	// variables are those that the command has set, sorted by name.
	variables []*variable
	// shadowed are what the running function's local variables hide.
	shadowed  []*variable
	functions []*function
	// args are $0, $1 and so on. Those past the end are unknown unless allArgs is set.
	args    []value
	allArgs bool
	errexit bool
	// printed counts the writes to the walker's stdout on the way here, or is -1 if that varies.
	printed int
}

// place is a directory. Both fields are empty if it is known only at run time.
type place struct{ logical, realPath string }

// variable is a shell variable that the command has set.
type variable struct {
	name  string
	value value
	// elements are an array's, if isArray.
	elements []value
	isArray  bool
	exported bool
	// pinned says that an assignment may not take, as with readonly.
	pinned bool
	// integer says that what is assigned to it may be evaluated as arithmetic.
	integer bool
	// inherited says that it may still hold what the environment gave it.
	inherited bool
}

// inheritedVariable is a variable that the command has not set.
func inheritedVariable(name string) *variable {
	return &variable{name: name, value: unknown("$" + name), inherited: true}
}

func (v *variable) equal(other *variable) bool {
	return v == other || v.name == other.name && v.value == other.value && slices.Equal(v.elements, other.elements) &&
		v.isArray == other.isArray && v.exported == other.exported && v.pinned == other.pinned &&
		v.integer == other.integer && v.inherited == other.inherited
}

func (v *variable) join(other *variable) *variable {
	if v.equal(other) {
		return v
	}
	joined := &variable{
		name: v.name, value: joinValues(v.value, other.value, "$"+v.name), isArray: v.isArray || other.isArray,
		exported: v.exported || other.exported, pinned: v.pinned || other.pinned,
		integer: v.integer || other.integer, inherited: v.inherited || other.inherited,
	}
	if joined.isArray {
		joined.elements = []value{unknownWords("${" + v.name + "[@]}")}
	}
	return joined
}

func (s state) find(name string) (int, bool) {
	return slices.BinarySearchFunc(s.variables, name, func(v *variable, name string) int { return strings.Compare(v.name, name) })
}

func (s state) variable(name string) *variable {
	if at, found := s.find(name); found {
		return s.variables[at]
	}
	return inheritedVariable(name)
}

func (s state) with(v *variable) state {
	at, found := s.find(v.name)
	rest := s.variables[at:]
	if found {
		rest = rest[1:]
	}
	s.variables = slices.Concat(s.variables[:at], []*variable{v}, rest)
	return s
}

// forgetting returns s as code that could not be read may leave it.
func (s state) forgetting() state {
	lost := state{functions: s.functions, shadowed: s.shadowed, printed: -1}
	for _, v := range s.variables {
		lost.variables = append(lost.variables, v.join(inheritedVariable(v.name)))
	}
	return lost.with(&variable{name: "HOME", value: unknown("$HOME")})
}

// equal leaves out printed, which is not worth a state of its own.
func (s state) equal(other state) bool {
	return s.dir == other.dir && s.previous == other.previous && s.errexit == other.errexit && s.allArgs == other.allArgs &&
		slices.Equal(s.stack, other.stack) && slices.Equal(s.args, other.args) && slices.Equal(s.functions, other.functions) &&
		slices.EqualFunc(s.variables, other.variables, (*variable).equal) &&
		slices.EqualFunc(s.shadowed, other.shadowed, (*variable).equal)
}

// join returns a state that covers both s and other.
func (s state) join(other state) state {
	if s.dir != other.dir {
		s.dir = place{}
	}
	if s.previous != other.previous {
		s.previous = place{}
	}
	if !slices.Equal(s.stack, other.stack) {
		s.stack = nil
	}
	if s.allArgs != other.allArgs || !slices.Equal(s.args, other.args) {
		s.args, s.allArgs = nil, false
	}
	if s.printed != other.printed {
		s.printed = -1
	}
	s.errexit = s.errexit && other.errexit
	s.functions = joinFunctions(s.functions, other.functions)
	s.variables = joinVariables(s.variables, other.variables)
	if !slices.EqualFunc(s.shadowed, other.shadowed, (*variable).equal) {
		s.shadowed = joinShadowed(s.shadowed, other.shadowed)
	}
	return s
}

func joinVariables(a, b []*variable) []*variable {
	joined := make([]*variable, 0, max(len(a), len(b)))
	for len(a) > 0 || len(b) > 0 {
		switch {
		case len(b) == 0 || len(a) > 0 && a[0].name < b[0].name:
			joined, a = append(joined, a[0].join(inheritedVariable(a[0].name))), a[1:]
		case len(a) == 0 || b[0].name < a[0].name:
			joined, b = append(joined, b[0].join(inheritedVariable(b[0].name))), b[1:]
		default:
			joined, a, b = append(joined, a[0].join(b[0])), a[1:], b[1:]
		}
	}
	return joined
}

// joinShadowed makes every name that may be local come back unknown when the function returns.
func joinShadowed(a, b []*variable) []*variable {
	var joined []*variable
	for _, v := range slices.Concat(a, b) {
		if !slices.ContainsFunc(joined, func(seen *variable) bool { return seen.name == v.name }) {
			joined = append(joined, v.join(inheritedVariable(v.name)))
		}
	}
	return joined
}

// states are the ways that the shell may stand at one point. With none, the point is never reached.
type states []state

func (ss states) plus(more ...state) states {
	if len(ss) == 0 && len(more) == 1 {
		return more
	}
	ss = slices.Clone(ss)
	for _, s := range more {
		switch at := slices.IndexFunc(ss, s.equal); {
		case at < 0:
			ss = append(ss, s)
		case ss[at].printed != s.printed:
			ss[at].printed = -1
		}
	}
	if len(ss) > maxStates {
		return ss.narrowed()
	}
	return ss
}

// narrowed joins the states that share a directory or, if that leaves too many, all of them.
func (ss states) narrowed() states {
	var fewer states
	for _, s := range ss {
		if at := slices.IndexFunc(fewer, func(other state) bool { return other.dir == s.dir }); at >= 0 {
			fewer[at] = fewer[at].join(s)
		} else {
			fewer = append(fewer, s)
		}
	}
	if len(fewer) <= maxStates {
		return fewer
	}
	return states{fewer.joined()}
}

func (ss states) joined() state {
	all := ss[0]
	for _, s := range ss[1:] {
		all = all.join(s)
	}
	return all
}

// covers reports whether s adds nothing to ss.
func (ss states) covers(s state) bool {
	return slices.ContainsFunc(ss, func(wider state) bool { return wider.equal(s) || wider.join(s).equal(wider) })
}

// outcome holds the states that follow a command, by its exit status.
type outcome struct{ ok, failed states }

// either is the outcome of a command that may succeed or fail.
func either(ss ...state) outcome { return outcome{ss, ss} }

func succeeds(ss ...state) outcome { return outcome{ok: ss} }

func (o outcome) all() states {
	if len(o.failed) == 0 || len(o.ok) == len(o.failed) && &o.ok[0] == &o.failed[0] {
		return o.ok
	}
	return o.ok.plus(o.failed...)
}

func (o outcome) plus(other outcome) outcome {
	if len(o.ok)+len(o.failed) == 0 {
		return other
	}
	return outcome{o.ok.plus(other.ok...), o.failed.plus(other.failed...)}
}

// changed applies change to each state.
func (o outcome) changed(change func(state) state) outcome {
	var result outcome
	for _, s := range o.ok {
		result.ok = result.ok.plus(change(s))
	}
	for _, s := range o.failed {
		result.failed = result.failed.plus(change(s))
	}
	return result
}
