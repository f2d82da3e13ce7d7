package mask

import (
	"encoding/base64"
	"strings"
)

// vendorPrefixes start the tokens of well-known services. The prefix stays visible, since it tells a
// reviewer which service the token belongs to.
var vendorPrefixes = [...]string{
	"sk-", "sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_", "gsk_", "xai-", "pplx-", "hf_", "r8_",
	"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "glrt-", "gldt-", "glptt-", "ATATT",
	"xoxa-", "xoxb-", "xoxe-", "xoxp-", "xoxr-", "xoxs-", "xapp-",
	"AKIA", "ASIA", "LTAI", "AIza", "GOCSPX-", "ya29.", "dop_v1_", "doo_v1_", "hvs.", "hvb.", "dp.st.",
	"npm_", "pypi-", "rubygems_", "dckr_pat_", "shpat_", "shpss_", "SG.", "sbp_", "lin_api_", "tskey-",
	"AGE-SECRET-KEY-", "eyJ",
}

// minTokenLength is the least that follows a vendor's prefix.
const minTokenLength = 12

// vendorToken returns the secret part of the token that starts with the word text[start:end], if it is one.
func vendorToken(text string, start, end int) (from, to int) {
	if end-start < minTokenLength && (end == len(text) || text[end] != '.') {
		return 0, 0
	}
	for _, prefix := range vendorPrefixes {
		if text[start] != prefix[0] || !strings.HasPrefix(text[start:], prefix) {
			continue
		}
		from = start + len(prefix)
		to = span(text, from, isWordByte)
		if body := text[from:to]; len(body) < minTokenLength || isPhrase(body) {
			return 0, 0
		}
		// A signed token has further parts, each far longer than a file's extension or a domain.
		for to < len(text) && text[to] == '.' {
			next := span(text, to+1, isWordByte)
			if part := text[to+1 : next]; !some(part, isUpper) && (len(part) < minTokenLength || isPhrase(part)) {
				break
			}
			to = next
		}
		return from, to
	}
	return 0, 0
}

// isPhrase reports whether text is short lower-case words, as in npm_config_registry.
func isPhrase(text string) bool {
	const longestWord = 15
	length := 0
	for i := range len(text) {
		length++
		if text[i] == '-' || text[i] == '_' {
			length = 0
		} else if !isLower(text[i]) || length > longestWord {
			return false
		}
	}
	return true
}

// randomEnd returns the end of the random text that starts with the word text[start:end], or else start.
func randomEnd(text string, start, end int) int {
	// A key in base64 may hold slashes, as a path does. Its padding or its length tells it from one.
	const cloudKeyLength, mostSlashes = 40, 3
	if start == 0 || !isOneOf(text[start-1], "/+.") {
		body := span(text, start, isBase64)
		padded := span(text, body, func(c byte) bool { return c == '=' })
		key := text[start:body]
		shaped := padded > body && (padded-start)%4 == 0 || len(key) == cloudKeyLength && strings.Count(key, "/") <= mostSlashes
		if body > end && shaped && isRandom(key) && !encodesText(key) {
			return padded
		}
	}
	if word := text[start:end]; isRandom(word) && !encodesText(word) {
		return end
	}
	return start
}

func isBase64(c byte) bool { return isLetter(c) || isDigit(c) || c == '+' || c == '/' }

// isMixed reports whether word has capitals, small letters and digits.
func isMixed(word string) bool {
	return some(word, isDigit) && some(word, isUpper) && some(word, isLower)
}

// isRandom reports whether word is long and jumps between capitals, small letters and digits more
// often than names do. Hexadecimal hashes and UUIDs lack one of the three.
func isRandom(word string) bool {
	const minLength = 24
	if len(word) < minLength || !isMixed(word) {
		return false
	}
	jumps := 0
	for i := 1; i < len(word); i++ {
		before, c := word[i-1], word[i]
		if isDigit(before) != isDigit(c) || isLower(before) && isUpper(c) {
			jumps++
		}
	}
	return jumps*4 > len(word)
}

// encodesText reports whether word is base64 for a line of words, which may well be a command.
func encodesText(word string) bool {
	decoded, err := base64.RawStdEncoding.DecodeString(word[:len(word)/4*4])
	text := string(decoded)
	return err == nil && some(text, isBlank) &&
		all(text, func(c byte) bool { return c == '\n' || c == '\t' || ' ' <= c && c <= '~' })
}

// privateKey hides the body of the PEM block whose label starts at at. It goes only as far as the
// lines look like key material, since a command could be put between two markers.
func (m *masker) privateKey(at int) int {
	labelEnd := span(m.text, at, func(c byte) bool { return isUpper(c) || isDigit(c) || c == ' ' })
	if !strings.Contains(m.text[at:labelEnd], "PRIVATE KEY") {
		return at
	}
	first, last := 0, span(m.text, labelEnd, func(c byte) bool { return c == '-' })
	for {
		start := skipKeyHeaders(m.text, last)
		end := span(m.text, start, func(c byte) bool { return isBase64(c) || c == '=' })
		line := m.text[start:end]
		if !some(line, isUpper) && !strings.HasSuffix(line, "=") || isPath(line) {
			break
		}
		if first == 0 {
			first = start
		}
		last = end
	}
	if first > 0 {
		m.hide(first, last)
	}
	return last
}

// skipKeyHeaders skips line breaks, plain or escaped, and the header lines of an encrypted key.
func skipKeyHeaders(text string, at int) int {
	for at < len(text) {
		switch rest := text[at:]; {
		case isOneOf(rest[0], " \t\r\n"):
			at++
		case isEscapedSpace(rest):
			at += 2
		case strings.HasPrefix(rest, "Proc-Type: "), strings.HasPrefix(rest, "DEK-Info: "):
			at = span(text, at, func(c byte) bool { return isWordByte(c) || isOneOf(c, ":, ") })
		default:
			return at
		}
	}
	return at
}

// isPath reports whether text starts as a path does. Base64 may start with a slash too.
func isPath(text string) bool {
	text = strings.TrimPrefix(text, "@")
	if strings.HasPrefix(text, "/") {
		return !isRandom(text) || strings.Count(text, "/") > len(text)/10
	}
	return text == "~" || text == "." || text == ".." || text == "*" ||
		strings.HasPrefix(text, "~/") || strings.HasPrefix(text, "./") || strings.HasPrefix(text, "../") ||
		len(text) > 2 && isLetter(text[0]) && text[1] == ':' && isOneOf(text[2], `/\`)
}
