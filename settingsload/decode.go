package settingsload

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"automode/action"
)

// maxReports is how many errors, and how many notices, one file may add.
const maxReports = 5

// decoder fills a struct from a document. Unlike encoding/json it names the line of each fault,
// goes on after one, minds letter case, and keeps both lists when a key is repeated.
type decoder struct {
	document
	source source

	errs    []error
	notices []string
	// doubted says that the file may not mean what it seems to, so only its restrictions count.
	doubted bool
}

func (d *decoder) fail(offset int, format string, args ...any) {
	d.doubted = true
	if len(d.errs) < maxReports {
		d.errs = append(d.errs, errors.New(d.at(offset)+": "+fmt.Sprintf(format, args...)))
	}
}

func (d *decoder) note(offset int, format string, args ...any) {
	if len(d.notices) < maxReports {
		d.notices = append(d.notices, d.at(offset)+": "+fmt.Sprintf(format, args...))
	}
}

// doubt reports a form that the host would not read as it is written.
func (d *decoder) doubt(offset int, cause string) {
	d.doubted = true
	d.note(offset, "%s. Until that is mended, automode uses only what the file denies or asks about.", cause)
}

func (d *decoder) decode(target any) {
	if host := d.source.host; host != nil {
		if d.trailingComma > 0 {
			d.doubt(d.trailingComma, "a trailing comma makes "+host.Title+" discard this file")
		} else if d.comment > 0 && !d.source.Comments {
			d.doubt(d.comment, "a comment makes "+host.Title+" discard this file")
		}
	}
	root := gjson.Parse(d.text)
	if !root.IsObject() {
		d.fail(root.Index, "the settings must be an object, in { }")
		return
	}
	d.object("", root, reflect.ValueOf(target).Elem())
}

func (d *decoder) object(prefix string, object gjson.Result, target reflect.Value) {
	names := keysOf(target.Type())
	seen := make([]bool, len(names))
	object.ForEach(func(name, value gjson.Result) bool {
		key := prefix + name.Str
		i := slices.Index(names, name.Str)
		if i < 0 {
			d.unknownKey(prefix, name, names)
			return true
		}
		if why := d.source.ignores(key); why != "" {
			d.note(name.Index, "%s is ignored: %s.", key, why)
			return true
		}
		if seen[i] && d.source.host == nil {
			d.fail(name.Index, "%s appears twice: merge the two", key)
		} else if seen[i] {
			d.doubt(name.Index, key+" appears twice, and "+d.source.host.Title+" reads only the last")
		}
		seen[i] = true
		if value.Type != gjson.Null {
			d.value(key, value, target.Field(i), target.Type().Field(i).Tag.Get("jsonschema"))
		}
		return true
	})
}

// keysOf returns the key of each of a struct's fields.
func keysOf(section reflect.Type) []string {
	names := make([]string, section.NumField())
	for i := range names {
		names[i], _, _ = strings.Cut(section.Field(i).Tag.Get("json"), ",")
	}
	return names
}

// unknownKey is an error in our own files. A host has keys of its own, so there only a near miss is
// worth a notice.
func (d *decoder) unknownKey(prefix string, name gjson.Result, known []string) {
	guess, near := nearest(name.Str, known)
	guess = prefix + guess
	if d.source.host == nil {
		if !near {
			guess = cmp.Or(rightPlace(name.Str), guess)
		}
		d.fail(name.Index, "unknown key %s: the nearest valid one is %q", quote(prefix+name.Str), guess)
	} else if near {
		d.note(name.Index, "%s has no effect. Did you mean %q?", quote(prefix+name.Str), guess)
	}
}

