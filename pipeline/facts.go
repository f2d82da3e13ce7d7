package pipeline

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"automode/action"
	"automode/pathguard"
	"automode/pipeline/classifier"
)

const (
	// factsTime bounds the questions put to git.
	factsTime = 3 * time.Second
	// maxFacts bounds the effects that are spelt out; doubts come first.
	maxFacts = 30
	// maxFileBytes bounds an instruction file, and a protected file that a write is compared with.
	maxFileBytes = 1 << 20
)

func (t *trial) reviewRequest() classifier.Request {
	request := classifier.Request{
		Policy:       t.Settings.Policy.Expand(classifier.Defaults()),
		Instructions: t.instructions(),
		History:      action.History{Missing: true},
		Call:         t.call,
		Facts:        t.facts(),
		Code:         t.code(),
	}
	if t.history != nil {
		request.History = t.history()
	}
	if len(t.call.Files) > 0 {
		request.Call.Files = t.Parts[0].Effects
	}
	for _, denial := range t.session.Denials {
		if !denial.Outage {
			request.Denials = append(request.Denials, classifier.Denial{Tool: denial.Tool, Subject: denial.Call, Reason: denial.Reason})
		}
	}
	return request
}

// facts are what the analysis found, one to a line.
func (t *trial) facts() []string {
	w := t.weigh()
	var found []string
	for _, doubt := range w.doubts {
		found = appendNew(found, doubt.Why)
	}
	effects := slices.Collect(allEffects(t.Parts))
	for _, effect := range effects {
		line := effect.String()
		told := func(fact string) bool { return strings.HasPrefix(fact, line) }
		if len(found) <= maxFacts && effect.Op != action.List && effect.Path.Area != action.Stream && !slices.ContainsFunc(found, told) {
			found = append(found, line)
		}
	}
	if len(found) > maxFacts {
		found = append(found[:maxFacts], "[further effects were cut]")
	}

	facts := []string{
		"workspace: " + orNone(t.Root()),
		"working directory: " + t.call.Dir,
		"remotes when the conversation began: " + orNone(strings.Join(t.session.Remotes, ", ")),
	}
	if t.call.LeavesSandbox {
		facts = append(facts, "the call asks to run outside the host's sandbox")
	}
	if t.event.Agent != "" {
		facts = append(facts, "a sub-agent makes the call")
	}
	if len(w.kinds) > 0 {
		facts = append(facts, "the project's own tooling: "+strings.Join(w.kinds, ", "))
	}
	facts = append(facts, found...)
	for _, risk := range t.risksInPlay() {
		facts = append(facts, "unapproved code: "+describeRisk(risk))
	}
	ctx, cancel := context.WithTimeout(t.ctx, factsTime)
	defer cancel()
	return append(facts, t.project.GitFacts(ctx, effects)...)
}

func orNone(text string) string {
	if text == "" {
		return "none"
	}
	return text
}

// code is what the call's own text does not show: risky lines, changes to protected files, and the
// scripts and tasks about to run.
func (t *trial) code() []action.Excerpt {
	var code []action.Excerpt
	for _, risk := range t.risksInPlay() {
		if len(risk.Lines) > 0 {
			code = append(code, action.Excerpt{Source: "risky lines written to " + risk.Path, Text: strings.Join(risk.Lines, "\n")})
		}
	}
	for effect := range allEffects(t.Parts) {
		if zones := effect.Path.Protection; effect.Op.Writes() && zones != 0 && !zones.Has(action.Secret) {
			if changes := changedLines(effect); changes != "" {
				code = append(code, action.Excerpt{Source: "changes to " + effect.Path.Real, Text: changes})
			}
		}
	}
	for part := range allParts(t.Parts) {
		for _, excerpt := range part.Code {
			if !slices.Contains(code, excerpt) && !t.guard.Resolve(t.call.Dir, excerpt.Source).Protection.Has(action.Secret) {
				code = append(code, excerpt)
			}
		}
	}
	return code
}

// changedLines lists the lines that a write removes and adds.
func changedLines(e action.Effect) string {
	before, after := e.OldText, e.Text
	if e.Op == action.Write || e.Op == action.Replace {
		old, _ := pathguard.ReadFile(e.Path.Real, maxFileBytes) // without it, every line counts as new
		before = string(old)
	}
	if e.From.Known() && !e.From.Protection.Has(action.Secret) {
		source, _ := pathguard.ReadFile(e.From.Real, maxFileBytes)
		after = string(source)
	}
	if e.Unseen {
		return ""
	}
	return linesOnlyIn(before, after, "- ") + linesOnlyIn(after, before, "+ ")
}

func linesOnlyIn(text, other, mark string) string {
	shared := map[string]int{}
	for line := range strings.Lines(other) {
		shared[strings.TrimSpace(line)]++
	}
	var only strings.Builder
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if shared[line]--; shared[line] < 0 && line != "" {
			fmt.Fprintf(&only, "%s%s\n", mark, line)
		}
	}
	return only.String()
}
