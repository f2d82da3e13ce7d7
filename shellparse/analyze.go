// Package shellparse works out what a shell command would do, without running it.
//
// It is an abstract interpreter. It walks the syntax tree with the set of states that the shell may
// be in (working directory, variables, functions), expands each simple command in each of them, and
// asks package programs what the resulting words do. A value that cannot be told is kept as unknown,
// with whatever is certain about it. Where bash and zsh would differ, both readings count. Syntax that
// is not modelled yields an Opaque effect, and the commands inside it are still reported.
package shellparse

import (
	"reflect"
	"slices"

	"automode/action"
	"automode/pathguard"
	"automode/project"
	"automode/shellparse/programs"
)

// Request is a command line and the place where it would run.
type Request struct {
	Command, Dir string
	Guard        *pathguard.Guard
	Project      *project.Project
}

// Analyze returns the simple commands of a POSIX shell command, in the order in which they run.
func Analyze(r Request) []action.Part {
	w, start := newWalker(r)
	readRefs := false
	w.readsRefs = func() { readRefs = true }
	w.shell(r.Command, start)
	if readRefs && mayMoveRefs(w.parts) {
		w, start = newWalker(r)
		w.shell(r.Command, start)
	}
	return w.parts
}

// analysis is what the whole walk has in common.
type analysis struct {
	disk    *disk
	project *project.Project
	home    string
	budget  budget
	// readsRefs is World.ReadsRefs.
	readsRefs func()
	// parts is the list being filled: the call's own, or a Body.
	parts []action.Part
	// unclear says that something was opaque, and so may have run any function.
	unclear bool
	// racing says that a background job may still be running.
	racing bool
	// reopensFile says that exec has left a standard stream on a file.
	reopensFile bool
	// skimmedTexts and skimmed are the texts that have been skimmed, and the commands found in them.
	skimmedTexts, skimmed map[string]bool
}

// walker is a place in the walk. It is copied, and changed, on the way into each construct.
type walker struct {
	*analysis
	*process
	// source is the text that the syntax tree's positions refer to.
	source string
	// file is the name of the script that the text is from, if any.
	file   string
	shells shellSet
	// depth counts the scripts and functions around here, and skimming those that are only skimmed.
	depth, skimming int

	stdin programs.Input
	// stdout collects what is printed, where that matters.
	stdout *capture
	// reopens says that opening /dev/stdout or /dev/stderr anew would truncate somebody's file.
	reopens bool

	// tested says that a failure here does not end the shell under set -e.
	tested bool
	loop   *loop
	// returns collects the states that leave the function or sourced file being run.
	returns    *states
	inFunction bool
	// nested says that this is not the agent's own shell, which may live on to run its next call.
	nested  bool
	tooling bool
}

// shellSet holds the shells that may be reading the text.
type shellSet uint8

const (
	bash shellSet = 1 << iota
	zsh
	dash
)

func newWalker(r Request) (walker, state) {
	a := &analysis{disk: newDisk(r.Guard), project: r.Project, home: r.Guard.Machine().Home, budget: newBudget()}
	return walker{analysis: a, process: &process{}, shells: bash | zsh}, state{dir: a.disk.place(r.Dir)}
}

func (a *analysis) world() programs.World {
	return programs.World{Disk: a.disk, Project: a.project, ReadsRefs: a.readsRefs}
}

// emit adds a part, and returns its index.
func (a *analysis) emit(part action.Part) int {
	a.unclear = a.unclear || slices.ContainsFunc(part.Effects, isOpaque) || slices.ContainsFunc(part.Around, isOpaque)
	a.parts = append(a.parts, part)
	return len(a.parts) - 1
}

// refuse adds a part for syntax that is not understood.
func (a *analysis) refuse(text, note string) {
	a.emit(action.Part{Text: text, Around: []action.Effect{opaque(note)}})
}

// asBody makes the parts that run emits the Body of the part at index.
func (a *analysis) asBody(index int, run func()) {
	outer := a.parts
	a.parts = outer[index].Body
	run()
	outer[index].Body, a.parts = a.parts, outer
}

// alternative runs one more reading of what has just been walked, and drops its parts if they only
// repeat the last ones.
func (a *analysis) alternative(run func()) {
	mark := len(a.parts)
	run()
	if added := len(a.parts) - mark; added <= mark && reflect.DeepEqual(a.parts[mark:], a.parts[mark-added:mark]) {
		a.parts = a.parts[:mark]
	}
}

func opaque(note string) action.Effect { return action.Effect{Op: action.Opaque, Note: note} }

func isOpaque(effect action.Effect) bool { return effect.Op == action.Opaque }
