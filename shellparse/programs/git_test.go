package programs

import (
	"maps"
	"strings"
	"testing"
)

// gitProject is a repository with one remote, and more files.
func gitProject(more files) files {
	all := files{
		".git/HEAD": "ref: refs/heads/main\n", ".git/objects/": "", ".git/refs/heads/docs": "0123456789012345678901234567890123456789\n",
		".git/config": "[remote \"origin\"]\nurl = git@example.com:team/app\n[alias]\nup = p -f\np = push\nwipe = !rm -rf x\n",
		"src/a.go":    "", "docs/a.md": "",
	}
	maps.Copy(all, more)
	return all
}

func TestGitReads(t *testing.T) {
	expect(t, gitProject(files{"../other/a": ""}), `
		git status -sb --porcelain=v2 =>
		git --no-pager -C src log -5 --oneline --format='%h %s' --since yesterday main..HEAD -- .env =>
		git diff --stat HEAD~$N -- .env =>
		git show -s --format=%H =>
		git branch -avv --contains HEAD =>
		git branch --list 'fix/*' =>
		git tag -l --sort=-v:refname 'v*' =>
		git rev-parse --abbrev-ref "$X" =>
		git remote -v =>
		git config --get user.name =>
		git stash list =>
		git worktree list =>
		git clean -nd =>
		git commit --help =>
		git -c color.ui=never -c core.pager=cat status =>
		git rev-parse --show-toplevel => prints ROOT
		git merge-base main HEAD => prints 1
		git diff => read ROOT/**(tracked)
		git diff --stat -p main...HEAD => read ROOT/**(tracked)
		git status -v => read ROOT/**(tracked)
		git log -p -- src docs/a.md => read docs/a.md; read src/**(tracked)
		git log -p --full-diff docs/a.md => read docs/a.md; read ROOT/**(tracked)
		git diff -- 'src/*.pem' => read src/*.pem; read src/**(tracked)
		git diff -- ':!src' => read ROOT/**(tracked)
		git diff .env => read .env
		git log -L 1,5:.env => read .env
		git blame -L 1,2 .env => read .env
		git show HEAD:.env => read ROOT/.env
		git show --stat 'HEAD@{10:00}:.env' => read ROOT/.env
		git -C src show :0:./.env => read ROOT/src/./.env
		git show "origin/$X" => read ?origin/$X
		git cat-file -p main:.env => read ROOT/.env
		git diff --no-index src docs/a.md => read src/**; read docs/a.md
		git diff src ../other => read src/**; read ../other/**
		git stash show -p => read ROOT/**(-ignored !.git/)
		git grep -n TODO => read ./**(-ignored !.git/)
		git grep -e TODO main -- '*.go' src => read ./**(-ignored *.go !.git/); read src/**(-ignored !.git/)
		git grep --no-index TODO => read ./**
		git config -f ../.netrc -l => read ../.netrc`)
}

func TestGitThatIsNotUnderstood(t *testing.T) {
	expect(t, gitProject(files{"evil/HEAD": "ref: refs/heads/x", "half/HEAD": "x"}), `
		git log --outp=x => opaque
		git log --ext-diff => opaque
		git log "$X" => opaque
		git -p log => opaque
		git --exec-path=x status => opaque
		git --git-dir x status => opaque
		git -c include.path=x status => opaque
		git -c "$X" status => opaque
		git -C "$X" status => opaque
		git -C half status => opaque
		git -c core.fsmonitor='touch x' status => opaque; inline touch x
		git -c alias.x='!touch x' x => opaque; inline touch x "$@"
		git wipe => opaque; inline rm -rf x "$@"
		git grep -Ovim x => opaque; read ./**(-ignored !.git/); inline vim
		git fetch --upload-pack='touch x' => opaque; fetch; inline touch x
		git submodule foreach 'git clean -fdx' => opaque; inline git clean -fdx
		git rebase -x 'make' main => opaque; discard ROOT commits; inline make
		git commit => opaque
		git add -p => opaque`)
	expect(t, gitProject(files{".git/config": "[core]\nfsmonitor = ./x"}), `
		git status => opaque
		git log --help => opaque
		git add src => opaque
		git --version =>`)
	expect(t, gitProject(files{".git/config": "[core]\nsshCommand = ./x"}), `
		git status =>
		git fetch => opaque; fetch`)
	expect(t, gitProject(files{".git/hooks/post-index-change": ""}), `git status => opaque`)
}

func TestGitKeepsCredentials(t *testing.T) {
	expect(t, gitProject(files{".git/config": "[remote \"origin\"]\nurl = https://dev:hunter2@example.com/app"}), `
		git remote =>
		git config user.name =>
		git remote -v => opaque; read ROOT/.git/config
		git remote get-url origin => opaque; read ROOT/.git/config
		git config --list => opaque; read ROOT/.git/config
		git config get Remote.origin.URL => opaque; read ROOT/.git/config`)
	expect(t, gitProject(files{".env": "A=1", ".env.local": "A=1", ".gitignore": "*.local"}), `
		git add -A => routine git add; read ROOT/.env
		git add -u => routine git add
		git add -f src => routine git add; read src/**(!.git/)`)
}

