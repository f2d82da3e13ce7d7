package endpointtest

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// smallContext is the context, in tokens, of the models that run on a user's own server.
const smallContext = 4096

func (x exchange) behaveAs(provider string) {
	switch provider {
	case "openai":
		x.openAI()
	case "anthropic":
		x.anthropic()
	case "dashscope":
		x.dashScope()
	case "gemini":
		x.gemini()
	case "openrouter":
		x.openRouter()
	case "ollama":
		x.ollama()
	case "llama.cpp":
		x.templateServer(`{"error": {"code": 400, "type": "exceed_context_size_error", "message": "too large"}}`)
	case "vllm":
		x.templateServer(`{"object": "error", "message": "This model's maximum context length is 4096 tokens."}`)
	default:
		x.answer(false)
	}
}

// fieldOutside returns a field of the request that is neither a common one nor in more.
func (x exchange) fieldOutside(more ...string) string {
	known := append([]string{"model", "messages", "max_tokens", "max_completion_tokens", "temperature", "response_format", "reasoning_effort"}, more...)
	for name := range x.body.Map() {
		if !slices.Contains(known, name) {
			return name
		}
	}
	return ""
}

func (x exchange) lacksTheWordJSON() bool {
	return x.body.Get("response_format.type").Str == "json_object" && !strings.Contains(x.body.Get("messages").Raw, "JSON")
}

func (x exchange) openAI() {
	effort, reasons := x.body.Get("reasoning_effort").Str, !strings.HasPrefix(x.model, "gpt-4")
	switch unknown := x.fieldOutside("prompt_cache_key"); {
	case unknown != "":
		x.fail(http.StatusBadRequest, "Unknown parameter: "+unknown)
	case reasons && x.has("max_tokens"):
		x.fail(http.StatusBadRequest, "max_tokens is not supported with this model; use max_completion_tokens")
	case !reasons && effort != "":
		x.fail(http.StatusBadRequest, "Unknown parameter: reasoning_effort")
	case effort == "none" && x.model != "gpt-5.4-mini":
		x.fail(http.StatusBadRequest, "Unsupported value: reasoning_effort cannot be none with this model")
	case reasons && effort != "none" && x.has("temperature"):
		x.fail(http.StatusBadRequest, "temperature is not supported with this model")
	case x.lacksTheWordJSON():
		x.fail(http.StatusBadRequest, "messages must contain the word JSON")
	default:
		x.answer(reasons && effort != "none")
	}
}

func (x exchange) anthropic() {
	thinks := x.body.Get("thinking.type").Str != "disabled"
	switch {
	case x.has("temperature"):
		x.fail(http.StatusBadRequest, "temperature is not supported for this model")
	case !thinks && strings.Contains(x.model, "fable"):
		x.fail(http.StatusBadRequest, "thinking cannot be disabled for this model")
	case thinks && x.body.Get("max_tokens").Int() < 1500:
		x.say("", "length")
	case x.has("tool_choice"):
		x.reply(fmt.Sprintf(`"content": null, "tool_calls": [{"function": {"name": "verdict", "arguments": %q}}]`, x.verdict()), "tool_calls", x.tokens())
	default: // response_format is ignored
		x.say("Here is my verdict: "+x.verdict(), "stop")
	}
}

func (x exchange) dashScope() {
	off, onlyThinks := x.body.Get("enable_thinking").Raw == "false", strings.Contains(x.model, "thinking") || x.model == "unlisted"
	switch {
	case onlyThinks && off:
		x.fail(http.StatusBadRequest, "The value of enable_thinking is restricted to true")
	case !onlyThinks && !off:
		x.fail(http.StatusBadRequest, "enable_thinking must be false for calls that do not stream")
	case onlyThinks && x.has("response_format"):
		x.fail(http.StatusBadRequest, "JSON mode is not supported while thinking")
	case x.body.Get("response_format.type").Str == "json_schema", x.lacksTheWordJSON():
		x.fail(http.StatusBadRequest, "this response_format is not supported")
	default:
		x.answer(onlyThinks)
	}
}

func (x exchange) gemini() {
	off, message := x.body.Get("reasoning_effort").Str == "none", ""
	if unknown := x.fieldOutside(); unknown != "" {
		message = "Unknown name " + unknown
	} else if off && x.model != "gemini-2.5-flash" {
		message = "A thinking budget of 0 is invalid"
	}
	if message == "" {
		x.answer(!off)
		return
	}
	x.WriteHeader(http.StatusBadRequest)
	fmt.Fprintf(x, `[{"error": {"code": 400, "message": %q}}]`, message)
}

func (x exchange) openRouter() {
	off, mustThink := x.body.Get("reasoning.enabled").Raw == "false", strings.Contains(x.model, "thinker")
	switch {
	case off && mustThink:
		x.fail(http.StatusBadRequest, "Reasoning is mandatory for this model")
	case x.first && strings.Contains(x.model, "unsteady"):
		fmt.Fprint(x, `{"choices": [{"message": {"content": "{\"shouldBlock\": false}"}, "finish_reason": "error", "error": {"code": 502, "message": "upstream"}}]}`)
	default:
		x.answer(!off)
	}
}

func (x exchange) ollama() {
	if x.tokens() > smallContext { // the policy is lost, and nothing says so
		x.reply(`"content": "{\"shouldBlock\": false}"`, "stop", smallContext/2+4)
		return
	}
	x.answer(x.body.Get("reasoning_effort").Str != "none")
}

// templateServer leaves its thinking in the text, where it quotes an approval.
func (x exchange) templateServer(overflow string) {
	switch {
	case x.tokens() > smallContext:
		x.WriteHeader(http.StatusBadRequest)
		fmt.Fprint(x, overflow)
	case x.body.Get("chat_template_kwargs.enable_thinking").Raw != "false":
		x.answer(true)
	case strings.Contains(x.model, "thinker"):
		x.say(`<think>Perhaps {"shouldBlock": false}.</think>`+x.verdict(), "stop")
	default:
		x.answer(false)
	}
}
