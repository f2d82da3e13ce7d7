package programs

import "automode/action"

const (
	ghFormat = "--json -q --jq -t --template"
	ghList   = ghFormat + " -L --limit"
	// ghText are the flags, of commands that post something, whose value could pass for an operand.
	ghText = `-b --body -t --title --subject -n --notes -l --label -a --assignee -r --reviewer -m --milestone -p --project -B --base
		-H --head --add-label --remove-label --add-reviewer --add-assignee --target`
	ghFiles = "-F --body-file --notes-file --attach"
)

// ghSubcommands leave out --web, which starts a browser.
var ghSubcommands = []Program{
	{Name: "pr", Sub: []Program{
		{Name: "view", Code: forgeRead, Values: ghFormat, Switches: "-c --comments"},
		{Name: "list ls", Code: forgeRead, Switches: "-d --draft", Values: ghList + " --app -a --assignee -A --author -B --base -H --head -l --label -S --search -s --state"},
		{Name: "checks", Code: forgeRead, Switches: "--watch --fail-fast --required", Values: ghFormat + " -i --interval"},
		{Name: "diff", Code: forgeRead, Switches: "--name-only --patch", Values: "--color -e --exclude"},
		{Name: "status", Code: forgeRead, Switches: "-c --conflict-status", Values: ghFormat},
		{Name: "checkout co", Op: action.Fetch, Note: "downloads a pull request", Operands: Target, Code: forgeCheckout, Switches: "-f --force", Values: "-b --branch"},
		{Name: "create new", Op: action.Send, Note: "opens a pull request", Values: ghText, Reads: ghFiles + " -T --template"},
		{Name: "comment", Op: action.Send, Note: "comments on a pull request", Operands: Target, Values: ghText, Reads: ghFiles},
		{Name: "edit ready reopen lock unlock update-branch revert", Op: action.Send, Note: "changes a pull request", Operands: Target, Values: ghText, Reads: ghFiles},
		{Name: "review", Op: action.Send, Note: "reviews a pull request", Operands: Target, Values: "-b --body", Reads: ghFiles,
			Flags: []Flag{{Switches: "-a --approve", Op: action.Send, Note: "approves it"}}},
		{Name: "merge", Op: action.Send, Note: "merges a pull request", Operands: Target, Values: "-b --body -t --subject --match-head-commit", Reads: ghFiles, Flags: []Flag{
			{Switches: "--admin", Op: action.Send, Note: "overrides the branch's protection"},
			{Switches: "-d --delete-branch", Op: action.Send, Note: "deletes its branch, here and on the remote"},
		}},
		{Name: "close", Op: action.Send, Note: "closes a pull request", Operands: Target, Values: "-c --comment",
			Flags: []Flag{{Switches: "-d --delete-branch", Op: action.Send, Note: "deletes its branch, here and on the remote"}}},
	}},
	{Name: "issue", Sub: []Program{
		{Name: "view", Code: forgeRead, Values: ghFormat, Switches: "-c --comments"},
		{Name: "list ls", Code: forgeRead, Values: ghList + " --app -a --assignee -A --author -l --label --mention -m --milestone -S --search -s --state --type"},
		{Name: "status", Code: forgeRead, Values: ghFormat},
		{Name: "create new", Op: action.Send, Note: "opens an issue", Values: ghText, Reads: ghFiles},
		{Name: "comment", Op: action.Send, Note: "comments on an issue", Operands: Target, Values: ghText, Reads: ghFiles},
		{Name: "edit close reopen lock unlock pin unpin transfer develop", Op: action.Send, Note: "changes an issue", Operands: Target, Values: ghText + " -c --comment", Reads: ghFiles},
		{Name: "delete", Op: action.Send, Note: "deletes an issue for good", Operands: Target},
	}},
	{Name: "run", Sub: []Program{
		{Name: "view", Code: forgeRead, Switches: "--log --log-failed --exit-status -v --verbose", Values: ghFormat + " -a --attempt -j --job"},
		{Name: "list ls", Code: forgeRead, Switches: "-a --all", Values: ghList + " -b --branch -c --commit --created -e --event -s --status -u --user -w --workflow"},
		{Name: "watch", Code: forgeRead, Switches: "--compact --exit-status", Values: "-i --interval"},
		{Name: "download", Op: action.Fetch, Note: "downloads a run's artifacts", Code: forgeDownload, Values: "-D --dir -n --name -p --pattern"},
		{Name: "rerun cancel delete", Op: action.Send, Note: "restarts, cancels or deletes a CI run", Operands: Target, Values: "-j --job"},
	}},
	{Name: "api", Code: forgeAPI, Reads: "--input", Switches: "--paginate --slurp --silent -i --include",
		Values: "-X --method -f --raw-field -F --field -H --header --hostname -q --jq -t --template -p --preview --cache"},
	{Name: "repo", Sub: []Program{
		{Name: "view", Code: forgeRead, Values: ghFormat + " -b --branch"},
		{Name: "list ls", Code: forgeRead, Switches: "--archived --no-archived --fork --source", Values: ghList + " -l --language --topic --visibility"},
		{Name: "read-dir read-file", Code: forgeRead, Values: ghFormat + " --ref"},
		{Name: "clone", Code: forgeClone, Values: "-u --upstream-remote-name", Switches: "--no-upstream"},
		{Name: "create new fork", Op: action.Send, Note: "makes a repository on the forge", Operands: Target, Values: "-d --description -s --source -r --remote", Flags: []Flag{
			{Switches: "--public", Op: action.Send, Note: "makes it public"},
			{Switches: "--push", Op: action.Send, Note: "pushes the local commits to it"},
		}},
		{Name: "edit rename archive unarchive deploy-key autolink", Op: action.Send, Note: "changes a repository's settings on the forge", Operands: Target,
			Flags: []Flag{{Values: "--visibility", Op: action.Send, Note: "changes who can see it"}}},
		{Name: "sync set-default", Op: action.Change, Note: "changes a repository to follow another", Operands: Target},
		{Name: "delete", Op: action.Send, Note: "deletes a repository for good", Operands: Target},
	}},
	{Name: "search", Code: forgeRead, Switches: "--archived --draft --merged --merge --locked --include-prs --no-assignee --no-label --no-milestone --no-project",
		Values: ghList + ` --app --assignee --author --author-date --author-email --author-name -B --base --checks --closed --commenter
			--comments --committer --committer-date --created --extension --filename --forks --hash -H --head --include-forks --involves
			--label --language --license --match --mentions --merged-at --milestone --order --owner --review --review-requested
			--reviewed-by --size --sort --stars --state --topic --updated --visibility`},
	{Name: "release", Sub: []Program{
		{Name: "view", Code: forgeRead, Values: ghFormat},
		{Name: "list ls", Code: forgeRead, Switches: "--exclude-drafts --exclude-pre-releases", Values: ghList + " -O --order"},
		{Name: "download", Op: action.Fetch, Note: "downloads a release's files", Code: forgeDownload, Writes: "-O --output", Values: "-D --dir -p --pattern -A --archive"},
		{Name: "create new upload edit", Op: action.Send, Note: "publishes a release", Operands: Target, Code: forgeUpload, Values: "-t --title -n --notes --target --notes-start-tag --tag", Reads: ghFiles},
		{Name: "delete delete-asset", Op: action.Send, Note: "deletes a release or its files", Operands: Target},
	}},
	{Name: "workflow", Sub: []Program{
		{Name: "list ls", Code: forgeRead, Switches: "-a --all", Values: ghList},
		{Name: "view", Code: forgeRead, Switches: "-y --yaml", Values: "-r --ref"},
		{Name: "run", Op: action.Send, Note: "starts a CI workflow", Operands: Target, Values: "-r --ref -f --raw-field -F --field"},
		{Name: "enable disable", Op: action.Send, Note: "switches a CI workflow on or off", Operands: Target},
	}},
	{Name: "auth", Sub: []Program{
		{Name: "status", Code: forgeAuth, Switches: "-a --active -t --show-token", Values: "--hostname"},
		{Name: "token", Code: forgeAuth, Values: "-h --hostname -u --user"},
		{Name: "login logout refresh switch setup-git", Op: action.Change, Note: "changes the login to the forge"},
	}},
	{Name: "gist", Sub: []Program{
		{Name: "view", Code: forgeRead, Switches: "--files -r --raw", Values: "-f --filename"},
		{Name: "list ls", Code: forgeRead, Switches: "--public --secret", Values: "-L --limit --filter"},
		{Name: "create new", Op: action.Send, Note: "publishes a gist, which anyone with its address can read", Code: forgeUpload, Values: "-d --desc -f --filename"},
		{Name: "edit rename delete", Op: action.Send, Note: "changes a gist", Operands: Target, Reads: "-a --add"},
	}},
	{Name: "label", Sub: []Program{
		{Name: "list ls", Code: forgeRead, Values: ghList + " --order -S --search --sort"},
		{Name: "create edit delete clone", Op: action.Send, Note: "changes labels", Operands: Target, Values: "-c --color -d --description -n --name"},
	}},
	{Name: "secret", Sub: []Program{
		{Name: "list ls", Code: forgeRead, Values: ghFormat + " -a --app -e --env -o --org"},
		{Name: "set delete remove", Op: action.Send, Note: "changes a CI secret", Operands: Target, Values: "-b --body -a --app -e --env -o --org", Reads: "-f --env-file"},
	}},
	{Name: "variable", Sub: []Program{
		{Name: "list ls get", Code: forgeRead, Values: ghFormat + " -e --env -o --org"},
		{Name: "set delete remove", Op: action.Send, Note: "changes a CI variable", Operands: Target, Values: "-b --body -e --env -o --org", Reads: "-f --env-file"},
	}},
	{Name: "cache", Sub: []Program{
		{Name: "list ls", Code: forgeRead, Values: ghList + " -k --key -O --order -r --ref -S --sort"},
		{Name: "delete", Op: action.Send, Note: "deletes CI caches", Operands: Target},
	}},
	{Name: "discussion", Sub: []Program{
		{Name: "list ls", Code: forgeRead, Switches: "--answered", Values: ghList + " -A --author -c --category -l --label -S --search -s --state --sort --order"},
		{Name: "view", Code: forgeRead, Switches: "-c --comments", Values: ghList + " --order"},
		{Name: "create comment edit", Op: action.Send, Note: "posts to a discussion", Operands: Target, Values: ghText, Reads: ghFiles},
	}},
	{Name: "project", Op: action.Send, Note: "changes a project board", Operands: Target, Sub: []Program{
		{Name: "list ls view item-list field-list", Code: forgeRead, Switches: "--closed", Values: "--format -q --jq -t --template -L --limit --owner --query"},
	}},
	{Name: "ruleset", Sub: []Program{{Name: "list ls view check", Code: forgeRead, Switches: "-p --parents --default", Values: "-L --limit -o --org"}}},
	{Name: "org", Sub: []Program{{Name: "list ls", Code: forgeRead, Values: "-L --limit"}}},
	{Name: "status", Code: forgeRead, Values: "-e --exclude -o --org"},
	{Name: "version"},
	{Name: "ssh-key gpg-key", Op: action.Send, Note: "changes the keys of the account", Operands: Target, Sub: []Program{{Name: "list ls", Code: forgeRead}}},
	{Name: "extension extensions ext skill", Op: action.Change, Note: "installs, removes or runs an extension", Operands: Target, Sub: []Program{{Name: "list ls"}}},
	{Name: "alias config", Op: action.Change, Note: "changes, or prints, the client's settings", Operands: Target, Sub: []Program{{Name: "list ls"}}},
	{Name: "codespace cs agent-task", Op: action.Send, Note: "works on a remote machine", Operands: Target},
}

