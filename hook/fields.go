package hook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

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

type member struct {
	key   string
	value gjson.Result
}

// eventFields opens an event. What is not one JSON object is a fault.
func eventFields(event []byte) fields {
	fault := checkJSON(event)
	return newFields(gjson.ParseBytes(event), "", &fault)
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
		f.members = make([]member, 0, 8)
		object.ForEach(func(key, value gjson.Result) bool {
			f.members = append(f.members, member{key.Str, value})
			return true
		})
	}
	return f
}

// looseFields opens an object whose faults stay apart from any other's.
func looseFields(object gjson.Result) fields { return newFields(object, "", new(error)) }

func (f fields) err() error { return *f.fault }

// fail records that the member key has a problem, such as "is missing".
func (f fields) fail(key, problem string) {
	if *f.fault == nil {
		*f.fault = fmt.Errorf("the event's %q %s", f.path+key, problem)
	}
}

// get returns a member. Parsers disagree about which of two copies counts, so two are a fault.
func (f fields) get(key string) (value gjson.Result) {
	for i := range f.members {
		if f.members[i].key != key {
			continue
		}
		if value.Exists() {
			f.fail(key, "is given twice")
		}
		value = f.members[i].value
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
	return newFields(value, f.path+key+".", f.fault)
}

// arguments is object for the hosts that may send a tool's arguments as a string: either JSON, or
// a bare text, which becomes the member "input".
func (f fields) arguments(key string) fields {
	value := f.get(key)
	if value.Type != gjson.String {
		return f.object(key)
	}
	if inner := gjson.Parse(value.Str); inner.IsObject() && json.Valid([]byte(value.Str)) {
		return newFields(inner, f.path+key+".", f.fault)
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
