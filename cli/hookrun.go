package cli

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"time"

	"automode/action"
	"automode/hook"
	"automode/pipeline"
	"automode/pipeline/state"
)

// hookRun answers one event, and is the only place where a decision's changes are committed.
type hookRun struct {
	ctx          context.Context
	start        time.Time
	machine      action.Machine
	host         hook.Host
	event        action.Event
	settingsFile string
}

// openGate is a variable so that a test can make it panic.
var openGate = pipeline.Open

var noOpinion = action.Answer{Verdict: action.Verdict{Decision: action.NoOpinion}}

func (r hookRun) answer() (action.Answer, error) {
	if r.event.Kind == action.Ignored {
		return noOpinion, nil
	}
	if r.event.Kind == action.CallRan {
		session, err := r.load()
		if err == nil {
			_ = r.commit(pipeline.CallRan(r.event, session)) // losing an approval only makes later calls stricter
		}
		return noOpinion, err
	}
	// The state and the settings take about as long to read, so they are read side by side.
	// OnceValues passes a panic on to the caller that can answer for it.
	load := sync.OnceValues(r.load)
	go func() {
		defer func() { _ = recover() }()
		_, _ = load()
	}()
	gate := openGate(pipeline.Options{
		Machine: r.machine, All: describe(r.machine, hook.All()...), Hosts: describe(r.machine, r.host),
		LaunchDir: r.event.LaunchDir, SettingsFile: r.settingsFile, SessionModel: r.event.Model, Getenv: os.Getenv,
	})
	// Another hook may use up a grant first. Then the call is decided again, without it.
	for ; ; load = r.load {
		session, err := load()
		if err != nil {
			return noOpinion, err
		}
		answer, err := r.attempt(gate, session)
		if !errors.Is(err, state.ErrStale) {
			return answer, err
		}
	}
}

func (r hookRun) load() (*state.Session, error) {
	session, err := r.store().Load(r.event.Host, r.event.Session)
	if err == nil && session.IsNew() {
		r.store().Prune(r.start)
	}
	return session, err
}

func (r hookRun) attempt(gate *pipeline.Gate, session *state.Session) (action.Answer, error) {
	if r.event.Kind == action.BeforeCall {
		return r.decide(gate, session)
	}
	answer, changes := gate.Observe(r.event, session)
	answer.Notice = r.notice(gate, session, &changes)
	return answer, r.commit(changes)
}

func (r hookRun) decide(gate *pipeline.Gate, session *state.Session) (action.Answer, error) {
	saveHistory := func() error { return nil }
	outcome := gate.Decide(r.ctx, pipeline.Input{Event: r.event, Session: session, History: func() (history action.History) {
		history, saveHistory = readHistory(r.host, r.machine, r.event)
		return history
	}})
	_ = saveHistory() // only a cache
	notice := r.notice(gate, session, &outcome.Changes)

	err := r.commit(outcome.Changes)
	switch {
	case errors.Is(err, state.ErrStale):
		return noOpinion, err
	case err != nil && outcome.Changes.Vital && outcome.Verdict.Decision != action.Deny:
		outcome.Verdict = action.Verdict{
			Decision: action.Ask, Step: action.StepFault,
			Reason: "automode must remember this call to judge later ones, and cannot save its state: " + err.Error(),
		}
		if r.event.CannotAsk {
			outcome.Verdict.Decision = action.Deny
		}
	case err == nil && outcome.Denial != nil:
		outcome.Verdict.Reason += r.onDenied(gate.Settings.OnDenied, *outcome.Denial)
	}
	if !outcome.Repeated {
		r.log(gate, outcome)
	}
	return action.Answer{Verdict: outcome.Verdict, Notice: notice}, nil
}

// notice returns what the user has yet to be told in this session, if the event can show it.
func (r hookRun) notice(gate *pipeline.Gate, session *state.Session, changes *state.Changes) string {
	if session.Noticed || !r.event.ShowsNotice {
		return ""
	}
	changes.Add(func(s *state.Session) { s.Noticed = true })
	var lines []string
	if !gate.Settings.Acknowledged && !r.event.Unattended && !r.store().Has(state.Welcomed) && r.store().Set(state.Welcomed) == nil {
		lines = append(lines, pipeline.Welcome)
	}
	for _, notice := range gate.Notices() {
		lines = append(lines, "automode: "+notice)
	}
	return strings.Join(lines, "\n")
}

func (r hookRun) log(gate *pipeline.Gate, outcome pipeline.Outcome) {
	settings := gate.Settings.Log
	if settings.Disabled {
		return
	}
	record := recordOf(r.event, r.start, gate.Root(), outcome)
	record.Millis = milliseconds(time.Since(r.start))
	_ = state.Log{Path: settings.Path, MaxBytes: settings.MaxBytes}.Append(record) // doctor reports a log that cannot be written
}

func recordOf(e action.Event, when time.Time, project string, outcome pipeline.Outcome) state.Record {
	record := state.Record{
		Time: when, Host: e.Host, Session: e.Session, Project: project, Tool: e.Call.Tool,
		Call: pipeline.Stored(e.Call.Subject()), Verdict: outcome.Verdict, Kind: pipeline.Stored(outcome.Kind()),
	}
	record.Reason = pipeline.Stored(record.Reason)
	if outcome.Denial != nil {
		record.Reason = outcome.Denial.Reason
	}
	if outcome.Review != nil {
		record.ModelMillis, record.Tokens = milliseconds(outcome.Waited), outcome.Review.Tokens()
	}
	return record
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }

func (r hookRun) store() state.Store { return state.Store{Dir: r.machine.StateDir} }

func (r hookRun) commit(changes state.Changes) error {
	return r.store().Commit(r.event.Host, r.event.Session, changes)
}