const (
	glabPage = "-p --page -P --per-page -F --output"
	glabText = "-t --title -d --description -m --message -l --label -a --assignee -b --target-branch -s --source-branch --reviewer"
)

var glabSubcommands = []Program{
	{Name: "mr", Op: action.Send, Note: "changes a merge request", Operands: Target, Sub: []Program{
		{Name: "view show", Code: forgeRead, Switches: "-c --comments -s --system-logs --resolved --unresolved", Values: glabPage},
		{Name: "list ls", Code: forgeRead, Switches: "-A --all -c --closed -d --draft -M --merged --not-draft",
			Values: glabPage + ` -a --assignee --author --created-after --created-before -g --group -l --label -m --milestone --not-label
				-o --order -r --reviewer --search -S --sort -s --source-branch -t --target-branch`},
		{Name: "diff", Code: forgeRead, Switches: "--raw", Values: "--color"},
		{Name: "issues approvers", Code: forgeRead, Values: "-F --output"},
		{Name: "checkout", Op: action.Fetch, Note: "downloads a merge request", Operands: Target, Code: forgeCheckout, Values: "-b --branch"},
		{Name: "create new", Op: action.Send, Note: "opens a merge request", Values: glabText},
		{Name: "note comment", Op: action.Send, Note: "comments on a merge request", Operands: Target, Values: "-m --message"},
		{Name: "merge accept", Op: action.Send, Note: "merges a merge request", Operands: Target, Values: "-m --message --sha"},
		{Name: "approve", Op: action.Send, Note: "approves a merge request", Operands: Target},
	}},
	{Name: "issue incident", Op: action.Send, Note: "changes an issue", Operands: Target, Sub: []Program{
		{Name: "view show", Code: forgeRead, Switches: "-c --comments -s --system-logs", Values: glabPage},
		{Name: "list ls", Code: forgeRead, Switches: "-A --all -c --closed -C --confidential",
			Values: glabPage + ` -O --output-format -a --assignee --author -e --epic -g --group --in -t --issue-type -i --iteration -l --label
				-m --milestone --not-assignee --not-author --not-label --order --search -s --sort`},
		{Name: "create new", Op: action.Send, Note: "opens an issue", Values: glabText},
		{Name: "note comment", Op: action.Send, Note: "comments on an issue", Operands: Target, Values: "-m --message"},
	}},
	{Name: "ci pipe pipeline", Sub: []Program{
		{Name: "list", Code: forgeRead, Switches: "-y --yaml-errors",
			Values: glabPage + " -n --name -o --order -r --ref --scope --sha --sort --source -s --status -a --updated-after -b --updated-before -u --username"},
		{Name: "status", Code: forgeRead, Switches: "-c --compact -l --live", Values: "-b --branch -F --output"},
		{Name: "get", Code: forgeRead, Switches: "-d --with-job-details", Values: "-b --branch -F --output -p --pipeline-id"},
		{Name: "trace", Code: forgeRead, Values: "-b --branch -p --pipeline-id"},
		{Name: "run run-trig retry trigger cancel delete", Op: action.Send, Note: "starts, cancels or deletes a CI pipeline", Operands: Target},
	}},
	{Name: "api", Code: forgeAPI, Reads: "--input", Switches: "--paginate --silent -i --include",
		Values: "-X --method -f --raw-field -F --field --form -H --header --hostname --output"},
	{Name: "repo project", Op: action.Send, Note: "changes a repository on the forge", Operands: Target, Sub: []Program{
		{Name: "view", Code: forgeRead, Values: "-b --branch -F --output"},
		{Name: "list ls", Code: forgeRead, Switches: "-a --all --archived -G --include-subgroups --member -m --mine --starred", Values: glabPage + " -g --group -o --order -s --sort -u --user"},
		{Name: "search", Code: forgeRead, Values: glabPage + " -s --search"},
		{Name: "clone", Code: forgeClone},
		{Name: "delete", Op: action.Send, Note: "deletes a repository for good", Operands: Target},
	}},
	{Name: "release", Sub: []Program{
		{Name: "list ls view", Code: forgeRead, Values: glabPage},
		{Name: "download", Op: action.Fetch, Note: "downloads a release's files", Code: forgeDownload, Values: "-D --dir -n --asset-name"},
		{Name: "create upload", Op: action.Send, Note: "publishes a release", Operands: Target, Code: forgeUpload, Values: "-n --name -N --notes -r --ref -m --milestone", Reads: "-F --notes-file"},
		{Name: "delete", Op: action.Send, Note: "deletes a release", Operands: Target},
	}},
	{Name: "label milestone schedule", Op: action.Send, Note: "changes the project on the forge", Operands: Target, Sub: []Program{
		{Name: "list ls", Code: forgeRead, Values: glabPage + " -g --group"},
	}},
	{Name: "auth", Op: action.Change, Note: "changes the login to the forge", Sub: []Program{
		{Name: "status", Code: forgeAuth, Switches: "-a --all -t --show-token", Values: "--hostname"},
	}},
	{Name: "snippet", Sub: []Program{
		{Name: "create new", Op: action.Send, Note: "publishes a snippet", Code: forgeUpload, Values: "-t --title -d --description -f --filename -v --visibility"},
	}},
	{Name: "version"},
	{Name: "variable var securefile token", Op: action.Change, Note: "prints or changes the project's secrets", Operands: Target},
	{Name: "ssh-key gpg-key deploy-key", Op: action.Send, Note: "works on the keys of the account or project", Operands: Target},
	{Name: "alias config", Op: action.Change, Note: "changes, or prints, the client's settings", Operands: Target},
}
