// Package rules matches permission rules against calls.
package rules

import "automode/action"

// Place says where the paths in rules start.
type Place struct{ Home, ProjectRoot, LaunchDir, OS string }

// Set is the rules of all layers.
type Set struct{ Deny, Ask, Allow, SetAside List }

// List is the rules that lead to one decision.
type List struct{}

// Compile prepares rules for matching.
func Compile(action.Rules, action.Policy, Place) *Set { return &Set{} }

// Call returns a rule that matches the call as a whole.
func (List) Call(action.Call) (action.Rule, bool) { return action.Rule{}, false }

// Command returns a rule that matches one part of a shell call.
func (List) Command(action.Call, action.Part) (action.Rule, bool) { return action.Rule{}, false }

// Path returns a rule that matches an effect.
func (List) Path(action.Effect) (action.Rule, bool) { return action.Rule{}, false }

// HasPathRules reports whether Path could match op.
func (List) HasPathRules(action.Op) bool { return false }

// NamedInProse returns the deny entry that names the effect's path.
func (*Set) NamedInProse(action.Effect) (entry string, named bool) { return "", false }

// Notices says which rules are set aside.
func (*Set) Notices() []string { return nil }

// IsBroad reports whether an allow rule would be set aside.
func IsBroad(string) bool { return false }
