// Package state keeps what automode remembers: one small file for each conversation, and the log.
//
// Deciding never writes. It reads a [Session] and returns [Changes], which the hook commits to a
// [Store] under a lock, on top of whatever other hooks have written in the meantime.
package state

import (
	"slices"

	"automode/action"
)

// sessionVersion is the format of a session file.
const sessionVersion = 1

// maxWaiting is more calls than a host puts before the user at once.
const maxWaiting = 64

// Session is what is remembered about one conversation.
type Session struct {
	Version int    `json:"version"`
	Host    string `json:"host"`
	ID      string `json:"id"`
	Project string `json:"project,omitempty"`
	// Remotes are the repository's remotes when the conversation began, as "name URL".
	Remotes []string `json:"remotes,omitempty"`
	Mode    string   `json:"mode,omitempty"`
	Noticed bool     `json:"noticed,omitempty"`

	// Turn is the host's id for the user's last message, and Prompts counts those messages.
	Turn    string `json:"turn,omitempty"`
	Prompts int    `json:"prompts,omitempty"`
	// Routine holds the kinds of routine call that a review has approved since that message.
	Routine []string `json:"routine,omitempty"`

	Counters Counters  `json:"counters"`
	Files    Ledger    `json:"files,omitempty"`
	Risks    []Risk    `json:"risks,omitempty"`
	Waiting  []Waiting `json:"waiting,omitempty"`
	Denials  []Denial  `json:"denials,omitempty"`
	Grants   []Grant   `json:"grants,omitempty"`
	// Retries counts, by fingerprint, how often the agent was told to try a denied call again.
	Retries map[string]int `json:"retries,omitempty"`
}

// IsNew reports whether no event of the conversation has been recorded.
func (s *Session) IsNew() bool { return s.Host == "" }

// StartTurn forgets the approvals that held for the user's previous message.
func (s *Session) StartTurn() {
	s.Prompts++
	s.Routine = nil
}

// Counters lead to the fallback.
type Counters struct {
	BlocksInRow      int `json:"blocksInRow"`
	UnavailableInRow int `json:"unavailableInRow"`
	Total            int `json:"total"`
	// Offered says that the fallback has asked, and no review has been held since.
	Offered bool `json:"offered,omitempty"`
}

// Risk is code that the agent wrote, and that nobody has approved yet.
type Risk struct {
	Path  string   `json:"path,omitempty"`
	Why   string   `json:"why"`
	Lines []string `json:"lines,omitempty"`
}

// Equal reports whether both are the same lines of the same file.
func (r Risk) Equal(other Risk) bool {
	return r.Path == other.Path && r.Why == other.Why && slices.Equal(r.Lines, other.Lines)
}

// Waiting is a verdict that a later event of the same call will need.
type Waiting struct {
	// Key is the agent and the call's fingerprint.
	Key     string         `json:"key"`
	CallID  string         `json:"callId,omitempty"`
	Verdict action.Verdict `json:"verdict"`
	// Handoff says that the call's second event has yet to come.
	Handoff bool `json:"handoff,omitempty"`
	// Files and Risks are what an approval would add to the ledger, and settle.
	Files Ledger `json:"files,omitempty"`
	Risks []Risk `json:"risks,omitempty"`
}

// Wait remembers w, in the place of the oldest if there are too many.
func (s *Session) Wait(w Waiting) { s.Waiting = lastOf(append(s.Waiting, w), maxWaiting) }

// Newest returns the index of the latest waiting verdict that matches, or -1.
func (s *Session) Newest(matches func(Waiting) bool) int {
	for i, waiting := range slices.Backward(s.Waiting) {
		if matches(waiting) {
			return i
		}
	}
	return -1
}

// Settle forgets the risks that have been approved.
func (s *Session) Settle(approved []Risk) {
	s.Risks = slices.DeleteFunc(s.Risks, func(risk Risk) bool { return slices.ContainsFunc(approved, risk.Equal) })
}

func lastOf[S ~[]E, E any](list S, limit int) S { return list[max(len(list)-limit, 0):] }
