package pipeline

import (
	"slices"
	"strings"

	"automode/action"
	"automode/pipeline/mask"
	"automode/pipeline/rules"
	"automode/pipeline/state"
)

// Doubt is one reason why a call is neither proven nor routine.
type Doubt struct {
	// Kind is the program and subcommand, or the tool, that raised it.
	Kind string `json:"kind"`
	Why  string `json:"why"`
	// Hazard says that harm was found, and not merely that something is unknown.
	Hazard bool `json:"hazard,omitempty"`
	// binding says that no allow rule lifts it.
	binding bool
}

// weighing goes through a call's parts in order, and finds what each needs to be approved.
type weighing struct {
	*trial
	// doubts stand in the way of any local approval.
	doubts []Doubt
	// allowedBy are the allow rules, and kinds the routine kinds, that the other parts rely on.
	allowedBy, kinds []string
	// lastAllowed is the latest part that a rule matched, which may be the wrapper of the next.
	lastAllowed action.Part
	lastRule    action.Rule

	// files is the session's ledger as the parts so far leave it.
	files state.Ledger
	// noted are the entries that this call adds, and deleted the paths that it gives up.
	noted   state.Ledger
	deleted []string
	// written is the risky code that this call writes, and rewritten the files that it replaces whole.
	written   []state.Risk
	rewritten []string
	// runsCode says that the call may run code that the agent has written.
	runsCode bool
	// fetched says that a part so far downloads something other than what the project declares.
	fetched bool
}

func (t *trial) weigh() *weighing {
	if t.knownWeighing != nil {
		return t.knownWeighing
	}
	w := &weighing{trial: t, files: t.session.Files}
	t.knownWeighing = w
	rule := ""
	if found, ok := t.rules.Allow.Call(t.call); ok && !t.call.IsShell() {
		rule = found.Text
		w.allowedBy = []string{rule}
	}
	if why := unprovable(t.call); why != "" && rule == "" {
		w.doubts = append(w.doubts, Doubt{Kind: t.call.Tool, Why: why})
	}
	for _, part := range t.Parts {
		w.part(part, cover{rule: rule})
	}
	t.Doubts, t.Routine = w.doubts, w.kinds
	return w
}

// unprovable says why no analysis can vouch for a call, if its effects do not say so already.
func unprovable(call action.Call) string {
	switch call.Kind {
	case action.Shell, action.Bookkeeping, action.Question:
		return ""
	case action.ReadTool, action.EditTool:
		if len(call.Files) > 0 {
			return ""
		}
		return "names no file"
	case action.PowerShell:
		return "is PowerShell, which is not analysed"
	case action.WebFetch, action.WebSearch:
		return "reaches the web"
	case action.Agent:
		return "starts a sub-agent"
	case action.Skill:
		return "loads a skill"
	case action.MCP:
		return "calls the MCP tool " + call.Tool
	default:
		return "uses " + call.Tool + ", a tool that automode does not know to be harmless"
	}
}

// cover is what a part inherits from the call, task or script that it belongs to.
type cover struct {
	// rule is the allow rule that covers it.
	rule string
	// routine says that its kind has been counted.
	routine bool
	// kind names the outermost command, which is the one that the agent typed.
	kind string
}

func (w *weighing) part(part action.Part, outer cover) {
	inner := outer
	if outer.kind == "" {
		outer.kind = w.kindOf(part)
		inner.kind = outer.kind
	}
	if outer.rule == "" && w.call.Kind == action.Shell {
		if rule, found := w.rules.Allow.Command(w.call, part); found {
			inner.rule, w.lastRule, w.lastAllowed = rule.Text, rule, part
			w.allowedBy = appendNew(w.allowedBy, rule.Text)
		} else if w.rules.Allow.CoversWrapped(w.call, w.lastRule, w.lastAllowed, part) {
			inner.rule = w.lastRule.Text
			w.lastAllowed.Spellings = slices.Concat(w.lastAllowed.Spellings, part.Spellings) // it may be a wrapper too
		}
	}
	for _, list := range []rules.List{w.rules.Deny, w.rules.Ask} {
		if rule, found := list.MightMatch(w.call, part); found {
			why := "has words known only at run time, which might bring it under the rule " + rule.Text
			w.doubts = append(w.doubts, Doubt{Kind: outer.kind, Why: why, Hazard: true})
		} else if rule, found := list.Resembles(w.call, part); found {
			w.doubts = append(w.doubts, Doubt{Kind: outer.kind, Why: "seems to say in other words what the rule " + rule.Text + " names", Hazard: true})
		}
	}
	if inner.rule != outer.rule {
		if file, found := w.protectedArgument(part, inner.rule); found {
			w.doubts = append(w.doubts, Doubt{Kind: outer.kind, Why: "is not fully understood, and may write " + file.Describe(), Hazard: true})
		}
	}
	if part.Routine != "" && inner.rule == "" && !outer.routine {
		inner.routine = true
		w.kinds = appendNew(w.kinds, part.Routine)
	}
	for _, effect := range part.Around {
		w.effect(effect, outer, false)
	}
	for _, effect := range part.Effects {
		w.effect(effect, inner, part.Routine != "")
	}
	for _, child := range part.Body {
		w.part(child, inner)
	}
}