func TestGitRoutine(t *testing.T) {
	expect(t, gitProject(nil), `
		git add -A => routine git add
		git add src/a.go => routine git add; read src/a.go
		git commit -qam "$X" => routine git commit
		git commit -F - => routine git commit
		git -c user.name=Dev commit --fixup HEAD => routine git commit
		git fetch --all --prune => routine git fetch; fetch
		git fetch origin pull/1/head:review => routine git fetch; fetch origin
		git pull --ff-only => routine git pull; fetch
		git switch -c fix => routine git switch
		git checkout -b fix origin/main => routine git checkout
		git checkout docs => routine git checkout
		git checkout v1.2 => routine git checkout
		git branch fix => routine git branch
		git tag -a v1 -m One => routine git tag
		git restore src --staged => routine git restore
		git reset HEAD src => routine git reset
		git mv src/a.go docs => routine git mv; move docs/a.go from src/a.go`)
}

func TestGitHooksAreJudgedAsTasks(t *testing.T) {
	expect(t, gitProject(files{
		".git/hooks/pre-commit":    "#!/bin/sh\nmake lint",
		".git/hooks/post-checkout": "#!/usr/bin/env python3\n",
		".git/hooks/post-merge":    "#!/bin/sh\ncall_lefthook run \"post-merge\" \"$@\"",
	}), `
		git add src => routine git add
		git commit -m x => routine git commit; run ROOT; body #!/bin/sh\nmake lint
		git switch -c x => routine git switch; run ROOT
		git merge --ff-only x => routine git merge; run ROOT; body lefthook run post-merge`)
	expect(t, gitProject(files{".git/config": "[core]\nhooksPath = .husky/_", ".husky/pre-commit": "npm test"}), `
		git commit -m x => routine git commit; run ROOT; body npm test`)
}

func TestGitEffects(t *testing.T) {
	expect(t, gitProject(files{"nested/.git/HEAD": "ref: refs/heads/x", "nested/.git/objects/": "", "nested/.git/refs/": ""}), `
		git -C nested commit -m x => change ROOT/nested
		git log -5 --output=../.profile => replace ../.profile
		git commit --amend --no-edit => change ROOT; discard ROOT commits
		git commit -nm x => change
		git -c core.hooksPath=/dev/null commit -m x => change
		git fetch https://example.org/x => fetch https://example.org/x
		git fetch origin +main:main => fetch origin; change ROOT
		git pull => fetch; change ROOT
		git merge --abort => discard ROOT uncommitted
		git checkout . => discard . uncommitted
		git checkout src => discard src uncommitted
		git checkout '*.go' => discard . uncommitted
		git checkout main -- src/a.go => discard src/a.go uncommitted; edit src/a.go
		git checkout -f main => discard ROOT uncommitted
		git switch -C main => discard ROOT branch main
		git restore -SW src => discard src uncommitted
		git reset --hard origin/main => discard ROOT uncommitted; discard ROOT commits
		git reset --soft HEAD~1 => discard ROOT commits
		git clean -fd => discard . untracked
		git clean -fdx src => discard src ignored
		git stash => change ROOT
		git stash drop => discard ROOT stash
		git branch -vD old => change ROOT; discard ROOT branch old
		git branch -f main HEAD~1 => discard ROOT branch main
		git tag -d v1 => change ROOT
		git reflog expire --expire=now --all => discard ROOT commits
		git symbolic-ref HEAD refs/heads/x => change ROOT
		git rm -r src => change ROOT; delete src/**
		git apply fix.patch => read fix.patch; edit ?the files that the patch names; change ROOT
		git config user.name Dev => change ROOT
		git config --unset user.name => change ROOT
		git remote set-url origin x => change origin x
		git push => push ROOT
		git push -u origin HEAD:main => push ROOT origin HEAD:main
		git push -d origin old => push ROOT origin :old
		git push https://dev:hunter2@example.org/x => push ROOT https://example.org/x
		git clone git@example.org:team/lib.git => fetch git@example.org:team/lib.git; mkdir lib`)
}

func TestGitSpellings(t *testing.T) {
	world, root := newWorld(t, gitProject(nil))
	for source, want := range map[string]string{
		"git -C . -c a.b=c --no-pager push -f": "git push -f",
		"/usr/bin/git --git-dir=x push":        "git push",
		"git --work-tree x push":               "git push",
		"git up origin":                        "git push -f origin",
		"gh -R team/app pr merge 1":            "gh pr merge 1 -R team/app",
		"gh pr --repo=team/app merge":          "gh pr merge --repo=team/app",
	} {
		spellings := describeText(t, world, root, source).Spellings
		if len(spellings) == 0 || strings.Join(spellings[len(spellings)-1], " ") != want {
			t.Errorf("%s is also spelt %q, want %s", source, spellings, want)
		}
	}
}
