package hook

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"
)

const maxHostFile = 4 << 20

// openRegular opens one of a host's files, and returns its size. It never opens a FIFO or a device.
func openRegular(name string) (*os.File, int64, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, 0, err
	}
	if !info.Mode().IsRegular() {
		return nil, 0, fs.ErrInvalid
	}
	file, err := os.Open(name)
	return file, info.Size(), err
}

// hostFiles is the text of some of a host's small files.
type hostFiles struct {
	text       []byte
	unreadable bool
}

func readHostFiles(paths ...string) hostFiles {
	var files hostFiles
	for _, name := range paths {
		file, size, err := openRegular(name)
		if err == nil {
			var text []byte
			text, err = io.ReadAll(io.LimitReader(file, maxHostFile))
			files.text = append(files.text, text...)
			file.Close()
		}
		files.unreadable = files.unreadable || size > maxHostFile || err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR)
	}
	return files
}

// mayMention reports whether any of words occurs, or a file could not be read.
func (f hostFiles) mayMention(words ...string) bool {
	return f.unreadable || slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(f.text, []byte(word)) })
}

// filesIn lists the paths in a directory. One that cannot be listed yields none.
func filesIn(dir string) []string {
	entries, _ := os.ReadDir(dir)
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = dir + "/" + entry.Name()
	}
	return paths
}

// followLinks returns the real path of name, as far as it exists.
func followLinks(name string) string {
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return filepath.ToSlash(resolved)
	}
	if dir := path.Dir(name); dir != name {
		return path.Join(followLinks(dir), path.Base(name))
	}
	return name
}
