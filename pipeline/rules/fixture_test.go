package rules

import (
	"strings"
	"testing"

	"automode/action"
	"automode/hook"
	"automode/settingsload"
)

// Rules are read from the user's file of a host, unless a test says otherwise.
var (
	place   = Place{Home: "/home/dev", ProjectRoot: "/home/dev/project", LaunchDir: "/home/dev/project", OS: "linux"}
	machine = action.Machine{OS: "linux", Home: place.Home}
)

// Which hosts' dialects a row holds for.
const (
	neither = ""
	claude  = "claude"
	qwen    = "qwen"
	both    = "claude qwen"
)

func parse(t testing.TB, hostName string, texts ...string) []action.Rule {
	host, err := hook.Named(hostName)
	if err != nil {
		t.Fatal(err)
	}
	described := host.Describe(machine)
	rules := make([]action.Rule, len(texts))
	for i, text := range texts {
		if rules[i], err = settingsload.ParseRule(text); err != nil {
			t.Fatal(err)
		}
		rules[i].Base, rules[i].Dialect = described.Dir, &described.Dialect
	}
	return rules
}

// row says in which dialects a rule matches a subject, as a deny rule and as an allow rule.
type row struct{ rule, subject, denies, allows string }

func checkRows(t *testing.T, at Place, rows []row, matches func(l List, subject string) bool) {
	t.Helper()
	for _, r := range rows {
		for _, host := range []string{claude, qwen} {
			rules := parse(t, host, r.rule)
			if got := matches(Compile(action.Rules{Deny: rules}, action.Policy{}, at).Deny, r.subject); got != listed(r.denies, host) {
				t.Errorf("%s: %s denies %s: %v", host, r.rule, r.subject, got)
			}
			if got := matches(Compile(action.Rules{Allow: rules}, action.Policy{}, at).Allow, r.subject); got != listed(r.allows, host) {
				t.Errorf("%s: %s allows %s: %v", host, r.rule, r.subject, got)
			}
		}
	}
}

// command is a simple command, in whose words ␣ stands for a quoted space.
func command(text string) (action.Call, action.Part) {
	part := action.Part{Text: strings.ReplaceAll(text, "␣", `\ `), Vague: strings.Contains(text, " $")}
	for word := range strings.FieldsSeq(text) {
		part.Words = append(part.Words, strings.ReplaceAll(word, "␣", " "))
	}
	return action.Call{Kind: action.Shell, Tool: "Bash", Aliases: []string{"Shell"}, Command: part.Text}, part
}

// effect reads "OP PATH" or "OP FROM PATH". A path may be "NAME=>REAL", and ends in /... for a tree.
func effect(text string, at Place) action.Effect {
	words := strings.Fields(text)
	name, tree := strings.CutSuffix(words[len(words)-1], "/...")
	e := action.Effect{Op: action.Op(words[0]), Path: resolved(name, at)}
	if tree {
		e.Tree = &action.Tree{}
	}
	if len(words) == 3 {
		e.From = resolved(words[1], at)
	}
	return e
}

func resolved(name string, at Place) action.Path {
	absolute := func(name string) string {
		if name = expandHome(name, at.Home); name[0] != '/' && !strings.Contains(name, ":/") {
			return at.LaunchDir + "/" + name
		}
		return name
	}
	given, target, linked := strings.Cut(name, "=>")
	switch {
	case name[0] == '$':
		return action.Path{Name: name}
	case name == "/dev/null":
		return action.Path{Name: name, Given: name, Real: name, Area: action.Stream}
	case !linked:
		target = given
	}
	return action.Path{Name: given, Given: absolute(given), Real: absolute(target)}
}
