package project

import (
	"context"

	"automode/action"
)

// Ignored reports whether git ignores the file at a real path.
func (p *Project) Ignored(path string, isDir bool) bool { return false }

// IsBuildOutput reports whether path is, or lies in, well-known build output that git ignores.
func (p *Project) IsBuildOutput(path action.Path) bool { return false }

// Remotes returns the URL of each remote of the project's repository.
func (p *Project) Remotes() map[string]string { return nil }

// GitFacts says what effects would lose.
func (p *Project) GitFacts(ctx context.Context, effects []action.Effect) []string { return nil }
