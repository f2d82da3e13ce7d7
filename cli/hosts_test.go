package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/sjson"
)

// More commands for the scripts. A captured file is named from testdata/hosts, and /home/dev in it
// stands for $HOME.
//
//	send EVENT [KEY=VALUE…]  send a captured event, or one of the script's files, with those members
//	                         changed. The hook gets $FLAGS, and its parent the command line $LAUNCH
//	place CAPTURE FILE       copy a captured transcript
func init() {
	scriptCommands["send"], scriptCommands["place"] = sendCapture, placeCapture
}

func captured(ts *testscript.TestScript, name string) string {
	if !filepath.IsAbs(name) {
		name = filepath.Join(ts.Getenv("REPOSITORY"), "testdata/hosts", name)
	}
	return strings.ReplaceAll(ts.ReadFile(name), "/home/dev", ts.Getenv("HOME"))
}

func placeCapture(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[1])), 0o700))
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(captured(ts, args[0])), 0o600))
}

func sendCapture(ts *testscript.TestScript, _ bool, args []string) {
	event := captured(ts, args[0])
	for _, change := range args[1:] {
		key, value, _ := strings.Cut(change, "=")
		var err error
		event, err = sjson.Set(event, key, strings.ReplaceAll(value, `\n`, "\n"))
		ts.Check(err)
	}
	ts.Check(os.WriteFile(ts.Getenv("WORK")+"/sent.json", []byte(event), 0o600))
	parent, launch := "sh", strings.Fields(ts.Getenv("LAUNCH"))
	if len(launch) > 0 {
		shell, err := exec.LookPath("sh")
		ts.Check(err)
		parent, launch = ts.Getenv("WORK")+"/"+launch[0], launch[1:]
		_ = os.Symlink(shell, parent) // an earlier event may have made it
	}
	ts.Check(ts.Exec(parent, append([]string{"-c", `automode hook $FLAGS <"$WORK/sent.json"; exit $?`}, launch...)...))
}
