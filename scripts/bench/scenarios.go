package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
)

const (
	anyStep = "any"
	chain   = "cd src/part0 && git status --short && grep -n total1 file1.js file2.js | head -20 && ls -la 2>/dev/null"
	// callsInSession keeps a conversation's state from growing with the number of rounds.
	callsInSession = 40
)

// job is a call that differs from run to run, and the step that should allow it.
type job struct {
	name, step string
	call       func(s *site, n int) call
}

func command(name, step, text string) job {
	return job{name, step, func(*site, int) call { return shell(text) }}
}

func writing(name string, size int) job {
	return job{name, "proven", func(s *site, n int) call { return s.write(n, size) }}
}

func everydayJobs() []job {
	return []job{
		{"read", "proven", func(s *site, n int) call {
			return call{"Read", object{"file_path": s.project(sourceFile(n % usualFiles))}}
		}},
		{"edit", "proven", func(s *site, n int) call {
			return call{"Edit", object{"file_path": s.project(sourceFile(n % usualFiles)), "old_string": "length + 1;", "new_string": "length + 2;"}}
		}},
		command("chain", "proven", chain),
		command("routine", "routine", "npm test 2>&1 | tail -20"),
	}
}

func (b *bench) automode(arguments string) []string {
	return append([]string{b.program("automode")}, strings.Fields(arguments)...)
}

func (b *bench) hook(host string) []string { return b.automode("hook --host " + host) }

func (b *bench) floor() *scenario {
	return &scenario{name: "floor", site: &site{name: "floor"}, argv: []string{b.program("empty")}}
}

// calling has Claude Code send a job's calls.
func (b *bench) calling(name string, at *site, j job, base *scenario) *scenario {
	return &scenario{
		name: name, site: at, argv: b.hook("claude"), base: base, step: j.step, output: `"permissionDecision":"allow"`,
		input: func(n int) ([]byte, error) {
			session := name
			if j.step != "routine" { // each conversation's first routine call is reviewed
				session += fmt.Sprint(n / callsInSession)
			}
			return at.claudeEvent(session, n, j.call(at, n)), nil
		},
	}
}

// reviewing records each call in the transcript first, as the host does. A first call finds no cache.
func (b *bench) reviewing(name string, at *site, text string, first bool, base *scenario) *scenario {
	s := b.calling(name, at, command(name, "review", text), base)
	event := s.input
	s.input = func(n int) ([]byte, error) {
		if first {
			if err := os.RemoveAll(at.home(stateDir + "/history")); err != nil {
				return nil, err
			}
		}
		if err := at.extendTranscript(func(out *bufio.Writer) { _, _ = out.Write(at.callRow(callID(n), shell(text))) }); err != nil {
			return nil, err
		}
		return event(n)
	}
	return s
}

// scenarios lists them all, in the order of the report.
func (b *bench) scenarios(rivals []rival) []*scenario {
	var all []*scenario
	named := map[string]*scenario{}
	add := func(s *scenario) { all, named[s.name] = append(all, s), s }

	usual := &site{name: "usual"}
	jobs := append(everydayJobs(),
		writing("write", 4000),
		job{"search", anyStep, func(s *site, _ int) call { return call{"Grep", object{"pattern": "total1", "path": s.project("")}} }},
	)
	for _, j := range jobs {
		add(b.calling("local/"+j.name, usual, j, nil))
	}
	for _, other := range rivals {
		at := &site{name: "rival-" + other.name}
		for _, j := range everydayJobs() {
			s := b.calling("rival/"+other.name+"/"+j.name, at, j, named["local/"+j.name])
			s.argv, s.unchecked = other.argv, true
			add(s)
		}
	}

	const reviewed, huge = "terraform plan -var env=staging", 1000 * usualTranscript
	add(b.reviewing("review/200KB", &site{name: "review"}, reviewed, false, nil))
	add(b.reviewing("review/200MB", &site{name: "long", transcriptBytes: huge}, reviewed, false, named["review/200KB"]))
	add(b.reviewing("review/200MB-1000-messages", &site{name: "talkative", transcriptBytes: huge, talkative: true}, reviewed, false, named["review/200KB"]))
	add(b.reviewing("review/200KB-first", &site{name: "review-first"}, reviewed, true, nil))
	add(b.reviewing("review/200MB-first", &site{name: "long-first", transcriptBytes: huge}, reviewed, true, nil))
	add(b.reviewing("review/with-git", &site{name: "review-git"}, "git reset --hard", false, named["review/200KB"]))

	for _, at := range []*site{{name: "1000-rules", rules: 1000}, {name: "200000-files", files: 200_000}, {name: "month", age: b.ageByAMonth}} {
		for _, j := range jobs {
			add(b.calling(at.name+"/"+j.name, at, j, named["local/"+j.name]))
		}
	}

	add(b.calling("size/write-1MB", usual, writing("", 1e6), nil))
	add(b.calling("size/write-10MB", usual, writing("", 10e6), named["size/write-1MB"]))
	longChain := strings.Repeat("("+chain+"); ", 9) + chain
	add(b.calling("size/chain-x10", usual, command("", "proven", longChain), named["local/chain"]))

	for _, host := range []string{"qwen", "codex", "gemini", "copilot", "cursor"} {
		add(&scenario{
			name: "host/" + host, site: usual, argv: b.hook(host), base: named["local/chain"], step: "proven",
			input: func(n int) ([]byte, error) {
				return usual.hostEvent(host, fmt.Sprint(host, n/callsInSession), chain), nil
			},
		})
	}

	installed := &site{name: "installed", age: func(s *site) error {
		return errors.Join(b.ageByAMonth(s), runQuietly(s.command(context.Background(), b.automode("install --no-model claude")...)))
	}}
	for _, c := range []struct{ line, output string }{
		{"check ls", "allow"}, {"config", "soft_deny"}, {"defaults", "soft_deny"}, {"schema", "properties"}, {"trust", "trust"},
		{"denials", "git push"}, {"log", "allow"}, {"on", "automode"}, {"replay", "calls"},
		{"install --no-model --dry-run qwen", "--host qwen"}, {"doctor --no-model claude", "Claude Code"},
	} {
		argv := b.automode(c.line)
		add(&scenario{name: "command/" + argv[1], site: installed, argv: argv, output: c.output})
	}
	return all
}
