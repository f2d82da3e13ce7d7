package action

import "strings"

// Path is a file's name together with where it really leads. Given and Real use forward slashes on
// every system, as in C:/Users/dev.
type Path struct {
	// Name is the path as the call spelt it.
	Name string `json:"name"`
	// Given is Name made absolute, with links left in.
	Given string `json:"given,omitempty"`
	// Real is where the kernel would arrive. It is empty when that is known only at run time.
	Real string `json:"real,omitempty"`

	Area       Area       `json:"area,omitempty"`
	Protection Protection `json:"protection,omitempty"`
	// Disguised says that only a link's target is protected: the name gives no sign of it.
	Disguised bool `json:"disguised,omitempty"`

	// Exists and IsDir describe the disk before the call. Exists is also set where that cannot be told.
	Exists bool `json:"exists,omitempty"`
	IsDir  bool `json:"isDir,omitempty"`
}

// Known reports whether the path was resolved.
func (p Path) Known() bool { return p.Real != "" }

// String returns the real path, or the name where that is unknown.
func (p Path) String() string {
	if p.Known() {
		return p.Real
	}
	return p.Name
}

// Area says where a real path lies. It is empty for a path that is not known.
type Area string

// The areas.
const (
	Workspace Area = "workspace"
	Temporary Area = "temporary" // inside a temporary directory, not that directory itself
	Outside   Area = "outside"
	Stream    Area = "stream" // /dev/null, the standard streams and the like
	Disk      Area = "disk"   // a block device
)

// Protection is the set of protected zones that a path is in, by its name or by its real path.
type Protection uint8

// The protected zones.
const (
	SelfModification Protection = 1 << iota // steers an agent
	Persistence                             // runs later, outside this call
	Secret                                  // holds credentials; reading is guarded too
	OwnControl                              // automode's own files, and the hosts' transcripts
)

// Has reports whether p includes any of zones.
func (p Protection) Has(zones Protection) bool { return p&zones != 0 }

func (p Protection) String() string {
	var names []string
	for bit, name := range [...]string{"agent configuration", "persistence", "secret", "automode's own controls"} {
		if p.Has(1 << bit) {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// MarshalText spells the zones out in JSON.
func (p Protection) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// Within reports whether the clean, slash-separated path is dir or lies beneath it.
func Within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && dir != "" && (rest == "" || rest[0] == '/' || strings.HasSuffix(dir, "/"))
}
