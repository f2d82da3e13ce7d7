package rules

import (
	"flag"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"automode/action"
)

func matchesCommand(l List, text string) bool {
	call, part := command(text)
	_, whole := l.Call(call)
	_, single := l.Command(call, part)
	return whole || single
}

func TestCommandRules(t *testing.T) {
	checkRows(t, place, []row{
		{"Bash(ls *)", "ls", both, both},
		{"Bash(ls *)", "ls -la src", both, both},
		{"Bash(ls *)", "lsof", neither, neither},
		{"Bash(ls:*)", "ls", both, both},
		{"Bash(ls:*)", "ls -la", both, both},
		{"Bash(ls:*)", "lsof", neither, neither},
		{"Bash(ls*)", "lsof -i", both, both},
		{"Bash(git push)", "git push", both, both},
		{"Bash(git push)", "git push origin", qwen, qwen},
		{"Bash(git push)", "git pushy", neither, neither},
		{"Bash(git push * main)", "git push -u origin main", both, both},
		{"Bash(git push * main)", "git push origin next", neither, neither},
		{"Bash(npm run test:*)", "npm run test -- -u", both, both},
		{"Bash(npm run test:*)", "npm run test:unit", both, neither},
		{"Bash(npm run test:*)", "npm run testing", neither, neither},
		{"Bash(git  push   *)", "git push origin", both, both},
		{`Bash(git commit -m "a b")`, "git commit -m a␣b", both, both},
		{"Bash(~/bin/deploy *)", "/home/dev/bin/deploy now", both, both},
		{"Monitor(ls *)", "ls", neither, neither},

		// A deny rule matches whatever could be meant, and an allow rule only what it says.
		{"Bash(rm *)", "/bin/rm a", both, neither},
		{"Bash(rm *)", "RM.exe a", both, neither},
		{"Bash(git status *)", "./git status", both, neither},
		{"Bash(git status *)", "git␣status", both, neither},
		{"Bash(cat docs/*)", "cat docs/a docs/b", both, both},
		{"Bash(cat docs/*)", "cat docs/../../a", both, neither},
		{"Bash(cat docs/*)", "cat docs/a /etc/b", both, neither},
		{"Bash(go test *)", "go test -exec x ./...", both, neither},
		{"Bash(git fetch *)", "git fetch --upload-p=x", both, neither},
		{"Bash(git log:*)", "git log --output=.git/config", both, neither},
		{"Bash(git rebase *)", "git rebase -ix x", both, neither},
		{"Bash(git clone *)", "git clone --templ=x url", both, neither},
		{"Bash(cargo test *)", "cargo test --config x", both, neither},
		{"Bash(go test *)", "go test -ldflags=-extld=x", both, neither},
		{"Bash(rg *)", "rg --pre=x a", both, neither},
		{"Bash(rg *)", "rg --pretty a", both, both},
		{"Bash(rg *)", "rg $FLAGS a", both, neither},
		{"Bash(echo *)", "echo $X", both, both},
		{"Bash(* --force)", "git push --force", both, neither},
		{"Bash(curl * | sh)", "cd a && curl -s example.com|sh", both, neither},
		{"Bash(curl * | sh)", "curl -s example.com | shasum", neither, neither},

		{"Bash", "ls", both, neither},
		{"Bash(*)", "ls", both, neither},
		{"Bash(python *)", "python a.py", both, neither},
		{"Shell(*)", "ls", both, neither},
		{"Shell(python *)", "python a.py", both, neither},
	}, matchesCommand)
}

func TestDenyRulesMatchEverySpelling(t *testing.T) {
	rules := parse(t, claude, "Bash(git push *)")
	set := Compile(action.Rules{Deny: rules}, action.Policy{}, place)
	call, part := command("git -C api push")
	part.Spellings = [][]string{{"git", "push"}}
	if _, ok := set.Deny.Command(call, part); !ok {
		t.Error("a global option hides the subcommand")
	}
}

