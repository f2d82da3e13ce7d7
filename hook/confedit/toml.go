package confedit

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/tailscale/hujson"
)

// TOML is a file whose tables can be added, renamed and removed whole.
type TOML struct{ *file }

// TOML opens a file, which may be absent. It refuses one that is not valid.
func (s *Files) TOML(path string) (TOML, error) {
	f, err := s.open(path)
	if err != nil {
		return TOML{}, err
	}
	return TOML{f}, TOML{f}.Decode(&map[string]any{})
}

// Decode stores the file's values in the struct that into points to.
func (t TOML) Decode(into any) error {
	err := toml.Unmarshal(t.text, into)
	if err == nil {
		return nil
	}
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := placed.Position()
		cause = fmt.Sprintf("line %d: %s", line, cause)
	}
	return fmt.Errorf("%s: %s", t.path, cause)
}

// PutTable makes the table at path hold just one string, under key. A new table goes at the end.
func (t TOML) PutTable(path []string, key, value string) error {
	if t.blank() {
		t.start("\n")
	}
	newline := t.newline()
	text := header(path) + newline + key + " = " + string(hujson.String(value))
	if table, found := t.locate(path); found {
		t.splice(table.start, table.end, text)
	} else {
		if !t.blank() {
			text = newline + newline + text
		}
		end := len(bytes.TrimSuffix(t.text, []byte(newline)))
		t.splice(end, end, text)
	}
	if t.Decode(&map[string]any{}) != nil {
		return fmt.Errorf("%s: cannot add %s, because %s is written as an inline table or with dotted keys", t.path, header(path), path[0])
	}
	return nil
}

// RemoveTable takes out the table at path, and the blank line that PutTable gave it. A file that
// was absent is so again once its last table has gone.
func (t TOML) RemoveTable(path []string) {
	table, found := t.locate(path)
	if !found {
		return
	}
	newline := []byte(t.newline())
	before, after := t.text[:table.start], t.text[table.end:]
	if len(before) == 0 {
		after = bytes.TrimLeft(after, "\r\n")
	} else {
		before = bytes.TrimSuffix(bytes.TrimSuffix(before, newline), newline)
	}
	t.splice(len(before), len(t.text)-len(after), "")
	if t.blank() {
		t.finish(true)
	}
}

// RenameTable moves the table at from, if there is one, to a path that is free.
func (t TOML) RenameTable(from, to []string) {
	_, taken := t.locate(to)
	if table, found := t.locate(from); found && !taken {
		t.splice(table.start, table.headerEnd, header(to))
	}
}

// header spells the path of a table. Only its last key needs quotes.
func header(path []string) string {
	last := len(path) - 1
	return "[" + strings.Join(append(path[:last:last], string(hujson.String(path[last]))), ".") + "]"
}

// span covers a table from the start of its header's line to the end of its last value's line.
type span struct{ start, headerEnd, end int }

func (t TOML) locate(path []string) (table span, found bool) {
	var parser unstable.Parser
	for parser.Reset(t.text); parser.NextExpression(); {
		expression := parser.Expression()
		if expression.Kind == unstable.KeyValue {
			if found {
				table.end = t.lineEnd(int(expression.Raw.Offset + expression.Raw.Length))
			}
			continue
		}
		if found {
			break
		}
		var keys []string
		var last unstable.Range
		for parts := expression.Key(); parts.Next(); {
			keys, last = append(keys, string(parts.Node().Data)), parts.Node().Raw
		}
		if found = expression.Kind == unstable.Table && slices.Equal(keys, path); found {
			end := t.lineEnd(int(last.Offset))
			table = span{start: bytes.LastIndexByte(t.text[:last.Offset], '\n') + 1, headerEnd: end, end: end}
		}
	}
	return table, found
}

func (t TOML) lineEnd(offset int) int {
	if length := bytes.IndexAny(t.text[offset:], "\r\n"); length >= 0 {
		return offset + length
	}
	return len(t.text)
}
