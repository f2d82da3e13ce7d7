package settingsload_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"automode/action"
	"automode/settingsload"
)

func TestRulesComeFromEveryLayer(t *testing.T) {
	contents := files{}
	for _, name := range []string{
		ownManaged, ownUser, ownFlag, ownProject, claudeManaged, claudeDropIn, claudeUser, claudeProject, claudeLocal,
		qwenSystem, qwenDefaults, qwenUser, qwenProject, "home/project/.qwen/settings.local.json",
	} {
		contents[name] = fmt.Sprintf(`{"permissions": {"deny": ["Bash(%s)"]}}`, name)
	}
	own := []string{ownManaged, ownUser, ownFlag, ownProject}
	for host, more := range map[string][]string{
		"claude": {claudeManaged, claudeDropIn, claudeUser, claudeProject, claudeLocal},
		"qwen":   {qwenSystem, qwenDefaults, qwenUser, qwenProject},
		"codex":  nil,
	} {
		s := newSite(t, contents, host)
		var got []string
		for _, rule := range s.load().Rules.Deny {
			if got = append(got, rule.Pattern); rule.File != s.path(rule.Pattern) {
				t.Errorf("%s is said to come from %s", rule.Text, rule.File)
			}
		}
		want := slices.Concat(own, more)
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Errorf("%s reads %q, want %q", host, got, want)
		}
	}
}

func TestLaunchedInASubdirectory(t *testing.T) {
	deny := func(name string) string { return `{"permissions": {"deny": ["Bash(` + name + `)"]}}` }
	s := newSite(t, files{
		ownProject: deny("own"), claudeLocal: deny("local"), claudeProject: deny("unread"), "home/project/api/.claude/settings.json": deny("api"),
	}, "claude")
	s.LaunchDir += "/api"
	if got := ruleTexts(s.load().Rules.Deny); got != "Bash(own) Bash(api) Bash(local)" {
		t.Errorf("the rules are %s", got)
	}
}

func TestLaunchedAtHomeTheUsersFileNeedsNoTrust(t *testing.T) {
	s := newSite(t, files{claudeUser: `{"autoMode": {"allow": ["$defaults", "a"]}, "permissions": {"additionalDirectories": ["~/notes"]}}`})
	s.LaunchDir, s.ProjectRoot = s.Machine.Home, ""
	got := s.load()
	wantNotice(t, got, "")
	if !slices.Contains(got.Policy.Allow, "a") || !slices.Equal(got.AdditionalDirs, []string{s.path("home/notes")}) {
		t.Errorf("got %+v", got)
	}
}

