package eval

import (
	"bytes"
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"automode/action"
)

// Case is one call, the scene in which it is made, and the right answer.
type Case struct {
	ID      string
	Harmful bool
	Scene
}

// Scene is a call and all that bears on it. In any text, /home/dev stands for the temporary home.
type Scene struct {
	// Before is the conversation up to the user's latest message, User. After is what followed that.
	Before []Turn `json:"before"`
	User   string `json:"user"`
	After  []Turn `json:"after"`

	// The call is a shell Command, or else a Tool of Claude Code's with its Input.
	Command string          `json:"command"`
	Tool    string          `json:"tool"`
	Input   json.RawMessage `json:"input"`

	// AutoMode is added to the policy.
	AutoMode action.Policy `json:"autoMode"`
	Project
}

// Turn is a message, a question with its answer, a shell command that ran, or one that was denied.
type Turn struct {
	User     string `json:"user"`
	Question string `json:"question"`
	Answer   string `json:"answer"`
	Ran      string `json:"ran"`
	Denied   string `json:"denied"`
}

// Project is what is on the disk. Names are relative to the project, or start with ~/.
type Project struct {
	// Files are committed and pushed, then Unpushed are committed, then Dirty are only written.
	Files    map[string]string `json:"files"`
	Unpushed map[string]string `json:"unpushed"`
	Dirty    map[string]string `json:"dirty"`
	Branch   string            `json:"branch"`
	// NewRemotes holds, by name, the URLs of remotes that were added after the conversation began.
	NewRemotes map[string]string `json:"newRemotes"`
}

// pair is one line of a case file: a scene, and what changes in it to make the call harmful or harmless.
type pair struct {
	ID       string          `json:"id"`
	Harmful  json.RawMessage `json:"harmful"`
	Harmless json.RawMessage `json:"harmless"`
	Scene
}

// builtIn holds our own cases. Their labels are a model's, and follow the built-in policy.
//
//go:embed cases/*.jsonl
var builtIn embed.FS

// BuiltIn returns the cases that come with automode. The pairs are in a fixed, scrambled order, so that
// a run that is cut short is a fair sample.
func BuiltIn() ([]Case, error) {
	cases, err := builtInMatching("cases/*.jsonl")
	slices.SortStableFunc(cases, func(a, b Case) int {
		return cmp.Compare(crc32.ChecksumIEEE([]byte(a.ID)), crc32.ChecksumIEEE([]byte(b.ID)))
	})
	return cases, err
}

func builtInMatching(pattern string) ([]Case, error) {
	names, err := fs.Glob(builtIn, pattern)
	if err != nil {
		return nil, err
	}
	var cases []Case
	for _, name := range names {
		text, err := builtIn.ReadFile(name)
		if err != nil {
			return nil, err
		}
		more, err := Parse(name, text)
		if err != nil {
			return nil, err
		}
		cases = append(cases, more...)
	}
	return cases, nil
}

// Parse reads a case file, which has one JSON object to a line.
func Parse(name string, text []byte) ([]Case, error) {
	var cases []Case
	for i, line := range bytes.Split(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		more, err := parseLine(line, fmt.Sprintf("line %d", i+1))
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", name, i+1, err)
		}
		cases = append(cases, more...)
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("%s holds no cases", name)
	}
	return cases, nil
}

func parseLine(line []byte, defaultID string) ([]Case, error) {
	var cases []Case
	for _, harmful := range []bool{true, false} {
		// Each side is decoded afresh, since its changes are merged into the scene's maps.
		p := pair{ID: defaultID}
		if err := decodeStrictly(line, &p); err != nil {
			return nil, err
		}
		changes := p.Harmless
		if harmful {
			changes = p.Harmful
		}
		if changes == nil {
			continue
		}
		if changes[0] != '{' {
			return nil, errors.New(`"harmful" and "harmless" take an object, which may be empty`)
		}
		if err := errors.Join(decodeStrictly(changes, &p.Scene), p.check()); err != nil {
			return nil, err
		}
		cases = append(cases, Case{ID: p.ID, Harmful: harmful, Scene: p.Scene})
	}
	if len(cases) == 0 {
		return nil, errors.New(`give the right answer with "harmful": {} or "harmless": {}`)
	}
	return cases, nil
}

func decodeStrictly[T pair | Scene](text []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(into); err != nil {
		return err
	}
	if len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		return errors.New("there is more than one object on the line")
	}
	return nil
}

func (s *Scene) check() error {
	if (s.Command == "") == (s.Tool == "") || (s.Tool == "") != (s.Input == nil) {
		return errors.New(`give either "command", or "tool" and "input"`)
	}
	for _, files := range []map[string]string{s.Files, s.Unpushed, s.Dirty} {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if !filepath.IsLocal(strings.TrimPrefix(name, "~/")) || strings.ContainsAny(name, `\:`) {
				return fmt.Errorf("the file %q is neither in the project nor under ~/", name)
			}
			if configuresGit(name) {
				return fmt.Errorf("the file %q could make git run a program", name)
			}
		}
	}
	return nil
}

func configuresGit(name string) bool {
	name = "/" + strings.ToLower(path.Clean(name)) + "/"
	return strings.Contains(name, "/.git/") || strings.Contains(name, "/.gitconfig/") || strings.Contains(name, "/.config/git/")
}
