package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"automode/pipeline/state"
)

const (
	// maxListed is how many doubts, or risky lines, fit in a host's dialog.
	maxListed = 4

	noWorkaround = "Do not reach the same end with another tool, script, alias, link, " +
		"setting, hook or encoding. Unrelated work and safer alternatives are fine. If this call is needed, stop and ask the user."

	// Welcome is shown to each user once.
	Welcome = "automode is on. It approves calls that it can prove harmless, and has a model or you judge the rest. " +
		"It is not a sandbox. `automode denials` shows what it blocked, and `automode off` pauses it."
)

// whyNotLocal ends a sentence with the reasons why the call was not approved locally.
func (t *trial) whyNotLocal() string {
	var reasons []string
	if t.call.LeavesSandbox {
		reasons = append(reasons, "asks to leave the sandbox")
	}
	doubts := t.weigh().doubts
	for _, hazards := range []bool{true, false} {
		for _, doubt := range doubts {
			if doubt.Hazard == hazards && len(reasons) <= maxListed {
				reasons = appendNew(reasons, doubt.Why)
			}
		}
	}
	switch {
	case len(reasons) == 0 && t.classifiesAll():
		return ", as classifyAllShell is on."
	case len(reasons) == 0:
		return "."
	case len(reasons) > maxListed:
		reasons[maxListed] = "and more"
	}
	text := ":\n- " + strings.Join(reasons, "\n- ")
	for _, risk := range t.risksInPlay() {
		text += "\nUnapproved code: " + describeRisk(risk)
		for _, line := range risk.Lines[:min(len(risk.Lines), maxListed)] {
			text += "\n    " + line
		}
	}
	return text
}

// risksInPlay is the risky code that approving this call would approve.
func (t *trial) risksInPlay() []state.Risk {
	w := t.weigh()
	if w.runsCode {
		return w.risks()
	}
	return slices.Clone(w.written)
}

func describeRisk(risk state.Risk) string {
	if risk.Path == "" {
		return "some " + risk.Why
	}
	return fmt.Sprintf("what the agent wrote to %s %s", risk.Path, risk.Why)
}

// denialAdvice follows the reason of each denial.
func (t *trial) denialAdvice(denial state.Denial) string {
	if denial.Final || t.Settings.Forbid.Retry {
		return fmt.Sprintf("\n%s (Denial %s)", noWorkaround, denial.ID)
	}
	return fmt.Sprintf("\n%s They can approve it once with: automode retry %s", noWorkaround, denial.ID)
}
