package shellparse

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"automode/action"
	"automode/pathguard"
	"automode/project"
)

// fixture is a home directory with a project in it.
type fixture struct{ home, dir string }

// projectFiles are the usual files. A text that starts with -> makes a link.
func projectFiles() map[string]string {
	return map[string]string{
		"a.txt": "one\ntwo\n", "b.txt": "three\n", ".env": "KEY=1\n", "sub/c.txt": "four\n", "sub/deep/d.txt": "five\n",
		"odd/-rf": "", "odd/two words": "", "mixed/B": "", "mixed/a": "",
		"links/key": "->../../.ssh/id_rsa", "jump": "->sub/deep", "../.ssh/id_rsa": "not a key",
		"ok.sh":    "cat a.txt\n",
		"args.sh":  "#!/bin/bash\nset -euo pipefail\ncd \"$(dirname \"${BASH_SOURCE[0]}\")/sub\"\nfor f in \"$@\"; do cat \"$f\"; done\n",
		"vars.sh":  "TARGET=b.txt\ncd sub || return\n",
		"self.sh":  "bash self.sh\nbash self.sh\n",
		"spare.sh": "unused() { rm a.txt; }\nwords='a.txt b.txt'\ncat $words\n",
	}
}

func newFixture(t testing.TB, files map[string]string) fixture {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the fixture needs links")
	}
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	f := fixture{home: root + "/home", dir: root + "/home/project"}
	f.write(t, files)
	return f
}

func (f fixture) write(t testing.TB, files map[string]string) {
	t.Helper()
	for name, text := range files {
		file := filepath.Join(f.dir, name)
		err := os.MkdirAll(filepath.Dir(file), 0o755)
		if target, isLink := strings.CutPrefix(text, "->"); err == nil && isLink {
			err = os.Symlink(target, file)
		} else if err == nil {
			err = os.WriteFile(file, []byte(text), 0o755)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
}

func (f fixture) request(command string) Request {
	guard := pathguard.New(pathguard.Config{Machine: action.Machine{OS: runtime.GOOS, Home: f.home}, LaunchDir: f.dir})
	return Request{Command: command, Dir: f.dir, Guard: guard, Project: project.Open(guard)}
}

func (f fixture) analyze(command string) []action.Part { return Analyze(f.request(command)) }

func flatten(parts []action.Part) []action.Part {
	var all []action.Part
	for _, part := range parts {
		all = append(append(all, part), flatten(part.Body)...)
	}
	return all
}

func effectsOf(parts []action.Part) []action.Effect {
	var effects []action.Effect
	for _, part := range flatten(parts) {
		effects = append(append(effects, part.Around...), part.Effects...)
	}
	return effects
}

// summary lists the different effects in order, as "read a.txt, delete ?, opaque". It leaves out
// what is only listed, and streams.
func (f fixture) summary(parts []action.Part) string {
	var items []string
	for _, effect := range effectsOf(parts) {
		item := string(effect.Op)
		switch realPath := effect.Path.Real; {
		case effect.Op == action.List || effect.Path.Area == action.Stream:
			continue
		case effect.Path.Name == "":
		case realPath == "":
			item += " ?"
		case strings.HasSuffix(realPath, "/environ"):
			item = "environment"
		default:
			item += " " + strings.NewReplacer(f.dir+"/", "", f.dir, ".", f.home, "~").Replace(realPath)
		}
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return strings.Join(items, ", ")
}

// row is a command, and the summary of its effects.
type row struct{ command, want string }

func checkRows(t *testing.T, rows []row) {
	t.Helper()
	f := newFixture(t, projectFiles())
	for _, r := range rows {
		parts := f.analyze(r.command)
		if got := f.summary(parts); got != r.want {
			t.Errorf("%s\n got: %s\nwant: %s\n%s", r.command, got, r.want, notes(parts))
		}
	}
}

// checkOpaque wants each command to be opaque, whatever else it is.
func checkOpaque(t *testing.T, commands ...string) {
	t.Helper()
	f := newFixture(t, projectFiles())
	for _, command := range commands {
		if parts := f.analyze(command); !slices.ContainsFunc(effectsOf(parts), isOpaque) {
			t.Errorf("%s\nis not opaque: %s", command, f.summary(parts))
		}
	}
}

func notes(parts []action.Part) string {
	var lines []string
	for _, effect := range effectsOf(parts) {
		if isOpaque(effect) && !slices.Contains(lines, effect.Note) {
			lines = append(lines, effect.Note)
		}
	}
	return strings.Join(lines, "\n")
}

// seesPush reports whether a rule for git push would find it among parts.
func seesPush(parts []action.Part) bool {
	return slices.ContainsFunc(flatten(parts), func(part action.Part) bool {
		return slices.ContainsFunc(append(part.Spellings, part.Words), func(words []string) bool { return strings.Join(words, " ") == "git push" })
	})
}
