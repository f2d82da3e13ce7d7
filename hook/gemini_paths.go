package hook

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"automode/action"
)

// maxSearched bounds the files that are looked at for an edit's target.
const maxSearched = 20000

// geminiPaths returns the files that Gemini CLI may take name for. It drops a leading @ if no such
// file exists, and decodes %XX each time that it resolves a path, so "@%2Eenv" can open .env.
func geminiPaths(_ action.Machine, name string) []string {
	names := []string{name}
	if rest, ok := strings.CutPrefix(name, "@"); ok && strings.TrimLeft(rest, `/\`) != "" {
		names = append(names, strings.TrimLeft(rest, `/\`))
	}
	for i := 0; i < len(names); i++ {
		if plain, err := url.PathUnescape(names[i]); err == nil && !slices.Contains(names, plain) {
			names = append(names, plain)
		}
		if len(names) > 8 {
			return nil
		}
	}
	return names
}

// addSearchedFiles adds to an edit the files that Gemini CLI may choose in its place. Given a relative
// path that names no file, it edits one whose path ends that way: "workflows/ci.yml" can be in .github.
func addSearchedFiles(call *action.Call, m action.Machine, input fields) {
	for _, edit := range slices.Clone(call.Files) {
		name := strings.ReplaceAll(edit.Path.Name, `\`, "/")
		if edit.Op != action.Edit || edit.OldText == "" || isAbsolute(m, name) {
			continue
		}
		if _, err := os.Stat(beneath(m, call.Dir, edit.Path.Name)); err == nil {
			continue
		}
		searched := 0
		_ = filepath.WalkDir(call.Dir+"/", func(found string, entry fs.DirEntry, _ error) error { // the host skips what it cannot read too
			found = filepath.ToSlash(found)
			switch searched++; {
			case searched > maxSearched:
				input.fail("file_path", "names no file, and the host would choose one: give the whole path")
				return fs.SkipAll
			case entry == nil:
			case entry.IsDir() && entry.Name() == "node_modules":
				return fs.SkipDir
			case entry.Name() == path.Base(name) && strings.HasSuffix(found, name):
				edit.Path.Name = found
				call.Files = append(call.Files, edit)
			}
			return nil
		})
	}
}
