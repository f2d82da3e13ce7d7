package project

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestIgnoredAgreesWithGit(t *testing.T) {
	r := newScratchRepo(t)
	var names []string
	for _, dir := range []string{"", "a/", "b/", "a/a/", "a/b/", "a/b/ab/"} {
		for _, file := range []string{"c", "ac", "a.o", "1", "c ", "{c}", "!c", "]", ".c"} {
			r.write(dir+file, "")
			names = append(names, dir+file)
		}
		if dir != "" {
			names = append(names, strings.TrimSuffix(dir, "/"))
		}
	}
	piece := rapid.SampledFrom([]string{
		"a", "b", "c", "/", "/", "*", "*", "**", "**/", "/**", "?", ".o", "[ab]", "[!a]", "[^b]", "[a-c]", "[[:digit:]]", "[]]", "[",
		" ", `\ `, `\!`, `\`, "{c}", "{a,c}", ".", "#",
	})
	line := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"", "", "!"}).Draw(t, "sign") + strings.Join(rapid.SliceOfN(piece, 1, 4).Draw(t, "pieces"), "")
	}).Filter(func(line string) bool {
		return !regexp.MustCompile(`^!?/?[^*?[]*[^/*!]\*\*`).MatchString(line) // versions of git differ on a**/c
	})
	rapid.Check(t, func(rt *rapid.T) {
		for _, file := range []string{".gitignore", "a/.gitignore", ".git/info/exclude", "../.config/git/ignore"} {
			r.write(file, strings.Join(rapid.SliceOfN(line, 0, 4).Draw(rt, file), "\n"))
		}
		cmd := r.command("check-ignore", "-z", "--stdin")
		cmd.Stdin = strings.NewReader(strings.Join(names, "\x00"))
		out, _ := cmd.Output() // it fails when nothing is ignored
		byGit, p := strings.Split(string(out), "\x00"), r.open()
		for _, name := range names {
			file := p.guard.Resolve(r.dir, name)
			if got := p.Ignored(file.Real, file.IsDir); got != slices.Contains(byGit, name) {
				rt.Fatalf("Ignored(%q) = %t, and git disagrees", name, got)
			}
		}
	})
}

func TestIgnoredLeavesOutWhatASearchStillFinds(t *testing.T) {
	r := newScratchRepo(t)
	r.commit("kept.log", "")
	r.write(".gitignore", "*.log\n", "a/.ignore", "!*.log\n")
	p := r.open()
	for name, want := range map[string]bool{"new.log": true, "kept.log": false, "a/b/new.log": false, "../new.log": false} {
		if p.Ignored(p.guard.Real(r.dir, name), false) != want {
			t.Errorf("Ignored(%s) is not %t", name, want)
		}
	}
}

func TestIsBuildOutput(t *testing.T) {
	r := newScratchRepo(t)
	r.commit("build/script.sh", "")
	r.write(".gitignore", "node_modules/\ndist\nbuild\ndata\nout\nobj\n*.pyc\n",
		"node_modules/a/b.js", "", "web/dist/a.js", "", "data/a.csv", "", "target/a", "", "a.pyc", "", "obj", "a file")
	r.git("init", "-q", "out")
	p := r.open()
	for name, want := range map[string]bool{
		"node_modules": true, "node_modules/a/b.js": true, "web/dist": true, "dist": true, "a.pyc": true,
		"build": false, "build/script.sh": false, "data": false, "target": false, "web": false, ".": false,
		"out": false, "out/a": false, "obj": false, "../dist": false,
	} {
		if p.IsBuildOutput(p.guard.Resolve(r.dir, name)) != want {
			t.Errorf("IsBuildOutput(%s) is not %t", name, want)
		}
	}
}
