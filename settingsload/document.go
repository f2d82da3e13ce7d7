package settingsload

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"syscall"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"automode/pathguard"
)

// Limits on one settings file. The second bounds how deep the parsers recurse.
const (
	maxFileBytes = 4 << 20
	maxBrackets  = 50_000
)

// document is a settings file as standard JSON, with every byte on its original line.
type document struct {
	path, text string
	// comment and trailingComma are the offsets of the first of each, or zero.
	comment, trailingComma int
}

// readText returns a file's contents as UTF-8.
func readText(path string) ([]byte, error) {
	data, err := pathguard.ReadFile(path, maxFileBytes)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return text, err
}

func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// parseDocument checks the syntax. After a syntax error the document still holds the text, so that
// deny rules can be salvaged.
func parseDocument(path string, text []byte) (document, error) {
	if len(bytes.TrimSpace(text)) == 0 {
		return document{path: path, text: "{}"}, nil
	}
	if bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > maxBrackets {
		return document{path: path}, fmt.Errorf("%s: has more than %d lists and objects, which is the limit", path, maxBrackets)
	}
	doc := document{path: path, text: string(text)}
	if gjson.Valid(doc.text) {
		return doc, nil
	}
	value, err := parseLenient(path, text)
	if err != nil {
		if _, err := hujson.Parse(append(text, "\n{}"...)); err == nil {
			return document{path: path, text: "{}"}, nil // it held only comments
		}
		return doc, err
	}
	value.Standardize()
	original := doc.text
	doc.text = value.String()
	// Standardize turns comments and trailing commas into spaces, and moves nothing.
	for at := 0; at < len(original); at++ {
		switch original[at] {
		case doc.text[at]:
		case ',':
			doc.trailingComma = at
			return doc, nil
		default:
			if doc.comment == 0 {
				doc.comment = at + 1
			}
			at += commentLength(original[at:]) - 1
		}
	}
	return doc, nil
}

func commentLength(text string) int {
	end := "\n"
	if strings.HasPrefix(text, "/*") {
		end = "*/"
	}
	body, _, _ := strings.Cut(text[2:], end)
	return len("//") + len(body) + len(end)
}

// parseLenient parses JSON that may have comments and trailing commas.
func parseLenient(path string, text []byte) (hujson.Value, error) {
	if !bytes.HasSuffix(text, []byte("\n")) {
		text = append(text, '\n') // ends a comment on the last line
	}
	value, err := hujson.Parse(text)
	if err == nil {
		return value, nil
	}
	var line int
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d", &line)
	cause := errors.Unwrap(err).Error()
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		line, cause = line-1, "the file ends too soon: look for a missing quote, bracket or brace"
	case strings.HasPrefix(cause, "invalid literal"): // the rest quotes the value, which may be a key
		cause = `invalid value: put text in double quotes, on one line, and write each backslash as \\`
	case bytes.IndexByte(text, 0) >= 0:
		cause = "the file is not UTF-8 text: save it as UTF-8"
	}
	return value, fmt.Errorf("%s:%d: %s", path, line, cause)
}

// at names the line that holds an offset.
func (d document) at(offset int) string {
	return fmt.Sprintf("%s:%d", d.path, 1+strings.Count(d.text[:min(offset, len(d.text))], "\n"))
}