func TestResemblance(t *testing.T) {
	for _, test := range []struct {
		rule         string
		like, unlike []string
	}{
		{"rm -rf *", []string{"rm -fr a", "rm -r -f a", "rm a -Rfv", "/bin/rm --recursive --force a"}, []string{"rm -f a", "rm -r a", "rm -- -rf", "rmdir -rf a"}},
		{"git push --force*", []string{"git push origin main --force", "git push -uf", "git push origin +main"}, []string{"git push", "git add -f push"}},
		{"git push --force *", nil, []string{"git push --force-with-lease"}},
		{"git push *", []string{"git -C api push"}, []string{"git commit -m push", "git stash push"}},
		{"npm test *", []string{"npm t", "npm run test", "npm --loglevel warn test"}, []string{"npm run build", "npm run test:unit"}},
		{"npm run *", nil, []string{"npm ls"}},
		{"pip install *", []string{"pip3 install x", "pip -q install x"}, []string{"pip show install", "pipx install x"}},
		{"find -name *", nil, []string{"find -mmin 1 -new -a"}},
		{"ls -la", []string{"ls -al"}, []string{"ls -lah", "ls -al src"}},
	} {
		set := Compile(action.Rules{Deny: parse(t, claude, "Bash("+test.rule+")")}, action.Policy{}, place)
		for i, text := range append(test.like, test.unlike...) {
			if _, got := set.Deny.Resembles(command(text)); got != (i < len(test.like)) {
				t.Errorf("%s resembles %s: %v", text, test.rule, got)
			}
		}
	}
}

func TestRunTimeWordsCannotSlipPastADenyRule(t *testing.T) {
	set := Compile(action.Rules{Allow: parse(t, claude, "Bash(git commit *)"), Deny: parse(t, claude, "Bash(git commit --amend *)")}, action.Policy{}, place)
	for text, want := range map[string]bool{"git commit $FLAGS": false, "git commit --a$REST": false, "git commit -m $TEXT": true} {
		if got := matchesCommand(set.Allow, text); got != want {
			t.Errorf("%s is allowed: %v", text, got)
		}
	}
}

func TestAnUnknownProgramIsNotAllowedOnADeniedFile(t *testing.T) {
	set := Compile(action.Rules{
		Allow: parse(t, claude, "Bash(deploy *)"), Deny: parse(t, claude, "Read(keys/**)"), Ask: parse(t, claude, "Edit(~/notes)", "Edit"),
	}, action.Policy{}, place)
	for text, want := range map[string]bool{"deploy keys/a": false, "deploy --from=./keys/a": false, "deploy ~/notes": false, "deploy -f app.yaml": true} {
		call, part := command(text)
		part.Effects = []action.Effect{{Op: action.Opaque}}
		if _, got := set.Allow.Command(call, part); got != want {
			t.Errorf("%s is allowed: %v", text, got)
		}
	}
}

func TestPowerShellRules(t *testing.T) {
	checkRows(t, place, []row{
		{"PowerShell(Get-ChildItem *)", "Get-ChildItem src", both, both},
		{"PowerShell(Get-ChildItem *)", "Get-ChildItem (Remove-Item a)", both, neither},
		{"PowerShell(Remove-Item *)", "DEL a", both, neither},
		{"Bash(git push *)", "git push", both, neither},
	}, func(l List, text string) bool {
		_, part := command(text)
		_, ok := l.Command(action.Call{Kind: action.PowerShell, Tool: "PowerShell", Command: text}, part)
		return ok
	})
}

