package action

// Op is one sort of thing that a call can do.
type Op string

// Operations on Effect.Path.
const (
	List    Op = "list"    // reveals names, sizes, counts or checksums, never contents
	Read    Op = "read"    // reveals contents
	Edit    Op = "edit"    // changes a file that is already there: an edit tool, sed -i, a formatter
	Write   Op = "write"   // a file tool writes a whole file, new or not
	Append  Op = "append"  // creates a file or adds to it, and loses nothing: >>, touch, tee -a
	Replace Op = "replace" // creates a file or truncates it: >, tee, cp (with From)
	MakeDir Op = "mkdir"
	Chmod   Op = "chmod"  // changes permissions without widening access for others
	Move    Op = "move"   // From leaves its place and takes Path's
	Link    Op = "link"   // Path becomes a link to From, replacing what was there
	Delete  Op = "delete" // the last element of Path is not followed if it is a link
	Run     Op = "run"    // runs the code in a file, or any code beneath a directory
)

// Operations that Effect.Note describes.
const (
	Fetch   Op = "fetch"   // downloads from Target
	Send    Op = "send"    // sends local data to Target, or changes something there
	Push    Op = "push"    // git push from the repository in Path; Target is "REMOTE REFSPEC…", perhaps empty
	Discard Op = "discard" // loses git work, in Path; Target is one of the Loses constants
	Change  Op = "change"  // changes the system, a process, a container, git history or an installation
	Wipe    Op = "wipe"    // erases a disk
	Control Op = "control" // changes automode itself
	Opaque  Op = "opaque"  // not understood, so it may do anything
)

// What a Discard loses. LosesBranch is followed by the branch's name.
const (
	LosesUncommitted = "uncommitted"
	LosesUntracked   = "untracked"
	LosesIgnored     = "ignored" // untracked files, the ignored ones too
	LosesStash       = "stash"
	LosesCommits     = "commits"
	LosesBranch      = "branch "
)

// PastLimit is in the Note of an Opaque effect where the analysis gave up, and the limit follows it.
const PastLimit = "it is past the limit of "

// Writes reports whether op changes Effect.Path.
func (op Op) Writes() bool {
	switch op {
	case Edit, Write, Append, Replace, MakeDir, Chmod, Move, Link, Delete:
		return true
	default:
		return false
	}
}

// Effect is one thing that a call would do.
type Effect struct {
	Op   Op   `json:"op"`
	Path Path `json:"path,omitzero"`
	// From is the source of a copy, move or link. A copy has a Read effect on it as well.
	From Path `json:"from,omitzero"`
	// Tree is set when the effect reaches what lies beneath Path.
	Tree *Tree `json:"tree,omitempty"`

	// Target is the host, URL, remote or resource that the effect reaches.
	Target string `json:"target,omitempty"`
	// Note says in a few plain words what happens ("removes the volumes"), or what is not understood.
	Note string `json:"note,omitempty"`

	// Text is what is written, or for sed -i the script; OldText is what an edit replaces.
	Text    string `json:"-"`
	OldText string `json:"-"`
	// Swaps are the steps of an edit that OldText and Text only sum up: hunks, or sed's substitutions.
	Swaps *Swaps `json:"-"`
	// Unseen says that what is written is neither Text nor the contents of From.
	Unseen bool `json:"-"`
}

// Swaps are replacements that are made in order.
type Swaps []Swap

// Swap puts New in the place of Old.
type Swap struct {
	Old, New string
	// Pattern says that they are a regular expression and its template, as package regexp has them.
	// The result is then a likeness of the real one, good only for finding doubts.
	Pattern bool
}

// Tree says which files beneath a directory an effect takes in. The zero value takes in all.
type Tree struct {
	SkipHidden  bool `json:"skipHidden,omitempty"`
	SkipIgnored bool `json:"skipIgnored,omitempty"` // by git
	FollowLinks bool `json:"followLinks,omitempty"`
	// Tracked limits it to what git tracks, as in git diff.
	Tracked bool `json:"tracked,omitempty"`
	// AsWords says that the names are passed on as text, as to xargs. One that holds a blank, a quote or
	// a backslash, or starts with a dash, would then stand for something else.
	AsWords bool `json:"asWords,omitempty"`
	// Include and Exclude are globs on a file's base name; SkipDirs on a directory's.
	Include  []string `json:"include,omitempty"`
	Exclude  []string `json:"exclude,omitempty"`
	SkipDirs []string `json:"skipDirs,omitempty"`
}

// Part is one simple command of a shell call, or the whole of any other call. Parts are listed in
// the order in which they run. A wrapper and the command that it wraps are two parts, side by side,
// as are a command and those given in its arguments (substitutions, sh -c, find -exec).
type Part struct {
	// Text is the command as written, without its redirections.
	Text string `json:"text"`
	// Words is the command after expansion, without variable prefixes. A word that is known only at
	// run time keeps its source text.
	Words []string `json:"-"`
	// Spellings are the other ways to say the same, which deny and ask rules must match too: without
	// the program's directory, or without git's global options.
	Spellings [][]string `json:"-"`
	// Vague says that some word is known only at run time and might turn out to be an option.
	Vague bool `json:"-"`

	// Effects are the program's own. An allow rule that names the command covers them, and Body.
	Effects []Effect `json:"effects,omitempty"`
	// Around is what the shell does around it, which no allow rule for the command covers:
	// redirections, and variables that change what a program does.
	Around []Effect `json:"around,omitempty"`

	// Routine is set for the project's own tooling, to its kind: "go test", "npm run lint". It vouches
	// for the part's Run and Fetch effects; any others are judged as usual.
	Routine string `json:"routine,omitempty"`

	// Body is the analysis of the tasks or scripts that the command names, and Code is their text.
	Body []Part    `json:"body,omitempty"`
	Code []Excerpt `json:"-"`
}

// Excerpt is a piece of text and where it comes from.
type Excerpt struct {
	Source string `json:"source"`
	Text   string `json:"text"`
}
