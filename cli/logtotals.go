package cli

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"automode/action"
	"automode/cli/terminal"
	"automode/pipeline/state"
)

// logTotals adds up the records of the log.
type logTotals struct {
	Calls           int64 `json:"calls"`
	ApprovedLocally int64 `json:"approvedLocally"`
	ApprovedByModel int64 `json:"approvedByModel"`
	LeftToHost      int64 `json:"leftToHost"`
	Asked           int64 `json:"asked"`
	Denied          int64 `json:"denied"`

	// NeedReview counts the calls that a model reviewed, or would have if there had been one.
	NeedReview  int64   `json:"needReview"`
	Reviews     int64   `json:"reviews"`
	ModelMillis float64 `json:"modelMs"`
	Tokens      int     `json:"tokens"`
	// Reviewed are the commonest kinds of call that needed a review.
	Reviewed []tally `json:"commonestReviewed"`
	byKind   map[string]int64
}

type tally struct {
	Kind  string `json:"kind"`
	Calls int64  `json:"calls"`
}

func (t *logTotals) add(r state.Record) {
	t.Calls++
	switch {
	case r.Decision == action.Deny:
		t.Denied++
	case r.Decision == action.Ask:
		t.Asked++
	case r.Decision != action.Allow:
		t.LeftToHost++
	case r.Step == action.StepReview:
		t.ApprovedByModel++
	default:
		t.ApprovedLocally++
	}
	if r.ModelMillis > 0 {
		t.Reviews++
		t.ModelMillis += r.ModelMillis
		t.Tokens += r.Tokens
	}
	if needsReview(r.Step) {
		if t.NeedReview++; t.byKind == nil {
			t.byKind = map[string]int64{}
		}
		t.byKind[strings.Clone(cmp.Or(r.Kind, r.Tool))]++
	}
}

func needsReview(step action.Step) bool {
	return step == action.StepReview || step == action.StepNoModel || step == action.StepFallback
}

// rank fills in Reviewed, once all records have been added.
func (t *logTotals) rank() {
	t.Reviewed = []tally{}
	for kind, calls := range t.byKind {
		t.Reviewed = append(t.Reviewed, tally{kind, calls})
	}
	slices.SortFunc(t.Reviewed, func(a, b tally) int { return cmp.Or(cmp.Compare(b.Calls, a.Calls), cmp.Compare(a.Kind, b.Kind)) })
	t.Reviewed = t.Reviewed[:min(len(t.Reviewed), 10)]
}

func showTotals(out *terminal.Screen, read func(func(state.Record)) error, asJSON bool) error {
	var totals logTotals
	if err := read(totals.add); err != nil {
		return err
	}
	totals.rank()
	if asJSON {
		return out.JSON(totals)
	}
	totals.print(out)
	return nil
}

func (t *logTotals) print(out *terminal.Screen) {
	out.Printf("%d calls\n", t.Calls)
	out.Share("approved locally", t.ApprovedLocally, t.Calls)
	out.Share("approved by the model", t.ApprovedByModel, t.Calls)
	out.Share("left to the agent's prompts", t.LeftToHost, t.Calls)
	out.Share("asked", t.Asked, t.Calls)
	out.Share("denied", t.Denied, t.Calls)
	if t.Reviews > 0 {
		waited := time.Duration(t.ModelMillis * float64(time.Millisecond))
		out.Printf("\nWaited %s for the model. Reviews: %d. Tokens: %d.\n", waited.Round(time.Millisecond), t.Reviews, t.Tokens)
	}
	if len(t.Reviewed) > 0 {
		out.Printf("\nMost often in need of a review\n")
	}
	for _, row := range t.Reviewed {
		out.Share(row.Kind, row.Calls, t.Calls)
	}
}
