package project

import (
	"os"
	"slices"
	"strings"

	"automode/action"
	"automode/pathguard"
)

// maxGitFile bounds the small files of git's that are read whole: config, HEAD, .gitignore.
const maxGitFile = 4 << 20

// gitCache is what a Project remembers about git.
type gitCache struct {
	// repositories holds, by real directory, the repository that git would find there, or nil.
	repositories map[string]*Repository
	ignoreDirs   map[string]*ignoreDir
	userConfig   *gitConfig
}

// Repository is a git repository, read without running git. Its paths are real.
type Repository struct {
	// WorkTree is empty for a bare repository.
	WorkTree string
	// GitDir holds HEAD and the index. CommonDir holds the rest, and is the same for all worktrees.
	GitDir, CommonDir string

	project *Project
	head    string
	own     *gitConfig
	tracked *trackedNames
	// submodules is nil until they have been looked for.
	submodules []string
	// nearestTags holds the answers of NearestTag.
	nearestTags map[bool]string
}

// Repository returns the repository that git would use in the real directory dir, or nil.
func (p *Project) Repository(dir string) *Repository {
	if dir == "" {
		return nil
	}
	repo, seen := p.git.repositories[dir]
	if seen {
		return repo
	}
	if repo = p.workTreeAt(dir); repo == nil {
		repo = p.openGitDir(dir, "")
	}
	if above := pathguard.Parent(dir); repo == nil && above != dir {
		repo = p.Repository(above)
	}
	if p.git.repositories == nil {
		p.git.repositories = map[string]*Repository{}
	}
	p.git.repositories[dir] = repo
	return repo
}

// workTreeAt returns the repository whose .git is directly in dir, or nil.
func (p *Project) workTreeAt(dir string) *Repository {
	dotGit := inDir(dir, ".git")
	info, err := os.Lstat(dotGit)
	if err != nil {
		return nil
	}
	if !info.IsDir() {
		if target, ok := strings.CutPrefix(readLine(dotGit), "gitdir: "); ok {
			dotGit = target
		}
		dotGit = p.guard.Real(dir, dotGit)
	}
	return p.openGitDir(dotGit, dir)
}

// openGitDir applies git's own test of whether a directory is a repository.
func (p *Project) openGitDir(gitDir, workTree string) *Repository {
	if gitDir == "" {
		return nil
	}
	head := readLine(inDir(gitDir, "HEAD"))
	if target, err := os.Readlink(inDir(gitDir, "HEAD")); err == nil {
		head = "ref: " + target
	}
	ref, symbolic := strings.CutPrefix(head, "ref:")
	ref = strings.TrimSpace(ref)
	if symbolic && !strings.HasPrefix(ref, "refs/") || !symbolic && (len(head) < 40 || strings.Trim(head[:40], "0123456789abcdefABCDEF") != "") {
		return nil
	}
	repo := &Repository{WorkTree: workTree, GitDir: gitDir, CommonDir: gitDir, project: p, head: ref}
	if common := readLine(inDir(gitDir, "commondir")); common != "" {
		repo.CommonDir = p.guard.Real(gitDir, common)
	}
	for _, name := range [...]string{"objects", "refs"} {
		if _, err := os.Stat(inDir(repo.CommonDir, name)); err != nil {
			return nil
		}
	}
	return repo
}

// Owns reports whether repo is the project's repository or a worktree of it in the workspace. A
// project that is no repository owns those inside it.
func (p *Project) Owns(repo *Repository) bool {
	if repo == nil || repo.WorkTree == "" || p.Root == "" {
		return false
	}
	own := p.Repository(p.Root)
	if own == nil || own.WorkTree != p.Root {
		return action.Within(repo.WorkTree, p.Root)
	}
	return own == repo || own.CommonDir == repo.CommonDir && p.guard.Resolve("", repo.WorkTree).Area == action.Workspace
}

// Branch returns the branch that is checked out, or "" if none is.
func (r *Repository) Branch() string {
	branch, ok := strings.CutPrefix(r.head, "refs/heads/")
	if !ok || branch == ".invalid" { // a reftable keeps HEAD elsewhere
		return ""
	}
	return branch
}

