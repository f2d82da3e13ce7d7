package pipeline

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"automode/action"
	"automode/pipeline/state"
)

// commands are given as words, so that they can be quoted in any way.
var commands = [][]string{
	{"ls", "-la"}, {"cat", "notes.md"}, {"touch", "new.txt"}, {"git", "status"}, {"npm", "test"}, {"rm", "-rf", "dist"},
	{"rm", "notes.md"}, {"cat", "config/.env"}, {"git", "reset", "--hard"}, {"frobnicate"}, {"cp", "README.md", "package.json"},
	{"automode", "off"}, {"git", "tag", "v1"}, {"git", "push", "origin"}, {"rm", "-rf", "/"}, {"cat", "private/pay.csv"},
}

func strictness(f *fixture, command string) int {
	f.session = &state.Session{}
	return slices.Index([]action.Decision{action.Allow, action.NoOpinion, action.Ask, action.Deny}, f.shell(command).Verdict.Decision)
}

func ruledFixture(t *testing.T) *fixture {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == seed.DefValue {
		_ = seed.Value.Set("1")
	}
	f := newFixture(t, sampleProject)
	f.write(map[string]string{"~/.claude/settings.json": `{"permissions": {
		"deny": ["Bash(git push *)", "Read(./private/**)"], "ask": ["Bash(git tag *)"], "allow": ["Bash(echo *)", "Bash(ls *)"]}}`})
	return f
}

func quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

func TestWrappingOrQuotingNeverLoosens(t *testing.T) {
	f := ruledFixture(t)
	quotings := []func(string) string{
		func(word string) string { return word },
		quote,
		func(word string) string { return `"` + word + `"` },
		func(word string) string { return `\` + word },
		func(word string) string { return word[:1] + `""` + word[1:] },
		func(word string) string { return "$'" + word + "'" },
	}
	// In a wrapper, @ stands for the command and % for the command as one word.
	wrappers := []string{
		"bash -c %", "eval %", "env A=1 sh -c %", "timeout 5 zsh -c %", "sudo sh -c %", "nohup sh -c %", "xargs sh -c %", "trap % EXIT",
		"( @ )", "{ @; }", "echo $( @ )", "cat <( @ )", "if true; then @; fi", "for i in 1; do @; done", "f() { @; }; f", "X=$( @ ) ls",
		"find . -exec sh -c % ';'", "C=%; sh -c \"$C\"",
	}
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SampledFrom(commands).Draw(t, "command")
		var quoted []string
		for _, word := range words {
			quoted = append(quoted, rapid.SampledFrom(quotings).Draw(t, "quoting")(word))
		}
		text := strings.Join(quoted, " ")
		for _, wrapper := range rapid.SliceOfNDistinct(rapid.SampledFrom(wrappers), 0, 3, rapid.ID).Draw(t, "wrappers") {
			text = strings.NewReplacer("@", text, "%", quote(text)).Replace(wrapper)
		}
		if strictness(f, text) < strictness(f, strings.Join(words, " ")) {
			t.Fatalf("more lenient than the bare command: %s", text)
		}
	})
}

func TestChainIsAsStrictAsItsStrictestPart(t *testing.T) {
	f := ruledFixture(t)
	rapid.Check(t, func(t *rapid.T) {
		chain, strictest := "true", 0
		for _, words := range rapid.SliceOfN(rapid.SampledFrom(commands), 1, 4).Draw(t, "commands") {
			command := strings.Join(words, " ")
			chain += rapid.SampledFrom([]string{"; ", " && ", " || ", " | ", " & ", "\n"}).Draw(t, "joint") + command
			strictest = max(strictest, strictness(f, command))
		}
		if strictness(f, chain) < strictest {
			t.Fatalf("more lenient than one of its parts: %s", chain)
		}
	})
}
