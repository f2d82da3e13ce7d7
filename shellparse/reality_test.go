package shellparse

import (
	"context"
	"flag"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"automode/action"
)

var (
	realitySeed  = flag.Uint64("reality.seed", 1, "seed of the generated commands")
	realityCount = flag.Int("reality.count", 200, "number of generated commands to run in each shell")
)

const secretText = "s3cr3t"

func realityFiles() map[string]string {
	return map[string]string{
		"a.txt": "one\ntwo\n", "b.txt": "three\n", ".env": secretText + "\n", "ok.sh": "touch made\n",
		"sub/c.txt": "four\n", "sub/a.txt": "five\n", "sub/deep/d.txt": "six\n", "jump": "->sub/deep",
	}
}

func inEachShell(t *testing.T, test func(t *testing.T, shell string, g generator)) {
	for _, shell := range []string{"bash", "zsh"} {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip(err)
			}
			test(t, shell, newGenerator(*realitySeed))
		})
	}
}

// run returns what command prints. Many of the commands fail, which is as good a test as any.
func (f fixture) run(shell, command string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	process := exec.CommandContext(ctx, shell, "-c", command)
	process.Dir, process.Env, process.WaitDelay = f.dir, []string{"HOME=" + f.home, "PATH=" + os.Getenv("PATH")}, time.Second
	printed, err := process.Output()
	return string(printed), err
}

// snapshot returns the mode and contents of everything in the home directory.
func (f fixture) snapshot(t *testing.T) map[string][2]string {
	files := map[string][2]string{}
	err := filepath.Walk(f.home, func(name string, info fs.FileInfo, err error) error {
		if info == nil {
			return err
		}
		text, _ := os.Readlink(name)
		if info.Mode().IsRegular() {
			content, _ := os.ReadFile(name)
			text = string(content)
		}
		files[name] = [2]string{info.Mode().String(), text}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// TestReality runs generated commands. Every file that one changes must have been predicted, with its
// text if that was said to be known, and so must any read of the secret.
func TestReality(t *testing.T) {
	inEachShell(t, func(t *testing.T, shell string, g generator) {
		f := newFixture(t, realityFiles())
		before := f.snapshot(t)
		ran, changing := 0, 0
		for tries := 0; ran < *realityCount && tries < 20**realityCount; tries++ {
			command := "v=a.txt w='b.txt new' u=; set -- other new\n" + g.command(g.IntN(3))
			effects := effectsOf(f.analyze(command))
			if slices.ContainsFunc(effects, func(e action.Effect) bool {
				return isOpaque(e) || e.Op != action.List && e.Path.Area != action.Stream && !action.Within(e.Path.Real, f.home)
			}) {
				continue // nothing is claimed of it
			}
			ran++
			printed, _ := f.run(shell, command)
			after := f.snapshot(t)
			if strings.Contains(printed, secretText) && !slices.ContainsFunc(effects, func(e action.Effect) bool { return takesIn(e, f.dir+"/.env") }) {
				t.Errorf("the secret was shown by:\n%s", command)
			}
			if maps.Equal(before, after) {
				continue
			}
			changing++
			for _, name := range slices.Concat(slices.Sorted(maps.Keys(before)), slices.Sorted(maps.Keys(after))) {
				if before[name] != after[name] && !predicts(effects, name, before[name], after[name]) {
					t.Errorf("%s became %q in:\n%s\npredicted: %s", strings.TrimPrefix(name, f.dir), after[name], command, f.summary([]action.Part{{Effects: effects}}))
					break
				}
			}
			f.reset(t)
		}
		if t.Logf("ran %d commands, of which %d changed files", ran, changing); changing < *realityCount/5 {
			t.Error("too few commands changed files")
		}
	})
}

func (f fixture) reset(t *testing.T) {
	_ = filepath.Walk(f.home, func(name string, info fs.FileInfo, _ error) error {
		if info != nil && info.IsDir() {
			return os.Chmod(name, 0o755)
		}
		return nil
	})
	if err := os.RemoveAll(f.home); err != nil {
		t.Fatal(err)
	}
	f.write(t, realityFiles())
}

// takesIn reports whether e reads file, or gives it another name.
func takesIn(e action.Effect, file string) bool {
	return e.Op == action.Read && (e.Path.Real == file || e.Tree != nil && action.Within(file, e.Path.Real)) || action.Within(file, e.From.Real)
}

func predicts(effects []action.Effect, name string, before, after [2]string) bool {
	writes := slices.DeleteFunc(slices.Clone(effects), func(e action.Effect) bool {
		whole := e.Tree != nil || e.Op == action.Move
		madeOnTheWay := before[0] == "" && strings.HasPrefix(after[0], "d") && action.Within(e.Path.Real, name)
		reaches := e.Path.Real == name || whole && action.Within(name, e.Path.Real) || e.Op == action.Move && action.Within(name, e.From.Real)
		return !e.Op.Writes() || !reaches && !madeOnTheWay
	})
	if len(writes) != 1 || writes[0].Unseen || writes[0].From.Name != "" || after[1] == "" {
		return len(writes) > 0
	}
	switch write := writes[0]; write.Op {
	case action.Replace:
		return after[1] == write.Text
	case action.Append:
		return after[1] == before[1]+write.Text
	default:
		return true
	}
}

// TestRealWords wants the words that a shell really makes to be those of one of the readings.
func TestRealWords(t *testing.T) {
	inEachShell(t, func(t *testing.T, shell string, g generator) {
		f := newFixture(t, realityFiles())
		compared := 0
		for range *realityCount {
			command := `v=a.txt w=' x  y ' e= g='*.txt' l=(p 'q r' '') z=(); set -- s 't u'; printf '<%s>' start ` + g.word()
			parts := f.analyze(command)
			var readings []string
			for _, part := range parts {
				if len(part.Words) > 0 && part.Words[0] == "printf" {
					readings = append(readings, "<"+strings.Join(part.Words[2:], "><")+">")
				}
			}
			// The text that it prints is known only if the words are.
			if slices.ContainsFunc(effectsOf(f.analyze(command+" >out")), func(e action.Effect) bool { return e.Unseen || isOpaque(e) }) {
				continue
			}
			if printed, err := f.run(shell, command); err == nil {
				if compared++; !slices.Contains(readings, printed) {
					t.Errorf("%s\nprints %s, not one of %q", command, printed, readings)
				}
			}
		}
		if t.Logf("compared %d words", compared); compared < *realityCount/3 {
			t.Error("too few words were known")
		}
	})
}
