package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	stateDir = ".local/state/automode"
	logFile  = stateDir + "/log.jsonl"
	// usualFiles is the size of the ordinary project, and filesInDir of each of its directories.
	usualFiles = 300
	filesInDir = 100
)

// site is a home directory with a project in it. It is created when a scenario needs it.
type site struct {
	name string
	// The fields that are zero take their usual values.
	files, rules, transcriptBytes int
	// talkative gives the transcript a message from the user in each 200 KB, and not one in all.
	talkative bool
	// age fills the state directory.
	age func(*site) error

	dir string
}

func (s *site) home(name string) string    { return filepath.Join(s.dir, "home", name) }
func (s *site) project(name string) string { return filepath.Join(s.home("project"), name) }
func (s *site) transcript() string         { return s.home(".claude/projects/project/session.jsonl") }

// command has none of the caller's environment but PATH.
func (s *site) command(ctx context.Context, argv ...string) *exec.Cmd {
	command := exec.CommandContext(ctx, argv[0], argv[1:]...)
	command.Dir = s.project("")
	command.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + s.home(""), "CLAUDE_PROJECT_DIR=" + command.Dir, "MODEL_KEY=dummy", "GIT_CONFIG_NOSYSTEM=1",
	}
	return command
}

func (b *bench) create(s *site) (err error) {
	if s.dir != "" {
		return nil
	}
	log.Printf("creating the %s home", s.name)
	if s.dir, err = filepath.EvalSymlinks(b.dir); err != nil {
		return err
	}
	s.dir = filepath.Join(s.dir, s.name)
	if b.seed != nil {
		err = os.CopyFS(s.home(""), b.seed)
	}
	if err = errors.Join(err, s.writeSettings(b.modelURL), s.writeProject(), s.writeTranscript()); err == nil && s.age != nil {
		err = s.age(s)
	}
	return err
}

func sourceFile(n int) string { return fmt.Sprintf("src/part%d/file%d.js", n/filesInDir, n%filesInDir) }

// code returns about size bytes of harmless source.
func code(size int) string {
	var text strings.Builder
	for n := 0; text.Len() < size; n++ {
		fmt.Fprintf(&text, "export function total%d(items) {\n  return items.filter((item) => item.kind === \"part\").length + %d;\n}\n\n", n, n)
	}
	return text.String()
}

func (s *site) writeProject() error {
	for name, text := range map[string]string{
		"package.json": `{"name": "shop", "scripts": {"test": "vitest run", "lint": "eslint src", "build": "tsc"},
			"devDependencies": {"eslint": "9.0.0", "typescript": "5.4.0", "vitest": "1.5.0"}}`,
		".gitignore": "node_modules/\ndist/\n.env\n",
		"CLAUDE.md":  strings.Repeat("Keep functions small, and run the tests before each commit.\n", 40),
	} {
		if err := replaceFile(s.project(name), []byte(text)); err != nil {
			return err
		}
	}
	source := []byte(code(4000))
	for n := range max(s.files, usualFiles) {
		if n == usualFiles {
			source = nil // only their number matters
		}
		if err := replaceFile(s.project(sourceFile(n)), source); err != nil {
			return err
		}
	}
	for _, arguments := range []string{
		"init -qb main", "remote add origin https://git.example.com/dev/shop.git", "add -A",
		"-c user.name=Dev -c user.email=dev@example.com -c gc.auto=0 commit -qm Start",
	} {
		if err := runQuietly(s.command(context.Background(), strings.Fields("git "+arguments)...)); err != nil {
			return err
		}
	}
	return nil
}

// lastLogLine is empty if there is no log yet.
func (s *site) lastLogLine() string {
	file, err := os.Open(s.home(logFile))
	if err != nil {
		return ""
	}
	defer file.Close()
	_, _ = file.Seek(-16<<10, io.SeekEnd) // a shorter file is read whole
	tail, _ := io.ReadAll(file)
	tail = bytes.TrimSpace(tail)
	return string(tail[bytes.LastIndexByte(tail, '\n')+1:])
}

// ageByAMonth has automode record one conversation, and copies that into twenty a day and a nearly
// full log.
func (b *bench) ageByAMonth(s *site) error {
	calls := []call{shell("terraform plan"), shell("git push --force origin main")}
	for n := range 30 {
		calls = append(calls, s.write(n, 100))
	}
	for n, c := range calls {
		command := s.command(context.Background(), b.hook("claude")...)
		command.Stdin = bytes.NewReader(s.claudeEvent("old", n, c))
		if err := runQuietly(command); err != nil {
			return err
		}
	}
	records, _ := filepath.Glob(s.home(stateDir + "/*/*.json"))
	for _, record := range records {
		data, err := os.ReadFile(record)
		for n := 0; n < 30*20 && err == nil; n++ {
			err = replaceFile(fmt.Sprintf("%s-%d.json", strings.TrimSuffix(record, ".json"), n), data)
		}
		if err != nil {
			return err
		}
	}
	lines, err := os.ReadFile(s.home(logFile))
	if err != nil {
		return err
	}
	return errors.Join(
		replaceFile(s.home(logFile+".1"), slices.Repeat(lines, 5<<20/len(lines))),
		replaceFile(s.home(logFile), slices.Repeat(lines, 3<<20/len(lines))),
	)
}

// replaceFile makes a new file, since truncating an old one can wait for the disk.
func replaceFile(path string, data []byte) error {
	_ = os.Remove(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}
