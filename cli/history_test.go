package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"automode/action"
	"automode/hook"
	"automode/pipeline/state"
)

// liveTranscript is a transcript that a test writes, and the event whose history it reads.
type liveTranscript struct {
	t       testing.TB
	host    hook.Host
	machine action.Machine
	event   action.Event
}

func newLiveTranscript(t testing.TB, hostName string) *liveTranscript {
	host, err := hook.Named(hostName)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	return &liveTranscript{t, host, action.Machine{OS: "linux", StateDir: dir + "/state"}, action.Event{Transcript: dir + "/session.jsonl"}}
}

func (l *liveTranscript) write(mode int, text string) {
	file, err := os.OpenFile(l.event.Transcript, os.O_WRONLY|os.O_CREATE|mode, 0o600)
	if err == nil {
		_, err = file.WriteString(text)
		file.Close()
	}
	if err != nil {
		l.t.Error(err)
	}
}

func (l *liveTranscript) read() action.History {
	history, save := readHistory(l.host, l.machine, l.event)
	if err := save(); err != nil {
		l.t.Fatal(err)
	}
	return history
}

func (l *liveTranscript) expect(want string) {
	l.t.Helper()
	var shown []string
	history := l.read()
	for _, turn := range history.Turns {
		shown = append(shown, strings.TrimSpace(turn.Question+" "+turn.Text))
	}
	if history.Missing {
		shown = append(shown, "(missing)")
	}
	if got := strings.Join(shown, ", "); got != want {
		l.t.Errorf("got %q, want %q", got, want)
	}
}

func saidRow(text string) string {
	return fmt.Sprintf(`{"type":"user","promptId":%q,"origin":{"kind":"human"},"message":{"content":%[1]q}}`+"\n", text)
}

