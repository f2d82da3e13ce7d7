package pathguard

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"

	"automode/action"
)

// The causes, besides the system's own, for which Open and ReadFile fail.
var (
	ErrNotRegular = errors.New("not a regular file")
	ErrTooLarge   = errors.New("too large")
)

// Open opens a regular file for reading. It never waits for a FIFO or a device.
func Open(path string) (*os.File, error) {
	file, _, err := open(path)
	return file, err
}

func open(path string) (*os.File, int64, error) {
	// Looking first keeps a device from being opened at all; looking again covers a swap in between.
	info, err := os.Stat(path)
	if errors.Is(err, syscall.ENOTDIR) {
		err = &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
	}
	if err != nil {
		return nil, 0, err
	}
	if info.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
		if err != nil {
			return nil, 0, err
		}
		if info, err = file.Stat(); err == nil && info.Mode().IsRegular() {
			return file, info.Size(), nil
		}
		file.Close()
	}
	return nil, 0, &fs.PathError{Op: "open", Path: path, Err: ErrNotRegular}
}

// ReadFile returns the contents of a regular file of at most limit bytes.
func ReadFile(path string, limit int64) ([]byte, error) {
	file, size, err := open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if size <= limit {
		buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		if size, err = buffer.ReadFrom(io.LimitReader(file, max(limit, limit+1))); err != nil {
			return nil, err
		}
		if size <= limit {
			return buffer.Bytes(), nil
		}
	}
	return nil, &fs.PathError{Op: "read", Path: path, Err: fmt.Errorf("%w: the limit is %d bytes", ErrTooLarge, limit)}
}

// WriteFile replaces a file in one step, so that a reader finds either the old contents or the new.
// A symbolic link stays, and its target is replaced. A missing folder is made, private to the user.
func WriteFile(path string, data []byte, perm fs.FileMode) error {
	return writeFile(path, data, perm, os.Rename)
}

// WriteState is WriteFile for a private file that is often rewritten, and that a power cut may leave empty.
func WriteState(path string, data []byte) error { return writeFile(path, data, 0o600, renameQuickly) }

func writeFile(path string, data []byte, perm fs.FileMode, rename func(from, to string) error) error {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	g := &Guard{survey: &survey{config: Config{Machine: action.Machine{OS: runtime.GOOS}, LaunchDir: absolute}, entries: map[string]entry{}}}
	realPath := g.Real("", absolute)
	if realPath == "" {
		return &fs.PathError{Op: "write", Path: path, Err: syscall.ELOOP}
	}
	if info := g.lstat(realPath).info; info != nil && !info.Mode().IsRegular() {
		return &fs.PathError{Op: "write", Path: path, Err: ErrNotRegular}
	}
	if !g.lstat(Parent(realPath)).isDir() {
		if err := os.MkdirAll(Parent(realPath), 0o700); err != nil {
			return err
		}
	}
	file, err := os.CreateTemp(Parent(realPath), "."+filepath.Base(realPath)+".*.tmp")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Chmod(perm), file.Close()); err == nil {
		err = rename(file.Name(), realPath)
	}
	if err != nil {
		os.Remove(file.Name())
	}
	return err
}
