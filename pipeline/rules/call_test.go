package rules

import (
	"strings"
	"testing"

	"automode/action"
	"automode/hook"
)

func TestCallRules(t *testing.T) {
	fetch := func(url string) string { return `WebFetch {"url": "` + url + `"}` }
	const domain, agent = "WebFetch(domain:example.com)", `Agent {"subagent_type": "Explore", "prompt": "p"}`
	checkRows(t, place, []row{
		{"WebFetch", fetch("https://example.com"), both, both},
		{domain, fetch("https://EXAMPLE.com.:8443/a"), both, both},
		{domain, fetch("https://docs.example.com"), qwen, qwen},
		{domain, fetch("https://example.com.example.org"), neither, neither},
		{domain, fetch("https://notexample.com"), neither, neither},
		{domain, fetch("https://example.com@example.org"), neither, neither},
		{domain, fetch("https://example.org@example.com"), both, neither},
		{domain, fetch(`https://example.com\\@example.org`), both, neither},
		{domain, fetch("example.com/a"), both, neither},
		{"WebFetch(example.com)", fetch("https://example.com"), both, qwen},
		{"WebFetch(domain:*.example.com)", fetch("https://a.b.example.com"), both, both},
		{"WebFetch(domain:*.example.com)", fetch("https://example.com"), neither, neither},
		{"WebFetch(domain:example.*)", fetch("https://example.other.test"), both, neither},
		{"WebSearch", `WebSearch {"query": "q"}`, both, both},

		{"mcp__docs", "mcp__docs__search {}", both, both},
		{"mcp__docs", "mcp__docs2__search {}", neither, neither},
		{"mcp__docs__*", "mcp__docs__search {}", both, both},
		{"mcp__docs__search", "mcp__docs__search {}", both, both},
		{"mcp__docs__search", "mcp__docs__search_all {}", neither, neither},
		{"mcp__Docs", "mcp__docs__search {}", both, neither},
		{"mcp__*", "mcp__docs__search {}", both, neither},

		{"Agent", agent, both, neither},
		{"Task(explore)", agent, both, neither},
		{"Agent(Plan)", agent, neither, neither},
		{"Skill(deploy)", `Skill {"skill": "deploy", "args": "now"}`, both, neither},
		{"Bash(run_in_background:true)", `Bash {"command": "ls", "run_in_background": true}`, both, neither},
		{"Bash(run_in_background:true)", `Bash {"command": "ls"}`, neither, neither},
		{"Bash(timeout:*)", `Bash {"command": "ls", "timeout": 5}`, neither, neither},
		{"Bash", `Monitor {"command": "ls"}`, both, neither},
		{"Read", `Grep {"pattern": "a"}`, both, both},
		{"Edit", `Write {"file_path": "a", "content": ""}`, both, both},
		{"Grep", `Read {"file_path": "a"}`, neither, neither},
	}, func(l List, subject string) bool {
		tool, input, _ := strings.Cut(subject, " ")
		call, err := hook.ToolCall(machine, tool, []byte(input), place.LaunchDir)
		if err != nil {
			t.Fatal(err)
		}
		_, ok := l.Call(call)
		return ok
	})
}

func TestDomainRulesInTheShell(t *testing.T) {
	checkRows(t, place, []row{
		{"WebFetch(domain:example.com)", "https://example.com/a", qwen, neither},
		{"WebFetch(domain:example.com)", "example.org", neither, neither},
	}, func(l List, target string) bool {
		_, ok := l.Path(action.Effect{Op: action.Fetch, Target: target})
		return ok
	})
}
