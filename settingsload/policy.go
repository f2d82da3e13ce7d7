package settingsload

import (
	"slices"
	"strconv"
	"strings"

	"automode/action"
)

// The limits on prose in the form action.ProseHints.
const (
	maxHintLength      = 200
	maxHints           = 50
	maxEnvironmentHint = 20
)

func (h hintPolicy) lists() AutoMode {
	return AutoMode{
		Environment:      h.Environment,
		Allow:            h.Hints.Allow,
		SoftDeny:         append(h.Hints.SoftDeny, h.Hints.Deny...),
		HardDeny:         h.Hints.HardDeny,
		ClassifyAllShell: h.ClassifyAllShell,
	}
}

func (l *loader) policy() action.Policy {
	return action.Policy{
		Environment: l.list("environment", maxEnvironmentHint, func(a AutoMode) []string { return a.Environment }),
		Allow:       l.list("allow", maxHints, func(a AutoMode) []string { return a.Allow }),
		SoftDeny:    l.list("soft_deny", maxHints, func(a AutoMode) []string { return a.SoftDeny }),
		HardDeny:    l.list("hard_deny", maxHints, func(a AutoMode) []string { return a.HardDeny }),
	}
}

// list merges one of the four lists.
func (l *loader) list(name string, hintLimit int, of func(AutoMode) []string) []string {
	var merged []string
	hints := hintQuota{name: name, limit: hintLimit}
	replacedBy, kept := "", false
	for _, from := range l.layers {
		entries := of(from.prose)
		if from.Prose == action.ProseHints {
			entries = hints.take(l, from.Path, entries)
		} else if entries != nil && from.Layer != action.Project && !from.doubted {
			replacedBy, kept = from.Path, kept || slices.Contains(entries, action.Defaults)
		}
		merged = append(merged, entries...)
	}
	dropped := replacedBy != "" && !kept
	merged = slices.DeleteFunc(unique(merged), func(entry string) bool {
		return strings.TrimSpace(entry) == "" || dropped && entry == action.Defaults
	})
	if dropped {
		l.notice("%s: autoMode.%s replaces the built-in entries. To keep them, add %q to the list.", replacedBy, name, action.Defaults)
	} else if !slices.Contains(merged, action.Defaults) {
		merged = slices.Insert(merged, 0, action.Defaults)
	}
	return merged
}

// hintQuota applies the limits to one list of hints, across its layers.
type hintQuota struct {
	name  string
	limit int
	taken []string
}

func (q *hintQuota) take(l *loader, path string, entries []string) []string {
	start, shortened, left := len(q.taken), 0, 0
	for _, entry := range entries {
		short := cut(entry, maxHintLength)
		switch {
		case entry == action.Defaults || strings.TrimSpace(entry) == "" || slices.Contains(q.taken, short):
		case len(q.taken) == q.limit:
			left++
		default:
			q.taken = append(q.taken, short)
			if short != entry {
				shortened++
			}
		}
	}
	if shortened > 0 {
		l.notice("%s: %s in %s cut at %d characters.", path, entryCount(shortened), q.name, maxHintLength)
	}
	if left > 0 {
		l.notice("%s: %s in %s dropped, since the list takes %d.", path, entryCount(left), q.name, q.limit)
	}
	return q.taken[start:]
}

func entryCount(n int) string {
	if n == 1 {
		return "1 entry"
	}
	return strconv.Itoa(n) + " entries"
}
