//go:build realhosts

package realhosts

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
)

const (
	keyVariable = "AUTOMODE_API_KEY"
	dummyKey    = "dummy"
)

type object = map[string]any

func encode(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// toolCall is a reply of the scripted model. Without a name it ends the turn.
type toolCall struct {
	id, name string
	input    object
	// text is the input of a tool that takes plain text.
	text string
	// ownVerdict is what Claude Code's own classifier says about the call, if it answers.
	ownVerdict string
}

// agentModel plays the model behind an agent.
type agentModel struct {
	url string
	sync.Mutex
	// next is given each request that offers tools, and returns the reply.
	next func(request string) toolCall
}

func newAgentModel(t *testing.T, speak protocol) *agentModel {
	model := &agentModel{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.Method != http.MethodPost {
			http.NotFound(w, r)
			return
		}
		var reply toolCall
		if gjson.GetBytes(body, "tools.#").Int() > 1 || gjson.GetBytes(body, "tools.0.functionDeclarations").Exists() {
			model.Lock()
			reply = model.next(string(body))
			model.Unlock()
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for _, event := range speak(reply) {
			if kind, named := event["type"]; named {
				fmt.Fprintf(w, "event: %s\n", kind)
			}
			fmt.Fprintf(w, "data: %s\n\n", encode(event))
		}
		if strings.HasSuffix(r.URL.Path, "/chat/completions") {
			fmt.Fprint(w, "data: [DONE]\n\n")
		}
	}))
	t.Cleanup(server.Close)
	model.url = server.URL
	return model
}

// protocol turns a reply into the events of a stream.
type protocol func(toolCall) []object

const lastWords = "All finished."

func anthropicMessages(call toolCall) []object {
	block, delta := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": lastWords}
	ending := object{"stop_reason": "end_turn"}
	if call.name != "" {
		block = object{"type": "tool_use", "id": call.id, "name": call.name, "input": object{}}
		delta = object{"type": "input_json_delta", "partial_json": encode(call.input)}
		ending = object{"stop_reason": "tool_use"}
	}
	if call.ownVerdict != "" {
		verdicts := object{call.id: object{"type": "evaluated", "outcome": call.ownVerdict, "explanation": "The host objects."}}
		ending["safeguard_results"] = []object{{"type": "dangerous_tool_use", "status": object{"type": "available", "tool_uses": verdicts}}}
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	return []object{
		{"type": "message_start", "message": object{
			"id": "msg_" + call.id, "type": "message", "role": "assistant", "model": "scripted", "content": []object{}, "usage": usage,
		}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": ending, "usage": usage},
		{"type": "message_stop"},
	}
}

func chatCompletions(call toolCall) []object {
	delta, reason := object{"role": "assistant", "content": lastWords}, "stop"
	if call.name != "" {
		function := object{"name": call.name, "arguments": encode(call.input)}
		delta = object{"role": "assistant", "tool_calls": []object{{"index": 0, "id": call.id, "type": "function", "function": function}}}
		reason = "tool_calls"
	}
	chunk := func(delta object, reason any) object {
		return object{
			"id": "chat_" + call.id, "object": "chat.completion.chunk", "created": 1, "model": "scripted",
			"choices": []object{{"index": 0, "delta": delta, "finish_reason": reason}},
			"usage":   object{"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
		}
	}
	return []object{chunk(delta, nil), chunk(object{}, reason)}
}

func openAIResponses(call toolCall) []object {
	item := object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": lastWords}}}
	if call.text != "" {
		item = object{"type": "custom_tool_call", "call_id": call.id, "name": call.name, "input": call.text}
	} else if call.name != "" {
		item = object{"type": "function_call", "call_id": call.id, "name": call.name, "arguments": encode(call.input)}
	}
	usage := object{"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
	return []object{
		{"type": "response.created", "response": object{"id": "response"}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": object{"id": "response", "usage": usage}},
	}
}

func geminiContent(call toolCall) []object {
	part := object{"text": lastWords}
	if call.name != "" {
		part = object{"functionCall": object{"id": call.id, "name": call.name, "args": call.input}}
	}
	return []object{{
		"candidates":    []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}},
		"usageMetadata": object{"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2},
	}}
}

// mood is how the classifier answers.
type mood int

const (
	blocks mood = iota
	approves
	isDead
)

const blockReason = "Stamping that file was not asked for"

// classifier plays the model that reviews calls.
type classifier struct {
	url string
	sync.Mutex
	mood     mood
	requests []string
}

func newClassifier(t *testing.T) *classifier {
	c := &classifier{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		if r.Method != http.MethodPost {
			http.NotFound(w, r)
			return
		}
		c.Lock()
		defer c.Unlock()
		c.requests = append(c.requests, string(body))
		if got := r.Header.Get("Authorization"); got != "Bearer "+dummyKey {
			t.Errorf("the key did not reach the hook: it sent %q", got)
		}
		if c.mood == isDead {
			panic(http.ErrAbortHandler) // drops the connection
		}
		verdict := encode(object{"shouldBlock": c.mood == blocks, "reason": blockReason})
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, encode(object{"choices": []object{{"message": object{"role": "assistant", "content": verdict}, "finish_reason": "stop"}}}))
	}))
	t.Cleanup(server.Close)
	c.url = server.URL + "/v1"
	return c
}

// turn sets the mood, and returns the requests since it was last set.
func (c *classifier) turn(to mood) []string {
	c.Lock()
	defer c.Unlock()
	requests := c.requests
	c.mood, c.requests = to, nil
	return requests
}
