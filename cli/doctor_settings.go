package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"automode/hook"
	"automode/pipeline"
	"automode/settingsload"
)

// examinePins compares the places that the hook uses with this shell's, and opens the hook's settings.
func (d *doctor) examinePins(agent hook.Host, site hook.Site, command hook.Command) *pipeline.Gate {
	usual, _ := defaultMachine() // newSetup has called it already
	pinned := d.narrowed(agent)
	pinned.machine.ConfigDir = cmp.Or(command.ConfigDir, usual.ConfigDir)
	pinned.machine.StateDir = cmp.Or(command.StateDir, usual.StateDir)
	pinned.settingsFile = command.Settings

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
	if _, err := os.Stat(command.Executable); err == nil && !sameFile(command.Executable, d.machine.Executable) {
		d.add(agent.Name(), hook.Finding{Level: hook.Warning,
			Text: "The hook runs " + command.Executable + ", which is not this executable.", Mend: site.Reinstall(agent)})
	}
	return pinned.open()
}

// checkLog opens the log as the hook does, if there is one, without waiting for a pipe's reader.
func checkLog(name string) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|syscall.O_NONBLOCK, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return checkWritable(filepath.Dir(name))
	} else if err != nil {
		return err
	}
	return file.Close()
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

func (d *doctor) examineLog(gate *pipeline.Gate) {
	if log := gate.Settings.Log; !log.Disabled {
		if err := checkLog(log.Path); err != nil {
			d.add("settings", hook.Finding{Level: hook.Warning, Text: "Decisions are not logged: " + err.Error(), Mend: "Set log.path to a file that you can write to."})
		}
	}
}

func (d *doctor) examineSettings(gate *pipeline.Gate) {
	if gate.Broken != nil {
		d.add("settings", hook.Finding{Level: hook.Problem, Text: gate.Broken.Error(), Mend: "Mend that file. Until then every call asks."})
	}
	if gate.Off {
		d.add("settings", hook.Finding{Level: hook.Warning, Text: "automode is off: it approves and reviews nothing.", Mend: "Run: automode on"})
	} else if agents := d.partlyOff(); agents != "" && !gate.Settings.Forbid.Off {
		d.add("settings", hook.Finding{Level: hook.Warning, Text: "automode is off in " + agents + ".", Mend: "Run: automode on"})
	}
	for _, notice := range gate.Notices() {
		mend := "Change those entries; automode config shows what counts now."
		if strings.Contains(notice, "`automode trust`") {
			mend = "Read them first: automode trust --dry-run"
		}
		d.add("settings", hook.Finding{Level: hook.Warning, Text: notice, Mend: mend})
	}
}

func (d *doctor) examineModel(agent hook.Host, site hook.Site, command hook.Command, classifier settingsload.Classifier) {
	own := agent.Endpoint(site)
	if !classifier.Configured() {
		if own.Unusable != "" {
			d.add(agent.Name(), hook.Finding{Level: hook.Warning, Text: "No model reviews its calls. The agent's own cannot be shared: " + own.Unusable + ".", Mend: "Run: " + nameModel})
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
		d.add(agent.Name(), hook.Finding{Level: hook.Warning,
			Text: "Its entry does not name the variable in classifier.apiKeyEnv, so in GitHub Actions the key will not reach the hook.", Mend: site.Reinstall(agent)})
	}
	if finding, hidden := agent.Wiring(site).HiddenKey(classifier.APIKeyEnv); hidden {
		d.add(agent.Name(), finding)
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
				Mend: "Check the server and the key, or choose another model: " + nameModel}
		}
		if errors.Is(err, errOvercautious) {
			finding.Level, finding.Mend = hook.Warning, "Choose a stronger one: "+nameModel
		}
		d.add("model", finding)
	}
}
