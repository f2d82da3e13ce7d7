package state

import (
	"encoding/json"
	"path/filepath"
	"slices"

	"automode/action"
	"automode/pathguard"
)

const (
	// historyVersion is the format of a History. Raise it too when transcripts are read differently.
	historyVersion  = 1
	maxHistoryBytes = 64 << 20
	// KeptCalls is more earlier calls than a review shows, so dropping the rest never changes a prompt.
	KeptCalls = 48
)

// History is what has been read of one transcript, so that the next review reads only what is new.
// It is a cache: one that is damaged, or of another version, is started again. Its text is masked.
type History struct {
	Version  int             `json:"version"`
	Bookmark action.Bookmark `json:"bookmark"`
	Seal     Seal            `json:"seal"`
	// Stalled says that the host was waited for, at the bookmark, and wrote no more.
	Stalled bool          `json:"stalled,omitempty"`
	Turns   []action.Turn `json:"turns"`
}

// Seal tells a transcript that has grown from one that was rewritten.
type Seal struct {
	// Ends is a checksum of both ends of the part that has been read.
	Ends     uint64 `json:"ends"`
	Size     int64  `json:"size"`
	Modified int64  `json:"modified"`
}

func (s Store) historyPath(host, transcript string) string {
	return filepath.Join(s.Dir, "history", filepath.Base(s.sessionPath(host, transcript)))
}

// LoadHistory returns what is known of a transcript, which may be nothing.
func (s Store) LoadHistory(host, transcript string) History {
	var history History
	data, err := pathguard.ReadFile(s.historyPath(host, transcript), maxHistoryBytes)
	if err != nil || json.Unmarshal(data, &history) != nil || history.Version != historyVersion {
		return History{}
	}
	return history
}

// SaveHistory needs no lock: whichever of two hooks writes last leaves a true account.
func (s Store) SaveHistory(host, transcript string, history History) error {
	history.Version = historyVersion
	data, err := json.Marshal(history)
	if err != nil {
		return err
	}
	return pathguard.WriteState(s.historyPath(host, transcript), data)
}

// DropOldCalls removes, in place, all calls but the latest KeptCalls. The turn that follows a gap
// counts what is missing, so every call keeps its number.
func DropOldCalls(turns []action.Turn) []action.Turn {
	excess := -KeptCalls
	for _, turn := range turns {
		if turn.Role == action.AgentCalled {
			excess++
		}
	}
	kept, omitted := turns[:0], 0
	for _, turn := range turns {
		omitted += turn.Omitted
		if turn.Role == action.AgentCalled && excess > 0 {
			excess--
			omitted++
			continue
		}
		turn.Omitted, omitted = omitted, 0
		kept = append(kept, turn)
	}
	return slices.Delete(turns, len(kept), len(turns))
}
