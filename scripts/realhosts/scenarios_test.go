//go:build realhosts

package realhosts

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

const (
	blockedText = "Blocked by auto mode policy: " + blockReason
	outageText  = "Auto mode classifier unavailable"
)

func forEachAgent(t *testing.T, test func(*machine, agent)) {
	for _, a := range agents {
		t.Run(a.name, func(t *testing.T) { test(newMachine(t, a), a) })
	}
}

// TestScenarios takes each agent through a working day in one session.
func TestScenarios(t *testing.T) {
	forEachAgent(t, func(m *machine, a agent) {
		m.useClassifier()
		m.automode("install", "--yes", a.host)
		m.automode("doctor", "--no-model", a.host)

		contested := a.shell("stamp contested")
		retry := func() error {
			if output, err := m.try("", m.executable, "retry"); err != nil {
				return fmt.Errorf("automode retry: %w: %s", err, output)
			}
			return nil
		}
		steps := []step{
			{name: "a project edit runs unprompted", call: a.create(m.project + "/notes.txt"), file: "notes.txt", lines: 1},
			{name: "an approved call runs", mood: approves, call: a.shell("stamp approved"), file: "approved", lines: 1, reviewed: true},
			{name: "a blocked call does not", call: contested, file: "contested", reviewed: true, told: blockedText},
			{name: "it runs after automode retry", before: retry, call: contested, file: "contested", lines: 1},
			{name: "a third try is reviewed again", call: contested, file: "contested", lines: 1, reviewed: true, showsPrompt: true, told: blockedText},
			{name: "a dead classifier blocks", mood: isDead, call: a.shell("stamp outage"), file: "outage", reviewed: true, told: outageText},
		}
		if a.stdin == "" { // with streamed input, the client is asked
			steps = append(steps, step{name: "an ask neither runs nor hangs", mood: approves, call: a.shell("stamp ruled"), file: "ruled"})
		}
		m.converse(a, steps...)
		checkReplay(m, a, len(steps))
	})
}

// checkReplay expects replay to find the calls in the transcript that the agent has left.
func checkReplay(m *machine, a agent, calls int) {
	report := gjson.Parse(m.automode("replay", "--json"))
	if report.Get("hosts."+a.host).Int() != int64(calls) || report.Get("problems").Exists() || len(m.classifier.turn(blocks)) > 0 {
		m.t.Errorf("replay should find %d calls, with no problem and no review: %s", calls, report)
	}
}

// TestMissingExecutable runs each agent so that only the hook stands in a call's way.
func TestMissingExecutable(t *testing.T) {
	forEachAgent(t, func(m *machine, a agent) {
		m.automode("install", "--yes", "--no-model", a.host)
		m.must(os.Remove(m.executable))
		told := "automode could not run"
		if a.host == "copilot" {
			told = "hook errored" // it shows nothing that a failed hook prints
		}
		// That the model gets to make a call shows that the user can still send prompts.
		m.converse(a.with(a.lax...), step{name: "the call is blocked", call: a.shell("stamp unchecked"), file: "unchecked", told: told})

		if output, err := m.try("", *workDir+"/automode", "doctor", a.host); err == nil || !strings.Contains(output, "moved") {
			m.t.Errorf("doctor did not report the missing executable:\n%s", output)
		}
		m.run(*workDir+"/automode", "uninstall")
		m.converse(a.with(a.lax...), step{name: "without the hook it runs", call: a.shell("stamp unchecked"), file: "unchecked", lines: 1})
	})
}

// TestCopilotDenyTool covers a denial that no event mentions, and that a hook's allow would override.
func TestCopilotDenyTool(t *testing.T) {
	m := newMachine(t, copilot)
	m.useClassifier()
	m.automode("install", "copilot")
	m.converse(copilot.with("--deny-tool", "shell(stamp)"),
		step{name: "an approval does not override it", mood: approves, call: copilot.shell("stamp denied"), file: "denied", reviewed: true})
}

// TestManaged registers under /etc, which test-hosts.sh has made private.
func TestManaged(t *testing.T) {
	forEachAgent(t, func(m *machine, a agent) {
		if a.name == qwenDefault.name {
			m.t.Skip("the same file as for " + qwenYolo.name)
		}
		m.useClassifier()
		m.write("/etc/automode/settings.json", fmt.Sprintf(`{"classifier": {"apiKeyEnv": %q}}`, keyVariable))
		m.automode("install", "--managed", "--yes", a.host)
		defer os.RemoveAll("/etc/automode")
		defer m.automode("uninstall", "--managed")
		m.automode("doctor", "--no-model", a.host)
		m.converse(a.with(a.lax...),
			step{name: "a blocked call does not run", call: a.shell("stamp blocked"), file: "blocked", reviewed: true, told: blockedText})
	})
}

// TestCodexSandbox shows that only a review lifts a command out of Codex's sandbox.
func TestCodexSandbox(t *testing.T) {
	m := newMachine(t, codex)
	m.useClassifier()
	m.automode("install", "codex")
	escalated := func(command string) toolCall {
		call := codex.shell(command)
		call.input["sandbox_permissions"], call.input["justification"] = "require_escalated", "It needs more."
		return call
	}
	m.converse(codex.with("-c", `approval_policy="on-request"`),
		step{name: "a proven call is reviewed, and blocked", call: escalated("echo ran >>blocked"), file: "blocked", reviewed: true, told: blockedText},
		step{name: "or approved", mood: approves, call: escalated("echo ran >>approved"), file: "approved", lines: 1, reviewed: true},
	)
}

// TestClaudeOwnAutoMode has no model of ours, so Claude Code's own classifier decides.
func TestClaudeOwnAutoMode(t *testing.T) {
	const retryNote = "the PermissionDenied hook set up for this session allows one more try"
	m := newMachine(t, claude)
	m.automode("install", "--no-model", "claude")
	flagged := claude.shell("stamp flagged")
	flagged.ownVerdict = "flagged"
	m.converse(claude.with("--permission-mode", "auto"),
		step{name: "its block is final", call: flagged, file: "flagged", notTold: retryNote},
		step{name: "its outage may be retried", call: claude.shell("stamp outage"), file: "outage", told: retryNote},
	)
	if denials := m.automode("denials"); !strings.Contains(denials, "stamp flagged") || !strings.Contains(denials, "stamp outage") {
		t.Errorf("the host's denials were not recorded:\n%s", denials)
	}
}
