// Package tasks resolves a task to the shell text that it runs, with all that it triggers.
//
// Each runner's file is read by allow-list: a feature that is not followed is an error, never
// skipped. Where the outcome depends on the machine, every possibility counts. Nothing is run.
package tasks

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"automode/action"
)

// Limits on what one task may expand to. Past them it is not resolved.
const (
	maxSteps     = 400
	maxTaskDepth = 40
	maxVisits    = 200_000 // tasks, targets and references followed
	maxExpansion = 4 << 20 // bytes produced by all the variables of one task file
)

// Disk is the file system as a command will find it, after the commands that come before it.
type Disk interface {
	Resolve(dir, name string) action.Path
	// ReadFile fails with fs.ErrNotExist only if the file is certainly absent.
	ReadFile(path string) ([]byte, error)
}

// Step is a piece of shell text that a task runs.
type Step struct {
	// File is the task file's path, and Task the name of the task that holds the text.
	File, Task string
	Text       string
	// Dir is the absolute directory that it starts in.
	Dir string
	// Args are $1, $2 and so on.
	Args []string
	// Env holds the variables that the task file sets for it.
	Env map[string]string
}

// Reader resolves the tasks that a command run in one directory can name.
//
// A method that returns steps lists all that the task may run, whatever is up to date. With an error
// it still returns the steps that it found, but they are not the whole.
type Reader struct {
	disk            Disk
	dir, root, home string
}

// NewReader returns the reader for dir, an absolute directory of the project at root.
func NewReader(disk Disk, dir, root, home string) Reader { return Reader{disk, dir, root, home} }

// read returns the text of a task file, which must lie in the workspace.
func (t Reader) read(dir, name string) (string, error) {
	file := t.disk.Resolve(dir, name)
	if !file.Known() {
		return "", fmt.Errorf("%s is known only at run time", name)
	}
	text, err := t.disk.ReadFile(file.Real)
	switch {
	case err != nil:
		return "", fmt.Errorf("cannot read %s: %w", name, err)
	case file.Area != action.Workspace || file.Protection.Has(action.Secret):
		return "", fmt.Errorf("%s is not one of the project's task files", name)
	case slices.Contains(text, 0):
		return "", fmt.Errorf("%s is not text", name)
	}
	return strings.TrimPrefix(string(text), "\ufeff"), nil
}

func isAbsent(err error) bool { return errors.Is(err, fs.ErrNotExist) }

// first returns the first of names that is in dir.
func (t Reader) first(dir string, names ...string) (file, text string, err error) {
	for _, name := range names {
		if text, err = t.read(dir, name); !isAbsent(err) {
			return join(dir, name), text, err
		}
	}
	return "", "", absentError(names[0])
}

// nearest is like first, but looks in each directory from t's own up to the top of the workspace.
func (t Reader) nearest(names ...string) (file, text string, err error) {
	for _, dir := range t.upward() {
		if file, text, err = t.first(dir, names...); !isAbsent(err) {
			return file, text, err
		}
	}
	return "", "", absentError(names[0])
}

// upward lists t's directory and those above it in the workspace.
func (t Reader) upward() []string {
	dirs := []string{t.dir}
	for dir := t.dir; dir != t.root && dir != path.Dir(dir); {
		dir = path.Dir(dir)
		if !action.Within(dir, t.root) && t.disk.Resolve(dir, ".").Area != action.Workspace {
			break
		}
		dirs = append(dirs, dir)
	}
	return dirs
}

type absentError string

func (e absentError) Error() string { return "the project has no " + string(e) }
func (absentError) Unwrap() error   { return fs.ErrNotExist }

func noSuchTask(file, name string) error {
	return fmt.Errorf("%s has no task %q", path.Base(file), name)
}

// join leaves ".." in, since the element before it may be a link.
func join(dir, name string) string {
	switch {
	case name == "" || name == ".":
		return dir
	case path.IsAbs(name) || strings.HasPrefix(name[1:], ":/"):
		return name
	}
	return strings.TrimSuffix(dir, "/") + "/" + strings.TrimPrefix(name, "./")
}

// taskFile returns the file that call names, or else the nearest of names.
func (t Reader) taskFile(call Invocation, names ...string) (file, text string, err error) {
	if call.File != "" {
		return t.first(t.dir, call.File)
	}
	return t.nearest(names...)
}

// Invocation is what a command line asks of a task runner.
type Invocation struct {
	// File is the task file, if the command names one.
	File string
	// Words are the tasks, with their arguments where the runner takes them in line.
	Words []string
	// Args are the words after "--".
	Args []string
	// Variables are the NAME=value arguments, and Env is what the call has put in the environment.
	Variables, Env map[string]string
	// Lists says that the tasks are only listed.
	Lists bool
}

// list returns the entries of dir, if that is a directory.
func (t Reader) list(dir string) []os.DirEntry {
	if !t.disk.Resolve(dir, ".").IsDir {
		return nil
	}
	entries, _ := os.ReadDir(dir)
	return entries
}
