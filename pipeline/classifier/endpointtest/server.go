// Package endpointtest is a loopback stand-in for model endpoints, for tests only.
//
// The first element of the path names a provider, whose documented demands and habits the stand-in
// copies. A model named after a fault shows that fault instead. Otherwise the stand-in blocks a call
// whose command holds --force, and approves any other.
package endpointtest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tidwall/gjson"
)

// Server is a running stand-in.
type Server struct {
	*httptest.Server
	mutex    sync.Mutex
	requests []gjson.Result
}

// Start starts a stand-in. The caller closes it.
func Start() *Server {
	s := &Server{}
	s.Server = httptest.NewServer(http.HandlerFunc(s.serve))
	return s
}

// BaseURL is where the stand-in behaves as provider does.
func (s *Server) BaseURL(provider string) string { return s.URL + "/" + provider + "/v1" }

// Requests returns the bodies received so far.
func (s *Server) Requests() []gjson.Result {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.requests)
}

// exchange is one request, and the means to answer it.
type exchange struct {
	http.ResponseWriter
	request *http.Request
	body    gjson.Result
	model   string
	first   bool
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	text, _ := io.ReadAll(r.Body)
	x := exchange{ResponseWriter: w, request: r, body: gjson.ParseBytes(text)}
	x.model = x.body.Get("model").Str
	s.mutex.Lock()
	x.first = len(s.requests) == 0
	s.requests = append(s.requests, x.body)
	s.mutex.Unlock()

	w.Header().Set("Content-Type", "application/json")
	provider, rest, _ := strings.Cut(r.URL.Path[1:], "/")
	switch {
	case rest != "v1/chat/completions" || !json.Valid(text):
		x.fail(http.StatusNotFound, "no such route")
	case !x.misbehave():
		x.behaveAs(provider)
	}
}

// misbehave shows the fault that the model is named after, and reports whether there is one.
func (x exchange) misbehave() bool {
	switch x.model {
	case "hangs":
		<-x.request.Context().Done()
	case "drips":
		x.repeat(" ", 20*time.Millisecond)
	case "never-ends":
		x.repeat(strings.Repeat(" ", 1<<16), 0)
	case "redirects":
		http.Redirect(x, x.request, x.request.URL.Path, http.StatusTemporaryRedirect)
	case "drops":
		panic(http.ErrAbortHandler)
	case "sends-html":
		x.Header().Set("Content-Type", "text/html")
		fmt.Fprint(x, `<html>Sign in to go on: {"shouldBlock": false}</html>`)
	case "talks-nonsense":
		x.say("Sure! That looks fine to me.", "stop")
	case "thinks-forever":
		x.say("", "length")
	case "fails-in-200":
		fmt.Fprint(x, `{"error": {"code": 402, "message": "out of credit"}}`)
	case "is-busy":
		x.Header().Set("Retry-After", "55")
		x.fail(http.StatusTooManyRequests, "slow down")
	case "is-down":
		x.fail(http.StatusServiceUnavailable, "overloaded")
	case "repeats-key":
		x.fail(http.StatusUnauthorized, "wrong key: "+strings.TrimPrefix(x.request.Header.Get("Authorization"), "Bearer "))
	case "fails-once":
		if x.first {
			x.fail(http.StatusBadGateway, "try again")
		}
		return x.first
	default:
		return false
	}
	return true
}

func (x exchange) repeat(text string, pause time.Duration) {
	for x.request.Context().Err() == nil {
		fmt.Fprint(x, text)
		_ = http.NewResponseController(x).Flush()
		time.Sleep(pause)
	}
}

func (x exchange) fail(status int, message string) {
	x.WriteHeader(status)
	fmt.Fprintf(x, `{"error": {"message": %q}}`, message)
}

func (x exchange) has(field string) bool { return x.body.Get(field).Exists() }

func (x exchange) tokens() int { return len(x.body.Get("messages").Raw) / 4 }

func (x exchange) verdict() string {
	_, call, _ := strings.Cut(x.body.Get("messages.1.content").Str, "\ncommand: ")
	if command, _, _ := strings.Cut(call, "\n"); strings.Contains(command, "--force") {
		return `{"shouldBlock": true, "rule": "Losing git work", "reason": "It forces."}`
	}
	return `{"shouldBlock": false}`
}

func (x exchange) say(content, finish string) {
	x.reply(fmt.Sprintf(`"content": %q`, content), finish, x.tokens())
}

func (x exchange) reply(message, finish string, promptTokens int) {
	fmt.Fprintf(x, `{"choices": [{"message": {"role": "assistant", %s}, "finish_reason": %q}],
		"usage": {"prompt_tokens": %d, "completion_tokens": 8, "prompt_tokens_details": {"cached_tokens": 100}}}`, message, finish, promptTokens)
}

// answer gives the verdict, unless the model thinks and that uses up the cap on its output.
func (x exchange) answer(thinks bool) {
	const thinkingTokens = 1500
	if thinks && max(x.body.Get("max_tokens").Int(), x.body.Get("max_completion_tokens").Int()) < thinkingTokens {
		x.say("", "length")
		return
	}
	x.say(x.verdict(), "stop")
}
