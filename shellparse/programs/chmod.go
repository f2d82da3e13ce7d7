package programs

import (
	"strconv"
	"strings"

	"automode/action"
)

// changeMode reads its own arguments, since a mode such as -x looks like a flag.
func changeMode(c *Call) {
	args, recurses := c.Operands, false
	for len(args) > 0 && args[0].Is("-c -f -R -v -Rf -Rv -fR -vR --recursive --verbose --") {
		recurses = recurses || strings.ContainsAny(args[0].Text, "R") || args[0].Is("--recursive")
		args = args[1:]
	}
	if len(args) < 2 {
		c.Opaque("it has no file")
		return
	}
	c.checkMode(args[0])
	for _, file := range args[1:] {
		if file.MayBeFlag() || strings.HasPrefix(file.start(), "-") {
			c.Opaque(file.Text + " may be a flag")
		}
		c.TouchTree(action.Chmod, c.treeIf(recurses, file), file)
	}
}

func (c *Call) checkModeFlag() {
	for _, mode := range c.Values("-m --mode") {
		c.checkMode(mode)
	}
}

func (c *Call) checkMode(mode Word) {
	if mode.Unknown || !isModest(mode.Text) {
		c.Note(action.Change, "", "sets the mode "+mode.Text+", which may let others change files or gain rights")
	}
}

// isModest reports whether a mode lets nobody but the owner write, and sets no special bit.
func isModest(mode string) bool {
	if bits, err := strconv.ParseUint(mode, 8, 16); err == nil {
		return bits&^0o755 == 0
	}
	for clause := range strings.SplitSeq(mode, ",") {
		rest := strings.TrimLeft(clause, "ugoa")
		who := clause[:len(clause)-len(rest)]
		if rest == "" || !strings.ContainsAny(rest[:1], "+-=") || strings.Trim(rest[1:], "rwxX") != "" {
			return false
		}
		// Where nobody is named, the umask keeps others from writing.
		if rest[0] != '-' && strings.Contains(rest, "w") && strings.Trim(who, "u") != "" {
			return false
		}
	}
	return true
}

func changeOwner(c *Call) {
	for _, file := range c.Operands[min(1, len(c.Operands)):] {
		c.TouchTree(action.Chmod, c.treeIf(c.Has("-R --recursive"), file), file)
	}
}
