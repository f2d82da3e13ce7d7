package schemas

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/invopop/jsonschema"

	"automode/hook"
	"automode/pipeline/classifier"
	"automode/settingsload"
)

var update = flag.Bool("update", false, "write the schema files again")

// subject is what one schema describes: a value of any of its types.
type subject struct {
	title string
	types []any
	// open says that the value may hold other fields too.
	open bool
}

var subjects = map[string]subject{
	"settings": {title: "automode settings", types: []any{settingsload.File{}}},
	"event": {title: "An event from a coding agent", open: true, types: []any{
		hook.ClaudeEvent{}, hook.QwenEvent{}, hook.CodexEvent{}, hook.GeminiEvent{}, hook.CopilotEvent{}, hook.CursorEvent{},
	}},
	"answer": {title: "An answer to a coding agent", types: []any{
		hook.CommonAnswer{}, hook.GeminiAnswer{}, hook.CopilotAnswer{}, hook.CursorAnswer{},
	}},
	"denied":           {title: "What the onDenied command reads", types: []any{hook.Denied{}}},
	"quick-verdict":    {title: "The verdict of stage 1", types: []any{classifier.QuickVerdict{}}},
	"reasoned-verdict": {title: "The verdict of stage 2", types: []any{classifier.ReasonedVerdict{}}},
}

func TestFilesAreFresh(t *testing.T) {
	comments := settingsComments(t)
	for name, subject := range subjects {
		want, err := json.MarshalIndent(subject.schema(comments), "", "  ")
		if err != nil {
			t.Fatal(err)
		}
		want = append(want, '\n')
		if *update {
			if err := os.WriteFile(name+suffix, want, 0o644); err != nil {
				t.Fatal(err)
			}
		} else if got, _ := Named(name); !bytes.Equal(got, want) {
			t.Errorf("%s%s is stale: run go generate ./schemas", name, suffix)
		}
	}
	if want := slices.Sorted(maps.Keys(subjects)); !*update && !slices.Equal(names(), want) {
		t.Errorf("the files are %v, want %v", names(), want)
	}
}

func (s subject) schema(comments func(reflect.Type, string) string) *jsonschema.Schema {
	reflector := jsonschema.Reflector{Anonymous: true, DoNotReference: true, AllowAdditionalProperties: s.open, LookupComment: comments}
	root := &jsonschema.Schema{}
	for _, value := range s.types {
		one := reflector.Reflect(value)
		one.Version, one.Title = "", reflect.TypeOf(value).Name()
		root.AnyOf = append(root.AnyOf, one)
	}
	if len(root.AnyOf) == 1 {
		root = root.AnyOf[0]
	}
	root.Version, root.Title = jsonschema.Version, s.title
	return root
}

// settingsComments describes each key by its field's comment, with the key in place of the Go name.
func settingsComments(t *testing.T) func(reflect.Type, string) string {
	var source jsonschema.Reflector
	if err := source.AddGoComments("automode/schemas", "../settingsload"); err != nil {
		t.Fatal(err)
	}
	return func(owner reflect.Type, name string) string {
		if name == "" {
			return ""
		}
		field, _ := owner.FieldByName(name)
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		comment := source.CommentMap[owner.PkgPath()+"."+owner.Name()+"."+name]
		return strings.ReplaceAll(strings.Replace(comment, name, key, 1), "\n", " ")
	}
}
