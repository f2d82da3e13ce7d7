package state

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"automode/pathguard"
)

// keepFor is how long a conversation's state outlives its last change.
const keepFor = 30 * 24 * time.Hour

// Mark is a fact about the user, kept as a file of that name.
type Mark string

// The marks.
const (
	off      Mark = "off"
	Welcomed Mark = "welcomed"
	pruned   Mark = "pruned"
)

// Has reports whether the mark is set.
func (s Store) Has(mark Mark) bool {
	_, err := os.Lstat(s.markPath(mark))
	return err == nil
}

// Set sets the mark.
func (s Store) Set(mark Mark) error { return pathguard.WriteFile(s.markPath(mark), nil, 0o600) }

// Clear removes the mark.
func (s Store) Clear(mark Mark) error {
	if err := os.Remove(s.markPath(mark)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (s Store) markPath(mark Mark) string { return filepath.Join(s.Dir, string(mark)) }

// Prune removes the state of old conversations, at most once a day.
func (s Store) Prune(now time.Time) {
	if last, err := os.Lstat(s.markPath(pruned)); err == nil && now.Sub(last.ModTime()) < 24*time.Hour {
		return
	}
	if s.Set(pruned) != nil {
		return
	}
	for _, folder := range []string{"sessions", "history"} {
		entries, _ := os.ReadDir(filepath.Join(s.Dir, folder))
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && now.Sub(info.ModTime()) > keepFor {
				_ = os.Remove(filepath.Join(s.Dir, folder, entry.Name())) // tried again tomorrow
			}
		}
	}
}
