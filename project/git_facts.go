package project

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"automode/action"
	"automode/pathguard"
)

const (
	gitFactsTime = 3 * time.Second
	// maxGitFacts is the number of effects that are looked into.
	maxGitFacts = 12
	// namesShown is the number of files named in one fact.
	namesShown = 5
)

// GitFacts returns, in one plain line each, the current branch, where each push goes, and the
// uncommitted, untracked or unpushed work that each effect would lose. It takes at most 3 seconds.
func (p *Project) GitFacts(ctx context.Context, effects []action.Effect) []string {
	ctx, stop := context.WithTimeout(ctx, gitFactsTime)
	defer stop()
	var facts []string
	add := func(fact string) {
		if fact != "" && !slices.Contains(facts, fact) {
			facts = append(facts, fact)
		}
	}
	looked := 0
	for _, e := range effects {
		if e.Op == action.Send || e.Op == action.Change {
			add(p.Repository(cmp.Or(e.Path.Real, p.Root)).branchFact())
		}
		if !mayLoseWork(e) {
			continue
		}
		if looked++; looked > maxGitFacts {
			continue
		}
		if e.Op != action.Push && e.Op != action.Discard {
			add(p.fileLoss(ctx, e.Path))
			continue
		}
		repo := p.Repository(e.Path.Real)
		add(repo.branchFact())
		switch {
		case repo == nil:
		case e.Op == action.Push:
			for _, fact := range repo.pushFacts(ctx, strings.Fields(e.Target)) {
				add(fact)
			}
		default:
			add(repo.discardLoss(ctx, e))
		}
	}
	if looked > maxGitFacts {
		add(fmt.Sprintf("%d more paths were not checked for work that would be lost.", looked-maxGitFacts))
	}
	return facts
}

func mayLoseWork(e action.Effect) bool {
	switch e.Op {
	case action.Push, action.Discard:
		return e.Path.Known()
	case action.Delete, action.Replace, action.Move, action.Link:
		return e.Path.Known() && e.Path.Exists && e.Path.Area != action.Stream && e.Path.Area != action.Disk
	default:
		return false
	}
}

func (r *Repository) branchFact() string {
	switch {
	case r == nil:
		return ""
	case r.Branch() == "":
		return fmt.Sprintf("No branch is checked out in %q.", r.Dir())
	default:
		return fmt.Sprintf("The current branch in %q is %q.", r.Dir(), r.Branch())
	}
}

// fileLoss says what git could not bring back if file were removed or overwritten.
func (p *Project) fileLoss(ctx context.Context, file action.Path) string {
	dir := pathguard.Parent(file.Real)
	if file.IsDir {
		dir = file.Real
	}
	repo := p.Repository(dir)
	switch {
	case repo == nil:
		return fmt.Sprintf("%q is in no git repository, so git could not restore it.", file.Real)
	case repo.WorkTree == "" || action.Within(file.Real, repo.GitDir):
		return fmt.Sprintf("%q is a repository's own data. %s", file.Real, repo.unpushed(ctx, "--all"))
	case repo.WorkTree == file.Real:
		return repo.workAt(ctx, file.Real, changed|untracked|ignored) + " It is a whole repository. " + repo.unpushed(ctx, "--all")
	default:
		return repo.workAt(ctx, file.Real, changed|untracked|ignored)
	}
}

