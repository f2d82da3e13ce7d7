package pipeline

import (
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"automode/action"
	"automode/pathguard"
)

// instructions reads the calling host's instruction files.
func (t *trial) instructions() []action.Excerpt {
	names := slices.Clone(t.Settings.ContextFiles)
	for _, host := range t.options.Hosts {
		names = append(names, host.Instructions...)
	}
	var files []action.Excerpt
	var seen []string
	for _, name := range t.instructionPaths(names) {
		file := t.guard.Resolve("", filepath.ToSlash(name))
		// A repository can link an instruction file to anything on the disk.
		leadsOut := file.Real != file.Given && file.Area != action.Workspace && action.Within(file.Given, t.Root())
		if slices.Contains(seen, file.Real) || leadsOut || file.Area == action.Workspace && file.Protection.Has(action.Secret) {
			continue
		}
		seen = append(seen, file.Real)
		if text, err := readHead(file.Real, maxFileBytes); err == nil {
			files = append(files, action.Excerpt{Source: file.Given, Text: text})
		}
	}
	return files
}

// instructionPaths finds the files that exist, of those that names stand for.
func (t *trial) instructionPaths(names []string) []string {
	dirs := slices.Compact([]string{t.Root(), t.options.LaunchDir})
	var paths []string
	for _, name := range names {
		if filepath.IsAbs(name) {
			paths = append(paths, globIn(path.Split(name))...)
			continue
		}
		for _, dir := range dirs {
			paths = append(paths, globIn(dir, name)...)
		}
	}
	return paths
}

func globIn(dir, pattern string) []string {
	if dir == "" {
		return nil
	}
	names, _ := doublestar.Glob(os.DirFS(dir), pattern, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
	for i, name := range names {
		names[i] = path.Join(dir, name)
	}
	return names
}

func readHead(path string, limit int64) (string, error) {
	file, err := pathguard.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, limit))
	return string(text), err
}
