package cli

import (
	"errors"
	"hash/fnv"
	"io"
	"io/fs"
	"os"
	"slices"
	"time"

	"automode/action"
	"automode/hook"
	"automode/pathguard"
	"automode/pipeline"
	"automode/pipeline/state"
)

const (
	// Hosts write their transcripts up to half a second late.
	lagWait = 600 * time.Millisecond
	lagPoll = 10 * time.Millisecond
	// readTime leaves time for the review. The next one goes on from where reading stopped.
	readTime = 15 * time.Second
	// saveAfter is about as many bytes as can be read again in the time that saving takes.
	saveAfter = 32 << 10
	// sealBytes is how much of each end of a transcript is compared.
	sealBytes = 4 << 10
)

// readHistory returns the conversation that led to e's call. It writes nothing: save does, so that
// the next review reads only what is new.
func readHistory(host hook.Host, m action.Machine, e action.Event) (history action.History, save func() error) {
	conversationPath, subAgentPath := host.Transcripts(e)
	conversation, subAgent := openTranscript(host, m, conversationPath, false), openTranscript(host, m, subAgentPath, true)
	history.Missing = !conversation.catchUp(e)
	_ = subAgent.read() // a sub-agent's first call comes before its file
	if subAgentPath == "" {
		history.Turns = conversation.before(e.Call)
	} else {
		history.Turns = slices.Concat(conversation.Turns, subAgent.before(e.Call))
	}
	return history, func() error { return errors.Join(conversation.save(), subAgent.save()) }
}

// transcript is one of a host's files, and what has been read of it.
type transcript struct {
	state.History
	host       hook.Host
	machine    action.Machine
	path       string
	isSubAgent bool
	// unsaved counts the bytes read since the cache was written, and urgent says that it lacks more than calls.
	unsaved int64
	urgent  bool
}

func openTranscript(host hook.Host, m action.Machine, path string, isSubAgent bool) *transcript {
	t := &transcript{host: host, machine: m, path: path, isSubAgent: isSubAgent}
	if path != "" {
		t.History = state.Store{Dir: m.StateDir}.LoadHistory(host.Name(), path)
	}
	return t
}

func (t *transcript) save() error {
	if !t.urgent && t.unsaved < saveAfter {
		return nil
	}
	return state.Store{Dir: t.machine.StateDir}.SaveHistory(t.host.Name(), t.path, t.History)
}

// catchUp reads until the user's latest message is in, and reports whether it is. A host that has
// been waited for in vain is not waited for again until it writes.
func (t *transcript) catchUp(e action.Event) bool {
	for deadline := time.Now().Add(lagWait); t.path != ""; time.Sleep(lagPoll) {
		err := t.read()
		switch {
		case err == nil && t.reaches(e):
			return hasHumanTurn(t.Turns)
		case t.Stalled || err != nil && !errors.Is(err, fs.ErrNotExist):
			return false
		case time.Now().After(deadline):
			t.Stalled, t.urgent = true, true
			return false
		}
	}
	return false
}

// reaches reports whether what has been read includes the message that led to e.
func (t *transcript) reaches(e action.Event) bool {
	at := t.Bookmark
	switch {
	case e.Call.ID != "" && slices.ContainsFunc(t.Turns, func(turn action.Turn) bool { return turn.CallID == e.Call.ID }):
		return true
	case !hasHumanTurn(t.Turns):
		return false
	default: // a sub-agent may outlive the turn that started it
		return e.Agent != "" || !at.Idle && (at.Turn == "" || e.Turn == "" || at.Turn == e.Turn)
	}
}

// before returns the turns without the record of call itself, where no id lets a review tell it
// from an earlier call that has used up the user's consent.
func (t *transcript) before(call action.Call) []action.Turn {
	if call.ID != "" || t.Bookmark.Settled {
		return t.Turns
	}
	subject := pipeline.Stored(call.Subject())
	for i, turn := range slices.Backward(t.Turns) {
		if turn.Role != action.AgentCalled || turn.Omitted > 0 {
			break
		}
		if turn.Text == subject && turn.Tool == call.Tool {
			return slices.Concat(t.Turns[:i], t.Turns[i+1:])
		}
	}
	return t.Turns
}

// read takes in the rows that are new, or all of them if the file has been rewritten.
func (t *transcript) read() error {
	if t.path == "" {
		return nil
	}
	file, err := pathguard.Open(t.path)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	seal := state.Seal{Ends: checksumEnds(file, t.Bookmark.Offset), Size: info.Size(), Modified: info.ModTime().UnixNano()}
	if grown := seal.Size > t.Seal.Size && seal.Ends == t.Seal.Ends; !grown && seal != t.Seal {
		t.urgent = t.urgent || t.Bookmark.Offset > 0
		t.History = state.History{}
	}
	start := t.Bookmark.Offset
	t.Seal, t.Bookmark.SubAgent = seal, t.Bookmark.SubAgent || t.isSubAgent
	var turns newTurns
	if start < seal.Size {
		rest := timedReader{io.NewSectionReader(file, start, seal.Size-start), time.Now().Add(readTime)}
		err = hook.ReadTranscript(t.host, t.machine, rest, &t.Bookmark, turns.add)
	}
	t.Seal.Ends = checksumEnds(file, t.Bookmark.Offset)
	t.Stalled = t.Stalled && t.Bookmark.Offset == start
	t.unsaved, t.urgent = t.unsaved+t.Bookmark.Offset-start, t.urgent || turns.human
	t.Turns = turns.moveOnto(t.Turns)
	for id, question := range t.Bookmark.Questions {
		t.Bookmark.Questions[id] = pipeline.Stored(question)
	}
	return err
}

// checksumEnds covers the first and the last bytes of file's first size.
func checksumEnds(file *os.File, size int64) uint64 {
	length := min(size, sealBytes)
	if length <= 0 {
		return 0
	}
	ends := make([]byte, 2*length)
	// What cannot be read stays zero, and so fails to match.
	_, _ = file.ReadAt(ends[:length], 0)
	_, _ = file.ReadAt(ends[length:], size-length)
	sum := fnv.New64a()
	sum.Write(ends)
	return sum.Sum64()
}

// timedReader fails once its deadline has passed.
type timedReader struct {
	io.Reader
	deadline time.Time
}

func (r timedReader) Read(p []byte) (int, error) {
	if time.Now().After(r.deadline) {
		return 0, os.ErrDeadlineExceeded
	}
	return r.Reader.Read(p)
}
