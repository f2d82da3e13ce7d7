// Package confedit edits other programs' configuration files so that the edits can be undone.
//
// An edit splices text in or out and leaves every other byte alone, so comments, key order and
// layout survive. Taking out what was put in gives the original bytes, and keeps whatever the user
// has changed in between. The little that an edit overwrites goes into a [Journal]; no other part
// of a file does, because these files hold keys.
//
// Nothing here touches the disk: [Files] reads through a function and hands back its changes.
package confedit

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"unicode/utf8"
)

// Journal holds, by path, what it takes to undo the edits of each file.
type Journal map[string]*Trace

// Trace is what the edits of one file have overwritten.
type Trace struct {
	// Created says that there was no file. Blank is its text if it held nothing but white space.
	Created bool    `json:"created,omitempty"`
	Blank   *string `json:"blank,omitempty"`
	// Empties are the empty objects and arrays that were filled, and Values the settings that were set.
	Empties []Prior `json:"empties,omitempty"`
	Values  []Prior `json:"values,omitempty"`
}

// Prior is the text that was at a place in a JSON file, if any, and the text that was set there.
type Prior struct {
	Path []string `json:"path"`
	Was  string   `json:"was,omitempty"`
	Set  string   `json:"set,omitempty"`
}

// Change is a file that edits have changed. Before is nil for a new file, and After for one to remove.
type Change struct {
	Path          string
	Before, After []byte
}

// Files is a set of files, edited in memory.
type Files struct {
	read    func(path string) ([]byte, error)
	journal Journal
	opened  []*file
}

// New returns a set whose edits are noted in journal, which may be nil if there will be none.
func New(read func(path string) ([]byte, error), journal Journal) *Files {
	return &Files{read: read, journal: journal}
}

// Changes lists the changed files in the order in which they were opened.
func (s *Files) Changes() []Change {
	var changes []Change
	for _, f := range s.opened {
		after := f.contents()
		if f.edited && (!bytes.Equal(after, f.before) || (after == nil) != (f.before == nil)) {
			changes = append(changes, Change{Path: f.path, Before: f.before, After: after})
		}
	}
	return changes
}

const byteOrderMark = "\uFEFF"

// file is what the JSON and TOML editors share.
type file struct {
	path    string
	journal Journal
	before  []byte
	// text is the contents without mark, the byte-order mark. It is nil while there is no file.
	text, mark []byte
	edited     bool
}

func (s *Files) open(path string) (*file, error) {
	if at := slices.IndexFunc(s.opened, func(f *file) bool { return f.path == path }); at >= 0 {
		return s.opened[at], nil
	}
	data, err := s.read(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		data = nil
	case err != nil:
		return nil, err
	case !utf8.Valid(data):
		return nil, fmt.Errorf("%s is not UTF-8 text; save it in that encoding", path)
	case data == nil:
		data = []byte{}
	}
	f := &file{path: path, journal: s.journal, before: data}
	f.text = bytes.TrimPrefix(data, []byte(byteOrderMark))
	f.mark = data[:len(data)-len(f.text)]
	s.opened = append(s.opened, f)
	return f, nil
}

func (f *file) contents() []byte {
	if f.text == nil {
		return nil
	}
	return append(append([]byte{}, f.mark...), f.text...)
}

func (f *file) blank() bool { return len(bytes.TrimSpace(f.text)) == 0 }

func (f *file) newline() string {
	if bytes.Contains(f.text, []byte("\r\n")) {
		return "\r\n"
	}
	return "\n"
}

// trace returns the file's entry in the journal, making it if need be.
func (f *file) trace() *Trace {
	if f.journal[f.path] == nil {
		f.journal[f.path] = &Trace{}
	}
	return f.journal[f.path]
}

// start gives an absent or blank file its first text.
func (f *file) start(text string) {
	trace := &Trace{Created: f.text == nil}
	if !trace.Created {
		trace.Blank = new(string(f.text))
	}
	f.journal[f.path] = trace
	f.text, f.edited = []byte(text), true
}

// finish drops the file from the journal. If nothing is left in it, it undoes start.
func (f *file) finish(nothingLeft bool) {
	switch trace := f.trace(); {
	case nothingLeft && trace.Created:
		f.text, f.edited = nil, true
	case nothingLeft && trace.Blank != nil:
		f.text, f.edited = []byte(*trace.Blank), true
	}
	delete(f.journal, f.path)
}

func (f *file) splice(start, end int, with string) {
	f.text = append(append(append([]byte{}, f.text[:start]...), with...), f.text[end:]...)
	f.edited = true
}
