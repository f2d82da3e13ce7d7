// Package pathguard finds where a path really leads, and the zone that it lies in.
package pathguard

// Guard resolves paths for one workspace.
type Guard struct{ root string }

// Root is the real path of the launch directory's project, or empty if there is none.
func (g *Guard) Root() string { return g.root }
