package pipeline

import (
	"context"
	"time"

	"automode/action"
	"automode/pipeline/classifier"
	"automode/pipeline/state"
)

// step gives a verdict, or nil to pass the call on to the next step.
type step func(*trial) *action.Verdict

// steps is the decision. The first that applies decides.
var steps = []step{
	denyRules,      // 1
	forbidden,      // 2
	grant,          // 3
	ownControls,    // 4
	askRules,       // 5
	brokenSettings, // a file that cannot be read may hide a deny rule
	leftToHost,     // automode is off, or the host's own classifier has been first
	allowRules,     // 6
	proven,         // 7
	routine,        // 8
	noModel,        // in the place of 9 and 10
	fallback,       // 9
	review,         // 10
}

// Input is one call and what is known of its conversation.
type Input struct {
	Event action.Event
	// Session is never changed. Nil stands for a new conversation.
	Session *state.Session
	// History is called only for a review. Nil stands for a missing transcript.
	History func() action.History
}

// Outcome is a verdict and all that led to it or follows from it.
type Outcome struct {
	Verdict action.Verdict
	Parts   []action.Part
	// Doubts are what kept the call from a local approval.
	Doubts []Doubt
	// Routine are the kinds of routine call that it holds.
	Routine []string
	// Review is set if the model was asked, and Waited is how long that took.
	Review *classifier.Result
	Waited time.Duration
	// Denial is set if the verdict is a new denial.
	Denial *state.Denial
	// Repeated says that the call was judged, and counted, at an earlier event.
	Repeated bool
	Changes  state.Changes
}

// Kind names what kept the call from being proven: a program and its subcommand, or a tool.
func (o Outcome) Kind() string {
	switch {
	case len(o.Doubts) > 0:
		return o.Doubts[0].Kind
	case len(o.Routine) > 0:
		return o.Routine[0]
	default:
		return ""
	}
}

// trial is the decision on one call, while it is being made.
type trial struct {
	*Gate
	Outcome
	ctx     context.Context
	event   action.Event
	call    action.Call
	session *state.Session
	history func() action.History
	now     time.Time

	// final marks a denial that no grant can lift.
	final bool
	// The rest is worked out on first use.
	knownFingerprint string
	knownWeighing    *weighing
}

// Decide judges a call.
func (g *Gate) Decide(ctx context.Context, in Input) Outcome {
	t := &trial{Gate: g, ctx: ctx, event: in.Event, call: in.Event.Call, history: in.History, now: time.Now()}
	t.session = g.catchUp(in.Event, in.Session, &t.Changes)
	if verdict := t.repeat(); verdict != nil {
		t.Verdict, t.Repeated = *verdict, true
		return t.Outcome
	}
	t.Parts = g.analyze(t.call)
	for _, step := range steps {
		if verdict := step(t); verdict != nil {
			t.Verdict = t.fitToHost(*verdict)
			break
		}
	}
	t.remember()
	return t.Outcome
}

// fitToHost turns a verdict into one that is safe in the host's present mode.
func (t *trial) fitToHost(verdict action.Verdict) action.Verdict {
	switch {
	case verdict.Decision == action.Allow && t.event.Mode == action.Planning:
		return action.Verdict{Decision: action.NoOpinion, Step: action.StepHost, Reason: "Nothing is approved in plan mode."}
	case verdict.Decision == action.Ask && t.event.CannotAsk:
		verdict.Decision = action.Deny
		verdict.Reason += "\nThis needs the user's approval, and they cannot be asked here."
	}
	return verdict
}

func (t *trial) fingerprint() string {
	if t.knownFingerprint == "" {
		t.knownFingerprint = t.call.Fingerprint()
	}
	return t.knownFingerprint
}

func say(decision action.Decision, step action.Step, rule, reason string) *action.Verdict {
	return &action.Verdict{Decision: decision, Step: step, Rule: rule, Reason: reason}
}
