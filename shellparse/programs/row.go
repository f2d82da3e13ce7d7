package programs

import (
	"strings"

	"automode/action"
)

// Program is one row of a table: a program, or one of its subcommands. Rows are static data, and
// every list in them is a string of words separated by single spaces or line breaks, so that the
// tables cost nothing at start-up.
//
//	{Name: "sort", Switches: "-b -f", Values: "-k -t", Writes: "-o --output", Operands: Read}
//
// Flags are read as getopt reads them: -ab is -a -b, a value may follow or be attached (-k2,
// --key=2), flags may come after operands, and -- ends them. A listed flag such as -name is matched
// whole before it is taken for a bundle. A flag that no field lists makes the command opaque.
type Program struct {
	// Name lists the names that it goes by. A subcommand's first name is the one in its kind.
	Name string

	// Switches take no value and do nothing of note. One that ends in * stands for every word that
	// starts that way, as in -W* or --no-*.
	Switches string
	// Values take a value that is only text: a number, a pattern, a format.
	Values string
	// Optional take such a value only when it is attached, as in --color=auto or -U3.
	Optional string
	// Pairs take two such values.
	Pairs string
	// Choices take a value from a fixed set: "--reporter=dot,json -p=no:warnings".
	Choices string
	// Lists, Reads, Writes and Runs take a path that is listed, read, replaced or run as code.
	Lists, Reads, Writes, Runs string
	// Chdir take the directory that the program works in. Every other path starts there.
	Chdir string
	// Flags are those that change what the program does.
	Flags []Flag

	Style Style
	// Operands says what is done with the words that are not flags, after the first Skip of them,
	// which are only text. If Max is set, more than Max operands in all make the command opaque.
	Operands  Operands
	Skip, Max int

	// Sub are the subcommands, chosen by the first operand. If that names none of them, the command
	// is opaque unless this row has Operands, Op or Code of its own. So it is with no operand at
	// all, unless the row has one of those, Routine, or the style Bare.
	Sub []Program

	// Routine marks the project's own tooling. The command gets its kind, and a Run effect on the
	// directory that it works in.
	Routine bool
	// Op and Note describe an effect that the command always has. Unless the row is Routine it can
	// never be approved, so it need list only the flags that take values or name files.
	Op   action.Op
	Note string

	// Code adds what the fields cannot say. It runs after they have taken effect, for the row that
	// was chosen, and must then see to the operands itself if Operands is left out.
	Code func(*Call)
	// Setup runs for this row whichever subcommand was chosen, outermost row first and before any
	// effect is worked out. It sees the flags that this row lists.
	Setup func(*Call)
}

// Flag is a group of flags that change what a program does.
type Flag struct {
	// Switches take no value, Values take one, and Optional take one only when it is attached.
	Switches, Values, Optional string
	// Op and Note describe the effect that they add, if any. Where Op acts on a path, that is the
	// flag's value, or else the working directory; otherwise the value is the effect's Target.
	Op   action.Op
	Note string
	// Operands, if set, replaces the row's: --write turns Read into Edit.
	Operands Operands
}

// Operands is what a program does with its operands.
type Operands uint8

// The uses of operands. The zero value accepts none.
const (
	Text    Operands = iota + 1 // they are only text
	List                        // files whose names, sizes, counts or checksums are shown
	Read                        // files whose contents are shown; - is the standard input
	Edit                        // files changed in place, in ways that are not seen
	Append                      // files created or added to
	Replace                     // files created or truncated
	MakeDir                     // directories created
	Delete                      // files removed
	Run                         // files or directories of code that is run
	Target                      // what the row's Op reaches
	Wrapped                     // a command to run, whose first word ends the flags
)

// Style is a set of departures from the usual way of reading arguments.
type Style uint16

// The styles.
const (
	// SingleDash is for long flags with one dash, as in Go: nothing is bundled, a value follows or
	// comes after =, and --flag is -flag.
	SingleDash Style = 1 << iota
	// Counts accepts -5.
	Counts
	// FlagsFirst makes the first operand end the flags, as it does for an interpreter.
	FlagsFirst
	// Permutes says that every version of a system utility takes flags after operands. Without it
	// such a command is read both as GNU and as BSD would. Git and the toolchains need not say so.
	Permutes
	// Shared lets this row's flags also come after its subcommands, whose own flags are tried first.
	Shared
	// Bare says that a row with Sub is harmless when no subcommand is given.
	Bare
	// Recurses makes an operand that is a directory stand for all that lies beneath it.
	Recurses
	// RunTimeWords accepts words that are known only at run time anywhere, since no flag that they
	// could turn into does harm.
	RunTimeWords
	// AnyFlags takes every flag that is not listed for a switch.
	AnyFlags
	// Raw reads no flags: every word is an operand, for Code to read.
	Raw
	// NoHelp says that a lone --help or --version may run code, and is to be read as any other flag.
	NoHelp
	// SubHelp says that a lone --help after any of this program's subcommands only prints help.
	SubHelp
)

func (p *Program) is(style Style) bool { return p.Style&style != 0 }

// neverApproved reports whether the row's own effect sends it to review whatever its flags are.
func (p *Program) neverApproved() bool { return p.Op != "" && !p.Routine && !actsOnPath(p.Op) }

// actsOnPath reports whether op is done to a file.
func actsOnPath(op action.Op) bool {
	return op == action.List || op == action.Read || op == action.Run || op.Writes()
}

// find returns the row that goes by name, or nil.
func find(rows []Program, name string) *Program {
	for i := range rows {
		if listed(rows[i].Name, name) {
			return &rows[i]
		}
	}
	return nil
}

// listed reports whether word is one of the words of list.
func listed(list, word string) bool {
	if word == "" || strings.ContainsAny(word, " \n\t") {
		return false
	}
	for from := 0; ; {
		at := strings.Index(list[from:], word)
		if at < 0 {
			return false
		}
		start, end := from+at, from+at+len(word)
		if (start == 0 || list[start-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return true
		}
		from = start + 1
	}
}

// valueIn returns the value for key in a list of words of the form key=value, or else "".
func valueIn(list, key string) string {
	for entry := range strings.FieldsSeq(list) {
		if name, value, _ := strings.Cut(entry, "="); name == key {
			return value
		}
	}
	return ""
}
