package cli

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var updateDocs = flag.Bool("update-docs", false, "put the real output into the manual's console blocks")

func manualPages(t *testing.T) map[string]string {
	names, err := filepath.Glob("../docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{}
	for _, name := range append(names, "../README.md") {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		pages[name] = string(text)
	}
	return pages
}

// inSampleProject runs a command line in a new project, and writes its home as /home/dev.
func inSampleProject(t *testing.T, command string) (string, error) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	home := root + "/home"
	shell := exec.Command("sh", "-c", `mkdir -p ~/project && cd ~/project && git init -q && echo '# Project' >README.md && `+command)
	shell.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TEST_ROOT=" + root, "GIT_CONFIG_NOSYSTEM=1"}
	output, err := shell.CombinedOutput()
	return strings.ReplaceAll(string(output), home, "/home/dev"), err
}

// TestConsoleBlocks compares each shown command's output with the real one, line breaks aside.
func TestConsoleBlocks(t *testing.T) {
	block := regexp.MustCompile("(?s)```console\n.*?```")
	harmless := regexp.MustCompile(`^\$ (automode|go run \.) ((?:check|defaults|config|schema)\b.*)`)
	for name, page := range manualPages(t) {
		fresh := block.ReplaceAllStringFunc(page, func(shown string) string {
			var actual strings.Builder
			for line := range strings.Lines(shown) {
				if command := harmless.FindStringSubmatch(line); command != nil {
					output, _ := inSampleProject(t, "automode "+command[2]) // an example may show a failure
					actual.WriteString(line + output)
				} else if strings.HasPrefix(line, "$ ") {
					return shown
				}
			}
			got := "```console\n" + actual.String() + "```"
			if !*updateDocs && strings.Join(strings.Fields(got), " ") != strings.Join(strings.Fields(shown), " ") {
				t.Errorf("%s is stale (-update-docs mends it). It shows\n%s\nbut the output is\n%s", name, shown, got)
			}
			return got
		})
		if *updateDocs {
			if err := os.WriteFile(name, []byte(fresh), 0o644); err != nil {
				t.Fatal(err)
			}
		}
	}
}

// TestSettingsExamples loads each JSON block that starts with one of our keys as a managed file.
func TestSettingsExamples(t *testing.T) {
	block := regexp.MustCompile("(?s)```jsonc?\n(\\{\\s*\"(?:autoMode|permissions|classifier|forbid|log|onDenied)\".*?)```")
	for name, page := range manualPages(t) {
		for _, example := range block.FindAllStringSubmatch(page, -1) {
			save := "mkdir -p $TEST_ROOT/etc/automode && cat >$TEST_ROOT/etc/automode/settings.json <<'END'\n" + example[1] + "END\n"
			if output, err := inSampleProject(t, save+"automode config"); err != nil {
				t.Errorf("%s: %v\n%s\n%s", name, err, example[1], output)
			}
		}
	}
}

// TestCommandExamples checks that the commands and flags in the manual's shell blocks exist.
func TestCommandExamples(t *testing.T) {
	// In a console block, a line without the prompt is output.
	lines := map[string]*regexp.Regexp{
		"sh":      regexp.MustCompile(`(?m)^(?:sudo )?automode ([a-z]+)([^'"|#\n]*)`),
		"console": regexp.MustCompile(`(?m)^\$ automode ([a-z]+)([^'"|#\n]*)`),
	}
	helps := map[string]string{}
	for name, page := range manualPages(t) {
		for _, block := range regexp.MustCompile("(?s)```(sh|console)\n.*?```").FindAllStringSubmatch(page, -1) {
			for _, use := range lines[block[1]].FindAllStringSubmatch(block[0], -1) {
				if helps[use[1]] == "" {
					helps[use[1]], _ = inSampleProject(t, "automode help "+use[1])
				}
				for _, word := range append(strings.Fields(use[2]), "Example:") {
					if (strings.HasPrefix(word, "--") || word == "Example:") && !strings.Contains(helps[use[1]], word) {
						t.Errorf("%s: the help of automode %s has no %s", name, use[1], word)
					}
				}
			}
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
	for name, page := range manualPages(t) {
		for _, target := range link.FindAllStringSubmatch(page, -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(name), target[1])); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}
