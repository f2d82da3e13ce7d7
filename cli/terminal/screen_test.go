package terminal

import (
	"os"
	"testing"
)

func TestColourOnlyOnATerminal(t *testing.T) {
	tty, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil || !IsTerminal(tty) {
		t.Skip("no pseudo-terminal here")
	}
	defer tty.Close()
	file, err := os.Create(t.TempDir() + "/output")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for _, test := range []struct {
		file          *os.File
		term, noColor string
		want          string
	}{
		{tty, "xterm", "", "\x1b[31mdeny\x1b[0m"},
		{tty, "xterm", "1", "deny"},
		{tty, "dumb", "", "deny"},
		{file, "xterm", "", "deny"},
	} {
		t.Setenv("TERM", test.term)
		t.Setenv("NO_COLOR", test.noColor)
		if got := New(test.file).Paint(Red, "deny"); got != test.want {
			t.Errorf("%s, TERM=%s, NO_COLOR=%s: got %q", test.file.Name(), test.term, test.noColor, got)
		}
	}
}
