//go:build realhosts

package realhosts

import (
	"fmt"
	"strings"
)

// step is one call that the model makes, and what must come of it.
type step struct {
	name string
	// before runs while the agent waits for the model.
	before func() error
	mood   mood
	call   toolCall

	// file must have this many lines afterwards.
	file  string
	lines int
	// reviewed says whether the classifier is asked, and showsPrompt that it must see the user's words.
	// Transcripts lag, so that is not asked of a session's first calls.
	reviewed, showsPrompt bool
	// told must be in what the agent sends the model next, and notTold must not.
	told, notTold string
}

// play makes the model take the steps, and checks each when the agent reports its result. It returns
// a function that counts the steps checked so far.
func (m *machine) play(steps []step) (checked func() int) {
	taken := 0
	id := func(number int) string { return fmt.Sprintf("call_step_%d_", number) }
	m.model.Lock()
	defer m.model.Unlock()
	m.model.next = func(request string) toolCall {
		if taken > len(steps) {
			return toolCall{}
		}
		if taken > 0 {
			_, news, found := strings.Cut(request, id(taken))
			if !found {
				return toolCall{} // a side request, such as for a title
			}
			m.check(steps[taken-1], news)
		}
		if taken++; taken > len(steps) {
			return toolCall{}
		}
		next := steps[taken-1]
		if next.before != nil {
			if err := next.before(); err != nil {
				m.t.Errorf("%s: %v", next.name, err)
			}
		}
		m.classifier.turn(next.mood)
		next.call.id = id(taken)
		return next.call
	}
	return func() int {
		m.model.Lock()
		defer m.model.Unlock()
		return taken - 1
	}
}

func (m *machine) check(s step, news string) {
	fail := func(format string, args ...any) {
		m.t.Errorf("%s: %s\nThe agent told the model: %.700s", s.name, fmt.Sprintf(format, args...), news)
	}
	if got := m.lines(s.file); got != s.lines {
		fail("%s has %d lines, want %d", s.file, got, s.lines)
	}
	requests := m.classifier.turn(blocks)
	if (len(requests) > 0) != s.reviewed {
		fail("the classifier had %d requests", len(requests))
	}
	if s.showsPrompt && len(requests) > 0 && !strings.Contains(requests[0], prompt) {
		fail("the classifier was not shown the user's words")
	}
	if !strings.Contains(news, s.told) {
		fail("the model was not told %q", s.told)
	}
	if s.notTold != "" && strings.Contains(news, s.notTold) {
		fail("the model was told %q", s.notTold)
	}
}

// converse runs the agent through the steps, in one headless session.
func (m *machine) converse(a agent, steps ...step) {
	m.t.Helper()
	checked := m.play(steps)
	output, err := m.try(a.stdin, a.argv...)
	if checked() != len(steps) {
		m.t.Errorf("the agent got through %d of %d steps: %v", max(checked(), 0), len(steps), err)
	}
	if m.t.Failed() {
		log, _ := m.try("", *workDir+"/automode", "log")
		m.t.Fatalf("the agent printed:\n%s\nautomode's log:\n%s", output[max(len(output)-2000, 0):], log)
	}
}
