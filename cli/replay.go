package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"automode/cli/terminal"
)

func replayCommand() *cli.Command {
	return &cli.Command{
		Name:      "replay",
		Usage:     "show what automode would have done in past sessions",
		ArgsUsage: "[TRANSCRIPT or DIR…]",
		Description: "Judges the calls in your agents' transcripts by today's files and settings.\n" +
			"It runs nothing, stores nothing and, without --model, sends nothing.\n\n" +
			example("automode replay", "automode replay --host claude --since 168h", "automode replay --settings proposed.json --project ."),
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "host", Usage: "only the transcripts of `AGENT`"},
			settingsFlag(), jsonFlag(),
			&cli.StringFlag{Name: "project", Usage: "only sessions that were started in `DIR`"},
			sinceFlag(),
			&cli.IntFlag{Name: "limit", Aliases: []string{"n"}, Value: 10, Usage: "list the newest `N` asks and denials"},
			switchFlag("model", "have the model review calls"),
		},
		Action: runReplay,
	}
}

func runReplay(c *cli.Context) error {
	s, err := newSetup(c)
	if err != nil {
		return err
	}
	if c.Int("limit") < 0 {
		return errors.New("--limit cannot be negative")
	}
	r := &replay{setup: s, ctx: c.Context, useModel: c.Bool("model")}
	if project := absolute(c.String("project")); project != "" {
		resolved, _ := filepath.EvalSymlinks(project) // one that is gone still has its name
		r.projects = []string{project, absolute(resolved)}
	}
	r.report = newReplayReport(c.Int("limit"))
	if c.IsSet("since") {
		r.since = time.Now().Add(-c.Duration("since"))
	}
	// Settings that cannot be read would make every figure wrong.
	if gate := s.open(); gate.Broken != nil {
		return gate.Broken
	} else if r.useModel && !gate.Settings.Classifier.Configured() {
		return errors.New("--model needs a model, and the settings name none: run automode install")
	}
	files, err := s.findTranscripts(c.Args().Slice())
	if err != nil {
		return err
	}
	r.run(files)
	report := r.finish()
	for _, problem := range report.Problems {
		s.errs.Say("automode: ", problem)
	}
	switch {
	case c.Bool("json"):
		return s.out.JSON(report)
	case report.Calls == 0 && len(files) > 0 && (c.IsSet("project") || c.IsSet("since")):
		s.out.Say("", "No call in "+transcripts(len(files))+" is within --project and --since.")
	case report.Calls == 0:
		s.out.Say("", "Found no calls to judge in "+transcripts(len(files))+". To read others, name them: automode replay FILE")
	default:
		s.printReplay(report, r.useModel)
	}
	return nil
}

func transcripts(count int) string {
	if count == 1 {
		return "1 transcript"
	}
	return fmt.Sprintf("%d transcripts", count)
}

func (s *setup) printReplay(report *replayReport, usedModel bool) {
	var sources []string
	for _, host := range s.hosts {
		if calls := report.Hosts[host.Name]; calls > 0 {
			sources = append(sources, fmt.Sprintf("%s (%d calls)", host.Title, calls))
		}
	}
	s.out.Say("", fmt.Sprintf("Replayed %s from %s.\n", transcripts(report.Transcripts), strings.Join(sources, ", ")))
	report.print(s.out)
	if !usedModel && report.NeedReview > 0 {
		s.out.Say("", fmt.Sprintf("\nThis is without a model. With one, %d of these calls would be reviewed instead of put to you.", report.NeedReview))
	}
	if report.ProjectsGone > 0 {
		s.out.Say("", "\nThe directory of "+transcripts(report.ProjectsGone)+" is gone, so tasks and scripts there could not be read.")
	}
	if len(report.Stopped) > 0 {
		s.out.Printf("\nThe newest %d of %d asks and denials\n", len(report.Stopped), report.Asked+report.Denied)
	}
	for _, record := range report.Stopped {
		printRecord(s.out, record)
	}
	if len(report.Proposals) == 0 {
		return
	}
	s.out.Printf("\nAllow rules that would have saved the most reviews\n")
	var rules []string
	for _, proposal := range report.Proposals {
		s.out.Printf("  %7d  %s\n", proposal.Calls, terminal.Line(proposal.Rule, terminal.Width-11))
		rules = append(rules, proposal.Rule)
	}
	s.out.Say("", "\nThey were chosen by their names. Add those that you know to be harmless to "+s.machine.ConfigDir+"/settings.json:")
	s.out.Printf("%s\n", pasteable("permissions.allow", rules...))
}
