package settingsload

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"automode/action"
)

const (
	defaultLogName  = "log.jsonl"
	defaultLogBytes = 10 << 20
)

// layer is what one file adds to the lists.
type layer struct {
	source
	prose       AutoMode
	permissions Permissions
	// text is a host's file, for its keys that are only looked up. It is empty if doubted.
	text    string
	doubted bool
}

// loader gathers the layers.
type loader struct {
	Request
	settings Settings
	layers   []layer
	// own holds the single values, each from the highest of our files so far.
	own              File
	managedRulesOnly bool
	errs             []error
}

// Load reads and merges the settings. They are never nil: along with an error, which names file,
// line and cause, they hold all that could be read, so that deny rules still apply.
func Load(request Request) (*Settings, error) {
	l := loader{Request: request}
	for _, source := range request.sources() {
		l.read(source)
	}
	s := &l.settings
	s.Classifier = l.classifier()
	s.OnDenied, s.Forbid, s.Log = l.own.OnDenied, l.own.Forbid, l.own.Log
	s.Acknowledged = s.Acknowledged || l.own.UI.AutoModeAcknowledged
	s.Log.Path = cmp.Or(l.absolute(s.Log.Path), path.Join(l.Machine.StateDir, defaultLogName))
	s.Log.MaxBytes = cmp.Or(s.Log.MaxBytes, defaultLogBytes)
	if len(s.OnDenied) > 0 && strings.HasPrefix(s.OnDenied[0], "~/") {
		s.OnDenied[0] = l.absolute(s.OnDenied[0])
	}

	// Where a list is limited, the later layers lose their entries first.
	slices.SortStableFunc(l.layers, func(a, b layer) int { return rank(a.Layer) - rank(b.Layer) })
	for i := range l.layers {
		l.merge(&l.layers[i])
	}
	s.Policy = l.policy()
	s.AdditionalDirs, s.ContextFiles = unique(s.AdditionalDirs), unique(s.ContextFiles)
	return s, errors.Join(l.errs...)
}

func rank(layer action.Layer) int {
	return slices.Index([]action.Layer{action.Managed, action.User, action.Project}, layer)
}

func (l *loader) notice(format string, args ...any) {
	l.settings.Notices = append(l.settings.Notices, fmt.Sprintf(format, args...))
}

func (l *loader) read(from source) {
	text, err := readText(from.Path)
	if err != nil {
		if from.required || !isAbsent(err) {
			l.errs = append(l.errs, unreadable(from.Path, err))
		}
		return
	}
	doc, syntaxErr := parseDocument(from.Path, text)
	d := decoder{document: doc, source: from, doubted: syntaxErr != nil}
	read := layer{source: from}
	if from.host == nil {
		l.own.AutoMode, l.own.Permissions = AutoMode{}, Permissions{}
		d.decode(&l.own)
		read.prose, read.permissions = l.own.AutoMode, l.own.Permissions
	} else {
		var file hostFile
		d.decode(&file)
		p := file.Permissions
		read.prose, read.permissions = file.AutoMode, Permissions{p.Allow, p.Ask, p.Deny, p.AdditionalDirectories}
		if from.Prose == action.ProseHints {
			read.prose = p.AutoMode.lists()
		}
		l.managedRulesOnly = l.managedRulesOnly || file.ManagedRulesOnly
		l.lookUp(from, doc.text)
		if !d.doubted {
			read.text = doc.text
		}
	}
	read.doubted = d.doubted
	l.layers = append(l.layers, read)
	if syntaxErr != nil {
		l.errs = append(l.errs, syntaxErr) // whatever else the decoder found follows from this
		return
	}
	l.errs = append(l.errs, d.errs...)
	l.settings.Notices = append(l.settings.Notices, d.notices...)
}

func unreadable(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: cannot be read: %w", path, err)
}

// lookUp reads the keys of a host's file that can hide no rule, and so need no checking.
func (l *loader) lookUp(from source, text string) {
	if strings.Contains(text, `ileName"`) {
		for _, key := range [...]string{"context.fileName", "contextFileName"} {
			for _, name := range gjson.Get(text, key).Array() {
				if filepath.IsLocal(name.Str) {
					l.settings.ContextFiles = append(l.settings.ContextFiles, name.Str)
				}
			}
		}
	}
	if from.Layer != action.Project && from.Prose == action.ProseHints && gjson.Get(text, "ui.autoModeAcknowledged").Bool() {
		l.settings.Acknowledged = true
	}
}

// merge adds a layer's rules and directories, and takes from its prose what may not count.
func (l *loader) merge(from *layer) {
	s, permissions := &l.settings, &from.permissions
	for i, dir := range permissions.AdditionalDirectories {
		permissions.AdditionalDirectories[i] = resolve(dir, l.Machine.Home, from.dir)
	}
	if from.doubted || l.managedRulesOnly && from.Layer != action.Managed {
		permissions.Allow = nil
	}
	if from.doubted || from.Layer == action.Project && !l.trusts(from) {
		from.prose.Allow, from.prose.Environment, permissions.AdditionalDirectories = nil, nil, nil
		if from.host == nil {
			permissions.Allow = nil
		}
	}
	s.Rules.Allow = join(s.Rules.Allow, permissions.Allow)
	s.Rules.Ask = join(s.Rules.Ask, permissions.Ask)
	s.Rules.Deny = join(s.Rules.Deny, permissions.Deny)
	s.AdditionalDirs = append(s.AdditionalDirs, permissions.AdditionalDirectories...)
	s.ClassifyAllShell = s.ClassifyAllShell || from.prose.ClassifyAllShell
}

// join is append that spares the first list from being copied. A repeated rule changes nothing.
func join(rules, more []action.Rule) []action.Rule {
	if len(rules) == 0 {
		return more
	}
	return append(rules, more...)
}

// unique keeps the first of each entry.
func unique(entries []string) []string {
	if len(entries) < 2 {
		return entries
	}
	seen := make(map[string]bool, len(entries))
	return slices.DeleteFunc(entries, func(entry string) bool {
		repeated := seen[entry]
		seen[entry] = true
		return repeated
	})
}
