package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"automode/action"
	"automode/cli/terminal"
	"automode/hook"
	"automode/pipeline"
	"automode/settingsload"
)

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name:      "doctor",
		Usage:     "prove that calls reach automode, and find what would stop them",
		ArgsUsage: "[claude|qwen|codex|gemini|copilot|cursor ...]",
		Description: "Run it where you start your agents: a project's settings can switch hooks off.\n" +
			"It sends an event through each registered command, and tests the model. The\n" +
			"exit status is 1 if it finds a problem; warnings do not count.\n\n" + example("automode doctor", "automode doctor --json codex"),
		Flags:  []cli.Flag{jsonFlag(), &cli.BoolFlag{Name: "no-model", Usage: "do not send the model any request"}},
		Action: runDoctor,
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

func runDoctor(c *cli.Context) error {
	s, err := newSetup(c)
	if err != nil {
		return err
	}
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
		d.examineModel(agent, site, entries[0].Command, gate.Settings.Classifier)
	}
	return registered
}

// examinePins compares the places that the hook uses with this shell's, and opens the hook's settings.
func (d *doctor) examinePins(agent hook.Host, site hook.Site, command hook.Command) *pipeline.Gate {
	usual, _ := defaultMachine() // newSetup has called it already
	pinned := *d.setup
	pinned.machine.ConfigDir = cmp.Or(command.ConfigDir, usual.ConfigDir)
	pinned.machine.StateDir = cmp.Or(command.StateDir, usual.StateDir)
	pinned.hosts, pinned.settingsFile = describe(d.machine, agent), command.Settings

	if pinned.machine.ConfigDir != d.machine.ConfigDir || pinned.machine.StateDir != d.machine.StateDir {
		d.add(agent.Name(), hook.Finding{Level: hook.Warning,
			Text: fmt.Sprintf("The hook uses %s and %s, but commands such as retry and off, run from this shell, use other folders.",
				pinned.machine.ConfigDir, pinned.machine.StateDir),
			Mend: "Give XDG_CONFIG_HOME and XDG_STATE_HOME the values that they had at install, or install again."})
	}
	if err := checkWritable(pinned.machine.StateDir); err != nil {
		d.add("settings", hook.Finding{Level: hook.Problem, Text: "automode cannot keep its state: " + err.Error(),
			Mend: "Make " + pinned.machine.StateDir + " a folder that you can write to."})
	}
	if other, err := os.Stat(command.Executable); err == nil {
		if self, err := os.Stat(d.machine.Executable); err == nil && !os.SameFile(self, other) {
			d.add(agent.Name(), hook.Finding{Level: hook.Warning,
				Text: "The hook runs " + command.Executable + ", which is not this executable.", Mend: site.Reinstall(agent)})
		}
	}
	return pinned.open()
}

func checkWritable(dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(dir, "doctor")
	if err != nil {
		return err
	}
	file.Close()
	return os.Remove(file.Name())
}

func (d *doctor) examineSettings(gate *pipeline.Gate) {
	if gate.Broken != nil {
		d.add("settings", hook.Finding{Level: hook.Problem, Text: gate.Broken.Error(), Mend: "Mend that file. Until then every call asks."})
	}
	if gate.Off {
		d.add("settings", hook.Finding{Level: hook.Warning, Text: "automode is off: it approves and reviews nothing.", Mend: "Run: automode on"})
	}
	for _, notice := range gate.Notices() {
		d.add("settings", hook.Finding{Level: hook.Warning, Text: notice, Mend: "Change those entries; automode config shows what counts now."})
	}
}

func (d *doctor) examineModel(agent hook.Host, site hook.Site, command hook.Command, classifier settingsload.Classifier) {
	own := agent.Endpoint(site)
	if !classifier.Configured() {
		if own.Unusable != "" {
			d.add(agent.Name(), hook.Finding{Level: hook.Warning, Text: "No model reviews its calls, and its own cannot: " + own.Unusable + ".", Mend: addModel})
		} else {
			d.add(agent.Name(), hook.Finding{Level: hook.Warning, Text: "No model reviews its calls, but its own endpoint could.", Mend: site.Reinstall(agent)})
		}
		d.add("model", hook.Finding{Level: hook.Warning, Text: "Some calls have no model to review them. " + withoutModel, Mend: addModel})
		return
	}
	key := classifier.Key(os.Getenv)
	if own.KeyVariable == classifier.APIKeyEnv { // the agent's settings may put it in the hook's environment
		key = cmp.Or(key, own.Key)
	}
	if agent.Wiring(site).PassesKey() && command.KeyVariable != classifier.APIKeyEnv {
		d.add(agent.Name(), hook.Finding{Level: hook.Problem,
			Text: "Its entries do not pass on the variable that classifier.apiKeyEnv names, so the key may not reach the hook.", Mend: site.Reinstall(agent)})
	}
	name := classifier.Model + " at " + classifier.BaseURL
	switch {
	case classifier.APIKeyEnv != "" && key == "":
		d.add(agent.Name(), hook.Finding{Level: hook.Problem,
			Text: classifier.APIKeyEnv + " is not set, so every call that needs a review is blocked.", Mend: "Export it in the shell that starts the agent."})
	case !d.testModel:
		d.add("model", hook.Finding{Level: hook.Fine, Text: name + " is configured, and was not tested."})
	case !slices.Contains(d.tested, name):
		d.tested = append(d.tested, name)
		passed, err := screenModel(d.ctx, d.errs, classifier, key)
		finding := hook.Finding{Level: hook.Fine, Text: passed}
		if err != nil {
			finding = hook.Finding{Level: hook.Problem, Text: err.Error() + ".",
				Mend: "Check the server and the key, or choose another model: automode install --base-url URL --model NAME"}
		}
		d.add("model", finding)
	}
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
