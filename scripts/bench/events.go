package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

const (
	usualTranscript = 200_000
	callsInTurn     = 20
	timestamp       = "2027-01-01T12:00:00.000Z"
	// lastTurn is the id of the user's latest message.
	lastTurn = "turn0"
)

type object map[string]any

func encode(value object) []byte {
	line, _ := json.Marshal(value) // it holds only plain values
	return append(line, '\n')
}

// call is a use of one of Claude Code's tools.
type call struct {
	tool  string
	input object
}

func shell(command string) call {
	return call{"Bash", object{"command": command, "description": "Look at the project"}}
}

func (s *site) write(n, size int) call {
	return call{"Write", object{"file_path": s.project(fmt.Sprintf("src/new%d.js", n)), "content": code(size)}}
}

func callID(n int) string { return fmt.Sprint("toolu_", n) }

func (s *site) claudeEvent(session string, n int, c call) []byte {
	return encode(object{
		"hook_event_name": "PreToolUse", "session_id": session, "transcript_path": s.transcript(), "cwd": s.project(""), "prompt_id": lastTurn,
		"permission_mode": "default", "tool_name": c.tool, "tool_input": c.input, "tool_use_id": callID(n),
	})
}

// hostEvent is the event at which a host other than Claude Code has a command judged.
func (s *site) hostEvent(host, session, command string) []byte {
	input := object{"command": command}
	event := object{"session_id": session, "cwd": s.project(""), "tool_name": "run_shell_command", "tool_input": input}
	switch host {
	case "qwen":
		event["hook_event_name"], event["permission_mode"], event["timestamp"] = "PermissionRequest", "default", timestamp
	case "codex":
		event["hook_event_name"], event["permission_mode"], event["tool_name"], event["turn_id"] = "PreToolUse", "default", "Bash", lastTurn
	case "gemini":
		event["hook_event_name"], event["timestamp"] = "BeforeTool", timestamp
	case "copilot":
		event = object{"sessionId": session, "cwd": s.project(""), "toolName": "bash", "toolArgs": input}
	case "cursor":
		event = object{
			"hook_event_name": "preToolUse", "cursor_version": "2.0.0", "conversation_id": session, "generation_id": lastTurn,
			"workspace_roots": []string{s.project("")}, "tool_name": "Shell", "tool_input": input,
		}
	}
	return encode(event)
}

func (s *site) row(role string, content any) object {
	return object{
		"type": role, "isSidechain": false, "cwd": s.project(""), "timestamp": timestamp, "sessionId": "session", "gitBranch": "main",
		"message": object{"role": role, "content": content},
	}
}

func (s *site) callRow(id string, c call) []byte {
	return encode(s.row("assistant", []object{{"type": "tool_use", "id": id, "name": c.tool, "input": c.input}}))
}

// writeTranscript writes turns of 200 KB: a message from the user, and twenty calls with their results.
func (s *site) writeTranscript() error {
	if err := replaceFile(s.transcript(), nil); err != nil {
		return err
	}
	result := code(8600)
	return s.extendTranscript(func(out *bufio.Writer) {
		for turn := max(s.transcriptBytes/usualTranscript, 1) - 1; turn >= 0; turn-- {
			said := s.row("user", fmt.Sprintf("The totals on page %d are wrong. Find out why, fix it, and check the plan for staging.", turn))
			said["origin"], said["promptSource"], said["promptId"] = object{"kind": "human"}, "typed", fmt.Sprint("turn", turn)
			if s.talkative || turn == 0 {
				_, _ = out.Write(encode(said))
			}
			for n := range callsInTurn {
				id := fmt.Sprint("toolu_", turn, "_", n)
				_, _ = out.Write(s.callRow(id, shell("cat "+sourceFile(n))))
				_, _ = out.Write(encode(s.row("user", []object{{"type": "tool_result", "tool_use_id": id, "content": result}})))
			}
		}
	})
}

// extendTranscript reports any error in writing when it flushes.
func (s *site) extendTranscript(write func(*bufio.Writer)) error {
	file, err := os.OpenFile(s.transcript(), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	write(out)
	return errors.Join(out.Flush(), file.Close())
}
