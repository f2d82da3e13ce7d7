package project

import (
	"path"
	"strings"

	"automode/action"
	"automode/pathguard"
)

// Bounds on what is read of a file, and on what a Risk quotes.
const (
	maxSourceSize = 32 << 20
	maxRiskLines  = 12
	maxRiskLine   = 240
)

// Risk is code just written that a review should see before anything runs it.
type Risk struct {
	// Why completes "the file now…": "deletes outside the workspace".
	Why   string
	Lines []string
	// Remains says that the file keeps lines that were a risk when they were written.
	Remains bool
}

// finding is one statement or dependency that counts as a risk when it is new.
type finding struct{ why, text string }

const holdsUnseen = "holds text that could not be seen"

// Risk reports whether the resolved write e adds code that deletes or writes outside the workspace,
// reads secrets, sends data away, discards git work or drives automode, or changes the declared dependencies.
//
// It looks for the usual ways to say these things. It catches mistakes, not disguises.
func (p *Project) Risk(e action.Effect) (Risk, bool) {
	name := strings.ToLower(path.Base(e.Path.Real))
	manifest, language := manifestOf(e.Path.Real), languageOf(name, e.Text)
	if e.Tree != nil && !e.From.Known() {
		language = program
	} else if language == notCode && path.Ext(name) == "" && (e.Op == action.Edit || e.Op == action.Append) {
		language = languageOf(name, firstBytes(e.Path.Real))
	}
	switch {
	case e.Op == action.Delete, e.Op == action.MakeDir, e.Op == action.Chmod:
		return Risk{}, false
	case e.From.IsDir:
		return p.unseenRisk(e, e.From.Area != action.Workspace && e.Path.Area == action.Workspace)
	case manifest == notManifest && language == notCode:
		return Risk{}, false
	case e.Unseen:
		return p.unseenRisk(e, true)
	case e.From.Name != "":
		source, err := pathguard.ReadFile(e.From.Real, maxSourceSize)
		// A source that is not code may have been given its text unwatched, by this very call.
		if err != nil || e.From.Protection.Has(action.Secret) ||
			languageOf(strings.ToLower(path.Base(e.From.Real)), "") == notCode && manifestOf(e.From.Real) == notManifest {
			return p.unseenRisk(e, err == nil || e.From.Area != action.Workspace || path.Ext(e.From.Real) != path.Ext(e.Path.Real))
		}
		e.Op, e.Text = action.Write, string(source)
	case e.Text == "" && e.OldText == "":
		return Risk{}, false
	}
	find := func(text string) []finding {
		return append(p.riskyStatements(language, text), manifest.dependencies(text)...)
	}
	if e.Op == action.Write || e.Op == action.Replace {
		return added(find(e.Text), func() []finding { return find(onDisk(e.Path.Real)) })
	}
	before := onDisk(e.Path.Real)
	after, exact := edited(before, e)
	if exact {
		return added(find(after), func() []finding { return find(before) })
	}
	if e.Op == action.Append && manifest != notManifest {
		manifest = lineManifest // the section that it joins is not in the text
	}
	// Where the text lands is not certain, so it is read alone, and with the file's variables.
	return added(append(find(e.Text), p.riskyStatements(language, after+"\n"+e.Text)...), func() []finding {
		return append(find(e.OldText), p.riskyStatements(language, before+"\n")...)
	})
}

func (p *Project) unseenRisk(e action.Effect, matters bool) (Risk, bool) {
	// No routine call runs a temporary file, and one that is copied in is read then.
	if !matters || e.Path.Area == action.Temporary || p.IsBuildOutput(e.Path) {
		return Risk{}, false
	}
	return Risk{Why: holdsUnseen}, true
}

// added reports the findings that were not there before.
func added(found []finding, before func() []finding) (risk Risk, risky bool) {
	if len(found) == 0 {
		return Risk{}, false
	}
	old, reported := map[finding]bool{}, map[finding]bool{}
	for _, each := range before() {
		old[each] = true
	}
	for _, each := range found {
		if old[each] {
			risk.Remains = true
			continue
		}
		if reported[each] {
			continue
		}
		reported[each] = true
		if !strings.Contains(risk.Why, each.why) {
			risk.Why = strings.TrimPrefix(risk.Why+", and "+each.why, ", and ")
		}
		for line := range strings.Lines(each.text) {
			if line = strings.TrimSpace(line); len(risk.Lines) < maxRiskLines {
				risk.Lines = append(risk.Lines, strings.ToValidUTF8(line[:min(len(line), maxRiskLine)], ""))
			}
		}
	}
	return risk, risk.Why != ""
}

// language is the sort of code that a file holds.
type language uint8

const (
	notCode language = iota
	program
	shellScript
)

// languageOf goes by a file's name in lower case, or by its #! line.
func languageOf(name, text string) language {
	switch strings.TrimPrefix(path.Ext(name), ".") {
	case "sh", "bash", "zsh", "bats":
		return shellScript
	case "go", "js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "vue", "svelte", "astro", "py", "pyx", "rs", "java", "kt", "kts", "scala",
		"groovy", "gradle", "c", "h", "cc", "cpp", "cxx", "hpp", "m", "mm", "cmake", "rb", "rake", "gemspec", "erb", "php", "cs", "fs", "vb",
		"csproj", "targets", "swift", "pl", "lua", "dart", "ex", "exs", "zig", "ipynb":
		return program
	}
	first, _, _ := strings.Cut(text[:min(len(text), 100)], "\n")
	switch {
	case name == "cmakelists.txt", name == "meson.build", name == "rakefile", name == "gemfile", name == "pom.xml":
		return program
	case name == "pytest.ini", name == "pyproject.toml", name == "setup.cfg", name == "jest.config.json", strings.HasPrefix(name, "tsconfig"):
		return program // they say where a tool writes
	case !strings.HasPrefix(first, "#!"):
		return notCode
	case strings.HasSuffix(strings.TrimRight(first, " -euxo"), "sh"):
		return shellScript
	}
	return program
}
