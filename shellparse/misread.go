package shellparse

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// This file finds the places where the parser takes text otherwise than a shell does, so that a
// command could hide in what looks like data.

// misread names any such bytes in text.
func misread(text string) string {
	switch {
	case strings.Contains(text, "\x00"):
		return "it holds a zero byte"
	case strings.Contains(text, "\r"):
		return "it holds a carriage return, which a shell takes for part of a word"
	case splitsOperator(text):
		return "a continued line splits an operator or an expansion"
	case strings.Contains(text, "]}>") || strings.Contains(text, "]}<"):
		return "bash may evaluate the subscript of a variable that names a descriptor"
	default:
		return ""
	}
}

func splitsOperator(text string) bool {
	for {
		before, after, found := strings.Cut(text, "\\\n")
		if !found {
			return false
		}
		for strings.HasPrefix(after, "\\\n") {
			after = after[2:]
		}
		if before != "" && after != "" {
			last, next := before[len(before)-1], after[0]
			if last == '$' || strings.IndexByte("()<>&|;[]{}", last) >= 0 && strings.IndexByte("()<>&|;[]{}-", next) >= 0 {
				return true
			}
		}
		text = after
	}
}

// checkHeredocEnd doubts a here-document that a shell may end at another line than the parser does.
// Shells look for the delimiter after joining continued lines and before reading any expansion, and
// inside $( ) bash takes "EOF)" for it.
func (e *expander) checkHeredocEnd(r *syntax.Redirect, literal bool) {
	delimiter := strings.Trim(e.text(r.Word), `'"\`)
	if strings.ContainsAny(delimiter, "'\"\\$`\n") {
		e.doubt("shells differ on the delimiter " + e.text(r.Word))
	}
	if !r.ClosePos.IsValid() {
		e.doubt("the here-document is never closed by " + delimiter)
		return
	}
	upToClose := e.source[:min(int(r.ClosePos.Offset()), len(e.source))]
	if above := strings.TrimRight(upToClose, "\t"); !strings.HasSuffix(above, "\n") || !literal && strings.HasSuffix(above, "\\\n") {
		e.doubt("a shell may read the here-document past its " + delimiter)
	}
	if r.Hdoc == nil {
		return
	}
	rest := upToClose[min(int(r.Hdoc.Pos().Offset()), len(upToClose)):]
	if !literal && strings.Contains(rest, "\\\n") {
		rest = strings.NewReplacer(`\\`, `\\`, "\\\n", "").Replace(rest)
	}
	for rest != "" {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		if tail, ok := strings.CutPrefix(strings.TrimLeft(line, "\t"), delimiter); ok && (tail == "" && !literal || strings.Contains(tail, ")")) {
			e.doubt("a shell may end the here-document before its last " + delimiter)
			e.skim(strings.TrimLeft(tail, `)"`)+"\n"+rest, e.state)
			return
		}
	}
}

// checkSubstitutionEnd doubts a substitution that a shell may end elsewhere than the parser does.
func (e *expander) checkSubstitutionEnd(p syntax.WordPart) {
	source := e.text(p)
	if strings.HasPrefix(source, "`") && strings.Count(source, "`") > 2 {
		e.doubt("a shell ends ` ` at the next backquote, even a quoted one")
	}
	if !strings.Contains(source, "<<") {
		return
	}
	syntax.Walk(p, func(node syntax.Node) bool {
		if r, ok := node.(*syntax.Redirect); ok && r.ClosePos.After(p.End()) {
			e.doubt("shells differ on a here-document that lies outside its substitution")
		}
		return true
	})
}
