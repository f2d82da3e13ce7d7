// Package programs says what one command does, given its words.
//
// Most programs are one row in a table. Proof is by allow-list: a program, flag or operand that no
// row accounts for yields an Opaque effect. The package knows no shell syntax; where a program runs
// other commands or shell text, it hands them back for the caller to analyse.
package programs

import (
	"automode/action"
	"automode/project"
)

// Word is one argument, after the shell has expanded it.
type Word struct {
	// Text is the value or, if that is Unknown, the source text.
	Text string
	// Unknown says that the value is known only at run time. The fields below tell what is certain.
	Unknown bool
	// Prefix is how the value starts. One that does not begin with "-" shows that it is no option.
	Prefix string
	// Splits says that it may become any number of words, and so any options.
	Splits bool
	// Sample is set when the unknown pieces are all plain numbers: it is the value with 1 for each.
	Sample string
	// Among is set when the value is exactly the name of one of these files or, if it Splits, of several.
	Among *FileSet
}

// Input is what a command finds on its standard input.
type Input struct {
	// Present is false when nothing is piped or redirected in.
	Present bool
	// Piped says that it is a pipe.
	Piped bool
	// Known says that the input is exactly Text.
	Known bool
	Text  string
	// Names is the Behavior.Names of the command that is piped in.
	Names *FileSet
}

// Command is a program about to run.
type Command struct {
	// Words starts with the program's name.
	Words []Word
	// Dir is the working directory, or empty if that is known only at run time.
	Dir string
	// Env holds the variables that this call has set for the program.
	Env   map[string]Word
	Stdin Input
	// Tooling is that of the Script that the command is in, however deeply.
	Tooling bool
}

// Disk is the file system as the command will find it, after the parts that come before it.
type Disk interface {
	// Resolve follows name from dir.
	Resolve(dir, name string) action.Path
	// ReadFile returns the text of a regular file. It fails if an earlier part may have changed the
	// file in a way that is not known.
	ReadFile(path string) ([]byte, error)
}

// World is what a command runs in.
type World struct {
	Disk    Disk
	Project *project.Project
	// ReadsRefs, if set, lets a command print a branch or tag as it is now, and is called when one does.
	ReadsRefs func()
}

// Script is shell text that a program runs.
type Script struct {
	// Source says where the text is from: a file's path, "package.json: test", or "sh -c".
	Source string
	Text   string
	// Dir is where it starts; empty means the command's own directory.
	Dir string
	// Args are $0, $1 and so on.
	Args []Word
	Env  map[string]Word
	// Rough says that Text is only the source of the code, with gaps that are filled at run time.
	Rough bool
	// Tooling says that the project declares this text as its way to build, test, lint or format.
	Tooling bool
}

// Behavior is what a command does.
type Behavior struct {
	// Effects need only Path.Name and From.Name, which the caller resolves from the command's
	// directory. For an operand that is Unknown, use UnknownPath.
	Effects []action.Effect
	// Routine is action.Part's.
	Routine string
	// Spellings are action.Part's.
	Spellings [][]string

	// Commands and Inline are given in the arguments: by a wrapper, xargs or find -exec, or by sh -c.
	// A Command's Dir is final, and its Env adds to the outer one.
	Commands []Command
	Inline   []Script
	// Bodies are the tasks and script files that it names, in the order in which they run.
	Bodies []Script
	// Code is the text of the scripts that it runs in other languages, for action.Part's Code.
	Code []action.Excerpt

	// Refills is the real path of a directory in which it may change any file without loss, as a
	// switch of branches does. Later parts of the command cannot rely on what lies there now.
	Refills string

	// Output is what it prints, where something is certain: pwd, mktemp, seq, wc -l. Text that is
	// known includes the final newline; a Sample does not.
	Output *Word
	// Names is set when all that it prints is names of files: find, grep -l.
	Names *FileSet
}

// runTimeMark starts the name of a path that is known only at run time. No file name can hold it.
const runTimeMark = "\x00"

// UnknownPath stands for a file that the text names only at run time.
func UnknownPath(text string) action.Path { return action.Path{Name: runTimeMark + text} }

// IsUnknownPath reports whether path came from UnknownPath, and returns its text.
func IsUnknownPath(path action.Path) (text string, unknown bool) {
	if path.Name != "" && path.Name[:1] == runTimeMark {
		return path.Name[1:], true
	}
	return path.Name, false
}
