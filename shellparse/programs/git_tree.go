package programs

import (
	"path"
	"strings"

	"automode/action"
)

func gitAdd(c *Call) {
	if c.Has("-n --dry-run") {
		return
	}
	specs := c.Operands
	if len(specs) == 0 {
		specs = []Word{gitTop(c)}
	}
	gitStages(c, specs, !c.Has("-u --update"))
	gitRoutine(c, "")
}

// gitStages records that files are copied into the repository, from where any diff or push shows them.
func gitStages(c *Call, specs []Word, untrackedToo bool) {
	for _, spec := range specs {
		switch scope, exact := gitPathspec(c, spec); {
		case exact && !c.Resolve(scope).IsDir:
			c.Touch(action.Read, scope)
		case c.Has("-f --force"):
			c.TouchTree(action.Read, &action.Tree{SkipDirs: []string{".git"}}, scope)
		default:
			gitReadsSecrets(c, scope, untrackedToo)
		}
	}
}

func gitCommit(c *Call) {
	if c.Has("--amend") {
		gitChange(c, "rewrites the last commit")
		gitEffect(c, action.Discard, action.LosesCommits, "replaces the last commit")
	}
	fixup, isFixup := c.Value("--fixup")
	if !c.Has("-m --message -F --file -C --reuse-message --no-edit") && (!isFixup || fixup.Unknown || strings.Contains(fixup.Text, ":")) {
		c.Opaque("it opens an editor")
	}
	if c.Has("-a --all") {
		gitStages(c, []Word{gitTop(c)}, false)
	}
	gitStages(c, c.Operands, false)
	gitRoutine(c, gitCommitHooks)
}

func gitSwitch(c *Call) {
	branch, resets := c.Value("-B -C --force-create")
	switch {
	case c.Has("-f --force --discard-changes"):
		gitEffect(c, action.Discard, action.LosesUncommitted, "throws away uncommitted changes")
	case c.Has("-m --merge"):
		gitChange(c, "merges uncommitted changes into another branch")
	case c.Has("--orphan"):
		gitChange(c, "starts a branch with no history")
	}
	if resets {
		gitEffect(c, action.Discard, action.LosesBranch+branch.Text, "resets the branch "+branch.Text+" if there is one")
	}
	if len(c.Operands) > 0 || c.Has("-f --force --discard-changes --orphan") {
		gitChecksOut(c)
	}
	gitRoutine(c, gitCheckoutHooks)
}

func gitCheckout(c *Call) {
	paths := c.Operands
	switch {
	case c.Dashes >= 0:
		paths = paths[c.Dashes:]
	case len(paths) > 0 && (c.Has("-b -B --orphan -d --detach -t --track") || !gitMayBePath(c, paths[0])):
		paths = paths[1:]
	}
	switch {
	case len(paths) > 0:
		gitDiscards(c, paths)
	case c.Has("-p --patch --ours --theirs"):
		gitDiscards(c, []Word{gitTop(c)})
	default:
		gitSwitch(c)
	}
}

// gitMayBePath reports whether git could take an operand for a pathspec, and not for a revision.
func gitMayBePath(c *Call, operand Word) bool {
	repo := gitRepository(c)
	_, exact := gitPathspec(c, operand)
	if operand.Unknown || !exact {
		return true
	}
	if operand.Is("- HEAD") || repo != nil && repo.HasLooseRef(operand.Text) {
		return false
	}
	file := c.Disk.Resolve(gitDir(c), operand.Text)
	return file.Exists || file.Real != file.Given || repo != nil && repo.MayTrack(file.Real)
}

// gitDiscards records that files are overwritten with what git has.
func gitDiscards(c *Call, specs []Word) {
	for _, spec := range specs {
		scope, exact := gitPathspec(c, spec)
		c.Add(action.Effect{Op: action.Discard, Path: c.Path(scope), Target: action.LosesUncommitted, Note: "throws away uncommitted changes to " + spec.Text})
		if file := c.Resolve(scope); exact && file.Known() && (!file.IsDir || file.Protection != 0) {
			c.Touch(action.Edit, scope)
		} else {
			gitChecksOut(c)
		}
	}
}

func gitRestore(c *Call) {
	switch {
	case !c.Has("-S --staged") || c.Has("-W --worktree"):
		gitDiscards(c, c.Operands)
	case c.Has("-s --source"):
		gitChange(c, "stages files from another commit")
	default:
		gitRoutine(c, "")
	}
}

