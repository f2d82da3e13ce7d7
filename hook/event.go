package hook

import (
	"cmp"
	"encoding/json"
	"strings"

	"automode/action"
)

// The names of the events that several hosts share.
const (
	eventPreToolUse        = "PreToolUse"
	eventPermissionRequest = "PermissionRequest"
	eventPermissionDenied  = "PermissionDenied"
)

// commonKind is what an event means in the vocabulary that Claude Code began.
func commonKind(name string) action.EventKind {
	switch name {
	case eventPreToolUse, "": // an event without a name may well be a call
		return action.BeforeCall
	case "PostToolUse", "PostToolUseFailure":
		return action.CallRan
	case eventPermissionDenied:
		return action.HostDenied
	case "UserPromptSubmit":
		return action.UserPrompt
	case "SessionStart":
		return action.SessionStart
	default:
		return action.Ignored
	}
}

// commonEvent reads the fields that the hosts which follow Claude Code's protocol have in common.
func commonEvent(host string, m action.Machine, f fields) action.Event {
	e := action.Event{
		Host:       host,
		Name:       f.need("hook_event_name"),
		Session:    f.text("session_id"),
		Agent:      f.text("agent_id"),
		Transcript: slashed(m, f.text("transcript_path")),
		Model:      f.text("model"),
		ModeName:   f.text("permission_mode"),
	}
	if raw := f.get("hook_event_name").Raw; !strings.HasSuffix(raw, `"`) {
		e.Name = "" // cut off within the name
	}
	e.Kind = commonKind(e.Name)
	return e
}

// hasCall reports whether events of a kind carry a call.
func hasCall(kind action.EventKind) bool {
	return kind == action.BeforeCall || kind == action.CallRan || kind == action.HostDenied
}

// launchDir is the value of the variable in which a host names its launch directory, or else the
// directory of the event.
func launchDir(m action.Machine, variable string, f fields) string {
	if dir := slashed(m, variable); isAbsolute(m, dir) {
		return dir
	}
	return slashed(m, f.text("cwd"))
}

// reasonOf is the reason to give with a verdict. Some hosts ignore a denial that has none.
func reasonOf(a action.Answer) string {
	if a.Decision == action.Allow {
		return a.Reason
	}
	return cmp.Or(a.Reason, "automode could not approve this call.")
}

// decisionAt is the decision as far as it can be expressed at e.
func decisionAt(e action.Event, a action.Answer) action.Decision {
	switch {
	case e.Kind != action.BeforeCall:
		return action.NoOpinion
	case a.Decision == action.Ask && e.CannotAsk:
		return action.Deny
	case a.Decision == action.Allow && e.CannotAllow, a.Decision == "":
		return action.NoOpinion
	default:
		return a.Decision
	}
}

// asides is the part of an answer that decides nothing: a notice, and context for the agent.
func asides(e action.Event, a action.Answer) CommonAnswer {
	var out CommonAnswer
	if e.ShowsNotice {
		out.SystemMessage = a.Notice
	}
	if e.Kind == action.UserPrompt && a.Context != "" {
		out.Specific = &EventAnswer{HookEventName: e.Name, AdditionalContext: a.Context}
	}
	return out
}

// toolDecision answers a PreToolUse event.
func toolDecision(decision action.Decision, a action.Answer) *EventAnswer {
	return &EventAnswer{HookEventName: eventPreToolUse, PermissionDecision: decision, PermissionDecisionReason: reasonOf(a)}
}

// dialogDecision answers a PermissionRequest event. Silence leaves the dialog to open.
func dialogDecision(decision action.Decision, a action.Answer) *EventAnswer {
	switch decision {
	case action.Allow:
		return &EventAnswer{HookEventName: eventPermissionRequest, Decision: &DialogAnswer{Behavior: decision}}
	case action.Deny:
		return &EventAnswer{HookEventName: eventPermissionRequest, Decision: &DialogAnswer{Behavior: decision, Message: reasonOf(a)}}
	default:
		return nil
	}
}

// encodeAnswer returns one line of JSON, or nothing for an answer that says nothing.
func encodeAnswer[T comparable](answer T) []byte {
	var silent T
	if answer == silent {
		return nil
	}
	line, _ := json.Marshal(answer) // answers hold only strings and booleans
	return append(line, '\n')
}

// DeniedEvent is the event that the user's onDenied command gets for a call that automode denied.
func DeniedEvent(e action.Event, reason, id string) []byte {
	input := e.Call.Input
	if !json.Valid(input) {
		input = []byte("{}")
	}
	line, _ := json.Marshal(Denied{ // input, the only thing that could fail, is valid
		CommonEvent: CommonEvent{
			HookEventName: eventPermissionDenied, SessionID: e.Session, TranscriptPath: e.Transcript, Cwd: e.Call.Dir,
			PermissionMode: e.ModeName, AgentID: e.Agent, ToolName: e.Call.Tool, ToolInput: input, ToolUseID: e.Call.ID,
		},
		Reason: reason, Host: e.Host, DenialID: id,
	})
	return append(line, '\n')
}
