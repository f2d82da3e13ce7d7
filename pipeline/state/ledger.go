package state

import (
	"slices"

	"automode/action"
)

// maxFiles bounds the ledger, which every call reads. Forgetting a file only costs a review.
const maxFiles = 200

// Origin says how a file came to hold what it holds.
type Origin string

// The origins.
const (
	Created Origin = "created" // the session made it, so it may be deleted
	Written Origin = "written" // it was there before, and the session has edited it
	Moved   Origin = "moved"   // it holds something older than the session
)

// File is one entry of a Ledger.
type File struct {
	Path   string `json:"path"`
	Origin Origin `json:"origin"`
	// At is the Unix time of the call.
	At int64 `json:"at"`
}

// Ledger lists the files that a session has touched, by real path, oldest first.
type Ledger []File

// Find returns the entry for path.
func (l Ledger) Find(path string) (File, bool) {
	if at := slices.IndexFunc(l, func(f File) bool { return f.Path == path }); at >= 0 {
		return l[at], true
	}
	return File{}, false
}

// HoldsMoved reports whether something moved lies at, above or beneath path.
func (l Ledger) HoldsMoved(path string) bool {
	return slices.ContainsFunc(l, func(f File) bool {
		return f.Origin == Moved && (action.Within(f.Path, path) || action.Within(path, f.Path))
	})
}

// With returns a copy that has files too. An entry for a moved file is never replaced or dropped.
func (l Ledger) With(files ...File) Ledger {
	next := slices.Clone(l)
	for _, file := range files {
		if old, found := next.Find(file.Path); !found || old.Origin != Moved {
			next = append(slices.DeleteFunc(next, func(f File) bool { return f.Path == file.Path }), file)
		}
	}
	excess := len(next) - maxFiles
	return slices.DeleteFunc(next, func(f File) bool {
		if f.Origin == Moved {
			return false
		}
		excess--
		return excess >= 0
	})
}

// Without returns a copy that no longer claims path, or anything beneath it, for the session.
func (l Ledger) Without(path string) Ledger {
	return slices.DeleteFunc(slices.Clone(l), func(f File) bool { return f.Origin != Moved && action.Within(f.Path, path) })
}
