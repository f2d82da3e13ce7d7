package shellparse

import (
	"strings"

	"automode/action"
	"automode/shellparse/programs"
)

// eval walks its arguments as shell text.
func (w walker) eval(part action.Part, args []value, s state) outcome {
	if len(args) > 0 && args[0].Is("--") {
		args = args[1:]
	}
	text := joinPieces(spread(nil, args, "$…", quoted))
	if text.Unknown {
		part.Around = append(part.Around, opaque("eval: the text is known only at run time"))
		source := strings.Join(programs.Texts(toWords(args)), " ")
		unseen, _ := w.resolve(programs.RunsUnseen(source), "")
		part.Around = append(part.Around, unseen)
		w.emit(part)
		w.stdout.spoil()
		w.skim(strings.Trim(source, `"'`), s)
		return either(s, s.forgetting())
	}
	w.emit(part)
	w, _ = w.descend()
	w.stdin = unknownInput(w.stdin)
	return w.script(text.Text, s)
}

// sourceFile is source or the dot.
func (w walker) sourceFile(part action.Part, words []value, s state) outcome {
	command := programs.Command{Words: toWords(words), Dir: s.dir.realPath, Env: s.environment(nil), Tooling: w.tooling}
	if behavior, ok := programs.Activation(command, w.world()); ok {
		w.record(part, command, behavior)
		return either(s)
	}
	behavior, text, ok := w.readSourced(words[1:], s)
	index := w.record(part, command, behavior)
	if !ok {
		w.stdout.spoil()
		return either(s, s.forgetting())
	}
	w.parts[index].Code = []action.Excerpt{{Source: words[1].Text, Text: text}}

	w, _ = w.descend()
	w.file, w.returns, w.stdin = words[1].Text, &states{}, unknownInput(w.stdin)
	inside := s
	if len(words) > 2 {
		inside = s.withArgs(words[2:])
	}
	if w.shells&zsh != 0 && len(inside.args) > 0 {
		inside.args = append([]value{unknown("$0")}, inside.args[1:]...) // zsh gives the file's name
	}
	var out outcome
	w.asBody(index, func() { out = w.script(text, inside).plus(either(*w.returns...)) })
	// The file may not be readable after all.
	return out.plus(outcome{failed: states{s}}).changed(func(after state) state {
		if len(words) > 2 {
			after.args, after.allArgs = nil, false
		}
		return after
	})
}

// readSourced returns the text of a file to be sourced, if it is the project's own and holds no secrets.
func (w walker) readSourced(args []value, s state) (behavior programs.Behavior, text string, ok bool) {
	if len(args) == 0 || args[0].Unknown {
		behavior.Effects = []action.Effect{opaque("source: the file is known only at run time"), programs.RunsUnseen("a file")}
		return behavior, "", false
	}
	name := args[0].Text
	behavior.Effects = []action.Effect{{Op: action.Read, Path: action.Path{Name: name}}}
	file := w.disk.Resolve(s.dir.realPath, name)
	if (file.Area == action.Workspace || file.Area == action.Temporary) && !file.Protection.Has(action.Secret) {
		content, err := w.disk.ReadFile(file.Real)
		text, ok = string(content), err == nil
	}
	// A bare name is looked for on PATH first.
	if !ok || !strings.Contains(name, "/") {
		behavior.Effects = append(behavior.Effects, opaque("source: it runs the file "+name), action.Effect{Op: action.Run, Path: action.Path{Name: name}})
	}
	return behavior, text, ok
}
