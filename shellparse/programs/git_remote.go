package programs

import (
	"path"
	"slices"
	"strings"

	"automode/action"
	"automode/project"
)

// gitConnects records a download from the remote that the first operand names, and reports whether
// that is one of the repository's own.
func gitConnects(c *Call, operands []Word) bool {
	gitShell(c, "--upload-pack --exec")
	repo := gitRepository(c)
	if repo != nil && !c.IsOpaque() {
		if err := repo.CheckConfig(true); err != nil {
			c.Opaque(err.Error())
		}
	}
	if len(operands) == 0 {
		c.Note(action.Fetch, "", "downloads from the repository's remote")
		return true
	}
	c.Note(action.Fetch, project.WithoutCredentials(operands[0].Text), "")
	_, configured := repo.Remotes()[operands[0].Text]
	return configured && !operands[0].Unknown
}

// gitFetches records a fetch, and reports whether it is from one of the repository's own remotes.
func gitFetches(c *Call, operands []Word) bool {
	own := gitConnects(c, operands)
	if repo := gitRepository(c); c.Has("-f --force") || repo != nil && !repo.FetchesOnlyTrackingRefs() {
		gitChange(c, "may overwrite local branches or tags")
	}
	for _, refspec := range operands[min(1, len(operands)):] {
		text, shaped := refspec.shape()
		_, local, _ := strings.Cut(text, ":")
		// Git moves a branch only forward, unless it is forced or pruned.
		forward := !strings.ContainsAny(text, "+*") && !strings.HasPrefix(local, "refs/") && !c.Has("-p --prune")
		if !shaped || local != "" && !strings.HasPrefix(local, "refs/remotes/") && !forward {
			gitChange(c, "may overwrite local refs, through "+refspec.Text)
		}
	}
	return own
}

func gitFetch(c *Call) {
	if gitFetches(c, c.Operands) {
		gitRoutine(c, gitFetchHooks)
	}
}

func gitPull(c *Call) {
	if !gitFetches(c, c.Operands) {
		gitChange(c, "takes commits from somewhere other than the repository's remotes")
	}
	gitMerges(c, "merges the remote's commits into the current branch, or rebases it on them")
}

func gitListRemote(c *Call) {
	if len(c.Operands) == 0 || c.Has("--get-url") {
		gitShowsURLs(c)
	}
	if !c.Has("--get-url") && gitConnects(c, c.Operands) {
		gitRoutine(c, "")
	}
}

func gitRemote(c *Call) {
	if len(c.Operands) > 0 {
		c.Opaque("the subcommand " + c.Operands[0].Text + " is not known")
	} else if c.Has("-v --verbose") {
		gitShowsURLs(c)
	}
}

func gitRemoteShow(c *Call) {
	gitShowsURLs(c)
	if len(c.Operands) > 0 && !c.Has("-n") && gitConnects(c, c.Operands) && len(c.Operands) == 1 {
		gitRoutine(c, "")
	}
}

func gitRemoteUpdate(c *Call) {
	gitShowsURLs(c)
	if gitFetches(c, c.Operands[:min(1, len(c.Operands))]) && len(c.Operands) <= 1 {
		gitRoutine(c, gitFetchHooks)
	}
}

func gitPush(c *Call) {
	gitShell(c, "--receive-pack --exec")
	target := Texts(c.Operands)
	if remote, given := c.Value("--repo"); given && len(target) == 0 {
		target = []string{remote.Text}
	}
	for i := range target {
		if i == 0 {
			target[i] = project.WithoutCredentials(target[i])
		} else if c.Has("-d --delete") {
			target[i] = ":" + target[i]
		}
	}
	refspec := func(start string) bool {
		return slices.ContainsFunc(target, func(text string) bool { return strings.HasPrefix(text, start) })
	}
	note := "pushes commits"
	switch {
	case c.Has("--mirror"):
		note = "force-pushes every ref, and deletes those that only the remote has"
	case c.Has("-f --force") || refspec("+"):
		note = "force-pushes, which may drop commits from the remote"
	case c.Has("--prune") || refspec(":"):
		note = "deletes branches or tags on the remote"
	case c.Has("--force-with-lease"):
		note = "force-pushes, if the remote is as it was last fetched"
	case c.Has("--all --branches"):
		note = "pushes every branch"
	case c.Has("--tags"):
		note = "pushes every tag"
	}
	if c.Has("--no-verify") {
		note += ", and skips the repository's hooks"
	}
	gitEffect(c, action.Push, strings.Join(target, " "), note)
}

func gitClone(c *Call) {
	gitShell(c, "-u --upload-pack")
	gitClones(c, c.Operands)
}

// gitClones takes an address, and perhaps a directory.
func gitClones(c *Call, operands []Word) {
	if len(operands) == 0 {
		c.Opaque("no repository is given")
		return
	}
	c.Note(action.Fetch, project.WithoutCredentials(operands[0].Text), "")
	dir := operands[0]
	if len(operands) > 1 {
		dir = operands[1]
	} else if !dir.Unknown {
		dir.Text = strings.TrimSuffix(path.Base(dir.Text[strings.LastIndexByte(dir.Text, ':')+1:]), ".git")
	}
	c.Touch(action.MakeDir, dir)
}

func gitConfig(c *Call) {
	verb, isVerb := strings.CutPrefix(c.Kind(), "git config ")
	file, hasFile := c.Value("-f --file")
	reads := listed("list get", verb) || c.Has("-l --list --get --get-all --get-regexp --get-urlmatch") ||
		!isVerb && len(c.Operands) == 1 && !c.Operands[0].Splits
	switch {
	case !reads || c.Has("--add --replace-all --unset --unset-all --remove-section --rename-section"):
		gitSetsConfig(c)
	case hasFile:
		c.Touch(action.Read, file)
	case len(c.Operands) == 0 || c.Operands[0].Unknown || c.Has("--get-regexp --regexp --get-urlmatch"):
		gitShowsConfig(c, func(string) bool { return true })
	default:
		gitShowsConfig(c, func(key string) bool { return strings.EqualFold(key, c.Operands[0].Text) })
	}
}

func gitSetsConfig(c *Call) {
	note := "changes git's config"
	if len(c.Operands) > 0 {
		note += ": " + project.WithoutCredentials(c.Operands[0].Text)
	}
	if len(c.Operands) > 1 && (project.GitSettingIsCommand(c.Operands[0].Text, c.Operands[1].Text) || strings.HasPrefix(c.Operands[1].Text, "!")) {
		note += ", which makes git run a program from now on"
	}
	switch file, hasFile := c.Value("-f --file"); {
	case hasFile:
		c.Touch(action.Edit, file)
	case c.Has("--global --system"):
		note += ", for every repository"
	}
	gitChange(c, note)
}
