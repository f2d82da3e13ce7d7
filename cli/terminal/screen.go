package terminal

import (
	"encoding/json"
	"fmt"
	"os"

	"golang.org/x/term"
)

// Color is an ANSI text attribute.
type Color string

// The colours in use.
const (
	Bold   Color = "1"
	Dim    Color = "2"
	Red    Color = "31"
	Green  Color = "32"
	Yellow Color = "33"
)

// Screen is standard output or standard error.
type Screen struct {
	file     *os.File
	terminal bool
	colored  bool
}

// New returns the screen that writes to file.
func New(file *os.File) *Screen {
	terminal := IsTerminal(file) && os.Getenv("TERM") != "dumb"
	return &Screen{file: file, terminal: terminal, colored: terminal && os.Getenv("NO_COLOR") == ""}
}

// IsTerminal reports whether a person is at the other end of file.
func IsTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// Printf prints as fmt does. Pass foreign text through Text, Line or Wrap first.
func (s *Screen) Printf(format string, args ...any) { _, _ = fmt.Fprintf(s.file, format, args...) }

// Say prints text wrapped after lead, on lines of its own.
func (s *Screen) Say(lead, text string) { s.Printf("%s\n", Wrap(lead, text)) }

// Paint colours text, where colour is wanted.
func (s *Screen) Paint(color Color, text string) string {
	if !s.colored {
		return text
	}
	return "\x1b[" + string(color) + "m" + text + "\x1b[0m"
}

// Progress redraws a progress bar, and erases it when done reaches total. Only a terminal gets one.
func (s *Screen) Progress(label string, done, total int64) {
	switch {
	case !s.terminal:
	case done >= total:
		s.Printf("\r\x1b[K")
	default:
		s.Printf("\r%s %3d%% %s\x1b[K", Bar(done, total, 30), 100*done/total, Line(label, Width-37))
	}
}

// JSON prints value, indented.
func (s *Screen) JSON(value any) error {
	encoder := json.NewEncoder(s.file)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// Share prints one row of a table of totals: a count, its share of whole, and a bar.
func (s *Screen) Share(label string, part, whole int64) {
	s.Printf("  %-30s %7d %5.1f%%  %s\n", Line(label, 30), part, 100*float64(part)/float64(max(whole, 1)), Bar(part, whole, 30))
}
