package settingsload_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"automode/action"
	"automode/hook"
	"automode/settingsload"
)

// The places of settings, beneath a test's root.
const (
	ownManaged    = "etc/automode/settings.json"
	ownUser       = "home/.config/automode/settings.json"
	ownFlag       = "home/extra.json"
	ownProject    = "home/project/.automode/settings.json"
	claudeManaged = "etc/claude-code/managed-settings.json"
	claudeDropIn  = "etc/claude-code/managed-settings.d/10-team.json"
	claudeUser    = "home/.claude/settings.json"
	claudeProject = "home/project/.claude/settings.json"
	claudeLocal   = "home/project/.claude/settings.local.json"
	qwenSystem    = "etc/qwen-code/settings.json"
	qwenDefaults  = "etc/qwen-code/system-defaults.json"
	qwenUser      = "home/.qwen/settings.json"
	qwenProject   = "home/project/.qwen/settings.json"
)

type files map[string]string

// site is a computer with some settings on it. Its root's name is not ASCII.
type site struct {
	settingsload.Request
	t    testing.TB
	root string
}

// newSite reads the settings of the named hosts, or of all.
func newSite(t testing.TB, contents files, hosts ...string) *site {
	temporary, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.ToSlash(temporary) + "/José 山田"
	s := &site{t: t, root: root, Request: settingsload.Request{
		Machine: action.Machine{
			OS: "linux", Root: root, Home: root + "/home", ManagedDir: root + "/etc/automode",
			ConfigDir: root + "/home/.config/automode", StateDir: root + "/home/.local/state/automode",
		},
		LaunchDir: root + "/home/project", ProjectRoot: root + "/home/project",
	}}
	for _, host := range hook.All() {
		if len(hosts) == 0 || hosts[0] == host.Name() {
			s.Hosts = append(s.Hosts, host.Describe(s.Machine))
		}
	}
	for name, text := range contents {
		s.write(name, text)
	}
	if _, ok := contents[ownFlag]; ok {
		s.File = s.path(ownFlag)
	}
	return s
}

func (s *site) path(name string) string { return s.root + "/" + name }

func (s *site) write(name, text string) {
	s.must(os.MkdirAll(filepath.Dir(s.path(name)), 0o755))
	s.must(os.WriteFile(s.path(name), []byte(text), 0o600))
}

func (s *site) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *site) load() *settingsload.Settings {
	s.t.Helper()
	settings, err := settingsload.Load(s.Request)
	s.must(err)
	return settings
}

func (s *site) trust() {
	for _, offer := range s.load().Offers {
		s.must(offer.Accept())
	}
}

func ruleTexts(rules []action.Rule) string {
	texts := make([]string, len(rules))
	for i, rule := range rules {
		texts[i] = rule.Text
	}
	return strings.Join(texts, " ")
}

// wantNotice checks that the notices hold want, or that there are none.
func wantNotice(t *testing.T, settings *settingsload.Settings, want string) {
	t.Helper()
	if got := strings.Join(settings.Notices, "\n"); !strings.Contains(got, want) || want == "" && got != "" {
		t.Errorf("the notices are %q, want %q", got, want)
	}
}
