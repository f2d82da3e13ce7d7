package programs

import (
	"strconv"
	"strings"

	"automode/action"
)

// writerPrograms make, change and remove files.
var writerPrograms = []Program{
	{Name: "mkdir gmkdir", Switches: "-p -v --parents --verbose", Values: "-m --mode", Code: makeDirs},
	{Name: "rm grm", Switches: "-d -f -i -I -r -R -v -x --dir --force --no-preserve-root --one-file-system --preserve-root --recursive --verbose", Code: remove},
	{Name: "rmdir", Switches: "-v --ignore-fail-on-non-empty --verbose", Operands: Delete},
	{Name: "unlink", Operands: Delete},
	{Name: "trash trash-put", Switches: "-f -r -v", Style: Recurses, Operands: Delete},
	{Name: "shred", Switches: "-f -u -v -x -z --force --remove --verbose --zero", Values: "-n -s --iterations --size", Operands: Replace, Code: shred},
	{Name: "tee", Switches: "-a -i -p --append --ignore-interrupts", Code: tee},
	{Name: "touch gtouch", Switches: "-a -c -h -m --no-create", Values: "-d -t --date", Lists: "-r --reference", Code: touch},
	{Name: "truncate", Switches: "-c --no-create", Values: "-s --size", Lists: "-r --reference", Operands: Replace},
	{Name: "sponge", Operands: Replace, Flags: []Flag{{Switches: "-a", Operands: Append}}},
	{Name: "mktemp gmktemp", Switches: "-d -q -t -u --directory --dry-run --quiet", Values: "-p --suffix", Optional: "--tmpdir", Style: Permutes, Max: 1, Code: makeTemporary},
	{
		Name: "cp gcp", Values: "-t --target-directory", Optional: "--preserve --reflink --update", Code: copyFiles,
		Switches: `-a -c -d -f -H -i -L -n -p -P -r -R -T -u -v -x -X --archive --dereference --force --no-clobber --no-dereference
			--no-preserve=* --no-target-directory --recursive --verbose`,
	},
	{Name: "mv gmv", Switches: "-f -i -n -T -u -v --force --no-clobber --no-target-directory --verbose", Values: "-t --target-directory", Code: moveFiles},
	{
		Name: "ln gln", Values: "-t --target-directory", Code: linkFiles,
		Switches: "-f -h -n -r -s -T -v --force --no-dereference --no-target-directory --relative --symbolic --verbose",
	},
	{Name: "install ginstall", Switches: "-c -C -d -D -p -v --directory --verbose", Values: "-m -t --mode --target-directory", Code: install},
	{Name: "chmod gchmod", Style: Raw, Code: changeMode},
	{Name: "chown chgrp", Switches: "-R --recursive", Op: action.Change, Note: "changes who owns files", Code: changeOwner},
	{Name: "chattr chflags setfacl setcap", Op: action.Change, Note: "changes the attributes of files", Operands: Target},
	{Name: "dd", Style: Raw, Code: dd},
	{Name: "dos2unix unix2dos", Switches: "-k -q", Operands: Edit},
	{
		Name: "patch", Switches: "--dry-run", Values: "-F -p --fuzz --strip", Reads: "-i --input", Writes: "-o -r --output", Chdir: "-d --directory", Max: 2, Code: patch,
		Op: action.Opaque, Note: "it changes whichever files the patch names",
	},
}

func remove(c *Call) {
	for _, file := range c.Operands {
		c.TouchTree(action.Delete, c.treeIf(c.Has("-r -R --recursive"), file), file)
	}
}

func shred(c *Call) {
	if c.Has("-u --remove") {
		c.Touch(action.Delete, c.Operands...)
	}
}

func makeDirs(c *Call) {
	c.checkModeFlag()
	for _, dir := range c.Operands {
		if c.Has("-p --parents") {
			c.makeParents(dir)
		}
		c.Touch(action.MakeDir, dir)
	}
}

// makeParents records the directories above file that are not there yet.
func (c *Call) makeParents(file Word) {
	if file.Unknown {
		return
	}
	name := strings.TrimRight(file.Text, "/")
	for i := 1; i < len(name); i++ {
		if parent := (Word{Text: name[:i]}); name[i] == '/' && name[i-1] != '/' && !c.Resolve(parent).Exists {
			c.Touch(action.MakeDir, parent)
		}
	}
}

func tee(c *Call) {
	op := action.Replace
	if c.Has("-a --append") {
		op = action.Append
	}
	for _, file := range c.Operands {
		c.Add(action.Effect{Op: op, Path: c.Path(file), Text: c.Stdin.Text, Unseen: !c.Stdin.Known})
	}
}

func touch(c *Call) {
	for _, file := range c.Operands {
		c.Add(action.Effect{Op: action.Append, Path: c.Path(file)})
	}
}

// makeTemporary stands in a name that is not taken for the one that will be chosen.
func makeTemporary(c *Call) {
	template, inTemporaryDir := Word{Text: "tmp.XXXXXXXXXX"}, true
	if len(c.Operands) > 0 {
		template, inTemporaryDir = c.Operands[0], c.Has("-p -t --tmpdir")
	}
	dir, given := c.Value("-p --tmpdir")
	if variable, set := c.Env["TMPDIR"]; set && given {
		c.Opaque("TMPDIR and a flag both name its directory")
	} else if set {
		dir = variable
	} else if !given {
		dir = Word{Text: "/tmp"}
	}
	suffix, _ := c.Value("--suffix")
	if template.Unknown || suffix.Unknown || inTemporaryDir && (dir.Unknown || dir.Text == "") {
		c.Touch(action.Append, Word{Text: template.Text, Unknown: true})
		return
	}
	name := template.Text + suffix.Text
	if inTemporaryDir {
		name = strings.TrimSuffix(dir.Text, "/") + "/" + name
	}
	name = c.freshName(name)
	switch file := (Word{Text: name}); {
	case c.Has("-u --dry-run"):
		return
	case c.Has("-d --directory"):
		c.Touch(action.MakeDir, file)
	default:
		c.Add(action.Effect{Op: action.Replace, Path: c.Path(file)})
	}
	// Where it may fail, the name may be empty, and "$dir/"* is then everything. BSD fills in only final Xs.
	if strings.HasSuffix(template.Text, "XXX") && suffix.Text == "" && c.Resolve(Word{Text: parentOf(name)}).IsDir {
		c.print(name + "\n")
	}
}

// freshName returns a variant of name that no file has, not even one that this call has made.
func (c *Call) freshName(name string) string {
	fresh := name
	for n := 2; ; n++ {
		if path := c.Resolve(Word{Text: fresh}); !path.Exists || !path.Known() || n > 1000 {
			return fresh
		}
		fresh = name + strconv.Itoa(n)
	}
}

func dd(c *Call) {
	output := action.Effect{Op: action.Replace, Unseen: true}
	for _, operand := range c.Operands {
		key, _, found := strings.Cut(operand.start(), "=")
		switch {
		case !found || operand.Splits || !listed("if of bs ibs obs count skip seek iseek oseek conv iflag oflag status", key):
			c.Opaque("the operand " + operand.Text + " is not understood")
		case key == "if":
			c.Touch(action.Read, operand.after(len("if=")))
		case key == "of":
			output.Path = c.Path(operand.after(len("of=")))
			c.Add(output)
		}
	}
}
