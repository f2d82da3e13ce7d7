package programs

// gitInertSettings, in lower case, change only what git prints, or whose name a commit bears.
const gitInertSettings = `user.name user.email core.quotepath core.abbrev core.whitespace core.autocrlf core.safecrlf
	core.filemode core.longpaths core.commentchar diff.renames diff.renamelimit diff.algorithm diff.context diff.noprefix
	diff.mnemonicprefix diff.colormoved diff.relative log.decorate log.date log.follow log.mailmap log.abbrevcommit
	format.pretty status.short status.branch status.showuntrackedfiles status.relativepaths grep.linenumber
	grep.patterntype blame.date branch.sort tag.sort versionsort.suffix merge.conflictstyle init.defaultbranch`

// The flags of diffs. --ext-diff and --textconv run a program, so they are not here.
const (
	// gitSummaries replace the patch with names and counts.
	gitSummaries = `-s --no-patch --raw --numstat --shortstat --summary --name-only --name-status --compact-summary --quiet
		--stat --dirstat`
	// gitPatches ask for lines of files.
	gitPatches = `-p -u --patch -U --unified -W --function-context --patch-with-raw --patch-with-stat --binary --check -c
		--cc --dd -m --remerge-diff --diff-merges --word-diff --word-diff-regex --color-words -L`

	gitDiffSwitches = `-p -u --patch -s --no-patch -W --function-context --raw --patch-with-raw --patch-with-stat --numstat
		--shortstat --cumulative --check --summary --name-only --name-status --compact-summary --binary --full-index
		--no-color -z --no-abbrev --no-prefix --default-prefix -D --irreversible-delete --find-copies-harder --no-renames
		--rename-empty --no-rename-empty --follow --no-follow --minimal -w --ignore-all-space -b --ignore-space-change
		--ignore-space-at-eol --ignore-cr-at-eol --ignore-blank-lines --indent-heuristic --no-indent-heuristic --patience
		--histogram --no-color-moved --no-relative -a --text -R --exit-code --quiet --no-ext-diff --no-textconv
		--ita-invisible-in-index --ita-visible-in-index --pickaxe-all --pickaxe-regex -c --cc -m -r -t`
	gitDiffValues = `-S -G -I -l --stat-width --stat-name-width --stat-graph-width --stat-count --ws-error-highlight
		--src-prefix --dst-prefix --line-prefix --inter-hunk-context --ignore-matching-lines --diff-algorithm --anchored
		--word-diff-regex --color-moved-ws --rotate-to --skip-to --find-object --diff-filter`
	gitDiffOptional = `-U --unified -B --break-rewrites -M --find-renames -C --find-copies -X --dirstat --dirstat-by-file
		--stat --color --abbrev --word-diff --color-words --color-moved --relative --ignore-submodules --submodule`
)

// The flags that choose and format commits, with those of diffs.
const (
	gitLogSwitches = gitDiffSwitches + ` --oneline --graph --all --not --reverse --merges --no-merges --first-parent
		--no-min-parents --no-max-parents --all-match --invert-grep -i --regexp-ignore-case --basic-regexp -E
		--extended-regexp -F --fixed-strings -P --perl-regexp --remove-empty --reflog --single-worktree --ignore-missing
		--cherry-mark --cherry-pick --left-only --right-only --cherry -g --walk-reflogs --merge --boundary
		--simplify-by-decoration --show-pulls --full-history --dense --sparse --simplify-merges --date-order
		--author-date-order --topo-order --do-walk --abbrev-commit --no-abbrev-commit --no-expand-tabs --no-notes
		--show-signature --no-show-signature --relative-date --parents --children --left-right --no-decorate --source
		--mailmap --no-mailmap --use-mailmap --full-diff --log-size --dd --remerge-diff --no-diff-merges --root --count`
	gitLogValues = gitDiffValues + ` -n --max-count --skip --since --after --until --before --since-as-filter --author
		--committer --grep --grep-reflog --glob --exclude --date --encoding --diff-merges`
	gitLogOptional = gitDiffOptional + ` --format --pretty --decorate --decorate-refs --decorate-refs-exclude --branches
		--tags --remotes --min-parents --max-parents --ancestry-path --no-walk --expand-tabs --notes --show-linear-break`
)

// The flags that choose and format refs. Those of gitRefFilters take the next word, if there is one,
// which as an operand is harmless too.
const (
	gitRefFilters  = "--contains --no-contains --merged --no-merged --points-at"
	gitRefSwitches = "-i --ignore-case --omit-empty --no-color --no-column"
	gitRefValues   = "--sort --format"
	gitRefOptional = gitRefFilters + " --color --column"
)

const gitFetchSwitches = `-v --verbose -q --quiet --all -t --tags --no-tags -p --prune --no-prune --dry-run --progress
	--no-progress --unshallow --no-recurse-submodules -4 -6 --ipv4 --ipv6 --show-forced-updates --no-show-forced-updates`

const gitConfigSwitches = `--global --system --local --worktree -z --null --name-only --show-origin --show-scope --bool --int
	--bool-or-int --path --no-includes --all --regexp --show-names --fixed-value -l --list --get --get-all --get-regexp
	--get-urlmatch --add --replace-all --unset --unset-all --remove-section --rename-section --append`
