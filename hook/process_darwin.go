package hook

import (
	"encoding/binary"
	"strings"

	"golang.org/x/sys/unix"
)

// processArgs returns a process's command line, or nil.
func processArgs(pid int) []string {
	// The layout is a count, the executable's path, padding, the arguments, then the environment.
	raw, err := unix.SysctlRaw("kern.procargs2", pid)
	if err != nil || len(raw) < 4 {
		return nil
	}
	count := int(binary.NativeEndian.Uint32(raw))
	_, rest, _ := strings.Cut(string(raw[4:]), "\x00")
	words := strings.Split(strings.TrimLeft(rest, "\x00"), "\x00")
	if count > len(words) {
		return nil
	}
	return words[:count]
}

// parentProcess returns the id of a process's parent, or 0.
func parentProcess(pid int) int {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return 0
	}
	return int(info.Eproc.Ppid)
}

// usesTerminal is never sure: another process's streams cannot be seen without cgo.
func usesTerminal(int) bool { return false }
