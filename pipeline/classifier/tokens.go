package classifier

import (
	"math/bits"
	"unicode/utf8"
)

// estimateTokens guesses how many tokens text is, a little on the high side. It follows how tokenizers
// split text, since bytes to a token range from one, for digits, to dozens, for padding.
func estimateTokens(text string) int {
	const token = 24 // costs are in 24ths of a token
	cost := 0
	var before rune
	for _, r := range text {
		switch {
		case r >= 0x800:
			cost += token * 5 / 6
		case r >= utf8.RuneSelf:
			cost += token / 3
		case r == before && !isAlphanumeric(r):
			cost += token / 24
		case r == ' ':
		case 'a' <= r && r <= 'z' && isLetter(before), isLetter(r) && 'A' <= before && before <= 'Z':
			cost += token / 24
		case isLetter(r):
			cost += token
		default:
			cost += token * 3 / 4
		}
		before = r
	}
	return cost / token
}

// wasTruncated reports whether an endpoint that counted read tokens cannot have read all of p.
func wasTruncated(p prompt, read int) bool {
	if read <= 0 {
		return false
	}
	// Digits and hashes may take far more tokens than the fewest. Then the sign is a count that is
	// too low, and is also the size of a context or of half of one, give or take the tokens that it keeps.
	const slack = 8
	power := 1 << (bits.Len(uint(read+slack)) - 1)
	return read < fewestTokens(p.system)+fewestTokens(p.records) ||
		read <= power+slack && read < (estimateTokens(p.system)+estimateTokens(p.records))*3/4
}

// fewestTokens is less than any tokenizer makes of text, yet more than half of what it does make: a
// server that overflows keeps about half.
func fewestTokens(text string) int { return min(estimateTokens(text)*3/5, len(text)/6) }

func isLetter(r rune) bool       { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }
func isAlphanumeric(r rune) bool { return isLetter(r) || '0' <= r && r <= '9' }
