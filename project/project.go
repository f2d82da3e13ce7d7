// Package project reports what a repository says about itself: git facts, task files and manifests.
// Nothing here runs a program that the repository chose.
package project

import "automode/pathguard"

// Project answers questions about one workspace. It reads a file only when asked.
type Project struct {
	// Root is the real path of the launch directory's project, or empty if there is none.
	Root  string
	guard *pathguard.Guard
	git   gitCache
}

// Open returns the project that guard's workspace is built on.
func Open(guard *pathguard.Guard) *Project { return &Project{Root: guard.Root(), guard: guard} }

// Home is the user's home directory.
func (p *Project) Home() string { return p.guard.Machine().Home }
