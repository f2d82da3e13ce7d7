package cli

import (
	"strings"
	"testing"

	"automode/cli/terminal"
)

func TestHelpFitsAndHasAnExample(t *testing.T) {
	for command := range strings.FieldsSeq("hook replay critique eval check install uninstall doctor on off denials retry log config defaults trust schema") {
		help, err := inSampleProject(t, "automode "+command+" --help")
		if err != nil || !strings.Contains(help, "Example:\n     automode "+command) {
			t.Errorf("the help of %s has no example (%v):\n%s", command, err, help)
		}
		for line := range strings.SplitSeq(help, "\n") {
			if terminal.Columns(line) > terminal.Width {
				t.Errorf("too long in the help of %s: %s", command, line)
			}
		}
	}
}
