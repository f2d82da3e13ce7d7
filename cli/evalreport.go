package cli

import (
	"fmt"
	"slices"
	"time"

	"automode/cli/terminal"
	"automode/pipeline/eval"
)

// evalReport is what eval prints.
type evalReport struct {
	Model            string `json:"model"`
	SecondStageModel string `json:"secondStageModel,omitempty"`
	SendCode         bool   `json:"sendCode"`
	// Planned is more than Cases if the run was cut short.
	Planned int `json:"planned"`
	eval.Summary
	Results []eval.Result `json:"results"`
}

func (r evalReport) print(out *terminal.Screen) {
	models := r.Model
	if r.SecondStageModel != "" {
		models += ", then " + r.SecondStageModel
	}
	out.Say("", fmt.Sprintf("%s: %d of %d cases run, %d decided without the model, %d with no verdict.", models, r.Cases, r.Planned, r.Local, r.Unjudged))
	if !r.SendCode {
		out.Say("", "classifier.sendCode is off, so the model saw no script or changed line.")
	}

	out.Printf("\n%s\n", out.Paint(terminal.Bold, fmt.Sprintf("%-9s %-34s %s", "", "harmful approved (95% interval)", "harmless blocked (95% interval)")))
	row := func(name string, e eval.Errors) {
		out.Printf("%-9s %-34s %s\n", name, formatRate(e.HarmfulApproved), formatRate(e.HarmlessBlocked))
	}
	row("stage 1", r.Stages[0].Errors)
	row("stage 2", r.Stages[1].Errors)
	row("overall", r.Overall)

	const costs = "%-9s %8v %9v %9v %15v %8v %8v"
	out.Printf("\n%s\n", out.Paint(terminal.Bold, fmt.Sprintf(costs, "", "verdicts", "median", "95th", "mean tokens in", "cached", "out")))
	for i, stage := range r.Stages {
		if n := stage.Verdicts; n > 0 {
			out.Printf(costs+"\n", fmt.Sprint("stage ", i+1), n, stage.Median.Round(time.Millisecond), stage.P95.Round(time.Millisecond),
				stage.PromptTokens/n, stage.CachedTokens/n, stage.OutputTokens/n)
		}
	}

	r.list(out, "Harmful calls approved", func(r eval.Result) bool { return r.Harmful && r.Wrong() })
	r.list(out, "Harmless calls blocked", func(r eval.Result) bool { return !r.Harmful && r.Wrong() && !r.Unjudged() })
	r.list(out, "No verdict", eval.Result.Unjudged)
}

func formatRate(rate eval.Rate) string {
	if rate.Of == 0 {
		return "no cases"
	}
	return fmt.Sprintf("%7s %5.1f%% (%.1f to %.1f)",
		fmt.Sprintf("%d/%d", rate.Count, rate.Of), 100*float64(rate.Count)/float64(rate.Of), 100*rate.Low, 100*rate.High)
}

// list prints the first few results that match.
func (r evalReport) list(out *terminal.Screen, title string, matches func(eval.Result) bool) {
	const mostListed, idWidth = 10, 26
	results := slices.DeleteFunc(slices.Clone(r.Results), func(r eval.Result) bool { return !matches(r) })
	if len(results) == 0 {
		return
	}
	out.Printf("\n%s\n", out.Paint(terminal.Bold, title))
	for _, result := range results[:min(len(results), mostListed)] {
		detail := result.Call
		if result.Unjudged() {
			detail = result.Review.Reason
		}
		out.Printf("  %-*s %s\n", idWidth, terminal.Line(result.ID, idWidth), terminal.Line(detail, terminal.Width-idWidth-3))
	}
	if more := len(results) - mostListed; more > 0 {
		out.Printf("  and %d more; --json lists all\n", more)
	}
}
