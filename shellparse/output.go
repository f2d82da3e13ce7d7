package shellparse

import (
	"slices"
	"strings"

	"automode/shellparse/programs"
)

// output is what a command prints. Where that is unknown, Text is as much as can be seen of it.
type output struct {
	value
	names *programs.FileSet
}

// capture collects what is printed into a pipe, a file or a substitution. A nil one collects nothing.
type capture struct {
	writes  []output
	spoiled bool
}

// write records that the command printed something in state s.
func (c *capture) write(printed output, s state) state {
	if c == nil || printed == (output{}) {
		return s
	}
	c.writes = append(c.writes, printed)
	if s.printed >= 0 {
		s.printed++
	}
	return s
}

// spoil records that more may be printed than was seen, or less.
func (c *capture) spoil() {
	if c != nil {
		c.spoiled = true
	}
}

// result is all that was printed, given how many of the writes lie on every path.
func (c *capture) result(printed int) output {
	exact := !c.spoiled && printed == len(c.writes)
	if exact && len(c.writes) == 1 {
		return c.writes[0]
	}
	values := make([]value, len(c.writes))
	for i, write := range c.writes {
		values[i] = write.value
	}
	all := concat(values)
	if !exact || all.Unknown {
		all = unknown(all.Text)
	}
	// As in $(grep -c x file || echo 0).
	if all.Unknown && !c.spoiled && len(values) > 0 && !slices.ContainsFunc(values, func(v value) bool { return v.Splits || !v.isNumeric() }) {
		all.Sample = strings.Repeat("\n1", len(values))[1:]
	}
	return output{value: all}
}

// captured walks run in a subshell, and returns what it prints.
func (w walker) captured(s state, run func(walker, state) outcome) output {
	w.stdout, s.printed = &capture{}, 0
	return w.stdout.result(w.subshell(s, run).printed)
}

// pipe is the input of the command that o is piped into.
func (o output) pipe() programs.Input {
	return programs.Input{Present: true, Piped: true, Known: !o.Unknown, Text: o.Text, Names: o.names}
}

// unknownInput forgets what input holds.
func unknownInput(input programs.Input) programs.Input {
	return programs.Input{Present: input.Present, Piped: input.Piped}
}

// printedBy returns what command prints.
func printedBy(command programs.Command, behavior programs.Behavior) output {
	printed := output{value: unknown(""), names: behavior.Names}
	switch program, args := command.Words[0], command.Words[1:]; {
	case behavior.Output != nil:
		if printed.Word = *behavior.Output; printed.Unknown {
			printed.Text = ""
		}
	case program.Is("true false :"):
		return output{}
	case program.Is("echo printf"):
		printed.Text = strings.ReplaceAll(strings.Join(programs.Texts(args), " "), `\n`, "\n") + "\n"
	case program.Is("cat") && len(args) == 0 && command.Stdin.Present:
		printed.Text, printed.Unknown = command.Stdin.Text, !command.Stdin.Known
	}
	return printed
}
