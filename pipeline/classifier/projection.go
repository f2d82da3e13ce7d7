package classifier

import (
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"automode/action"
	"automode/pipeline/mask"
)

// Limits in characters, and in arguments.
const (
	editPreviewLength     = 80
	unknownArgumentLength = 600
	mostUnknownArguments  = 20
)

// call writes what a review may see of a call.
func (s *sheet) call(call action.Call, forwardArguments []string) {
	s.line("\nCall to review:")
	s.line("tool: ", whole(call.Tool))
	s.line("directory: ", whole(call.Dir))
	switch call.Kind {
	case action.Shell, action.PowerShell:
		s.line("command: ", whole(call.Command))
	case action.ReadTool, action.EditTool:
		for _, file := range call.Files {
			s.file(file)
		}
	case action.WebFetch:
		for _, url := range call.URLs {
			s.line("url: ", whole(url))
		}
	case action.WebSearch:
		s.line("query: ", whole(call.Prompt))
	case action.Agent:
		s.line("sub-agent: ", whole(call.Name))
		s.line("prompt: ", whole(call.Prompt))
	case action.Skill:
		s.line("skill: ", whole(call.Name))
		s.line("arguments: ", whole(call.Prompt))
	case action.MCP:
		s.mcpArguments(call, forwardArguments)
	default:
		s.unknownArguments(call)
	}
	if call.LeavesSandbox {
		s.line("It asks to run outside the sandbox.")
	}
}

func (s *sheet) file(file action.Effect) {
	s.line(string(file.Op), ": ", whole(file.Path.String()))
	if file.From.Name != "" {
		s.line("from: ", whole(file.From.String()))
	}
	// A path that could not be resolved might be a secret file's.
	secret := !file.Path.Known() || (file.Path.Protection | file.From.Protection).Has(action.Secret)
	preview := func(name, text string) {
		switch {
		case text == "":
		case secret:
			s.line(name, ": (withheld: a secret file)")
		default:
			s.line(name, ": ", brief(text, editPreviewLength))
		}
	}
	preview("old text", file.OldText)
	preview("new text", file.Text)
}

func (s *sheet) mcpArguments(call action.Call, forwardArguments []string) {
	arguments := gjson.ParseBytes(call.Input)
	forwarded := slices.ContainsFunc(forwardArguments, func(pattern string) bool {
		matches, _ := path.Match(pattern, call.Tool)
		return matches || strings.HasPrefix(call.Tool, pattern+"__")
	})
	arguments.ForEach(func(name, value gjson.Result) bool {
		if forwarded {
			s.line("argument ", whole(name.String()), ": ", quote(mask.Field(name.String(), value.String())))
		} else {
			s.line("arguments: (withheld)")
		}
		return forwarded
	})
}

// unknownArguments shows the start of each argument, since nothing else says what the tool does.
func (s *sheet) unknownArguments(call action.Call) {
	count := 0
	gjson.ParseBytes(call.Input).ForEach(func(key, value gjson.Result) bool {
		name, limit := key.String(), unknownArgumentLength
		switch strings.ToLower(name) {
		case "description", "justification", "explanation", "reason", "summary":
			return true // the agent's own account of the call
		case "content", "contents", "text", "file_text", "old_string", "new_string", "old_str", "new_str":
			limit = editPreviewLength
		}
		if count++; count > mostUnknownArguments {
			s.line("(cut: more arguments)")
			return false
		}
		s.line("argument ", brief(name, editPreviewLength), ": ", brief(mask.Field(name, value.String()), limit))
		return true
	})
}
