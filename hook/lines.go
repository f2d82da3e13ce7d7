package hook

import (
	"bufio"
	"errors"
	"io"
	"unicode/utf8"
)

const (
	// maxWholeLine is the longest line that is read as it is. In a longer one, which holds an image
	// or a large file, each string is cut to maxString, and past maxShrunkLine the line is dropped.
	maxWholeLine  = 1 << 20
	maxString     = 512 << 10
	maxShrunkLine = 8 << 20
	// firstBuffer spares the usual read, of a few new rows, from touching much memory.
	firstBuffer = 64 << 10
)

// lineReader reads lines of JSON, of any length, in bounded memory.
type lineReader struct {
	in   *bufio.Reader
	long []byte
}

func newLineReader(r io.Reader) *lineReader {
	return &lineReader{in: bufio.NewReaderSize(r, firstBuffer)}
}

// next returns a line, valid until the next call, and its size in the file. A last line that has no
// line break is still being written, so it gives io.EOF.
func (r *lineReader) next() (line []byte, size int64, err error) {
	line, err = r.in.ReadSlice('\n')
	if !errors.Is(err, bufio.ErrBufferFull) {
		return line, int64(len(line)), err
	}
	r.long = append(r.long[:0], line...)
	for errors.Is(err, bufio.ErrBufferFull) && len(r.long) < maxWholeLine {
		line, err = r.in.ReadSlice('\n')
		r.long = append(r.long, line...)
	}
	size = int64(len(r.long))
	if !errors.Is(err, bufio.ErrBufferFull) {
		return r.long, size, err
	}
	var short shrinker
	short.add(r.long)
	for errors.Is(err, bufio.ErrBufferFull) {
		line, err = r.in.ReadSlice('\n')
		size += int64(len(line))
		short.add(line)
	}
	if len(short.line) > maxShrunkLine {
		return nil, size, err
	}
	return short.line, size, err
}

// shrinker copies JSON, cutting its long strings.
type shrinker struct {
	line                       []byte
	inString, escaped, cutting bool
	// length is that of the string so far, and wholeFrom the first place at which it may be cut
	// without splitting an escape.
	length, wholeFrom int
}

func (s *shrinker) add(chunk []byte) {
	if len(s.line) > maxShrunkLine {
		return
	}
	for _, c := range chunk {
		switch {
		case !s.inString:
			s.inString, s.length, s.wholeFrom = c == '"', 0, 0
		case s.escaped:
			s.escaped = false
		case c == '"':
			s.inString, s.cutting = false, false
		default:
			s.escaped = c == '\\'
			if !s.cutting && s.length >= maxString && (s.escaped || s.length >= s.wholeFrom && utf8.RuneStart(c)) {
				s.line, s.cutting = append(s.line, " [cut]"...), true
			}
			if s.escaped {
				s.wholeFrom = s.length + len(`\u0000`)
			}
		}
		if !s.cutting {
			s.line = append(s.line, c)
			s.length++
		}
	}
}
