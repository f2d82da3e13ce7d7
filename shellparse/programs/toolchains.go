package programs

import "automode/action"

// toolchainPrograms are the compilers, package managers and task runners.
var toolchainPrograms = []Program{}

// isProjectTool reports whether file is the project's own copy of the toolchain program c.Name, as
// in node_modules/.bin, or its wrapper, as ./gradlew is.
func isProjectTool(_ *Call, _ action.Path) bool { return false }
