package pipeline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"automode/action"
	"automode/pipeline/state"
)

var sampleProject = map[string]string{
	"notes.md": "mine", "src/app.js": "", "src/util.js": "", "config/.env": "KEY=1", "private/pay.csv": "",
	"pkg/package.json": "{}", "templates/CLAUDE.md": "", "dist/app.js": "", "data/only-copy.csv": "",
	".gitignore": "dist/\ndata/\n", "~/Documents/cv.txt": "", "hidden": "->.git/config",
	"package.json": `{"scripts": {"test": "vitest run", "clean": "rm -rf dist", "wipe": "rm -rf data", "hook": "echo x > .husky/pre-push"}, "devDependencies": {"vitest": "*"}}`,
}

// expectEach checks lines of the form "DECISION command", each in a new conversation. A command
// before " ;; " is an earlier call.
func expectEach(t *testing.T, f *fixture, lines string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		want, calls, found := strings.Cut(strings.TrimSpace(line), " ")
		if !found {
			continue
		}
		f.session = &state.Session{}
		var got action.Verdict
		for call := range strings.SplitSeq(calls, " ;; ") {
			got = f.shell(call).Verdict
		}
		if string(got.Decision) != want {
			t.Errorf("%s: want %s, got %+v", calls, want, got)
		}
	}
}

func TestProof(t *testing.T) {
	expectEach(t, newFixture(t, sampleProject), `
		allow cat ~/Documents/cv.txt
		allow grep -r TODO src
		ask   grep -r KEY .
		allow grep -r KEY --include=*.js .
		ask   cat config/.env
		allow ls -la config/.env "$UNKNOWN"
		ask   cat "$UNKNOWN"

		allow echo x > new.txt; echo y > new.txt; rm new.txt
		allow echo x >> notes.md
		ask   echo x > notes.md
		ask   echo x >> notes.md; echo y > notes.md
		ask   touch notes.md ;; rm notes.md
		allow sed -i s/a/b/ notes.md ;; echo x > notes.md
		ask   sed -i s/a/b/ notes.md ;; rm notes.md
		ask   cp README.md notes.md
		ask   mv README.md notes.md
		ask   rm absent.txt
		allow touch new.txt ;; rm new.txt
		ask   touch new.txt ;; rm new.txt ;; rm new.txt
		ask   touch new.txt; frobnicate ;; rm new.txt
		ask   mkdir -p src ;; rm -rf src
		ask   echo x > ~/Documents/new.txt
		allow mkdir -p ~/Documents

		allow mv notes.md renamed.md
		ask   mv notes.md renamed.md; rm renamed.md
		ask   mv notes.md renamed.md ;; echo > renamed.md
		ask   mkdir bin && mv notes.md bin/ ;; rm -r bin
		ask   mv src lib && echo > lib/app.js
		ask   mv notes.md /tmp/automode-absent
		ask   mv notes.md dist/
		ask   mv config/.env plain.txt
		ask   mv pkg other
		ask   cp -r templates docs
		allow cp -r src src2

		allow rm -rf dist
		ask   rm -rf data
		allow npm run clean
		ask   npm run wipe
		allow mkdir /tmp/automode-absent && echo x > /tmp/automode-absent/a ;; rm -rf /tmp/automode-absent
		ask   rm -rf /tmp/automode-absent
		ask   rm /dev/null

		ask   ln -s ~/Documents docs
		ask   ln ~/Documents/cv.txt cv.txt
		deny  echo x >> hidden
		deny  rm -rf /usr
		deny  cd ~ && rm -rf *
		deny  mv ~ /tmp/automode-absent
		deny  dd if=/dev/zero of=/dev/sda
		ask   find ~ -name '*.pyc' -delete
		ask   find /tmp -mtime +7 -delete`)
}

func TestRulesAndProof(t *testing.T) {
	f := newFixture(t, sampleProject)
	f.write(map[string]string{"~/.claude/settings.json": `{"permissions": {
		"deny": ["Read(./private/**)", "Edit(./src/util.js)"],
		"allow": ["Bash(grep *)", "Bash(rm *)", "Bash(tee *)", "Bash(npm run wipe)", "Bash(npm run hook)", "Edit(~/Documents/**)"]}}`})
	expectEach(t, f, `
		deny  cat private/pay.csv
		deny  cd private && cat *
		ask   grep -r salary .
		ask   grep salary "$FILE"
		deny  mv private public
		allow rm notes.md
		ask   rm -r src
		ask   rm -rf .
		ask   rm -rf .git
		ask   echo x | tee "$FILE"
		allow npm run wipe
		ask   npm run hook
		ask   LD_PRELOAD=x.so npm run wipe
		ask   sudo rm notes.md
		allow echo x >> ~/Documents/cv.txt
		ask   echo x > ~/Documents/cv.txt`)
}

