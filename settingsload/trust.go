package settingsload

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"strconv"

	"github.com/tidwall/gjson"

	"automode/action"
	"automode/pathguard"
)

const (
	trustVersion    = 1
	maxTrustedBytes = 64 << 10
)

// Offer is what one file of a repository adds once it is trusted.
type Offer struct {
	File    string  `json:"file"`
	Entries []Entry `json:"entries"`
	Trusted bool    `json:"trusted"`

	// record is the file that says whether it is trusted.
	record string
}

// Entry is one thing that a repository would have automode permit.
type Entry struct {
	// List is environment, allow, additionalDirectories or permissions.allow.
	List string `json:"list"`
	Text string `json:"text"`
}

// trustRecord is stored for each trusted file, apart from the others, so that none needs a lock.
type trustRecord struct {
	Version int    `json:"version"`
	File    string `json:"file"`
	Digest  string `json:"digest"`
}

// trusts reports whether a repository's file may widen the policy, and records what it offers.
func (l *loader) trusts(from *layer) bool {
	offer := Offer{File: from.Path, Entries: from.widening()}
	if len(offer.Entries) == 0 {
		return true
	}
	offer.record = l.recordPath(from.source)
	// A record that cannot be read trusts nothing, and the next Accept replaces it.
	record, _ := pathguard.ReadFile(offer.record, maxTrustedBytes)
	count := entryCount(len(offer.Entries))
	switch {
	case l.settings.Forbid.Trust:
		l.notice("%s: ignoring %s that would widen the policy, since managed settings forbid trust.", from.Path, count)
	case gjson.GetBytes(record, "version").Int() != trustVersion:
		l.notice("%s: ignoring %s that would widen the policy, until you run `automode trust`.", from.Path, count)
	case gjson.GetBytes(record, "digest").Str != offer.digest():
		l.notice("%s: the entries that you trusted have changed, and are ignored until you run `automode trust` again.", from.Path)
	default:
		offer.Trusted = true
	}
	l.settings.Offers = append(l.settings.Offers, offer)
	return offer.Trusted
}

// widening lists the entries that need trust. A host has its own trust prompt for its allow rules.
func (from *layer) widening() []Entry {
	var entries []Entry
	add := func(list string, texts ...string) {
		for _, text := range texts {
			if text != action.Defaults {
				entries = append(entries, Entry{List: list, Text: text})
			}
		}
	}
	add("environment", from.prose.Environment...)
	add("allow", from.prose.Allow...)
	for _, dir := range from.permissions.AdditionalDirectories {
		add("additionalDirectories", realPath(dir)) // so that pointing a link elsewhere is a change
	}
	if from.host == nil {
		for _, rule := range from.permissions.Allow {
			add(allowKey, rule.Text)
		}
	}
	return entries
}

// recordPath is the same by whichever link the project is reached. The file's own links are not
// followed, or one repository could borrow another's trust.
func (r Request) recordPath(from source) string {
	name := sha256.Sum256([]byte(path.Join(realPath(from.dir), from.Path[len(path.Clean(from.dir)):])))
	return path.Join(r.Machine.StateDir, "trust", hex.EncodeToString(name[:16])+".json")
}

func (o *Offer) digest() string {
	hash := sha256.New()
	for _, entry := range o.Entries {
		hash.Write([]byte(entry.List + strconv.Quote(entry.Text)))
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// Accept trusts exactly these entries, whatever the file has come to hold since it was read.
func (o *Offer) Accept() error {
	record, err := json.Marshal(trustRecord{Version: trustVersion, File: o.File, Digest: o.digest()})
	if err == nil {
		err = pathguard.WriteFile(o.record, append(record, '\n'), 0o600)
	}
	if err != nil {
		return fmt.Errorf("cannot record the trust in %s: %w", o.File, err)
	}
	o.Trusted = true
	return nil
}

// RevokeTrust forgets the trust in each of the project's files, and returns those that had some.
func RevokeTrust(request Request) ([]string, error) {
	revoked := []string{}
	for _, from := range request.sources() {
		if from.Layer != action.Project {
			continue
		}
		if err := os.Remove(request.recordPath(from)); err == nil {
			revoked = append(revoked, from.Path)
		} else if !isAbsent(err) {
			return revoked, fmt.Errorf("cannot revoke the trust in %s: %w", from.Path, err)
		}
	}
	return revoked, nil
}