// Remotes returns, by name, the URL that each remote of the project's repository is pushed to.
func (p *Project) Remotes() map[string]string { return p.Repository(p.Root).Remotes() }

// Remotes returns, by name, the URL that each remote is pushed to, without credentials. r may be nil.
func (r *Repository) Remotes() map[string]string {
	remotes := map[string]string{}
	if r == nil {
		return remotes
	}
	for _, variable := range [...]string{"url", "pushurl"} {
		for _, setting := range r.config().settings {
			if setting.section == "remote" && setting.name == variable {
				remotes[setting.subsection] = WithoutCredentials(setting.value)
			}
		}
	}
	return remotes
}

// FetchesOnlyTrackingRefs reports whether no remote is set to overwrite local branches or tags.
func (r *Repository) FetchesOnlyTrackingRefs() bool {
	for _, setting := range r.config().settings {
		_, local, _ := strings.Cut(setting.value, ":")
		if setting.section == "remote" && setting.name == "fetch" && local != "" && !strings.HasPrefix(local, "refs/remotes/") {
			return false
		}
		if setting.name == "prunetags" && setting.isTrue() {
			return false
		}
	}
	return true
}

// WithoutCredentials removes a password or token from a URL.
func WithoutCredentials(url string) string {
	scheme, rest, _ := strings.Cut(url, "://")
	authority, _, _ := strings.Cut(rest, "/")
	if at := strings.LastIndexByte(authority, '@'); at >= 0 && pathguard.HasURLCredential(url) {
		return scheme + "://" + rest[at+1:]
	}
	return url
}

// HookDirs returns the directories in which git may look for hooks.
func (r *Repository) HookDirs() []string {
	dirs := []string{inDir(r.CommonDir, "hooks")}
	for _, setting := range r.allSettings() {
		if !setting.is("core", "hookspath") {
			continue
		}
		if !setting.conditional {
			dirs = dirs[:0]
		}
		dirs = append(dirs, r.project.configPath(r.Dir(), setting.value))
	}
	return dirs
}

// IsGitHook reports whether the project's repository would run the file as a hook, wherever
// core.hooksPath has put those. It reads the config only for a file that is named like one.
func (p *Project) IsGitHook(realPath string) bool {
	name := strings.ToLower(realPath[strings.LastIndexByte(realPath, '/')+1:])
	stage, _, _ := strings.Cut(name, "-")
	if strings.Contains(name, ".") || !isOneOf(stage, "pre post prepare commit applypatch reference") {
		return false
	}
	repo := p.Repository(p.Root)
	return repo != nil && slices.ContainsFunc(repo.HookDirs(), func(dir string) bool {
		return p.guard.Resolve("", dir).Real == pathguard.Parent(realPath)
	})
}

// HasLooseRef reports whether name is a branch or tag with a file of its own, which a packed one lacks.
func (r *Repository) HasLooseRef(name string) bool {
	return !strings.Contains("/"+name, "/.") && slices.ContainsFunc([]string{"heads/", "remotes/", "tags/"}, func(kind string) bool {
		return len(readLine(inDir(r.CommonDir, "refs/"+kind+name))) >= 40
	})
}

// GitAlias returns what the alias name stands for in the real directory dir, or "".
func (p *Project) GitAlias(dir, name string) string {
	for _, setting := range slices.Backward(p.settingsIn(dir)) {
		if setting.is("alias", strings.ToLower(name)) {
			return setting.value
		}
	}
	return ""
}

// Dir is the top of the work tree, or the repository itself if it is bare.
func (r *Repository) Dir() string {
	if r.WorkTree == "" {
		return r.GitDir
	}
	return r.WorkTree
}

// relative returns a real path as git names it, which is "" for the top of the work tree.
func (r *Repository) relative(realPath string) (string, bool) {
	if !action.Within(realPath, r.WorkTree) {
		return "", false
	}
	return strings.TrimPrefix(realPath[len(r.WorkTree):], "/"), true
}

func readLine(file string) string {
	text, _ := pathguard.ReadFile(file, maxGitFile)
	return strings.TrimRight(string(text), "\r\n")
}

func inDir(dir, name string) string { return strings.TrimSuffix(dir, "/") + "/" + name }
