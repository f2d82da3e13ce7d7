package project

import (
	"regexp"
	"strings"

	"automode/action"
	"automode/pathguard"
)

// Bounds on the bytes that one edit's swaps may go through, in all.
const (
	maxSwapped = 256 << 20
	// patternCost is how many times slower a regular expression is than a plain search.
	patternCost = 64
)

// onDisk returns the text of a file, or nothing if it cannot be read.
func onDisk(file string) string {
	text, _ := pathguard.ReadFile(file, maxSourceSize)
	return string(text)
}

// firstBytes returns enough of a file to hold its #! line.
func firstBytes(name string) string {
	file, err := pathguard.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	start := make([]byte, 100)
	n, _ := file.Read(start)
	return string(start[:n])
}

// edited returns text as e would leave it, and whether all of e found its place there.
func edited(text string, e action.Effect) (after string, exact bool) {
	swaps := action.Swaps{{Old: e.OldText, New: e.Text}}
	if e.Swaps != nil {
		swaps = *e.Swaps
	}
	exact = len(swaps) > 0
	work := 0
	for _, swap := range swaps {
		if work += len(text); swap.Pattern {
			work += patternCost * len(text)
		}
		if work > maxSwapped {
			return text, false
		}
		if swap.Pattern {
			text, exact = substituted(text, swap), false
			continue
		}
		// Every place counts, unless that would make the text huge.
		places := strings.Count(text, swap.Old)
		if swap.Old == "" || places == 0 || len(text)+places*len(swap.New) > 2*maxSourceSize {
			exact = false
			continue
		}
		text = strings.ReplaceAll(text, swap.Old, swap.New)
	}
	return text, exact
}

// substituted applies a pattern to each line, as sed does.
func substituted(text string, swap action.Swap) string {
	pattern, err := regexp.Compile(swap.Old)
	if err != nil {
		return text
	}
	var after strings.Builder
	for line := range strings.Lines(text) {
		if after.Len()+(len(line)+1)*len(swap.New) > 2*maxSourceSize {
			return text
		}
		content := strings.TrimSuffix(line, "\n")
		after.WriteString(pattern.ReplaceAllString(content, swap.New))
		after.WriteString(line[len(content):])
	}
	return after.String()
}
