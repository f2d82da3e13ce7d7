package project

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"automode/action"
	"automode/pathguard"
)

const (
	maxIndex = 512 << 20
	// quickIndex is the size, about 10,000 files, up to which an index is read on every git call.
	quickIndex = 1 << 20
	// maxIndexNames bounds the names of a compressed index, which can grow to the square of its size.
	maxIndexNames = 256 << 20
	gitlinkMode   = 0o160000
)

var errIndex = errors.New("the index is split, damaged or of an unknown version")

// gitIndex is the sorted names of the files that git tracks.
type gitIndex struct {
	names []string
	err   error
}

// indexEntry is one tracked file. It is valid only during a visit.
type indexEntry struct{ name, header []byte }

// The offsets of the fields in an entry's header.
const secondsAt, nanosecondsAt, modeAt, sizeAt, hashAt = 8, 12, 24, 36, 40

func (e indexEntry) field(at int) uint32 { return binary.BigEndian.Uint32(e.header[at:]) }

// MayTrack reports whether git tracks the file at a real path, or any beneath it. It also says so
// where it cannot tell.
func (r *Repository) MayTrack(real string) bool {
	name, inside := r.relative(real)
	if !inside {
		return false
	}
	if r.index == nil {
		r.index = r.readIndex()
	}
	if r.index.err != nil || name == "" {
		return true
	}
	if r.ignoresCase() {
		name = strings.ToLower(name)
	}
	names := r.index.names
	if _, found := slices.BinarySearch(names, name); found {
		return true
	}
	at, _ := slices.BinarySearch(names, name+"/")
	// A sparse index names a whole directory, with a final slash, in place of its files.
	return at < len(names) && strings.HasPrefix(names[at], name+"/") ||
		at > 0 && strings.HasSuffix(names[at-1], "/") && strings.HasPrefix(name, names[at-1])
}

// UnstagedSecrets returns the secret files directly in dir whose text git does not have yet: tracked
// ones that have changed and, if asked for, untracked ones. Ignore rules hide a file from it.
func (p *Project) UnstagedSecrets(dir action.Path, untrackedToo bool) []string {
	var secrets []string
	_ = p.guard.Walk(dir, action.Tree{SkipDirs: []string{"*"}}, nil, func(file action.Path) bool { // what cannot be listed cannot be added
		if !file.Protection.Has(action.Secret) {
			return true
		}
		if d := p.ignoreDir(dir.Real); d.repo != nil && !d.excludes(file.Real, false) {
			if tracked, unchanged := d.repo.stagedState(file.Real); !unchanged && (tracked || untrackedToo) {
				secrets = append(secrets, file.Real)
			}
		}
		return true
	})
	return secrets
}

// stagedState compares a file's time and size with those in the index, as git does.
func (r *Repository) stagedState(real string) (tracked, unchanged bool) {
	name, _ := r.relative(real)
	info, statErr := os.Lstat(real)
	err := r.scanIndex(maxIndex, func(entry indexEntry) {
		if string(entry.name) == name {
			tracked = true
			unchanged = statErr == nil && entry.field(sizeAt) == uint32(info.Size()) &&
				entry.field(secondsAt) == uint32(info.ModTime().Unix()) && entry.field(nanosecondsAt) == uint32(info.ModTime().Nanosecond())
		}
	})
	return tracked || err != nil, unchanged && err == nil
}

func (r *Repository) ignoresCase() bool { return r.setting("core", "ignorecase").isTrue() }

func (r *Repository) readIndex() *gitIndex {
	index := &gitIndex{}
	index.err = r.scanIndex(maxIndex, func(entry indexEntry) { index.names = append(index.names, string(entry.name)) })
	if r.ignoresCase() {
		for i, name := range index.names {
			index.names[i] = strings.ToLower(name)
		}
		slices.Sort(index.names)
	}
	return index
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

func (r *Repository) scanIndex(limit int64, visit func(indexEntry)) error {
	data, err := pathguard.ReadFile(inDir(r.GitDir, "index"), limit)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	hashSize := 20
	if r.setting("extensions", "objectformat").value == "sha256" {
		hashSize = 32
	}
	return parseIndex(data, hashSize, visit)
}

// parseIndex reads versions 2 to 4 of git's index.
func parseIndex(data []byte, hashSize int, visit func(indexEntry)) error {
	if len(data) < 12 || string(data[:4]) != "DIRC" {
		return errIndex
	}
	version, count := binary.BigEndian.Uint32(data[4:]), binary.BigEndian.Uint32(data[8:])
	if version < 2 || version > 4 {
		return errIndex
	}
	const extendedFlag = 0x40
	var name []byte
	data = data[12:]
	for total := 0; count > 0; count-- {
		at := hashAt + hashSize + 2
		if len(data) < at+2 {
			return errIndex
		}
		if data[at-2]&extendedFlag != 0 {
			at += 2
		}
		shared := 0
		if version == 4 { // the name is the previous one, less some bytes, plus some
			dropped, size := indexVarint(data[at:])
			if shared, at = len(name)-dropped, at+size; size == 0 || shared < 0 {
				return errIndex
			}
		}
		length := bytes.IndexByte(data[at:], 0)
		next := at + length + 1
		if version < 4 {
			next = (next + 7) &^ 7
		}
		if total += shared + length; length < 0 || next > len(data) || total > maxIndexNames {
			return errIndex
		}
		name = append(name[:shared], data[at:at+length]...)
		visit(indexEntry{name, data})
		data = data[next:]
	}
	for len(data) >= 8+hashSize {
		if string(data[:4]) == "link" {
			return errIndex
		}
		data = data[min(8+uint64(binary.BigEndian.Uint32(data[4:])), uint64(len(data))):]
	}
	return nil
}

// indexVarint reads git's own form of a variable-length number. size is 0 if there is none.
func indexVarint(data []byte) (value, size int) {
	for i, b := range data[:min(len(data), 4)] {
		if value |= int(b & 0x7f); b < 0x80 {
			return value, i + 1
		}
		value = (value + 1) << 7
	}
	return 0, 0
}
