package hook

import (
	"encoding/json"

	"automode/action"
)

// The event types here hold the fields that automode reads, for the schemas. Hosts send more.
// Parse reads the same fields without reflection, since it runs before every call.

// CommonEvent is the part of an event that Claude Code, Qwen Code, Codex and Gemini CLI share.
type CommonEvent struct {
	HookEventName  string          `json:"hook_event_name"`
	SessionID      string          `json:"session_id,omitempty"`
	TranscriptPath string          `json:"transcript_path,omitempty" jsonschema:"nullable"`
	Cwd            string          `json:"cwd"`
	PermissionMode string          `json:"permission_mode,omitempty"`
	Model          string          `json:"model,omitempty"`
	AgentID        string          `json:"agent_id,omitempty" jsonschema:"description=Set when a sub-agent makes the call"`
	Prompt         string          `json:"prompt,omitempty"`
	ToolName       string          `json:"tool_name,omitempty"`
	ToolInput      json.RawMessage `json:"tool_input,omitempty"`
	ToolUseID      string          `json:"tool_use_id,omitempty"`
}

// ClaudeEvent is an event from Claude Code.
type ClaudeEvent struct {
	CommonEvent
	PromptID string `json:"prompt_id,omitempty"`
	Reason   string `json:"reason,omitempty" jsonschema:"description=Why the host's own classifier denied the call"`
}

// QwenEvent is an event from Qwen Code.
type QwenEvent struct {
	ClaudeEvent
	Timestamp  string `json:"timestamp"`
	ToolCallID string `json:"tool_call_id,omitempty" jsonschema:"description=The id that the transcript has for the call"`
}

// CodexEvent is an event from Codex.
type CodexEvent struct {
	CommonEvent
	TurnID             string `json:"turn_id,omitempty"`
	WorkspaceCwd       string `json:"workspace_cwd,omitempty"`
	ToolTargetIsRemote bool   `json:"tool_target_is_remote,omitempty"`
}

// GeminiEvent is an event from Gemini CLI.
type GeminiEvent struct {
	CommonEvent
	Timestamp  string `json:"timestamp"`
	MCPContext *struct {
		ServerName string `json:"server_name"`
		ToolName   string `json:"tool_name"`
	} `json:"mcp_context,omitempty"`
}

// CopilotEvent is an event from Copilot CLI, for a hook that is registered under a camelCase key.
// Under a PascalCase key it is a CommonEvent with Copilot's own tool arguments.
type CopilotEvent struct {
	SessionID     string          `json:"sessionId"`
	Cwd           string          `json:"cwd"`
	AgentID       string          `json:"agentId,omitempty"`
	ParentAgentID string          `json:"parentAgentId,omitempty"`
	Source        string          `json:"source,omitempty"`
	Prompt        string          `json:"prompt,omitempty"`
	ToolName      string          `json:"toolName,omitempty"`
	ToolArgs      json.RawMessage `json:"toolArgs,omitempty" jsonschema:"description=An object or the text of a patch"`
	ToolResult    json.RawMessage `json:"toolResult,omitempty"`
}

// CursorEvent is an event from Cursor.
type CursorEvent struct {
	HookEventName  string          `json:"hook_event_name"`
	CursorVersion  string          `json:"cursor_version"`
	ConversationID string          `json:"conversation_id,omitempty"`
	GenerationID   string          `json:"generation_id,omitempty"`
	Model          string          `json:"model,omitempty"`
	WorkspaceRoots []string        `json:"workspace_roots,omitempty"`
	TranscriptPath string          `json:"transcript_path,omitempty" jsonschema:"nullable"`
	Cwd            string          `json:"cwd,omitempty"`
	ToolName       string          `json:"tool_name,omitempty"`
	ToolInput      json.RawMessage `json:"tool_input,omitempty"`
	ToolUseID      string          `json:"tool_use_id,omitempty"`
	MCPServerName  string          `json:"mcp_server_name,omitempty"`
	Command        string          `json:"command,omitempty"`
	FilePath       string          `json:"file_path,omitempty"`
	SubagentType   string          `json:"subagent_type,omitempty"`
	Task           string          `json:"task,omitempty"`
}

// Denied is what the user's onDenied command reads: a PermissionDenied event, whatever the host.
type Denied struct {
	CommonEvent
	Reason   string `json:"reason"`
	Host     string `json:"host"`
	DenialID string `json:"denial_id" jsonschema:"description=The id that automode retry takes"`
}

// CommonAnswer is an answer to Claude Code, Qwen Code or Codex.
type CommonAnswer struct {
	Specific      *EventAnswer `json:"hookSpecificOutput,omitempty"`
	SystemMessage string       `json:"systemMessage,omitempty" jsonschema:"description=Shown to the user only"`
	Continue      *bool        `json:"continue,omitempty" jsonschema:"description=False keeps a later hook of Qwen Code from undoing a denial"`
	StopReason    string       `json:"stopReason,omitempty"`
}

// EventAnswer is the part of an answer that belongs to one kind of event.
type EventAnswer struct {
	HookEventName            string          `json:"hookEventName"`
	PermissionDecision       action.Decision `json:"permissionDecision,omitempty" jsonschema:"enum=allow,enum=ask,enum=deny"`
	PermissionDecisionReason string          `json:"permissionDecisionReason,omitempty"`
	Decision                 *DialogAnswer   `json:"decision,omitempty"`
	AdditionalContext        string          `json:"additionalContext,omitempty"`
	Retry                    bool            `json:"retry,omitempty"`
}

// DialogAnswer settles a PermissionRequest in the user's place.
type DialogAnswer struct {
	Behavior action.Decision `json:"behavior" jsonschema:"enum=allow,enum=deny"`
	Message  string          `json:"message,omitempty"`
}

// GeminiAnswer is an answer to Gemini CLI.
type GeminiAnswer struct {
	Decision      action.Decision `json:"decision,omitempty" jsonschema:"enum=ask,enum=deny"`
	Reason        string          `json:"reason,omitempty"`
	SystemMessage string          `json:"systemMessage,omitempty"`
	Specific      *EventAnswer    `json:"hookSpecificOutput,omitempty"`
}

// CopilotAnswer is an answer to Copilot CLI.
type CopilotAnswer struct {
	PermissionDecision       action.Decision `json:"permissionDecision,omitempty" jsonschema:"enum=allow,enum=ask,enum=deny"`
	PermissionDecisionReason string          `json:"permissionDecisionReason,omitempty"`
	AdditionalContext        string          `json:"additionalContext,omitempty"`
}

// CursorAnswer is an answer to Cursor.
type CursorAnswer struct {
	Permission   action.Decision `json:"permission,omitempty" jsonschema:"enum=allow,enum=ask,enum=deny"`
	UserMessage  string          `json:"user_message,omitempty"`
	AgentMessage string          `json:"agent_message,omitempty"`
	Continue     bool            `json:"continue,omitempty"`
}
