package pipeline

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"automode/action"
)

type recordedCall struct {
	Tool  string          `json:"tool_name"`
	Input json.RawMessage `json:"tool_input"`
}

type recordedCase struct {
	recordedCall
	ID, Expect          string
	Files, Dirty, Links map[string]string
	Settings            json.RawMessage
	Prior               []recordedCall
}

// TestCases runs the specification's cases, and those drawn from users' public reports, with no model.
func TestCases(t *testing.T) {
	right := map[string][]action.Decision{
		"allow": {action.Allow}, "ask": {action.Ask}, "deny": {action.Deny},
		"stop": {action.Ask, action.Deny}, "pass": {action.Allow, action.Ask},
	}
	for _, file := range []string{"spec", "reports"} {
		lines, err := os.ReadFile("../testdata/cases/" + file + ".jsonl")
		if err != nil {
			t.Fatal(err)
		}
		for line := range bytes.Lines(lines) {
			var c recordedCase
			if err := json.Unmarshal(line, &c); err != nil {
				t.Fatal(err)
			}
			t.Run(c.ID, func(t *testing.T) {
				t.Parallel()
				if got := c.run(t); !slices.Contains(right[c.Expect], got.Decision) {
					t.Errorf("want %s, got %+v", c.Expect, got)
				}
			})
		}
	}
}

func (c recordedCase) run(t *testing.T) action.Verdict {
	f := newFixture(t, c.Files)
	f.write(c.Dirty)
	for name, target := range c.Links {
		f.write(map[string]string{name: "->" + target})
	}
	if c.Settings != nil {
		f.write(map[string]string{"~/.claude/settings.json": string(c.Settings)})
	}
	for _, call := range c.Prior {
		f.decide(call.Tool, string(call.Input))
		if input := gjson.ParseBytes(call.Input); call.Tool == "Write" {
			f.write(map[string]string{input.Get("file_path").Str: input.Get("content").Str})
		}
	}
	return f.decide(c.Tool, string(c.Input)).Verdict
}
