package hook

import (
	"errors"

	"automode/action"
)

func (qwen) Name() string { return "qwen" }

func (h qwen) Describe(m action.Machine) action.Host {
	return action.Host{Name: h.Name(), Dir: m.Home + "/.qwen"}
}

func (qwen) Parse([]byte, action.Machine, func(string) string) (action.Event, error) {
	return action.Event{}, errors.ErrUnsupported
}

func (qwen) Answer(action.Event, action.Answer) []byte { return nil }
