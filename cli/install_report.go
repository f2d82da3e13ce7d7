package cli

import (
	"fmt"
	"strings"

	"automode/action"
	"automode/cli/terminal"
)

// showPins names the places that the hook will use whatever its environment says.
func (in *installer) showPins() {
	in.out.Say("Executable  ", in.machine.Executable)
	if in.managed {
		in.out.Say("Settings    ", in.machine.ManagedDir+", and each user's ~/.config/automode")
		if action.Within(in.machine.Executable, in.machine.Home) {
			in.out.Say("Warning     ", "Other users may be unable to run a file in your home, and then their calls are blocked. Move it to a system folder.")
		}
	} else {
		in.out.Say("Settings    ", in.machine.ConfigDir)
		in.out.Say("State       ", in.machine.StateDir)
		for _, agent := range in.agents {
			if host := agent.Describe(in.machine); in.machine.HostDirs[host.Name] != "" {
				in.out.Say(fmt.Sprintf("%-12s", host.Name), host.Dir+" (from "+host.DirVariable+")")
			}
		}
	}
	in.out.Printf("\n")
}

// report says what is enforced now, and how to start each agent.
func (in *installer) report() {
	var unreviewed []string
	for _, agent := range in.agents {
		title, classifier := agent.Describe(in.machine).Title, in.classifierOf(agent)
		if !classifier.Configured() {
			unreviewed = append(unreviewed, title)
		} else if finding, hidden := agent.Wiring(in.site(in.managed)).HiddenKey(classifier.APIKeyEnv); hidden {
			in.errs.Say("Notice: ", title+": "+finding.Text+" "+finding.Mend)
		}
	}
	if len(unreviewed) > 0 {
		in.out.Printf("\n")
		in.out.Say("", "There is no model for "+strings.Join(unreviewed, ", ")+". "+withoutModel+" "+addModel)
	}
	if saved := in.classifierOf(); in.model != nil && (saved.BaseURL != in.model.BaseURL || saved.Model != in.model.Model) {
		in.errs.Say("Notice: ", "A higher layer of settings chooses "+saved.Model+" at "+saved.BaseURL+", so that model is the one in use.")
	}
	in.showNotices()

	in.out.Printf("\n%s\n", in.out.Paint(terminal.Bold, "Start a new session of each agent:"))
	for _, agent := range in.agents {
		in.out.Say(fmt.Sprintf("  %-13s", agent.Describe(in.machine).Title), agent.Wiring(in.site(in.managed)).Launch)
	}
	in.out.Printf("\nTo check that calls reach automode, run in a project: automode doctor\n")
}

func (in *installer) showNotices() {
	gate := in.narrowed(in.agents...).open()
	if gate.Broken != nil {
		in.errs.Say("Notice: ", "Every call will ask until this is mended: "+gate.Broken.Error())
	}
	if gate.Off {
		in.errs.Say("Notice: ", "automode is off. Run: automode on")
	} else if agents := in.partlyOff(); agents != "" && !gate.Settings.Forbid.Off {
		in.errs.Say("Notice: ", "automode is off in "+agents+". Run: automode on")
	}
	for _, notice := range gate.Notices() {
		in.errs.Say("Notice: ", notice)
	}
}