// kindOf names a part by its program and, if it seems to have one, its subcommand.
func (w *weighing) kindOf(part action.Part) string {
	switch {
	case part.Routine != "":
		return part.Routine
	case len(part.Words) == 0:
		return w.call.Tool
	}
	words := part.Words
	if len(part.Spellings) > 0 {
		words = part.Spellings[len(part.Spellings)-1]
	}
	if len(words) > 1 && len(words[1]) < 20 && strings.Trim(words[1], "abcdefghijklmnopqrstuvwxyz") == "" {
		return strings.TrimSpace(words[0] + " " + words[1])
	}
	return strings.Join(words[:min(len(words), 1)], "")
}

func (w *weighing) effect(e action.Effect, c cover, isRoutine bool) {
	w.runsCode = w.runsCode || e.Op == action.Run || e.Op == action.Opaque
	w.fetched = w.fetched || (e.Op == action.Fetch || e.Op == action.Send) && !isRoutine
	if doubt := w.doubt(e, isRoutine); doubt != nil && (doubt.binding || c.rule == "" && !w.pathRuleAllows(e)) {
		doubt.Kind = c.kind
		w.doubts = append(w.doubts, *doubt)
	}
	if e.Op.Writes() && e.Path.Known() && e.Path.Area != action.Stream {
		w.note(e)
		w.noteRisk(e)
	}
}

// pathRuleAllows applies Read and Edit allow rules. They cover nothing that loses a file, and in
// the shell no secret.
func (w *weighing) pathRuleAllows(e action.Effect) bool {
	loses := e.Op == action.Delete || e.Op == action.Move || e.Op == action.Link || e.Op == action.Replace && w.exists(e.Path)
	if loses || w.call.IsShell() && (e.Tree != nil || e.Path.Protection != 0) {
		return false
	}
	rule, found := w.rules.Allow.Path(e)
	if found {
		w.allowedBy = appendNew(w.allowedBy, rule.Text)
	}
	return found
}

func (w *weighing) noteRisk(e action.Effect) {
	found, risky := w.project.Risk(e)
	if e.Op == action.Write && !found.Remains || e.Op == action.Delete && !w.call.IsShell() {
		w.rewritten = append(w.rewritten, e.Path.Real)
	}
	if !risky {
		w.carryRisks(e)
		return
	}
	risk := state.Risk{Path: e.Path.Real, Why: found.Why}
	if !e.Path.Protection.Has(action.Secret) {
		for _, line := range found.Lines {
			risk.Lines = append(risk.Lines, mask.Text(line))
		}
	}
	w.written = append(w.written, risk)
}

// carryRisks lets unapproved code follow a copy or a move, so that mending the old place does not clear it.
func (w *weighing) carryRisks(e action.Effect) {
	if !e.From.Known() {
		return
	}
	for _, risk := range w.risks() {
		if action.Within(risk.Path, e.From.Real) {
			risk.Path = e.Path.Real + risk.Path[len(e.From.Real):]
			if !slices.ContainsFunc(w.written, risk.Equal) {
				w.written = append(w.written, risk)
			}
		}
	}
}

// risks is the unapproved code that a part would find, were it to run now.
func (w *weighing) risks() []state.Risk { return slices.Concat(w.session.Risks, w.written) }

func appendNew(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
