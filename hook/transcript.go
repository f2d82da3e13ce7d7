package hook

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"automode/action"
)

// maxSeen is more texts than a host repeats at once.
const maxSeen = 128

// ReadTranscript reads a host's transcript from r, which starts at the bookmark, and moves the
// bookmark past each whole line. It visits what a human said or answered, and the agent's calls.
// Only rows that a host is known to write for a human count as one's.
func ReadTranscript(host Host, m action.Machine, r io.Reader, at *action.Bookmark, visit func(action.Entry)) error {
	lines := newLineReader(r)
	for {
		line, size, err := lines.next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		at.Offset += size
		entries := host.readRow(line, m, at)
		// Rows are not checked as they are read. In a torn one, quoted text could pass for structure.
		if slices.ContainsFunc(entries, isHuman) && (at.SubAgent || !json.Valid(line)) {
			continue
		}
		for _, entry := range entries {
			at.Settled = at.Settled && isHuman(entry)
			if entry.Role == action.UserSaid {
				at.Questions = nil
			}
			visit(entry)
		}
	}
}

// ProjectOf returns the launch directory of a transcript whose rows name none, if it can be found.
func ProjectOf(host Host, transcript string) string {
	if finder, ok := host.(interface{ projectOf(string) string }); ok {
		return finder.projectOf(transcript)
	}
	return ""
}

func isHuman(entry action.Entry) bool { return entry.Role != action.AgentCalled }

// mentions is the cheap test that most rows fail. Each mark ends in a quote, which inside a string
// would follow a backslash. A row that passes is still parsed before it is believed.
func mentions(line []byte, marks ...string) bool {
	for _, mark := range marks {
		if bytes.Contains(line, []byte(mark)) {
			return true
		}
	}
	return false
}

// row is a line of a transcript, and the entries that have been found in it.
type row struct {
	fields
	entries []action.Entry
}

func parseRow(line []byte) *row { return &row{fields: looseFields(gjson.ParseBytes(line))} }

func (r *row) add(entry action.Entry) {
	entry.Time, _ = time.Parse(time.RFC3339Nano, r.text("timestamp")) // not every host has one
	r.entries = append(r.entries, entry)
}

func (r *row) said(text string) {
	if text = strings.TrimSpace(text); text != "" {
		r.add(action.Entry{Role: action.UserSaid, Text: text})
	}
}

func (r *row) answered(question, answer string) {
	if answer != "" {
		r.add(action.Entry{Role: action.UserAnswered, Question: question, Text: answer})
	}
}

// ask remembers a question until its answer comes.
func ask(at *action.Bookmark, id, question string) {
	if at.Questions == nil || len(at.Questions) >= maxSeen {
		at.Questions = map[string]string{}
	}
	at.Questions[strings.Clone(id)] = strings.Clone(question)
}

// answeredEarlier is answered, for a question that ask was given. No other tool's result has its id.
func (r *row) answeredEarlier(at *action.Bookmark, id, answer string) {
	if question, asked := at.Questions[id]; asked {
		r.answered(question, answer)
		delete(at.Questions, id)
	}
}

// called adds a call, unless its arguments were faulty: the host refuses those before any hook.
func (r *row) called(id string, call action.Call, input fields) {
	if call.ID = id; call.Tool != "" && input.err() == nil {
		r.add(action.Entry{Role: action.AgentCalled, Call: call})
	}
}

// moveTo notes the directory that a row names, if it names one.
func moveTo(at *action.Bookmark, m action.Machine, dir string) {
	if dir = pathArgument(m, dir); dir == "" || dir == at.Dir {
		return
	}
	at.Dir = strings.Clone(dir) // not to keep the whole row in memory
	if at.LaunchDir == "" {
		at.LaunchDir = at.Dir
	}
}

// blockText returns content if it is a string, or else the text of its blocks of type "text".
func blockText(content gjson.Result) string {
	if content.Type == gjson.String {
		return content.Str
	}
	var texts []string
	for _, block := range content.Array() {
		// An editor adds the open file and the selection, and the host its reminders, as blocks of their own.
		text := block.Get("text").Str
		if block.Get("type").Str == "text" && !strings.HasPrefix(text, "<ide_") && !strings.HasPrefix(text, "<system-reminder>") {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}

// tagged returns what lies between <tag> and </tag>.
func tagged(text, tag string) string {
	_, rest, _ := strings.Cut(text, "<"+tag+">")
	end := strings.LastIndex(rest, "</"+tag+">")
	return rest[:max(end, 0)]
}

// checksum stands for a text in a bookmark, which holds none.
func checksum(text string) uint64 {
	sum := sha256.Sum256([]byte(text))
	return binary.BigEndian.Uint64(sum[:])
}

// see remembers text for the rows that follow.
func see(at *action.Bookmark, text string) {
	at.Seen = append(at.Seen[max(len(at.Seen)-maxSeen+1, 0):], checksum(text))
}

func seen(at *action.Bookmark, text string) bool { return slices.Contains(at.Seen, checksum(text)) }

// firstSight is see, for a text that counts only the first time.
func firstSight(at *action.Bookmark, text string) bool {
	if seen(at, text) {
		return false
	}
	see(at, text)
	return true
}
