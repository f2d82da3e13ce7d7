package hook

import (
	"bytes"

	"github.com/tidwall/gjson"
)

const (
	sandboxBlock = 64 << 10
	// sandboxOverlap is more than the mark, its type and what may come between them.
	sandboxOverlap = 256
	// maxSandboxSearch is more than one turn adds to a transcript before it is compacted.
	maxSandboxSearch = 16 << 20
)

// codexIsUnconfined reports whether the latest turn runs with no sandbox. Codex then asks about no
// command, yet its events still give the mode as "default": only the transcript tells.
func codexIsUnconfined(transcript string) bool {
	file, size, err := openRegular(transcript)
	if err != nil {
		return false
	}
	defer file.Close()
	// Inside a string, such as a command's output, the quotes would be escaped.
	mark := []byte(`"sandbox_policy":{`)
	buffer := make([]byte, min(size, sandboxBlock+sandboxOverlap))
	for end := size; end > max(size-maxSandboxSearch, 0); end -= sandboxBlock {
		n, _ := file.ReadAt(buffer, max(end-sandboxBlock, 0)) // the last block is short
		if block := buffer[:n]; bytes.Contains(block, mark) {
			policy := block[bytes.LastIndex(block, mark)+len(mark)-1:]
			return gjson.GetBytes(policy, "type").Str == "danger-full-access"
		}
	}
	return false
}
