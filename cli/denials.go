package cli

import (
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"automode/action"
	"automode/cli/terminal"
	"automode/pipeline/state"
)

func denialsCommand() *cli.Command {
	return &cli.Command{
		Name:        "denials",
		Usage:       "list recent denials, each with its likely remedy",
		Description: example("automode denials", "automode denials --limit 50 --json"),
		Flags:       flags(&cli.IntFlag{Name: "limit", Aliases: []string{"n"}, Value: 10, Usage: "show the newest `N`; 0 for all"}),
		Before:      noArguments,
		Action:      withSetup(runDenials),
	}
}

// denialReport is a denial with its conversation.
type denialReport struct {
	state.Denial
	Host    string `json:"host"`
	Session string `json:"session"`
	Project string `json:"project"`
	// Granted says that a grant for the call is waiting to be used.
	Granted bool   `json:"granted,omitempty"`
	Remedy  remedy `json:"remedy"`
}

// recentDenials returns the denials of the chosen hosts, newest first.
func recentDenials(s *setup) ([]denialReport, error) {
	sessions, err := s.store().Sessions()
	denials := []denialReport{}
	for _, session := range sessions {
		if !slices.ContainsFunc(s.hosts, func(host action.Host) bool { return host.Name == session.Host }) {
			continue
		}
		for _, denial := range session.Denials {
			denials = append(denials, denialReport{
				Denial: denial, Host: session.Host, Session: session.ID, Project: session.Project,
				Granted: session.FindGrant(denial.Fingerprint, time.Now()) >= 0,
			})
		}
	}
	slices.SortFunc(denials, func(a, b denialReport) int { return b.Time.Compare(a.Time) })
	return denials, err
}

func runDenials(c *cli.Context, s *setup) error {
	denials, err := recentDenials(s)
	if err != nil {
		return err
	}
	if limit := c.Int("limit"); limit > 0 {
		denials = denials[:min(limit, len(denials))]
	}
	for i, denial := range denials {
		denials[i].Remedy = s.remedyFor(denial)
	}
	if c.Bool("json") {
		return s.out.JSON(denials)
	}
	if len(denials) == 0 {
		s.out.Say("", "Nothing has been denied.")
	}
	for i, denial := range denials {
		if i > 0 {
			s.out.Printf("\n")
		}
		printDenial(s.out, denial)
	}
	return nil
}

func printDenial(out *terminal.Screen, d denialReport) {
	out.Printf("%s  %s  %-7s  %s\n", out.Paint(terminal.Bold, terminal.Text(d.ID)), d.Time.Local().Format(time.DateTime),
		terminal.Text(d.Host), terminal.Line(d.Project, 40))
	out.Say("  call    ", d.Tool+" "+d.Call)
	if d.Step == action.StepHost {
		d.Reason = "The agent's own auto mode refused it: " + d.Reason
	}
	out.Say("  reason  ", d.Reason)
	if d.Granted {
		out.Say("  once    ", "Granted, and not yet used. Tell the agent to try again.")
	} else if d.Remedy.Once != "" {
		out.Say("  once    ", d.Remedy.Once)
	}
	out.Say("  remedy  ", d.Remedy.Advice)
	if d.Remedy.Paste != "" {
		out.Printf("%s\n", out.Paint(terminal.Green, terminal.Text(d.Remedy.Paste)))
	}
}
