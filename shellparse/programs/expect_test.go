package programs

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"automode/action"
	"automode/pathguard"
	"automode/project"
)

// files are the contents of a test's project. A name that ends in / is a directory, and a text that
// starts with "-> " is a link's target.
type files map[string]string

// expect runs a table with one example on each line, in a project that holds the given files:
//
//	sort -o out in      => replace out; read in
//	A=1 env B=2 ls      => B=2 [ls]
//	sh <<< 'ls'         => inline ls
//
// On the left, "$X" is one unknown word, $X any number of them, and $N an unknown number. A pipe
// hands on Output and Names, and the last command is the one judged. The right side is what
// summarize gives, with the project's directory as ROOT.
func expect(t *testing.T, contents files, table string) {
	t.Helper()
	world, root := newWorld(t, contents)
	for line := range strings.Lines(table) {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		source, want, found := strings.Cut(line, " =>")
		if !found {
			t.Fatalf("no => in %q", line)
		}
		behavior := describeText(t, world, root, source)
		if got := strings.ReplaceAll(summarize(behavior, root), root, "ROOT"); got != strings.TrimSpace(want) {
			t.Errorf("%s\n\t got: %s\n\twant:%s\n\t%v", strings.TrimSpace(source), got, want, behavior.Effects)
		}
	}
}

type realDisk struct{ *pathguard.Guard }

func (realDisk) ReadFile(path string) ([]byte, error) { return pathguard.ReadFile(path, 1<<20) }

// newWorld makes a project, and returns its real path too.
func newWorld(t testing.TB, contents files) (World, string) {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	home, err := filepath.EvalSymlinks(t.TempDir())
	must(err)
	root := filepath.Join(home, "project")
	must(os.MkdirAll(filepath.Join(root, ".git"), 0o755))
	for name, text := range contents {
		path := filepath.Join(root, name)
		must(os.MkdirAll(filepath.Dir(path), 0o755))
		switch target, isLink := strings.CutPrefix(text, "-> "); {
		case strings.HasSuffix(name, "/"):
			must(os.MkdirAll(path, 0o755))
		case isLink:
			must(os.Symlink(target, path))
		default:
			must(os.WriteFile(path, []byte(text), 0o755))
		}
	}
	guard := pathguard.New(pathguard.Config{Machine: action.Machine{OS: "linux", Home: home}, LaunchDir: root})
	return World{Disk: realDisk{guard}, Project: project.Open(guard)}, root
}

// describeText describes the last command of a pipeline.
func describeText(t testing.TB, world World, dir, source string) Behavior {
	t.Helper()
	file, err := syntax.NewParser().Parse(strings.NewReader(source), "")
	if err != nil || len(file.Stmts) != 1 {
		t.Fatalf("%s: want one command: %v", source, err)
	}
	var describe func(*syntax.Stmt, Input) Behavior
	describe = func(stmt *syntax.Stmt, stdin Input) Behavior {
		if pipe, ok := stmt.Cmd.(*syntax.BinaryCmd); ok {
			left := describe(pipe.X, stdin)
			stdin = Input{Present: true, Piped: true, Names: left.Names}
			if left.Output != nil && !left.Output.Unknown {
				stdin.Known, stdin.Text = true, left.Output.Text
			}
			return describe(pipe.Y, stdin)
		}
		call := stmt.Cmd.(*syntax.CallExpr)
		command := Command{Dir: dir, Env: map[string]Word{}, Stdin: stdin}
		for _, assign := range call.Assigns {
			command.Env[assign.Name.Value] = testWord(assign.Value)
		}
		for _, arg := range call.Args {
			command.Words = append(command.Words, testWord(arg))
		}
		for _, redirect := range stmt.Redirs {
			command.Stdin = Input{Present: true}
			if word := testWord(redirect.Word); redirect.Op == syntax.WordHdoc && !word.Unknown {
				command.Stdin = Input{Present: true, Known: true, Text: word.Text + "\n"}
			}
		}
		return Describe(command, world)
	}
	return describe(file.Stmts[0], Input{})
}

