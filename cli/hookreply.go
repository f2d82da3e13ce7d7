package cli

import (
	"fmt"
	"os"
	"sync"

	"automode/action"
	"automode/hook"
)

// reply is the hook's one answer. Whoever gives it keeps the lock, so that nobody gives another.
type reply struct {
	lock  sync.Mutex
	host  hook.Host
	event action.Event
}

func (r *reply) address(host hook.Host, event action.Event) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.host, r.event = host, event
}

func (r *reply) send(answer action.Answer) {
	text := r.host.Answer(r.event, answer) // before the lock, so that a panic here can still be answered
	r.lock.Lock()
	write(text)
}

// refuse denies the call, since nobody knows what its verdict would have been, and exits.
func (r *reply) refuse(cause error) {
	r.lock.Lock()
	reason := "automode could not check this call, so it is blocked for safety: " + cause.Error()
	switch {
	case r.host == nil || r.event.Kind == "":
		fmt.Fprintln(os.Stderr, reason)
		os.Exit(blockingStatus)
	case r.event.Kind == action.BeforeCall:
		r.print(action.Answer{Verdict: action.Verdict{Decision: action.Deny, Step: action.StepFault, Reason: reason}})
	default:
		r.print(action.Answer{Verdict: action.Verdict{Decision: action.NoOpinion}, Notice: "automode: " + cause.Error()})
	}
	os.Exit(0)
}

func (r *reply) print(answer action.Answer) { write(r.host.Answer(r.event, answer)) }

func write(text []byte) {
	if len(text) > 0 {
		_, _ = os.Stdout.Write(text) // a host that has stopped listening cannot be told
	}
}
