package settingsload

import "automode/action"

// File is one of our own settings files. Its tags drive both the decoder and the JSON Schema.
type File struct {
	// Schema tells an editor where the JSON Schema is.
	Schema      string         `json:"$schema,omitempty"`
	AutoMode    AutoMode       `json:"autoMode,omitempty"`
	Permissions Permissions    `json:"permissions,omitempty"`
	Classifier  ClassifierKeys `json:"classifier,omitempty"`
	Log         Log            `json:"log,omitempty"`
	// OnDenied is a program and its arguments, run after each denial.
	OnDenied Command `json:"onDenied,omitempty"`
	// Forbid counts only in managed settings.
	Forbid Forbid `json:"forbid,omitempty"`
	UI     UI     `json:"ui,omitempty"`
}

// AutoMode is the prose policy. In each list, "$defaults" stands for the built-in entries.
type AutoMode struct {
	// Environment says what is trusted and what is sensitive.
	Environment []string `json:"environment,omitempty"`
	// Allow makes exceptions to soft_deny.
	Allow []string `json:"allow,omitempty"`
	// SoftDeny blocks, unless the user asks for exactly that action.
	SoftDeny []string `json:"soft_deny,omitempty"`
	// HardDeny always blocks.
	HardDeny []string `json:"hard_deny,omitempty"`
	// ClassifyAllShell sends every shell command to review.
	ClassifyAllShell bool `json:"classifyAllShell,omitempty"`
}

// Permissions are rules, written Tool or Tool(pattern).
type Permissions struct {
	// Allow approves without a review. Broad rules are set aside.
	Allow RuleList `json:"allow,omitempty"`
	// Ask always asks the user.
	Ask RuleList `json:"ask,omitempty"`
	// Deny always denies.
	Deny RuleList `json:"deny,omitempty"`
	// AdditionalDirectories join the workspace.
	AdditionalDirectories []string `json:"additionalDirectories,omitempty"`
}

// RuleList is written as a list of strings.
type RuleList []action.Rule

// JSONSchemaAlias gives the schema generator the written form.
func (RuleList) JSONSchemaAlias() any { return []string{} }

// Command is a single value, though it is written as a list.
type Command []string

// ClassifierKeys choose the model that reviews calls. A repository cannot set them.
type ClassifierKeys struct {
	// BaseURL is an OpenAI-compatible endpoint, such as http://127.0.0.1:11434/v1.
	BaseURL string `json:"baseUrl,omitempty"`
	// Model is the endpoint's name for the model.
	Model string `json:"model,omitempty"`
	// APIKeyEnv is the name of the environment variable that holds the key.
	APIKeyEnv string `json:"apiKeyEnv,omitempty"`
	// SecondStageModel looks again at what the first stage blocks. The default is model.
	SecondStageModel string `json:"secondStageModel,omitempty"`
	// FallbackModel is tried when the others give no verdict.
	FallbackModel string `json:"fallbackModel,omitempty"`
	// Provider names the kind of endpoint, where baseUrl does not show it.
	Provider string `json:"provider,omitempty" jsonschema:"enum=openai,enum=anthropic,enum=dashscope,enum=gemini,enum=openrouter,enum=ollama,enum=llama.cpp,enum=vllm,enum=local,enum=generic"`
	// TimeoutSeconds bounds a whole review.
	TimeoutSeconds float64 `json:"timeoutSeconds,omitempty" jsonschema:"minimum=0.01"`
	// ContextTokens is the size of the model's context.
	ContextTokens int `json:"contextTokens,omitempty" jsonschema:"minimum=1"`
	// ForwardArguments lists the MCP tools whose arguments the model may see.
	ForwardArguments []string `json:"forwardArguments,omitempty"`
	// SendCode lets the model see scripts and changed lines. It is on by default only for a loopback
	// endpoint or the agent's own.
	SendCode *bool `json:"sendCode,omitempty"`
	// ReviewRoutine reviews every routine call, not just the first of its kind.
	ReviewRoutine bool `json:"reviewRoutine,omitempty"`
	// OnUnavailable says what happens to a call when the model gives no verdict.
	OnUnavailable string `json:"onUnavailable,omitempty" jsonschema:"enum=block,enum=ask"`
	// MaxBlocksInRow is how many blocks in a row make the next review ask the user.
	MaxBlocksInRow int `json:"maxBlocksInRow,omitempty" jsonschema:"minimum=1"`
	// MaxUnavailableInRow is how many failures in a row make the next review ask the user.
	MaxUnavailableInRow int `json:"maxUnavailableInRow,omitempty" jsonschema:"minimum=1"`
	// MaxDenials is how many of both, in a session, make the next review ask the user.
	MaxDenials int `json:"maxDenials,omitempty" jsonschema:"minimum=1"`
}

// UI is what the user is shown.
type UI struct {
	// AutoModeAcknowledged silences the notice that says what automode does.
	AutoModeAcknowledged bool `json:"autoModeAcknowledged,omitempty"`
}

// hostFile holds the keys that must be understood in a host's file.
type hostFile struct {
	AutoMode    AutoMode `json:"autoMode"`
	Permissions struct {
		Allow                 RuleList   `json:"allow"`
		Ask                   RuleList   `json:"ask"`
		Deny                  RuleList   `json:"deny"`
		AdditionalDirectories []string   `json:"additionalDirectories"`
		AutoMode              hintPolicy `json:"autoMode"`
	} `json:"permissions"`
	ManagedRulesOnly bool `json:"allowManagedPermissionRulesOnly"`
}

// hintPolicy is prose in the form action.ProseHints.
type hintPolicy struct {
	Hints struct {
		Allow    []string `json:"allow"`
		SoftDeny []string `json:"softDeny"`
		HardDeny []string `json:"hardDeny"`
		Deny     []string `json:"deny"`
	} `json:"hints"`
	Environment      []string `json:"environment"`
	ClassifyAllShell bool     `json:"classifyAllShell"`
}
