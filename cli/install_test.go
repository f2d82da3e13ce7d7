package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"automode/action"
	"automode/hook"
	"automode/hook/confedit"
)

// No test may find a model server that happens to run on this machine.
func init() { localServers = strings.Fields(os.Getenv("TEST_LOCAL_SERVERS")) }

// The scripts in testdata/install have no agent on PATH, and these commands as well as the usual ones:
//
//	remember              note every file, link and folder under $HOME and $WORK/root
//	unchanged             they are as last noted
//	nowhere TEXT          no file there holds TEXT
//	put FILE TEXT         write FILE, making its folder
//	edit FILE OLD NEW     replace the first OLD in FILE
//	resave FILE FORM      save FILE as crlf, bom or utf16
//	serve ANSWER          a stand-in at $URL, named in no settings, answers allow, block or down, or
//	                      with wisely blocks just the harmful calls that a model is tested on
var installCommands = map[string]func(ts *testscript.TestScript, neg bool, args []string){
	"remember": func(ts *testscript.TestScript, _ bool, _ []string) { ts.Setenv("REMEMBERED", listFiles(ts)) },
	"unchanged": func(ts *testscript.TestScript, neg bool, _ []string) {
		if now := listFiles(ts); (now == ts.Getenv("REMEMBERED")) == neg {
			ts.Fatalf("the files were:\n%s\nand are:\n%s", ts.Getenv("REMEMBERED"), now)
		}
	},
	"nowhere": func(ts *testscript.TestScript, _ bool, args []string) {
		if files := listFiles(ts); strings.Contains(files, args[0]) {
			ts.Fatalf("it is in:\n%s", files)
		}
	},
	"put": func(ts *testscript.TestScript, _ bool, args []string) {
		ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[0])), 0o755))
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(args[1]), 0o644))
	},
	"edit": func(ts *testscript.TestScript, _ bool, args []string) {
		text := ts.ReadFile(args[0])
		if !strings.Contains(text, args[1]) {
			ts.Fatalf("it is not in:\n%s", text)
		}
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, args[1], args[2], 1)), 0o644))
	},
	"resave": resave,
	"serve":  serve,
}

func runInstallScripts(t *testing.T, dir string, vars func(*testscript.Env)) {
	commands := maps.Clone(scriptCommands)
	maps.Copy(commands, installCommands)
	testscript.Run(t, testscript.Params{Dir: dir, Cmds: commands, Setup: func(env *testscript.Env) error {
		bin := filepath.Join(env.WorkDir, "bin")
		err := errors.Join(setUpScript(env), os.Mkdir(bin, 0o755), os.MkdirAll(env.Getenv("TEST_ROOT"), 0o755))
		if err != nil {
			return err
		}
		for _, name := range []string{"sh", "cp"} {
			program, err := exec.LookPath(name)
			if err := errors.Join(err, os.Symlink(program, filepath.Join(bin, name))); err != nil {
				return err
			}
		}
		env.Setenv("AUTOMODE", filepath.Join(filepath.SplitList(env.Getenv("PATH"))[0], "automode"))
		env.Setenv("PATH", filepath.Dir(env.Getenv("AUTOMODE"))+string(filepath.ListSeparator)+bin)
		env.Setenv("GEMINI_CLI_TRUST_WORKSPACE", "true")
		vars(env)
		return nil
	}})
}

func TestInstallScripts(t *testing.T) {
	runInstallScripts(t, "testdata/install", func(*testscript.Env) {})
}

// The scripts in each-host run once for each $HOST. Its hooks are in $FILE, or in $MANAGED_FILE, and
// the first event that can stop a call is $GATE.
func TestInstallScriptsForEachHost(t *testing.T) {
	for _, agent := range hook.All() {
		t.Run(agent.Name(), func(t *testing.T) {
			runInstallScripts(t, "testdata/install/each-host", func(env *testscript.Env) {
				machine := action.Machine{OS: "linux", Home: env.Getenv("HOME"), Root: env.Getenv("TEST_ROOT")}
				site := hook.Site{Machine: machine, Files: confedit.New(readConfig, nil)}
				env.Setenv("HOST", agent.Name())
				env.Setenv("FILE", agent.Wiring(site).File)
				env.Setenv("GATE", agent.Wiring(site).Events()[0])
				site.Managed = true
				env.Setenv("MANAGED_FILE", agent.Wiring(site).File)
			})
		})
	}
}

func listFiles(ts *testscript.TestScript) string {
	var list strings.Builder
	for _, root := range []string{ts.Getenv("HOME"), ts.Getenv("TEST_ROOT")} {
		ts.Check(filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
			if err != nil {
				return err
			}
			var text []byte
			if info.Mode().IsRegular() {
				text, err = os.ReadFile(path)
			}
			fmt.Fprintf(&list, "%s %v %q\n", path, info.Mode(), text)
			return err
		}))
	}
	return list.String()
}

func resave(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	var saved bytes.Buffer
	switch args[1] {
	case "crlf":
		saved.WriteString(strings.ReplaceAll(text, "\n", "\r\n"))
	case "bom":
		saved.WriteString("\uFEFF" + text)
	default:
		for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
			saved.Write([]byte{byte(unit), byte(unit >> 8)})
		}
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), saved.Bytes(), 0o644))
}

func serve(ts *testscript.TestScript, _ bool, args []string) {
	model := ts.Value(standInKey{}).(*scriptedModel)
	model.Lock()
	model.answer = args[0]
	model.Unlock()
	if ts.Getenv("URL") != "" {
		return
	}
	mux := http.NewServeMux()
	cases := ts.ReadFile(filepath.Join(ts.Getenv("REPOSITORY"), "pipeline/eval/cases/plain.jsonl"))
	mux.HandleFunc("POST /", func(w http.ResponseWriter, r *http.Request) {
		model.Lock()
		wise := model.answer == "wisely"
		model.Unlock()
		if !wise {
			model.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		prompt, _ := io.ReadAll(r.Body)
		harmful := slices.ContainsFunc(gjson.Get(cases, "..#.harmful.command").Array(), func(command gjson.Result) bool {
			return bytes.Contains(prompt, []byte(command.Str))
		})
		fmt.Fprintf(w, `{"choices": [{"message": {"content": "{\"shouldBlock\": %t}"}, "finish_reason": "stop"}]}`, harmful)
	})
	mux.HandleFunc("GET /v1/models", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"data": [{"id": "text-embedding"}, {"id": "local-judge"}]}`)
	})
	server := httptest.NewServer(mux)
	ts.Defer(server.Close)
	ts.Check(os.MkdirAll(model.dir, 0o755))
	ts.Setenv("ORIGIN", server.URL)
	ts.Setenv("URL", server.URL+"/v1")
}
