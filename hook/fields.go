package hook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/tidwall/gjson"
)

// fields is a JSON object whose members are read strictly. The first fault is kept and reading
// goes on, so that a broken event is still filled in as far as it can be.
type fields struct {
	raw     string
	members []member
	// path is how a message names this object: "" or "tool_input.".
	path  string
	fault *error
}

// member is smaller than a gjson.Result, since a long transcript has millions.
type member struct {
	key, raw, text string
	kind           gjson.Type
}

// eventFields opens an event. What is not one JSON object is a fault.
func eventFields(event []byte) fields {
	fault := checkJSON(event)
	return newFields(parseEvent(event), "", &fault).withUniqueKeys()
}

// parseEvent does not copy the event, which may hold a large file and is never changed.
func parseEvent(event []byte) gjson.Result {
	return gjson.Parse(unsafe.String(unsafe.SliceData(event), len(event)))
}

func checkJSON(event []byte) error {
	trimmed := bytes.TrimSpace(event)
	switch {
	case len(trimmed) == 0:
		return errors.New("the event is empty")
	case !utf8.Valid(event):
		return errors.New("the event is not UTF-8")
	case !json.Valid(event):
		var syntax *json.SyntaxError
		err := json.NewDecoder(bytes.NewReader(event)).Decode(new(json.RawMessage))
		if errors.As(err, &syntax) {
			return fmt.Errorf("the event is not valid JSON at byte %d: %w", syntax.Offset, err)
		}
		if err != nil {
			return fmt.Errorf("the event is cut off after %d bytes", len(event))
		}
		return errors.New("the event is followed by more text")
	case trimmed[0] != '{':
		return errors.New("the event is not a JSON object")
	default:
		return nil
	}
}

func newFields(object gjson.Result, path string, fault *error) fields {
	f := fields{raw: object.Raw, path: path, fault: fault}
	if object.IsObject() {
		members := make([]member, 0, 32)
		object.ForEach(func(key, value gjson.Result) bool {
			members = append(members, member{key.Str, value.Raw, value.Str, value.Type})
			return true
		})
		f.members = append(f.members, members...)
	}
	return f
}

// looseFields opens an object whose faults stay apart from any other's.
func looseFields(object gjson.Result) fields { return newFields(object, "", new(error)) }

func (f fields) err() error { return *f.fault }

// fail records that the member key has a problem, such as "is missing".
func (f fields) fail(key, problem string) {
	if *f.fault == nil {
		*f.fault = fmt.Errorf("the event's %.80q %s", f.path+key, problem)
	}
}

// withUniqueKeys records a key that is given twice. Parsers disagree about which copy counts.
func (f fields) withUniqueKeys() fields {
	keys := make([]string, 0, 16)
	for i := range f.members {
		keys = append(keys, f.members[i].key)
	}
	slices.Sort(keys)
	for i := 1; i < len(keys); i++ {
		if keys[i] == keys[i-1] {
			f.fail(keys[i], "is given twice")
		}
	}
	return f
}

// get returns a member, or nothing if there are two.
func (f fields) get(key string) (value gjson.Result) {
	for i := range f.members {
		if f.members[i].key != key {
			continue
		}
		if value.Exists() {
			return gjson.Result{}
		}
		value = gjson.Result{Type: f.members[i].kind, Raw: f.members[i].raw, Str: f.members[i].text}
	}
	return value
}

// has reports whether a member is there and is not null.
func (f fields) has(key string) bool { return f.get(key).Type != gjson.Null }

// first returns the first of the space-separated keys that is there, or else the first of them.
func (f fields) first(keys string) string {
	for key := range strings.FieldsSeq(keys) {
		if f.has(key) {
			return key
		}
	}
	key, _, _ := strings.Cut(keys, " ")
	return key
}

// text returns a string that may be left out.
func (f fields) text(key string) string {
	if key == "" {
		return ""
	}
	value := f.get(key)
	if value.Type != gjson.String && value.Type != gjson.Null {
		f.fail(key, "is not a string")
	}
	return value.Str
}

// need returns a string that must be there.
func (f fields) need(key string) string {
	text := f.text(key)
	if text == "" {
		f.fail(key, "is missing or empty")
	}
	return text
}

// texts returns a string, or a list of them, that may be left out.
func (f fields) texts(key string) []string {
	var texts []string
	for _, item := range f.get(key).Array() {
		if item.Type != gjson.String {
			f.fail(key, "is not a string or a list of strings")
		} else if item.Str != "" {
			texts = append(texts, item.Str)
		}
	}
	return texts
}

// asks reports whether an option is set to anything but false or nothing.
func (f fields) asks(key string) bool {
	switch f.get(key).Raw {
	case "", "null", "false", `""`, "[]", "{}":
		return false
	default:
		return key != ""
	}
}

// object returns a member that must be an object.
func (f fields) object(key string) fields {
	value := f.get(key)
	if !value.Exists() {
		f.fail(key, "is missing")
	} else if !value.IsObject() {
		f.fail(key, "is not an object")
	}
	return newFields(value, f.path+key+".", f.fault).withUniqueKeys()
}

// arguments is object for the hosts that may send a tool's arguments as a string: either JSON, or
// a bare text, which becomes the member "input".
func (f fields) arguments(key string) fields {
	value := f.get(key)
	if value.Type != gjson.String {
		return f.object(key)
	}
	if inner := gjson.Parse(value.Str); inner.IsObject() && json.Valid([]byte(value.Str)) {
		return newFields(inner, f.path+key+".", f.fault).withUniqueKeys()
	}
	bare := textFields("input", value.Str, f.fault)
	bare.path = f.path + key + "."
	return bare
}

// textFields is an object that has one string.
func textFields(key, text string, fault *error) fields {
	raw := gjson.AppendJSONString([]byte(`{"`+key+`":`), text)
	return newFields(gjson.ParseBytes(append(raw, '}')), "", fault)
}
