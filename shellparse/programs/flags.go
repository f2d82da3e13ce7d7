package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// Option is one flag of a command.
type Option struct {
	// Name is the flag as its row lists it; -5 has the Name "-N".
	Name string
	// Value is its value, or the second of a pair, if HasValue is set.
	Value    Word
	HasValue bool

	flagSpec
}

// countFlag is the Name of an Option such as -5.
const countFlag = "-N"

// arity says how a flag takes its value.
type arity int

const (
	noValue arity = iota
	attachedValue
	oneValue
	twoValues
)

// flagSpec is what a row says about one flag.
type flagSpec struct {
	row      *Program
	arity    arity
	op       action.Op
	note     string
	operands Operands
	choices  string
	chdir    bool
}

// flag looks name up in the row.
func (p *Program) flag(name string) (flagSpec, bool) {
	for i := range p.Flags {
		group := &p.Flags[i]
		for takes, list := range [...]string{noValue: group.Switches, attachedValue: group.Optional, oneValue: group.Values} {
			if listed(list, name) {
				return flagSpec{row: p, arity: arity(takes), op: group.Op, note: group.Note, operands: group.Operands}, true
			}
		}
	}
	spec := flagSpec{row: p, arity: oneValue}
	switch {
	case listed(p.Switches, name):
		spec.arity = noValue
	case listed(p.Values, name):
	case listed(p.Optional, name):
		spec.arity = attachedValue
	case listed(p.Pairs, name):
		spec.arity = twoValues
	case listed(p.Lists, name):
		spec.op = action.List
	case listed(p.Reads, name):
		spec.op = action.Read
	case listed(p.Writes, name):
		spec.op = action.Replace
	case listed(p.Runs, name):
		spec.op = action.Run
	case listed(p.Chdir, name):
		spec.chdir = true
	default:
		spec.choices = valueIn(p.Choices, name)
		return spec, spec.choices != ""
	}
	return spec, true
}

// family returns the entry of Switches, such as -W*, that stands for word.
func (p *Program) family(word string) (string, bool) {
	if !strings.Contains(p.Switches, "*") {
		return "", false
	}
	for entry := range strings.FieldsSeq(p.Switches) {
		if stem, ok := strings.CutSuffix(entry, "*"); ok && strings.HasPrefix(word, stem) {
			return entry, true
		}
	}
	return "", false
}

// parser sorts a command's words into subcommands, options and operands.
type parser struct {
	// rows are the program's row and those of the subcommands met so far.
	rows []*Program
	rest []Word
	// flagsFirst reads the words as BSD's getopt does.
	flagsFirst bool

	// subcommands are where those stand among the words.
	subcommands []int

	options  []Option
	operands []Word
	dashes   int
	// unclear is the first thing that was not understood.
	unclear string
	// permuted says that a flag came after an operand.
	permuted bool
	// help says that the command only asks for help or the version.
	help bool
}

func parse(row *Program, args []Word, flagsFirst bool) *parser {
	p := &parser{rows: []*Program{row}, rest: args, flagsFirst: flagsFirst, dashes: -1}
	for len(p.rest) > 0 && !p.asksForHelp() {
		row := p.row()
		if row.is(Raw) {
			break
		}
		word := p.rest[0]
		if word.Is("--") {
			p.rest, p.dashes = p.rest[1:], len(p.operands)
			break
		}
		if start := word.start(); len(start) > 1 && start[0] == '-' && !word.Splits {
			p.rest = p.rest[1:]
			p.permuted = p.permuted || len(p.operands) > 0
			p.readFlag(word)
			continue
		}
		if sub := find(row.Sub, word.Text); sub != nil && !word.Unknown && len(p.operands) == 0 {
			p.subcommands = append(p.subcommands, len(args)-len(p.rest))
			p.rows, p.rest = append(p.rows, sub), p.rest[1:]
			continue
		}
		if word.MayBeFlag() {
			p.doubtWord(word)
		}
		if flagsFirst || row.is(FlagsFirst) || row.Operands == Wrapped {
			break
		}
		p.operands, p.rest = append(p.operands, word), p.rest[1:]
	}
	p.operands = append(p.operands, p.rest...)
	return p
}

func (p *parser) row() *Program { return p.rows[len(p.rows)-1] }

