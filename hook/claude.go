package hook

import (
	"errors"

	"automode/action"
)

func (claude) Name() string { return "claude" }

func (h claude) Describe(m action.Machine) action.Host {
	return action.Host{Name: h.Name(), Dir: m.Home + "/.claude"}
}

func (claude) Parse([]byte, action.Machine, func(string) string) (action.Event, error) {
	return action.Event{}, errors.ErrUnsupported
}

func (claude) Answer(action.Event, action.Answer) []byte { return nil }
