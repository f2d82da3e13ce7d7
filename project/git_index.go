package project

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"slices"
	"strings"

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

// Untracked reports whether the file at a real path, and all beneath it, is certainly unknown to git.
func (p *Project) Untracked(path string, _ bool) bool {
	repo := p.ignoreDir(pathguard.Parent(path)).repo
	return repo != nil && !repo.MayTrack(path)
}

func (r *Repository) ignoresCase() bool { return r.setting("core", "ignorecase").isTrue() }

func (r *Repository) readIndex() *gitIndex {
	index := &gitIndex{}
	index.err = r.scanIndex(maxIndex, func(name []byte, _ uint32) { index.names = append(index.names, string(name)) })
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
	_ = r.scanIndex(quickIndex, func(name []byte, mode uint32) { // any other index leaves it to .gitmodules
		if mode == gitlinkMode {
			names = append(names, string(name))
		}
	})
	return names
}

func (r *Repository) scanIndex(limit int64, visit func(name []byte, mode uint32)) error {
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

// parseIndex reads versions 2 to 4 of git's index. name is valid only during the visit.
func parseIndex(data []byte, hashSize int, visit func(name []byte, mode uint32)) error {
	if len(data) < 12 || string(data[:4]) != "DIRC" {
		return errIndex
	}
	version, count := binary.BigEndian.Uint32(data[4:]), binary.BigEndian.Uint32(data[8:])
	if version < 2 || version > 4 {
		return errIndex
	}
	const modeAt, hashAt, extendedFlag = 24, 40, 0x40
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
		visit(name, binary.BigEndian.Uint32(data[modeAt:]))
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
