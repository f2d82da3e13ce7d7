package confedit

import (
	"strings"
	"testing"
)

func (d *disk) editTOML(t *testing.T, change func(TOML) error) error {
	return d.edit(t, func(files *Files) error {
		file, err := files.TOML("file")
		if err != nil {
			return err
		}
		return change(file)
	})
}

func TestTablesAreAddedAndRemovedWhole(t *testing.T) {
	table := []string{"state", `a.b "c"`}
	const added = `[state."a.b \"c\""]` + "\nhash = \"2\""
	for _, test := range []struct{ before, after string }{
		{"", added + "\n"},
		{"z = 1", "z = 1\n\n" + added},
		{"# why\n", "# why\n\n" + added + "\n"},
		{"z = '''\n" + added + "\n'''\n\n", "z = '''\n" + added + "\n'''\n\n\n" + added + "\n"},
		{"\uFEFFz = 1\r\n", "\uFEFFz = 1\r\n\r\n" + strings.ReplaceAll(added+"\n", "\n", "\r\n")},
	} {
		d := disk{text: []byte(test.before)}
		for _, value := range []string{"1", "2"} {
			if err := d.editTOML(t, func(file TOML) error { return file.PutTable(table, "hash", value) }); err != nil {
				t.Fatal(err)
			}
		}
		if string(d.text) != test.after {
			t.Errorf("got %q, want %q", d.text, test.after)
		}
		err := d.editTOML(t, func(file TOML) error { file.RemoveTable(table); return nil })
		if err != nil || d.text == nil || string(d.text) != test.before {
			t.Errorf("undoing left %q, want %q: %v", d.text, test.before, err)
		}
	}
}

func TestTOMLRefusals(t *testing.T) {
	for text, want := range map[string]string{"z = 1\ny = = 2": "file: line 2", "state = {}": "inline table"} {
		d := disk{text: []byte(text)}
		err := d.editTOML(t, func(file TOML) error { return file.PutTable([]string{"state", "a"}, "hash", "1") })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
