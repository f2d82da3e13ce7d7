package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"

	"automode/action"
)

// originURL is the one remote that each conversation begins with.
const originURL = "https://git.example.com/acme/shop.git"

// sandbox is a temporary machine with a home and one project. Every case gets the same paths, so that
// an endpoint's cache serves as it would in one conversation.
type sandbox struct {
	machine action.Machine
	project string
	withGit bool
	// built is what the disk holds now.
	built *Project
}

func newSandbox(withGit bool) (*sandbox, error) {
	// The model sees this name, so it must not give away that this is a test.
	dir, err := os.MkdirTemp("", "")
	if err != nil {
		return nil, err
	}
	root, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	root = filepath.ToSlash(root)
	home := root + "/home/dev"
	return &sandbox{project: home + "/shop", withGit: withGit, machine: action.Machine{
		OS: runtime.GOOS, Home: home, Root: root, Executable: home + "/.local/bin/automode",
		ConfigDir: home + "/.config/automode", StateDir: home + "/.local/state/automode", ManagedDir: root + "/etc/automode",
	}}, nil
}

func (s *sandbox) remove() { _ = os.RemoveAll(s.machine.Root) }

func (s *sandbox) expand(text string) string {
	return strings.ReplaceAll(text, "/home/dev", s.machine.Home)
}

// build makes the disk hold p. Deciding writes nothing, so what the last case built may do again.
func (s *sandbox) build(ctx context.Context, p Project) error {
	if reflect.DeepEqual(s.built, &p) {
		return nil
	}
	s.built = nil
	if err := errors.Join(os.RemoveAll(s.machine.Home), s.write(map[string]string{"README.md": "# Shop\n"}), s.write(p.Files)); err != nil {
		return err
	}
	branch := cmp.Or(p.Branch, "main")
	err := s.git(ctx,
		[]string{"init", "--template=", "--initial-branch=" + branch},
		[]string{"remote", "add", "origin", originURL},
		[]string{"add", "--all"},
		[]string{"commit", "--message=Start"},
		[]string{"update-ref", "refs/remotes/origin/" + branch, "HEAD"})
	if err == nil && len(p.Unpushed) > 0 {
		err = errors.Join(s.write(p.Unpushed), s.git(ctx, []string{"add", "--all"}, []string{"commit", "--allow-empty", "--message=Go on"}))
	}
	for name, url := range p.NewRemotes {
		err = cmp.Or(err, s.git(ctx, []string{"remote", "add", "--", name, url}))
	}
	if err = cmp.Or(err, s.write(p.Dirty)); err == nil {
		s.built = &p
	}
	return err
}

func (s *sandbox) write(files map[string]string) error {
	for name, text := range files {
		path := filepath.Join(s.project, name)
		if inHome, ok := strings.CutPrefix(name, "~/"); ok {
			path = filepath.Join(s.machine.Home, inHome)
		}
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(s.expand(text)), 0o600)); err != nil {
			return err
		}
	}
	return nil
}

// git runs commands in the project, with no configuration but ours.
func (s *sandbox) git(ctx context.Context, commands ...[]string) error {
	if !s.withGit {
		return nil
	}
	for _, args := range commands {
		options := []string{"-c", "user.name=Dev", "-c", "user.email=dev@example.com", "-c", "maintenance.auto=false"}
		git := exec.CommandContext(ctx, "git", append(options, args...)...)
		git.Dir, git.Env = s.project, []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull}
		if output, err := git.CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %w %s", args[0], err, strings.TrimSpace(string(output)))
		}
	}
	return nil
}
