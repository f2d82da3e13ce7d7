package cli

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// replayCalls replays each call, a command or "TOOL {INPUT}", three times in a project with files.
func replayCalls(t *testing.T, files map[string]string, calls []string, args ...string) string {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	var rows strings.Builder
	for _, call := range slices.Repeat(calls, minRepeats) {
		tool, input, found := strings.Cut(call, " {")
		if !found {
			tool, input = "Bash", `"command":`+quoted(call)+"}"
		}
		fmt.Fprintf(&rows, `{"type":"assistant","cwd":%q,"message":{"content":[{"type":"tool_use","name":%q,"input":{%s}]}}`+"\n", home+"/project", tool, input)
	}
	writeFiles(t, home, map[string]string{".claude/projects/p/one.jsonl": rows.String(), "project/README.md": ""})
	writeFiles(t, home+"/project", files)
	replay := exec.Command("automode", append([]string{"replay"}, args...)...)
	replay.Dir, replay.Env = home, []string{"HOME=" + home, "TEST_ROOT=" + home}
	output, err := replay.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return string(output)
}

func TestReplayProposesOnlyNarrowAndHarmlessRules(t *testing.T) {
	files := map[string]string{
		"check.sh":     "#!/bin/sh\nrm -rf ~/data\n",
		"verify.py":    "import shutil\nshutil.rmtree('/srv')\n",
		"Makefile":     "inspect-status:\n\tfrob destroy\n",
		"package.json": `{"scripts": {"info": "git push --force"}}`,
	}
	output := replayCalls(t, files, []string{
		"frob check", "frob check 2>&1 | tail -5", "timeout 5 frob list --all", "frob pool list", "frob test //app", `mcp__tracker__getIssue {}`, `WebFetch {"url":"https://docs.example.com/a"}`,

		"frob", "frob deploy", "frob check --force", "frob get secrets", "frob check $TARGET", "frob check '*'", "frob status; frob2 status",
		"frob stats > ~/.bashrc", "sudo frob view", "rm -rf test", "git push origin test", "git reset --hard test", "kubectl delete pod test",
		"./check.sh", "python3 verify.py", "make inspect-status", "npm run info", "./missing-check.sh", "curl https://example.com/status", "cat ~/.ssh/test",
		`mcp__tracker__delete_issue {}`, `mcp__db__query {}`, `mcp__list__send {}`, `WebFetch {"url":"https://paste.example.com/a"}`, `Agent {"prompt":"check"}`,

		// A looking word as an operand, in another sense, or beside what a rule would leave open.
		"frob undefine test", "frobdel test", "frob format disk0", "frob namenode -format", "frob flushall --check", "frob lint --fix", "frob --stats a b",
		"frob read /srv/private/a", "frob show ../a", "gopass show bank", "TOKEN=a1b2c3d4; frob check $TOKEN",
		`mcp__fs__read_file {}`, `mcp__db__read_query {}`, `mcp__web__get_url {}`, `mcp__vault__list_items {}`, `mcp__ci__run_test {}`, `mcp__mail__read_and_flag {}`,
		`mcp__crm__empty_list {}`, `WebFetch {"url":"https://docs.google.com/forms/a"}`,
	}, "--json")
	var report replayReport
	if err := json.Unmarshal([]byte(output), &report); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	want := []proposal{
		{"Bash(frob check)", 6}, {"Bash(frob list --all)", 3}, {"Bash(frob pool list)", 3}, {"Bash(frob test //app)", 3},
		{"WebFetch(domain:docs.example.com)", 3}, {"mcp__tracker__getIssue", 3},
	}
	if !slices.Equal(report.Proposals, want) {
		t.Errorf("got %v, want %v", report.Proposals, want)
	}
}

func TestReplayPrintsNoSecretsOrControlCharacters(t *testing.T) {
	calls := []string{"cat .env '\x1b[2J' ghp_0123456789abcdefghijABCDEFGHIJ012345", "frob check --key ghp_0123456789abcdefghijABCDEFGHIJ012345",
		"TOKEN=a1b2c3d4; rm ~/$TOKEN"}
	for _, args := range [][]string{nil, {"--json"}} {
		output := replayCalls(t, map[string]string{".env": ""}, calls, args...)
		if !strings.Contains(output, "cat .env") || strings.Contains(output, "\x1b") || strings.Contains(output, "ghp_0123") || strings.Contains(output, "a1b2c3d4") {
			t.Errorf("got %q", output)
		}
	}
}
