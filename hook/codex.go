package hook

import (
	"errors"

	"automode/action"
)

func (codex) Name() string { return "codex" }

func (h codex) Describe(m action.Machine) action.Host {
	return action.Host{Name: h.Name(), Dir: m.Home + "/.codex"}
}

func (codex) Parse([]byte, action.Machine, func(string) string) (action.Event, error) {
	return action.Event{}, errors.ErrUnsupported
}

func (codex) Answer(action.Event, action.Answer) []byte { return nil }
