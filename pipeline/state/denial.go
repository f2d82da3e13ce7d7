package state

import (
	"crypto/rand"
	"encoding/hex"
	"slices"
	"time"

	"automode/action"
)

const (
	maxDenials = 25
	// maxRetries is how often the agent may be told to try one call again.
	maxRetries = 2
	// GrantLife is how long a grant can be used.
	GrantLife = 30 * time.Minute
)

// Denial is a call that automode or the host refused. Its text is masked.
type Denial struct {
	ID          string      `json:"id"`
	Time        time.Time   `json:"time"`
	Tool        string      `json:"tool"`
	Kind        action.Kind `json:"kind"`
	Call        string      `json:"call"`
	Fingerprint string      `json:"fingerprint"`
	Step        action.Step `json:"step"`
	Rule        string      `json:"rule,omitempty"`
	Reason      string      `json:"reason"`
	// Final says that no grant can lift it.
	Final bool `json:"final,omitempty"`
	// Outage says that a classifier gave no verdict.
	Outage bool `json:"outage,omitempty"`
	// Targets are the hosts and remotes that the call would have reached.
	Targets []string `json:"targets,omitempty"`
}

// NewDenialID returns an id that is short enough to type.
func NewDenialID() string {
	var id [4]byte
	_, _ = rand.Read(id[:]) // never fails
	return hex.EncodeToString(id[:])
}

// Deny records d.
func (s *Session) Deny(d Denial) { s.Denials = lastOf(append(s.Denials, d), maxDenials) }

// CountRetry counts one more invitation to try a call again, unless there have been enough.
func (s *Session) CountRetry(fingerprint string) bool {
	if !s.MayRetry(fingerprint) {
		return false
	}
	if s.Retries == nil {
		s.Retries = map[string]int{}
	}
	s.Retries[fingerprint]++
	return true
}

// MayRetry reports whether CountRetry would succeed.
func (s *Session) MayRetry(fingerprint string) bool { return s.Retries[fingerprint] < maxRetries }

// Grant is the user's leave for one denied call to run, once.
type Grant struct {
	Denial      string    `json:"denial"`
	Fingerprint string    `json:"fingerprint"`
	Call        string    `json:"call"`
	Expires     time.Time `json:"expires"`
	// Told says that the agent knows of it.
	Told bool `json:"told,omitempty"`
}

// Grant allows d's call once. Granting the same call again renews the grant, and adds none.
func (s *Session) Grant(d Denial, now time.Time) Grant {
	grant := Grant{Denial: d.ID, Fingerprint: d.Fingerprint, Call: d.Tool + " " + d.Call, Expires: now.Add(GrantLife)}
	s.Grants = slices.DeleteFunc(s.Grants, func(g Grant) bool { return g.Fingerprint == d.Fingerprint || now.After(g.Expires) })
	s.Grants = append(s.Grants, grant)
	return grant
}

// FindGrant returns the index of a live grant for the call, or -1.
func (s *Session) FindGrant(fingerprint string, now time.Time) int {
	return slices.IndexFunc(s.Grants, func(g Grant) bool { return g.Fingerprint == fingerprint && now.Before(g.Expires) })
}
