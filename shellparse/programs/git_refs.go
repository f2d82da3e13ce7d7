package programs

import (
	"strings"

	"automode/action"
)

func gitBranch(c *Call) {
	names := strings.Join(Texts(c.Operands), " ")
	switch last := len(c.Operands) - 1; {
	case c.Has("-d -D --delete") && c.Has("-r --remotes"):
		gitChange(c, "deletes the remote-tracking branch "+names)
	case c.Has("-D"), c.Has("-d --delete") && c.Has("-f --force"):
		gitChange(c, "deletes a branch, merged or not")
		for _, name := range c.Operands {
			gitEffect(c, action.Discard, action.LosesBranch+name.Text, "deletes the branch "+name.Text)
		}
	case c.Has("-d --delete"):
		gitChange(c, "deletes the branch "+names+" if it is merged")
	case last >= 0 && (c.Has("-M -C") || c.Has("-m --move -c --copy") && c.Has("-f --force")):
		gitEffect(c, action.Discard, action.LosesBranch+c.Operands[last].Text, "replaces the branch "+c.Operands[last].Text+" if there is one")
	case c.Has("-m -M --move -c -C --copy"):
		gitChange(c, "renames or copies a branch")
	case c.Has("-u --set-upstream-to --unset-upstream"):
		gitChange(c, "changes a branch's upstream")
	case last < 0 && c.Has("--show-current"):
		gitPrintsName(c)
	case last < 0 || c.Has("--list "+gitRefFilters):
	case c.Has("-f --force"):
		gitEffect(c, action.Discard, action.LosesBranch+c.Operands[0].Text, "moves the branch "+c.Operands[0].Text)
	case !c.Has("-l"):
		gitRoutine(c, gitRefHooks)
	}
}

func gitTag(c *Call) {
	switch {
	case c.Has("-d --delete"):
		gitChange(c, "deletes the tag "+strings.Join(Texts(c.Operands), " "))
	case len(c.Operands) == 0 || c.Has("-l --list -n -v --verify "+gitRefFilters):
	case c.Has("-f --force"):
		gitChange(c, "moves the tag "+c.Operands[0].Text)
	case c.Has("-a --annotate -s --sign -u --local-user") && !c.Has("-m --message -F --file"):
		c.Opaque("it opens an editor")
	default:
		gitRoutine(c, gitRefHooks)
	}
}

func gitSymbolicRef(c *Call) {
	gitPrintsName(c)
	if len(c.Operands) > 1 || c.Has("-d --delete") {
		gitChange(c, "changes what "+strings.Join(Texts(c.Operands[:min(1, len(c.Operands))]), "")+" points to")
	}
}

// gitAborts records what giving up a merge, rebase or the like loses, and reports whether it does.
func gitAborts(c *Call) bool {
	gitChecksOut(c) // it does so either way
	if c.Has("--abort --skip") {
		gitEffect(c, action.Discard, action.LosesUncommitted, "throws away the conflicts resolved so far")
	}
	return c.Has("--abort --skip")
}

func gitMerge(c *Call) {
	if !gitAborts(c) {
		gitMerges(c, strings.TrimSpace("merges "+strings.Join(Texts(c.Operands), " "))+" into the current branch")
	}
}

// gitMerges is routine only for a fast-forward, which git refuses if it would touch a changed file.
func gitMerges(c *Call, note string) {
	gitChecksOut(c)
	if !c.Has("--ff-only") || c.Has("--ff --no-ff --squash --autostash --continue --quit -r --rebase -s --strategy") {
		gitChange(c, note)
	}
	gitRoutine(c, gitMergeHooks)
}

func gitRebase(c *Call) {
	gitShell(c, "-x --exec")
	switch {
	case gitAborts(c):
	case c.Has("--continue"):
		gitChange(c, "goes on with a rebase")
	default:
		gitEffect(c, action.Discard, action.LosesCommits, "rewrites the commits of a branch")
	}
}

func gitPick(c *Call) {
	if !gitAborts(c) {
		gitChange(c, "adds commits to the current branch")
	}
}

func gitFilter(c *Call) {
	gitShell(c, gitFilters)
	gitEffect(c, action.Discard, action.LosesCommits, "rewrites the repository's history")
}

func gitForget(c *Call) {
	gitEffect(c, action.Discard, action.LosesCommits, "may delete for good the commits that no branch holds")
}
