//go:build !linux && !darwin

package hook

// Here the host's process is never found, so each host gets its most cautious answers.

func processArgs(int) []string { return nil }
func parentProcess(int) int    { return 0 }
func usesTerminal(int) bool    { return false }
