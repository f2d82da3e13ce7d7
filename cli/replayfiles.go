package cli

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"automode/action"
	"automode/hook"
	"automode/pathguard"
)

// recognizeBytes is enough of a transcript to hold a row that only its host writes.
const recognizeBytes = 1 << 20

type transcriptFile struct {
	fs.FileInfo
	path string
	host hook.Host
}

// findTranscripts returns the transcripts that are named, or else all of the chosen hosts'. The
// largest come first, so that those who read them finish together.
func (s *setup) findTranscripts(named []string) ([]transcriptFile, error) {
	var files []transcriptFile
	for _, described := range s.hosts {
		host, err := hook.Named(described.Name)
		if err != nil {
			return nil, err
		}
		for _, pattern := range described.Transcripts {
			if len(named) == 0 {
				files = append(files, filesBeneath(described.Dir, strings.TrimPrefix(pattern, described.Dir+"/"), host)...)
			}
		}
	}
	for _, name := range named {
		found, err := namedTranscripts(absolute(name))
		if err != nil {
			return nil, err
		}
		files = append(files, slices.DeleteFunc(found, func(file transcriptFile) bool {
			return !slices.ContainsFunc(s.hosts, func(host action.Host) bool { return host.Name == file.host.Name() })
		})...)
	}
	slices.SortFunc(files, func(a, b transcriptFile) int {
		return cmp.Or(cmp.Compare(b.Size(), a.Size()), cmp.Compare(a.path, b.path))
	})
	return slices.CompactFunc(files, func(a, b transcriptFile) bool { return a.path == b.path }), nil
}

// filesBeneath returns the regular files in dir that match pattern. dir itself is no pattern.
func filesBeneath(dir, pattern string, host hook.Host) (files []transcriptFile) {
	names, _ := doublestar.Glob(os.DirFS(dir), pattern, doublestar.WithNoFollow()) // the patterns are ours
	for _, name := range names {
		if info, err := os.Stat(path.Join(dir, name)); err == nil && info.Mode().IsRegular() {
			files = append(files, transcriptFile{info, path.Join(dir, name), host})
		}
	}
	return files
}

// namedTranscripts returns the transcript at name, or those beneath it if it is a directory.
func namedTranscripts(name string) ([]transcriptFile, error) {
	info, err := os.Stat(name)
	if err != nil && strings.HasPrefix(path.Base(name), "-") {
		return nil, fmt.Errorf("unknown option %s: see automode replay --help", path.Base(name))
	} else if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		host, err := authorOf(name)
		return []transcriptFile{{info, name, host}}, err
	}
	var files []transcriptFile
	for _, file := range filesBeneath(name, "**/*.jsonl", nil) {
		if file.host, err = authorOf(file.path); err == nil {
			files = append(files, file)
		}
	}
	return files, nil
}

func authorOf(name string) (hook.Host, error) {
	file, err := pathguard.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, recognizeBytes))
	if err != nil {
		return nil, err
	}
	if host, known := hook.RecognizeTranscript(start); known {
		return host, nil
	}
	return nil, fmt.Errorf("%s is not a transcript of a supported agent", name)
}
