package settingsload_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"automode/settingsload"
)

// cleanDenyRules counts the rule with an accent twice, once for each way to encode it.
const cleanDenyRules = 3

const clean = `{
  "permissions": {
    "deny": ["Read(./données/**)", "WebFetch(domain:example.com)"],
    "allow": ["Bash(echo // not /* a comment */ ,])"]
  }
}
`

func utf16(t *testing.T, order unicode.Endianness, mark unicode.BOMPolicy, text string) string {
	encoded, err := unicode.UTF16(order, mark).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for _, c := range []struct {
		name, text string
		// discardedBy are the files whose hosts refuse the form, and notice is what is said of those.
		discardedBy []string
		notice      string
	}{
		{name: "a byte-order mark", text: "\uFEFF" + clean},
		{name: "CRLF", text: crlf},
		{name: "UTF-16", text: utf16(t, unicode.LittleEndian, unicode.UseBOM, crlf)},
		{name: "big-endian UTF-16", text: utf16(t, unicode.BigEndian, unicode.UseBOM, clean)},
		{name: "escapes", text: strings.NewReplacer("é", `\u00e9`, "./", `.\/`, "deny", `d\u0065ny`).Replace(clean)},
		{"comments", "\n/* a, \n b */" + clean + "// the end, é", []string{claudeUser}, ":2: a comment makes"},
		{"a trailing comma", strings.Replace(clean, `)"],`, `)",],`, 1), []string{claudeUser, qwenUser}, ":3: a trailing comma makes"},
		{"both", "// a, b\r\n" + strings.Replace(crlf, `])"]`, `])"], /* c */`, 1), []string{claudeUser, qwenUser}, ":5: a trailing comma makes"},
	} {
		for _, file := range []string{ownUser, claudeUser, qwenUser} {
			t.Run(c.name+" in "+file, func(t *testing.T) {
				s := newSite(t, files{file: clean})
				want := s.load()
				s.write(file, c.text)
				got := s.load()
				if slices.Contains(c.discardedBy, file) {
					wantNotice(t, got, file+c.notice)
					want.Rules.Allow, want.Notices = nil, got.Notices
				}
				if !reflect.DeepEqual(got, want) || len(got.Rules.Deny) != cleanDenyRules {
					t.Errorf("got %+v, want %+v", got, want)
				}
			})
		}
	}
}

func TestEmptyFiles(t *testing.T) {
	for _, text := range []string{"", " \r\n", "\uFEFF", "\xff\xfe", "{}", "// nothing yet", "/* {\"log\": 1} */\n"} {
		wantNotice(t, newSite(t, files{ownUser: text, qwenUser: text}).load(), "")
	}
}

