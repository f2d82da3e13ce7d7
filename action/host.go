package action

// Machine says where things are on this computer. Paths are absolute, with forward slashes.
type Machine struct {
	// OS is a value of runtime.GOOS.
	OS   string
	Home string
	// Root is put before system-wide paths such as /etc/automode. Only tests set it.
	Root string
	// Executable is automode itself. ConfigDir, StateDir and ManagedDir hold its files.
	Executable, ConfigDir, StateDir, ManagedDir string
	// HostDirs holds, by Host.Name, the user folders that are not in their usual place.
	HostDirs map[string]string
}

// Host describes a coding agent as plain data, so that no package but hook knows one by name.
// A path here is absolute unless it lies in a project.
type Host struct {
	// Name is the word for --host, and Title the product's name.
	Name, Title string
	// Dir is its user folder. DirVariable names the environment variable that moves it.
	Dir, DirVariable string

	// Settings are the files that hold its rules and prose policy, the lowest priority first.
	Settings []SettingsFile
	Dialect  Dialect
	// Endpoint says how those files name the OpenAI-compatible endpoint that it uses, if they do.
	Endpoint Endpoint

	// Protected are globs for the files that steer it. A relative one matches at any depth, and
	// each covers all that lies beneath it.
	Protected []string
	// Transcripts are globs for its transcript files.
	Transcripts []string
	// Scratch are globs, like Protected, for its worktrees, plan files and memory notes. They belong
	// to the workspace, though they lie beneath a protected folder.
	Scratch []string
	// Instructions are its instruction files.
	Instructions []string
}

// Layer says who controls a settings file.
type Layer string

// The layers.
const (
	Managed Layer = "managed"
	User    Layer = "user"
	Project Layer = "project" // the repository, its local files included
)

// SettingsFile is a place where settings may be.
type SettingsFile struct {
	// Path may end in a glob. In the Project layer it is relative to the launch directory.
	Path  string
	Layer Layer
	// AtProjectRoot says that the file is read at the root of the project too.
	AtProjectRoot bool
	Prose         Prose
	// Comments says that the host accepts comments in the file. None accepts a trailing comma.
	Comments bool
}

// Endpoint names the key that lists a host's model endpoints.
type Endpoint string

// The forms of endpoint.
const (
	NoEndpoint     Endpoint = ""
	ModelProviders Endpoint = "modelProviders" // with fastModel, model.name and security.auth
)

// Prose names the key that holds a file's prose policy.
type Prose string

// The forms of prose policy.
const (
	NoProse    Prose = ""
	ProseLists Prose = "autoMode"
	ProseHints Prose = "permissions.autoMode"
)

// Dialect is what a host's permission rules mean. The zero value is the dialect of our own files.
type Dialect struct {
	// PrefixCommands makes a command rule with no * match as a prefix, not exactly.
	PrefixCommands bool
	// AnchoredPaths keeps a relative path rule directly under the working directory.
	AnchoredPaths bool
	// SlashIsProject makes /path start at the project's root, whichever file holds the rule.
	SlashIsProject bool
	// WriteRules makes Write(path) a rule of its own.
	WriteRules bool
	// Subdomains makes a domain rule cover its subdomains, and "domain:" optional.
	Subdomains bool
	// ShellFetches makes a domain rule cover what a shell command fetches or sends.
	ShellFetches bool
	// Tools maps the host's tool names, where rules may use them, to Claude Code's.
	Tools map[string]string
}
