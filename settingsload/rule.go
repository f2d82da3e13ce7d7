package settingsload

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"

	"automode/action"
)

const allowKey = "permissions.allow"

// ownDialect is that of our own files.
var ownDialect action.Dialect

// commonTools are the names that a misspelt one is compared with.
var commonTools = []string{
	"Bash", "Read", "Edit", "Write", "WebFetch", "WebSearch", "Agent", "Skill", "Grep", "Glob",
	"Monitor", "PowerShell", "NotebookEdit", "NotebookRead", "MultiEdit", "Task", "LS", "LSP",
}

// ParseRule splits Tool or Tool(pattern). A rule that lacks only its closing parenthesis is returned
// along with the error, so that it can still deny.
func ParseRule(text string) (action.Rule, error) {
	tool, rest, hasPattern := strings.Cut(text, "(")
	pattern, closed := strings.CutSuffix(strings.TrimSpace(rest), ")")
	rule := action.Rule{Text: text, Tool: strings.TrimSpace(tool), Pattern: strings.TrimSpace(pattern)}
	switch {
	case !isToolName(rule.Tool):
		return action.Rule{}, fmt.Errorf("%s is not a rule: write Tool or Tool(pattern), as in Bash(git push *)", quote(text))
	case hasPattern && !closed:
		return rule, fmt.Errorf("%s must end with a closing parenthesis", quote(text))
	}
	return rule, nil
}

func isToolName(name string) bool {
	if strings.HasPrefix(name, "mcp__") {
		return !strings.ContainsAny(name, "),")
	}
	return name != "" && name[0] != '.' && !strings.ContainsAny(name, " \t\n/\\~:,)[]{}")
}

// rule reads one entry of allow, ask or deny.
func (d *decoder) rule(key string, entry gjson.Result) (action.Rule, bool) {
	rule, err := ParseRule(entry.Str)
	if err != nil {
		d.reject(key, entry.Index, err.Error())
		if rule.Tool == "" || key == allowKey {
			return rule, false
		}
	}
	rule.File, rule.Base, rule.Dialect = d.path, d.source.base, &ownDialect
	known := false
	if host := d.source.host; host != nil {
		rule.Dialect = &host.Dialect
		if name, ok := host.Dialect.Tools[rule.Tool]; ok {
			rule.Tool, known = name, true
		}
	}
	if rule.Tool == "Bash" && (d.source.host != nil || key == allowKey) && strings.ContainsFunc(rule.Pattern, isUnseen) {
		d.note(entry.Index, "%s: %s holds an invisible character, so it may not match.", key, quote(rule.Text))
	}
	if known || slices.Contains(commonTools, rule.Tool) || strings.HasPrefix(rule.Tool, "mcp__") {
		return rule, true
	}
	// Hosts keep adding tools, so an unknown name is a fault only if it cannot be meant.
	guess, near := nearest(rule.Tool, commonTools)
	if strings.HasPrefix(strings.ToLower(rule.Tool), "mcp_") {
		guess, near = "mcp__SERVER__TOOL", true
	}
	switch {
	case d.source.host == nil && !near && rule.Pattern == "" && !looksLikeTool(rule.Tool):
		d.fail(entry.Index, "%s: %s names no tool: write a command as Bash(%s *), and a file as Read(%[3]s)", key, quote(rule.Text), cut(rule.Tool, 80))
	case strings.Contains(rule.Tool, "*"):
	case d.source.host == nil && (near || rule.Pattern != "" && !namesField(rule.Pattern)):
		d.fail(entry.Index, "%s: unknown tool in %s: the nearest valid one is %q", key, quote(rule.Text), guess)
	case near:
		d.note(entry.Index, "%s: unknown tool in %s. Did you mean %q?", key, quote(rule.Text), guess)
	}
	return rule, true
}

// looksLikeTool tells TodoWrite and apply_patch from sudo and *.pem.
func looksLikeTool(name string) bool {
	letters := strings.ReplaceAll(name, "*", "")
	return letters == "" || isIdentifier(letters) && (letters[0] <= 'Z' || strings.Contains(letters, "_"))
}

// isUnseen reports whether a character looks like a space, or like nothing, without being either.
// Such characters come with text copied from web pages.
func isUnseen(r rune) bool { return r > unicode.MaxASCII && !unicode.IsPrint(r) }

// lookAlikes returns the rule in the other spellings that look the same on a screen, so that a deny
// or ask rule covers what its author saw: accents composed and decomposed, and plain spaces.
func lookAlikes(rule action.Rule) (others []action.Rule) {
	if !strings.ContainsFunc(rule.Pattern, func(r rune) bool { return r > unicode.MaxASCII }) {
		return nil
	}
	seen := strings.Map(func(r rune) rune {
		switch {
		case !isUnseen(r):
			return r
		case unicode.IsSpace(r):
			return ' '
		default:
			return -1
		}
	}, rule.Pattern)
	// An empty pattern would stand for the whole tool.
	for _, pattern := range unique([]string{rule.Pattern, "", norm.NFC.String(seen), norm.NFD.String(seen)})[2:] {
		rule.Pattern = pattern
		others = append(others, rule)
	}
	return others
}

// namesField reports whether a pattern has the form field:value, which suits any tool.
func namesField(pattern string) bool {
	field, value, ok := strings.Cut(pattern, ":")
	return ok && isIdentifier(field) && value != "*"
}

func isIdentifier(name string) bool {
	for i, c := range name {
		if letter := c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'; !letter && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return name != ""
}
