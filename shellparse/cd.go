package shellparse

import (
	"path"
	"slices"
	"strings"
)

// changeDir is cd, pushd or popd. Each may fail, and leave the shell where it was.
func (e *expander) changeDir(name string, args []value) outcome {
	before, physical := e.state, false
	for len(args) > 0 && args[0].Is("-P -L --") {
		physical, args = physical || args[0].Is("-P"), args[1:]
	}
	after := before
	after.previous = before.dir
	var targets []place
	switch {
	case name == "popd" && len(args) == 0 && len(before.stack) > 0:
		last := len(before.stack) - 1
		targets, after.stack = before.stack[last:], before.stack[:last]
	case name == "cd" && len(args) == 0:
		targets = e.destinations(e.lookUp("HOME"), physical)
	case name == "cd" && len(args) == 1 && args[0].Is("-"):
		targets = []place{before.previous}
		e.stdout.spoil()
	case name != "popd" && len(args) == 1 && !args[0].Unknown && strings.IndexAny(args[0].Text, "+-") != 0:
		targets = e.destinations(args[0], physical)
		if name == "pushd" && len(before.stack) < maxDepth {
			after.stack = append(slices.Clip(before.stack), before.dir)
		} else if name == "pushd" {
			after.stack = nil
		}
	default:
		targets, after.stack = []place{{}}, nil
		e.stdout.spoil()
	}
	if name != "cd" {
		e.stdout.spoil()
	} else if e.shells&zsh != 0 {
		after.stack = nil // with AUTO_PUSHD, cd pushes too
	}

	var out outcome
	for _, after.dir = range targets {
		out.ok = out.ok.plus(after)
	}
	switch {
	case e.stdout != nil && len(targets) == 1 && e.disk.canEnter(targets[0].realPath):
		// $(cd dir && pwd) would otherwise never be known.
	case before.errexit && !e.tested:
		e.exits = e.exits.plus(before)
	default:
		out.failed = states{before}
	}
	return out
}

// destinations returns where cd may arrive. It takes .. back through a link, unless that leads
// nowhere or the shell is told otherwise; then it goes where the kernel would.
func (e *expander) destinations(target value, physical bool) []place {
	from := e.state.dir
	if target.Unknown {
		return []place{{}}
	}
	if target.Text == "" {
		return []place{from}
	}
	direct := e.disk.Resolve(from.realPath, target.Text)
	if !direct.Known() || e.disk.mayHideLink(direct, false) {
		return []place{{}}
	}
	actual := place{logical: direct.Real, realPath: direct.Real}
	if physical {
		return []place{actual}
	}
	logical := e.disk.place(path.Clean(e.disk.Resolve(from.logical, target.Text).Given))
	if logical.realPath == actual.realPath {
		return []place{logical}
	}
	return []place{logical, actual}
}
