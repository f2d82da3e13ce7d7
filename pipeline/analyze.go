package pipeline

import (
	"iter"
	"slices"

	"automode/action"
	"automode/shellparse"
)

// analyze works out what a call would do.
func (g *Gate) analyze(call action.Call) []action.Part {
	request := shellparse.Request{Command: call.Command, Dir: call.Dir, Guard: g.guard, Project: g.project}
	part := action.Part{Text: call.Tool}
	switch call.Kind {
	case action.Shell:
		return shellparse.Analyze(request)
	case action.PowerShell:
		return shellparse.AnalyzePowerShell(request)
	case action.ReadTool, action.EditTool:
		for _, file := range call.Files {
			part.Effects = append(part.Effects, g.resolve(call.Dir, file))
		}
	case action.WebFetch:
		for _, url := range call.URLs {
			part.Effects = append(part.Effects, action.Effect{Op: action.Fetch, Target: url})
		}
	}
	return []action.Part{part}
}

func (g *Gate) resolve(dir string, file action.Effect) action.Effect {
	if file.Op == action.Delete {
		file.Path = g.guard.ResolveEntry(dir, file.Path.Name)
	} else {
		file.Path = g.guard.Resolve(dir, file.Path.Name)
	}
	if file.From.Name != "" {
		file.From = g.guard.Resolve(dir, file.From.Name)
	}
	return file
}

// allParts yields parts and, after each, those of its body.
func allParts(parts []action.Part) iter.Seq[action.Part] {
	return func(yield func(action.Part) bool) { visitParts(parts, yield) }
}

func visitParts(parts []action.Part, yield func(action.Part) bool) bool {
	for _, part := range parts {
		if !yield(part) || !visitParts(part.Body, yield) {
			return false
		}
	}
	return true
}

// allEffects yields every effect of parts and their bodies.
func allEffects(parts []action.Part) iter.Seq[action.Effect] {
	return func(yield func(action.Effect) bool) {
		for part := range allParts(parts) {
			for _, effect := range slices.Concat(part.Around, part.Effects) {
				if !yield(effect) {
					return
				}
			}
		}
	}
}

// firstEffect returns the first effect of the call that matches.
func (t *trial) firstEffect(matches func(action.Effect) bool) (action.Effect, bool) {
	for effect := range allEffects(t.Parts) {
		if matches(effect) {
			return effect, true
		}
	}
	return action.Effect{}, false
}
