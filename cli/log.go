package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"automode/action"
	"automode/cli/terminal"
	"automode/pipeline/state"
)

const followInterval = 200 * time.Millisecond

func logCommand() *cli.Command {
	return &cli.Command{
		Name:  "log",
		Usage: "show past decisions, or their totals",
		Description: "With --json, prints one object to a line.\n\n" +
			example("automode log --decision deny --since 24h", "automode log --follow", "automode log --totals"),
		Flags: flags(
			&cli.StringFlag{Name: "decision", Usage: "only this `DECISION`: allow, ask, deny or none"},
			&cli.StringFlag{Name: "step", Usage: "only this `STEP`, such as proven, routine or review"},
			&cli.StringFlag{Name: "project", Usage: "only projects in `DIR`"},
			&cli.StringFlag{Name: "grep", Usage: "only calls that contain `TEXT`"},
			sinceFlag(),
			&cli.IntFlag{Name: "limit", Aliases: []string{"n"}, Value: 40, Usage: "show the newest `N`; 0 for all"},
			switchFlag("follow", "keep printing new decisions", "f"),
			switchFlag("totals", "add up all that match"),
		),
		Before: noArguments,
		Action: withSetup(runLog),
	}
}

func runLog(c *cli.Context, s *setup) error {
	matches, err := logFilter(c)
	if err != nil {
		return err
	}
	gate := s.open()
	if gate.Broken != nil {
		s.errs.Say("automode: ", gate.Broken.Error())
	}
	reader := state.Log{Path: gate.Settings.Log.Path}.Reader()
	read := func(each func(state.Record)) error {
		reader.Damaged = 0
		err := reader.Read(func(record state.Record) {
			if matches(record) {
				each(record)
			}
		})
		if reader.Damaged > 0 {
			s.errs.Say("automode: ", fmt.Sprintf("skipped %d unreadable lines of %s", reader.Damaged, gate.Settings.Log.Path))
		}
		return err
	}
	if c.Bool("totals") {
		return showTotals(s.out, read, c.Bool("json"))
	}

	show := func(record state.Record) { printRecord(s.out, record) }
	if c.Bool("json") {
		lines := json.NewEncoder(os.Stdout)
		lines.SetEscapeHTML(false)
		show = func(record state.Record) { _ = lines.Encode(record) }
	}
	var newest []state.Record
	limit := c.Int("limit")
	err = read(func(record state.Record) {
		if newest = append(newest, record); limit > 0 && len(newest) > limit {
			newest = newest[1:]
		}
	})
	if len(newest) == 0 && err == nil && !c.Bool("follow") {
		s.errs.Say("", "No such decisions in "+gate.Settings.Log.Path)
	}
	for _, record := range newest {
		show(record)
	}
	for err == nil && c.Bool("follow") {
		time.Sleep(followInterval)
		err = read(show)
	}
	return err
}

func logFilter(c *cli.Context) (func(state.Record) bool, error) {
	decision, step := action.Decision(c.String("decision")), action.Step(c.String("step"))
	if !slices.Contains([]action.Decision{"", action.Allow, action.Ask, action.Deny, action.NoOpinion}, decision) {
		return nil, fmt.Errorf("--decision is allow, ask, deny or none, not %q", decision)
	}
	steps := []action.Step{
		action.StepDenyRule, action.StepForbidden, action.StepGrant, action.StepOwnControl, action.StepAskRule, action.StepAllowRule,
		action.StepProven, action.StepRoutine, action.StepFallback, action.StepReview, action.StepNoModel, action.StepHost, action.StepFault,
	}
	if step != "" && !slices.Contains(steps, step) {
		return nil, fmt.Errorf("--step is one of %v, not %q", steps, step)
	}
	if c.Bool("totals") && c.Bool("follow") {
		return nil, errors.New("--totals and --follow do not go together")
	}
	host, project, text := c.String("host"), absolute(c.String("project")), c.String("grep")
	var since time.Time
	if c.IsSet("since") {
		since = time.Now().Add(-c.Duration("since"))
	}
	return func(r state.Record) bool {
		return (decision == "" || r.Decision == decision) && (step == "" || r.Step == step) && (host == "" || r.Host == host) &&
			(project == "" || action.Within(r.Project, project)) && strings.Contains(r.Tool+" "+r.Call, text) && !r.Time.Before(since)
	}, nil
}

func printRecord(out *terminal.Screen, r state.Record) {
	call := r.Tool + " " + withinProject(r.Call, r.Project)
	out.Printf("%s %s %-11s %s\n", out.Paint(terminal.Dim, r.Time.Local().Format("01-02 15:04")),
		paintDecision(out, action.Decision(terminal.Line(string(r.Decision), 5)), 5), terminal.Line(string(r.Step), 11), terminal.Line(call, 50))
	if r.Decision == action.Deny || r.Decision == action.Ask {
		out.Printf("%12s%s\n", "", out.Paint(terminal.Dim, terminal.Line(gist(r), terminal.Width-12)))
	}
}

// gist is a reason on one line, without the opening words that the step already stands for.
func gist(r state.Record) string {
	reason := strings.TrimPrefix(r.Reason, "Blocked by auto mode policy: ")
	if _, doubts, listed := strings.Cut(reason, ":\n- "); listed && r.Step == action.StepNoModel {
		reason = strings.ReplaceAll(doubts, "\n- ", "; ")
	}
	return strings.Join(strings.Fields(withinProject(reason, r.Project)), " ")
}

func withinProject(text, project string) string {
	if project == "" {
		return text
	}
	return strings.ReplaceAll(text, project+"/", "")
}
