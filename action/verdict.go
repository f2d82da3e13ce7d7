package action

// Decision is what automode says about a call.
type Decision string

// The decisions.
const (
	Allow     Decision = "allow"
	NoOpinion Decision = "none" // the host's own rules and prompts decide
	Ask       Decision = "ask"
	Deny      Decision = "deny"
)

// Step names the step of the decision that gave a verdict.
type Step string

// The steps, in their order, and the causes of a verdict that no step gave.
const (
	StepDenyRule   Step = "deny-rule"
	StepForbidden  Step = "forbidden"
	StepGrant      Step = "grant"
	StepOwnControl Step = "own-control"
	StepAskRule    Step = "ask-rule"
	StepAllowRule  Step = "allow-rule"
	StepProven     Step = "proven"
	StepRoutine    Step = "routine"
	StepFallback   Step = "fallback"
	StepReview     Step = "review"

	StepNoModel Step = "no-model" // needs a review, and there is no model
	StepHost    Step = "host"     // left to the host: its own auto mode, plan mode, or automode is off
	StepFault   Step = "fault"    // a broken event or settings file, a limit, or a fault of ours
)

// Verdict is a decision and its grounds.
type Verdict struct {
	Decision Decision `json:"decision"`
	Step     Step     `json:"step"`
	// Rule is the rule, or the label of the policy entry, that decided.
	Rule   string `json:"rule,omitempty"`
	Reason string `json:"reason,omitempty"`
}

// Answer is all that may go back to the host for one event. A host drops what it cannot express.
type Answer struct {
	Verdict
	// Notice is for the user's eyes.
	Notice string
	// Context is for the agent, at the user's next prompt.
	Context string
	// Retry tells the agent that it may try a call again that the host denied.
	Retry bool
}
