package settingsload_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"automode/settingsload"
)

const offered = `{"autoMode": {"allow": ["a"], "environment": ["e"], "hard_deny": ["h"]},
	"permissions": {"allow": ["Bash(x)"], "deny": ["Bash(d)"], "additionalDirectories": ["docs"]}}`

// widened counts the entries in force that permit something.
func widened(s *settingsload.Settings) int {
	return len(s.Policy.Allow[1:]) + len(s.Policy.Environment[1:]) + len(s.Rules.Allow) + len(s.AdditionalDirs)
}

func TestWhatNeedsTrust(t *testing.T) {
	const permissions = `"allow": ["Bash(x)"], "deny": ["Bash(d)"], "additionalDirectories": ["docs"]`
	for _, c := range []struct {
		file, text    string
		before, after int
	}{
		{ownProject, offered, 0, 4},
		{claudeProject, `{"permissions": {` + permissions + `}}`, 1, 2},
		{claudeLocal, `{"permissions": {` + permissions + `}}`, 1, 2},
		{qwenProject, `{"permissions": {` + permissions + `, "autoMode": {"environment": ["e"], "hints": {"allow": ["a"]}}}}`, 1, 4},
	} {
		s := newSite(t, files{c.file: c.text})
		before := s.load()
		wantNotice(t, before, "until you run `automode trust`")
		s.trust()
		after := s.load()
		wantNotice(t, after, "")
		if widened(before) != c.before || widened(after) != c.after || ruleTexts(before.Rules.Deny) != "Bash(d)" {
			t.Errorf("%s: got %+v, and then %+v", c.file, before, after)
		}
	}
}

func TestTrustLastsUntilTheEntriesChange(t *testing.T) {
	replace := func(old, text string) func(*site) {
		return func(s *site) { s.write(ownProject, strings.Replace(offered, old, text, 1)) }
	}
	for _, c := range []struct {
		name   string
		change func(*site)
		holds  bool
	}{
		{"layout and comments", replace(`{"autoMode":`, "// ours\r\n{\n\"autoMode\" :"), true},
		{"a new restriction", replace(`"h"`, `"h", "i"`), true},
		{"the project through a link", func(s *site) {
			s.must(os.Symlink(s.LaunchDir, s.path("link")))
			s.LaunchDir, s.ProjectRoot = s.path("link"), s.path("link")
		}, true},
		{"an edited entry", replace(`"a"`, `"anything"`), false},
		{"a new rule", replace(`"Bash(x)"`, `"Bash(x)", "Bash(y)"`), false},
		{"an entry in another list", replace(`["a"], "environment": ["e"]`, `["a", "e"]`), false},
		{"a directory that becomes a link", func(s *site) {
			s.must(os.Remove(s.LaunchDir + "/docs"))
			s.must(os.Symlink(s.Machine.Home, s.LaunchDir+"/docs"))
		}, false},
		{"another project that links to the file", func(s *site) {
			s.must(os.Mkdir(s.path("other"), 0o755))
			s.must(os.Symlink(s.LaunchDir+"/.automode", s.path("other/.automode")))
			s.must(os.Symlink(s.LaunchDir+"/docs", s.path("other/docs")))
			s.LaunchDir, s.ProjectRoot = s.path("other"), s.path("other")
		}, false},
		{"managed settings forbid trust", func(s *site) { s.write(ownManaged, `{"forbid": {"trust": true}}`) }, false},
		{"a damaged record", func(s *site) {
			records, _ := filepath.Glob(s.Machine.StateDir + "/trust/*")
			s.must(os.WriteFile(records[0], []byte("\x00"), 0o600))
		}, false},
		{"revoked", func(s *site) {
			revoked, err := settingsload.RevokeTrust(s.Request)
			if err != nil || !slices.Equal(revoked, []string{s.path(ownProject)}) {
				t.Errorf("revoked %q: %v", revoked, err)
			}
		}, false},
	} {
		s := newSite(t, files{ownProject: offered})
		s.must(os.Mkdir(s.LaunchDir+"/docs", 0o755))
		s.trust()
		c.change(s)
		if got := s.load(); (widened(got) > 0) != c.holds || (len(got.Notices) == 0) != c.holds {
			t.Errorf("after %s: got %+v", c.name, got)
		}
	}
}

func TestAcceptTrustsOnlyWhatWasShown(t *testing.T) {
	s := newSite(t, files{ownProject: offered})
	shown := s.load().Offers[0]
	s.write(ownProject, `{"autoMode": {"allow": ["anything"]}}`)
	s.must(shown.Accept())
	if got := s.load(); widened(got) > 0 {
		t.Errorf("got %+v", got)
	}
}
