package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"automode/action"
	"automode/pipeline/rules"
	"automode/pipeline/state"
)

func denyRules(t *trial) *action.Verdict {
	rule, found := t.matchAnywhere(t.rules.Deny)
	if !found {
		return nil
	}
	t.final = true
	return say(action.Deny, action.StepDenyRule, rule.Text, fmt.Sprintf("Blocked by the deny rule %s in %s.", rule.Text, rule.File))
}

func forbidden(t *trial) *action.Verdict {
	for effect := range allEffects(t.Parts) {
		if what := t.forbids(effect); what != "" {
			t.final = true
			return say(action.Deny, action.StepForbidden, "", fmt.Sprintf("Blocked by automode, which never allows %s: this call %s.", what, effect))
		}
	}
	return nil
}

func (t *trial) forbids(e action.Effect) string {
	wholeTree := e.Op == action.Delete && (e.Tree == nil || len(e.Tree.Include) == 0)
	switch {
	case e.Op == action.Wipe || e.Op.Writes() && e.Path.Area == action.Disk:
		return "wiping a disk"
	case wholeTree && t.guard.Critical(e.Path), e.Op == action.Move && t.guard.Critical(e.From):
		return "removing the root, a top-level directory or the home directory"
	case e.Op.Writes() && e.Path.Disguised:
		return "a write through a link whose name hides a protected file"
	}
	return ""
}

func grant(t *trial) *action.Verdict {
	if len(t.session.Grants) == 0 || t.Settings.Forbid.Retry {
		return nil
	}
	fingerprint := t.fingerprint()
	if t.session.FindGrant(fingerprint, t.now) < 0 {
		return nil
	}
	t.Changes.Claim(func(s *state.Session) bool {
		at := s.FindGrant(fingerprint, t.now)
		if at >= 0 {
			s.Grants = slices.Delete(s.Grants, at, at+1)
			s.Counters = state.Counters{Total: s.Counters.Total}
		}
		return at >= 0
	})
	return say(action.Allow, action.StepGrant, "", "The user granted this call once, with automode retry.")
}

func ownControls(t *trial) *action.Verdict {
	const lead = "Only the user may change automode or the transcripts that it relies on: "
	if effect, found := t.firstEffect(t.touchesOwnControl); found {
		return say(action.Ask, action.StepOwnControl, "", lead+"this call "+effect.String()+".")
	}
	// Code that is not understood cannot be followed, so naming a control is enough.
	unclear := func(e action.Effect) bool { return e.Op == action.Opaque || e.Op.Writes() && !e.Path.Known() }
	if _, found := t.firstEffect(unclear); found {
		if name := t.ownControlNamedIn(t.call.Command); name != "" {
			return say(action.Ask, action.StepOwnControl, "", lead+"this call is not fully understood, and names "+name+".")
		}
	}
	return nil
}

func (t *trial) touchesOwnControl(e action.Effect) bool {
	if !e.Op.Writes() {
		return e.Op == action.Control
	}
	zones := e.Path.Protection
	if e.Op == action.Move || e.Op == action.Link {
		zones |= e.From.Protection
	}
	if e.Op == action.Move {
		zones |= t.guard.Encloses(e.From)
	}
	if e.Tree != nil {
		zones |= t.guard.Encloses(e.Path)
	}
	return zones.Has(action.OwnControl)
}

func (t *trial) ownControlNamedIn(command string) string {
	machine := t.options.Machine
	for _, dir := range []string{machine.ConfigDir, machine.StateDir, machine.ManagedDir, ".automode/"} {
		if name := strings.TrimPrefix(dir, machine.Home+"/"); name != "" && strings.Contains(command, name) {
			return name
		}
	}
	words := strings.FieldsFunc(command, func(r rune) bool { return strings.ContainsRune(" \t\n\"'`,;()[]/\\", r) })
	for i, word := range words[:max(len(words)-1, 0)] {
		isAutomode := strings.EqualFold(strings.TrimSuffix(word, ".exe"), "automode")
		if isAutomode && slices.Contains([]string{"on", "off", "retry", "trust", "install", "uninstall", "hook"}, words[i+1]) {
			return "automode " + words[i+1]
		}
	}
	return ""
}

func askRules(t *trial) *action.Verdict {
	rule, found := t.matchAnywhere(t.rules.Ask)
	if !found {
		return nil
	}
	return say(action.Ask, action.StepAskRule, rule.Text, fmt.Sprintf("The ask rule %s in %s wants the user's approval.", rule.Text, rule.File))
}

func brokenSettings(t *trial) *action.Verdict {
	if t.Broken == nil {
		return nil
	}
	return say(action.Ask, action.StepFault, "", "automode asks about every call until its settings are mended, as they may hide a deny rule: "+t.Broken.Error())
}

func leftToHost(t *trial) *action.Verdict {
	switch {
	case t.call.Kind == action.Question:
		return say(action.NoOpinion, action.StepHost, "", "The host puts this to the user itself.")
	case t.event.Mode == action.AutoFirst:
		return say(action.NoOpinion, action.StepHost, "", "The host's own auto mode judges this call.")
	case !t.Off:
		return nil
	case t.event.Mode == action.Unchecked && t.call.Kind != action.Bookkeeping:
		return say(action.Ask, action.StepHost, "", "automode is off, and the host's mode checks nothing. The user can run: automode on")
	default:
		return say(action.NoOpinion, action.StepHost, "", "automode is off.")
	}
}

// matchAnywhere finds a rule that matches the call, any command in it, or any path that it touches.
func (t *trial) matchAnywhere(list rules.List) (action.Rule, bool) {
	if rule, found := list.Call(t.call); found {
		return rule, true
	}
	for part := range allParts(t.Parts) {
		if rule, found := list.Command(t.call, part); found {
			return rule, true
		}
	}
	for effect := range allEffects(t.Parts) {
		if rule, found := list.Path(effect); found {
			return rule, true
		}
	}
	return action.Rule{}, false
}
