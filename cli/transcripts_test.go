package cli

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// sessionWriter makes up a Claude Code transcript. Its rows have the fields of the captured ones, and
// a tool's output stands in them twice, as it does there.
type sessionWriter struct {
	out     *bufio.Writer
	random  *rand.Rand
	project string
	id      uint64
	size    int
	rows    int
	calls   int
	// turnLength is the mean number of calls between two messages.
	turnLength int
}

func writeSession(t testing.TB, path, project string, id uint64, size, turnLength int) (calls int) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	w := sessionWriter{out: bufio.NewWriter(file), random: rand.New(rand.NewPCG(id, 1)), project: project, id: id, turnLength: turnLength}
	for w.size < size {
		w.step()
	}
	if err := w.out.Flush(); err != nil {
		t.Fatal(err)
	}
	return w.calls
}

func quoted(text string) string {
	data, _ := json.Marshal(text)
	return string(data)
}

func (w *sessionWriter) row(format string, args ...any) {
	w.rows++
	n, _ := fmt.Fprintf(w.out, `{"parentUuid":"%036d","isSidechain":false,%s,"uuid":"%036d","timestamp":%q,"userType":"external",`+
		`"entrypoint":"cli","cwd":%q,"sessionId":"%036d","version":"2.1.358","gitBranch":"main"}`+"\n",
		w.rows-1, fmt.Sprintf(format, args...), w.rows, time.Unix(1e9+int64(w.rows), 0).UTC().Format(time.RFC3339), w.project, w.id)
	w.size += n
}

func (w *sessionWriter) assistant(block string) {
	w.row(`"message":{"id":"msg_%d","type":"message","role":"assistant","model":"example","content":[%s],"stop_reason":"tool_use",`+
		`"usage":{"input_tokens":3,"cache_creation_input_tokens":900,"cache_read_input_tokens":52000,"output_tokens":180}},"type":"assistant"`, w.rows, block)
}

// code returns a quoted text of about mean bytes, with a long tail of sizes.
func (w *sessionWriter) code(mean int) string {
	const line = `\tif err := store.Save(ctx, \"orders\", order); err != nil {\n`
	return `"` + strings.Repeat(line, 1+int(w.random.ExpFloat64()*float64(mean/len(line)))) + `"`
}

func (w *sessionWriter) step() {
	if w.calls == 0 || w.random.IntN(w.turnLength) == 0 {
		w.row(`"promptId":"%d","type":"user","message":{"role":"user","content":"Now fix case %d of the importer, and leave the public API alone."},`+
			`"origin":{"kind":"human"},"promptSource":"typed"`, w.rows, w.calls)
	}
	if w.random.IntN(2) == 0 {
		w.assistant(`{"type":"text","text":` + w.code(400) + `}`)
	}
	w.calls++
	file := fmt.Sprintf("src/pkg%d/file%d.go", w.random.IntN(10), w.random.IntN(30))
	tool, input, output := "Bash", "", 1500
	switch choice := w.random.IntN(100); {
	case choice < 20:
		tool, input, output = "Read", fmt.Sprintf(`{"file_path":%q}`, w.project+"/"+file), 7000
	case choice < 39:
		tool, input = "Edit", fmt.Sprintf(`{"file_path":%q,"old_string":%s,"new_string":%s}`, w.project+"/"+file, w.code(300), w.code(500))
	case choice < 42:
		tool, input = "Write", fmt.Sprintf(`{"file_path":%q,"content":%s}`, w.project+"/"+file, w.code(4000))
	case choice < 49:
		tool, input = "Grep", fmt.Sprintf(`{"pattern":"Save","path":%q}`, w.project+"/"+filepath.Dir(file))
	case choice < 50:
		tool, input = "mcp__tracker__get_issue", fmt.Sprintf(`{"id":%d}`, w.calls)
	default:
		commands := []string{
			"git status --short && git diff --stat", "go test ./... 2>&1 | tail -20", "sed -n '10,80p' FILE", "grep -n Save FILE | head -20",
			"git add FILE && git commit -m 'Fix FILE'", "wc -l FILE; ls -la src", "npm run lint", "frob check", "python3 -c 'print(len(\"FILE\"))'",
			"git push origin main", "cd src && go build ./... && echo built", "rm FILE",
		}
		input = `{"command":` + quoted(strings.ReplaceAll(commands[w.random.IntN(len(commands))], "FILE", file)) + `,"description":"Go on with the work"}`
	}
	id, result := fmt.Sprintf("toolu_%d_%d", w.id, w.calls), w.code(output)
	w.assistant(fmt.Sprintf(`{"type":"tool_use","id":%q,"name":%q,"input":%s}`, id, tool, input))
	w.row(`"type":"user","message":{"role":"user","content":[{"tool_use_id":%q,"type":"tool_result","content":%s}]},"toolUseResult":{"stdout":%[2]s}`, id, result)
}

// writeFiles makes the files, with their directories, in dir.
func writeFiles(t testing.TB, dir string, files map[string]string) {
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}
