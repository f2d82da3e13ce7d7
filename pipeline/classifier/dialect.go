package classifier

import (
	"strconv"
	"strings"
)

// A dialect is the form of request that one model on one endpoint accepts. No single form works
// everywhere, so it starts as a guess and gives way when the endpoint objects. The zero value has
// only the fields that every endpoint knows.
type dialect struct {
	format      format
	temperature bool
	effort      string
	switches    switches
	cacheKey    bool
	// completionCap names the cap on output max_completion_tokens, not max_tokens.
	completionCap bool
	// thinks leaves room under that cap for thinking that cannot be turned off.
	thinks bool
	// mayTruncate says that an overlong prompt may be cut without an error.
	mayTruncate bool
}

// format is how an answer in JSON is enforced.
type format int

const (
	promptOnly format = iota
	jsonObject
	jsonSchema
	toolCall
)

// switches is a set of the vendors' own fields.
type switches uint8

const (
	templateSwitch switches = 1 << iota
	enableThinking
	thinkingDisabled
	reasoningDisabled
	noCompression
)

// switchFields holds each switch's field, in the order of the bits.
var switchFields = [...]struct{ name, value string }{
	{"chat_template_kwargs", `{"enable_thinking":false,"thinking":false}`},
	{"enable_thinking", `false`},
	{"thinking", `{"type":"disabled"}`},
	{"reasoning", `{"enabled":false}`},
	{"plugins", `[{"id":"context-compression","enabled":false}]`},
}

const thinkingTokens = 8192

// fields returns the members that follow the messages in a request, each after a comma.
func (d dialect) fields(q question) string {
	var out strings.Builder
	add := func(name, value string) { out.WriteString(`,"` + name + `":` + value) }

	capName, capTokens := "max_tokens", q.maxTokens
	if d.completionCap {
		capName = "max_completion_tokens"
	}
	if d.thinks {
		capTokens = thinkingTokens
	}
	add(capName, strconv.Itoa(capTokens))
	if d.temperature {
		add("temperature", "0")
	}
	if d.effort != "" {
		add("reasoning_effort", `"`+d.effort+`"`)
	}
	if d.cacheKey {
		add("prompt_cache_key", `"automode"`)
	}
	for bit, field := range switchFields {
		if d.switches&(1<<bit) != 0 {
			add(field.name, field.value)
		}
	}
	switch {
	case q.schema == "":
	case d.format == jsonObject:
		add("response_format", `{"type":"json_object"}`)
	case d.format == jsonSchema:
		add("response_format", `{"type":"json_schema","json_schema":{"name":"verdict","strict":true,"schema":`+q.schema+`}}`)
	case d.format == toolCall:
		add("tools", `[{"type":"function","function":{"name":"verdict","description":"Give the verdict.","parameters":`+q.schema+`}}]`)
		add("tool_choice", `{"type":"function","function":{"name":"verdict"}}`)
	}
	return out.String()
}

// without returns the dialect to try after the endpoint has rejected a request with message. It gives
// up the fields that the message names, or else all that are optional.
func (d dialect) without(message string) dialect {
	message = strings.ToLower(message)
	next := d
	if strings.Contains(message, "temperature") {
		next.temperature = false
	}
	if strings.Contains(message, "prompt_cache_key") {
		next.cacheKey = false
	}
	if strings.Contains(message, "max_completion_tokens") {
		next.completionCap = !d.completionCap
	}
	if containsAny(message, "response_format", "json_schema", "json_object", "json mode", "structured output", "tool") {
		next.format = promptOnly
		if d.format == jsonSchema {
			next.format = jsonObject
		}
	}
	for bit, field := range switchFields {
		if strings.Contains(message, field.name) {
			next.switches &^= 1 << bit
		}
	}
	if strings.Contains(message, "enable_thinking") && next.switches == d.switches {
		next.switches |= enableThinking // DashScope behind a gateway, which thinks only when streaming
	}
	if d.effort != "" && containsAny(message, "effort", "think") && next.switches == d.switches {
		next.effort = ""
		if d.effort != "low" && containsAny(message, "value", "level", "budget") {
			next.effort = "low"
		}
	}
	if next == d {
		return dialect{completionCap: d.completionCap, mayTruncate: d.mayTruncate}
	}
	return next
}
