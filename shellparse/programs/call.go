package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// Call is a command whose arguments have been read by its row, and what is known so far of its
// behaviour. A row's Code and Setup add to that.
type Call struct {
	// Command is the command as given, except that Dir follows Chdir.
	Command
	World
	Behavior

	// Name is the program's name without its directory.
	Name string
	// File is the project's own copy of the program, if the command named one by its path.
	File action.Path
	// Options are the flags of the chosen row, and those that rows above it share, in order.
	Options []Option
	// Operands are the other words, after the subcommands.
	Operands []Word
	// Dashes is the number of Operands that came before --, or -1 if there was no --.
	Dashes int

	rows []*Program
	// moved says that Dir is not where the caller resolves names from.
	moved bool
	// lookUp is the function of that name, which the tables could not refer to and stay static.
	lookUp func(name string) (*Program, family)
}

// Kind is the program with its subcommands: "go test".
func (c *Call) Kind() string {
	kind := c.Name
	for i := 1; i < len(c.rows); i++ {
		name, _, _ := strings.Cut(c.rows[i].Name, " ")
		kind += " " + name
	}
	return kind
}

// Has reports whether any of the flags in list was given.
func (c *Call) Has(list string) bool {
	return slices.ContainsFunc(c.Options, func(option Option) bool { return listed(list, option.Name) })
}

// hasOnly reports whether every flag that was given is in list.
func (c *Call) hasOnly(list string) bool {
	return !slices.ContainsFunc(c.Options, func(option Option) bool { return !listed(list, option.Name) })
}

// Values returns the values given to the flags in list, in order.
func (c *Call) Values(list string) []Word {
	var values []Word
	for _, option := range c.Options {
		if option.HasValue && listed(list, option.Name) {
			values = append(values, option.Value)
		}
	}
	return values
}

// Value returns the last value given to any of the flags in list.
func (c *Call) Value(list string) (Word, bool) {
	values := c.Values(list)
	if len(values) == 0 {
		return Word{}, false
	}
	return values[len(values)-1], true
}

// Chdir makes the program work in dir.
func (c *Call) Chdir(dir Word) { c.Dir, c.moved = c.Resolve(dir).Real, true }

// Resolve says where the file that word names is now, for code that must look at the disk.
func (c *Call) Resolve(word Word) action.Path {
	if word.Unknown {
		return action.Path{Name: word.Text, Exists: true}
	}
	return c.Disk.Resolve(c.Dir, word.Text)
}

// Path returns the file that word names, in the form that an effect needs.
func (c *Call) Path(word Word) action.Path {
	switch {
	case word.Unknown:
		return UnknownPath(word.Text)
	case !c.moved || isAbsolute(word.Text):
		return action.Path{Name: word.Text}
	case c.Dir == "":
		return UnknownPath(word.Text)
	case word.Text == ".":
		return action.Path{Name: c.Dir}
	default:
		return action.Path{Name: strings.TrimSuffix(c.Dir, "/") + "/" + word.Text}
	}
}

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 2 && name[1] == ':' && (name[2] == '/' || name[2] == '\\')
}

// here is the working directory.
func here() Word { return Word{Text: "."} }

// Add records effects.
func (c *Call) Add(effects ...action.Effect) { c.Effects = append(c.Effects, effects...) }

// Touch records op on each of files. What is written counts as unseen, and reading - is no effect.
func (c *Call) Touch(op action.Op, files ...Word) { c.TouchTree(op, nil, files...) }

// TouchTree is Touch for a program that goes on to what lies beneath a directory.
func (c *Call) TouchTree(op action.Op, tree *action.Tree, files ...Word) {
	for _, file := range files {
		if file.Is("-") && (op == action.Read || op == action.List) {
			continue
		}
		unseen := op == action.Edit || op == action.Append || op == action.Replace
		if effect := (action.Effect{Op: op, Path: c.Path(file), Tree: tree, Unseen: unseen}); !c.touchSet(effect, file.Among) {
			c.Add(effect)
		}
	}
}

// print records that the command prints exactly text.
func (c *Call) print(text string) { c.Output = &Word{Text: text} }

// printNumber records that the command prints one number.
func (c *Call) printNumber() {
	c.Output = &Word{Text: "$(" + c.Name + ")", Unknown: true, Sample: "1"}
}

// Note records an effect that is described in words. The target may be empty.
func (c *Call) Note(op action.Op, target, note string) {
	c.Add(action.Effect{Op: op, Target: target, Note: note})
}

// Opaque records that something is not understood. The note follows the command's kind and a colon.
func (c *Call) Opaque(note string) { c.Note(action.Opaque, "", c.Kind()+": "+note) }

// IsOpaque reports whether anything so far was not understood.
func (c *Call) IsOpaque() bool {
	return slices.ContainsFunc(c.Effects, func(effect action.Effect) bool { return effect.Op == action.Opaque })
}

// RunsProject marks the command as routine, of the given kind, and as running the project's code.
func (c *Call) RunsProject(kind string) {
	c.Routine = kind
	c.Touch(action.Run, here())
}

// Wrap records that the program runs words as a command, with its own directory and input.
func (c *Call) Wrap(words []Word, env map[string]Word) {
	if len(words) > 0 {
		c.Commands = append(c.Commands, Command{Words: words, Dir: c.Dir, Env: env, Stdin: c.Stdin})
	}
}

// As adds the behaviour of the known program name, run with args, as though it were this command:
// python -m pytest is pytest. It reports false, and adds nothing, if no row has that name.
func (c *Call) As(name string, args []Word) bool {
	row, family := c.lookUp(name)
	if row != nil {
		c.asRow(name, row, family, args)
	}
	return row != nil
}

// asRow is As for a row that no table lists.
func (c *Call) asRow(name string, row *Program, family family, args []Word) {
	inner := *c
	inner.Name, inner.Words, inner.rows = name, append(Literal(name), args...), nil
	inner.apply(row, family)
	c.Behavior = inner.Behavior
}
