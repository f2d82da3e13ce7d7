package action

import "time"

// EventKind says what has happened in the host.
type EventKind string

// The kinds of event.
const (
	Ignored      EventKind = "ignored"
	SessionStart EventKind = "start"
	UserPrompt   EventKind = "prompt"
	BeforeCall   EventKind = "call"
	CallRan      EventKind = "ran" // whether or not the tool succeeded
	HostDenied   EventKind = "denied"
)

// Mode is how much the host checks by itself.
type Mode string

// The modes.
const (
	Prompting Mode = "prompting"  // asks the user about what it does not know to be safe
	Planning  Mode = "planning"   // nothing is approved
	AutoAfter Mode = "auto-after" // its own classifier judges what we give no opinion on
	AutoFirst Mode = "auto-first" // its own classifier has already judged the call
	Unchecked Mode = "unchecked"  // runs whatever we do not stop
)

// Phase places an event among those that one call fires.
type Phase string

// The phases. A second event may come without a first, and is then judged in full.
const (
	Sole         Phase = ""
	First        Phase = "first"         // a second event may follow
	BeforeDialog Phase = "before-dialog" // second: the host is about to ask the user
	AfterDialog  Phase = "after-dialog"  // second: if the first was left to the user, they approved
)

// Event is a hook event, in the same form for every host.
type Event struct {
	Kind EventKind
	// Host is the Name of the host that sent it, and Name is that host's word for the event.
	Host, Name string

	// Session identifies the conversation; a sub-agent has its parent's.
	Session string
	// Turn changes with each message from the user, where the host says so.
	Turn string
	// Agent identifies the sub-agent that makes the call, if one does.
	Agent string
	// Transcript is the file in which the host records the conversation, if there is one.
	Transcript string
	// LaunchDir is where the host was started.
	LaunchDir string
	// Model is the model that the session uses, if the host says so.
	Model string

	Mode Mode
	// ModeName is the host's own word for the mode.
	ModeName string
	// Unattended says that nobody is there to answer.
	Unattended bool
	// CannotAsk says that the host cannot safely put this call to the user, so an ask must be a denial.
	CannotAsk bool
	// CannotAllow says that an approval might override a rule of the host's, so it is not printed.
	CannotAllow bool
	// ShowsNotice says that an Answer's Notice would reach the user.
	ShowsNotice bool

	Call  Call
	Phase Phase

	// Reason is why the host denied the call. Outage says that its classifier gave no verdict.
	Reason string
	Outage bool
}

// HookDeadline is when the hook answers, come what may. Hosts are told to wait for HostTimeout,
// and run the tool once that has passed.
const (
	HookDeadline = 50 * time.Second
	HostTimeout  = 60 * time.Second
)
