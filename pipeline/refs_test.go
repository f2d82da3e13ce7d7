package pipeline

import (
	"os/exec"
	"testing"
)

func TestNamesThatGitPrints(t *testing.T) {
	f := newFixture(t, map[string]string{
		"~/.config/automode/settings.json": `{"permissions": {"allow": ["Bash(git push *)"], "deny": ["Bash(git push upstream main)"]}}`,
	})
	git := func(args ...string) {
		if output, err := exec.Command("git", append([]string{"-C", f.project}, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args, err, output)
		}
	}
	expectEach(t, f, `ask git log $(git describe --tags --abbrev=0)..HEAD`)
	git("update-ref", "refs/tags/v1", "HEAD")
	expectEach(t, f, `
		allow git log $(git describe --tags --abbrev=0)..HEAD
		ask   git fetch && git log $(git describe --tags --abbrev=0)..HEAD
		allow git push origin $(git branch --show-current)
		allow git add -A && git commit -m x && git push -u origin "$(git rev-parse --abbrev-ref HEAD)"
		deny  git push upstream $(git symbolic-ref --short HEAD)
		ask   git switch -c +main && git push origin $(git branch --show-current)
		ask   git checkout other; git push origin $(git branch --show-current)
		ask   for i in 1 2; do git push origin $(git branch --show-current); git switch other; done`)

	// A fetch can bring a tag of any name.
	git("update-ref", "-d", "refs/tags/v1")
	git("update-ref", "refs/tags/--output=/etc/x", "HEAD")
	expectEach(t, f, `ask git log $(git describe --tags --abbrev=0)..HEAD`)
}