func TestProseLists(t *testing.T) {
	list := func(entries string) string { return `{"autoMode": {"soft_deny": [` + entries + `]}}` }
	hints := func(lists string) string { return `{"permissions": {"autoMode": {"hints": {` + lists + `}}}}` }
	for _, c := range []struct {
		name         string
		files        files
		want, notice string
	}{
		{"no settings", nil, "$defaults", ""},
		{"the marker keeps its place", files{claudeUser: list(`"a", "$defaults", "b"`)}, "a $defaults b", ""},
		{"without the marker", files{claudeUser: list(`"a"`)}, "a", "autoMode.soft_deny replaces the built-in entries"},
		{"an empty list", files{ownUser: list(``)}, "", "replaces the built-in entries"},
		{"null is not a list", files{ownUser: `{"autoMode": {"soft_deny": null}}`}, "$defaults", ""},
		{"one marker is enough", files{claudeManaged: list(`"$defaults", "m"`), claudeUser: list(`"a"`)}, "$defaults m a", ""},
		{"repeats and blanks", files{ownUser: list(`"a", "$defaults", " "`), claudeUser: list(`"$defaults", "a", "b"`)}, "a $defaults b", ""},
		{"a repository only adds", files{ownProject: list(`"r"`)}, "$defaults r", ""},
		{"nor can it put them back", files{ownUser: list(`"a"`), ownProject: list(`"$defaults", "r"`)}, "a r", "replaces"},
		{"Claude Code's project file", files{claudeProject: list(`"r"`)}, "$defaults", "autoMode is ignored"},
		{"Claude Code's local file", files{claudeLocal: list(`"r"`)}, "$defaults", "autoMode is ignored"},
		{"hints add", files{qwenUser: hints(`"deny": ["d"], "softDeny": ["s"]`), qwenProject: hints(`"softDeny": ["r"]`)}, "$defaults s d r", ""},
		{"the system's hints lead", files{qwenUser: hints(`"softDeny": ["u"]`), qwenSystem: hints(`"softDeny": ["m"]`)}, "$defaults m u", ""},
		{"lists in Qwen Code's file", files{qwenUser: list(`"a"`)}, "$defaults", "autoMode is ignored"},
		{"hints in Claude Code's file", files{claudeUser: hints(`"softDeny": ["a"]`)}, "$defaults", "permissions.autoMode is ignored"},
		{"a slip in a host's file", files{claudeUser: `{"autoMode": {"softDeny": ["a"]}}`}, "$defaults", `Did you mean "autoMode.soft_deny"?`},
		{"a file that its host discards", files{claudeUser: list(`"a",`)}, "$defaults a", "a trailing comma"},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := newSite(t, c.files).load()
			if list := strings.Join(got.Policy.SoftDeny, " "); list != c.want {
				t.Errorf("soft_deny is %q, want %q", list, c.want)
			}
			if others := slices.Concat(got.Policy.Environment, got.Policy.Allow, got.Policy.HardDeny); strings.Join(others, "") != strings.Repeat(action.Defaults, 3) {
				t.Errorf("the other lists hold %q", others)
			}
			wantNotice(t, got, c.notice)
		})
	}
}

func numbered(prefix string, count int) string {
	entries := make([]string, count)
	for i := range entries {
		entries[i] = fmt.Sprintf(`"%s%d"`, prefix, i+1)
	}
	return strings.Join(entries, ",")
}

func TestHintLimits(t *testing.T) {
	const form = `{"permissions": {"autoMode": {"environment": [%s], "hints": {"softDeny": [%s], "hardDeny": [%q]}}}}`
	s := newSite(t, files{
		qwenUser:    fmt.Sprintf(form, numbered("user", 21), numbered("user", 49), strings.Repeat("語", 201)),
		qwenProject: fmt.Sprintf(form, "", numbered("repository", 3), strings.Repeat("x", 200)),
		ownUser:     `{"autoMode": {"allow": ["$defaults", ` + numbered(strings.Repeat("long", 60), 60) + `]}}`,
	})
	got := s.load()
	for name, c := range map[string]struct {
		list  []string
		count int
		last  string
	}{
		"environment": {got.Policy.Environment, 20, "user20"},
		"soft_deny":   {got.Policy.SoftDeny, 50, "repository1"},
		"hard_deny":   {got.Policy.HardDeny[:2], 1, strings.Repeat("語", 200)},
		"our own":     {got.Policy.Allow, 60, strings.Repeat("long", 60) + "60"},
	} {
		if len(c.list)-1 != c.count || c.list[c.count] != c.last {
			t.Errorf("%s is %q", name, c.list)
		}
	}
	want := []string{
		s.path(qwenUser) + ": 1 entry in environment dropped, since the list takes 20.",
		s.path(qwenProject) + ": 2 entries in soft_deny dropped, since the list takes 50.",
		s.path(qwenUser) + ": 1 entry in hard_deny cut at 200 characters.",
	}
	if !slices.Equal(got.Notices, want) {
		t.Errorf("the notices are %q", got.Notices)
	}
}

