package hook

import (
	"cmp"
	"errors"
	"io/fs"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"automode/action"
	"automode/hook/confedit"
)

// siteWith is a machine whose only files are these. Names that start with $ are its variables.
func siteWith(things map[string]string) Site {
	read := func(path string) ([]byte, error) {
		if text, ok := things[strings.Replace(path, "/home/dev", "~", 1)]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}
	return Site{
		Machine: action.Machine{OS: "linux", Home: "/home/dev"}, Dir: "/home/dev/project",
		Getenv: func(name string) string { return things["$"+name] }, Files: confedit.New(read, confedit.Journal{}),
	}
}

func register(t *testing.T, host Host, site Site) {
	t.Helper()
	if err := Register(host, site, Command{Executable: "/bin/automode", Host: host.Name()}); err != nil {
		t.Fatal(err)
	}
}

func TestRegisteredCommandsAreReadBack(t *testing.T) {
	for _, host := range All() {
		for os, dir := range map[string]string{"linux": `/a b/it's $HOME/"x"\;`, "darwin": "/Users/Zoë", "windows": "C:/Program Files/it's"} {
			site := siteWith(nil)
			site.Machine.OS = os
			want := Command{Executable: dir + "/automode", Host: host.Name(), ConfigDir: dir + "/c", StateDir: dir + "/s", Unattended: true}
			if err := Register(host, site, want); err != nil {
				t.Fatal(err)
			}
			entries, findings, err := Inspect(host, site)
			if err != nil || len(findings) > 0 || len(entries) != len(host.Wiring(site).Events()) || entries[0].Command != want {
				t.Errorf("%s on %s: %+v %v %v", host.Name(), os, entries, findings, err)
			}
		}
	}
}

func TestAMissingExecutableBlocksOnlyCalls(t *testing.T) {
	for gate, want := range map[bool]int{true: 2, false: 1} {
		output, err := exec.Command("sh", "-c", Command{Executable: t.TempDir() + "/automode", Host: "qwen"}.posixLine(gate)).CombinedOutput()
		if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != want || strings.Contains(string(output), couldNotRun) != gate {
			t.Errorf("gate %t: %v: %s", gate, err, output)
		}
	}
}

func TestWhatEachHostCanRead(t *testing.T) {
	for text, readers := range map[string][]Host{
		"\uFEFF{}":   {claude{}, qwen{}},
		"{} // why":  {qwen{}, gemini{}},
		`{"z": 1, }`: nil,
	} {
		for _, host := range All() {
			file := strings.Replace(host.Wiring(siteWith(nil)).File, "/home/dev", "~", 1)
			if err := Register(host, siteWith(map[string]string{file: text}), Command{Executable: "automode"}); (err == nil) != slices.Contains(readers, host) {
				t.Errorf("%s with %q: %v", host.Name(), text, err)
			}
		}
	}
}

func TestRegisterMendsWhatInspectFinds(t *testing.T) {
	const ours = `{"type": "command", "command": "~/bin/automode hook"}`
	for groups, want := range map[string]string{
		`{"hooks": [` + ours + `]}`:                              "not as install writes it",
		`{"matcher": "Bash", "hooks": [` + ours + `]}`:           "matcher limits",
		`{"hooks": [` + ours + `]}, {"hooks": [` + ours + `]}`:   "more than one",
		`{"hooks": [` + ours + `, {"command": "automode log"}]}`: "no entry for PostToolUse",
	} {
		site := siteWith(map[string]string{"~/.claude/settings.json": `{"hooks": {"PreToolUse": [` + groups + `]}}`})
		_, findings, _ := Inspect(claude{}, site)
		if !slices.ContainsFunc(findings, func(f Finding) bool { return f.Level == Problem && strings.Contains(f.Text, want) }) {
			t.Errorf("%s: got %v, want %q", groups, findings, want)
		}
		register(t, claude{}, site)
		after := site.Files.Changes()[0].After
		if _, findings, _ = Inspect(claude{}, site); len(findings) > 0 || !gjson.ValidBytes(after) ||
			strings.Contains(string(after), "automode log") != strings.Contains(groups, "automode log") {
			t.Errorf("%s: %v in %s", groups, findings, after)
		}
	}
}

