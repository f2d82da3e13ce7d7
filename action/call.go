// Package action holds the words that every other package shares.
//
// A call flows one way. A host sends an [Event] that carries a [Call]. Analysis turns the call
// into [Part]s, each with the [Effect]s that it would have. The pipeline weighs those and reaches
// a [Verdict], which goes back to the host in an [Answer]. File tools and shell commands yield
// the same effects, so each rule about paths is written once.
package action

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"strconv"
	"strings"
)

// Kind is what a tool is for, whatever its host calls it.
type Kind string

// The kinds of tool.
const (
	UnknownTool Kind = "unknown"
	Shell       Kind = "shell" // POSIX shell, monitors included
	PowerShell  Kind = "powershell"
	ReadTool    Kind = "read" // reads, searches or lists files
	EditTool    Kind = "edit" // writes, edits, patches or deletes files
	WebFetch    Kind = "fetch"
	WebSearch   Kind = "search"
	Agent       Kind = "agent"
	Skill       Kind = "skill"
	MCP         Kind = "mcp"
	Bookkeeping Kind = "bookkeeping" // touches nothing but the conversation
	Question    Kind = "question"    // puts a question or a plan to the user, in the host's own dialog
)

// Call is one use of a tool, in the same form for every host.
type Call struct {
	Kind Kind
	// Tool is the host's own name for it. MCP tools are always spelt mcp__SERVER__TOOL.
	Tool string
	// Aliases are the other names that rules may use for this tool, Claude Code's among them.
	Aliases []string
	// ID is the id that the transcript has for this call, if the host gives one.
	ID string
	// Input is the tool's arguments as the host sent them.
	Input json.RawMessage
	// Dir is the absolute directory that the call runs in.
	Dir string

	Command string   // Shell, PowerShell
	Files   []Effect // ReadTool, EditTool: only Name is set in each Path
	URLs    []string // WebFetch
	Name    string   // the sub-agent's type, or the skill's name
	Prompt  string   // the sub-agent's prompt, the skill's arguments, or the search query

	// LeavesSandbox says that the call asks to run outside the host's sandbox.
	LeavesSandbox bool
	// Escape is the argument that asks for that, as JSON, in the hosts that have one.
	Escape string `json:"-"`
}

// IsShell reports whether the call runs a command line.
func (c Call) IsShell() bool { return c.Kind == Shell || c.Kind == PowerShell }

// Subject names what the call acts on. It never holds a file's contents or an MCP tool's arguments.
func (c Call) Subject() string {
	switch c.Kind {
	case Shell, PowerShell:
		return c.Command
	case ReadTool, EditTool:
		names := make([]string, len(c.Files))
		for i, file := range c.Files {
			names[i] = file.Path.Name
		}
		return strings.Join(names, " ")
	case WebFetch:
		return strings.Join(c.URLs, " ")
	case WebSearch:
		return c.Prompt
	default:
		return c.Name
	}
}

// Fingerprint is equal for two calls that do exactly the same, however the agent describes them.
func (c Call) Fingerprint() string {
	hash := sha256.New()
	add := func(fields ...string) {
		for _, field := range fields {
			hash.Write([]byte(strconv.Itoa(len(field)) + ":" + field))
		}
	}
	add(c.Tool, c.Dir, c.Command, c.Name, c.Prompt)
	add(c.URLs...)
	if c.Escape != "" {
		add(canonicalJSON([]byte(c.Escape)))
	}
	for _, file := range c.Files {
		add(string(file.Op), file.Path.Name, file.From.Name, file.OldText, file.Text)
	}
	if c.Kind == MCP || c.Kind == UnknownTool {
		add(canonicalJSON(c.Input))
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// canonicalJSON sorts an object's keys, since a model does not repeat them in the same order.
func canonicalJSON(raw json.RawMessage) string {
	var fields map[string]json.RawMessage
	if json.Unmarshal(raw, &fields) != nil {
		return string(raw)
	}
	sorted, err := json.Marshal(fields)
	if err != nil {
		return string(raw)
	}
	return string(sorted)
}
