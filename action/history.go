package action

import "time"

// Role says who is behind an entry of the conversation. Tool results, summaries and the agent's
// prose have no role: they never become entries.
type Role string

// The roles.
const (
	UserSaid     Role = "user"   // a message that a human typed
	UserAnswered Role = "answer" // a human's choice in the question tool; the agent wrote Question
	AgentCalled  Role = "call"
)

// Entry is one row of a transcript that matters to a decision.
type Entry struct {
	Role     Role
	Time     time.Time
	Text     string
	Question string
	Call     Call
}

// Bookmark is a place in a transcript, with the little that the rows after it depend on.
// Of the conversation's text it holds only Questions.
type Bookmark struct {
	Offset int64 `json:"offset"`
	// LaunchDir is the first directory that the transcript names, and Dir the latest.
	LaunchDir string `json:"launchDir,omitempty"`
	Dir       string `json:"dir,omitempty"`
	// Turn is the latest Event.Turn, where rows record it.
	Turn string `json:"turn,omitempty"`
	// Idle says that the agent had finished, so a new call follows a message that is still to come.
	Idle bool `json:"idle,omitempty"`
	// Settled says that a result follows the latest call, so a call that is being judged is not in yet.
	Settled bool `json:"settled,omitempty"`
	// SubAgent says that the whole file is a sub-agent's, so nothing in it is a human's.
	SubAgent bool `json:"subAgent,omitempty"`
	// Expanding says that the next message is the body of a command, not what was typed.
	Expanding bool `json:"expanding,omitempty"`
	// Seen holds checksums of the recent ids and texts that a later row may repeat or refer to.
	Seen []uint64 `json:"seen,omitempty"`
	// Questions are those still to be answered, by id, where the row with the answer omits them.
	Questions map[string]string `json:"questions,omitempty"`
	// LastSaid is the checksum of the user's latest message, where a host may repeat it.
	LastSaid uint64 `json:"lastSaid,omitempty"`
}

// History is the conversation as a review sees it, oldest first.
type History struct {
	Turns []Turn `json:"turns"`
	// Missing says that the transcript could not be read, so the user's words are unknown.
	Missing bool `json:"missing,omitempty"`
}

// Turn is an Entry cut down to what a review may see.
type Turn struct {
	Role Role `json:"role"`
	// Text is the human's words, or the call's Subject.
	Text     string `json:"text"`
	Question string `json:"question,omitempty"`
	Tool     string `json:"tool,omitempty"`
	CallID   string `json:"id,omitempty"`
	// Omitted counts the earlier calls that were dropped at this place.
	Omitted int `json:"omitted,omitempty"`
}
