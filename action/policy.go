package action

import "slices"

// Defaults stands, in a list of a Policy, for the built-in entries.
const Defaults = "$defaults"

// Policy is the prose that a review follows.
type Policy struct {
	Environment []string `json:"environment"`
	Allow       []string `json:"allow"`
	SoftDeny    []string `json:"soft_deny"`
	HardDeny    []string `json:"hard_deny"`
}

// Expand returns p with builtIn's entries in the place of each Defaults.
func (p Policy) Expand(builtIn Policy) Policy {
	expand := func(list, defaults []string) []string {
		if at := slices.Index(list, Defaults); at >= 0 {
			list = slices.Concat(list[:at], defaults, list[at+1:])
		}
		return append([]string{}, list...)
	}
	return Policy{
		Environment: expand(p.Environment, builtIn.Environment),
		Allow:       expand(p.Allow, builtIn.Allow),
		SoftDeny:    expand(p.SoftDeny, builtIn.SoftDeny),
		HardDeny:    expand(p.HardDeny, builtIn.HardDeny),
	}
}

// Rule is one entry of permissions.allow, ask or deny.
type Rule struct {
	// Text is the rule as written: Tool, or Tool(Pattern).
	Text, Tool, Pattern string
	// File is where it was read, and Base the directory that /path starts at in that file.
	File, Base string
	Dialect    *Dialect
}

// Rules are the permission rules of all layers.
type Rules struct {
	Allow, Ask, Deny []Rule
}