func (d *decoder) value(key string, value gjson.Result, target reflect.Value, constraints string) {
	switch target := target.Addr().Interface().(type) {
	case *RuleList:
		*target = slices.Grow(*target, strings.Count(value.Raw, `"`)/2)
		d.eachString(key, value, func(entry gjson.Result) {
			if rule, ok := d.rule(key, entry); ok {
				*target = append(*target, rule)
				if key != allowKey {
					*target = append(*target, lookAlikes(rule)...)
				}
			}
		})
		return
	case *[]string:
		if *target == nil && value.IsArray() {
			*target = []string{} // an empty list is still set
		}
		d.eachString(key, value, func(entry gjson.Result) { *target = append(*target, entry.Str) })
		return
	case *Command:
		*target = nil
		d.eachString(key, value, func(entry gjson.Result) { *target = append(*target, entry.Str) })
		return
	case **bool:
		*target = new(bool)
	}
	switch target = reflect.Indirect(target); {
	case target.Kind() != reflect.Struct:
		if want := setScalar(key, value, target, constraints); want != "" {
			d.fail(value.Index, "%s must be %s", key, want)
		}
	case value.IsObject():
		d.object(key+".", value, target)
	default:
		d.fail(value.Index, "%s must be an object, in { }", key)
	}
}

// setScalar stores a valid value, or else says what the value should be.
func setScalar(key string, value gjson.Result, target reflect.Value, constraints string) (want string) {
	switch target.Kind() {
	case reflect.Bool:
		if !value.IsBool() {
			return "true or false, without quotes"
		}
		target.SetBool(value.Bool())
	case reflect.String:
		if value.Type != gjson.String {
			return "text, in double quotes"
		}
		choices := strings.Split(strings.ReplaceAll(constraints, "enum=", ""), ",")
		if constraints != "" && !slices.Contains(choices, value.Str) {
			return "one of: " + strings.Join(choices, ", ")
		}
		if want := checkText(key, value.Str); want != "" {
			return want
		}
		target.SetString(value.Str)
	default:
		least, _ := strconv.ParseFloat(strings.TrimPrefix(constraints, "minimum="), 64)
		switch {
		case value.Type != gjson.Number || value.Num < least || value.Num > 1e15:
			return fmt.Sprintf("a number, without quotes, of at least %v", least)
		case target.CanFloat():
			target.SetFloat(value.Num)
		case value.Num != math.Trunc(value.Num):
			return "a whole number"
		default:
			target.SetInt(int64(value.Num))
		}
	}
	return ""
}

// eachString visits a list's strings. A lone string is a fault, but is visited too, in case it denies.
func (d *decoder) eachString(key string, list gjson.Result, visit func(gjson.Result)) {
	if !list.IsArray() {
		d.fail(list.Index, `%s must be a list of strings, as in ["one", "two"]`, key)
	}
	list.ForEach(func(_, entry gjson.Result) bool {
		switch {
		case entry.Type != gjson.String:
			d.reject(key, entry.Index, "each entry must be text, in double quotes")
		case strings.Contains(entry.Str, string(utf8.RuneError)):
			d.reject(key, entry.Index, "an entry is not UTF-8 text: save the file as UTF-8")
		default:
			visit(entry)
		}
		return true
	})
}

// reject reports a bad entry. Losing one of a host's allow rules is safe, so that stops nothing.
func (d *decoder) reject(key string, offset int, cause string) {
	if d.source.host != nil && key == allowKey {
		d.note(offset, "%s: %s. The entry is ignored.", key, cause)
	} else {
		d.fail(offset, "%s: %s", key, cause)
	}
}

// ignores says why a valid key has no effect in this file, if it has none.
func (s source) ignores(key string) string {
	switch key {
	case string(action.ProseLists), string(action.ProseHints):
		if key != string(s.Prose) {
			return s.host.Title + " does not read it from this file"
		}
	case "forbid", "allowManagedPermissionRulesOnly":
		if s.Layer != action.Managed {
			return "only managed settings can set it"
		}
	case "classifier", "log", "onDenied", "ui":
		if s.Layer == action.Project {
			return "a repository cannot set it"
		}
	}
	return ""
}
