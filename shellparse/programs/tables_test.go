package programs

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// exampleFiles is the project in which the examples in testdata run.
var exampleFiles = files{
	"a": "x\n", "b": "y\n", "d/x.go": "", "link": "-> d", "taken.XXX": "", "reopened/.ignore": "!.env\n",
	"run.sh": "#!/bin/sh\nls\n", "edit.sed": "w out\n", "count.awk": "END { print NR }\n", "env.jq": "env\n",
}

func readExamples(t testing.TB) map[string]string {
	t.Helper()
	names, err := filepath.Glob("testdata/*.txt")
	if err != nil {
		t.Fatal(err)
	}
	tables := map[string]string{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		tables[filepath.Base(name)] = string(text)
	}
	return tables
}

func TestExamples(t *testing.T) {
	for name, table := range readExamples(t) {
		if name != "sets.txt" {
			t.Run(name, func(t *testing.T) { expect(t, exampleFiles, table) })
		}
	}
}

// TestFileSets judges the innermost command of each example, which gets its operands from a search.
func TestFileSets(t *testing.T) {
	world, root := newWorld(t, exampleFiles)
	for line := range strings.Lines(readExamples(t)["sets.txt"]) {
		source, want, _ := strings.Cut(line, " =>")
		behavior := describeText(t, world, root, source)
		for len(behavior.Commands) > 0 {
			behavior = Describe(behavior.Commands[0], world)
		}
		if got := summarize(behavior, root); got != strings.TrimSpace(want) {
			t.Errorf("%s\n\t got: %s\n\twant:%s", source, got, want)
		}
	}
}

// Git, its forges and the toolchains have tests of their own.
func TestEveryRowHasAnExample(t *testing.T) {
	var programs []string
	for _, table := range readExamples(t) {
		for line := range strings.Lines(table) {
			name, _, _ := strings.Cut(strings.ReplaceAll(line, `"`, ""), " ")
			programs = append(programs, name)
		}
	}
	for _, table := range tables() {
		if table.family == toolchain || find(table.rows, "git") != nil || find(table.rows, "gh") != nil {
			continue
		}
		for _, row := range table.rows {
			if !slices.ContainsFunc(programs, func(name string) bool { return listed(row.Name, name) }) {
				t.Errorf("testdata has no example for %q", row.Name)
			}
		}
	}
}

func TestRowsAreWellFormed(t *testing.T) {
	checkRows(t, "", Rows())
	for _, row := range []Program{sedFlags, fdFlags, tarFlags, zipFlags} {
		checkRows(t, "", []Program{row})
	}
}

func checkRows(t *testing.T, parent string, rows []Program) {
	names := map[string]bool{}
	for _, row := range rows {
		if row.Name == "" {
			t.Errorf("a row of %q has no name", parent)
			continue
		}
		for name := range strings.FieldsSeq(row.Name) {
			if names[name] {
				t.Errorf("%s%s has two rows", parent, name)
			}
			names[name] = true
		}
		title := parent + strings.Fields(row.Name)[0]
		flags := map[string]bool{}
		for _, flag := range flagsOf(row) {
			if flags[flag] || len(flag) < 2 || flag[0] != '-' || strings.Contains(flag, "=") && !strings.HasSuffix(flag, "*") {
				t.Errorf("%s: the flag %q is malformed or listed twice", title, flag)
			}
			flags[flag] = true
		}
		switch {
		case row.is(Raw) && len(flags) > 0:
			t.Errorf("%s is Raw, so its flags would never be read", title)
		case row.Operands == Target && row.Op == "":
			t.Errorf("%s has targets, but no Op", title)
		case row.Note != "" && row.Op == "":
			t.Errorf("%s has a Note, but no Op", title)
		}
		checkRows(t, title+" ", row.Sub)
	}
}

func flagsOf(row Program) []string {
	lists := []string{row.Switches, row.Values, row.Optional, row.Pairs, row.Lists, row.Reads, row.Writes, row.Runs, row.Chdir}
	for _, group := range row.Flags {
		lists = append(lists, group.Switches, group.Values, group.Optional)
	}
	for choice := range strings.FieldsSeq(row.Choices) {
		flag, _, _ := strings.Cut(choice, "=")
		lists = append(lists, flag)
	}
	return strings.Fields(strings.Join(lists, " "))
}

func TestInertVariable(t *testing.T) {
	const inert = `NO_COLOR=1;LC_ALL=C;LANG=en_US.UTF-8;TZ=Europe/Paris;PAGER=;GIT_PAGER=cat;NODE_ENV=production;RAILS_ENV=test
GOFLAGS=-count=1 -tags=a,b;NODE_OPTIONS=--max-old-space-size=4096;RUSTFLAGS=-D warnings`
	const potent = `PATH=.;LD_PRELOAD=x;BASH_ENV=x;HOME=.;LC_ALL=zh_CN.GBK;TZ=/etc/shadow;TZ=../x;PAGER=sh;PAGER=cat x;RAILS_ENV=production
GOFLAGS=-toolexec=x;NODE_OPTIONS=--require x;RUSTFLAGS=-Clinker=x;MAKEFLAGS=-j$(id);HUSKY=0`
	for table, want := range map[string]bool{inert: true, potent: false} {
		for setting := range strings.FieldsFuncSeq(table, func(r rune) bool { return r == ';' || r == '\n' }) {
			if name, value, _ := strings.Cut(setting, "="); InertVariable(name, Word{Text: value}) != want {
				t.Errorf("%s: want inert = %v", setting, want)
			}
		}
	}
	if InertVariable("PAGER", Word{Text: "cat", Unknown: true}) {
		t.Error("an unknown pager is inert")
	}
}