func gitReset(c *Call) {
	moves := len(c.Operands) > 0 && c.Dashes != 0 && !c.Operands[0].Is("HEAD @")
	if moves && c.Dashes < 0 && !c.Has("--soft --mixed --hard --merge --keep") && !c.Operands[0].Unknown {
		// Git refuses a name that is both a file and a revision.
		file := c.Resolve(c.Operands[0])
		moves = !file.Exists || !file.Known()
	}
	if c.Has("--hard --merge --keep") {
		gitChecksOut(c)
	}
	if c.Has("--hard --merge") {
		gitEffect(c, action.Discard, action.LosesUncommitted, "throws away uncommitted changes")
	}
	switch {
	case moves && len(c.Operands) > 1:
		gitChange(c, "stages files from "+c.Operands[0].Text)
	case moves:
		gitEffect(c, action.Discard, action.LosesCommits, "moves the current branch to "+c.Operands[0].Text)
	case c.Has("--keep --recurse-submodules"):
		gitChange(c, "resets the work tree")
	}
	gitRoutine(c, gitRefHooks)
}

func gitMove(c *Call) {
	if len(c.Operands) < 2 {
		c.Opaque("it lacks a source or a target")
		return
	}
	last := len(c.Operands) - 1
	for _, from := range c.Operands[:last] {
		to := c.Operands[last]
		if !to.Unknown && (last > 1 || c.Resolve(to).IsDir) {
			to.Text += "/" + path.Base(from.Text)
		}
		c.Add(action.Effect{Op: action.Move, From: c.Path(from), Path: c.Path(to)})
	}
	gitRoutine(c, "")
}

func gitRemove(c *Call) {
	switch {
	case c.Has("-n --dry-run"):
	case c.Has("--cached"):
		gitChange(c, "stops tracking "+strings.Join(Texts(c.Operands), " ")+", and keeps the files")
	default:
		gitChange(c, "removes tracked files")
		for _, spec := range c.Operands {
			if scope, exact := gitPathspec(c, spec); exact {
				c.TouchTree(action.Delete, c.treeIf(c.Has("-r"), scope), scope)
			} else {
				c.Add(action.Effect{Op: action.Delete, Path: UnknownPath(spec.Text)})
			}
		}
	}
}

func gitClean(c *Call) {
	if c.Has("-n --dry-run") {
		return
	}
	loses, note := action.LosesUntracked, "deletes untracked files in "
	if c.Has("-x -X") {
		loses, note = action.LosesIgnored, "deletes files that git does not track, ignored ones included, in "
	}
	specs := c.Operands
	if len(specs) == 0 {
		specs = []Word{here()}
	}
	for _, spec := range specs {
		scope, _ := gitPathspec(c, spec)
		c.Add(action.Effect{Op: action.Discard, Path: c.Path(scope), Target: loses, Note: note + spec.Text})
	}
}

func gitApply(c *Call) {
	c.Touch(action.Read, c.Operands...)
	switch {
	case c.Has("--check --stat --numstat --summary") && !c.Has("--apply"):
		if c.Has("-v --verbose") { // it quotes the lines that it looked for
			gitReadsTree(c, gitTop(c))
		}
	case c.Has("--cached"):
		gitChange(c, "stages a patch")
	default:
		dir, moved := c.Value("--directory")
		if !moved {
			dir = gitTop(c)
		}
		c.applyPatches(c.Operands, dir)
		gitChecksOut(c)
		gitChange(c, "applies a patch, which may add, change or delete any file")
	}
}

func gitStash(c *Call) {
	gitChecksOut(c)
	gitChange(c, "moves uncommitted changes out of the work tree, into the stash")
}

func gitStashDrop(c *Call) {
	note := "deletes a stash entry"
	if c.Kind() == "git stash clear" {
		note = "deletes every stash entry"
	}
	gitEffect(c, action.Discard, action.LosesStash, note)
}

func gitOverwrite(c *Call) {
	gitChecksOut(c)
	gitEffect(c, action.Discard, action.LosesUncommitted, "may overwrite the index and the work tree")
}

func gitWorktreeAdd(c *Call) {
	gitChange(c, "adds a worktree")
	c.Touch(action.MakeDir, c.Operands[:min(1, len(c.Operands))]...)
	if branch, resets := c.Value("-B"); resets {
		gitEffect(c, action.Discard, action.LosesBranch+branch.Text, "resets the branch "+branch.Text+" if there is one")
	}
}

func gitSubmoduleReset(c *Call) {
	if c.Has("-f --force") {
		gitEffect(c, action.Discard, action.LosesUncommitted, "throws away uncommitted changes in submodules")
	}
}

func gitForEach(c *Call) {
	c.Opaque("it runs a command in each submodule")
	if len(c.Operands) == 1 && !c.Operands[0].Unknown {
		c.Inline = append(c.Inline, Script{Source: c.Kind(), Text: c.Operands[0].Text})
	} else if len(c.Operands) > 1 {
		c.Commands = append(c.Commands, Command{Words: c.Operands})
	}
}

func gitTool(c *Call) { gitShell(c, "-x --extcmd") }
