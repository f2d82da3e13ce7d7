package cli

import (
	"bytes"
	"context"
	"io"
	"os"
	"os/exec"
	"time"

	"github.com/tidwall/gjson"

	"automode/hook"
	"automode/pipeline/state"
)

const (
	onDeniedTime = 5 * time.Second
	// onDeniedMark is set for the command, so that a hook that it starts does not start it again.
	onDeniedMark = "AUTOMODE_ON_DENIED"
)

// onDenied runs the user's command, and returns what its answer adds to the reason.
func (r hookRun) onDenied(argv []string, denial state.Denial) string {
	if len(argv) == 0 || os.Getenv(onDeniedMark) != "" {
		return ""
	}
	ctx, cancel := context.WithTimeout(r.ctx, onDeniedTime)
	defer cancel()
	command := exec.CommandContext(ctx, argv[0], argv[1:]...)
	command.Dir = r.machine.Home // so that a relative name is never the repository's file
	command.Env = append(os.Environ(), onDeniedMark+"=1")
	command.Stdin = bytes.NewReader(hook.DeniedEvent(r.event, denial.Reason, denial.ID))
	command.WaitDelay = 100 * time.Millisecond
	output := &firstBytes{room: 64 << 10}
	command.Stdout = output
	_ = command.Run() // only its answer matters
	if denial.Final || gjson.GetBytes(output.kept, "retry").Type != gjson.True {
		return ""
	}
	var changes state.Changes
	changes.Claim(func(s *state.Session) bool { return s.CountRetry(denial.Fingerprint) })
	if r.commit(changes) != nil {
		return ""
	}
	return "\nThe user's onDenied command says that you may try this same call again. It will go through the same checks."
}

// firstBytes keeps the start of what is written to it.
type firstBytes struct {
	kept []byte
	room int
}

func (f *firstBytes) Write(data []byte) (int, error) {
	if len(f.kept)+len(data) > f.room {
		return 0, io.ErrShortBuffer
	}
	f.kept = append(f.kept, data...)
	return len(data), nil
}