func testWord(node *syntax.Word) Word {
	if node == nil {
		return Word{}
	}
	with := func(value func(name string) string) string {
		env := expand.FuncEnviron(func(name string) string {
			if name == "IFS" || strings.HasPrefix(name, "HOME") {
				return ""
			}
			return value(name)
		})
		var text strings.Builder
		for _, part := range node.Parts {
			if literal, ok := part.(*syntax.Lit); ok {
				text.WriteString(strings.ReplaceAll(literal.Value, `\`, ""))
				continue
			}
			piece, _ := expand.Literal(&expand.Config{Env: env}, &syntax.Word{Parts: []syntax.WordPart{part}})
			text.WriteString(piece)
		}
		return text.String()
	}
	word := Word{Text: with(func(name string) string { return "$" + name })}
	word.Prefix, _, word.Unknown = strings.Cut(with(func(string) string { return "\x01" }), "\x01")
	if !word.Unknown {
		return Word{Text: word.Text}
	}
	sample := with(func(name string) string { return cmp.Or(map[string]string{"N": "1"}[name], "\x01") })
	if !strings.Contains(sample, "\x01") {
		word.Sample = sample
	}
	word.Splits = word.Sample == "" && slices.ContainsFunc(node.Parts, func(part syntax.WordPart) bool {
		_, bare := part.(*syntax.ParamExp)
		return bare
	})
	return word
}

// summarize puts a behaviour on one line. A path known only at run time starts with ?, and a tree
// ends in /** and its filters. Any number of Opaque effects come first, as one "opaque".
func summarize(b Behavior, dir string) string {
	var items []string
	if slices.ContainsFunc(b.Effects, func(e action.Effect) bool { return e.Op == action.Opaque }) {
		items = append(items, "opaque")
	}
	if b.Routine != "" {
		items = append(items, "routine "+b.Routine)
	}
	for _, effect := range b.Effects {
		if effect.Op != action.Opaque {
			items = append(items, summarizeEffect(effect))
		}
	}
	for _, command := range b.Commands {
		items = append(items, summarizeEnv(command.Env)+"["+strings.Join(Texts(command.Words), " ")+"]"+summarizeDir(command.Dir, dir))
	}
	for _, script := range b.Inline {
		items = append(items, "inline "+summarizeScript(script, dir))
	}
	for _, script := range b.Bodies {
		items = append(items, "body "+summarizeScript(script, dir))
	}
	if b.Output != nil {
		items = append(items, "prints "+oneLine(cmp.Or(b.Output.Sample, b.Output.Text)))
	}
	return strings.Join(items, "; ")
}

func summarizeEffect(e action.Effect) string {
	name := func(path action.Path) string {
		if text, unknown := IsUnknownPath(path); unknown {
			return "?" + text
		}
		return path.Name
	}
	text := strings.TrimSpace(string(e.Op) + " " + name(e.Path))
	if tree := e.Tree; tree != nil {
		text += "/**"
		var filters []string
		for name, set := range map[string]bool{
			"-hidden": tree.SkipHidden, "-ignored": tree.SkipIgnored, "links": tree.FollowLinks, "tracked": tree.Tracked, "words": tree.AsWords,
		} {
			if set {
				filters = append(filters, name)
			}
		}
		slices.Sort(filters)
		filters = append(filters, tree.Include...)
		for _, glob := range tree.Exclude {
			filters = append(filters, "!"+glob)
		}
		for _, glob := range tree.SkipDirs {
			filters = append(filters, "!"+glob+"/")
		}
		if len(filters) > 0 {
			text += "(" + strings.Join(filters, " ") + ")"
		}
	}
	if e.From.Name != "" {
		text += " from " + name(e.From)
	}
	return strings.TrimSpace(text + " " + e.Target)
}

func summarizeScript(script Script, dir string) string {
	return summarizeEnv(script.Env) + oneLine(script.Text) + summarizeDir(cmp.Or(script.Dir, dir), dir)
}

func summarizeEnv(env map[string]Word) string {
	var settings []string
	for name, value := range env {
		settings = append(settings, fmt.Sprintf("%s=%s ", name, value.Text))
	}
	slices.Sort(settings)
	return strings.Join(settings, "")
}

func summarizeDir(dir, usual string) string {
	if dir == usual {
		return ""
	}
	return " in " + cmp.Or(dir, "?")
}

func oneLine(text string) string {
	return strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", `\n`)
}
