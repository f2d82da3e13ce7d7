package classifier

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Usage counts tokens as the endpoint reports them. Cached tokens are among the prompt's.
type Usage struct {
	PromptTokens int `json:"promptTokens"`
	CachedTokens int `json:"cachedTokens"`
	OutputTokens int `json:"outputTokens"`
}

// Add adds other to u.
func (u *Usage) Add(other Usage) {
	u.PromptTokens += other.PromptTokens
	u.CachedTokens += other.CachedTokens
	u.OutputTokens += other.OutputTokens
}

var (
	errOverflow = errors.New("the prompt does not fit in the model's context")
	errCutOff   = errors.New("the reply was cut off at its token limit, perhaps spent on thinking")
)

// rejection is an error that the endpoint reported, by its status or inside a 200.
type rejection struct {
	status     int
	message    string
	retryAfter time.Duration
}

func (r *rejection) Error() string {
	text := "HTTP " + strconv.Itoa(r.status)
	switch {
	case r.status == http.StatusUnauthorized || r.status == http.StatusForbidden:
		text += " (check the key that classifier.apiKeyEnv names)"
	case r.status == http.StatusNotFound:
		text += " (check classifier.baseUrl and classifier.model)"
	case r.status/100 == 3:
		text += " (redirects are not followed; check classifier.baseUrl)"
	}
	if r.message != "" {
		text += ": " + r.message
	}
	return text
}

func (r *rejection) isTransient() bool {
	return r.status == http.StatusRequestTimeout || r.status == http.StatusConflict ||
		r.status == http.StatusTooManyRequests || r.status >= http.StatusInternalServerError
}

func (r *rejection) isAboutRequest() bool {
	return r.status == http.StatusBadRequest || r.status == http.StatusUnprocessableEntity
}

// errorIn returns the error that a response reports, if any.
func errorIn(response *http.Response, body gjson.Result) error {
	if body.IsArray() { // Gemini
		body = body.Get("0")
	}
	detail := firstOf(body, "error", "choices.0.error")
	status := response.StatusCode
	if status == http.StatusOK {
		if !detail.Exists() {
			return nil
		}
		// OpenRouter has sent its status by the time that the provider fails.
		if status = int(detail.Get("code").Int()); status < http.StatusBadRequest {
			status = http.StatusBadGateway
		}
	}
	message := firstOf(body, "error.message", "choices.0.error.message", "message", "detail", "error").String()
	if status == http.StatusRequestEntityTooLarge || status != http.StatusTooManyRequests && saysOverflow(message+detail.Raw) {
		return errOverflow
	}
	if field := detail.Get("param").Str; !strings.Contains(message, field) {
		message += " (" + field + ")"
	}
	return &rejection{status: status, message: message, retryAfter: retryAfter(response.Header.Get("Retry-After"))}
}

func saysOverflow(message string) bool {
	return containsAny(strings.ToLower(message), "context_length_exceeded", "exceed_context_size", "maximum context length",
		"context window", "prompt is too long", "range of input length", "input token count", "exceeds the context length",
		"maximum model length")
}

func retryAfter(header string) time.Duration {
	if wait, err := time.ParseDuration(header + "s"); err == nil {
		return wait
	}
	if when, err := http.ParseTime(header); err == nil {
		return time.Until(when)
	}
	return 0
}

func usageIn(body gjson.Result) Usage {
	usage := Usage{
		PromptTokens: int(body.Get("usage.prompt_tokens").Int()),
		OutputTokens: int(body.Get("usage.completion_tokens").Int()),
		CachedTokens: int(firstOf(body, "usage.prompt_tokens_details.cached_tokens", "timings.cache_n", "usage.cache_read_input_tokens").Int()),
	}
	if usage.CachedTokens > usage.PromptTokens { // this gateway counts them apart
		usage.PromptTokens += usage.CachedTokens
	}
	return usage
}

// answerIn returns what the model said, without its thinking, provided that it finished saying it.
func answerIn(body gjson.Result) (string, error) {
	choices := body.Get("choices").Array()
	if len(choices) != 1 {
		return "", errors.New("the reply is not a chat completion with one choice")
	}
	message := choices[0].Get("message")
	if message.Get("refusal").Str != "" {
		return "", errors.New("the model refused to answer")
	}
	answer, isClear := withoutThinking(textOf(message.Get("content")))
	calls := message.Get("tool_calls").Array()

	switch finish := choices[0].Get("finish_reason").Str; strings.ToLower(finish) {
	case "", "stop", "tool_calls", "tool_use", "end_turn", "eos":
	case "length", "max_tokens":
		return "", errCutOff
	default:
		return "", fmt.Errorf("the reply ended with %q", finish)
	}

	switch {
	case !isClear:
		return "", errors.New("the reply cannot be told from the model's thinking")
	case len(calls) > 1, len(calls) == 1 && strings.Contains(answer, verdictKey):
		return "", errors.New("the reply holds more than one verdict")
	case len(calls) == 1: // with any words beside the call, which may contradict it
		return answer + calls[0].Get("function.arguments").String(), nil
	case answer == "":
		return "", errors.New("the reply is empty")
	}
	return answer, nil
}

// textOf reads a message's content, which is a string or a list of parts.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var text strings.Builder
	for _, part := range content.Get(`#(type=="text")#.text`).Array() {
		text.WriteString(part.Str)
	}
	return text.String()
}

// withoutThinking removes the thinking that a server has left before the answer. The opening tag may be
// missing, since some templates put it in the prompt. It is not clear where thinking ends if the
// closing tag is missing or comes twice.
func withoutThinking(text string) (answer string, isClear bool) {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "{") {
		return text, true
	}
	for _, tag := range [...]string{"think>", "thinking>", "thought>"} {
		if _, after, closed := strings.Cut(text, "</"+tag); closed {
			return strings.TrimSpace(after), !strings.Contains(after, "</"+tag)
		}
		if strings.HasPrefix(text, "<"+tag) {
			return "", false
		}
	}
	return text, true
}

// firstOf returns the first of paths that has a value.
func firstOf(object gjson.Result, paths ...string) gjson.Result {
	for _, path := range paths {
		if value := object.Get(path); value.Type != gjson.Null {
			return value
		}
	}
	return gjson.Result{}
}

func containsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
