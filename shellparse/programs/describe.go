package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// family is the sort of program that a table holds.
type family uint8

const (
	utility   family = iota // comes with the system, in a GNU or a BSD version
	versioned               // the same everywhere
	toolchain               // the same everywhere, and a project may have its own copy
)

type table struct {
	rows   []Program
	family family
}

// tables lists the rows, the commonest first.
func tables() []table {
	return []table{
		{readerPrograms, utility},
		{printerPrograms, utility},
		{searchPrograms, utility},
		{languagePrograms, utility},
		{listerPrograms, utility},
		{gitPrograms, versioned},
		{writerPrograms, utility},
		{wrapperPrograms, utility},
		{queryPrograms, utility},
		{archivePrograms, versioned},
		{networkPrograms, versioned},
		{containerPrograms, versioned},
		{cloudPrograms, versioned},
		{databasePrograms, versioned},
		{systemPrograms, versioned},
		{agentPrograms, versioned},
		{npmPrograms, toolchain},
		{javascriptPrograms, toolchain},
		{goPrograms, toolchain},
		{pythonPrograms, toolchain},
		{checkerPrograms, toolchain},
		{rustPrograms, toolchain},
		{runnerPrograms, toolchain},
		{jvmPrograms, toolchain},
		{nativePrograms, toolchain},
		{rubyPrograms, toolchain},
		{phpPrograms, toolchain},
		{dotnetPrograms, toolchain},
		{otherLanguagePrograms, toolchain},
	}
}

// Rows returns the row of every known program.
func Rows() []Program {
	var rows []Program
	for _, table := range tables() {
		rows = append(rows, table.rows...)
	}
	return rows
}

func lookUp(name string) (*Program, family) {
	for _, table := range tables() {
		if row := find(table.rows, name); row != nil {
			return row, table.family
		}
	}
	return nil, 0
}

// Describe says what command does.
func Describe(command Command, world World) Behavior {
	if len(command.Words) == 0 {
		return Behavior{}
	}
	program := command.Words[0]
	c := &Call{Command: command, World: world, Name: program.Text, Dashes: -1, lookUp: lookUp}
	switch slash := strings.LastIndexByte(program.Text, '/'); {
	case program.Unknown:
		c.Opaque("the program is known only at run time")
	case slash >= 0:
		c.Name = program.Text[slash+1:]
		c.Spellings = [][]string{append([]string{c.Name}, Texts(command.Words[1:])...)}
		c.describeFile(program.Text[:slash])
	case !c.As(c.Name, command.Words[1:]):
		c.describeUnknown()
	}
	if c.IsOpaque() {
		c.Routine, c.Output, c.Names = "", nil, nil
	}
	return c.Behavior
}

// describeUnknown allows for a file system that ignores case, where RM is rm.
func (c *Call) describeUnknown() {
	if name := strings.TrimSuffix(strings.ToLower(c.Name), ".exe"); c.As(name, c.Words[1:]) {
		c.Spellings = append(c.Spellings, append([]string{name}, Texts(c.Words[1:])...))
	}
	c.Opaque("the program is not known")
}

// systemDirs are where a program of a known name is that program.
const systemDirs = `/bin /sbin /usr/bin /usr/sbin /usr/local/bin /usr/local/sbin /usr/local/go/bin /opt/homebrew/bin
/opt/homebrew/sbin /opt/local/bin /home/linuxbrew/.linuxbrew/bin /run/current-system/sw/bin /snap/bin`

// describeFile describes a program that is named by its path, in dir.
func (c *Call) describeFile(dir string) {
	program, args := c.Words[0], c.Words[1:]
	if listed(systemDirs, dir) && c.As(c.Name, args) {
		return
	}
	file := c.Resolve(program)
	if _, family := c.lookUp(c.Name); family == toolchain && isProjectTool(c, file) {
		c.File = file
		c.As(c.Name, args)
		c.alsoRunsProject(c.Name) // whatever it is asked to do, the file is the project's code
		return
	}
	if text, ok := c.scriptText(file); ok && hasShellShebang(text) {
		c.runScript(program, text, args)
		return
	}
	// It may well be a copy of the program whose name it has, and deny rules must see that.
	if c.As(c.Name, args) {
		c.Bodies, c.Output, c.Names = nil, nil, nil
	}
	c.Touch(action.Run, program)
	c.Opaque("it runs the file " + program.Text)
}

// scriptText returns the text of a script in the workspace or a temporary directory.
func (c *Call) scriptText(file action.Path) (string, bool) {
	if file.Area != action.Workspace && file.Area != action.Temporary || file.Protection.Has(action.Secret) {
		return "", false
	}
	text, err := c.Disk.ReadFile(file.Real)
	return string(text), err == nil && !slices.Contains(text, 0)
}

// runScript records that the shell script in file, whose text is given, runs with args.
func (c *Call) runScript(file Word, text string, args []Word) {
	c.Touch(action.Read, file)
	c.Bodies = append(c.Bodies, Script{Source: file.Text, Text: text, Dir: c.Dir, Args: append([]Word{file}, args...)})
}

// posixShells read the language that the caller analyses.
const posixShells = "sh bash zsh dash ash ksh"

// hasShellShebang reports whether the kernel would hand text to a shell, with no flag that matters.
func hasShellShebang(text string) bool {
	line, _, _ := strings.Cut(text, "\n")
	line, ok := strings.CutPrefix(line, "#!")
	words := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' })
	if !ok || len(words) == 0 {
		return false
	}
	slash := strings.LastIndexByte(words[0], '/')
	if slash < 0 || !listed(systemDirs, words[0][:slash]) {
		return false
	}
	name, flags := words[0][slash+1:], words[1:]
	if name == "env" && len(flags) > 0 {
		name, flags = flags[0], flags[1:]
	}
	return listed(posixShells, name) && !slices.ContainsFunc(flags, func(flag string) bool {
		return flag[0] != '-' || strings.Trim(flag, "-euxv") != ""
	})
}
