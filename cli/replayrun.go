package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"automode/action"
	"automode/hook"
	"automode/pathguard"
	"automode/pipeline"
	"automode/pipeline/state"
	"automode/settingsload"
)

const (
	maxReplayers = 4
	// Little stays in use, so by default the collector would run all the time.
	replayGCPercent = 400
	replayMemory    = 64 << 20
	// gateCalls is how many calls one gate judges. It remembers every path that it has looked at.
	gateCalls        = 2000
	progressInterval = 100 * time.Millisecond
)

// replay judges past calls as the hook would, and keeps each conversation's state in memory.
type replay struct {
	*setup
	ctx      context.Context
	useModel bool
	since    time.Time
	// projects are the spellings of --project: a host may record either.
	projects []string

	bytesRead atomic.Int64
	// lock guards report.
	lock   sync.Mutex
	report *replayReport
}

func (r *replay) run(files []transcriptFile) {
	debug.SetGCPercent(replayGCPercent)
	debug.SetMemoryLimit(replayMemory)
	queue := make(chan transcriptFile, len(files))
	var size int64
	for _, file := range files {
		if !file.ModTime().Before(r.since) {
			queue <- file
			size += file.Size()
		}
	}
	close(queue)
	var replayers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxReplayers) {
		replayers.Go(func() {
			for file := range queue {
				r.replayFile(file)
			}
		})
	}
	done := make(chan struct{})
	go func() { replayers.Wait(); close(done) }()
	for {
		select {
		case <-done:
			r.errs.Progress("", size, size)
			return
		case <-time.After(progressInterval):
			r.errs.Progress("reading transcripts", min(r.bytesRead.Load(), size-1), size)
		}
	}
}

func (r *replay) covers(dir string) bool {
	return r.projects == nil || slices.ContainsFunc(r.projects, func(project string) bool { return action.Within(dir, project) })
}

func (r *replay) update(change func(*replayReport)) {
	r.lock.Lock()
	defer r.lock.Unlock()
	change(r.report)
}

func (r *replay) replayFile(source transcriptFile) {
	file, err := pathguard.Open(source.path)
	if err == nil {
		defer file.Close()
		past := pastSession{replay: r, source: source}
		past.at.Dir = cmp.Or(hook.ProjectOf(source.host, source.path), r.dir)
		err = hook.ReadTranscript(source.host, r.machine, countedReader{file, &r.bytesRead}, &past.at, past.visit)
	}
	if err != nil {
		r.update(func(report *replayReport) { report.complain(err) })
	}
}

// openGate opens the gate that the hook of host would have opened in dir, with more allow rules.
func (r *replay) openGate(host hook.Host, dir string, useModel bool, allow ...action.Rule) *pipeline.Gate {
	options := r.options()
	options.Hosts, options.LaunchDir, options.IgnoreOff = describe(r.machine, host), dir, true
	options.Adjust = func(settings *settingsload.Settings) {
		settings.Rules.Allow = append(settings.Rules.Allow, allow...)
		if !useModel {
			settings.Classifier.Model = ""
		}
	}
	return pipeline.Open(options)
}

// pastSession is one transcript, as far as it has been replayed.
type pastSession struct {
	*replay
	source transcriptFile
	at     action.Bookmark

	gate    *pipeline.Gate
	judged  int
	session state.Session
	// turns and unmasked are the conversation so far. They are kept only for a model.
	turns    []action.Turn
	unmasked newTurns
}

func (p *pastSession) visit(entry action.Entry) {
	// Transcripts do not all record the host's mode. In this one, no opinion and ask stay apart.
	event := action.Event{
		Kind: action.BeforeCall, Host: p.source.host.Name(), Session: p.source.path, Mode: action.Prompting,
		LaunchDir: cmp.Or(p.at.LaunchDir, p.at.Dir), Call: entry.Call,
	}
	when := cmp.Or(entry.Time, p.source.ModTime())
	switch {
	case entry.Role == action.UserSaid:
		p.session.StartTurn()
		p.session.Waiting = nil
	case entry.Role != action.AgentCalled, when.Before(p.since), !p.covers(event.LaunchDir):
	default:
		isNew := false
		if p.update(func(report *replayReport) { isNew = report.firstSight(entry) }); isNew {
			p.judge(event, when)
		}
	}
	if p.useModel {
		p.unmasked.add(entry)
	}
}

func (p *pastSession) judge(event action.Event, when time.Time) {
	if p.judged%gateCalls == 0 {
		p.gate = p.openGate(p.source.host, event.LaunchDir, p.useModel)
	}
	if p.judged++; p.judged == 1 {
		_, err := os.Stat(event.LaunchDir)
		p.update(func(report *replayReport) { report.addTranscript(os.IsNotExist(err), p.gate.Broken) })
	}
	outcome := p.gate.Decide(p.ctx, pipeline.Input{Event: event, Session: &p.session, History: p.history})
	// Nothing else changes this session, so no change can be stale. The user is taken to approve each ask.
	_ = outcome.Changes.Apply(&p.session)
	if outcome.Verdict.Decision != action.Deny {
		_ = pipeline.CallRan(event, &p.session).Apply(&p.session)
	}
	record := recordOf(event, when, p.gate.Root(), outcome)
	p.update(func(report *replayReport) { report.addCall(event, record, outcome) })
}

func (p *pastSession) history() action.History {
	p.turns = p.unmasked.moveOnto(p.turns)
	return action.History{Turns: p.turns, Missing: !hasHumanTurn(p.turns)}
}

// countedReader adds to count the bytes that pass through it.
type countedReader struct {
	io.Reader
	count *atomic.Int64
}

func (r countedReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.count.Add(int64(n))
	return n, err
}
