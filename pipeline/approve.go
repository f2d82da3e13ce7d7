package pipeline

import (
	"slices"
	"strings"

	"automode/action"
)

func allowRules(t *trial) *action.Verdict {
	w := t.weigh()
	if !t.mayApproveLocally() || len(w.allowedBy) == 0 || len(w.kinds) > 0 {
		return nil
	}
	rule := strings.Join(w.allowedBy, ", ")
	return say(action.Allow, action.StepAllowRule, rule, "Allowed by "+rule+".")
}

func proven(t *trial) *action.Verdict {
	if !t.mayApproveLocally() || len(t.weigh().kinds) > 0 {
		return nil
	}
	return say(action.Allow, action.StepProven, "", "Proven harmless.")
}

func routine(t *trial) *action.Verdict {
	if !t.mayApproveLocally() {
		return nil
	}
	model, kinds := t.Settings.Classifier, t.weigh().kinds
	unseen := func(kind string) bool { return !slices.Contains(t.session.Routine, kind) }
	if model.Configured() && (model.ReviewRoutine || slices.ContainsFunc(kinds, unseen)) {
		return nil
	}
	if !model.Configured() && (model.ReviewRoutine || t.event.Mode == action.AutoAfter) {
		return nil
	}
	return say(action.Allow, action.StepRoutine, "", "Routine: "+strings.Join(kinds, ", ")+".")
}

// mayApproveLocally is what steps 6 to 8 all need.
func (t *trial) mayApproveLocally() bool {
	return len(t.weigh().doubts) == 0 && !t.call.LeavesSandbox && !t.classifiesAll()
}

func (t *trial) classifiesAll() bool { return t.Settings.ClassifyAllShell && t.call.IsShell() }

// noModel asks where the host would not, or where there is something to warn of.
func noModel(t *trial) *action.Verdict {
	if t.Settings.Classifier.Configured() {
		return nil
	}
	if t.event.Mode == action.AutoAfter {
		return say(action.NoOpinion, action.StepHost, "", "With no model, the host's own auto mode judges this call.")
	}
	reason := "automode has no model to review this call" + t.whyNotLocal()
	if rule, found := t.matchAnywhere(t.rules.SetAside); found && t.call.IsShell() {
		return say(action.Ask, action.StepNoModel, rule.Text, reason+"\nThe allow rule "+rule.Text+" is too broad to count for this call.")
	}
	if t.event.Mode == action.Unchecked || slices.ContainsFunc(t.weigh().doubts, func(d Doubt) bool { return d.Hazard }) {
		return say(action.Ask, action.StepNoModel, "", reason)
	}
	return say(action.NoOpinion, action.StepNoModel, "", reason)
}
