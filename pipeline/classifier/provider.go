package classifier

import (
	"net/netip"
	"net/url"
	"strings"
)

// The values of classifier.provider.
const (
	openAI     = "openai"
	anthropic  = "anthropic"
	dashScope  = "dashscope"
	gemini     = "gemini"
	openRouter = "openrouter"
	ollama     = "ollama"
	llamaCpp   = "llama.cpp"
	vLLM       = "vllm"
	// ownServer is one of the last three, or the like, and generic is any other service.
	ownServer = "local"
	generic   = "generic"
)

var providers = [...]string{openAI, anthropic, dashScope, gemini, openRouter, ollama, llamaCpp, vLLM, ownServer, generic}

// guessProvider goes by the address, and then by the model's name, since a gateway passes a request on
// to the model's vendor.
func guessProvider(base *url.URL, model string) string {
	host := "." + strings.ToLower(base.Hostname())
	address, _ := netip.ParseAddr(base.Hostname())
	switch {
	case strings.HasSuffix(host, ".openai.com"), strings.HasSuffix(host, ".openai.azure.com"):
		return openAI
	case strings.HasSuffix(host, ".anthropic.com"):
		return anthropic
	case strings.HasSuffix(host, ".aliyuncs.com"), strings.Contains(base.Path, "/compatible-mode/"):
		return dashScope
	case strings.HasSuffix(host, ".googleapis.com"), strings.Contains(base.Path, "/v1beta/openai/"):
		return gemini
	case strings.HasSuffix(host, ".openrouter.ai"), base.Path == "/api/v1/" && strings.Contains(model, "/"):
		return openRouter
	case strings.HasSuffix(host, ".ollama.com"), base.Port() == "11434":
		return ollama
	case strings.HasPrefix(model, "gpt-") && !strings.HasPrefix(model, "gpt-oss"), isOSeries(model):
		return openAI
	case strings.HasPrefix(model, "claude-"):
		return anthropic
	case strings.HasPrefix(model, "gemini-"):
		return gemini
	case host == ".localhost", address.IsLoopback(), address.IsPrivate():
		return ownServer
	default:
		return generic
	}
}

func isOSeries(model string) bool {
	return len(model) > 1 && model[0] == 'o' && '1' <= model[1] && model[1] <= '9'
}

// dialectOf returns the request that a provider's model is known to accept. Thinking is off, or at its
// least, in both stages: a change between them would change the prefix that servers cache.
func dialectOf(provider, model string) dialect {
	switch provider {
	case openAI:
		return openAIDialect(model)
	case anthropic:
		// It ignores response_format, and its newer models reject a temperature.
		if containsAny(model, "fable", "mythos") {
			return dialect{format: toolCall, thinks: true}
		}
		return dialect{format: toolCall, switches: thinkingDisabled}
	case dashScope:
		if containsAny(model, "thinking", "qwq", "-r1") {
			return dialect{temperature: true, thinks: true}
		}
		return dialect{format: jsonObject, temperature: true, switches: enableThinking}
	case gemini:
		switch {
		case containsAny(model, "-1.5", "-2.0", "gemma"):
			return dialect{format: jsonObject, temperature: true}
		case strings.Contains(model, "-2.5") && !strings.Contains(model, "-pro"):
			return dialect{format: jsonObject, temperature: true, effort: "none"}
		}
		return dialect{format: jsonObject, effort: "low", thinks: true}
	case openRouter:
		return dialect{format: jsonObject, temperature: true, switches: reasoningDisabled | noCompression, mayTruncate: true}
	case ollama:
		return dialect{format: jsonSchema, temperature: true, effort: "none", mayTruncate: true}
	case llamaCpp, vLLM:
		return dialect{format: jsonSchema, temperature: true, switches: templateSwitch}
	case ownServer:
		return dialect{format: jsonSchema, temperature: true, effort: "none", switches: templateSwitch, mayTruncate: true}
	default:
		return dialect{format: jsonObject, temperature: true, mayTruncate: true}
	}
}

// openAIDialect asks for plain JSON, because OpenAI puts a schema ahead of the messages, where one
// for each stage would spoil the cache.
func openAIDialect(model string) dialect {
	d := dialect{format: jsonObject, completionCap: true, cacheKey: true}
	switch {
	case strings.HasPrefix(model, "gpt-3"), strings.HasPrefix(model, "gpt-4"):
		d.temperature = true
	case strings.Contains(model, "-chat"):
	case isOSeries(model), containsAny(model, "-codex", "-pro"):
		d.effort, d.thinks = "low", true
	case model == "gpt-5", strings.HasPrefix(model, "gpt-5-"):
		d.effort, d.thinks = "minimal", true
	default:
		d.effort, d.temperature = "none", true
	}
	return d
}
