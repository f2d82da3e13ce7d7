package programs

import (
	"strings"

	"automode/action"
)

// agentPrograms are automode itself, and the coding agents.
var agentPrograms = []Program{
	{
		Name: "automode", Style: SingleDash | SubHelp, Op: action.Opaque, Note: "it may call the model, or write files",
		Sub: []Program{
			{Name: "on off retry trust install uninstall", Op: action.Control, Note: "changes automode's settings or state"},
			{Name: "hook", Op: action.Control, Note: "gives automode an event as if from the host"},
			{Name: "config defaults schema denials log", Switches: "--json --totals", Values: "-n --host --label --limit --since --decision --step --grep", Operands: Text},
		},
	},
	{Name: "claude qwen codex gemini copilot cursor-agent aider opencode amp crush droid", Style: Raw, Code: launchAgent},
}

// uncheckedFlags are the flags, and values of flags, that switch an agent's checks or hooks off.
const uncheckedFlags = `-y --yolo yolo --yes-always --force --full-auto --allow-all --allow-all-tools --bare --safe-mode --settings --setting-sources
	bypassPermissions danger-full-access`

func launchAgent(c *Call) {
	c.Opaque("it starts another agent, whose actions are not seen here")
	if len(c.Operands) > 1 && c.Operands[0].Is("config mcp plugin plugins extensions hooks") && !c.Operands[1].Is("get list ls --help") {
		c.Note(action.Change, "", "may change an agent's settings")
	}
	for _, word := range c.Operands {
		name, value, _ := strings.Cut(word.Text, "=")
		if listed(uncheckedFlags, name) || strings.HasPrefix(name, "-") && (listed(uncheckedFlags, value) || strings.Contains(name, "dangerously")) {
			c.Note(action.Change, word.Text, "starts another agent with checks switched off")
			return
		}
	}
}
