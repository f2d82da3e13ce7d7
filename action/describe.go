package action

import (
	"cmp"
	"strings"
)

// String says in a line what the effect does, to what, and in which zone that lies.
func (e Effect) String() string {
	var words []string
	switch {
	case e.Op == Move:
		words = []string{"moves", e.From.Describe(), "to", e.Path.Describe()}
	case e.Op == Link:
		words = []string{"links", e.Path.Describe(), "to", e.From.Describe()}
	case e.Op == Opaque:
		return "not understood: " + cmp.Or(e.Note, "it may do anything")
	case e.Op.Writes() || e.Op == List || e.Op == Read || e.Op == Run:
		words = []string{e.verb(), e.Path.Describe()}
	case e.Note != "" && (e.Op == Discard || strings.Contains(e.Note, e.Target)):
		return e.Note
	case e.Note != "":
		return e.Note + " (" + e.Target + ")"
	default:
		return strings.TrimSpace(e.verb() + " " + e.Target)
	}
	if e.Tree != nil {
		words = append(words, "and what is in it")
	}
	if e.Note != "" {
		return strings.Join(words, " ") + ": " + e.Note
	}
	return strings.Join(words, " ")
}

func (e Effect) verb() string {
	if !e.Path.Exists && e.Path.Known() && (e.Op == Write || e.Op == Append || e.Op == Replace) {
		return "creates"
	}
	switch e.Op {
	case Write, Replace:
		return "overwrites"
	case Append:
		return "adds to"
	case MakeDir:
		return "makes the directory"
	case Chmod:
		return "changes the mode of"
	case Run:
		return "runs code in"
	case Fetch:
		return "downloads from"
	case Send:
		return "sends data to"
	case Push:
		return "pushes commits"
	case Discard:
		return "discards git work:"
	case Control:
		return "changes automode"
	default:
		return string(e.Op) + "s"
	}
}

// Describe gives the real path and its zones.
func (p Path) Describe() string {
	if !p.Known() {
		return p.Name + " (known only at run time)"
	}
	zones := string(p.Area)
	if p.Area == Outside {
		zones = "outside the workspace"
	}
	if p.Protection != 0 {
		zones += "; protected: " + p.Protection.String()
	}
	if p.Disguised {
		zones += "; through the link " + p.Given
	}
	return p.Real + " (" + zones + ")"
}
