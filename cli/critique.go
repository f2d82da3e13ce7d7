package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"automode/action"
	"automode/pipeline/classifier"
)

func critiqueCommand() *cli.Command {
	return &cli.Command{
		Name:  "critique",
		Usage: "ask the model what is wrong with your policy entries",
		Description: "Sends the prose policy, and nothing else, to the model of the second stage.\n\n" +
			example("automode critique", "automode critique --settings draft.json"),
		Flags:  flags(),
		Action: runCritique,
	}
}

// critiqueReport is what critique prints.
type critiqueReport struct {
	Model    string        `json:"model,omitempty"`
	Entries  action.Policy `json:"entries"`
	Critique string        `json:"critique"`
}

func runCritique(c *cli.Context) error {
	s, err := newSetup(c)
	if err != nil {
		return err
	}
	settings, err := s.settingsWithModel()
	if err != nil {
		return err
	}
	own, count := classifier.OwnEntries(settings.Policy)
	report := critiqueReport{Entries: own, Critique: "You have no entries of your own. Add some to autoMode in " + s.machine.ConfigDir + "/settings.json."}
	if model := settings.Classifier; count > 0 {
		report.Model = cmp.Or(model.SecondStageModel, model.Model)
		s.errs.Say("", "Asking "+report.Model+" about your entries.")
		report.Critique, err = classifier.New(model, model.Key(os.Getenv)).Critique(c.Context, report.Model, settings.Policy)
		if err != nil {
			return fmt.Errorf("%s gave no critique: %w", report.Model, err)
		}
	}
	if c.Bool("json") {
		return s.out.JSON(report)
	}
	s.out.Say("", report.Critique)
	return nil
}
