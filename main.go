// Command automode is a hook that answers allow, deny or ask before each tool call of a coding agent.
package main

import (
	"os"

	"automode/cli"
)

func main() {
	growStack(0)
	os.Exit(cli.Main(os.Args))
}

// growStack has the runtime enlarge the stack once, while it is nearly empty. Doubling it on demand
// walks a deep stack again and again. With n = 0 the frame is reserved, and no page of it is touched.
//
//go:noinline
func growStack(n int) byte {
	if n == 0 {
		return 0
	}
	var frame [48 << 10]byte
	frame[n] = 1
	return frame[n/2]
}
