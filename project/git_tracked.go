package project

import (
	"bytes"
	"hash/maphash"
	"os"
	"slices"
	"strings"

	"automode/action"
	"automode/pathguard"
)

const (
	// quickIndex is the size, about 10,000 files, up to which an index is read on every git call.
	quickIndex  = 1 << 20
	gitlinkMode = 0o160000
	// searchesBeforeSort is the number of questions after which sorting pays.
	searchesBeforeSort = 32
)

// trackedNames holds the hashes of the files that git tracks, and of the directories above them. A
// collision can only make a file look tracked.
type trackedNames struct {
	seed   maphash.Seed
	hashes []uint64
	// sparse are the directories that a sparse index names in place of their files.
	sparse   []string
	searches int
	err      error
}

// MayTrack reports whether git tracks the file at a real path, or any beneath it. It also says so
// where it cannot tell.
func (r *Repository) MayTrack(realPath string) bool {
	name, inside := r.relative(realPath)
	if !inside {
		return false
	}
	if r.tracked == nil {
		r.tracked = r.readTracked()
	}
	if r.ignoresCase() {
		name = strings.ToLower(name)
	}
	return name == "" || r.tracked.err != nil || r.tracked.has(name)
}

func (r *Repository) ignoresCase() bool { return r.setting("core", "ignorecase").isTrue() }

func (r *Repository) readTracked() *trackedNames {
	t, folds := &trackedNames{seed: maphash.MakeSeed()}, r.ignoresCase()
	var lastDir []byte
	t.err = r.scanIndex(maxIndex, func(entry indexEntry) {
		name := entry.name
		if folds {
			name = bytes.ToLower(name)
		}
		t.hashes = append(t.hashes, maphash.Bytes(t.seed, name))
		dir := name[:bytes.LastIndexByte(name, '/')+1]
		if len(dir) == len(name) {
			t.sparse = append(t.sparse, string(name))
		}
		for above := dir; !bytes.HasPrefix(lastDir, above); above = above[:bytes.LastIndexByte(above, '/')+1] {
			above = above[:len(above)-1]
			t.hashes = append(t.hashes, maphash.Bytes(t.seed, above))
		}
		lastDir = append(lastDir[:0], dir...)
	})
	return t
}

func (t *trackedNames) has(name string) bool {
	if slices.ContainsFunc(t.sparse, func(dir string) bool { return strings.HasPrefix(name, dir) }) {
		return true
	}
	hash := maphash.String(t.seed, name)
	if t.searches++; t.searches < searchesBeforeSort {
		return slices.Contains(t.hashes, hash)
	}
	if t.searches == searchesBeforeSort {
		slices.Sort(t.hashes)
	}
	_, found := slices.BinarySearch(t.hashes, hash)
	return found
}

// WalkTracked visits the files beneath root that git tracks, on disk or not, until visit returns
// false. Their paths have no zones. It reports whether the index lists them all.
func (p *Project) WalkTracked(root action.Path, visit func(action.Path) bool) bool {
	repo := p.Repository(root.Real)
	if repo == nil || repo.WorkTree == "" {
		return false
	}
	dir, _ := repo.relative(root.Real)
	prefix := []byte(strings.TrimPrefix(dir+"/", "/"))
	going, whole := true, true
	err := repo.scanIndex(maxIndex, func(entry indexEntry) {
		if !going || len(entry.name) < len(prefix) || !bytes.EqualFold(entry.name[:len(prefix)], prefix) {
			return
		}
		// A submodule, and a directory of a sparse index, stand for files that are not listed.
		whole = whole && entry.field(modeAt) != gitlinkMode && !bytes.HasSuffix(entry.name, []byte("/"))
		realPath := repo.WorkTree + "/" + string(entry.name)
		going = visit(action.Path{Name: realPath, Given: realPath, Real: realPath, Area: root.Area, Exists: true})
	})
	return err == nil && (whole || !going)
}

// maxTrackedSecrets is enough to tell the user why a read is not proven.
const maxTrackedSecrets = 4

// TrackedSecrets returns some files beneath dir that git tracks and whose names mark them as secret.
// Those that tests and examples use are made up.
func (p *Project) TrackedSecrets(dir action.Path) []string {
	var secrets []string
	p.WalkTracked(dir, func(file action.Path) bool {
		if name := strings.TrimPrefix(file.Real, p.Root); pathguard.IsSecretName(name) && !isFixture(name) {
			secrets = append(secrets, file.Real)
		}
		return len(secrets) < maxTrackedSecrets
	})
	return secrets
}

func isFixture(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(dir string) bool {
		return isOneOf(dir, "test tests testdata __tests__ spec fixtures __fixtures__ example examples")
	})
}

// UnstagedSecrets returns the secret files directly in dir whose text git does not have yet: tracked
// ones that have changed and, if asked for, untracked ones. Ignore rules hide a file from it.
func (p *Project) UnstagedSecrets(dir action.Path, untrackedToo bool) []string {
	var secrets []string
	_ = p.guard.Walk(dir, action.Tree{SkipDirs: []string{"*"}}, nil, func(file action.Path) bool { // what cannot be listed cannot be added
		if !file.Protection.Has(action.Secret) {
			return true
		}
		if d := p.ignoreDir(pathguard.Parent(file.Real)); d.repo != nil && !d.excludes(file.Real, false) {
			if tracked, unchanged := d.repo.stagedState(file.Real); !unchanged && (tracked || untrackedToo) {
				secrets = append(secrets, file.Real)
			}
		}
		return true
	})
	return secrets
}

// stagedState compares a file's time and size with those in the index, as git does.
func (r *Repository) stagedState(realPath string) (tracked, unchanged bool) {
	name, _ := r.relative(realPath)
	info, statErr := os.Lstat(realPath)
	err := r.scanIndex(maxIndex, func(entry indexEntry) {
		if string(entry.name) == name {
			tracked = true
			unchanged = statErr == nil && entry.field(sizeAt) == uint32(info.Size()) &&
				entry.field(secondsAt) == uint32(info.ModTime().Unix()) && entry.field(nanosecondsAt) == uint32(info.ModTime().Nanosecond())
		}
	})
	return tracked || err != nil, unchanged && err == nil
}

// gitlinks returns the submodules that a small index lists.
func (r *Repository) gitlinks() []string {
	var names []string
	_ = r.scanIndex(quickIndex, func(entry indexEntry) { // any other index leaves it to .gitmodules
		if entry.field(modeAt) == gitlinkMode {
			names = append(names, string(entry.name))
		}
	})
	return names
}
