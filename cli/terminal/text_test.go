package terminal

import (
	"strings"
	"testing"
)

func TestLine(t *testing.T) {
	for text, want := range map[string]string{
		"123456":       "123456",
		"1234567":      "12345…",
		"日本語":          "日本語",
		"日本語で":         "日本…",
		"cafe\u0301 s": "cafe\u0301 s",
		"a\nb":         `a\nb`,
		"\x1b[2J":      `\x1b[…`,
		"\u202e":       `\u202e`,
	} {
		if got := Line(text, 6); got != want {
			t.Errorf("Line(%q, 6) = %q, want %q", text, got, want)
		}
	}
}

func TestWrapCountsColumns(t *testing.T) {
	word := strings.Repeat("語", 20)
	if got, want := Wrap("- ", word+" "+word+" x"), "- "+word+"\n  "+word+" x"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
