package pipeline

import (
	"os"
	"path"
	"slices"
	"strings"

	"automode/action"
	"automode/pipeline/state"
	"automode/project"
)

// clockSlack, in seconds, allows for file systems that round a file's time down.
const clockSlack = 2

// exists reports whether something may be at p when the part runs.
func (w *weighing) exists(p action.Path) bool {
	if file, found := w.files.Find(p.Real); p.Exists || found && file.Origin == state.Moved {
		return true
	}
	return w.noted.HoldsMoved(p.Real)
}

// mayLose reports whether p can go without anyone's work going with it.
func (w *weighing) mayLose(p action.Path) bool {
	return w.owns(p) || p.Area == action.Workspace && !w.files.HoldsMoved(p.Real) && w.project.IsBuildOutput(p)
}

// findsOnlyOutput reports whether a search, such as find -name '*.pyc' -delete, can delete nothing but
// build output.
func (w *weighing) findsOnlyOutput(e action.Effect) bool {
	if e.Tree == nil || len(e.Tree.Include) == 0 || e.Path.Area != action.Workspace || w.files.HoldsMoved(e.Path.Real) ||
		slices.ContainsFunc(e.Tree.Include, func(glob string) bool { return !project.NamesCaches(glob) }) {
		return false
	}
	isSafe := func(p action.Path) bool {
		return !slices.ContainsFunc(e.Tree.Include, func(glob string) bool {
			matches, _ := path.Match(glob, strings.ToLower(path.Base(p.Real)))
			return matches
		}) || p.Protection == 0 && w.project.IsBuildOutput(p)
	}
	safe := isSafe(e.Path)
	err := w.guard.Walk(e.Path, action.Tree{}, nil, func(p action.Path) bool {
		safe = safe && isSafe(p)
		return safe
	})
	return safe && err == nil
}

// wrote reports whether the session has already put its own text in the file.
func (w *weighing) wrote(p action.Path) bool {
	file, found := w.files.Find(p.Real)
	return found && file.Origin == state.Written && !p.IsDir
}

// owns reports whether the session made p and all that is in it.
func (w *weighing) owns(p action.Path) bool {
	if !p.Known() || w.files.HoldsMoved(p.Real) || !w.made(p) {
		return false
	}
	if !p.IsDir {
		return true
	}
	owned := true
	err := w.guard.Walk(p, action.Tree{}, nil, func(inner action.Path) bool {
		owned = inner.IsDir || w.made(inner)
		return owned
	})
	return owned && err == nil
}

// made reports whether the session made p itself. In a temporary directory of the session's,
// that goes for whatever is no older than the directory.
func (w *weighing) made(p action.Path) bool {
	if file, found := w.files.Find(p.Real); found {
		return file.Origin == state.Created
	}
	return p.Area == action.Temporary && slices.ContainsFunc(w.files, func(dir state.File) bool {
		if dir.Origin != state.Created || !action.Within(p.Real, dir.Path) {
			return false
		}
		info, err := os.Lstat(p.Real)
		return os.IsNotExist(err) || err == nil && info.ModTime().Unix() >= dir.At-clockSlack
	})
}

// note enters a write in the ledger.
func (w *weighing) note(e action.Effect) {
	target, origin := e.Path.Real, state.Origin("")
	_, entered := w.files.Find(target)
	switch isNew := !w.exists(e.Path); {
	case e.Op == action.Delete:
		// The user may put a file of their own at this path later.
		if e.Path.Area == action.Workspace {
			w.deleted = append(w.deleted, target)
		}
	case e.Op == action.Move && !w.owns(e.From):
		origin = state.Moved
	case e.Op == action.Chmod || entered:
	case isNew && e.Op != action.Edit:
		origin = state.Created
		if e.Path.Area == action.Temporary {
			target = w.topmostMissing(target)
		}
	case (e.Op == action.Edit || e.Op == action.Write) && e.Tree == nil && !w.made(e.Path):
		origin = state.Written
	}
	if origin != "" {
		file := state.File{Path: target, Origin: origin, At: w.now.Unix()}
		w.files, w.noted = w.files.With(file), w.noted.With(file)
	}
}

// topmostMissing returns the first directory that would have to be made on the way to file.
func (w *weighing) topmostMissing(file string) string {
	for {
		parent := w.guard.Resolve("", path.Dir(file))
		if parent.Exists || parent.Area != action.Temporary {
			return file
		}
		file = parent.Real
	}
}
