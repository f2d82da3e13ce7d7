package programs

import (
	"strings"

	"automode/action"
)

// maxPatched is the number of files past which a patch is not followed.
const maxPatched = 200

func patch(c *Call) {
	files := c.Values("-i --input")
	if len(c.Operands) > 1 {
		c.Touch(action.Read, c.Operands[1])
		files = c.Operands[1:]
	}
	if c.Has("--dry-run") {
		return
	}
	if len(c.Operands) > 0 {
		c.Touch(action.Edit, c.Operands[0])
		return
	}
	c.applyPatches(files, here())
}

// applyPatches records an edit of each file beneath dir that the patches in files, or else the one on
// the standard input, may name. How many directories will be stripped is not followed, so each way counts.
func (c *Call) applyPatches(files []Word, dir Word) {
	text, known := c.Stdin.Text, c.Stdin.Known
	if len(files) > 0 && !files[0].Is("-") {
		text, known = "", true
		for _, file := range files {
			more, ok := c.scriptText(c.Resolve(file))
			text, known = text+more+"\n", known && ok
		}
	}
	names := patchedNames(text)
	if !known || len(names) == 0 || len(names) > maxPatched {
		c.Add(action.Effect{Op: action.Edit, Path: UnknownPath("the files that the patch names")})
		return
	}
	seen := map[string]bool{}
	for _, name := range names {
		for more := true; more; _, name, more = strings.Cut(name, "/") {
			if !seen[name] && name != "" {
				c.Touch(action.Edit, Word{Text: dir.Text + "/" + name, Unknown: strings.ContainsAny(name, `"\`)})
			}
			seen[name] = true
		}
	}
}

func patchedNames(text string) []string {
	var names []string
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(strings.TrimSpace(line), "\t")
		if pair, ok := strings.CutPrefix(line, "diff --git "); ok {
			names = append(names, strings.Fields(pair)...)
		}
		for _, start := range [...]string{"--- ", "+++ ", "*** ", "Index: ", "rename from ", "rename to ", "copy to "} {
			if name, ok := strings.CutPrefix(line, start); ok && name != "/dev/null" {
				first, _, _ := strings.Cut(name, " ") // a date may follow
				names = append(names, name, first)
			}
		}
	}
	return names
}
