package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// wrapperPrograms run a command, or shell text, that they are given.
var wrapperPrograms = []Program{
	{Name: "timeout gtimeout", Switches: "-f -p -v --foreground --preserve-status --verbose", Values: "-k -s --kill-after --signal", Skip: 1, Operands: Wrapped},
	{
		Name: "env", Switches: "-0 -v --null", Values: "-u --unset", Chdir: "-C --chdir", Style: FlagsFirst, Code: env,
		Flags: []Flag{
			{Switches: "-i --ignore-environment", Op: action.Opaque, Note: "clears the environment"},
			{Values: "-P -S --split-string", Op: action.Opaque, Note: "chooses the command in a way that is not followed"},
		},
	},
	{Name: posixShells, Style: Raw, Code: shell},
	{
		Name: "xargs gxargs", Switches: "-0 -r -t -x --no-run-if-empty --null --verbose", Optional: "-i --replace", Reads: "-a --arg-file",
		Values: "-d -I -L -n -P -s --delimiter --max-args --max-chars --max-procs", Style: FlagsFirst, Code: xargs,
	},
	{Name: "time gtime", Switches: "-h -l -p -q -v --portability --verbose", Values: "-f --format", Writes: "-o --output", Operands: Wrapped},
	{Name: "nice", Values: "-n --adjustment", Style: Counts, Operands: Wrapped},
	{Name: "nohup chronic unbuffer", Operands: Wrapped},
	{Name: "stdbuf gstdbuf", Values: "-e -i -o --error --input --output", Operands: Wrapped},
	{Name: "setsid", Switches: "-f -w --fork --wait", Operands: Wrapped},
	{Name: "ionice", Switches: "-t", Values: "-c -n --class --classdata", Operands: Wrapped},
	{Name: "taskset", Switches: "-c --cpu-list", Skip: 1, Operands: Wrapped},
	{Name: "caffeinate", Switches: "-d -i -m -s -u", Values: "-t -w", Operands: Wrapped},
	{Name: "arch", Switches: "-arm64 -x86_64", Style: SingleDash, Operands: Wrapped},
	{Name: "xvfb-run", Switches: "-a --auto-servernum", Values: "-n --server-num", Operands: Wrapped, Flags: []Flag{
		{Values: "-s --server-args", Op: action.Opaque, Note: "configures the X server"},
	}},
	{Name: "watch", Switches: "-b -c -e -g -t -x --color --exec --no-title", Values: "-n --interval", Optional: "-d --differences", Style: FlagsFirst, Code: watch},
	{Name: "flock", Switches: "-n -o -s -u -x --exclusive --nonblock --shared", Values: "-E -w --timeout --wait", Style: FlagsFirst, Code: flock},
	{
		Name: "sudo doas pkexec run0", Values: "-C -g -h -p -r -R -t -T -u -U --group --prompt --user", Chdir: "-D --chdir", Style: FlagsFirst, Code: sudo,
		Op: action.Change, Note: "acts as another user, by default root",
	},
	{Name: "su runuser", Values: "-c -g -s -u --command --shell", Op: action.Change, Note: "acts as another user, by default root", Code: commandFlag},
	{Name: "script", Values: "-c --command", Op: action.Opaque, Note: "it records a terminal session in a file", Code: recordSession},
	{Name: "xcrun", Values: "-sdk --sdk --toolchain", Operands: Wrapped, Op: action.Opaque, Note: "it chooses which program runs"},
	{Name: "dotenv dotenvx aws-vault infisical", Code: wrapAfterDashes, Op: action.Opaque, Note: "it gives a command secrets"},
	{Name: "nix-shell", Values: "--run --command", Code: commandFlag, Op: action.Opaque, Note: "it may download and run packages"},
	{Name: "chroot", Values: "--groups --userspec", Skip: 1, Operands: Wrapped, Op: action.Opaque, Note: "it changes what paths mean"},
	{Name: "unshare nsenter", Values: "-G -S -t --target", Operands: Wrapped, Op: action.Opaque, Note: "it changes what paths mean"},
	{Name: "strace ltrace", Values: "-a -e -E -p -P -s -u", Writes: "-o", Operands: Wrapped, Op: action.Opaque, Note: "it can see and change what a process does"},
	{Name: "busybox toybox", Operands: Wrapped, Op: action.Opaque, Note: "its programs take flags of their own"},
	{Name: "proxychains proxychains4 torsocks fakeroot", Values: "-f", Operands: Wrapped, Op: action.Opaque, Note: "it loads a library into the command"},
	{Name: "parallel", Values: "-a -I -j -n -N --jobs", Style: FlagsFirst, Code: parallel, Op: action.Opaque, Note: "it builds commands at run time"},
	{
		Name: "hyperfine", Values: "-c -m -M -p -r -s -S -w --cleanup --max-runs --min-runs --prepare --runs --setup --shell --warmup", Code: hyperfine,
		Writes: "--export-csv --export-json --export-markdown", Op: action.Opaque, Note: "it builds commands at run time",
	},
	{Name: "fish csh tcsh nu", Values: "-c --command", Op: action.Opaque, Note: "its language is not analysed", Code: commandFlag},
	{Name: "pwsh powershell powershell.exe pwsh.exe cmd cmd.exe osascript", Op: action.Opaque, Note: "its language is not analysed"},
}

