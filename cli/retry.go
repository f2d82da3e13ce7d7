package cli

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"automode/cli/terminal"
	"automode/pipeline/state"
)

func retryCommand() *cli.Command {
	return &cli.Command{
		Name:      "retry",
		Usage:     "let a denied call run, once",
		ArgsUsage: "[ID]",
		Description: "Grants that exact call, in that conversation. Without an ID, the latest.\n\n" +
			example("automode retry", "automode retry 3fa85c1e"),
		Flags:  []cli.Flag{hostFlag()},
		Action: withSetup(runRetry),
	}
}

func runRetry(c *cli.Context, s *setup) error {
	if c.NArg() > 1 {
		return errors.New("retry takes one denial at a time")
	}
	if s.open().Settings.Forbid.Retry {
		return errors.New("managed settings forbid automode retry; ask your administrator")
	}
	denials, err := recentDenials(s)
	if err != nil {
		return err
	}
	id := c.Args().First()
	at := slices.IndexFunc(denials, func(d denialReport) bool { return id == "" || d.ID == id })
	switch {
	case at < 0 && id == "":
		return errors.New("nothing has been denied")
	case at < 0:
		return fmt.Errorf("there is no denial %q; automode denials lists them", id)
	case denials[at].Final:
		return fmt.Errorf("denial %s cannot be granted. %s", denials[at].ID, s.remedyFor(denials[at]).Advice)
	}
	denial := denials[at]
	var changes state.Changes
	changes.Add(func(session *state.Session) { session.Grant(denial.Denial, time.Now()) })
	if err := s.store().Commit(denial.Host, denial.Session, changes); err != nil {
		return err
	}
	s.out.Printf("Granted once, for the next %.0f minutes, in %s:\n\n", state.GrantLife.Minutes(), terminal.Text(denial.Project))
	s.out.Say("  ", denial.Tool+" "+denial.Call)
	s.out.Printf("\nTell the agent to try again.\n")
	return nil
}
