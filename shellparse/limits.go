package shellparse

import (
	"cmp"
	"fmt"
	"runtime/metrics"
	"strconv"
	"strings"

	"automode/action"
)

// Past one of these limits the walk stops, and the text is only skimmed.
const (
	maxSource     = 32 << 20 // bytes of shell text
	maxCommands   = 20_000   // commands walked, counting each turn of a loop
	maxWords      = 200_000  // words after expansion
	maxSyntaxTree = 64 << 20 // bytes, besides the text that it holds
	maxBytes      = 128 << 20
	maxDepth      = 32 // scripts, functions, wrappers and evals inside one another
	maxVariables  = 2_000
	maxChanges    = 500 // links made, and directories moved, copied or filled
)

// Past one of these the walk goes on, and knows less.
const (
	maxStates      = 8       // then they are joined into one
	maxNotes       = 8       // doubts about one command; more would tell nobody anything
	maxTurns       = 1_000   // then the loop's variable is unknown
	maxBraceWords  = 10_000  // then the words are unknown
	maxGlobEntries = 200_000 // directory entries, in all; then a glob's matches are unknown
	maxGlobMatches = 10_000
	maxSkimmed     = 50_000   // different commands in skimmed text; then only their words are reported
	skimmedEnd     = 64 << 10 // bytes still skimmed, where a text has more commands than that and exceeds maxScript
	maxScript      = 4 << 20  // bytes of a script or task file; then it is not read
	maxPattern     = 4 << 10  // bytes of a pattern, or of the text that it trims; then the result is unknown
)

// budget is what is left of the limits.
type budget struct {
	commands, words, bytes, entries int
	// exceeded names the first limit that was passed.
	exceeded string
}

func newBudget() budget {
	return budget{commands: maxCommands, words: maxWords, bytes: maxBytes, entries: maxGlobEntries}
}

// skimBudget is enough to see through the wrappers and nested shells of one command of the given size.
func skimBudget(size int) budget {
	return budget{commands: min(size, 100), words: 4 * size, bytes: 16 * size}
}

// spent reports whether the walk must stop.
func (b *budget) spent() bool { return b.exceeded != "" }

// allows reports whether the walk may go on, given that count may not pass limit.
func (b *budget) allows(count, limit int, unit string) bool {
	if count > limit && !b.spent() {
		b.exceeded = strconv.Itoa(limit) + " " + unit
	}
	return !b.spent()
}

func (b *budget) takeCommand() bool {
	b.commands--
	return b.allows(maxCommands-b.commands, maxCommands, "commands")
}

func (b *budget) takeWords(n int) bool {
	b.words -= n
	return b.allows(maxWords-b.words, maxWords, "words")
}

func (b *budget) takeBytes(n int) bool {
	b.bytes -= n
	return b.allows(maxBytes-b.bytes, maxBytes, "bytes of expanded text")
}

// descend returns the walker for one more level of nesting.
func (w walker) descend() (walker, bool) {
	w.depth++
	return w, w.budget.allows(w.depth, maxDepth, "levels of nested scripts, functions and wrappers")
}

// meteredReader ends a parse whose tree has grown too large. The length of the text cannot tell: a
// here-document takes a few bytes of memory for each of its own, and a list of short words a hundred.
type meteredReader struct {
	*strings.Reader
	unmetered int
	start     uint64
}

func (r *meteredReader) Read(p []byte) (int, error) {
	const interval = 128 << 10 // so that ordinary commands are never measured
	const bytesPerByte = 10
	if r.unmetered > interval {
		sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(sample)
		allocated, forText := sample[0].Value.Uint64(), bytesPerByte*uint64(r.Size()-int64(r.Len()))
		if r.unmetered, r.start = 0, cmp.Or(r.start, allocated); allocated-r.start > maxSyntaxTree+forText {
			return 0, fmt.Errorf("%s%d MiB of syntax tree", action.PastLimit, maxSyntaxTree>>20)
		}
	}
	n, err := r.Reader.Read(p)
	r.unmetered += n
	return n, err
}
