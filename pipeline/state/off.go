package state

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"automode/pathguard"
)

// maxOffBytes is far more than the names of all hosts.
const maxOffBytes = 4 << 10

// IsOff reports whether automode is off in a host. The mark names those hosts, or is empty for all.
func (s Store) IsOff(host string) bool {
	text, err := pathguard.ReadFile(s.markPath(off), maxOffBytes)
	if errors.Is(err, fs.ErrNotExist) || err != nil && !s.Has(off) {
		return false
	}
	hosts := strings.Fields(string(text))
	return len(hosts) == 0 || slices.Contains(hosts, host)
}

// SetOff switches automode off in hosts, and on in every other.
func (s Store) SetOff(hosts []string) error {
	if len(hosts) == 0 {
		return s.Clear(off)
	}
	return pathguard.WriteFile(s.markPath(off), []byte(strings.Join(hosts, "\n")+"\n"), 0o600)
}
