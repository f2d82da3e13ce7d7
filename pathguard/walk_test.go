package pathguard

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"automode/action"
)

func TestWalk(t *testing.T) {
	g := newGuard("linux", newHome(t, files{
		"project/d/a.go": "", "project/d/.env": "", "project/d/dist/b.js": "", "project/d/keys": "-> ~/.ssh", "project/d/self": "-> .",
		".ssh/id_rsa": "",
	}))
	ignored := func(realPath string, _ bool) bool { return path.Base(realPath) == "dist" }
	for _, test := range []struct {
		tree action.Tree
		want string
	}{
		{action.Tree{}, ".env! a.go b.js keys self"},
		{action.Tree{SkipHidden: true}, "a.go b.js keys self"},
		{action.Tree{SkipIgnored: true}, ".env! a.go keys self"},
		{action.Tree{Tracked: true}, ".env! a.go keys self"},
		{action.Tree{Include: []string{"*.{GO,js}"}}, "a.go b.js"},
		{action.Tree{Include: []string{"[x]"}}, ".env! a.go b.js keys self"},
		{action.Tree{Exclude: []string{".env", "*.JS"}, SkipDirs: []string{"build"}}, "a.go b.js keys self"},
		{action.Tree{SkipDirs: []string{"d*"}}, ".env! a.go keys self"},
		{action.Tree{FollowLinks: true}, ".env! a.go b.js id_rsa!"},
	} {
		var names []string
		must(t, g.Walk(g.Resolve(g.Root(), "d"), test.tree, ignored, func(p action.Path) bool {
			if name := path.Base(p.Real); p.Protection.Has(action.Secret) && !p.IsDir {
				names = append(names, name+"!")
			} else if !p.IsDir {
				names = append(names, name)
			}
			return true
		}))
		slices.Sort(names)
		if got := strings.Join(names, " "); got != test.want {
			t.Errorf("%+v: got %s, want %s", test.tree, got, test.want)
		}
	}
}

func TestWalkAndResolveAgree(t *testing.T) {
	home := newHome(t, files{
		"project/.git/config": "", "project/a/.ENV": "", "project/a/Makefile": "", "project/.agent/worktrees/w/a": "",
		".agent/plans/p": "", ".agent/skills/s": "", ".cache/pip/x": "", ".cache/y": "", ".config/automode/x": "",
	})
	g, count := newGuard("linux", home), 0
	must(t, g.Walk(g.Resolve("", home), action.Tree{}, nil, func(p action.Path) bool {
		if count++; zonesOf(p) != zonesOf(g.Resolve("", p.Real)) {
			t.Errorf("%s is %s in a walk, and %s alone", p.Real, zonesOf(p), zonesOf(g.Resolve("", p.Real)))
		}
		return true
	}))
	if count != 22 {
		t.Errorf("visited %d entries, want 22", count)
	}
}

func TestWalkFailsWhereItCannotTell(t *testing.T) {
	g := newGuard("linux", newHome(t, files{
		"project/loop/a": "-> a", "project/blank/a b/c.go": "", "project/blank/d.js": "", "project/dash/-f": "", "project/fine/a/-f": "",
	}))
	for _, test := range []struct {
		dir   string
		tree  action.Tree
		fails bool
	}{
		{"loop", action.Tree{FollowLinks: true}, true},
		{"loop/a", action.Tree{}, true},
		{"blank", action.Tree{AsWords: true, Include: []string{"*.go"}}, true},
		{"blank", action.Tree{AsWords: true, Include: []string{"*.js"}}, false},
		{"blank", action.Tree{}, false},
		{"dash", action.Tree{AsWords: true}, true},
		{"fine", action.Tree{AsWords: true}, false},
	} {
		err := g.Walk(g.Resolve(g.Root(), test.dir), test.tree, nil, func(action.Path) bool { return true })
		if (err != nil) != test.fails {
			t.Errorf("%s %+v: %v", test.dir, test.tree, err)
		}
	}
}

func TestFileHelpers(t *testing.T) {
	home := newHome(t, files{"real": "12345", "link": "-> real"})
	if _, err := ReadFile(home+"/link", 4); !errors.Is(err, ErrTooLarge) {
		t.Errorf("past the limit: %v", err)
	}
	for _, name := range []string{home, os.DevNull} {
		if _, err := ReadFile(name, 4); !errors.Is(err, ErrNotRegular) {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := ReadFile(home+"/real/x", 4); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("beneath a file: %v", err)
	}
	must(t, WriteFile(home+"/link", []byte("new"), 0o600))
	if text, err := ReadFile(home+"/real", 3); string(text) != "new" {
		t.Errorf("the link's target holds %q, %v", text, err)
	}
}

func BenchmarkWalk(b *testing.B) {
	const dirs, each = 1000, 20
	contents := files{}
	for i := range dirs * each {
		contents[fmt.Sprintf("project/pkg%d/module%d/File%d.%s", i%dirs/30, i%dirs, i, [...]string{"go", "ts", "json", "md"}[i/dirs%4])] = ""
	}
	home := newHome(b, contents)
	for b.Loop() {
		g := newGuard("linux", home)
		must(b, g.Walk(g.Resolve("", g.Root()), action.Tree{}, nil, func(action.Path) bool { return true }))
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*dirs*each), "ns/file")
}