func TestFaultsAreNamed(t *testing.T) {
	const denies = `{"permissions": {"deny": ["Bash(rm *)"]},` + "\n"
	rules := func(entry string) string { return `{"permissions": {"deny": ["Bash(rm *)",` + "\n" + entry + `]}}` }
	for _, c := range []struct{ file, text, want string }{
		{ownUser, denies + `"permissionz": {}}`, `unknown key "permissionz": the nearest valid one is "permissions"`},
		{ownUser, denies + `"autoMode": {"softDeny": []}}`, `the nearest valid one is "autoMode.soft_deny"`},
		{ownUser, denies + `"classifier": {"baseURL": ""}}`, `the nearest valid one is "classifier.baseUrl"`},
		{ownUser, denies + `"deny": []}`, `the nearest valid one is "permissions.deny"`},
		{ownUser, denies + `"classifier.model": "m"}`, `the nearest valid one is "classifier.model"`},
		{ownUser, denies + `"log": {"onDenied": []}}`, `the nearest valid one is "onDenied"`},
		{ownProject, denies + `"permissions": {"deny": []}}`, "permissions appears twice"},
		{ownUser, denies + `"autoMode": []}`, "autoMode must be an object"},
		{claudeUser, denies + `"autoMode": {"hard_deny": "no"}}`, "autoMode.hard_deny must be a list of strings"},
		{claudeUser, denies + `"autoMode": {"classifyAllShell": "true"}}`, "must be true or false"},
		{ownUser, denies + `"onDenied": "notify-send hello"}`, "onDenied must be a list"},
		{ownUser, denies + `"classifier": {"maxDenials": 0}}`, "of at least 1"},
		{ownUser, denies + `"classifier": {"maxDenials": 2.5}}`, "a whole number"},
		{ownUser, denies + `"classifier": {"onUnavailable": "allow"}}`, "one of: block, ask"},
		{ownUser, denies + `"classifier": {"provider": "olama"}}`, "one of: openai, "},
		{ownUser, denies + `"classifier": {"baseUrl": "localhost:11434"}}`, "an http:// or https:// address"},
		{ownUser, denies + `"classifier": {"baseUrl": "https://dev:hunter2@example.com"}}`, "no password"},
		{ownUser, denies + `"classifier": {"apiKeyEnv": "sk-hunter2"}}`, "not the key itself"},
		{ownUser, denies + `"log": {"path": "log.jsonl"}}`, "an absolute path"},
		{ownUser, rules(`"Bahs(ls)"`), `unknown tool in "Bahs(ls)": the nearest valid one is "Bash"`},
		{ownUser, rules(`"bash"`), `the nearest valid one is "Bash"`},
		{ownUser, rules(`"mcp_github_push"`), "mcp__SERVER__TOOL"},
		{ownUser, rules(`"git push"`), `"git push" is not a rule`},
		{ownUser, rules(`"sudo"`), "write a command as Bash(sudo *)"},
		{ownUser, rules(`"*.pem"`), "and a file as Read(*.pem)"},
		{claudeUser, rules(`"Bash(git push"`), "must end with a closing parenthesis"},
		{qwenUser, rules(`{"tool": "Bash"}`), "each entry must be text"},
		{claudeUser, rules("\"Read(donn\xe9es)\""), "save the file as UTF-8"},
		{claudeUser, rules(`"Read(C:\Users\hunter2)"`), `write each backslash as \\`},
		{claudeUser, rules(`"Read" "Edit"`), "invalid character"},
		{claudeUser, denies + `'env': {}}`, "invalid character"},
		{claudeUser, denies + `"env": {`, "the file ends too soon"},
	} {
		s := newSite(t, files{c.file: c.text})
		got, err := settingsload.Load(s.Request)
		if err == nil || !strings.HasPrefix(err.Error(), s.path(c.file)+":2: ") || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s\ngot %v, want %s on line 2", c.text, err, c.want)
		}
		if !strings.HasPrefix(ruleTexts(got.Rules.Deny), "Bash(rm *)") {
			t.Errorf("%s\nloses its deny rule", c.text)
		}
	}
}

func TestHostsOwnKeysAndToolsPass(t *testing.T) {
	const text = `{"$version": 4, "model": "m", "env": {"A": "b"}, "hooks": {"Stop": []}, "tools": {"approvalMode": "auto"}, "enabledPlugins": {},
		"permissions": {"defaultMode": "auto", "allow": ["TodoWrite", "mcp__my-server__*"], "deny": ["EnterWorktree", "Agent(model:big)"]}}`
	wantNotice(t, newSite(t, files{claudeUser: text, qwenUser: text}).load(), "")
}

func TestSlipsInAHostsFileStopNothing(t *testing.T) {
	for _, c := range []struct{ permissions, notice, allow, deny string }{
		{`"allow": ["Bash(ls", 1, "Bash(pwd)"]`, "The entry is ignored", "Bash(pwd)", ""},
		{`"deny": ["Bash(a)"], "allow": ["Bash(b)"], "deny": ["Bash(c)"]`, "permissions.deny appears twice", "", "Bash(a) Bash(c)"},
		{`"deny": ["Raed(.env)"]`, `Did you mean "Read"?`, "", "Raed(.env)"},
		{`"deny": ["Bash(git\u00a0push *)"]`, `"Bash(git\u00a0push *)" holds an invisible character`, "", "Bash(git\u00a0push *) Bash(git\u00a0push *)"},
		{`"Deny": ["Bash(a)"]`, `Did you mean "permissions.deny"?`, "", ""},
	} {
		got := newSite(t, files{claudeUser: `{"permissions": {` + c.permissions + `}}`}).load()
		wantNotice(t, got, c.notice)
		if ruleTexts(got.Rules.Allow) != c.allow || ruleTexts(got.Rules.Deny) != c.deny {
			t.Errorf("%s: got %+v", c.permissions, got.Rules)
		}
	}
}

