package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/rogpeppe/go-internal/testscript"

	"automode/pipeline/classifier/endpointtest"
)

// More commands for scripts:
//
//	endpoint PROVIDER MODEL [KEYS]  the user's settings name a new stand-in from endpointtest; KEYS are
//	                                more members of "classifier", as JSON
//	sent [N]                        print the text of all requests to that stand-in, or of the Nth from last
//	prefix TEXT                     the last request repeats the one before it, up to TEXT in that one
//	nowhere TEXT DIR                no file beneath DIR holds TEXT
func init() {
	scriptCommands["endpoint"], scriptCommands["sent"] = setEndpoint, printSent
	scriptCommands["prefix"], scriptCommands["nowhere"] = checkPrefix, checkNowhere
}

func setEndpoint(ts *testscript.TestScript, _ bool, args []string) {
	server := endpointtest.Start()
	ts.Defer(server.Close)
	endpoints.Store(ts, server)
	keys := fmt.Sprintf(`"baseUrl": %q, "provider": %q, "model": %q, "apiKeyEnv": "MODEL_KEY"`, server.BaseURL(args[0]), args[0], args[1])
	path := filepath.Join(ts.Getenv("HOME"), ".config/automode/settings.json")
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o755))
	ts.Check(os.WriteFile(path, []byte(`{"classifier": {`+strings.Join(append([]string{keys}, args[2:]...), ", ")+`}}`), 0o600))
}

// endpoints holds each script's latest stand-in.
var endpoints sync.Map

func printSent(ts *testscript.TestScript, _ bool, args []string) {
	requests := promptsSent(ts)
	if len(args) > 0 {
		back, err := strconv.Atoi(args[0])
		ts.Check(err)
		requests = requests[len(requests)-back:][:1]
	}
	out := ts.Stdout()
	for _, request := range requests {
		fmt.Fprintln(out, request)
	}
}

func promptsSent(ts *testscript.TestScript) (prompts []string) {
	server, _ := endpoints.Load(ts)
	for _, request := range server.(*endpointtest.Server).Requests() {
		prompts = append(prompts, request.Get("messages.0.content").Str+request.Get("messages.1.content").Str)
	}
	return prompts
}

func checkPrefix(ts *testscript.TestScript, _ bool, args []string) {
	prompts := promptsSent(ts)
	before, last := prompts[len(prompts)-2], prompts[len(prompts)-1]
	if prefix, _, found := strings.Cut(before, args[0]); !found || !strings.HasPrefix(last, strings.TrimSpace(prefix)) {
		ts.Fatalf("the last two requests differ before %q:\n%s\n%s", args[0], before, last)
	}
}

func checkNowhere(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(filepath.WalkDir(args[1], func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(ts.ReadFile(path), args[0]) {
			return fmt.Errorf("%s holds %s:\n%s", path, args[0], ts.ReadFile(path))
		}
		return err
	}))
}
