package programs

import "automode/action"

// gitSubcommands list only the flags that are understood. Git takes any unambiguous start of a long
// flag for the whole; such a word is not listed, and so is opaque.
var gitSubcommands = []Program{
	// These show the contents of files, or may.
	{Name: "status", Code: gitStatus, Optional: "--porcelain -u --untracked-files --ignored --ignore-submodules --column -M --find-renames",
		Switches: "-s --short -b --branch --long -z --null -v --verbose --show-stash --ahead-behind --no-ahead-behind --renames --no-renames --no-column"},
	{Name: "diff", Code: gitDiff, Writes: "--output", Values: gitDiffValues, Optional: gitDiffOptional,
		Switches: gitDiffSwitches + " --cached --staged --merge-base --no-index --base --ours --theirs --oneline"},
	{Name: "log whatchanged", Code: gitLog, Writes: "--output", Style: Counts, Switches: gitLogSwitches, Values: gitLogValues + " -L", Optional: gitLogOptional},
	{Name: "show", Code: gitShow, Writes: "--output", Style: Counts, Switches: gitLogSwitches, Values: gitLogValues, Optional: gitLogOptional},
	{Name: "diff-tree diff-index diff-files", Code: gitLog, Writes: "--output", Switches: gitLogSwitches + " --no-commit-id --cached", Values: gitLogValues, Optional: gitLogOptional},
	{Name: "range-diff", Code: gitShow, Switches: "-s --no-patch --no-color --no-dual-color --left-only --right-only --no-notes", Optional: "--creation-factor --color --stat"},
	{Name: "blame annotate", Code: gitBlame, Values: "-L --date --ignore-rev --since", Optional: "-C -M --abbrev", Reads: "--contents --ignore-revs-file",
		Switches: "-b -c -e -f -l -n -p -s -t -w --root --porcelain --line-porcelain --incremental --show-name --show-number --show-email --show-stats --first-parent --reverse"},
	{Name: "merge-tree", Code: gitExport, Switches: "--write-tree --trivial-merge --name-only --messages --no-messages --quiet -z", Optional: "--merge-base"},
	{Name: "cat-file", Code: gitCatFile, Switches: "-e -p -s -t --batch-all-objects", Optional: "--batch-check"},
	{Name: "grep", Code: gitGrep, Style: Counts | FlagsFirst, Reads: "-f", Optional: "--color",
		Values: "-e -A -B -C -m --after-context --before-context --context --max-count --max-depth --threads",
		Switches: `-a -c -E -F -G -h -H -i -I -l -L -n -o -p -P -q -r -v -w -W -z --cached --no-index --untracked --exclude-standard
			--no-exclude-standard --recurse-submodules --invert-match --ignore-case --word-regexp --text --no-textconv --recursive
			--extended-regexp --basic-regexp --fixed-strings --perl-regexp --line-number --column --full-name --files-with-matches
			--name-only --files-without-match --null --only-matching --count --no-color --break --heading --show-function
			--function-context --and --or --not --quiet --all-match`,
		Flags: []Flag{{Optional: "-O --open-files-in-pager"}}},

	// These show only names, hashes and messages.
	{Name: "rev-parse", Code: gitRevParse, Style: AnyFlags | RunTimeWords},
	{Name: "merge-base", Code: gitMergeBase, Style: AnyFlags | RunTimeWords},
	{Name: "ls-files", Code: gitListFiles, Values: "-x --exclude --with-tree --format", Optional: "--abbrev", Reads: "-X --exclude-from",
		Switches: `-c -d -f -i -k -m -o -s -t -u -v -z --cached --deleted --modified --others --ignored --stage --killed --directory
			--no-empty-directory --eol --unmerged --exclude-standard --full-name --recurse-submodules --error-unmatch --deduplicate`},
	{Name: "ls-tree show-ref show-branch name-rev check-attr check-ignore check-ref-format check-mailmap count-objects cherry patch-id version",
		Operands: Text, Style: AnyFlags | RunTimeWords},
	{Name: "rev-list", Operands: Text, Style: Counts, Switches: gitLogSwitches + " --objects --timestamp --no-commit-header", Values: gitLogValues, Optional: gitLogOptional + " --disk-usage"},
	{Name: "shortlog", Operands: Text, Style: Counts, Values: "--since --after --until --before --author --grep --group", Optional: "-w --format --branches --tags --remotes",
		Switches: "-c -e -n -s --committer --email --numbered --summary --all --merges --no-merges --first-parent"},
	{Name: "describe", Code: gitPrintsName, Operands: Text, Values: "--match --exclude --candidates", Optional: "--abbrev --dirty --broken",
		Switches: "--all --tags --long --always --contains --exact-match --first-parent"},
	{Name: "for-each-ref", Operands: Text, Switches: gitRefSwitches + " --shell", Values: gitRefValues + " --count --exclude", Optional: gitRefOptional},
	{Name: "symbolic-ref", Code: gitSymbolicRef, Switches: "-q --quiet --short -d --delete", Values: "-m"},
	{Name: "hash-object", Operands: List, Switches: "--stdin --no-filters", Values: "-t"},
	{Name: "fsck", Switches: "--full --strict --unreachable --dangling --no-dangling --no-reflogs --no-progress --connectivity-only"},
	{Name: "verify-commit verify-tag", Operands: Text, Switches: "-v --verbose --raw"},
	{Name: "help", Operands: Text, Switches: "-a --all -g --guides"},
	{Name: "reflog", Code: gitLog, Style: Counts | Shared, Switches: gitLogSwitches, Values: gitLogValues, Optional: gitLogOptional, Sub: []Program{
		{Name: "show list exists", Code: gitLog, Style: Counts},
		{Name: "expire delete drop write", Code: gitForget, Style: AnyFlags},
	}},

	// These are routine in the forms that can lose nothing.
	{Name: "add stage", Code: gitAdd, Optional: "--chmod", Switches: `-A --all -u --update -N --intent-to-add -f --force -n --dry-run -v --verbose
		--no-all --ignore-removal --renormalize --refresh --ignore-errors --ignore-missing --sparse`},
	{Name: "commit", Code: gitCommit, Reads: "-F --file", Optional: "-S --gpg-sign -u --untracked-files",
		Values: "-m --message -C --reuse-message --author --date --fixup --squash --trailer --cleanup",
		Switches: `-a --all -q --quiet -s --signoff -i --include -o --only -v --verbose --no-edit --allow-empty --allow-empty-message
			--reset-author --verify --no-status --amend`,
		Flags: []Flag{
			{Switches: "-n --no-verify", Op: action.Change, Note: "skips the repository's hooks"},
			{Switches: "--no-gpg-sign", Op: action.Change, Note: "skips signing the commit"},
		}},
	{Name: "fetch", Code: gitFetch, Values: "--depth --deepen --shallow-since -j --jobs --filter --upload-pack",
		Switches: gitFetchSwitches + " -n --atomic --porcelain --no-write-fetch-head --no-auto-gc --no-auto-maintenance -f --force",
		Flags:    []Flag{{Switches: "-P --prune-tags", Op: action.Change, Note: "deletes the tags that the remote lacks"}}},
	{Name: "switch", Code: gitSwitch, Values: "-c --create -C --force-create --orphan", Optional: "--track",
		Switches: "-q --quiet -d --detach -t --no-track --guess --no-guess --progress --no-progress --no-overwrite-ignore -f --force --discard-changes -m --merge"},
	{Name: "checkout", Code: gitCheckout, Values: "-b -B --orphan", Optional: "--track",
		Switches: "-q --quiet -d --detach -t --no-track --guess --no-guess --progress --no-progress --no-overwrite-ignore -f --force -m --merge --ours --theirs -p --patch"},
	{Name: "branch", Code: gitBranch, Values: gitRefValues + " -u --set-upstream-to", Optional: gitRefOptional + " --abbrev --track",
		Switches: gitRefSwitches + ` -a --all -r --remotes -l --list -v --verbose -q --quiet --show-current --no-abbrev -t --no-track
			-d -D --delete -m -M --move -c -C --copy -f --force --unset-upstream`},
	{Name: "tag", Code: gitTag, Values: gitRefValues + " -m --message -u --local-user", Optional: gitRefOptional + " -n", Reads: "-F --file",
		Switches: gitRefSwitches + " -l --list -v --verify -a --annotate -s --sign -d --delete -f --force"},
	{Name: "restore", Code: gitRestore, Values: "-s --source", Switches: "-S --staged -W --worktree -q --quiet --ours --theirs -m --merge --overlay --no-overlay"},
	{Name: "reset", Code: gitReset, Switches: "-q --quiet --soft --mixed --hard --merge --keep -N --intent-to-add --recurse-submodules"},
	{Name: "mv", Code: gitMove, Switches: "-v --verbose -k -f --force"},
	{Name: "pull", Code: gitPull, Values: "--depth -s --strategy -X --strategy-option --upload-pack", Optional: "--rebase -r",
		Switches: gitFetchSwitches + " --ff --no-ff --ff-only --no-rebase --no-edit --stat --no-stat --autostash --no-autostash --squash --no-commit"},
	{Name: "merge", Code: gitMerge, Values: "-m --message -s --strategy -X --strategy-option", Reads: "-F --file",
		Switches: `-q --quiet -v --verbose --ff --no-ff --ff-only --no-edit --stat --no-stat --squash --no-commit --signoff --autostash
			--allow-unrelated-histories --abort --continue --quit`,
		Flags: []Flag{{Switches: "--no-verify", Op: action.Change, Note: "skips the repository's hooks"}}},

	// These read in some forms, and are reviewed in the rest.
	{Name: "config", Code: gitConfig, Style: FlagsFirst | Shared, Switches: gitConfigSwitches, Values: "-f --file -t --type --default", Sub: []Program{
		{Name: "list", Code: gitConfig},
		{Name: "get", Code: gitConfig},
		{Name: "set", Code: gitConfig},
		{Name: "unset remove-section rename-section edit", Code: gitConfig},
	}},
	{Name: "remote", Code: gitRemote, Style: Shared, Switches: "-v --verbose", Sub: []Program{
		{Name: "get-url", Code: gitShowsURLs, Switches: "--push --all"},
		{Name: "show", Code: gitRemoteShow, Switches: "-n"},
		{Name: "update prune", Code: gitRemoteUpdate, Switches: "-p --prune -n --dry-run"},
		{Name: "add set-url", Op: action.Change, Note: "sets where a remote points", Operands: Target, Values: "-t -m"},
		{Name: "remove rm rename set-head set-branches", Op: action.Change, Note: "changes the repository's remotes", Operands: Target},
	}},
	{Name: "ls-remote", Code: gitListRemote, Values: "--sort --upload-pack --exec", Switches: "-q --quiet -t --tags -b --branches -h --heads --refs --exit-code --symref --get-url"},
	{Name: "stash", Code: gitStash, Values: "-m --message", Switches: "-u --include-untracked -a --all -k --keep-index --no-keep-index -S --staged -q --quiet", Sub: []Program{
		{Name: "list", Code: gitStashShow, Style: Counts, Switches: gitLogSwitches, Values: gitLogValues, Optional: gitLogOptional},
		{Name: "show", Code: gitStashShow, Writes: "--output", Switches: gitDiffSwitches + " --include-untracked", Values: gitDiffValues, Optional: gitDiffOptional},
		{Name: "pop apply branch", Op: action.Change, Note: "applies a stash entry to the work tree", Operands: Target, Code: gitChecksOut},
		{Name: "drop", Code: gitStashDrop, Style: AnyFlags},
		{Name: "clear", Code: gitStashDrop},
	}},
	{Name: "worktree", Sub: []Program{
		{Name: "list", Switches: "--porcelain -v --verbose -z"},
		{Name: "add", Code: gitWorktreeAdd, Style: AnyFlags, Values: "-b -B --reason"},
		{Name: "remove", Operands: Delete, Style: Recurses, Switches: "-f --force", Op: action.Change, Note: "removes a worktree"},
		{Name: "prune move lock unlock repair", Op: action.Change, Note: "changes the repository's worktrees"},
	}},
	{Name: "submodule", Style: Bare, Switches: "-q --quiet --cached", Sub: []Program{
		{Name: "status summary", Operands: Text, Switches: "--cached --recursive"},
		{Name: "foreach", Code: gitForEach, Style: FlagsFirst, Switches: "--recursive -q --quiet"},
		{Name: "update add", Op: action.Fetch, Note: "downloads submodules and checks them out", Operands: Target, Code: gitSubmoduleReset, Switches: "-f --force"},
		{Name: "deinit", Op: action.Change, Note: "empties submodules", Operands: Target, Code: gitSubmoduleReset, Switches: "-f --force"},
		{Name: "init sync set-url set-branch absorbgitdirs", Op: action.Change, Note: "changes the config of submodules"},
	}},
	{Name: "clean", Code: gitClean, Switches: "-d -f --force -n --dry-run -q --quiet -x -X", Values: "-e --exclude"},
	{Name: "apply", Code: gitApply, Values: "-p -C --exclude --include --whitespace --directory",
		Switches: `--check --stat --numstat --summary --apply --cached --index -3 --3way -R --reverse --reject -v --verbose -q --quiet
			--recount --unidiff-zero --ignore-whitespace --ignore-space-change --allow-empty`},
	{Name: "bisect", Sub: []Program{
		{Name: "log terms"},
		{Name: "run", Operands: Wrapped, Style: Raw, Op: action.Change, Note: "checks out other commits, and runs a command in each"},
		{Name: "start good bad new old skip reset next", Op: action.Change, Note: "checks out another commit", Code: gitChecksOut},
	}},
	{Name: "notes", Style: Bare, Values: "--ref", Sub: []Program{
		{Name: "list show", Operands: Text},
		{Name: "add append copy edit merge remove prune", Op: action.Change, Note: "changes the notes on commits"},
	}},
	{Name: "sparse-checkout", Sub: []Program{
		{Name: "list"},
		{Name: "set add init reapply disable", Op: action.Change, Note: "changes which files are checked out"},
	}},
	{Name: "lfs", Sub: []Program{
		{Name: "ls-files status version", Switches: "-l --long -s --size -n --name-only -a --all --porcelain --json"},
		{Name: "post-checkout post-commit post-merge", Routine: true, Operands: Text, Style: RunTimeWords},
		{Name: "fetch pull", Op: action.Fetch, Note: "downloads large files"},
		{Name: "push pre-push", Op: action.Send, Note: "uploads large files", Operands: Target},
		{Name: "install uninstall track untrack prune migrate checkout", Op: action.Change, Note: "changes how large files are kept"},
	}},

	// These are always reviewed.
	{Name: "push", Code: gitPush, Values: "-o --push-option --repo --receive-pack --exec", Optional: "--force-with-lease --signed --recurse-submodules",
		Switches: `-u --set-upstream -q --quiet -v --verbose -n --dry-run --porcelain --progress --atomic --follow-tags --tags --all
			--branches --mirror --prune -d --delete -f --force --force-if-includes --no-verify --verify -4 -6`},
	{Name: "rm", Code: gitRemove, Switches: "-r -f --force -q --quiet -n --dry-run --cached --ignore-unmatch --sparse"},
	{Name: "rebase", Code: gitRebase, Style: AnyFlags, Values: "--onto -x --exec -s --strategy -X --strategy-option", Switches: "--abort --skip --continue"},
	{Name: "cherry-pick", Code: gitPick, Style: AnyFlags, Values: "-m --mainline -X --strategy-option --strategy", Switches: "--abort --skip"},
	{Name: "revert", Code: gitPick, Style: AnyFlags, Values: "-m --mainline -X --strategy-option --strategy", Switches: "--abort --skip"},
	{Name: "am", Code: gitPick, Style: AnyFlags, Switches: "--abort --skip"},
	{Name: "clone", Code: gitClone, Optional: "--recurse-submodules --recursive",
		Values:   "-b --branch -o --origin --depth --filter --shallow-since -j --jobs -u --upload-pack",
		Switches: "-q --quiet -v --verbose --progress -n --no-checkout --bare --mirror --single-branch --no-single-branch --no-tags --sparse --shallow-submodules"},
	{Name: "init", Op: action.Change, Note: "makes a repository", Operands: Target, Values: "-b --initial-branch --template --separate-git-dir"},
	{Name: "archive", Code: gitExport, Writes: "-o --output", Optional: "--format --prefix", Switches: "-v --verbose"},
	{Name: "format-patch", Code: gitFormatPatch, Style: Counts, Values: "-o --output-directory --subject-prefix -v --reroll-count --base",
		Switches: "--stdout -n --numbered -N --no-numbered -s --signoff -k --keep-subject --root --cover-letter --no-stat --no-signature -q --quiet"},
	{Name: "gc prune repack maintenance", Code: gitForget, Style: AnyFlags},
	{Name: "filter-branch filter-repo", Code: gitFilter, Style: AnyFlags, Values: gitFilters},
	{Name: "difftool mergetool", Op: action.Opaque, Note: "it runs another program", Code: gitTool, Values: "-x --extcmd"},
	{Name: "read-tree checkout-index", Code: gitOverwrite, Style: AnyFlags},
	{Name: "update-ref replace", Op: action.Change, Note: "moves or deletes a ref", Operands: Target, Values: "-m"},
	{Name: "update-index", Op: action.Change, Note: "changes the index", Operands: Target},
	{Name: "send-email send-pack imap-send http-push", Op: action.Send, Note: "sends commits away", Operands: Target},
	{Name: "daemon instaweb", Op: action.Send, Note: "serves the repository to the network"},
	{Name: "credential credential-store credential-cache credential-osxkeychain credential-manager", Op: action.Change, Note: "prints or changes stored credentials"},
}

const gitFilters = "--setup --env-filter --tree-filter --index-filter --parent-filter --msg-filter --commit-filter --tag-name-filter"
