// Package hook speaks each coding agent's protocol: it reads the agent's events and transcripts,
// writes its answers, and registers automode with it.
//
// Every host is an empty type that implements [Host], in files named after it. To add one, write
// those files and put it in [All].
package hook

import (
	"errors"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"automode/action"
)

// Host is a coding agent.
type Host interface {
	// Name is the word for --host.
	Name() string
	// Describe says where the host keeps its files on m, and what its rules mean.
	Describe(m action.Machine) action.Host
	// Parse reads an event. On error it still fills in all that it could, so that Answer can refuse
	// in the right shape.
	Parse(event []byte, m action.Machine, getenv func(string) string) (action.Event, error)
	// Answer is the safest form of a that the host understands at e. Empty means print nothing.
	Answer(e action.Event, a action.Answer) []byte

	Registrar
}

type (
	claude  struct{}
	qwen    struct{}
	codex   struct{}
	gemini  struct{}
	copilot struct{}
	cursor  struct{}
)

// All returns every supported host.
func All() []Host { return []Host{claude{}, qwen{}, codex{}, gemini{}, copilot{}, cursor{}} }

// Named returns the host that has this word for --host.
func Named(name string) (Host, error) {
	var names []string
	for _, host := range All() {
		if host.Name() == name {
			return host, nil
		}
		names = append(names, host.Name())
	}
	return nil, fmt.Errorf("unknown host %q: use one of %s", name, strings.Join(names, ", "))
}

// Recognize returns the host that sent event. told is the value of --host, perhaps empty.
func Recognize(event []byte, told string) (Host, error) {
	if told != "" {
		return Named(told)
	}
	if !gjson.GetBytes(event, "hook_event_name").Exists() {
		return nil, errors.New("the event is from no known host")
	}
	if gjson.GetBytes(event, "timestamp").Exists() {
		return qwen{}, nil
	}
	return claude{}, nil
}

// DeniedEvent is a PermissionDenied event for a call that automode denied.
func DeniedEvent(e action.Event, reason, id string) []byte { return nil }
