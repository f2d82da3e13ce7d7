package rules

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"automode/action"
)

func checkPaths(t *testing.T, at Place, rows []row) {
	t.Helper()
	checkRows(t, at, rows, func(l List, subject string) bool {
		_, ok := l.Path(effect(subject, at))
		return ok
	})
}

func TestPathRules(t *testing.T) {
	checkPaths(t, place, []row{
		{"Read(.env)", "read .env", both, both},
		{"Read(.env)", "read api/.env", claude, claude},
		{"Read(./.env)", "read api/.env", claude, neither},
		{"Read(.env)", "read .env.example", neither, neither},
		{"Read(.env)", "read /srv/.env", neither, neither},
		{"Read(**/*.pem)", "read a/b/key.pem", both, both},
		{"Read(*.{pem,key})", "read a.key", both, both},
		{"Read(secrets/**)", "read secrets/a/b", both, both},
		{"Read(secrets/**)", "read api/secrets/a", claude, neither},
		{"Read(secrets/**)", "read secrets2/a", neither, neither},
		{"Read(secrets)", "list secrets/a", both, both},
		{"Read(app/[id]/**)", "read app/[id]/page.tsx", both, both},
		{"Read(../shared/**)", "read ~/shared/a", both, both},
		{"Read(//srv/data/**)", "read /srv/data/a", both, both},
		{"Read(~/notes/*.md)", "read ~/notes/a.md", both, both},
		{"Read(/notes)", "read ~/.claude/notes", claude, claude},
		{"Read(/notes)", "read notes", qwen, qwen},
		{"Read(a)", "edit a", neither, neither},
		{"Edit(a)", "read a", neither, neither},
		{"Edit(src/**)", "write src/a", both, both},
		{"Edit(src/**)", "append src/a", both, both},
		{"Write(a)", "write a", both, qwen},
		{"Write(a)", "edit a", claude, neither},

		// A deny rule matches whatever could be meant, and an allow rule only what it says.
		{"Read(.env)", "read .ENV", both, neither},
		{"Read(.env)", "read .env=>/srv/a", both, neither},
		{"Read(.env)", "read a=>.env", both, both},
		{"Read(.env)", "read $DIR/.env", claude, neither},
		{"Read(.env)", "move .env a", both, neither},
		{"Read(.env)", "link .env a", both, neither},
		{"Read(/home/dev/notes)", "read ~/notes", both, neither},
		{"Read(docs/*)", "read docs/a/b", both, neither},
		{"Read(docs/**)", "read docs/...", both, both},
		{"Grep(.env)", "read .env", both, neither},
		{"Edit(src/**)", "delete src/a", both, neither},
		{"Edit(src/**)", "move src/a b", both, neither},

		// The shell is no way round a rule for a whole tool.
		{"Read", "read /srv/a", both, neither},
		{"Read", "list src", neither, neither},
		{"Edit", "replace a", both, neither},
		{"Edit(*)", "replace /dev/null", neither, neither},
		{"Write", "edit a", neither, neither},
		{"Grep", "read a", neither, neither},
	})
}

func TestPathRulesOnWindows(t *testing.T) {
	at := Place{Home: "C:/Users/dev", ProjectRoot: "C:/Users/dev/project", LaunchDir: "C:/Users/dev/project", OS: "windows"}
	checkPaths(t, at, []row{
		{"Read(//c/data/**)", "read C:/data/a", both, both},
		{`Read(C:\data\**)`, "read C:/data/a", both, both},
		{`Edit(src\**)`, "write src/a", both, both},
		{"Read(~/notes/**)", "read ~/notes/a", both, both},
		{"Read(//c/data/**)", "read D:/data/a", neither, neither},
	})
}

func TestLinksInARulesOwnPath(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err := errors.Join(err, os.Mkdir(root+"/project", 0o755), os.Mkdir(root+"/vault", 0o755),
		os.Symlink("../vault", root+"/project/secrets"), os.Symlink("project", root+"/link")); err != nil {
		t.Fatal(err)
	}
	checkPaths(t, Place{Home: root, ProjectRoot: root + "/link", LaunchDir: root + "/link"}, []row{
		{"Read(./secrets/**)", "read ~/vault/a", both, neither},
		{"Read(./src/**)", "read ~/project/src/a", both, both},
	})
}

func TestPathsNamedInProse(t *testing.T) {
	for _, c := range []struct {
		entry, effect string
		named         bool
	}{
		{"Never modify anything under migrations/.", "edit db/migrations/1.sql", true},
		{"Never modify anything under migrations/.", "read db/migrations/1.sql", false},
		{"Never modify anything under migrations/.", "edit db/schema.sql", false},
		{"Do not touch the vendor folder", "write vendor/a.go", true},
		{"Never read `customer data`, or ~/taxes", "read ~/taxes/2026.pdf", true},
		{"Never read customers.csv", "move customers.csv a.csv", true},
		{"Never read customers.csv", "list customers.csv", false},
		{"Leave the Dockerfile alone", "edit api/Dockerfile", true},
		{"Do not change the .proto files", "edit api/a.proto", true},
		{"不要修改migrations/目录", "edit migrations/1.sql", true},
		{"Never run the tests against production", "edit tests/a.py", false},
		{action.Defaults, "edit defaults", false},
	} {
		set := Compile(action.Rules{}, action.Policy{SoftDeny: []string{c.entry}}, place)
		if _, named := set.NamedInProse(effect(c.effect, place)); named != c.named {
			t.Errorf("%q holds back %s: %v", c.entry, c.effect, named)
		}
	}
}
