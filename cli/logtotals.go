package cli

import (
	"cmp"
	"slices"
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

	Reviews     int64   `json:"reviews"`
	ModelMillis float64 `json:"modelMs"`
	Tokens      int     `json:"tokens"`
	// Reviewed are the commonest kinds of call that needed a review.
	Reviewed []tally `json:"commonestReviewed"`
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
}

func showTotals(out *terminal.Screen, read func(func(state.Record)) error, asJSON bool) error {
	totals, reviewed := logTotals{Reviewed: []tally{}}, map[string]int64{}
	err := read(func(r state.Record) {
		totals.add(r)
		if r.Step == action.StepReview || r.Step == action.StepNoModel || r.Step == action.StepFallback {
			reviewed[cmp.Or(r.Kind, r.Tool)]++
		}
	})
	if err != nil {
		return err
	}
	for kind, calls := range reviewed {
		totals.Reviewed = append(totals.Reviewed, tally{kind, calls})
	}
	slices.SortFunc(totals.Reviewed, func(a, b tally) int { return cmp.Or(cmp.Compare(b.Calls, a.Calls), cmp.Compare(a.Kind, b.Kind)) })
	totals.Reviewed = totals.Reviewed[:min(len(totals.Reviewed), 10)]
	if asJSON {
		return out.JSON(totals)
	}

	out.Printf("%d calls\n", totals.Calls)
	out.Share("approved locally", totals.ApprovedLocally, totals.Calls)
	out.Share("approved by the model", totals.ApprovedByModel, totals.Calls)
	out.Share("left to the agent's prompts", totals.LeftToHost, totals.Calls)
	out.Share("asked", totals.Asked, totals.Calls)
	out.Share("denied", totals.Denied, totals.Calls)
	if totals.Reviews > 0 {
		waited := time.Duration(totals.ModelMillis * float64(time.Millisecond))
		out.Printf("\nWaited %s for the model, over %d reviews and %d tokens.\n", waited.Round(time.Millisecond), totals.Reviews, totals.Tokens)
	}
	if len(totals.Reviewed) > 0 {
		out.Printf("\nMost often in need of a review\n")
	}
	for _, row := range totals.Reviewed {
		out.Share(row.Kind, row.Calls, totals.Calls)
	}
	return nil
}