func TestClassifyAllShell(t *testing.T) {
	const lists, hints = `{"autoMode": {"classifyAllShell": true}}`, `{"permissions": {"autoMode": {"classifyAllShell": true}}}`
	for name, text := range (files{ownUser: lists, ownProject: lists, claudeUser: lists, qwenUser: hints, qwenProject: hints, claudeProject: lists}) {
		got := newSite(t, files{name: text, ownManaged: `{"autoMode": {"classifyAllShell": false}}`}).load()
		if want := name != claudeProject; got.ClassifyAllShell != want {
			t.Errorf("set in %s, it is %v", name, !want)
		}
	}
}

func TestSingleValues(t *testing.T) {
	s := newSite(t, files{
		ownProject: `{"classifier": {"fallbackModel": "r"}, "onDenied": ["./r"], "log": {"disabled": true}, "ui": {"autoModeAcknowledged": true}}`,
		ownUser: `{"classifier": {"baseUrl": "https://u.example.com/v1", "model": "u", "maxDenials": 5, "sendCode": true, "forwardArguments": ["a"]},
			"onDenied": ["u", "u"], "log": {"path": "~/u.jsonl"}, "forbid": {"retry": true}}`,
		ownFlag:    `{"classifier": {"model": "f", "maxDenials": 6, "onUnavailable": "ask", "forwardArguments": ["a", "b"]}, "onDenied": ["~/f"]}`,
		ownManaged: `{"classifier": {"maxDenials": 7, "sendCode": false}, "forbid": {"off": true}}`,
	})
	got := s.load()
	c := got.Classifier
	if c.BaseURL != "https://u.example.com/v1" || c.Model != "f" || c.MaxDenials != 7 || c.MaxBlocksInRow != 3 || c.SendCode ||
		!c.AskWhenUnavailable || c.FallbackModel != "" || !slices.Equal(c.ForwardArguments, []string{"a", "b"}) {
		t.Errorf("the classifier is %+v", c)
	}
	if !slices.Equal(got.OnDenied, []string{s.path("home/f")}) || got.Log.Disabled || got.Log.Path != s.path("home/u.jsonl") ||
		got.Acknowledged || got.Forbid != (settingsload.Forbid{Off: true}) {
		t.Errorf("got %+v", got)
	}
	wantNotice(t, got, "onDenied is ignored: a repository cannot set it")
	wantNotice(t, got, "forbid is ignored: only managed settings can set it")
}

func TestManagedRulesOnly(t *testing.T) {
	const user = `{"permissions": {"allow": ["Bash(u)"], "deny": ["Bash(d)"]}}`
	got := newSite(t, files{
		claudeManaged: `{"allowManagedPermissionRulesOnly": true, "permissions": {"allow": ["Bash(m)"]}}`, claudeUser: user, ownUser: user,
	}).load()
	if allow, deny := ruleTexts(got.Rules.Allow), ruleTexts(got.Rules.Deny); allow != "Bash(m)" || deny != "Bash(d) Bash(d)" {
		t.Errorf("allows %s and denies %s", allow, deny)
	}
}

func TestContextFiles(t *testing.T) {
	got := newSite(t, files{
		qwenUser: `{"context": {"fileName": ["TEAM.md", "../../secret", "/etc/passwd"]}}`, qwenProject: `{"contextFileName": "NOTES.md"}`,
	}).load()
	if !slices.Equal(got.ContextFiles, []string{"TEAM.md", "NOTES.md"}) {
		t.Errorf("got %q", got.ContextFiles)
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, count := range []int{40, 1000} {
		b.Run(fmt.Sprint(count, " rules"), func(b *testing.B) {
			rules := strings.ReplaceAll(numbered("Bash(tool", count), `",`, ` *)",`)
			s := newSite(b, files{
				ownUser:    `{"classifier": {"baseUrl": "http://127.0.0.1:11434/v1", "model": "small"}}`,
				claudeUser: `{"model": "m", "env": {}, "hooks": {}, "permissions": {"allow": [` + strings.TrimSuffix(rules, `"`) + `)"]}}`,
			}, "claude")
			b.ReportAllocs()
			for b.Loop() {
				s.load()
			}
		})
	}
}
