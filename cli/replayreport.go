package cli

import (
	"cmp"
	"hash/maphash"
	"slices"

	"automode/action"
	"automode/pipeline"
	"automode/pipeline/mask"
	"automode/pipeline/state"
)

// Bounds on what a replay holds in memory.
const (
	maxProblems   = 10
	maxKnownCalls = 1 << 20
)

// replayReport is what replay prints.
type replayReport struct {
	Transcripts int `json:"transcripts"`
	// ProjectsGone counts the transcripts whose launch directory no longer exists.
	ProjectsGone int `json:"projectsGone"`
	// Hosts counts the calls of each.
	Hosts map[string]int64 `json:"hosts"`
	logTotals
	// Stopped are the newest asks and denials, oldest first. A call that was repeated is listed once.
	Stopped   []state.Record `json:"stopped"`
	Proposals []proposal     `json:"proposals"`
	Problems  []string       `json:"problems,omitempty"`

	limit      int
	candidates candidates
	seed       maphash.Seed
	knownCalls map[uint64]struct{}
}

func newReplayReport(limit int) *replayReport {
	return &replayReport{
		Hosts: map[string]int64{}, Stopped: []state.Record{}, limit: limit,
		candidates: candidates{}, seed: maphash.MakeSeed(), knownCalls: map[uint64]struct{}{},
	}
}

func (r *replayReport) complain(err error) {
	if len(r.Problems) < maxProblems && !slices.Contains(r.Problems, err.Error()) {
		r.Problems = append(r.Problems, err.Error())
	}
}

// firstSight reports whether a call is new. A forked conversation copies its parent's rows.
func (r *replayReport) firstSight(entry action.Entry) bool {
	if entry.Call.ID == "" || entry.Time.IsZero() {
		return true
	}
	key := maphash.String(r.seed, entry.Call.ID) ^ maphash.Comparable(r.seed, entry.Time.UnixNano())
	_, known := r.knownCalls[key]
	if len(r.knownCalls) < maxKnownCalls {
		r.knownCalls[key] = struct{}{}
	}
	return !known
}

func (r *replayReport) addTranscript(projectIsGone bool, brokenSettings error) {
	r.Transcripts++
	if projectIsGone {
		r.ProjectsGone++
	}
	if brokenSettings != nil {
		r.complain(brokenSettings)
	}
}

func (r *replayReport) addCall(e action.Event, record state.Record, outcome pipeline.Outcome) {
	r.Hosts[e.Host]++
	r.add(record)
	r.candidates.add(e, outcome)
	if record.Decision != action.Ask && record.Decision != action.Deny {
		return
	}
	if at := slices.IndexFunc(outcome.Doubts, isHazard); at >= 0 && record.Step == action.StepNoModel {
		record.Reason = pipeline.Stored(mask.From(e.Call.Subject())(outcome.Doubts[at].Why))
	}
	if same := slices.IndexFunc(r.Stopped, func(other state.Record) bool { return other.Call == record.Call && other.Tool == record.Tool }); same >= 0 {
		if r.Stopped[same].Time.After(record.Time) {
			return
		}
		r.Stopped = slices.Delete(r.Stopped, same, same+1)
	}
	at, _ := slices.BinarySearchFunc(r.Stopped, record, func(a, b state.Record) int {
		return cmp.Or(a.Time.Compare(b.Time), cmp.Compare(a.Session, b.Session), -1)
	})
	if r.Stopped = slices.Insert(r.Stopped, at, record); len(r.Stopped) > r.limit {
		r.Stopped = slices.Delete(r.Stopped, 0, 1)
	}
}

func (r *replay) finish() *replayReport {
	r.report.rank()
	r.report.Proposals = r.propose(r.report.candidates)
	slices.Sort(r.report.Problems)
	return r.report
}

func isHazard(doubt pipeline.Doubt) bool { return doubt.Hazard }
