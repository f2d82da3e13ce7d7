package programs

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"automode/action"
)

// Each listed flag is given to the real git, wherever the rows say that the command only reads. A flag
// that takes a value gets one that would write a file, were git to read it as a flag of its own.
func TestProvenGitChangesNothing(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	git := func(args ...string) error {
		cmd := exec.Command("git", append([]string{"-c", "user.name=Dev", "-c", "user.email=dev@example.com"}, args...)...)
		cmd.Dir, cmd.Env = dir, []string{"HOME=" + dir, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "GIT_OPTIONAL_LOCKS=0"}
		return cmd.Run()
	}
	for _, step := range []string{"init -q --template=", "add a", "commit -qm One", "stash -q", "branch a", "tag a"} {
		if err := errors.Join(os.WriteFile(dir+"/a", []byte(step), 0o644), git(strings.Fields(step)...)); err != nil {
			t.Fatalf("git %s: %v", step, err)
		}
	}
	world, _ := newWorld(t, nil)
	before, ran := gitSnapshot(t, dir), 0
	for _, args := range gitFlagSamples(nil, gitSubcommands) {
		behavior := Describe(Command{Words: Literal(append([]string{"git"}, args...)...), Dir: dir}, world)
		if behavior.Routine != "" || args[0] == "help" || slices.ContainsFunc(behavior.Effects, func(e action.Effect) bool {
			return e.Op != action.Read && e.Op != action.List
		}) {
			continue
		}
		_ = git(args...) // many of these make no sense to git
		if ran++; !maps.Equal(before, gitSnapshot(t, dir)) {
			t.Fatalf("git %s is proven, yet changed a file", strings.Join(args, " "))
		}
	}
	if ran < 1000 {
		t.Errorf("only %d commands were run", ran)
	}
}

func gitFlagSamples(above []string, rows []Program) [][]string {
	var samples [][]string
	for _, row := range rows {
		name := append(slices.Clip(above), strings.Fields(row.Name)[0])
		add := func(words ...string) { samples = append(samples, slices.Concat(name, words)) }
		add()
		add("a")
		for flag := range strings.FieldsSeq(row.Switches + " " + row.Optional) {
			if !listed(gitLogSwitches+" "+gitLogOptional, flag) || row.Name == "diff" || row.Name == "show" {
				add(flag)
			}
			if !strings.Contains(row.Switches, gitDiffSwitches) {
				add(flag, "a")
			}
		}
		for flag := range strings.FieldsSeq(row.Values) {
			add(flag, "--output=written", "HEAD")
		}
		samples = append(samples, gitFlagSamples(name, row.Sub)...)
	}
	return samples
}

// gitSnapshot returns the text of each file but git's objects and index, which reading may refresh.
func gitSnapshot(t *testing.T, dir string) map[string]string {
	texts := map[string]string{}
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.Name() == "index":
			return err
		case entry.Name() == "objects":
			return fs.SkipDir
		case entry.IsDir():
			return nil
		}
		text, err := os.ReadFile(path)
		texts[path] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return texts
}
