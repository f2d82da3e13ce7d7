package hook

import (
	"errors"
	"fmt"
	"strings"

	"automode/action"
)

// parsePatch returns what a patch in Codex's format does. It errs toward seeing a file: hosts trim
// a line before they look for a header, so an indented header is taken for one.
func parsePatch(patch string) ([]action.Effect, error) {
	body, ok := strings.CutPrefix(strings.TrimSpace(patch), "*** Begin Patch")
	if !ok {
		return nil, errors.New(`it does not start with "*** Begin Patch"`)
	}
	body, complete := strings.CutSuffix(body, "*** End Patch")
	var reader patchReader
	number := 0
	for line := range strings.Lines(body) {
		number++
		if !reader.read(line) {
			return reader.finish(), fmt.Errorf("line %d is not understood", number)
		}
	}
	effects := reader.finish()
	if !complete {
		return effects, errors.New(`it does not end with "*** End Patch"`)
	}
	if len(effects) == 0 {
		return nil, errors.New("it names no file")
	}
	return effects, nil
}

type patchReader struct {
	effects []action.Effect
	// op and name are those of the section that is being read.
	op             action.Op
	name, movedTo  string
	added, removed strings.Builder
	// hunks are those that have ended; before and after are the two sides of the next.
	hunks         action.Swaps
	before, after strings.Builder
	// doubtful says that added may not be all that the section adds.
	doubtful bool
}

// read takes in one line, and reports whether it belongs where it is.
func (r *patchReader) read(line string) bool {
	trimmed := strings.TrimSpace(line)
	if marker, ok := strings.CutPrefix(trimmed, "*** "); ok {
		header, name, _ := strings.Cut(marker, ": ")
		// If it is only a line of context, what follows is written to this section's file.
		r.doubtful = r.doubtful || r.op == action.Edit && line[0] == ' '
		switch header {
		case "Add File":
			return r.begin(action.Write, name)
		case "Update File":
			return r.begin(action.Edit, name)
		case "Delete File":
			return r.begin(action.Delete, name)
		case "Move to":
			first := r.movedTo == ""
			r.movedTo = name
			return first && r.op == action.Edit && name != ""
		case "End of File":
			return r.op == action.Edit
		}
	}
	switch {
	case line[0] == '+' && (r.op == action.Write || r.op == action.Edit):
		r.added.WriteString(line[1:])
		if r.op == action.Edit {
			r.after.WriteString(line[1:])
		}
	case line[0] == '-' && r.op == action.Edit:
		r.removed.WriteString(line[1:])
		r.before.WriteString(line[1:])
	case r.op != action.Edit:
		return trimmed == ""
	case strings.HasPrefix(line, "@@"):
		r.endHunk()
	case line[0] == ' ' || trimmed == "":
		r.before.WriteString(strings.TrimPrefix(line, " "))
		r.after.WriteString(strings.TrimPrefix(line, " "))
	default:
		return false
	}
	return true
}

func (r *patchReader) endHunk() {
	if r.before.String() != r.after.String() {
		r.hunks = append(r.hunks, action.Swap{Old: r.before.String(), New: r.after.String()})
	}
	r.before.Reset()
	r.after.Reset()
}

func (r *patchReader) begin(op action.Op, name string) bool {
	r.finish()
	r.op, r.name = op, name
	return name != ""
}

// finish ends the section, and returns the effects so far.
func (r *patchReader) finish() []action.Effect {
	if r.op == "" {
		return r.effects
	}
	change := action.Effect{Op: r.op, Path: action.Path{Name: r.name}, Text: r.added.String(), OldText: r.removed.String(), Unseen: r.doubtful}
	if r.endHunk(); len(r.hunks) > 0 {
		change.Swaps = new(r.hunks)
	}
	if r.movedTo != "" {
		target := action.Path{Name: r.movedTo}
		r.effects = append(r.effects, action.Effect{Op: action.Move, Path: target, From: change.Path})
		change.Path = target
	}
	*r = patchReader{effects: append(r.effects, change)}
	return r.effects
}

// patchInHeredoc returns the patch of a command that does nothing but give one to apply_patch.
func patchInHeredoc(command string) (string, bool) {
	head, rest, _ := strings.Cut(strings.TrimRight(command, "\n"), "\n")
	quoted, ok := strings.CutPrefix(head, "apply_patch <<")
	quoted = strings.TrimLeft(quoted, " ")
	word := strings.Trim(quoted, `'"`)
	if !ok || word == "" || strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") != "" || quoted != "'"+word+"'" && quoted != `"`+word+`"` {
		return "", false
	}
	// No line of a patch is a bare word, so one that parses cannot end the heredoc early.
	patch, ok := strings.CutSuffix(rest, "\n"+word)
	_, err := parsePatch(patch)
	return patch, ok && err == nil
}
