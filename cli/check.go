package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"automode/action"
	"automode/cli/terminal"
	"automode/hook"
	"automode/pipeline"
	"automode/settingsload"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:      "check",
		Usage:     "show the verdict on a call, without running or counting it",
		ArgsUsage: "COMMAND",
		Description: "Judges the call as the first of a new conversation in this directory.\n\n" + example(
			"automode check 'npm test && rm -rf ~/Documents'",
			`automode check --tool Write '{"file_path": ".env", "content": ""}'`,
			"automode check --user 'Force-push my branch' 'git push --force'"),
		Flags: flags(
			&cli.StringFlag{Name: "tool", Usage: "a Claude Code tool's `NAME`, for JSON input"},
			&cli.StringSliceFlag{Name: "user", Usage: "`TEXT` that the user said, for the model"},
			switchFlag("no-model", "do not ask the model"),
		),
		Action: withSetup(runCheck),
	}
}

// checkReport is what check prints.
type checkReport struct {
	action.Verdict
	Parts  []action.Part    `json:"parts"`
	Doubts []pipeline.Doubt `json:"doubts,omitempty"`
}

func runCheck(c *cli.Context, s *setup) error {
	call, err := callToCheck(c, s)
	if err != nil {
		return err
	}
	options := s.options()
	if c.Bool("no-model") {
		options.Adjust = func(settings *settingsload.Settings) { settings.Classifier.Model = "" }
	}
	var history action.History
	for _, message := range c.StringSlice("user") {
		history.Turns = append(history.Turns, action.Turn{Role: action.UserSaid, Text: message})
	}
	gate := pipeline.Open(options)
	outcome := gate.Decide(c.Context, pipeline.Input{
		Event:   action.Event{Kind: action.BeforeCall, Mode: action.Prompting, LaunchDir: s.dir, Call: call},
		History: func() action.History { return history },
	})
	report := checkReport{Verdict: outcome.Verdict, Parts: outcome.Parts, Doubts: outcome.Doubts}
	if outcome.Denial != nil {
		report.Reason = outcome.Denial.Reason // without the id, which is not recorded
	}
	if c.Bool("json") {
		return s.out.JSON(report)
	}
	for _, notice := range gate.Notices() {
		s.errs.Say("Notice: ", notice)
	}
	if call.IsShell() || len(call.Files)+len(call.URLs) > 0 {
		printParts(s.out, report.Parts, "")
	} else { // the analysis does not know what such a tool touches
		s.out.Printf("%s\n", s.out.Paint(terminal.Bold, terminal.Line(call.Tool, terminal.Width)))
		for _, doubt := range report.Doubts {
			s.out.Say("  - ", doubt.Why)
		}
	}
	s.out.Printf("\n%s  (step: %s)\n", paintDecision(s.out, report.Decision, 0), report.Step)
	for line := range strings.Lines(report.Reason) {
		line = strings.TrimSuffix(line, "\n")
		text := strings.TrimPrefix(line, "- ")
		s.out.Say(line[:len(line)-len(text)], text)
	}
	return nil
}

func callToCheck(c *cli.Context, s *setup) (action.Call, error) {
	if c.Args().First() == "" {
		return action.Call{}, errors.New("name the command to check, as in: automode check 'git status'")
	}
	if c.NArg() > 1 {
		return action.Call{}, errors.New("put the command in quotes, as in: automode check --json 'git status'")
	}
	tool, input := c.String("tool"), []byte(c.Args().First())
	if tool == "" {
		tool = "Bash"
		input, _ = json.Marshal(map[string]string{"command": c.Args().First()})
	}
	call, err := hook.ToolCall(s.machine, tool, input, s.dir)
	if err != nil {
		return call, fmt.Errorf("cannot read the input of %s: %w", tool, err)
	}
	return call, nil
}

func printParts(out *terminal.Screen, parts []action.Part, indent string) {
	for _, part := range parts {
		out.Printf("%s%s\n", indent, out.Paint(terminal.Bold, terminal.Line(part.Text, terminal.Width-len(indent))))
		var lines []string
		if part.Routine != "" {
			lines = append(lines, "routine: "+part.Routine)
		}
		for _, effect := range slices.Concat(part.Effects, part.Around) {
			lines = append(lines, effect.String())
		}
		if len(lines)+len(part.Body) == 0 {
			lines = append(lines, "touches no file")
		}
		for _, line := range lines {
			out.Say(indent+"  - ", line)
		}
		printParts(out, part.Body, indent+"    ")
	}
}

// paintDecision names a decision in its colour, padded to width.
func paintDecision(out *terminal.Screen, decision action.Decision, width int) string {
	name, color := string(decision), terminal.Yellow
	switch decision {
	case action.Allow:
		color = terminal.Green
	case action.Deny:
		color = terminal.Red
	case action.NoOpinion:
		color = terminal.Dim
		if width == 0 {
			name = "no opinion"
		}
	}
	return out.Paint(color, fmt.Sprintf("%-*s", width, name))
}
