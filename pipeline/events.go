package pipeline

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"automode/action"
	"automode/pipeline/mask"
	"automode/pipeline/state"
)

// catchUp queues what an event reveals of its conversation: that it has begun, that the user has
// spoken, or that the mode has changed. It returns a copy of the session with that applied.
func (g *Gate) catchUp(e action.Event, known *state.Session, changes *state.Changes) *state.Session {
	var session state.Session
	if known != nil {
		session = *known
	}
	edit := func(apply func(*state.Session)) {
		apply(&session)
		changes.Add(apply)
	}
	if session.IsNew() {
		remotes := g.remotes()
		edit(func(s *state.Session) {
			if s.IsNew() {
				s.Host, s.ID, s.Project, s.Remotes = e.Host, e.Session, g.Root(), remotes
			}
		})
	}
	// A sub-agent has turns and a mode of its own.
	if e.Agent == "" && e.Turn != "" && e.Turn != session.Turn {
		edit(func(s *state.Session) {
			if s.Turn != e.Turn {
				s.Turn = e.Turn
				s.StartTurn()
			}
		})
	}
	if e.Agent == "" && e.ModeName != "" && e.ModeName != session.Mode {
		edit(func(s *state.Session) {
			if s.Mode != "" && s.Mode != e.ModeName {
				s.Counters, s.Waiting = state.Counters{}, nil
			}
			s.Mode = e.ModeName
		})
	}
	return &session
}

func (g *Gate) remotes() []string {
	var remotes []string
	for name, url := range g.project.Remotes() {
		remotes = append(remotes, name+" "+mask.Text(url))
	}
	slices.Sort(remotes)
	return remotes
}

// Observe handles the start of a session, a message from the user, and a denial by the host.
func (g *Gate) Observe(e action.Event, known *state.Session) (answer action.Answer, changes state.Changes) {
	session, now := g.catchUp(e, known, &changes), time.Now()
	answer.Decision = action.NoOpinion
	switch {
	case e.Kind == action.UserPrompt && e.Agent == "":
		answer.Context = announceGrants(session.Grants, now)
		changes.Add(func(s *state.Session) {
			s.StartTurn()
			s.Waiting = nil
			for i := range s.Grants {
				s.Grants[i].Told = true
			}
		})
	case e.Kind == action.HostDenied:
		denial := newDenial(e.Call, action.Verdict{Step: action.StepHost, Reason: e.Reason}, now)
		denial.Outage = e.Outage
		granted := !g.Settings.Forbid.Retry && session.FindGrant(denial.Fingerprint, now) >= 0
		changes.Add(func(s *state.Session) { s.Deny(denial) })
		if answer.Retry = (e.Outage || granted) && session.MayRetry(denial.Fingerprint); answer.Retry {
			changes.Claim(func(s *state.Session) bool { return s.CountRetry(denial.Fingerprint) })
		}
	}
	return answer, changes
}

func announceGrants(grants []state.Grant, now time.Time) string {
	var lines []string
	for _, grant := range grants {
		if !grant.Told && now.Before(grant.Expires) {
			lines = append(lines, fmt.Sprintf("The user has approved the call that was refused as denial %s. "+
				"You may try it once more, exactly as before: %q", grant.Denial, grant.Call))
		}
	}
	return strings.Join(lines, "\n")
}

// CallRan handles the news that a call has run, which means that an ask was approved.
func CallRan(e action.Event, session *state.Session) (changes state.Changes) {
	if len(session.Waiting) == 0 {
		return changes
	}
	key := waitingKey(e, e.Call.Fingerprint())
	matches := func(w state.Waiting) bool {
		if w.CallID != "" && e.Call.ID != "" {
			return w.CallID == e.Call.ID
		}
		return w.Key == key
	}
	if session.Newest(matches) >= 0 {
		changes.Add(func(s *state.Session) {
			if at := s.Newest(matches); at >= 0 {
				approve(s, at)
			}
		})
	}
	return changes
}

// approve ends the wait for a call that has been let through.
func approve(s *state.Session, at int) {
	waiting := s.Waiting[at]
	s.Waiting = slices.Delete(s.Waiting, at, at+1)
	if waiting.Verdict.Step == action.StepFallback {
		s.Counters = state.Counters{}
	}
	s.Files = s.Files.With(waiting.Files...)
	s.Settle(waiting.Risks)
}

func waitingKey(e action.Event, fingerprint string) string { return e.Agent + "/" + fingerprint }

// repeat answers the second event of a call from the verdict at its first, if there was one.
func (t *trial) repeat() *action.Verdict {
	if t.event.Phase != action.BeforeDialog && t.event.Phase != action.AfterDialog || len(t.session.Waiting) == 0 {
		return nil
	}
	key := waitingKey(t.event, t.fingerprint())
	matches := func(w state.Waiting) bool { return w.Handoff && w.Key == key }
	at := t.session.Newest(matches)
	if at < 0 {
		return nil
	}
	verdict := t.session.Waiting[at].Verdict
	passed := t.event.Phase == action.AfterDialog
	// The first event did not know that the call would leave the sandbox.
	judgeAgain := !passed && t.call.LeavesSandbox && verdict.Step != action.StepGrant
	t.Changes.Claim(func(s *state.Session) bool {
		at := s.Newest(matches)
		switch {
		case at < 0:
			return false
		case passed:
			approve(s, at)
		default:
			s.Waiting[at].Handoff = false
		}
		return true
	})
	switch {
	case judgeAgain:
		return nil
	case passed:
		verdict.Decision = action.NoOpinion
	}
	return &verdict
}
