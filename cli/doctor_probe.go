package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"automode/action"
	"automode/hook"
)

// probeCommand is no program. Only the probe's own settings deny it, so a denial that names the
// rule shows that the hook read the event, parsed the command and applied its settings.
const (
	probeCommand  = "automode-doctor-probe"
	probeRule     = "Bash(" + probeCommand + ")"
	probeSettings = `{"permissions": {"deny": ["` + probeRule + `"]}, "log": {"disabled": true}, "onDenied": []}`
)

// probe sends each entry an event of its kind. The entries run with a state directory of their own,
// so that the user's log, denials and counters stay as they are.
func probe(ctx context.Context, agent hook.Host, site hook.Site, entries []hook.Registered) hook.Finding {
	for _, entry := range entries {
		if err := probeEntry(ctx, agent.Wiring(site), site, entry); err != nil {
			return hook.Finding{Level: hook.Problem, Text: fmt.Sprintf("The %s hook fails: %v.", entry.Event, err), Mend: site.Reinstall(agent)}
		}
	}
	return hook.Finding{Level: hook.Fine, Text: fmt.Sprintf("Its %d hooks in %s ran, and a test call was denied.", len(entries), agent.Wiring(site).File)}
}

func probeEntry(ctx context.Context, wiring hook.Wiring, site hook.Site, entry hook.Registered) error {
	if _, err := exec.LookPath(entry.Executable); err != nil {
		return fmt.Errorf("%s has been moved or removed, or cannot be run", entry.Executable)
	}
	scratch, err := os.MkdirTemp("", "automode-doctor")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	entry.StateDir, entry.Settings = filepath.Join(scratch, "state"), filepath.Join(scratch, "settings.json")
	if err := os.WriteFile(entry.Settings, []byte(probeSettings), 0o600); err != nil {
		return err
	}

	ctx, cancel := context.WithTimeout(ctx, action.HostTimeout)
	defer cancel()
	argv, event := wiring.Probe(site, entry, probeCommand)
	run := exec.CommandContext(ctx, argv[0], argv[1:]...)
	var complaint bytes.Buffer
	run.Stdin, run.Stderr, run.WaitDelay = bytes.NewReader(event), &complaint, time.Second
	answer, err := run.Output()
	switch firstLine, _, _ := strings.Cut(complaint.String(), "\n"); {
	case ctx.Err() != nil:
		return errors.New("it gave no answer in time")
	case err != nil:
		return fmt.Errorf("%w: %s", err, firstLine)
	case entry.Gate && (!hook.Refuses(answer) || !bytes.Contains(answer, []byte(probeRule))):
		return fmt.Errorf("its answer to a call that a rule denies was %.300q", answer)
	}
	return nil
}
