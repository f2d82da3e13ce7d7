package shellparse

import (
	"maps"
	"slices"
	"strings"

	"automode/action"
	"automode/shellparse/programs"
)

// program emits the part for command, then those for the commands that it runs. It returns the
// part's index and what the command prints.
func (w walker) program(part action.Part, command programs.Command, s state) (int, output) {
	if command.Tooling = w.tooling; w.disk.changes() > 0 {
		command.Stdin.Names = nil // the search may have found what is not on disk yet
	}
	if len(command.Words[0].Text) > maxPattern {
		command.Words[0].Unknown = true // no file has such a name
	}
	behavior := programs.Describe(command, w.world())
	index := w.record(part, command, behavior)
	printed := printedBy(command, behavior)
	if command.Words[0].Is("pwd") && s.dir.logical != s.dir.realPath {
		printed = output{value: unknown("")}
	}

	// What the inner commands print is the outer one's business.
	w.stdout = nil
	if command.Dir != s.dir.realPath {
		s.dir = w.disk.place(command.Dir)
	}
	for _, script := range behavior.Bodies {
		w.parts[index].Code = append(w.parts[index].Code, action.Excerpt{Source: script.Source, Text: script.Text})
		w.asBody(index, func() { w.nestedShell(script, command, s) })
	}
	if len(behavior.Inline)+len(behavior.Commands) == 0 {
		return index, printed
	}
	// xargs, find -exec and watch run their commands more than once.
	for again := true; again && !w.budget.spent(); {
		surprises := w.disk.surprises
		for _, script := range behavior.Inline {
			w.nestedShell(script, command, s)
		}
		for _, inner := range behavior.Commands {
			w.wrapped(inner, command, s)
		}
		again = w.disk.surprises != surprises && command.Words[0].Is("xargs find fd watch parallel")
	}
	return index, printed
}

// wrapped walks a command that outer runs.
func (w walker) wrapped(inner, outer programs.Command, s state) {
	if len(inner.Words) == 0 {
		return
	}
	words := programs.Texts(inner.Words)
	part := action.Part{Text: strings.Join(words, " "), Words: words, Around: judgeEnvironment(inner.Env)}
	w, ok := w.descend()
	if !ok || !w.budget.takeCommand() || !w.budget.takeWords(len(words)) {
		w.emit(part)
		return
	}
	environment := maps.Clone(outer.Env)
	if environment == nil {
		environment = inner.Env
	} else {
		maps.Copy(environment, inner.Env)
	}
	inner.Env = environment
	w.program(part, inner, s)
}

// record emits part with behavior's effects, and lets them change the disk.
func (w walker) record(part action.Part, command programs.Command, behavior programs.Behavior) int {
	part.Routine, part.Spellings, part.Code = behavior.Routine, behavior.Spellings, behavior.Code
	for _, inner := range behavior.Commands {
		part.Spellings = append([][]string{programs.Texts(inner.Words)}, part.Spellings...)
	}
	part.Vague = slices.ContainsFunc(command.Words, programs.Word.MayBeFlag)
	for _, effect := range behavior.Effects {
		resolved, doubts := w.resolve(effect, command.Dir)
		part.Effects, part.Around = append(part.Effects, resolved), append(part.Around, doubts...)
	}
	surprises := w.disk.surprises
	for _, effect := range part.Effects {
		w.disk.apply(effect, command.Dir, part.Routine != "")
	}
	if behavior.Refills != "" {
		w.disk.refill(behavior.Refills)
	}
	part.Around = append(part.Around, w.afterWrites(surprises)...)
	return w.emit(part)
}

// afterWrites returns what is unclear now that the disk has changed, given its earlier count of surprises.
func (w walker) afterWrites(surprises int) []action.Effect {
	w.budget.allows(w.disk.changes(), maxChanges, "links and moved or filled directories")
	if w.racing && w.disk.surprises != surprises {
		return []action.Effect{opaque("it changes files that a background job may be using")}
	}
	return nil
}

// resolve finds the files that effect names. It also returns what is unclear about them.
func (w walker) resolve(effect action.Effect, dir string) (action.Effect, []action.Effect) {
	var doubts []action.Effect
	find := func(path action.Path, asEntry bool) action.Path {
		if path.Name == "" && effect.Op != action.Read && effect.Op != action.List && !effect.Op.Writes() {
			return path
		}
		path = w.disk.find(dir, path, asEntry)
		if effect.Op != action.List && w.disk.mayHideLink(path, asEntry) {
			doubts = append(doubts, opaque("an earlier part of the command may have put a link at "+path.Real))
		}
		return path
	}
	takesName := effect.Op == action.Delete || effect.Op == action.Move || effect.Op == action.Link
	effect.Path = find(effect.Path, takesName)
	if effect.From.Name != "" {
		effect.From = find(effect.From, effect.Op == action.Move)
	}
	if effect.Op == action.Read && effect.Tree != nil && effect.Tree.FollowLinks && w.disk.mayHideLinkBeneath(effect.Path) {
		doubts = append(doubts, opaque("an earlier part of the command may have put a link in "+effect.Path.Real))
	}
	if (w.reopens || w.reopensFile) && effect.Op.Writes() && effect.Op != action.Append && isStandardStream(effect.Path) {
		doubts = append(doubts, opaque("opening "+effect.Path.Name+" would truncate the file that the stream was redirected to"))
	}
	return effect, doubts
}

func isStandardStream(path action.Path) bool {
	return listed("/dev/stdout /dev/stderr /dev/fd/1 /dev/fd/2", path.Real)
}
