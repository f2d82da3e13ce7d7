package programs

import (
	"slices"
	"strings"

	"automode/project"
)

// gitPrintsName works out the output of the forms that print the current branch or the nearest tag.
func gitPrintsName(c *Call) {
	repo := gitRepository(c)
	if c.ReadsRefs == nil || repo == nil || len(c.Env) > 0 || c.IsOpaque() || slices.ContainsFunc(c.Words, func(w Word) bool { return w.Unknown }) {
		return
	}
	var name string
	switch strings.Join(Texts(c.Words[1:]), " ") {
	case "branch --show-current", "rev-parse --abbrev-ref HEAD", "symbolic-ref --short HEAD":
		// The last two print heads/NAME if a tag has the name too, which is the same branch.
		name = repo.Branch()
	case "describe --tags --abbrev=0", "describe --abbrev=0 --tags", "describe --abbrev=0":
		name = nearestTag(c, repo)
	}
	if name != "" {
		c.ReadsRefs()
		c.print(name + "\n")
	}
}

func nearestTag(c *Call, repo *project.Repository) string {
	if !c.Project.Owns(repo) || repo.CheckConfig(false) != nil {
		return ""
	}
	return strings.TrimSuffix(repo.NearestTag(c.Has("--tags")), "\n")
}
