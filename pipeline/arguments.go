package pipeline

import (
	"slices"
	"strings"

	"automode/action"
)

// protectedArgument finds a protected file that a program which is not understood may write, in the
// words that the allow rule does not spell out. Task files and workflows are often given to linters, so
// they count only as the value of an option for output.
func (w *weighing) protectedArgument(part action.Part, rule string) (action.Path, bool) {
	if !slices.ContainsFunc(part.Effects, func(e action.Effect) bool { return e.Op == action.Opaque }) {
		return action.Path{}, false
	}
	for i := 1; i < len(part.Words); i++ {
		option, name := part.Words[i-1], part.Words[i]
		if before, value, attached := strings.Cut(name, "="); attached {
			option, name = before, value
		}
		if name == "" || strings.ContainsAny(name, " \n") || strings.Contains(rule, name) {
			continue
		}
		file := w.guard.Resolve(w.call.Dir, name)
		isOutput := strings.EqualFold(option, "-o") || strings.HasPrefix(strings.TrimLeft(option, "-"), "out")
		if file.Protection.Has(action.SelfModification) || strings.Contains(file.Real, "/.git/") || isOutput && file.Protection != 0 {
			return file, true
		}
	}
	return action.Path{}, false
}
