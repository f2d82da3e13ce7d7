// Package hook speaks each coding agent's protocol: it reads the agent's events and transcripts,
// writes its answers, and registers automode with it.
//
// Every host is an empty type that implements [Host], in files named after it. To add one, write
// those files and put it in [All].
package hook

import (
	"fmt"
	"strings"

	"automode/action"
)

// Host is a coding agent.
type Host interface {
	// Name is the word for --host.
	Name() string
	// Describe says where the host keeps its files on m, and what its rules mean.
	Describe(m action.Machine) action.Host
	// sent says how surely an event is this host's, and wrote whether a row of a transcript is.
	// Where two hosts make the same claim, the later one in All wins.
	sent(event fields) likeness
	wrote(row fields) bool
	// Parse reads an event. On error it still fills in all that it could, so that Answer can refuse
	// in the right shape. The result shares its text with event.
	Parse(event []byte, m action.Machine, getenv func(string) string) (action.Event, error)
	// Answer is the safest form of a that the host understands at e. Empty means print nothing.
	Answer(e action.Event, a action.Answer) []byte
	// Transcripts returns the file that holds the user's words, and for a sub-agent's event the
	// file that holds its calls, if that is another. Either may be empty.
	Transcripts(e action.Event) (conversation, subAgent string)
	// readRow returns the entries in one line of a transcript, and notes in at what later lines need.
	readRow(line []byte, m action.Machine, at *action.Bookmark) []action.Entry

	Registrar
}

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
