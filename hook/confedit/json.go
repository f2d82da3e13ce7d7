package confedit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
)

// Dialect is what a program tolerates in its JSON.
type Dialect int

// A dialect is any sum of these. Zero is strict JSON.
const (
	Comments Dialect = 1 << iota
	TrailingCommas
	ByteOrderMark

	Lenient = Comments | TrailingCommas | ByteOrderMark
)

// JSON is a file that holds one JSON object. A path in it is a list of keys and decimal indexes.
type JSON struct{ *file }

// JSON opens a file, which may be absent or blank. It refuses one that is not valid in dialect.
func (s *Files) JSON(path string, dialect Dialect) (JSON, error) {
	f, err := s.open(path)
	if err != nil {
		return JSON{}, err
	}
	if len(f.mark) > 0 && dialect&ByteOrderMark == 0 {
		return JSON{}, fmt.Errorf("%s: the agent cannot read a byte-order mark; save the file as UTF-8 without one", path)
	}
	if !f.blank() {
		if err := validate(f.text, dialect); err != nil {
			return JSON{}, fmt.Errorf("%s: %w", path, err)
		}
	}
	return JSON{f}, nil
}

func validate(text []byte, dialect Dialect) error {
	// The parser recurses without a limit of its own.
	if bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > maxBrackets {
		return fmt.Errorf("has more than %d objects and arrays", maxBrackets)
	}
	root, err := parse(text)
	if err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if root.Value.Kind() != '{' {
		return errors.New("does not hold a JSON object")
	}
	for value := range root.All() {
		if items := itemsOf(value); dialect&TrailingCommas == 0 && hasTrailingComma(items) {
			line := 1 + bytes.Count(text[:items[len(items)-1].value.EndOffset], []byte("\n"))
			return fmt.Errorf("line %d: the agent cannot read a trailing comma", line)
		}
	}
	var syntax *json.SyntaxError
	if dialect&Comments == 0 && errors.As(json.Unmarshal(text, &struct{}{}), &syntax) {
		return fmt.Errorf("line %d: the agent cannot read a comment", 1+bytes.Count(text[:syntax.Offset], []byte("\n")))
	}
	return nil
}

const maxBrackets = 100_000

// parse reads a copy of text, with the line break that a final comment needs.
func parse(text []byte) (*hujson.Value, error) {
	root, err := hujson.Parse(slices.Concat(text, []byte("\n")))
	return &root, err
}

// find returns the value at path, or nil.
func (j JSON) find(path []string) *hujson.Value {
	value, err := parse(j.text)
	if err != nil {
		return nil // a blank file
	}
	for _, key := range path {
		items := itemsOf(value)
		at := indexOf(items, key)
		if at < 0 {
			return nil
		}
		value = items[at].value
	}
	return value
}

// item is a member of an object, or an element of an array.
type item struct {
	key string
	// first is the member's name, or the element itself.
	first, value *hujson.Value
}

func itemsOf(container *hujson.Value) []item {
	var items []item
	switch value := container.Value.(type) {
	case *hujson.Object:
		for i := range value.Members {
			member := &value.Members[i]
			items = append(items, item{member.Name.Value.(hujson.Literal).String(), &member.Name, &member.Value})
		}
	case *hujson.Array:
		for i := range value.Elements {
			items = append(items, item{strconv.Itoa(i), &value.Elements[i], &value.Elements[i]})
		}
	}
	return items
}

// indexOf finds the last item with key, because that is the one that the agents' parsers keep.
func indexOf(items []item, key string) int {
	for i, item := range slices.Backward(items) {
		if item.key == key {
			return i
		}
	}
	return -1
}

func hasTrailingComma(items []item) bool {
	return len(items) > 0 && items[len(items)-1].value.AfterExtra != nil
}

func (j JSON) source(value *hujson.Value) string {
	if value == nil {
		return ""
	}
	return string(j.text[value.StartOffset:value.EndOffset])
}

// Get returns the value at path, without comments or white space.
func (j JSON) Get(path ...string) gjson.Result {
	value := j.find(path)
	if value == nil {
		return gjson.Result{}
	}
	value.Minimize()
	return gjson.ParseBytes(value.Pack())
}

// Set gives a setting a value that Finish takes back, unless the user has changed it by then.
func (j JSON) Set(path []string, value any) error {
	was := j.source(j.find(path))
	if err := j.Put(path, value); err != nil {
		return err
	}
	set := j.source(j.find(path))
	if set == was {
		return nil
	}
	if earlier, ok := take(&j.trace().Values, path); ok && earlier.Set == was {
		was = earlier.Was
	}
	j.trace().Values = append(j.trace().Values, Prior{Path: path, Was: was, Set: set})
	return nil
}

// Keep makes the value that Set gave a setting permanent.
func (j JSON) Keep(path ...string) { take(&j.trace().Values, path) }

// Finish takes back all that Set did, and ends the journal's record of the file. A file that was
// absent or blank is so again, if nothing else is left in it.
func (j JSON) Finish() {
	for _, prior := range slices.Backward(j.trace().Values) {
		switch value := j.find(prior.Path); {
		case value == nil || j.source(value) != prior.Set:
		case prior.Was == "":
			j.Remove(prior.Path...)
		default:
			j.splice(value.StartOffset, value.EndOffset, prior.Was)
		}
	}
	j.finish(string(bytes.TrimSpace(j.text)) == "{}")
}

// Delete removes the whole file.
func (j JSON) Delete() { j.text, j.edited = nil, true }

// take removes the entry for path from priors, and returns it.
func take(priors *[]Prior, path []string) (Prior, bool) {
	at := slices.IndexFunc(*priors, func(p Prior) bool { return slices.Equal(p.Path, path) })
	if at < 0 {
		return Prior{}, false
	}
	prior := (*priors)[at]
	*priors = slices.Delete(*priors, at, at+1)
	return prior, true
}
