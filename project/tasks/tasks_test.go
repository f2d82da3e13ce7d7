package tasks

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"automode/action"
)

// plainDisk is the real disk, with root as the workspace.
type plainDisk struct{ root string }

func (d plainDisk) Resolve(dir, name string) action.Path {
	file := action.Path{Name: name, Real: path.Clean(join(dir, name)), Area: action.Outside}
	if action.Within(file.Real, d.root) {
		file.Area = action.Workspace
	}
	if info, err := os.Stat(file.Real); err == nil {
		file.Exists, file.IsDir = true, info.IsDir()
	}
	return file
}

func (d plainDisk) ReadFile(name string) ([]byte, error) {
	if !action.Within(name, d.root) {
		return nil, fs.ErrPermission
	}
	return os.ReadFile(name)
}

// resolve answers a line such as "make test V=1 -- -v".
func resolve(t Reader, line string) ([]Step, error) {
	words := strings.Fields(line)
	call := Invocation{Variables: map[string]string{}}
	for i, word := range words[1:] {
		if word == "--" {
			call.Args = words[i+2:]
			break
		}
		if name, value, assigns := strings.Cut(word, "="); assigns {
			call.Variables[name] = value
		} else {
			call.Words = append(call.Words, word)
		}
	}
	name := strings.Join(call.Words, " ")
	switch words[0] {
	case "make":
		return t.Make(call)
	case "just":
		return t.Just(call)
	case "task":
		return t.Taskfile(call)
	case "mise":
		return t.MiseTask(name, call.Args)
	case "deno":
		return t.DenoTask(name, call.Args)
	case "pdm":
		return t.PDMRun(name, call.Args)
	case "composer":
		return t.ComposerScript(name, call.Args)
	case "composer-install":
		return t.ComposerInstall()
	}
	pkg, err := t.Package()
	switch {
	case err != nil:
		return nil, err
	case words[0] == "npm-install":
		return pkg.Install()
	case words[0] == "turbo":
		return pkg.TurboScripts(call.Words, call.Args)
	}
	return pkg.Script(name, call.Args)
}

// show writes each step as "DIR: NAME=value TEXT", leaving out the project's own directory.
func show(root string, steps []Step) string {
	var lines []string
	for _, step := range steps {
		line := ""
		if step.Dir != root {
			line = step.Dir + ": "
		}
		for _, name := range sortedKeys(step.Env) {
			line += name + "=" + step.Env[name] + " "
		}
		lines = append(lines, line+strings.Join(strings.Fields(step.Text), " "))
	}
	return strings.ReplaceAll(strings.Join(lines, " ¦ "), root+"/", "")
}

// Each archive in testdata is a project. Its comment has lines "CALL => STEPS" and "CALL => error: TEXT".
func TestTasks(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txtar")
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			root := filepath.ToSlash(t.TempDir())
			tree, err := txtar.FS(archive)
			if err == nil {
				err = os.CopyFS(root, tree)
			}
			if err != nil {
				t.Fatal(err)
			}
			for line := range strings.Lines(string(archive.Comment)) {
				call, want, isCase := strings.Cut(strings.TrimSpace(line), " => ")
				if !isCase {
					continue
				}
				dir := root
				if sub, rest, found := strings.Cut(call, ": "); found {
					dir, call = root+"/"+sub, rest
				}
				steps, err := resolve(NewReader(plainDisk{root}, dir, root, "/home/dev"), call)
				if cause, fails := strings.CutPrefix(want, "error: "); fails {
					if err == nil || !strings.Contains(err.Error(), cause) {
						t.Errorf("%s\ngot %s, %v", line, show(root, steps), err)
					}
				} else if got := show(root, steps); got != want || err != nil {
					t.Errorf("%s\ngot %s, %v", line, got, err)
				}
			}
		})
	}
}

// memoryDisk gives every task file the same text.
type memoryDisk string

func (memoryDisk) Resolve(dir, name string) action.Path {
	return action.Path{Name: name, Real: path.Clean(join(dir, name)), Area: action.Workspace}
}

func (d memoryDisk) ReadFile(string) ([]byte, error) { return []byte(d), nil }

func FuzzTaskFiles(f *testing.F) {
	files, _ := filepath.Glob("testdata/*.txtar")
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			f.Fatal(err)
		}
		for _, file := range archive.Files {
			f.Add(string(file.Data))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, runner := range strings.Fields("make just task mise deno pdm composer npm turbo") {
			steps, _ := resolve(NewReader(memoryDisk(text), "/project", "/project", "/home/dev"), runner+" test -- -v")
			if len(steps) > maxSteps {
				t.Errorf("%s: %d steps", runner, len(steps))
			}
			for _, step := range steps {
				if strings.Contains(step.Text+step.Dir, unresolved) {
					t.Errorf("%s: a step holds an unresolved value: %q", runner, step)
				}
			}
		}
	})
}
