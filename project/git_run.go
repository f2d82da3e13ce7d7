package project

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"automode/action"
)

// maxGitOutput is how much of git's output is read. Counts past it are lower bounds.
const maxGitOutput = 1 << 20

// gitProgramDirs are where git is looked for. PATH is not: an agent can add to it.
func gitProgramDirs(m action.Machine) []string {
	if m.OS == "windows" {
		return []string{"C:/Program Files/Git/cmd", m.Home + "/AppData/Local/Programs/Git/cmd"}
	}
	return []string{
		"/opt/homebrew/bin", "/usr/local/bin", "/usr/bin", "/bin", "/opt/local/bin",
		"/home/linuxbrew/.linuxbrew/bin", "/run/current-system/sw/bin",
	}
}

func (p *Project) findGit() (string, error) {
	for _, dir := range gitProgramDirs(p.guard.Machine()) {
		if file, err := exec.LookPath(dir + "/git"); err == nil && p.guard.Resolve("", file).Area == action.Outside {
			return file, nil
		}
	}
	return "", errors.New("git is not in the system's directories")
}

// run returns what the system's git prints, and whether that was cut short. Hooks, the file system
// monitor, locks and the network are off. A command that reads files needs withoutFilters too.
func (r *Repository) run(ctx context.Context, args ...string) (output string, cut bool, err error) {
	git, err := r.project.findGit()
	if err != nil {
		return "", false, err
	}
	m := r.project.guard.Machine()
	cmd := exec.CommandContext(ctx, git, append([]string{
		"--no-pager", "--literal-pathspecs", "-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull,
	}, args...)...)
	cmd.Dir = r.Dir()
	cmd.Env = []string{
		"HOME=" + m.Home, "PATH=" + strings.Join(gitProgramDirs(m), string(filepath.ListSeparator)), "LC_ALL=C",
		"GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_TERMINAL_PROMPT=0",
	}
	cmd.WaitDelay = 100 * time.Millisecond
	out := &cappedOutput{}
	cmd.Stdout = out
	switch err := cmd.Run(); {
	case out.full:
		return out.text.String(), true, nil
	case ctx.Err() != nil:
		return "", false, errors.New("git took too long")
	case err != nil:
		return "", false, errors.New("git failed")
	default:
		return out.text.String(), false, nil
	}
}

// withoutFilters returns the options that switch off every filter, which .gitattributes could
// otherwise choose. Git itself lists them, so that none is missed.
func (r *Repository) withoutFilters(ctx context.Context) ([]string, error) {
	keys, cut, err := r.run(ctx, "config", "--list", "--name-only", "-z")
	var options []string
	for key := range strings.SplitSeq(keys, "\x00") {
		if strings.HasPrefix(key, "filter.") {
			cut = cut || strings.Contains(key, "=")
			options = append(options, "-c", key+"=")
		}
	}
	if cut {
		return nil, errors.New("its filters cannot be switched off")
	}
	return options, err
}

// cappedOutput refuses what passes maxGitOutput, which closes the pipe on git.
type cappedOutput struct {
	text strings.Builder
	full bool
}

func (o *cappedOutput) Write(data []byte) (int, error) {
	if o.full = o.text.Len()+len(data) > maxGitOutput; o.full {
		return 0, io.ErrShortWrite
	}
	return o.text.Write(data)
}
