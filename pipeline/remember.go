package pipeline

import (
	"slices"
	"strings"
	"time"

	"automode/action"
	"automode/pipeline/classifier"
	"automode/pipeline/mask"
	"automode/pipeline/state"
)

// maxStored bounds the text of a call, or of a reason, that goes into the state or the log.
const maxStored = 1000

// Stored returns text as it may be kept: masked, then cut.
func Stored(text string) string {
	// The margin keeps a credential that straddles the cut whole until it has been masked.
	text = mask.Text(text[:min(len(text), 8*maxStored)])
	if len(text) > maxStored {
		return strings.ToValidUTF8(text[:maxStored], "") + "…"
	}
	return text
}

// remember queues what later calls need to know of this one.
func (t *trial) remember() {
	hide := mask.Text
	if t.Verdict.Decision != action.Allow || len(t.Doubts) > 0 {
		// The analysis may repeat a credential without the words that marked it as one.
		hide = mask.From(t.call.Subject())
	}
	t.Verdict.Reason = hide(t.Verdict.Reason)
	for i := range t.Doubts {
		t.Doubts[i].Kind = hide(t.Doubts[i].Kind)
	}
	if t.Verdict.Decision == action.Deny {
		t.rememberDenial(hide)
		return
	}
	waiting := state.Waiting{CallID: t.call.ID, Verdict: t.Verdict, Handoff: t.event.Phase == action.First}
	waiting.Verdict.Reason = ""
	if t.Verdict.Decision == action.Allow {
		t.rememberApproval()
	} else {
		waiting.Files, waiting.Risks = t.rememberOpenCall()
	}
	if waiting.Handoff || t.Verdict.Step == action.StepFallback || len(waiting.Files)+len(waiting.Risks) > 0 {
		waiting.Key = waitingKey(t.event, t.fingerprint())
		t.Changes.Add(func(s *state.Session) { s.Wait(waiting) })
	}
}

func (t *trial) rememberDenial(hide func(string) string) {
	denial := newDenial(t.call, t.Verdict, t.now)
	denial.Final = t.final
	denial.Outage = t.Review != nil && t.Review.Outcome == classifier.Unavailable
	for effect := range allEffects(t.Parts) {
		if (effect.Op == action.Send || effect.Op == action.Fetch) && effect.Target != "" && len(denial.Targets) < maxListed {
			denial.Targets = appendNew(denial.Targets, Stored(hide(effect.Target)))
		}
	}
	t.Denial = &denial
	t.Verdict.Reason += t.denialAdvice(denial)
	t.Changes.Add(func(s *state.Session) { s.Deny(denial) })
}

func newDenial(call action.Call, verdict action.Verdict, now time.Time) state.Denial {
	return state.Denial{
		ID: state.NewDenialID(), Time: now, Tool: call.Tool, Kind: call.Kind, Call: Stored(call.Subject()),
		Fingerprint: call.Fingerprint(), Step: verdict.Step, Rule: verdict.Rule, Reason: Stored(verdict.Reason),
	}
}

func (t *trial) rememberApproval() {
	w := t.weigh()
	t.rememberWrites(w.noted)
	outdated := slices.DeleteFunc(slices.Clone(t.session.Risks), func(risk state.Risk) bool {
		return !slices.Contains(w.rewritten, risk.Path) || slices.ContainsFunc(w.written, risk.Equal)
	})
	settled := outdated
	if t.Review != nil {
		// A risk without lines is told in full by the facts.
		unseen := func(risk state.Risk) bool { return len(risk.Lines) > 0 && !t.Review.CodeShown }
		settled = append(settled, slices.DeleteFunc(t.risksInPlay(), unseen)...)
	}
	if len(settled) > 0 {
		t.Changes.Add(func(s *state.Session) { s.Settle(settled) })
	}
	if prompts := t.session.Prompts; t.Review != nil && len(w.kinds) > 0 {
		t.Changes.Add(func(s *state.Session) {
			for _, kind := range w.kinds {
				if s.Prompts == prompts {
					s.Routine = appendNew(s.Routine, kind)
				}
			}
		})
	}
}

// rememberOpenCall handles a call that the user or the host may yet refuse. What makes later calls
// stricter counts at once. It returns what must wait for the approval.
func (t *trial) rememberOpenCall() (files state.Ledger, risks []state.Risk) {
	var certain state.Ledger
	for _, file := range t.weigh().noted {
		if file.Origin == state.Moved || t.guard.Resolve("", file.Path).Area == action.Temporary {
			certain = append(certain, file)
		} else {
			files = append(files, file)
		}
	}
	t.rememberWrites(certain)
	// Only these two asks show the user the lines.
	if step := t.Verdict.Step; t.Verdict.Decision == action.Ask && (step == action.StepNoModel || step == action.StepFallback) {
		risks = t.risksInPlay()
	}
	return files, risks
}

func (t *trial) rememberWrites(files state.Ledger) {
	w := t.weigh()
	if len(files)+len(w.deleted)+len(w.written) == 0 {
		return
	}
	moves := slices.ContainsFunc(files, func(file state.File) bool { return file.Origin == state.Moved })
	t.Changes.Vital = t.Changes.Vital || moves || len(w.written) > 0
	t.Changes.Add(func(s *state.Session) {
		for _, path := range w.deleted {
			s.Files = s.Files.Without(path)
		}
		s.Files = s.Files.With(files...)
		for _, risk := range w.written {
			if !slices.ContainsFunc(s.Risks, risk.Equal) {
				s.Risks = append(s.Risks, risk)
			}
		}
	})
}
