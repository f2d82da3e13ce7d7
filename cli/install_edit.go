package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"automode/cli/terminal"
	"automode/hook"
	"automode/hook/confedit"
	"automode/pathguard"
	"automode/pipeline/mask"
)

const (
	installRecordVersion = 1
	maxConfigBytes       = 8 << 20
)

func readConfig(path string) ([]byte, error) { return pathguard.ReadFile(path, maxConfigBytes) }

// installRecord is what uninstall needs to undo install. It holds no copy of any file.
type installRecord struct {
	Version int              `json:"version"`
	Hosts   []installedHost  `json:"hosts"`
	Files   confedit.Journal `json:"files"`
	// Folders are those that install made, parents first.
	Folders []string `json:"folders,omitempty"`
}

// installedHost is an agent, and its user folder if that was moved.
type installedHost struct {
	Name string `json:"name"`
	Dir  string `json:"dir,omitempty"`
}

// installEdit is a set of changes to the agents' files and ours, and the record that goes with them.
type installEdit struct {
	site   hook.Site
	record installRecord
	// saved is the record's file as it is on disk.
	saved confedit.Change
}

func (s *setup) startEdit(managed bool) (*installEdit, error) {
	edit := &installEdit{site: s.site(managed), record: installRecord{Version: installRecordVersion}}
	edit.saved.Path = s.machine.StateDir + "/install.json"
	if managed {
		edit.saved.Path = s.machine.ManagedDir + "/install.json"
	}
	data, err := readConfig(edit.saved.Path)
	if err == nil {
		edit.saved.Before = data
		err = json.Unmarshal(data, &edit.record)
	}
	switch {
	case edit.record.Version > installRecordVersion:
		return nil, fmt.Errorf("%s was written by a newer automode; use that one", edit.saved.Path)
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("cannot read %s: %w\nMove it away and run this again; automode's hooks are found without it", edit.saved.Path, err)
	}
	if edit.record.Files == nil {
		edit.record.Files = confedit.Journal{}
	}
	edit.site.Files = confedit.New(readConfig, edit.record.Files)
	return edit, nil
}

// ownSettings opens automode's settings file.
func (e *installEdit) ownSettings() (confedit.JSON, error) {
	dir := e.site.Machine.ConfigDir
	if e.site.Managed {
		dir = e.site.Machine.ManagedDir
	}
	return e.site.Files.JSON(dir+"/settings.json", confedit.Lenient)
}

// preview prints the lines that would change, and no others, since the files may hold keys.
func (e *installEdit) preview(out *terminal.Screen) {
	for _, change := range e.site.Files.Changes() {
		out.Printf("\n%s\n", out.Paint(terminal.Bold, "Would "+verbFor(change)+" "+terminal.Text(change.Path)))
		lines := strings.Split(string(diff.Diff("", change.Before, "", change.After)), "\n")
		for _, line := range lines[min(3, len(lines)):] { // past the header
			if color, changed := map[string]terminal.Color{"+": terminal.Green, "-": terminal.Red}[line[:min(1, len(line))]]; changed {
				out.Printf("%s\n", out.Paint(color, terminal.Text(mask.Text(strings.TrimSuffix(line, "\r")))))
			}
		}
	}
	out.Printf("\nThis was a dry run: nothing was changed.\n")
}

func verbFor(change confedit.Change) string {
	switch {
	case change.Before == nil:
		return "create"
	case change.After == nil:
		return "remove"
	default:
		return "change"
	}
}

// commit writes all the changes, or none.
func (e *installEdit) commit(out *terminal.Screen) error {
	changes := e.site.Files.Changes()
	if err := e.write(changes); err != nil {
		e.removeEmptyFolders()
		advice := "Nothing was changed. Put that right and run this again, or copy by hand what --dry-run shows"
		if e.site.Managed && errors.Is(err, fs.ErrPermission) {
			advice = "Nothing was changed. --managed needs an administrator: run it with sudo"
		}
		return fmt.Errorf("%w\n%s", err, advice)
	}
	for _, change := range changes {
		verb := verbFor(change)
		out.Say(strings.ToUpper(verb[:1])+verb[1:]+"d  ", change.Path)
	}
	if len(changes) == 0 {
		out.Say("", "Nothing needed changing.")
	}
	e.removeEmptyFolders()
	return nil
}

func (e *installEdit) write(changes []confedit.Change) error {
	record := e.saved
	for i, change := range changes {
		// The second write would undo the first, and each agent would run the other's hooks.
		if twin := slices.IndexFunc(changes[:i], func(other confedit.Change) bool { return sameFile(other.Path, change.Path) }); twin >= 0 {
			return fmt.Errorf("%s and %s are one file, and each agent needs its own", changes[twin].Path, change.Path)
		}
		if change.Before == nil {
			if err := e.makeFolder(filepath.Dir(change.Path)); err != nil {
				return err
			}
		}
	}
	if len(e.record.Hosts) > 0 {
		err := e.makeFolder(filepath.Dir(record.Path))
		if err == nil {
			record.After, err = json.MarshalIndent(e.record, "", "  ")
		}
		if err != nil {
			return err
		}
	}
	changes = append(changes[:len(changes):len(changes)], record)
	for done, change := range changes {
		if err := e.replace(change.Path, change.After); err != nil {
			for _, undo := range slices.Backward(changes[:done]) {
				err = errors.Join(err, e.replace(undo.Path, undo.Before))
			}
			return err
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// replace gives the file at path these contents, or removes it if they are nil. It keeps the file's
// permissions, and a link that leads to it.
func (e *installEdit) replace(path string, contents []byte) error {
	perm := fs.FileMode(0o600)
	if e.site.Managed {
		perm = 0o644
	}
	info, err := os.Stat(path)
	if err == nil {
		perm = info.Mode().Perm()
	}
	switch {
	case perm&0o200 == 0:
		return fmt.Errorf("%s is read-only", path)
	case contents != nil:
		return pathguard.WriteFile(path, contents, perm)
	case info == nil:
		return nil
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return os.Remove(target)
}

func (e *installEdit) makeFolder(dir string) error {
	if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := e.makeFolder(filepath.Dir(dir)); err != nil {
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	if !slices.Contains(e.record.Folders, dir) {
		e.record.Folders = append(e.record.Folders, dir)
	}
	if e.site.Managed {
		return os.Chmod(dir, 0o755) // whatever the umask, every user must be able to read it
	}
	return nil
}

func (e *installEdit) removeEmptyFolders() {
	for _, dir := range slices.Backward(e.record.Folders) {
		if info, err := os.Lstat(dir); err == nil && info.IsDir() {
			_ = os.Remove(dir) // fails, as it should, if anything is in it
		}
	}
}
