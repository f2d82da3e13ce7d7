package hook

import (
	"errors"

	"automode/action"
)

func (cursor) Name() string { return "cursor" }

func (h cursor) Describe(m action.Machine) action.Host {
	return action.Host{Name: h.Name(), Dir: m.Home + "/.cursor"}
}

func (cursor) Parse([]byte, action.Machine, func(string) string) (action.Event, error) {
	return action.Event{}, errors.ErrUnsupported
}

func (cursor) Answer(action.Event, action.Answer) []byte { return nil }