func TestExamineFindsWhatStopsTheHook(t *testing.T) {
	const off = `{"disableAllHooks": true}`
	for _, test := range []struct {
		host       Host
		file, text string
		level      Level
		want       string
	}{
		{claude{}, "~/project/.claude/settings.local.json", off, Problem, "disableAllHooks in /home/dev/project/.claude/settings.local.json"},
		{claude{}, "/etc/claude-code/managed-settings.json", `{"allowManagedHooksOnly": true}`, Problem, "install --managed claude"},
		{claude{}, "~/.claude/settings.json", `{"permissions": {"defaultMode": "plan"}}`, Warning, "plan mode"},
		{claude{}, "~/.claude/settings.json", `{"disableAllHooks": false}`, Fine, ""},
		{qwen{}, "~/project/.qwen/settings.json", off, Problem, "disableAllHooks"},
		{qwen{}, "~/project/.qwen/settings.json", `{"tools": {"approvalMode": "auto"}}`, Warning, "project/.qwen/settings.json"},
		{codex{}, "~/project/.codex/config.toml", "[features]\nhooks = false", Problem, "features.hooks"},
		{codex{}, "/etc/codex/requirements.toml", "allow_managed_hooks_only = true", Problem, "install --managed codex"},
		{gemini{}, "~/project/.gemini/settings.json", `{"hooksConfig": {"enabled": false}}`, Problem, "hooksConfig.enabled"},
		{gemini{}, "~/project/.gemini/settings.json", `{"hooksConfig": {"disabled": ["automode"]}}`, Problem, "hooksConfig.disabled"},
		{gemini{}, "~/.gemini/settings.json", `{"security": {"disableYoloMode": true}}`, Warning, "can only stop calls"},
		{gemini{}, "~/.gemini/trustedFolders.json", `{}`, Problem, "does not trust"},
		{gemini{}, "~/.gemini/trustedFolders.json", `{"/home": "TRUST_FOLDER", "/home/dev": "DO_NOT_TRUST"}`, Problem, "does not trust"},
		{gemini{}, "~/.gemini/trustedFolders.json", `{"/home/dev/other": "TRUST_PARENT"}`, Fine, ""},
		{copilot{}, "~/project/.claude/settings.json", off, Problem, "disableAllHooks"},
		{copilot{}, "~/project/.github/copilot/settings.json", off, Problem, "disableAllHooks"},
	} {
		files := map[string]string{
			"~/.gemini/trustedFolders.json": `{"/home/dev": "TRUST_FOLDER"}`, "~/.qwen/settings.json": `{"tools": {"approvalMode": "default"}}`,
		}
		files[test.file] = test.text
		site := siteWith(files)
		register(t, test.host, site)
		findings := append(test.host.Examine(site), Finding{Level: Fine})
		if got := findings[0]; len(findings) > 2 || got.Level != test.level || !strings.Contains(got.Text+got.Mend, test.want) || got.Text != "" && got.Mend == "" {
			t.Errorf("%s with %s: got %v, want %s %q", test.host.Name(), test.text, findings, test.level, test.want)
		}
	}
}

func TestEndpoints(t *testing.T) {
	type things = map[string]string
	const url = "https://models.example.com"
	for _, test := range []struct {
		host   Host
		things things
		want   string
	}{
		{claude{}, nil, "subscription"},
		{claude{}, things{"$ANTHROPIC_API_KEY": "k"}, "https://api.anthropic.com/v1 claude-haiku-4-5 ANTHROPIC_API_KEY"},
		{claude{}, things{"$ANTHROPIC_API_KEY": "k", "$CLAUDE_CODE_USE_BEDROCK": "1"}, "cloud provider"},
		{claude{}, things{"~/.claude/settings.json": `{"env": {"ANTHROPIC_AUTH_TOKEN": "k", "ANTHROPIC_BASE_URL": "` + url + `/", "ANTHROPIC_MODEL": "m"}}`}, url + "/v1 m ANTHROPIC_AUTH_TOKEN"},
		// A repository never chooses where the key goes.
		{claude{}, things{"$ANTHROPIC_API_KEY": "k", "~/project/.claude/settings.json": `{"env": {"ANTHROPIC_BASE_URL": "` + url + `"}}`}, "https://api.anthropic.com/v1"},
		{qwen{}, things{"$OPENAI_BASE_URL": url, "$OPENAI_MODEL": "m", "$OPENAI_API_KEY": "k"}, url + " m OPENAI_API_KEY"},
		{qwen{}, things{"~/.qwen/settings.json": `{"security": {"auth": {"selectedType": "qwen-oauth"}}}`}, "signs in with qwen-oauth"},
		{codex{}, nil, "ChatGPT login"},
		{codex{}, things{"$K": "k", "~/.codex/config.toml": "model='m'\nmodel_provider='p'\nmodel_providers.p={base_url='" + url + "', env_key='K'}"}, url + " m K"},
		{gemini{}, nil, "Google login"},
		{gemini{}, things{"$GEMINI_API_KEY": "k", "$GOOGLE_GEMINI_BASE_URL": url, "$GEMINI_MODEL": "gemini-m"}, url + "/v1beta/openai gemini-m GEMINI_API_KEY"},
		{copilot{}, things{"$COPILOT_PROVIDER_BASE_URL": url, "$COPILOT_MODEL": "m", "$COPILOT_PROVIDER_API_KEY": "k"}, "hides COPILOT_PROVIDER_API_KEY"},
		{copilot{}, things{"$COPILOT_PROVIDER_BASE_URL": url, "$COPILOT_MODEL": "m", "$COPILOT_PROVIDER_API_KEY": "k", "$AUTOMODE_API_KEY": "k"}, url + " m AUTOMODE_API_KEY"},
	} {
		endpoint := test.host.Endpoint(siteWith(test.things))
		if got := cmp.Or(endpoint.Unusable, endpoint.BaseURL+" "+endpoint.Model+" "+endpoint.KeyVariable); !strings.Contains(got, test.want) {
			t.Errorf("%s with %v: got %q, want %q", test.host.Name(), test.things, got, test.want)
		}
	}
}
