package project

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"

	"automode/pathguard"
)

const (
	maxIndex = 512 << 20
	// maxIndexEntry is more than an entry with the longest name that a system accepts.
	maxIndexEntry = 8 << 10
)

var errIndex = errors.New("the index is split, damaged, too large or of an unknown version")

// indexEntry is one tracked file. It is valid only during a visit.
type indexEntry struct{ name, header []byte }

// The offsets of the fields in an entry's header.
const secondsAt, nanosecondsAt, modeAt, sizeAt, hashAt = 8, 12, 24, 36, 40

func (e indexEntry) field(at int) uint32 { return binary.BigEndian.Uint32(e.header[at:]) }

// scanIndex visits each entry of an index of at most limit bytes, without holding it in memory.
func (r *Repository) scanIndex(limit int64, visit func(indexEntry)) error {
	file, err := pathguard.Open(inDir(r.GitDir, "index"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || info.Size() > limit {
		return errIndex
	}
	hashSize := 20
	if r.setting("extensions", "objectformat").value == "sha256" {
		hashSize = 32
	}
	return parseIndex(file, hashSize, visit)
}

// parseIndex reads versions 2 to 4 of git's index. A read that fails shows as a lack of data.
func parseIndex(from io.Reader, hashSize int, visit func(indexEntry)) error {
	in := bufio.NewReaderSize(from, 8*maxIndexEntry)
	var header [12]byte
	if _, err := io.ReadFull(in, header[:]); err != nil || string(header[:4]) != "DIRC" {
		return errIndex
	}
	version, count := binary.BigEndian.Uint32(header[4:]), binary.BigEndian.Uint32(header[8:])
	if version < 2 || version > 4 {
		return errIndex
	}
	const extendedFlag = 0x40
	var name []byte
	for ended := false; count > 0; count-- {
		wanted := in.Buffered()
		if !ended { // or each of the last entries would cost a read
			wanted = max(wanted, maxIndexEntry)
		}
		data, err := in.Peek(wanted)
		ended = ended || err != nil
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
		if length < 0 || next > len(data) || shared+length > maxIndexEntry {
			return errIndex
		}
		name = append(name[:shared], data[at:at+length]...)
		visit(indexEntry{name, data})
		_, _ = in.Discard(next)
	}
	for {
		extension, _ := in.Peek(8 + hashSize)
		if len(extension) < 8+hashSize {
			return nil
		}
		if string(extension[:4]) == "link" {
			return errIndex
		}
		_, _ = in.Discard(8 + int(binary.BigEndian.Uint32(extension[4:])))
	}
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
