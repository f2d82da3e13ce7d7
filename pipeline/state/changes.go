package state

import "errors"

// ErrStale means that another hook has used up something that the verdict relied on.
var ErrStale = errors.New("the conversation's state changed during the decision")

// Changes are the edits to a Session that follow from one event. The zero value is none.
type Changes struct {
	edits []func(*Session) bool
	// Vital says that an approval is unsound unless they are saved.
	Vital bool
}

// Add queues an edit.
func (c *Changes) Add(edit func(*Session)) {
	c.edits = append(c.edits, func(s *Session) bool { edit(s); return true })
}

// Claim queues an edit that uses something up, and reports whether it was still there.
func (c *Changes) Claim(edit func(*Session) bool) {
	c.edits = append(c.edits, edit)
	c.Vital = true
}

// Empty reports whether there is nothing to save.
func (c Changes) Empty() bool { return len(c.edits) == 0 }

// Apply makes the edits. After ErrStale the session must be discarded.
func (c Changes) Apply(s *Session) error {
	for _, edit := range c.edits {
		if !edit(s) {
			return ErrStale
		}
	}
	return nil
}