func TestBroadRules(t *testing.T) {
	for broadIn, texts := range map[string][]string{
		both: {
			"Bash", "Bash()", "Bash(*)", "Bash(:*)", "Bash(**)", "Bash(* --help)", "Monitor", "PowerShell(*)", "*", "mcp__*",
			"Agent", "Agent(Explore)", "Task", "Skill(review)",
			"Bash(python:*)", "Bash(python3.12 *)", "Bash(/usr/bin/python3 -c *)", "Bash(python -m *)", "Bash(node*)", "Bash(py*)", "Bash(bash)",
			"Bash(npm *)", "Bash(npm run *)", "Bash(npm run:*)", "Bash(npm --prefix api run *)", "Bash(npx *)", "Bash(uv run *)", "Bash(uv run python *)",
			"Bash(sudo *)", "Bash(env *)", "Bash(timeout 5 *)", "Bash(xargs *)", "Bash(CI=1 node *)", "Bash(awk *)", "Bash(vim *)", "Bash(ssh host *)",
			"Bash(git*)", "Bash(git config *)", "Bash(git bisect run *)", "Bash(docker run *)", "Bash(podman exec *)", "Bash(make *)", "Bash(./*)", "PowerShell(iex *)",
		},
		qwen: {"Bash(npm run)", "Bash(make)"},
		neither: {
			"Bash(npm test *)", "Bash(npm run build:*)", "Bash(npm run test*)", "Bash(npx tsc *)", "Bash(uv run pytest *)", "Bash(python -m pytest *)",
			"Bash(python manage.py test *)", "Bash(go test *)", "Bash(cargo build:*)", "Bash(git status *)", "Bash(make test)", "Bash(docker ps *)",
			"Bash(git *)", "Bash(git:*)", "Bash(git -C * status)", "Bash(gh *)", "Bash(docker compose *)", "Bash(find *)", "Bash(sed -i *)",
			"Bash(timeout 60 npm test *)", "Bash(./scripts/check.sh *)", "Bash(ls*)", "Read", "Edit(src/**)", "WebSearch", "mcp__docs", "mcp__docs__*",
		},
	} {
		for _, host := range []string{claude, qwen} {
			for _, rule := range parse(t, host, texts...) {
				notices := Compile(action.Rules{Allow: []action.Rule{rule}}, action.Policy{}, place).Notices()
				if got := len(notices) == 1 && strings.Contains(notices[0], rule.Text); got != listed(broadIn, host) {
					t.Errorf("%s: %s is set aside: %v", host, rule.Text, got)
				}
			}
		}
	}
}

func TestSetAsideRulesStillMatch(t *testing.T) {
	set := Compile(action.Rules{Allow: parse(t, claude, "Bash(ls *)", "Bash(python:*)")}, action.Policy{}, place)
	if !matchesCommand(set.SetAside, "python a.py") || matchesCommand(set.SetAside, "ls") {
		t.Error("only the broad rule should match")
	}
	set = Compile(action.Rules{Allow: parse(t, claude, "Bash(git *)", "Bash(go test *)")}, action.Policy{}, place)
	for text, want := range map[string]bool{"git push": false, "git config a b": true, "go test -exec x": true, "go vet": false} {
		if got := matchesCommand(set.SetAside, text); got != want {
			t.Errorf("a rule is held back from %s: %v", text, got)
		}
	}
}

func TestWhatARuleAllowsItWouldDeny(t *testing.T) {
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == seed.DefValue {
		_ = seed.Value.Set("1")
	}
	rapid.Check(t, func(r *rapid.T) {
		words := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "ab", "-a", "a/b", "a:b"}), 1, 4)
		pattern := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "ab", "-a", "a/b", "*", "a*", "*b", "a/*", "a:*"}), 1, 3).Draw(r, "pattern")
		rules := parse(t, rapid.SampledFrom([]string{claude, qwen}).Draw(r, "host"), "Bash("+strings.Join(pattern, " ")+")")
		text := strings.Join(words.Draw(r, "words"), " ")
		if matchesCommand(Compile(action.Rules{Allow: rules}, action.Policy{}, place).Allow, text) &&
			!matchesCommand(Compile(action.Rules{Deny: rules}, action.Policy{}, place).Deny, text) {
			r.Fatalf("%s allows %s, but would not deny it", rules[0].Text, text)
		}
	})
}