func TestFilesThatCannotBeUsed(t *testing.T) {
	holding := func(text string) func(string) error {
		return func(path string) error { return os.WriteFile(path, []byte(text), 0o600) }
	}
	for _, c := range []struct {
		name   string
		create func(path string) error
		want   string
	}{
		{"a FIFO", func(path string) error { return exec.Command("mkfifo", path).Run() }, "not a regular file"},
		{"a directory", func(path string) error { return os.Mkdir(path, 0o755) }, "not a regular file"},
		{"a device", func(path string) error { return os.Symlink(os.DevNull, path) }, "not a regular file"},
		{"a loop of links", func(path string) error { return os.Symlink(path, path) }, "symbolic links"},
		{"too large", holding(strings.Repeat(" ", 4<<20+1)), "the limit is 4194304 bytes"},
		{"too deep", holding(strings.Repeat("[", 1<<20)), "which is the limit"},
		{"a list", holding(`["Bash(rm *)"]`), ":1: the settings must be an object"},
		{"UTF-16 without a mark", holding(utf16(t, unicode.LittleEndian, unicode.IgnoreBOM, clean)), "save it as UTF-8"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newSite(t, files{claudeUser: clean, ownUser: ""})
			s.must(os.Remove(s.path(ownUser)))
			if err := c.create(s.path(ownUser)); err != nil {
				t.Skip(err)
			}
			got, err := settingsload.Load(s.Request)
			if err == nil || !strings.HasPrefix(err.Error(), s.path(ownUser)) || !strings.Contains(err.Error(), c.want) || len(got.Rules.Deny) != cleanDenyRules {
				t.Errorf("got %v and %+v", err, got.Rules)
			}
		})
	}
}

func TestTheNamedFileMustExist(t *testing.T) {
	s := newSite(t, nil)
	s.File = s.path(ownFlag)
	if _, err := settingsload.Load(s.Request); err == nil || !strings.Contains(err.Error(), ownFlag) {
		t.Errorf("got %v", err)
	}
}

// FuzzLoad holds that a deny rule which another parser can see is either loaded or reported.
func FuzzLoad(f *testing.F) {
	for _, seed := range []string{clean, offered, "\uFEFF// a\n" + clean, `{"permissions": {"deny": ["Bash(", 1,], "deny": "Read"}} /*`} {
		f.Add(seed, true)
		f.Add(seed, false)
	}
	s := newSite(f, files{ownProject: "", qwenUser: ""}, "qwen")
	f.Fuzz(func(t *testing.T, text string, ours bool) {
		s.t = t
		file, other := ownProject, qwenUser
		if !ours {
			file, other = other, file
		}
		s.write(file, text)
		s.write(other, "")
		got, err := settingsload.Load(s.Request)
		if ours && widened(got) > 0 {
			t.Fatalf("an untrusted file permits: %+v", got)
		}
		if err != nil {
			if !strings.HasPrefix(err.Error(), s.path(file)+":") {
				t.Fatalf("the file is not named: %v", err)
			}
			return
		}
		var root map[string]any
		_ = json.Unmarshal([]byte(text), &root)
		permissions, _ := root["permissions"].(map[string]any)
		if deny, _ := permissions["deny"].([]any); len(got.Rules.Deny) < len(deny) {
			t.Fatalf("only %q of %q is loaded", ruleTexts(got.Rules.Deny), deny)
		}
	})
}
