package hook

import (
	"errors"

	"automode/action"
)

func (gemini) Name() string { return "gemini" }

func (h gemini) Describe(m action.Machine) action.Host {
	return action.Host{Name: h.Name(), Dir: m.Home + "/.gemini"}
}

func (gemini) Parse([]byte, action.Machine, func(string) string) (action.Event, error) {
	return action.Event{}, errors.ErrUnsupported
}

func (gemini) Answer(action.Event, action.Answer) []byte { return nil }
