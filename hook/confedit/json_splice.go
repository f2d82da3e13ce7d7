package confedit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
)

const whiteSpace = " \t\r\n"

// Put writes value at path, making the objects that lead to it. An equal value is left as it is.
func (j JSON) Put(path []string, value any) error {
	if old := j.find(path); old != nil {
		if !Equal(j.Get(path...), value) {
			j.splice(old.StartOffset, old.EndOffset, j.render(value, j.indentAt(old.StartOffset), j.multiline(old)))
		}
		return nil
	}
	if j.blank() {
		j.start("{}\n")
	}
	parent, key := path[:len(path)-1], path[len(path)-1]
	switch container := j.find(parent); {
	case container == nil:
		return j.Put(parent, map[string]any{key: value})
	case container.Value.Kind() != '{':
		return fmt.Errorf("%s: %s is not an object", j.path, strings.Join(parent, "."))
	default:
		j.insert(parent, container, string(hujson.String(key)), value)
		return nil
	}
}

// Append adds value to the array at path, making it if need be.
func (j JSON) Append(path []string, value any) error {
	switch container := j.find(path); {
	case container == nil:
		return j.Put(path, []any{value})
	case container.Value.Kind() != '[':
		return fmt.Errorf("%s: %s is not an array", j.path, strings.Join(path, "."))
	default:
		j.insert(path, container, "", value)
		return nil
	}
}

// Equal reports whether value, once encoded, means the same as found.
func Equal(found gjson.Result, value any) bool {
	encoded, err := json.Marshal(value)
	return err == nil && reflect.DeepEqual(found.Value(), gjson.ParseBytes(encoded).Value())
}

// insert makes value the last item of container, laid out like its neighbours.
func (j JSON) insert(path []string, container *hujson.Value, name string, value any) {
	items := itemsOf(container)
	open, closing := container.StartOffset+1, container.EndOffset-1
	// Comments after the last item stay with it.
	end := open + len(bytes.TrimRight(j.text[open:closing], whiteSpace))
	outer := j.indentAt(container.StartOffset)
	indent := outer + j.indentUnit()
	multiline := j.multiline(container) || len(items) == 0 && (len(path) == 0 || j.multiline(j.find(nil)))
	if len(items) > 0 {
		if last := items[len(items)-1].first; bytes.ContainsRune(last.BeforeExtra, '\n') {
			indent = j.indentAt(last.StartOffset)
		}
	}

	lead := ""
	if multiline {
		lead = j.newline() + indent
	}
	if name != "" {
		lead += name + ":"
		if multiline {
			lead += " "
		}
	}
	text := lead + j.render(value, indent, multiline)

	switch {
	case end == open:
		take(&j.trace().Empties, path)
		j.trace().Empties = append(j.trace().Empties, Prior{Path: path, Was: j.source(container)})
		if multiline {
			text += j.newline() + outer
		}
		j.splice(open, closing, text)
	case len(items) == 0:
		j.splice(end, end, text)
	case hasTrailingComma(items):
		j.splice(end, end, text+",")
	default:
		j.splice(end, end, text)
		last := items[len(items)-1].value.EndOffset
		j.splice(last, last, ",")
	}
}

// Remove takes out the value at path, and with it each container that was made only to hold it.
func (j JSON) Remove(path ...string) {
	parent := path[:len(path)-1]
	container := j.find(parent)
	if container == nil {
		return
	}
	items := itemsOf(container)
	at := indexOf(items, path[len(path)-1])
	if at < 0 {
		return
	}
	j.cut(items, at)

	container = j.find(parent)
	if inside := j.text[container.StartOffset+1 : container.EndOffset-1]; len(bytes.Trim(inside, whiteSpace)) > 0 {
		return
	}
	if prior, wasEmpty := take(&j.trace().Empties, parent); wasEmpty {
		j.splice(container.StartOffset, container.EndOffset, prior.Was)
	} else if len(parent) > 0 {
		j.Remove(parent...)
	} else {
		j.splice(container.StartOffset, container.EndOffset, "{}")
	}
}

// cut removes one item, the white space before it and one comma. It leaves comments in.
func (j JSON) cut(items []item, at int) {
	commaAfter := func(i int) int { return items[i].value.EndOffset + len(items[i].value.AfterExtra) }
	ownComma := at < len(items)-1 || hasTrailingComma(items)
	if ownComma {
		j.splice(commaAfter(at), commaAfter(at)+1, "")
	}
	first, end := items[at].first, items[at].value.EndOffset
	start := first.StartOffset
	// The line break after a comment has to stay, unless another follows the item.
	rest := bytes.TrimLeft(j.text[end:], " \t\r")
	if !endsWithLineComment(first.BeforeExtra) || bytes.HasPrefix(rest, []byte("\n")) {
		start = len(bytes.TrimRight(j.text[:start], whiteSpace))
	}
	j.splice(start, end, "")
	if !ownComma && at > 0 {
		j.splice(commaAfter(at-1), commaAfter(at-1)+1, "")
	}
}

// endsWithLineComment relies on the parser, which refuses such a comment without its line break.
func endsWithLineComment(extra hujson.Extra) bool {
	_, err := hujson.Parse(append([]byte("0"), bytes.TrimRight(extra, whiteSpace)...))
	return err != nil
}

func (j JSON) multiline(value *hujson.Value) bool { return strings.Contains(j.source(value), "\n") }

// indentAt returns the white space that starts the line on which offset lies.
func (j JSON) indentAt(offset int) string {
	line := j.text[bytes.LastIndexByte(j.text[:offset], '\n')+1 : offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

// indentUnit returns one level of the file's own indentation.
func (j JSON) indentUnit() string {
	if items := itemsOf(j.find(nil)); len(items) > 0 {
		if indent := j.indentAt(items[0].first.StartOffset); indent != "" {
			return indent
		}
	}
	return "  "
}

func (j JSON) render(value any, indent string, multiline bool) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if multiline {
		encoder.SetIndent(indent, j.indentUnit())
	}
	if err := encoder.Encode(value); err != nil {
		panic(err) // callers pass only strings, numbers and structs of them
	}
	return strings.ReplaceAll(strings.TrimSuffix(out.String(), "\n"), "\n", j.newline())
}
