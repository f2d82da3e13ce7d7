package pipeline

import (
	"os"
	"testing"
)

func TestHooksKeptOutsideTheGitFolder(t *testing.T) {
	const expected = `
		ask   echo x >> tools/hooks/pre-commit
		ask   echo x > tools/hooks/pre-push
		allow echo x > tools/pre-push`
	files := map[string]string{"tools/hooks/pre-commit": ""}

	linked := newFixture(t, files)
	if err := os.RemoveAll(linked.project + "/.git/hooks"); err != nil {
		t.Fatal(err)
	}
	linked.write(map[string]string{".git/hooks": "->../tools/hooks"})
	expectEach(t, linked, expected+"\nask echo x > tools/hooks/helper.sh")

	configured := newFixture(t, files)
	configured.write(map[string]string{".git/config": "[core]\nhooksPath = tools/hooks\n"})
	expectEach(t, configured, expected)
}
