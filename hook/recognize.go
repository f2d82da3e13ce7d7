package hook

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/tidwall/gjson"
)

// likeness is how surely an event comes from a host.
type likeness uint8

const (
	unlike likeness = iota
	possible
	likely
	certain
)

// Recognize returns the host that sent event. told is the value of --host, perhaps empty. It is
// believed, except that other hosts run or import Claude Code's hooks, and send events of their own.
func Recognize(event []byte, told string) (Host, error) {
	toldClaude := told == claude{}.Name()
	if told != "" && !toldClaude {
		return Named(told)
	}
	f := looseFields(parseEvent(event))
	var sender Host
	best := unlike
	for _, host := range All() {
		if match := host.sent(f); match != unlike && match >= best {
			sender, best = host, match
		}
	}
	switch {
	case toldClaude && best != certain:
		return claude{}, nil
	case toldClaude && sender == cursor{}:
		return cursorAsGuest{}, nil
	case best == unlike:
		cause := cmp.Or(checkJSON(event), errors.New(`the event has no single "hook_event_name"`))
		return nil, fmt.Errorf("%w, so the host that sent it is unknown: register the hook with --host", cause)
	default:
		return sender, nil
	}
}

// RecognizeTranscript returns the host that wrote a transcript, from its first lines.
func RecognizeTranscript(start []byte) (Host, bool) {
	for line := range bytes.Lines(start) {
		row := looseFields(gjson.ParseBytes(line))
		for _, host := range slices.Backward(All()) {
			if host.wrote(row) {
				return host, true
			}
		}
	}
	return nil, false
}

// when is match if condition holds.
func when(condition bool, match likeness) likeness {
	if condition {
		return match
	}
	return unlike
}
