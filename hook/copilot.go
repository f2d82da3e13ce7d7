package hook

import (
	"errors"

	"automode/action"
)

func (copilot) Name() string { return "copilot" }

func (h copilot) Describe(m action.Machine) action.Host {
	return action.Host{Name: h.Name(), Dir: m.Home + "/.copilot"}
}

func (copilot) Parse([]byte, action.Machine, func(string) string) (action.Event, error) {
	return action.Event{}, errors.ErrUnsupported
}

func (copilot) Answer(action.Event, action.Answer) []byte { return nil }