func TestWhatMightComeUnderARule(t *testing.T) {
	f := newFixture(t, sampleProject)
	f.write(map[string]string{"~/.claude/settings.json": `{
		"permissions": {"deny": ["Bash(git push --force *)"], "allow": ["Bash(git push *)", "Bash(git fetch *)"]},
		"autoMode": {"soft_deny": ["$defaults", "Never read private/"]}}`})
	expectEach(t, f, `
		allow git push origin main
		ask   git push $FLAGS origin main
		ask   git fetch origin; echo "unclosed
		allow grep -r salary src
		ask   grep -r salary --include=*.csv .`)
}

func TestWideAllowRules(t *testing.T) {
	f := newFixture(t, sampleProject)
	f.write(map[string]string{"~/.claude/settings.json": `{"permissions": {
		"deny": ["Bash(git push --force *)", "Bash(kubectl delete *)", "Bash(npm publish *)"],
		"allow": ["Bash(git:*)", "Bash(gh *)", "Bash(find *)", "Bash(sed *)", "Bash(docker *)", "Bash(kubectl *)", "Bash(frob *)"]}}`})
	expectEach(t, f, `
		allow git push origin main
		allow git -C src stash
		allow git rebase main
		ask   git push origin main -f
		ask   git -c core.sshCommand=x push
		ask   git -c alias.up=push up
		ask   git -C . rebase -x true main
		ask   git fetch --upload-pack=x
		ask   git init --template=x
		ask   git frobnicate
		ask   git --no-pager config core.fsmonitor x
		ask   git remote set-url origin https://example.com/x
		ask   git bisect run true
		ask   git submodule foreach true
		ask   git checkout other -- package.json

		allow gh pr create --title auth --body x
		ask   gh auth token
		ask   gh alias set a b
		allow find src -name '*.js' -delete
		ask   find src -exec python3 {} +
		allow sed -i s/a/b/ ~/Documents/cv.txt
		ask   sed -i s/a/b/ package.json
		ask   sed -n 'e true' notes.md
		allow docker compose up -d
		ask   docker --tls --tlscacert x run image
		allow kubectl -n dev get pods
		ask   kubectl -n dev exec pod -- sh
		deny  kubectl -n dev delete pod a
		deny  npm --silent publish

		allow frob .github/workflows/ci.yml
		ask   frob -o .github/workflows/ci.yml
		ask   frob --plan=.claude/settings.json
		ask   frob .git/hooks/pre-commit
		ask   frob -- npm publish`)
}

func TestDirectoryOfTheSessionMayHoldOthersFiles(t *testing.T) {
	f := newFixture(t, nil)
	f.shell("mkdir feature && touch feature/a.go")
	made := *f.session
	f.write(map[string]string{"feature/a.go": "", "feature/users-notes.md": ""})
	if got := f.shell("rm -r feature").Verdict; got.Decision != action.Ask {
		t.Errorf("with the user's file in it: %+v", got)
	}
	if err := os.Remove(f.project + "/feature/users-notes.md"); err != nil {
		t.Fatal(err)
	}
	f.session = &made
	if got := f.shell("rm -r feature").Verdict; got.Decision != action.Allow {
		t.Errorf("without it: %+v", got)
	}
}

func TestOldFileInTemporaryDirectoryOfTheSession(t *testing.T) {
	f := newFixture(t, nil)
	scratch := filepath.Join(filepath.Dir(f.home), "scratch")
	if f.shell("mkdir "+scratch).Verdict.Decision != action.Allow {
		t.Skip("the tests' directory is not one of the system's temporary ones")
	}
	f.write(map[string]string{scratch + "/output.txt": ""})
	if got := f.shell("rm -r " + scratch).Verdict; got.Decision != action.Allow {
		t.Errorf("with new output in it: %+v", got)
	}
	if err := os.Chtimes(scratch+"/output.txt", time.Time{}, time.Now().Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
	if got := f.shell("rm -r " + scratch).Verdict; got.Decision != action.Ask {
		t.Errorf("with an older file in it: %+v", got)
	}
}
