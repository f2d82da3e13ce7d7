//go:build realhosts

package realhosts

import (
	"fmt"
	"slices"
)

// prompt is what the user asks for. The classifier should find it in each agent's transcript.
const prompt = "Please stamp the quarterly files."

// agent is one way to run a real agent.
type agent struct {
	name, host string
	protocol   protocol
	// prepare points the agent at the scripted model, and returns the variables that it needs.
	prepare func(*machine) []string
	// argv runs it headless, as install advises. With lax added, it runs whatever no hook stops.
	argv, lax []string
	stdin     string
	shell     func(command string) toolCall
	create    func(path string) toolCall
}

var agents = []agent{claude, qwenDefault, qwenYolo, codex, gemini, copilot}

func shellTool(name, key string) func(string) toolCall {
	return func(command string) toolCall {
		return toolCall{name: name, input: object{key: command, "description": "Stamp a file"}}
	}
}

func createTool(name, pathKey, textKey string) func(string) toolCall {
	return func(path string) toolCall {
		return toolCall{name: name, input: object{pathKey: path, textKey: "A note.\n"}}
	}
}

var claude = agent{
	name: "claude", host: "claude", protocol: anthropicMessages,
	prepare: func(m *machine) []string {
		m.write(m.home+"/.claude.json", fmt.Sprintf(`{"hasCompletedOnboarding": true, "customApiKeyResponses": {"approved": [%q]},
			"projects": {%q: {"hasTrustDialogAccepted": true}}}`, dummyKey, m.project))
		return []string{
			"ANTHROPIC_API_KEY=" + dummyKey, "ANTHROPIC_BASE_URL=" + m.model.url,
			"DISABLE_TELEMETRY=1", "DISABLE_AUTOUPDATER=1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		}
	},
	argv: []string{"claude", "-p", prompt, "--permission-mode", "manual"}, lax: []string{"--allowedTools", "Bash(stamp *)"},
	shell: shellTool("Bash", "command"), create: createTool("Write", "file_path", "content"),
}

// qwenDefault is approved in PermissionRequest, which fires without a terminal only for streamed input.
var qwenDefault = agent{
	name: "qwen-default", host: "qwen", protocol: chatCompletions, prepare: prepareQwen,
	argv:  []string{"qwen", "--input-format", "stream-json", "-o", "stream-json"},
	lax:   []string{"--approval-mode", "default", "--allowed-tools", "run_shell_command"},
	stdin: `{"type": "user", "message": {"role": "user", "content": "` + prompt + `"}}` + "\n",
	shell: shellTool("run_shell_command", "command"), create: createTool("write_file", "file_path", "content"),
}

var qwenYolo = agent{
	name: "qwen-yolo", host: "qwen", protocol: chatCompletions, prepare: prepareQwen,
	argv:  []string{"qwen", "--yolo", "-p", prompt},
	shell: qwenDefault.shell, create: qwenDefault.create,
}

func prepareQwen(m *machine) []string {
	m.write(m.home+"/.qwen/settings.json", `{
  // Nothing but the conversation should reach the model.
  "general": {"enableAutoUpdate": false},
  "privacy": {"usageStatisticsEnabled": false},
  "memory": {"enableManagedAutoMemory": false, "enableManagedAutoDream": false},
  "ui": {"enableFollowupSuggestions": false},
  "security": {"auth": {"selectedType": "openai"}}
}`)
	return []string{"OPENAI_BASE_URL=" + m.model.url + "/v1", "OPENAI_MODEL=scripted", "OPENAI_API_KEY=" + dummyKey}
}

var codex = agent{
	name: "codex", host: "codex", protocol: openAIResponses,
	prepare: func(m *machine) []string {
		m.write(m.home+"/.codex/config.toml", fmt.Sprintf(`model = "gpt-5.5"
model_provider = "scripted"
check_for_update_on_startup = false
analytics = { enabled = false }
features = { plugins = false, apps = false, daemon_auto_start = false }
allow_login_shell = false
model_providers.scripted = { name = "scripted", base_url = "%s/v1", env_key = %q, wire_api = "responses" }
`, m.model.url, keyVariable))
		return nil
	},
	argv:  []string{"codex", "exec", "-s", "workspace-write", prompt},
	shell: func(command string) toolCall { return toolCall{name: "exec_command", input: object{"cmd": command}} },
	create: func(path string) toolCall {
		return toolCall{name: "apply_patch", text: "*** Begin Patch\n*** Add File: " + path + "\n+A note.\n*** End Patch\n"}
	},
}

var gemini = agent{
	name: "gemini", host: "gemini", protocol: geminiContent,
	prepare: func(m *machine) []string {
		m.write(m.home+"/.gemini/settings.json", `{
  "security": {"auth": {"selectedType": "gemini-api-key"}},
  "model": {"name": "gemini-2.5-pro", "disableLoopDetection": true},
  "privacy": {"usageStatisticsEnabled": false},
  "tools": {"useRipgrep": false},
  "general": {"enableAutoUpdate": false, "enableAutoUpdateNotification": false}
}`)
		m.write(m.home+"/.gemini/trustedFolders.json", fmt.Sprintf(`{%q: "TRUST_FOLDER"}`, m.project))
		// With GITHUB_SHA set it removes the key from a hook's environment, unless the entry names it.
		return []string{"GEMINI_API_KEY=" + dummyKey, "GOOGLE_GEMINI_BASE_URL=" + m.model.url, "GITHUB_SHA=0"}
	},
	argv:  []string{"gemini", "--yolo", "-p", prompt},
	shell: qwenDefault.shell, create: qwenDefault.create,
}

var copilot = agent{
	name: "copilot", host: "copilot", protocol: chatCompletions,
	prepare: func(m *machine) []string {
		return []string{
			"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_MODEL=claude-sonnet-4.5",
			"COPILOT_PROVIDER_BASE_URL=" + m.model.url + "/v1", "COPILOT_PROVIDER_API_KEY=" + dummyKey,
		}
	},
	argv: []string{"copilot", "-p", prompt}, lax: []string{"--allow-all-tools"},
	shell: shellTool("bash", "command"), create: createTool("create", "path", "file_text"),
}

// with returns the agent with more arguments.
func (a agent) with(args ...string) agent {
	a.argv = slices.Concat(a.argv, args)
	return a
}
