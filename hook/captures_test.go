package hook

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"automode/action"
)

var rewrite = flag.Bool("rewrite", false, "rewrite the expected readings of the captures")

const capturesDir = "../testdata/hosts/"

func devMachine() action.Machine { return action.Machine{OS: "linux", Home: "/home/dev"} }

func noVariables(string) string { return "" }

// captures returns the captured files that match pattern, and the host of each.
func captures(t testing.TB, pattern string) (files []string, hosts []Host) {
	files, _ = filepath.Glob(capturesDir + "*/" + pattern)
	if len(files) == 0 {
		t.Fatal("no captures match " + pattern)
	}
	for _, file := range files {
		name, _, _ := strings.Cut(filepath.Base(filepath.Dir(file)), "-")
		hosts = append(hosts, hostNamed(t, name))
	}
	return files, hosts
}

func hostNamed(t testing.TB, name string) Host {
	host, err := Named(name)
	if err != nil {
		t.Fatal(err)
	}
	return host
}

func contentsOf(t testing.TB, file string) []byte {
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func showCall(call action.Call) string {
	words := []string{string(call.Kind), call.Tool}
	for _, text := range append([]string{call.Command, call.Name, call.Prompt}, call.URLs...) {
		if text != "" {
			words = append(words, fmt.Sprintf("%q", text))
		}
	}
	for _, file := range call.Files {
		words = append(words, showEffect(file))
	}
	if call.Dir != "/home/dev/project" && call.Dir != "" {
		words = append(words, "in", call.Dir)
	}
	if call.LeavesSandbox {
		words = append(words, "leaves-sandbox")
	}
	return strings.Join(words, " ")
}

func showEffect(e action.Effect) string {
	text := string(e.Op) + ":" + e.Path.Name
	if e.Tree != nil {
		text += fmt.Sprint(e.Tree.Include)
	}
	if e.From.Name != "" {
		text += "<" + e.From.Name
	}
	if e.OldText != "" {
		text += fmt.Sprintf("-%q", e.OldText)
	}
	if e.Text != "" {
		text += fmt.Sprintf("+%q", e.Text)
	}
	if e.Unseen {
		text += "+unseen"
	}
	return text
}

func showEvent(e action.Event) string {
	if !hasCall(e.Kind) {
		return string(e.Kind)
	}
	words := []string{string(e.Kind), string(e.Mode), string(e.Phase)}
	for i, set := range []bool{e.Agent != "", e.CannotAsk, e.CannotAllow, e.Outage} {
		if set {
			words = append(words, []string{"sub-agent", "cannot-ask", "cannot-allow", "outage"}[i])
		}
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ") + ": " + showCall(e.Call)
}

func compareWithFile(t *testing.T, file, got string) {
	if *rewrite {
		if err := os.WriteFile(file, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want := strings.Split(string(contentsOf(t, file)), "\n")
	for i, line := range strings.Split(got, "\n") {
		if i >= len(want) || line != want[i] {
			t.Fatalf("%s:%d: got\n%s", file, i+1, line)
		}
	}
}

func TestCapturedEvents(t *testing.T) {
	var got strings.Builder
	files, hosts := captures(t, "*.json")
	for i, file := range files {
		raw := contentsOf(t, file)
		if host, err := Recognize(raw, ""); host != hosts[i] {
			t.Errorf("%s: recognised as %T (%v)", file, host, err)
		}
		event, err := hosts[i].Parse(raw, devMachine(), noVariables)
		if host, _ := Recognize(raw, "claude"); host != hosts[i] && hasCall(event.Kind) {
			t.Errorf("%s: taken for %T by a hook that was registered with Claude Code", file, host)
		}
		if err != nil || event.Session == "" || event.Transcript == "" {
			t.Errorf("%s: session %q, transcript %q, error %v", file, event.Session, event.Transcript, err)
		}
		fmt.Fprintf(&got, "%s/%s\n\t%s\n", hosts[i].Name(), filepath.Base(file), showEvent(event))
	}
	compareWithFile(t, "testdata/events.txt", got.String())
}

func TestCapturedTranscripts(t *testing.T) {
	var got strings.Builder
	files, hosts := captures(t, "*.jsonl")
	for i, file := range files {
		text := contentsOf(t, file)
		if host, _ := RecognizeTranscript(text); host != hosts[i] {
			t.Errorf("%s: recognised as %T", file, host)
		}
		fmt.Fprintf(&got, "%s/%s\n", hosts[i].Name(), filepath.Base(file))
		for _, entry := range readEntries(t, hosts[i], string(text), &action.Bookmark{}) {
			fmt.Fprintf(&got, "\t%s\n", entry)
		}
	}
	compareWithFile(t, "testdata/transcripts.txt", got.String())
}

// readEntries shows each entry of a transcript in a line.
func readEntries(t testing.TB, host Host, text string, at *action.Bookmark) (entries []string) {
	err := ReadTranscript(host, devMachine(), strings.NewReader(text), at, func(entry action.Entry) {
		switch entry.Role {
		case action.AgentCalled:
			entries = append(entries, showCall(entry.Call))
		case action.UserAnswered:
			entries = append(entries, "ANSWER "+entry.Question+" "+entry.Text)
		default:
			entries = append(entries, "USER "+entry.Text)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	return entries
}