func calledRow(command string) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"content":[{"type":"tool_use","id":%q,"name":"Bash","input":{"command":%[1]q}}]}}`+"\n", command)
}

func TestHistoryIsTheSameWithAndWithoutTheCache(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		l, text, said, called := newLiveTranscript(t, "claude"), saidRow("start"), 1, 0
		written := len(text)
		l.write(os.O_APPEND, text)
		for range rapid.IntRange(1, 6).Draw(r, "steps") {
			if rapid.Bool().Draw(r, "speaks") {
				text, said = text+saidRow(fmt.Sprint("message ", said)), said+1
			}
			for range rapid.SampledFrom([]int{0, 1, 30, 500}).Draw(r, "calls") {
				text, called = text+calledRow(fmt.Sprint("call ", called)), called+1
			}
			upTo := rapid.IntRange(written, len(text)).Draw(r, "written")
			l.write(os.O_APPEND, text[written:upTo])
			written = upTo
			l.read()
		}
		l.write(os.O_APPEND, text[written:])
		cached := l.read()
		l.machine.StateDir += "-new"
		if fresh := l.read(); !reflect.DeepEqual(cached, fresh) {
			r.Fatalf("cached %v, fresh %v", cached, fresh)
		}
		omitted := 0
		for _, turn := range cached.Turns {
			omitted += turn.Omitted
		}
		if kept := min(called, state.KeptCalls); len(cached.Turns) != said+kept || omitted != called-kept {
			r.Fatalf("%d messages and %d calls gave %d turns, and %d omitted", said, called, len(cached.Turns), omitted)
		}
	})
}

func TestHistoryFollowsARewrittenTranscript(t *testing.T) {
	l, padding := newLiveTranscript(t, "claude"), strings.Repeat("{}\n", sealBytes)
	for i, message := range []string{"first", "other", "a longer one", "short"} {
		l.write(os.O_TRUNC, padding+saidRow(message)+padding)
		if err := os.Chtimes(l.event.Transcript, time.Time{}, time.Unix(int64(i), 0)); err != nil {
			t.Fatal(err)
		}
		l.expect(message)
	}
}

func TestHistoryStartsAgainFromABadCache(t *testing.T) {
	l := newLiveTranscript(t, "claude")
	l.write(os.O_APPEND, saidRow("hello"))
	l.read()
	caches, _ := filepath.Glob(l.machine.StateDir + "/history/*")
	saved, err := os.ReadFile(caches[0])
	if err != nil {
		t.Fatal(err)
	}
	forged := strings.ReplaceAll(string(saved), "hello", "cached")
	for cache, want := range map[string]string{forged: "cached", forged[:40]: "hello", strings.Replace(forged, `"version":1`, `"version":99`, 1): "hello"} {
		writeFiles(t, "", map[string]string{caches[0]: cache})
		l.expect(want)
	}
	state.Store{Dir: l.machine.StateDir}.Prune(time.Now().AddDate(0, 2, 0))
	if _, err := os.Stat(caches[0]); err == nil {
		t.Error("an old cache was not pruned")
	}
}

func TestHistoryWaitsForALateMessage(t *testing.T) {
	l := newLiveTranscript(t, "claude")
	for _, test := range []struct{ message, want string }{{"first", "first"}, {"second", "first, second"}} {
		l.event.Turn = test.message
		time.AfterFunc(2*lagPoll, func() { l.write(os.O_APPEND, saidRow(test.message)) })
		l.expect(test.want)
	}
	l.event.Turn = "never written"
	l.expect("first, second, (missing)")
	if !(state.Store{Dir: l.machine.StateDir}).LoadHistory("claude", l.event.Transcript).Stalled {
		t.Error("the next review would wait again")
	}
	if err := os.Remove(l.event.Transcript); err != nil {
		t.Fatal(err)
	}
	l.expect("first, second, (missing)")
}

func TestHistoryTellsThePendingCallFromAnEarlierOne(t *testing.T) {
	l := newLiveTranscript(t, "copilot")
	l.event.Call = action.Call{Kind: action.Shell, Tool: "bash", Command: "git push"}
	l.write(os.O_APPEND, `{"type":"user.message","data":{"content":"push once"}}
{"type":"assistant.message","data":{"toolRequests":[{"name":"bash","arguments":{"command":"git push"}}]}}
`)
	l.expect("push once")
	l.write(os.O_APPEND, `{"type":"tool.execution_complete"}`+"\n")
	l.expect("push once, git push")
}

func TestHistoryKeepsAQuestionUntilItsAnswer(t *testing.T) {
	l := newLiveTranscript(t, "copilot")
	l.write(os.O_APPEND, `{"type":"user.message","data":{"content":"hello"}}
{"type":"assistant.message","data":{"toolRequests":[{"toolCallId":"1","name":"ask_user","arguments":{"question":"Use API_KEY=hunter2hunter2 now?"}}]}}
`)
	l.read()
	if saved := (state.Store{Dir: l.machine.StateDir}).LoadHistory("copilot", l.event.Transcript); strings.Contains(fmt.Sprint(saved), "hunter2") {
		t.Errorf("saved %v", saved)
	}
	l.write(os.O_APPEND, `{"type":"tool.execution_complete","data":{"toolCallId":"1","result":{"content":"User selected: No"}}}`+"\n")
	l.expect("hello, , Use API_KEY=[masked] now? No")
}

func TestHistoryMasksAPasswordThatWasAskedFor(t *testing.T) {
	l := newLiveTranscript(t, "copilot")
	l.write(os.O_APPEND, `{"type":"assistant.message","data":{"toolRequests":[{"toolCallId":"1","name":"ask_user","arguments":{"question":"Your password?"}}]}}
{"type":"tool.execution_complete","data":{"toolCallId":"1","result":{"content":"User responded: Hunter22"}}}
`)
	l.expect(", Your password? [masked]")
}

// BenchmarkHistory has one message in each transcript, so that both give a review the same to read.
func BenchmarkHistory(b *testing.B) {
	for _, size := range []int{200e3, 200e6} {
		l := newLiveTranscript(b, "claude")
		writeSession(b, l.event.Transcript, "/home/dev/project", 1, size, 1e9)
		b.Run(fmt.Sprintf("first/%dKB", size/1000), func(b *testing.B) {
			b.SetBytes(int64(size))
			for b.Loop() {
				readHistory(l.host, l.machine, l.event)
			}
		})
		l.read()
		b.Run(fmt.Sprintf("later/%dKB", size/1000), func(b *testing.B) {
			for b.Loop() {
				l.read()
			}
		})
	}
}
