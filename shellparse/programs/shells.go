package programs

import (
	"strings"

	"automode/action"
)

// shell reads the arguments of sh and its kin.
func shell(c *Call) {
	letters, args := c.shellFlags()
	has := func(letter string) bool { return strings.Contains(letters, letter) }
	switch {
	case has("n") && !c.IsOpaque(): // it only checks the syntax, but quotes the lines at fault
		if !has("c") && len(args) > 0 {
			c.Touch(action.Read, args[0])
		}
	case has("c") && len(args) > 0:
		c.runText(c.Name+" -c", args[:1])
		c.Inline[len(c.Inline)-1].Args = args[1:]
	case len(args) > 0 && !has("s"):
		if text, ok := c.scriptText(c.Resolve(args[0])); ok {
			c.runScript(args[0], text, args[1:])
			return
		}
		c.Touch(action.Run, args[0])
		c.Opaque("the script " + args[0].Text + " cannot be read now")
	default:
		// Even text that is known is not certain: a command in it can consume part of what follows.
		c.runInput()
		if c.Stdin.Known {
			c.Inline = append(c.Inline, Script{Source: "the input of " + c.Name, Text: c.Stdin.Text, Dir: c.Dir})
		}
	}
}

// runInput records that an interpreter takes its program from the standard input.
func (c *Call) runInput() {
	c.Opaque("it runs the code on its standard input")
	if c.Stdin.Present && !c.Stdin.Known {
		c.Add(RunsUnseen("its input"))
	}
}

// RunsUnseen is the effect of running code that exists only at run time.
func RunsUnseen(text string) action.Effect {
	return action.Effect{Op: action.Run, Path: UnknownPath(text)}
}

// shellFlags returns the letters of a shell's flags, and the words after them.
func (c *Call) shellFlags() (letters string, args []Word) {
	for args = c.Operands; len(args) > 0; {
		word := args[0]
		if word.Unknown || !strings.HasPrefix(word.Text, "-") && !strings.HasPrefix(word.Text, "+") {
			break
		}
		args = args[1:]
		switch {
		case word.Is("- --"):
			return letters, args
		case word.Is("--login --noprofile --norc --posix"):
			continue
		case word.Text[0] == '+' || strings.Trim(word.Text[1:], "celnosuvx") != "" || strings.Contains(word.Text[:len(word.Text)-1], "o"):
			c.Opaque("the flag " + word.Text + " is not known")
		}
		if strings.HasPrefix(word.Text, "--") {
			if word.Is("--init-file --rcfile") && len(args) > 0 {
				c.Touch(action.Run, args[0])
				args = args[1:]
			}
			continue
		}
		letters += word.Text[1:]
		if strings.ContainsAny(word.Text, "oO") && len(args) > 0 {
			if !args[0].Is("errexit nounset pipefail verbose xtrace") {
				c.Opaque("the option " + args[0].Text + " is not known")
			}
			args = args[1:]
		}
	}
	return letters, args
}
