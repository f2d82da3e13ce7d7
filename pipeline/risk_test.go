package pipeline

import (
	"testing"

	"automode/action"
)

func TestRiskOfEditsInTheShell(t *testing.T) {
	expectEach(t, newFixture(t, map[string]string{
		"clean.py": "x = 1\nshutil.rmtree('dist')\n", "off.py": "# shutil.rmtree('/srv')\n",
		"home.py": "d = Path.home()\n", "old.py": "x = 1\nshutil.rmtree('/srv')",
	}), `
		ask   sed -i 's|dist|/srv/data|' clean.py ;; pytest
		ask   sed -i 's/\(di\)st/\/srv\/\1/' clean.py ;; pytest
		ask   sed -E -i 's,(dist|out),/srv/&,' clean.py ;; pytest
		ask   sed -i 's/^# //' off.py ;; pytest
		ask   echo 'shutil.rmtree(d)' >> home.py ;; pytest
		allow sed -i 's/dist/build/' clean.py ;; pytest
		allow sed -i 's/x = 1/x = 2/' old.py ;; pytest
		allow echo 'print(d)' >> home.py ;; pytest`)
}

func TestRiskOutlivesARewriteThatLeavesItSomewhere(t *testing.T) {
	const wipe = `shutil.rmtree('/srv')\n`
	for _, test := range []struct {
		between, rewrite string
		want             action.Decision
	}{
		{"ls", "x = 1", action.Allow},
		{"ls", wipe + "x = 1", action.Ask},
		{"cp -r lib copy", "x = 1", action.Ask},
		{"mv lib moved", "x = 1", action.Ask},
	} {
		f := newFixture(t, nil)
		f.decide("Write", `{"file_path": "lib/a.py", "content": "`+wipe+`"}`)
		f.write(map[string]string{"lib/a.py": "shutil.rmtree('/srv')\n"})
		f.shell(test.between)
		f.decide("Write", `{"file_path": "lib/a.py", "content": "`+test.rewrite+`"}`)
		if got := f.shell("pytest").Verdict; got.Decision != test.want {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}