func (r *Repository) discardLoss(ctx context.Context, e action.Effect) string {
	switch e.Target {
	case action.LosesUncommitted:
		return r.workAt(ctx, e.Path.Real, changed)
	case action.LosesUntracked:
		return r.workAt(ctx, e.Path.Real, untracked)
	case action.LosesIgnored:
		return r.workAt(ctx, e.Path.Real, untracked|ignored)
	case action.LosesStash:
		out, _, err := r.run(ctx, "rev-list", "--count", "--walk-reflogs", "--ignore-missing", "refs/stash", "--")
		if err != nil {
			return fmt.Sprintf("The stash could not be checked: %v.", err)
		}
		return "Entries in the stash: " + strings.TrimSpace(out) + "."
	case action.LosesCommits:
		return r.unpushed(ctx, "HEAD")
	}
	branch := strings.TrimPrefix(e.Target, action.LosesBranch)
	count, err := r.countCommits(ctx, "refs/heads/"+branch, "--not", "--exclude="+branch, "--branches", "--remotes")
	if err != nil {
		return fmt.Sprintf("The branch %q could not be checked, or does not exist: %v.", branch, err)
	}
	return fmt.Sprintf("The branch %q has %s on no other branch and no remote.", branch, counted(count, "commit"))
}

func (r *Repository) countCommits(ctx context.Context, revisions ...string) (int, error) {
	out, _, err := r.run(ctx, slices.Concat([]string{"rev-list", "--count"}, revisions, []string{"--"})...)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(out))
}

func (r *Repository) unpushed(ctx context.Context, tips string) string {
	holder := "The current branch"
	if tips != "HEAD" {
		holder = "The repository"
	}
	count, err := r.countCommits(ctx, tips, "--not", "--remotes")
	if err != nil {
		return fmt.Sprintf("%s could not be checked for unpushed commits: %v.", holder, err)
	}
	return fmt.Sprintf("%s has %s on no remote.", holder, counted(count, "commit"))
}

// workKinds is a set of the sorts of file that no commit holds.
type workKinds uint8

const (
	changed workKinds = 1 << iota
	untracked
	ignored
)

// workAt describes the files of the wanted kinds at or beneath a real path.
func (r *Repository) workAt(ctx context.Context, realPath string, wanted workKinds) string {
	name, _ := r.relative(realPath)
	args := []string{"status", "--porcelain", "-z", "--no-renames", "--ignore-submodules=dirty", "--untracked-files=all"}
	if wanted&ignored != 0 {
		args = append(args, "--ignored=matching")
	}
	options, err := r.withoutFilters(ctx)
	out, cut := "", false
	if err == nil {
		out, cut, err = r.run(ctx, slices.Concat(options, args, []string{"--", cmp.Or(name, ".")})...)
	}
	if err != nil {
		return fmt.Sprintf("%q could not be checked for uncommitted work: %v.", realPath, err)
	}
	files := map[workKinds][]string{}
	for entry := range strings.SplitSeq(out, "\x00") {
		switch {
		case len(entry) < 4:
		case entry[0] == '?':
			files[untracked] = append(files[untracked], entry[3:])
		case entry[0] == '!':
			files[ignored] = append(files[ignored], entry[3:])
		default:
			files[changed] = append(files[changed], entry[3:])
		}
	}
	if len(files[ignored]) == 0 && wanted&ignored != 0 && r.project.gitIgnores(realPath, false) {
		files[ignored] = []string{name} // git says nothing of a file deep in an ignored directory
	}
	var found, absent []string
	for bit, noun := range [...]string{"changed, uncommitted file", "untracked file", "git-ignored path"} {
		switch kind := workKinds(1 << bit); {
		case wanted&kind == 0:
		case len(files[kind]) == 0:
			absent = append(absent, "no "+noun+"s")
		default:
			found = append(found, counted(len(files[kind]), noun)+" ("+sampleOf(files[kind])+")")
		}
	}
	switch {
	case cut:
		return fmt.Sprintf("At %q, git could not restore at least %s.", realPath, strings.Join(found, " and "))
	case len(found) > 0:
		return fmt.Sprintf("At %q, git could not restore %s.", realPath, strings.Join(found, " and "))
	default:
		return fmt.Sprintf("At %q there are %s.", realPath, strings.Join(absent, " and "))
	}
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

func sampleOf(names []string) string {
	var quoted []string
	for _, name := range names[:min(len(names), namesShown)] {
		quoted = append(quoted, fmt.Sprintf("%.120q", name))
	}
	if len(names) > namesShown {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
