package hook

import (
	"os"
	"strconv"
	"strings"
)

func procPath(pid int, name string) string { return "/proc/" + strconv.Itoa(pid) + "/" + name }

// processArgs returns a process's command line, or nil.
func processArgs(pid int) []string {
	line, err := os.ReadFile(procPath(pid, "cmdline"))
	if err != nil {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(line), "\x00"), "\x00")
}

// parentProcess returns the id of a process's parent, or 0.
func parentProcess(pid int) int {
	stat, _ := os.ReadFile(procPath(pid, "stat"))
	// The state and the parent follow the name, which may itself hold brackets and spaces.
	rest := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	if len(rest) < 2 {
		return 0
	}
	parent, _ := strconv.Atoi(rest[1])
	return parent
}

func usesTerminal(pid int) bool {
	for _, stream := range []string{"fd/0", "fd/1"} {
		device, _ := os.Readlink(procPath(pid, stream))
		if !strings.HasPrefix(device, "/dev/pts/") && !strings.HasPrefix(device, "/dev/tty") {
			return false
		}
	}
	return true
}
