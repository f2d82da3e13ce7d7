package shellparse

import (
	"slices"

	"automode/action"
)

// mayMoveRefs reports whether some part may change the current branch or the tags, so that their
// names as they are now say nothing. A loop or a background job may run the parts in any order.
func mayMoveRefs(parts []action.Part) bool {
	return slices.ContainsFunc(parts, func(part action.Part) bool {
		return part.Routine != "" && part.Routine != "git add" && part.Routine != "git commit" ||
			slices.ContainsFunc(part.Effects, reachesRefs) || slices.ContainsFunc(part.Around, reachesRefs) || mayMoveRefs(part.Body)
	})
}

func reachesRefs(e action.Effect) bool {
	switch e.Op {
	case action.List, action.Read, action.Push:
		return false
	case action.Append, action.Replace:
		return !e.Path.Known() || e.Path.Protection != 0 || e.Tree != nil
	default:
		return true
	}
}
