package project

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"automode/action"
)

func TestConfigIsReadAsGitReadsIt(t *testing.T) {
	r := newScratchRepo(t)
	text := "\ufeff# comment\r\n[Core] Pager = less ; comment\n\tbare\n[a \"B\\\"c\"]\nk = \" x#y \" z\\\n w\\t\n[d.E]\nk=\n[f.g \"h\"]k=a\"b\"\n"
	r.write("sample", text)
	settings, err := parseGitConfig(text)
	r.must(err)
	var got strings.Builder
	for _, setting := range settings {
		got.WriteString(setting.key() + "=" + setting.value + "\n")
	}
	if want := strings.Replace(r.git("config", "-f", "sample", "--list"), "core.bare", "core.bare=true", 1); got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &got, want)
	}
}

func TestCheckConfig(t *testing.T) {
	r := newScratchRepo(t)
	r.write("included", "[core]\nfsmonitor = x")
	for config, want := range map[string]string{
		"[core]\nfsmonitor = true\neditor = vim\npager = less\nhooksPath = .husky/_\nworktree = ..": "",
		"[filter \"lfs\"]\nprocess = git-lfs filter-process\nrequired\n[alias]\nx = !sh":            "",
		"[credential]\nhelper = osxkeychain\n[remote \"o\"]\nurl = git@example.com:a/b":             "",

		"[CORE]fsMonitor = ./x":                            "always",
		"[core]\npager = sh x":                             "always",
		"[pager]\nlog = ./x":                               "always",
		"[diff]\nexternal = x":                             "always",
		"[diff \"a\"]\ntextconv = x":                       "always",
		"[filter \"lfs\"]\nclean = x":                      "always",
		"[gpg]\nprogram = x":                               "always",
		"[core]\nworktree = /etc":                          "always",
		"[core]\nhooksPath = ~other/hooks":                 "always",
		"[include]\npath = ../included":                    "always",
		"[includeIf \"onbranch:x\"]\npath=../included":     "always",
		"[include]\npath = config":                         "always",
		"[core\n":                                          "always",
		"[core]\nsshCommand = x\n[remote \"o\"]\npromisor": "always",

		"[core]\nsshCommand = x":              "connecting",
		"[credential]\nhelper = !x":           "connecting",
		"[remote \"o\"]\nurl = ext::x":        "connecting",
		"[remote \"o\"]\nuploadpack = x":      "connecting",
		"[url \"ext::x\"]\ninsteadOf = https": "connecting",
	} {
		r.write(".git/config", config)
		repo, got := r.open().Repository(r.dir), ""
		if repo.CheckConfig(false) != nil {
			got = "always"
		} else if repo.CheckConfig(true) != nil {
			got = "connecting"
		}
		if got != want {
			t.Errorf("%q fails %q, want %q", config, got, want)
		}
	}
}

func TestCheckConfigLooksIntoSubmodules(t *testing.T) {
	r := newScratchRepo(t)
	r.git("init", "-q", "inner")
	r.git("-C", "inner", "commit", "-q", "--allow-empty", "-m", "Start")
	r.commit()
	r.must(r.open().Repository(r.dir).CheckConfig(true))
	r.git("-C", "inner", "config", "core.fsmonitor", "x")
	if r.open().Repository(r.dir).CheckConfig(false) == nil {
		t.Error("the submodule's monitor was missed")
	}
}

func TestRepositories(t *testing.T) {
	r := newScratchRepo(t)
	r.commit("a/b", "")
	r.git("worktree", "add", "-q", "-b", "side", "trees/one")
	r.git("worktree", "add", "-q", "--detach", "../far")
	r.git("init", "-q", "-b", "main", "nested")
	r.git("init", "-q", "-b", "main", "--bare", "a/bare")
	p := r.open()
	for _, test := range []struct {
		from, dir, branch string
		owned             bool
	}{
		{"project/a", "project", "main", true},
		{"project/trees/one/a", "project/trees/one", "side", true},
		{"far", "far", "", false},
		{"project/nested", "project/nested", "main", false},
		{"project/a/bare/refs", "project/a/bare", "main", false},
	} {
		repo := p.Repository(r.home + "/" + test.from)
		if repo.Dir() != r.home+"/"+test.dir || repo.Branch() != test.branch || p.Owns(repo) != test.owned {
			t.Errorf("from %s: %s on %q, owned: %t", test.from, repo.Dir(), repo.Branch(), p.Owns(repo))
		}
	}
}

func TestIndexVersions(t *testing.T) {
	r := newScratchRepo(t)
	r.commit("a/b/long-name.go", "", "a/b/long-name_test.go", "", "a-b", "", "z", "")
	r.write("later", "", "untracked", "")
	for _, change := range [][]string{{"status"}, {"add", "-N", "later"}, {"update-index", "--index-version", "4"}} {
		r.git(change...)
		p := r.open()
		var got []string
		whole := p.WalkTracked(p.guard.Resolve("", r.dir), func(file action.Path) bool {
			got = append(got, strings.TrimPrefix(file.Real, r.dir+"/"))
			return true
		})
		repo := p.Repository(r.dir)
		if want := strings.Fields(r.git("ls-files")); !whole || !slices.Equal(got, want) {
			t.Errorf("after %v: got %v, want %v", change, got, want)
		}
		for name, want := range map[string]bool{"a": true, "a/b": true, "z": true, "a/b/long": false, "untracked": false} {
			for range searchesBeforeSort / 2 {
				if repo.MayTrack(r.dir+"/"+name) != want {
					t.Fatalf("after %v: MayTrack(%s) is not %t", change, name, want)
				}
			}
		}
	}
	r.git("update-index", "--split-index")
	if !r.open().Repository(r.dir).MayTrack(r.dir + "/untracked") {
		t.Error("a split index is taken for complete")
	}
}

func TestUnstagedSecrets(t *testing.T) {
	r := newScratchRepo(t)
	r.commit(".env.test", "A=1", ".env", "A=", ".gitignore", ".env.local")
	r.write(".env", "A=real", ".env.local", "", "new.key", "", "plain", "")
	p := r.open()
	for untrackedToo, want := range map[bool][]string{false: {r.dir + "/.env"}, true: {r.dir + "/.env", r.dir + "/new.key"}} {
		if got := p.UnstagedSecrets(p.guard.Resolve("", r.dir), untrackedToo); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

func FuzzGitFiles(f *testing.F) {
	r := newScratchRepo(f)
	r.commit("a/b", "", "a/c", "")
	for _, version := range []string{"2", "4"} {
		r.git("update-index", "--index-version", version)
		index, err := os.ReadFile(r.dir + "/.git/index")
		r.must(err)
		f.Add(index)
	}
	f.Add([]byte("[a \"b\"]\nc = \"d\\n\" ; e\n"))
	f.Add([]byte("!/a/**/[[:digit:]]?*.{o}\\ \nb/\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		settings, _ := parseGitConfig(string(data))
		for _, setting := range settings {
			if setting.runs(); setting.name == "" || setting.name != strings.ToLower(setting.name) {
				t.Errorf("the variable %q is not a name in lower case", setting.name)
			}
		}
		_ = parseIndex(bytes.NewReader(data), 20, func(entry indexEntry) {
			if entry.field(sizeAt); slices.Contains(entry.name, 0) {
				t.Errorf("the name %q runs past its end", entry.name)
			}
		})
		for _, rule := range parseIgnoreRules(string(data)) {
			if rule.matches("a/b/c.o", "c.o", false) && !rule.matches("a/b/c.o", "c.o", true) {
				t.Errorf("%+v matches a file, but not a directory of the same name", rule)
			}
		}
	})
}
