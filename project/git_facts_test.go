package project

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"automode/action"
)

func TestGitFacts(t *testing.T) {
	r := newScratchRepo(t)
	r.commit("src/a.go", "1", "docs/a.md", "1", ".gitignore", "data/\n")
	r.git("remote", "add", "origin", "https://dev:hunter2@example.com/app.git")
	r.git("update-ref", "refs/remotes/origin/main", "HEAD")
	r.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/main")
	r.git("switch", "-qc", "spike")
	r.commit("spike", "1")
	r.git("switch", "-q", "main")
	r.commit("api/.env", "A=1")
	r.write("src/a.go", "stashed")
	r.git("stash", "-q")
	r.write("src/a.go", "changed", "src/new\nline.go", "", "data/deep/survey.csv", "", "../loose", "")

	for _, test := range []struct {
		op                 action.Op
		name, target, want string
	}{
		{action.Discard, ".", action.LosesUncommitted, `git could not restore 1 changed, uncommitted file ("src/a.go").`},
		{action.Discard, ".", action.LosesUncommitted, `The current branch in "ROOT" is "main".`},
		{action.Discard, "docs", action.LosesUncommitted, `At "ROOT/docs" there are no changed, uncommitted files.`},
		{action.Discard, ".", action.LosesUntracked, `restore 1 untracked file ("src/new\nline.go").`},
		{action.Discard, ".", action.LosesIgnored, `and 1 git-ignored path ("data/").`},
		{action.Discard, ".", action.LosesStash, "Entries in the stash: 1."},
		{action.Discard, ".", action.LosesCommits, "The current branch has 1 commit on no remote."},
		{action.Discard, ".", action.LosesBranch + "spike", `"spike" has 1 commit on no other branch and no remote.`},
		{action.Discard, ".", action.LosesBranch + "--output=x", "could not be checked, or does not exist"},
		{action.Delete, "src", "", `1 changed, uncommitted file ("src/a.go") and 1 untracked file`},
		{action.Delete, "data/deep/survey.csv", "", "git could not restore 1 git-ignored path"},
		{action.Replace, "docs/a.md", "", "there are no changed, uncommitted files and no untracked files"},
		{action.Delete, ".", "", "It is a whole repository."},
		{action.Delete, ".git", "", "is a repository's own data."},
		{action.Delete, "../loose", "", "is in no git repository"},
		{action.Push, ".", "", `the remote "origin", at "https://example.com/app.git". Its default branch is "main".`},
		{action.Push, ".", "origin +spike:main", `It adds 1 commit to "main" there. As last fetched, that branch has 0 commits`},
		{action.Push, ".", "origin main", `The unpushed commits hold 1 secret file ("api/.env").`},
		{action.Push, ".", "origin spike", `It updates "spike" there, which is new`},
		{action.Push, ".", "origin :old", `It deletes "old" there.`},
		{action.Push, ".", "origin --output=x", `The push goes to the remote "origin"`},
		{action.Push, ".", "https://example.org/x", "which is not one of the repository's remotes"},
	} {
		if got := r.facts(test.op, test.name, test.target); !strings.Contains(got, test.want) || strings.Contains(got, "hunter2") {
			t.Errorf("%s %s %s:\n%s\nlacks %s", test.op, test.name, test.target, got, test.want)
		}
	}
	if _, err := os.Stat(r.dir + "/x"); err == nil {
		t.Error("a name from the call was taken for an option")
	}
}

func TestGitFactsRunNothingThatTheRepositoryChose(t *testing.T) {
	for name, config := range map[string]string{
		"monitor":        "[core]\nfsmonitor = PROGRAM",
		"clean filter":   "[filter \"x\"]\nclean = PROGRAM\nrequired",
		"process filter": "[filter \"x\"]\nprocess = PROGRAM",
		"odd filter":     "[filter \"y=z\"]\nclean = PROGRAM",
		"user's filter":  "[filter \"x\"]\nclean = PROGRAM",
		"hooks":          "[core]\nhooksPath = hooks",
	} {
		t.Run(name, func(t *testing.T) {
			r := newScratchRepo(t)
			mark := r.home + "/ran"
			r.commit("a", "1", "b", "1", "c", "1", ".gitattributes", "a filter=x\nb filter=y=z\n", "hooks/"+IndexHook, "#!/bin/sh\n: >'"+mark+"'\n")
			r.git("config", "include.path", "more")
			file := ".git/more"
			if name == "user's filter" {
				file = "../.gitconfig"
			}
			r.write(file, strings.ReplaceAll(config, "PROGRAM", "hooks/"+IndexHook), "a", "2", "b", "2")
			r.must(os.Chtimes(r.dir+"/c", time.Time{}, time.Unix(1, 0))) // so that git would refresh its index

			facts := r.facts(action.Discard, ".", action.LosesUncommitted) + r.facts(action.Delete, ".", "") + r.facts(action.Push, ".", "")
			if _, err := os.Stat(mark); err == nil {
				t.Fatal("the program ran")
			}
			if !strings.Contains(facts, `2 changed, uncommitted files ("a", "b")`) && name != "odd filter" {
				t.Errorf("the facts lack the changes:\n%s", facts)
			}
			_ = r.command("status").Run() // it may fail, as the program is no real filter
			if _, err := os.Stat(mark); err != nil {
				t.Error("git status does not run the program either, so this proves nothing")
			}
		})
	}
}

func TestGitFactsKeepTheDeadline(t *testing.T) {
	r := newScratchRepo(t)
	p := r.open()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	effects := make([]action.Effect, maxGitFacts+2)
	for i := range effects {
		effects[i] = action.Effect{Op: action.Discard, Path: p.guard.Resolve("", r.dir), Target: action.LosesUncommitted}
	}
	got := strings.Join(p.GitFacts(ctx, effects), "\n")
	if !strings.Contains(got, "could not be checked") || !strings.Contains(got, "2 more paths were not checked") {
		t.Errorf("got %s", got)
	}
}
