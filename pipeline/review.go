package pipeline

import (
	"fmt"
	"time"

	"automode/action"
	"automode/pipeline/classifier"
	"automode/pipeline/state"
)

// Each reason begins with one of these, which users and their scripts know from the native modes.
const (
	blockedLead     = "Blocked by auto mode policy: "
	unavailableLead = "Auto mode classifier unavailable; action blocked for safety"
	fallbackLead    = "Falling back to manual approval"
)

func fallback(t *trial) *action.Verdict {
	counts, limits := t.session.Counters, t.Settings.Classifier
	var cause string
	switch {
	case !t.mayFallBack() || counts.Offered:
		return nil
	case counts.Total >= limits.MaxDenials:
		cause = fmt.Sprintf("%d calls have been blocked in this session", counts.Total)
	case counts.BlocksInRow >= limits.MaxBlocksInRow:
		cause = fmt.Sprintf("%d calls in a row were blocked", counts.BlocksInRow)
	case counts.UnavailableInRow >= limits.MaxUnavailableInRow:
		cause = fmt.Sprintf("the classifier was unavailable %d times in a row", counts.UnavailableInRow)
	default:
		return nil
	}
	t.Changes.Add(func(s *state.Session) {
		s.Counters.Offered = true
		if s.Counters.Total >= limits.MaxDenials {
			s.Counters.Total -= limits.MaxDenials
		}
	})
	return t.fallBack(cause)
}

func (t *trial) mayFallBack() bool { return !t.event.Unattended && !t.event.CannotAsk }

func (t *trial) fallBack(cause string) *action.Verdict {
	return say(action.Ask, action.StepFallback, "", fallbackLead+": "+cause+". This call needs a review"+t.whyNotLocal())
}

func review(t *trial) *action.Verdict {
	model := t.Settings.Classifier
	request, asked := t.reviewRequest(), time.Now()
	result := classifier.New(model, model.Key(t.options.Getenv)).Review(t.ctx, request)
	t.Review, t.Waited = &result, time.Since(asked)
	switch result.Outcome {
	case classifier.Approved:
		t.count(func(c state.Counters) state.Counters { return state.Counters{Total: c.Total} })
		return say(action.Allow, action.StepReview, "", "Approved by the classifier.")
	case classifier.Blocked:
		t.final = result.Hard
		t.count(func(c state.Counters) state.Counters {
			return state.Counters{BlocksInRow: c.BlocksInRow + 1, Total: c.Total + 1}
		})
		return say(action.Deny, action.StepReview, result.Rule, blockedLead+result.Reason)
	case classifier.TooLong:
		return say(action.Ask, action.StepReview, "", fallbackLead+": "+result.Reason)
	default:
		if model.AskWhenUnavailable && t.mayFallBack() {
			return t.fallBack("the classifier is unavailable (" + result.Reason + ")")
		}
		t.count(func(c state.Counters) state.Counters {
			return state.Counters{UnavailableInRow: c.UnavailableInRow + 1, Total: c.Total + 1}
		})
		return say(action.Deny, action.StepReview, "", unavailableLead+": "+result.Reason)
	}
}

// count moves the counters on. An approval that would change nothing costs no write.
func (t *trial) count(next func(state.Counters) state.Counters) {
	if next(t.session.Counters) != t.session.Counters {
		t.Changes.Add(func(s *state.Session) { s.Counters = next(s.Counters) })
	}
}
