package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"automode/action"
	"automode/cli/terminal"
	"automode/hook"
)

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name:      "doctor",
		Usage:     "prove that calls reach automode",
		ArgsUsage: "[AGENT...]",
		Description: "Run it where you start your agents: a project can switch hooks off. It sends\n" +
			"an event through each registered command, and tests the model. The exit\n" +
			"status is 1 if it finds a problem; warnings do not count.\n\n" + example("automode doctor", "automode doctor --json codex"),
		Flags:  []cli.Flag{hostFlag(), jsonFlag(), switchFlag("no-model", "do not send the model any request")},
		Action: withSetup(runDoctor),
	}
}

// diagnosis is a finding, and what it is about: an agent's name, "settings" or "model".
type diagnosis struct {
	Subject string `json:"subject"`
	hook.Finding
}

// doctor is one run of doctor.
type doctor struct {
	*setup
	ctx       context.Context
	testModel bool
	found     []diagnosis
	// tested holds the models that have been tried, by address and name.
	tested []string
}

func runDoctor(c *cli.Context, s *setup) error {
	named, err := namedAgents(c)
	if err != nil {
		return err
	}
	d := &doctor{setup: s, ctx: c.Context, testModel: !c.Bool("no-model")}
	agents := named
	if len(named) == 0 {
		agents = hook.All()
	}
	unregistered := slices.DeleteFunc(slices.Clone(agents), d.examine)
	for _, agent := range unregistered {
		finding := hook.Finding{Level: hook.Problem, Text: "automode is not registered, so no call is checked.", Mend: s.site(false).Reinstall(agent)}
		if len(named) == 0 && len(unregistered) < len(agents) {
			finding.Level = hook.Warning // the user may have left this one out on purpose
		}
		if len(named) > 0 || s.isPresent(agent) {
			d.add(agent.Name(), finding)
		}
	}
	if len(d.found) == 0 {
		d.add("agents", hook.Finding{Level: hook.Problem, Text: "No supported agent was found.", Mend: "Name yours, as in: automode install claude"})
	}
	if len(unregistered) == len(agents) { // there is no hook whose settings could be looked at
		d.examineSettings(s.open())
	}

	if c.Bool("json") {
		err = s.out.JSON(d.found)
	} else {
		d.print()
	}
	if err == nil && d.count(hook.Problem) > 0 {
		return errReported
	}
	return err
}

func (d *doctor) add(subject string, findings ...hook.Finding) {
	for _, finding := range findings {
		if next := (diagnosis{subject, finding}); !slices.Contains(d.found, next) {
			d.found = append(d.found, next)
		}
	}
}

func (d *doctor) count(level hook.Level) int {
	return len(slices.DeleteFunc(slices.Clone(d.found), func(f diagnosis) bool { return f.Level != level }))
}

// examine checks the agent's registrations, the user's and the managed one, and reports whether it has any.
func (d *doctor) examine(agent hook.Host) (registered bool) {
	for _, managed := range []bool{false, true} {
		site := d.site(managed)
		entries, findings, err := hook.Inspect(agent, site)
		if err != nil {
			d.add(agent.Name(), hook.Finding{Level: hook.Problem, Text: err.Error(), Mend: "Mend that file: the agent runs no hook from a file that it cannot read."})
			return true
		}
		if len(entries) == 0 {
			continue
		}
		if registered {
			d.add(agent.Name(), hook.Finding{Level: hook.Problem,
				Text: "It has a managed registration as well as yours, so each call is judged and counted twice.",
				Mend: "Run: automode uninstall " + agent.Name()})
		}
		registered = true
		d.add(agent.Name(), probe(d.ctx, agent, site, entries))
		d.add(agent.Name(), slices.Concat(findings, agent.Examine(site))...)
		gate := d.examinePins(agent, site, entries[0].Command)
		d.examineSettings(gate)
		d.examineLog(gate)
		d.examineModel(agent, site, entries[0].Command, gate.Settings.Classifier)
	}
	return registered
}

// print groups the findings by subject, the agents first.
func (d *doctor) print() {
	others := []action.Host{{Name: "agents", Title: "Agents"}, {Name: "settings", Title: "Settings"}, {Name: "model", Title: "Model"}}
	for _, subject := range slices.Concat(d.all, others) {
		heading := d.out.Paint(terminal.Bold, subject.Title) + "\n"
		for _, finding := range d.found {
			if finding.Subject != subject.Name {
				continue
			}
			color := map[hook.Level]terminal.Color{hook.Fine: terminal.Green, hook.Warning: terminal.Yellow, hook.Problem: terminal.Red}[finding.Level]
			lead := fmt.Sprintf("  %-9s", finding.Level)
			d.out.Printf("%s%s%s\n", heading, d.out.Paint(color, lead), terminal.Wrap(lead, finding.Text)[len(lead):])
			if finding.Mend != "" {
				d.out.Say(fmt.Sprintf("%*s", len(lead)+2, "→ "), finding.Mend)
			}
			heading = ""
		}
	}
	d.out.Printf("\nProblems: %d. Warnings: %d.\n", d.count(hook.Problem), d.count(hook.Warning))
}