// assignments splits the leading words of the form NAME=value from the command that follows them.
func assignments(words []Word) (map[string]Word, []Word) {
	variables := map[string]Word{}
	for len(words) > 0 && !words[0].Splits {
		certain := words[0].Text
		if words[0].Unknown {
			certain = words[0].Prefix
		}
		name, _, found := strings.Cut(certain, "=")
		if !found {
			break
		}
		variables[name], words = words[0].after(len(name)+1), words[1:]
	}
	return variables, words
}

func env(c *Call) {
	args := c.Operands
	if len(args) > 0 && args[0].Is("-") {
		c.Opaque("- clears the environment")
		args = args[1:]
	}
	variables, command := assignments(args)
	for _, name := range c.Values("-u --unset") {
		if _, set := variables[name.Text]; !set {
			variables[name.Text] = Word{}
		}
	}
	if text, given := c.Value("-S --split-string"); given {
		c.runText("env -S", append([]Word{text}, args...))
		return
	}
	if len(command) == 0 {
		c.showsEnvironment()
	}
	c.Wrap(command, variables)
}

// showsEnvironment records a dump of environment variables, as a read of the file that holds them.
func (c *Call) showsEnvironment() {
	c.Add(action.Effect{Op: action.Read, Path: action.Path{Name: "/proc/self/environ"}, Note: "shows environment variables"})
}

func sudo(c *Call) {
	variables, command := assignments(c.Operands)
	c.Wrap(command, variables)
}

// runText records that words, joined by spaces, are run as shell text.
func (c *Call) runText(source string, words []Word) {
	if at := slices.IndexFunc(words, unknown); at >= 0 {
		c.Opaque("the code in " + words[at].Text + " is known only at run time")
		c.Add(RunsUnseen(words[at].Text))
		texts := Texts(words)
		for i, text := range texts {
			texts[i] = strings.Trim(text, `"'`)
		}
		c.Inline = append(c.Inline, Script{Source: source, Text: strings.Join(texts, " "), Rough: true})
	} else if len(words) > 0 {
		c.Inline = append(c.Inline, Script{Source: source, Text: strings.Join(Texts(words), " "), Dir: c.Dir})
	}
}

// recordSession is for script, which takes its command after the file on BSD.
func recordSession(c *Call) {
	if len(c.Operands) > 1 {
		c.Wrap(c.Operands[1:], nil)
	}
	commandFlag(c)
}

func wrapAfterDashes(c *Call) { c.Wrap(c.afterDashes(), nil) }

func commandFlag(c *Call) {
	for _, text := range c.Values("-c --command --run") {
		c.runText(c.Name+" -c", []Word{text})
	}
}

// watch runs its command again and again, so only the first run finds the disk as it is now.
func watch(c *Call) {
	c.Opaque("it repeats the command for ever")
	if c.Has("-x --exec") {
		c.Wrap(c.Operands, nil)
	} else {
		c.runText("watch", c.Operands)
	}
}

func flock(c *Call) {
	if len(c.Operands) < 2 {
		return // it locks a descriptor
	}
	c.Add(action.Effect{Op: action.Append, Path: c.Path(c.Operands[0])})
	if command := c.Operands[1:]; command[0].Is("-c --command") {
		c.runText("flock -c", command[1:])
	} else {
		c.Wrap(command, nil)
	}
}

func parallel(c *Call) {
	command := c.Operands
	if at := slices.IndexFunc(command, func(word Word) bool { return strings.HasPrefix(word.Text, ":::") }); at >= 0 {
		command = command[:at]
	}
	c.runText("parallel", command)
}

func hyperfine(c *Call) {
	for _, text := range append(c.Values("-c -p -s --cleanup --prepare --setup"), c.Operands...) {
		c.runText("hyperfine", []Word{text})
	}
}
