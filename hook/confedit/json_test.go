package confedit

import (
	"encoding/json"
	"flag"
	"io/fs"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// disk is one file, absent if nil, and a journal that is saved between edits as install saves it.
type disk struct {
	text    []byte
	journal []byte
}

func (d *disk) edit(t rapid.TB, change func(*Files) error) error {
	journal := Journal{}
	if d.journal != nil {
		if err := json.Unmarshal(d.journal, &journal); err != nil {
			t.Fatal(err)
		}
	}
	files := New(func(string) ([]byte, error) {
		if d.text == nil {
			return nil, fs.ErrNotExist
		}
		return d.text, nil
	}, journal)
	if err := change(files); err != nil {
		return err
	}
	for _, changed := range files.Changes() {
		d.text = changed.After
	}
	d.journal, _ = json.Marshal(journal)
	return nil
}

func (d *disk) editJSON(t rapid.TB, change func(JSON) error) {
	t.Helper()
	err := d.edit(t, func(files *Files) error {
		file, err := files.JSON("file", Lenient)
		if err != nil {
			return err
		}
		return change(file)
	})
	if err != nil {
		t.Fatalf("%v in:\n%s", err, d.text)
	}
}

func addHook(j JSON) error { return j.Append([]string{"hooks", "a"}, "new") }

func removeHook(j JSON) error {
	for _, item := range itemsOf(j.find([]string{"hooks", "a"})) {
		if j.source(item.value) == `"new"` {
			j.Remove("hooks", "a", item.key)
		}
	}
	j.Finish()
	return nil
}

func TestAppendKeepsTheLayoutAndIsUndone(t *testing.T) {
	const fresh = "{\n  \"hooks\": {\n    \"a\": [\n      \"new\"\n    ]\n  }\n}\n"
	for name, test := range map[string]struct{ before, after string }{
		"empty":          {"", fresh},
		"white space":    {" \n", fresh},
		"empty object":   {"{}\n", fresh},
		"one line":       {`{"z":1,"hooks":{"a":[1]}}`, `{"z":1,"hooks":{"a":[1,"new"]}}`},
		"empty array":    {`{"hooks":{"a":[ ]}}`, `{"hooks":{"a":["new"]}}`},
		"repeated key":   {`{"hooks":{},"hooks":{}}`, `{"hooks":{},"hooks":{"a":["new"]}}`},
		"escaped key":    {`{"hoo\u006bs":{"a":[1]}}`, `{"hoo\u006bs":{"a":[1,"new"]}}`},
		"trailing comma": {`{"hooks":{"a":[1,],},}`, `{"hooks":{"a":[1,"new",],},}`},
		"final comment":  {`{"z":1} // end`, `{"z":1,"hooks":{"a":["new"]}} // end`},
		"comment stays with its line": {
			"{\n\t\"z\": 1 // why\n}",
			"{\n\t\"z\": 1, // why\n\t\"hooks\": {\n\t\t\"a\": [\n\t\t\t\"new\"\n\t\t]\n\t}\n}",
		},
		"byte-order mark and CRLF": {
			"\uFEFF{\r\n \"hooks\": {\r\n }\r\n}\r\n",
			"\uFEFF{\r\n \"hooks\": {\r\n  \"a\": [\r\n   \"new\"\r\n  ]\r\n }\r\n}\r\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := disk{text: []byte(test.before)}
			if d.editJSON(t, addHook); string(d.text) != test.after {
				t.Errorf("got %q, want %q", d.text, test.after)
			}
			if d.editJSON(t, removeHook); d.text == nil || string(d.text) != test.before {
				t.Errorf("undoing left %q", d.text)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct {
		text    string
		dialect Dialect
		want    string
	}{
		{"{\n// why\n}", 0, "line 2: the agent cannot read a comment"},
		{"{\n\"z\": 1,\n}", Comments, "line 2: the agent cannot read a trailing comma"},
		{"\uFEFF{}", Comments, "byte-order mark"},
		{"\xff\xfe{\x00}\x00", Lenient, "not UTF-8"},
		{"{\x00}\x00", Lenient, "line 1"},
		{"{\"z\": \"caf\xe9\"}", Lenient, "not UTF-8"},
		{"{\n\"z\": ", Lenient, "line "},
		{"[]", Lenient, "does not hold a JSON object"},
		{`{"hooks": null}`, Lenient, "hooks is not an object"},
		{`{"hooks": {"a": {}}}`, Lenient, "hooks.a is not an array"},
		{strings.Repeat("[", maxBrackets+1), Lenient, "more than"},
	} {
		d := disk{text: []byte(test.text)}
		err := d.edit(t, func(files *Files) error {
			file, err := files.JSON("file", test.dialect)
			if err != nil {
				return err
			}
			return addHook(file)
		})
		if err == nil || !strings.HasPrefix(err.Error(), "file") || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%.20q: got %v, want %q", test.text, err, test.want)
		}
	}
}

func TestSetIsTakenBackUnlessTheUserChangedIt(t *testing.T) {
	for _, test := range []struct{ before, usersValue, after string }{
		{`{"mode": "old"}`, "second", `{"mode": "old"}`},
		{`{"z": 1}`, "second", `{"z": 1}`},
		{`{"mode": "old"}`, "mine", `{"mode": "mine"}`},
	} {
		d := disk{text: []byte(test.before)}
		for _, value := range []string{"first", "second"} {
			d.editJSON(t, func(j JSON) error { return j.Set([]string{"mode"}, value) })
		}
		d.text = []byte(strings.Replace(string(d.text), "second", test.usersValue, 1))
		if d.editJSON(t, func(j JSON) error { j.Finish(); return nil }); string(d.text) != test.after {
			t.Errorf("%s became %s, want %s", test.before, d.text, test.after)
		}
	}
}

// drawContainer lays out items with any white space, comments and trailing comma.
func drawContainer(t *rapid.T, open, closing string, items []string) string {
	gap := func() string {
		return rapid.SampledFrom([]string{"", "", " ", "\n", "\n  ", "\r\n\t", " // a, }\n", "/* [ */", "\n// b\n  "}).Draw(t, "gap")
	}
	text := open
	for i, item := range items {
		text += gap() + item + gap()
		if i < len(items)-1 || rapid.Bool().Draw(t, "comma") {
			text += ","
		}
	}
	return text + gap() + closing
}

func TestUndoingGivesTheOriginalBytes(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == seed.DefValue {
		_ = seed.Value.Set("1")
	}
	rapid.Check(t, func(t *rapid.T) {
		some := func(items ...string) []string {
			return rapid.Permutation(items).Draw(t, "order")[:rapid.IntRange(0, len(items)).Draw(t, "count")]
		}
		list := drawContainer(t, "[", "]", some(`1`, `{"key":"secret"}`))
		hooks := drawContainer(t, "{", "}", some(`"a":`+list, `"b": []`))
		before := drawContainer(t, "{", "}", some(`"hooks": `+hooks, `"key": "secret"`))

		d := disk{text: []byte(before)}
		d.editJSON(t, addHook)
		if strings.Contains(string(d.journal), "secret") {
			t.Fatalf("the journal holds the file's values: %s", d.journal)
		}
		added := d.text
		if d.editJSON(t, removeHook); string(d.text) != before {
			t.Fatalf("%q became %q, and then %q", before, added, d.text)
		}
	})
}
