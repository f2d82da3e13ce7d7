package project

import (
	"os"
	"path"
	"slices"
	"strings"

	"automode/action"
	"automode/pathguard"
)

// ignoreDir is what decides whether the entries of one directory are ignored.
type ignoreDir struct {
	repo *Repository
	// files are the ignore files in force, the weakest first.
	files []ignoreFile
	// excluded says that the directory itself is, which no rule can undo for what lies in it.
	excluded bool
	// overridden caches whether a search tool's own ignore file takes anything back.
	overridden *bool
}

// ignoreFile is the rules that apply beneath dir.
type ignoreFile struct {
	dir   string
	rules []ignoreRule
}

// Ignored reports whether git ignores the file at a real path. A tracked file is never ignored, nor
// is one that a .ignore or .rgignore file may bring back into a search.
func (p *Project) Ignored(path string, isDir bool) bool {
	dir := pathguard.Parent(path)
	return p.gitIgnores(path, isDir) && !p.searchOverrides(dir)
}

func (p *Project) gitIgnores(path string, isDir bool) bool {
	dir := p.ignoreDir(pathguard.Parent(path))
	return dir.excludes(path, isDir) && !dir.repo.MayTrack(path)
}

func (d *ignoreDir) excludes(realPath string, isDir bool) bool {
	if d.excluded {
		return true
	}
	for _, file := range slices.Backward(d.files) {
		name := strings.TrimPrefix(realPath[len(file.dir):], "/")
		base := path.Base(name)
		for _, rule := range slices.Backward(file.rules) {
			if rule.matches(name, base, isDir) {
				return !rule.negated
			}
		}
	}
	return false
}

func (p *Project) ignoreDir(dir string) *ignoreDir {
	if known := p.git.ignoreDirs[dir]; known != nil {
		return known
	}
	d := &ignoreDir{}
	if repo := p.workTreeAt(dir); repo != nil {
		d.repo = repo
		d.read(dir, repo.excludesFile())
		d.read(dir, inDir(repo.CommonDir, "info/exclude"))
	} else if above := pathguard.Parent(dir); above != dir {
		outer := p.ignoreDir(above)
		d.repo, d.files, d.excluded = outer.repo, slices.Clip(outer.files), outer.excludes(dir, true)
	}
	if d.repo != nil && !d.excluded {
		// Git does not follow a .gitignore that is a link.
		if info, err := os.Lstat(inDir(dir, ".gitignore")); err == nil && info.Mode().IsRegular() {
			d.read(dir, inDir(dir, ".gitignore"))
		}
	}
	if p.git.ignoreDirs == nil {
		p.git.ignoreDirs = map[string]*ignoreDir{}
	}
	p.git.ignoreDirs[dir] = d
	return d
}

func (d *ignoreDir) read(dir, file string) {
	if text, err := pathguard.ReadFile(file, maxGitFile); err == nil {
		d.files = append(d.files, ignoreFile{dir, parseIgnoreRules(string(text))})
	}
}

func (r *Repository) excludesFile() string {
	for _, setting := range slices.Backward(r.allSettings()) {
		if setting.is("core", "excludesfile") && !setting.conditional {
			return r.project.configPath(r.WorkTree, setting.value)
		}
	}
	return r.project.guard.Machine().Home + "/.config/git/ignore"
}

// searchOverrides reports whether, in dir or above, ripgrep and its like would find a negated rule
// that outranks git's.
func (p *Project) searchOverrides(dir string) bool {
	d := p.ignoreDir(dir)
	if d.overridden == nil {
		above := pathguard.Parent(dir)
		overridden := above != dir && p.searchOverrides(above)
		for _, name := range [...]string{".ignore", ".rgignore"} {
			text, _ := pathguard.ReadFile(inDir(dir, name), maxGitFile)
			overridden = overridden || slices.ContainsFunc(parseIgnoreRules(string(text)), func(rule ignoreRule) bool { return rule.negated })
		}
		d.overridden = &overridden
	}
	return *d.overridden
}

// Names that only tools give to what they make, and can make again.
const (
	outputDirs = `node_modules dist build out target obj coverage htmlcov __pycache__ .pytest_cache .mypy_cache .ruff_cache
		.tox .nox .venv venv .eggs .next .nuxt .output .svelte-kit .astro .angular .turbo .vite .parcel-cache .docusaurus
		.nyc_output storybook-static playwright-report test-results .gradle .build _build _site .dart_tool .zig-cache
		zig-out CMakeFiles cmake-build-debug cmake-build-release DerivedData`
	outputFiles      = `.coverage coverage.out coverage.xml cover.out lcov.info .eslintcache .stylelintcache .DS_Store`
	outputExtensions = `.pyc .pyo .o .class .tsbuildinfo`
)

// NamesCaches reports whether a glob is one by which people search for scattered build output.
func NamesCaches(glob string) bool {
	return isOneOf(glob, "__pycache__ .pytest_cache .mypy_cache .ruff_cache *.egg-info *.pyc *.pyo *.o *.class *.tsbuildinfo")
}

// IsBuildOutput reports whether file is, or lies in, something that builds are well known to make, in
// the workspace, that git ignores and that holds nothing tracked and no repository of its own.
func (p *Project) IsBuildOutput(file action.Path) bool {
	if file.Area != action.Workspace {
		return false
	}
	repo := p.ignoreDir(pathguard.Parent(file.Real)).repo
	if repo == nil || p.workTreeAt(file.Real) != nil {
		return false
	}
	// A name that is not on disk may stand for either: rm -rf dist is harmless when dist is not there.
	mayBeDir, mayBeFile := file.IsDir || !file.Exists, !file.IsDir
	for at := file.Real; len(at) > len(repo.WorkTree); at, mayBeDir, mayBeFile = pathguard.Parent(at), true, false {
		base := path.Base(at)
		if mayBeDir && (isOneOf(base, outputDirs) || strings.HasSuffix(base, ".egg-info")) && p.gitIgnores(at, true) {
			return true
		}
		if mayBeFile && (isOneOf(base, outputFiles) || isOneOf(path.Ext(base), outputExtensions)) && p.gitIgnores(at, false) {
			return true
		}
	}
	return false
}
