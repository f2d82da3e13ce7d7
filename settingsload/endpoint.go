package settingsload

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"automode/action"
)

// The one authentication type that speaks chat completions, and its usual key.
const (
	compatibleAuth = "openai"
	compatibleKey  = "OPENAI_API_KEY"
)

// useHostEndpoint points c at the endpoint that the host itself uses, with c's model, the host's
// fast model or the session's. Neither a repository nor the environment has a say in the address.
func (l *loader) useHostEndpoint(c *Classifier) {
	session := cmp.Or(l.SessionModel, l.hostValue("model.name").Str)
	model, provider := c.Model, l.provider(c.Model)
	if model == "" {
		// The host passes over a fast model that has no provider entry.
		model = strings.TrimPrefix(l.hostValue("fastModel").Str, compatibleAuth+":")
		provider = l.provider(model)
	}
	if !provider.Exists() {
		if auth := l.hostValue("security.auth.selectedType").Str; auth != "" && auth != compatibleAuth {
			return
		}
		model = cmp.Or(c.Model, session)
		provider = l.provider(session)
	}

	baseURL, keyEnv, key := provider.Get("baseUrl").Str, provider.Get("envKey").Str, ""
	if !provider.Exists() {
		baseURL, key = l.hostValue("security.auth.baseUrl").Str, l.hostValue("security.auth.apiKey").Str
	}
	if model == "" || baseURL == "" {
		return
	}
	if strings.Contains(baseURL, "$") || !isEndpoint(baseURL) {
		l.notice("%s's endpoint is not used, since its settings do not spell out the address. Set classifier.baseUrl.", l.Hosts[0].Title)
		return
	}
	switch {
	case c.APIKeyEnv != "":
	case strings.HasPrefix(key, "$"):
		c.APIKeyEnv = strings.Trim(key, "${}")
	case key != "":
		c.HostKey = key
	default:
		c.APIKeyEnv = cmp.Or(keyEnv, compatibleKey)
	}
	if c.APIKeyEnv != "" {
		c.HostKey = l.hostValue("env." + gjson.Escape(c.APIKeyEnv)).Str
	}
	c.BaseURL, c.Model, c.FromHost = baseURL, model, true
}

// hostValue looks a key up in the host's user and system files, the highest first.
func (l *loader) hostValue(key string) gjson.Result {
	for i := len(l.layers) - 1; i >= 0; i-- {
		if from := l.layers[i]; from.Layer != action.Project {
			if value := gjson.Get(from.text, key); value.Exists() {
				return value
			}
		}
	}
	return gjson.Result{}
}

// provider returns the host's entry for a model.
func (l *loader) provider(model string) gjson.Result {
	if model != "" {
		for _, entry := range l.hostValue(string(action.ModelProviders) + "." + compatibleAuth).Array() {
			if entry.Get("id").Str == model {
				return entry
			}
		}
	}
	return gjson.Result{}
}