func (p *parser) asksForHelp() bool {
	if len(p.rest) == 1 && len(p.options) == 0 && len(p.operands) == 0 && p.unclear == "" && !p.row().is(NoHelp) {
		if len(p.rows) == 1 {
			p.help = p.rest[0].Is("--help --version")
		} else {
			p.help = p.rows[0].is(SubHelp) && p.rest[0].Is("--help")
		}
	}
	return p.help
}

// inScope reports whether row's flags count for the subcommand that has been reached.
func (p *parser) inScope(row *Program) bool { return row == p.row() || row.is(Shared) }

func (p *parser) lookUp(name string) (flagSpec, bool) {
	for _, row := range slices.Backward(p.rows) {
		if p.inScope(row) {
			if spec, ok := row.flag(name); ok {
				return spec, true
			}
		}
	}
	return flagSpec{}, false
}

func (p *parser) readFlag(word Word) {
	text := word.start()
	_, whole := word.shape()
	singleDash := slices.ContainsFunc(p.rows, func(row *Program) bool { return row.is(SingleDash) && p.inScope(row) })

	name, _, attached := strings.Cut(text, "=")
	if certain := !word.Unknown || attached && len(name) < len(word.Prefix); certain && (len(name) > 2 || !attached || singleDash) {
		spec, ok := p.lookUp(name)
		valueAt := len(name) + 1
		if !ok && singleDash && strings.HasPrefix(name, "--") {
			name = name[1:]
			spec, ok = p.lookUp(name)
		}
		if ok && (!attached || spec.arity != noValue) {
			p.take(Option{Name: name, Value: word.after(min(valueAt, len(text))), HasValue: attached, flagSpec: spec})
			return
		}
	}
	if whole && p.row().is(Counts) && isDigits(text[1:]) {
		p.options = append(p.options, Option{Name: countFlag, Value: word.after(1), HasValue: true, flagSpec: flagSpec{row: p.row()}})
		return
	}
	for _, row := range slices.Backward(p.rows) {
		if entry, ok := row.family(text); ok && p.inScope(row) {
			p.options = append(p.options, Option{Name: entry, Value: word.after(len(entry) - 1), HasValue: true, flagSpec: flagSpec{row: row}})
			return
		}
	}
	if singleDash || text[1] == '-' {
		p.doubtFlag(word, name)
		return
	}
	p.readBundle(word)
}

// readBundle reads short flags such as -rn or -A3.
func (p *parser) readBundle(word Word) {
	text := word.Text
	if word.Unknown {
		text = word.Prefix
	}
	for i := 1; i < len(text); i++ {
		name := "-" + text[i:i+1]
		spec, ok := p.lookUp(name)
		if !ok {
			p.doubtFlag(word, name)
			continue
		}
		option := Option{Name: name, flagSpec: spec}
		if spec.arity == noValue {
			p.options = append(p.options, option)
			continue
		}
		option.Value, option.HasValue = word.after(i+1), word.Unknown || i+1 < len(text)
		if word.Unknown && option.Value.start() == "" && spec.arity != attachedValue {
			p.doubtWord(word) // were it empty, the flag would take the next word instead
		}
		p.take(option)
		return
	}
	if word.Unknown {
		p.doubtWord(word)
	}
}

// take records an option, with the values that follow it.
func (p *parser) take(option Option) {
	wanted := option.arity - attachedValue
	if option.HasValue {
		wanted--
	}
	for ; wanted > 0; wanted-- {
		if len(p.rest) == 0 {
			p.doubt("the flag " + option.Name + " lacks its value")
			return
		}
		option.Value, option.HasValue, p.rest = p.rest[0], true, p.rest[1:]
		if option.Value.Splits {
			p.doubtWord(option.Value)
		}
	}
	if option.choices != "" && (option.Value.Unknown || !slices.Contains(strings.Split(option.choices, ","), option.Value.Text)) {
		p.doubt("the value " + option.Value.Text + " of " + option.Name + " is not known")
	}
	p.options = append(p.options, option)
}

func (p *parser) doubtFlag(word Word, name string) {
	switch {
	case word.Unknown:
		p.doubtWord(word)
	case !p.row().is(AnyFlags):
		p.doubt("the flag " + name + " is not known")
	}
}

func (p *parser) doubtWord(word Word) {
	if !p.row().is(RunTimeWords) {
		p.doubt(word.Text + " is known only at run time, and could be any flag")
	}
}

// doubt records what is not understood. The first doubt is enough to tell the user.
func (p *parser) doubt(note string) {
	if p.unclear == "" {
		p.unclear = note
	}
}
