package state

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/rs/zerolog"

	"automode/action"
	"automode/pathguard"
)

// logVersion is the format of a line of the log.
const logVersion = 1

// Record is one line of the log. Its text is masked.
type Record struct {
	Version int       `json:"v"`
	Time    time.Time `json:"time"`
	Host    string    `json:"host"`
	Session string    `json:"session"`
	Project string    `json:"project"`
	Tool    string    `json:"tool"`
	Call    string    `json:"call"`
	action.Verdict
	// Kind is the program and subcommand, or else the tool, that kept the call from a local approval.
	Kind string `json:"kind,omitempty"`
	// Millis is the time taken, and ModelMillis the part of it spent on a review.
	Millis      float64 `json:"ms"`
	ModelMillis float64 `json:"modelMs,omitempty"`
	Tokens      int     `json:"tokens,omitempty"`
}

// Log is the record of decisions, in JSON Lines. It is two files, Path and Path.1, which hold about
// MaxBytes between them.
type Log struct {
	Path     string
	MaxBytes int64
}

func (l Log) olderPath() string { return l.Path + ".1" }

// Append adds a line in one write, so that hooks that run at once cannot mix theirs.
func (l Log) Append(r Record) error {
	var line bytes.Buffer
	logger := zerolog.New(&line)
	entry := logger.Log().Int("v", logVersion).Str("time", r.Time.UTC().Format("2006-01-02T15:04:05.000Z")).
		Str("host", r.Host).Str("session", r.Session).Str("project", r.Project).
		Str("tool", r.Tool).Str("call", r.Call).
		Str("decision", string(r.Decision)).Str("step", string(r.Step)).Str("rule", r.Rule).Str("reason", r.Reason).
		Float64("ms", r.Millis)
	if r.Kind != "" {
		entry.Str("kind", r.Kind)
	}
	if r.ModelMillis > 0 {
		entry.Float64("modelMs", r.ModelMillis).Int("tokens", r.Tokens)
	}
	entry.Send()

	file, err := l.open()
	if err != nil {
		return err
	}
	_, err = file.Write(line.Bytes())
	full := l.isFull(file.Stat())
	if err := errors.Join(err, file.Close()); err != nil || !full {
		return err
	}
	return locked(l.Path+".lock", func() error {
		if !l.isFull(os.Stat(l.Path)) {
			return nil
		}
		return os.Rename(l.Path, l.olderPath())
	})
}

func (l Log) isFull(info fs.FileInfo, err error) bool {
	return err == nil && info.Mode().IsRegular() && info.Size() > l.MaxBytes/2
}

func (l Log) open() (*os.File, error) {
	const flags = os.O_WRONLY | os.O_APPEND | os.O_CREATE | syscall.O_NONBLOCK
	file, err := os.OpenFile(l.Path, flags, 0o600)
	if !errors.Is(err, fs.ErrNotExist) {
		return file, err
	}
	if err := os.MkdirAll(filepath.Dir(l.Path), 0o700); err != nil {
		return nil, err
	}
	return os.OpenFile(l.Path, flags, 0o600)
}

// LogReader reads a log from its oldest line on, and can go on when it has grown.
type LogReader struct {
	log Log
	// current is the file last read, which is known again after it has become the older one.
	current fs.FileInfo
	offset  int64
	// Damaged counts the lines that could not be read.
	Damaged int
}

// Reader starts at the beginning of l.
func (l Log) Reader() *LogReader { return &LogReader{log: l} }

// Read calls each for the records that are new since the last Read.
func (r *LogReader) Read(each func(Record)) error {
	paths := []string{r.log.olderPath(), r.log.Path}
	if info, err := os.Stat(r.log.Path); err == nil && r.current != nil && os.SameFile(info, r.current) {
		paths = paths[1:]
	}
	for _, path := range paths {
		if err := r.readFile(path, each); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot read the log: %w", err)
		}
	}
	return nil
}

func (r *LogReader) readFile(path string, each func(Record)) error {
	file, err := pathguard.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if r.current == nil || !os.SameFile(info, r.current) || info.Size() < r.offset {
		r.current, r.offset = info, 0
	}
	lines := bufio.NewReader(io.NewSectionReader(file, r.offset, info.Size()-r.offset))
	for {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil // a line without its end is still being written
		} else if err != nil {
			return err
		}
		r.offset += int64(len(line))
		// A write that was cut short leaves its stump in front of the next record.
		if start := bytes.LastIndex(line, []byte(`{"v":`)); start > 0 {
			r.Damaged++
			line = line[start:]
		}
		var record Record
		if json.Unmarshal(line, &record) != nil || record.Version != logVersion {
			r.Damaged++
			continue
		}
		each(record)
	}
}
