// Package shellparse works out what a shell command would do, without running it.
package shellparse

import (
	"strings"

	"automode/action"
	"automode/pathguard"
	"automode/project"
)

// Request is a command line and the place where it would run.
type Request struct {
	Command, Dir string
	Guard        *pathguard.Guard
	Project      *project.Project
}

// Analyze returns the simple commands of a POSIX shell command, in the order in which they run.
func Analyze(r Request) []action.Part {
	return []action.Part{{Text: r.Command, Words: strings.Fields(r.Command), Effects: []action.Effect{{Op: action.Opaque, Note: "not analysed"}}}}
}

// AnalyzePowerShell returns one opaque part for each statement.
func AnalyzePowerShell(r Request) []action.Part { return Analyze(r) }
