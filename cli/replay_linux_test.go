package cli

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"syscall"
	"testing"
)

// BenchmarkReplay runs the executable on 1 GB of transcripts: one of 200 MB, and 200 of 4 MB.
func BenchmarkReplay(b *testing.B) {
	home := b.TempDir()
	files := map[string]string{"go.mod": "module example.com/project\n", "package.json": `{"scripts": {"lint": "eslint ."}}`}
	for i := range 300 {
		files[fmt.Sprintf("src/pkg%d/file%d.go", i/30, i%30)] = "package pkg\n"
	}
	writeFiles(b, home+"/project", files)
	if output, err := exec.Command("git", "init", "-q", home+"/project").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	calls := writeSession(b, home+"/.claude/projects/project/long.jsonl", home+"/project", 0, 200e6, 12)
	for id := range uint64(200) {
		calls += writeSession(b, fmt.Sprintf("%s/.claude/projects/project/%d.jsonl", home, id), home+"/project", id+1, 4e6, 12)
	}
	b.SetBytes(1e9)
	for b.Loop() {
		replay := exec.Command("automode", "replay", "--json")
		replay.Dir, replay.Env = home, []string{"HOME=" + home, "TEST_ROOT=" + home}
		output, err := replay.Output()
		var report replayReport
		if err != nil || json.Unmarshal(output, &report) != nil || report.Calls != int64(calls) {
			b.Fatalf("want %d calls, got %v: %s", calls, err, output)
		}
		b.ReportMetric(float64(replay.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1000, "peak-MB")
		b.ReportMetric(1000/(replay.ProcessState.UserTime()+replay.ProcessState.SystemTime()).Seconds(), "MB/cpu-s")
		b.ReportMetric(float64(calls), "calls")
	}
}
