// Package settingsload reads the layers of settings, ours and the hosts', and merges them.
//
// Lists are concatenated, so no layer removes another's entries. A single value comes from the
// highest layer that sets it: managed, then --settings, then the user's. A repository can always
// restrict; what widens counts once the user has trusted it, and it never sets a single value.
package settingsload

import (
	"cmp"
	"time"

	"automode/action"
)

// Request says whose settings to read.
type Request struct {
	Machine action.Machine
	// Hosts are those whose settings count. A sole host may supply the endpoint too.
	Hosts []action.Host
	// ProjectRoot is empty outside a project.
	LaunchDir, ProjectRoot string
	// File is the value of --settings.
	File string
	// SessionModel is the model that the host says it is using.
	SessionModel string
}

// Settings are the merged layers, with defaults filled in.
type Settings struct {
	// Policy still has its action.Defaults markers, at most one a list.
	Policy action.Policy
	Rules  action.Rules
	// AdditionalDirs are absolute. ContextFiles are the configured names of instruction files.
	AdditionalDirs, ContextFiles []string
	ClassifyAllShell             bool

	Classifier Classifier
	Log        Log
	// OnDenied is a program and its arguments.
	OnDenied     []string
	Acknowledged bool
	Forbid       Forbid

	// Offers are the repository's entries that need trust, whether or not they have it.
	Offers  []Offer
	Notices []string
}

// Classifier says which model reviews calls, and within what limits.
type Classifier struct {
	BaseURL, Model, APIKeyEnv       string
	SecondStageModel, FallbackModel string
	// Provider is empty unless the user has named the kind of endpoint.
	Provider string
	// Timeout bounds a whole review.
	Timeout time.Duration
	// ContextTokens is zero unless the user has stated the size of the model's context.
	ContextTokens    int
	ForwardArguments []string

	SendCode, ReviewRoutine, AskWhenUnavailable     bool
	MaxBlocksInRow, MaxUnavailableInRow, MaxDenials int

	// FromHost says that the endpoint is the agent's own.
	FromHost bool
	// HostKey is set only when the host's own user settings hold the key. It is never printed or stored.
	HostKey string `json:"-"`
}

// Configured reports whether there is a model to ask.
func (c Classifier) Configured() bool { return c.BaseURL != "" && c.Model != "" }

// Key returns the API key, which is empty for an endpoint that needs none.
func (c Classifier) Key(getenv func(string) string) string {
	if c.APIKeyEnv == "" {
		return c.HostKey
	}
	return cmp.Or(getenv(c.APIKeyEnv), c.HostKey)
}

// Log is the record of decisions.
type Log struct {
	// Path is absolute or starts with ~/. The default is log.jsonl in the state directory.
	Path string `json:"path,omitempty"`
	// MaxBytes caps the size of the log.
	MaxBytes int64 `json:"maxBytes,omitempty" jsonschema:"minimum=1024"`
	// Disabled turns the log off.
	Disabled bool `json:"disabled,omitempty"`
}

// Forbid lists the commands that managed settings take away.
type Forbid struct {
	// Off forbids automode off.
	Off bool `json:"off,omitempty"`
	// Trust forbids automode trust, and voids the trust already given.
	Trust bool `json:"trust,omitempty"`
	// Retry forbids automode retry.
	Retry bool `json:"retry,omitempty"`
}
