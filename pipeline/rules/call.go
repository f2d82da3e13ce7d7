package rules

import (
	"net/url"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"automode/action"
)

const mcpPrefix = "mcp__"

// Call returns a rule that matches the call as a whole: by its tool, its domain, the name of its
// sub-agent or skill, a field of its input, or a pattern that spans several commands.
func (l List) Call(call action.Call) (action.Rule, bool) {
	// Under whichever name, no allow rule covers a whole shell, a sub-agent or a skill.
	if l.stance == permits && (call.IsShell() || call.Kind == action.Skill || slices.Contains(call.Aliases, "Agent")) {
		return action.Rule{}, false
	}
	line := lazyLine{command: call.Command}
	return l.first(func(rule *action.Rule) bool {
		switch {
		case !l.namesTool(rule, &call):
			return false
		case wholeTool(rule):
			return true
		case l.stance == restricts && matchesField(rule.Pattern, &call):
			return true
		}
		switch call.Kind {
		case action.Shell, action.PowerShell:
			return l.stance == restricts && line.matches(rule.Pattern)
		case action.ReadTool, action.EditTool:
			return false
		case action.WebFetch:
			return l.matchesURLs(rule, call.URLs)
		case action.Agent, action.Skill:
			pattern := strings.ToLower(strings.TrimPrefix(rule.Pattern, "/"))
			name := strings.ToLower(strings.TrimPrefix(call.Name, "/"))
			return matchesLine(pattern, name, true) || matchesLine(pattern, name+" "+strings.ToLower(call.Prompt), true)
		default:
			return l.stance == restricts && wildcard(rule.Pattern, call.Subject())
		}
	})
}

// namesTool reports whether the rule is about the call's tool.
func (l List) namesTool(rule *action.Rule, call *action.Call) bool {
	switch name := rule.Tool; name {
	case "Bash":
		return call.Kind == action.Shell || call.Kind == action.PowerShell && l.stance == restricts
	case "Read":
		return call.Kind == action.ReadTool
	case "Edit":
		return call.Kind == action.EditTool
	case "WebFetch":
		return call.Kind == action.WebFetch
	case "Agent", "Task":
		return call.Kind == action.Agent
	default:
		if strings.Contains(name, "*") && wildcard(name, call.Tool) {
			return true
		}
		if server, ok := strings.CutPrefix(name, mcpPrefix); ok && !strings.Contains(server, "__") {
			rest, isMCP := strings.CutPrefix(call.Tool, mcpPrefix)
			called, _, _ := strings.Cut(rest, "__")
			return isMCP && l.sameName(server, called)
		}
		return l.sameName(name, call.Tool) || l.sameName(name, toolOfKind(call.Kind)) ||
			slices.ContainsFunc(call.Aliases, func(alias string) bool { return l.sameName(name, alias) })
	}
}

// toolOfKind is the name in rules for all tools of a kind.
func toolOfKind(kind action.Kind) string {
	switch kind {
	case action.Shell:
		return "Bash"
	case action.PowerShell:
		return "PowerShell"
	case action.WebSearch:
		return "WebSearch"
	case action.Skill:
		return "Skill"
	default:
		return ""
	}
}

// matchesField matches a pattern of the form field:value against the call's input.
func matchesField(pattern string, call *action.Call) bool {
	field, want, ok := strings.Cut(pattern, ":")
	if !ok || strings.ContainsAny(field, " /") || call.IsShell() && want == "*" { // timeout:* is a command
		return false
	}
	value := gjson.GetBytes(call.Input, gjson.Escape(field))
	return value.Exists() && wildcard(strings.TrimSpace(want), value.String())
}

// matchesURLs restricts a fetch if any of its addresses matches, and permits it only if all do.
func (l List) matchesURLs(rule *action.Rule, urls []string) bool {
	if l.stance == restricts {
		return slices.ContainsFunc(urls, func(address string) bool { return restrictsURL(rule, address) })
	}
	domain, marked := strings.CutPrefix(rule.Pattern, "domain:")
	subdomains := dialect(rule).Subdomains
	return (marked || subdomains) && len(urls) > 0 && !slices.ContainsFunc(urls, func(address string) bool {
		parsed, err := url.Parse(address)
		return err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || parsed.User != nil ||
			!matchesDomain(domain, parsed.Hostname(), subdomains)
	})
}

func restrictsURL(rule *action.Rule, address string) bool {
	domain, host := strings.TrimSpace(strings.TrimPrefix(rule.Pattern, "domain:")), hostOf(address)
	if _, page, isURL := strings.Cut(domain, "://"); isURL && strings.Contains(strings.TrimRight(page, "/*"), "/") {
		return wildcard(domain+"*", address)
	}
	domain = hostOf(domain)
	return wildcard(domain, host) || matchesDomain(domain, host, dialect(rule).Subdomains)
}

// hostOf finds the host as a browser would, even in an address that net/url refuses.
func hostOf(address string) string {
	address = strings.ReplaceAll(strings.TrimSpace(address), `\`, "/")
	if scheme, rest, ok := strings.Cut(address, ":/"); ok && !strings.Contains(scheme, "/") {
		address = strings.TrimLeft(rest, "/")
	}
	if end := strings.IndexAny(address, "/?#"); end >= 0 {
		address = address[:end]
	}
	host := address[strings.LastIndexByte(address, '@')+1:]
	if plain, err := url.PathUnescape(host); err == nil {
		host = plain
	}
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: host}).Hostname()), ".")
}

// matchesDomain lets a leading *. stand for any subdomains. Elsewhere a * stays within one label,
// so that example.* does not cover example.evil.test.
func matchesDomain(domain, host string, subdomains bool) bool {
	domain = strings.TrimSuffix(strings.ToLower(strings.TrimSpace(domain)), ".")
	if domain == "*" {
		return true
	}
	domain, onlyBeneath := strings.CutPrefix(domain, "*.")
	want, got := strings.Split(domain, "."), strings.Split(strings.TrimSuffix(strings.ToLower(host), "."), ".")
	extra := len(got) - len(want)
	if extra < 0 || extra == 0 && onlyBeneath || extra > 0 && !onlyBeneath && !subdomains {
		return false
	}
	return slices.EqualFunc(want, got[extra:], wildcard)
}
