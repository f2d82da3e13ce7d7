package classifier

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"automode/pipeline/mask"
)

// sheet builds a prompt out of records, one to a line. Our own words stand bare and all others are
// quoted, so no text can end its record or begin another.
type sheet struct{ strings.Builder }

func (s *sheet) line(parts ...string) {
	for _, part := range parts {
		s.WriteString(part)
	}
	s.WriteByte('\n')
}

// whole returns text masked and quoted.
func whole(text string) string { return quote(mask.Text(text)) }

// excerpt returns text masked, cut to limit characters and quoted. It is masked first, because half
// a credential is no longer recognisable.
func excerpt(text string, limit int) (quoted string, isCut bool) {
	const lookAhead = 8192 // more than any credential; there is no need to mask all of a large file
	window := text[:min(len(text), limit*utf8.UTFMax+lookAhead)]
	masked := mask.Text(window)
	kept := firstCharacters(masked, limit)
	if len(kept) == len(masked) && len(window) == len(text) {
		return quote(kept), false
	}
	return quote(kept) + " (cut from " + strconv.Itoa(utf8.RuneCountInString(text)) + " characters)", true
}

// brief is excerpt for those who need not know whether it cut.
func brief(text string, limit int) string {
	quoted, _ := excerpt(text, limit)
	return quoted
}

func firstCharacters(text string, count int) string {
	for at := range text {
		if count == 0 {
			return text[:at]
		}
		count--
	}
	return text
}

// quote escapes line breaks and invisible characters, and also the markers of chat templates, such as
// <|im_start|> and [INST]: a local server would read those as a change of speaker, even within quotes.
func quote(text string) string {
	quoted := strconv.Quote(text)
	var out strings.Builder
	for {
		at := strings.IndexAny(quoted, "<[")
		if at < 0 {
			return out.String() + quoted
		}
		out.WriteString(quoted[:at])
		switch {
		case !startsMarker(quoted[at:]):
			out.WriteByte(quoted[at])
		case quoted[at] == '<':
			out.WriteString(`\u003c`)
		default:
			out.WriteString(`\u005b`)
		}
		quoted = quoted[at+1:]
	}
}

func startsMarker(text string) bool {
	const longestMarker = 40
	inside := text[1:min(len(text), longestMarker)]
	if text[0] == '[' {
		name, _, closed := strings.Cut(inside, "]")
		return closed && len(name) >= len("INST") && strings.Trim(name, "/_ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
	}
	name, _, closed := strings.Cut(inside, ">")
	return strings.HasPrefix(inside, "|") || strings.HasPrefix(inside, "｜") ||
		closed && name != "" && !strings.ContainsAny(name, ` \`)
}

// tidy makes an endpoint's text fit to show to the user and the agent: one short, masked line with no markup.
func tidy(text string, limit int) string {
	text = strings.Map(func(r rune) rune {
		switch {
		case r == '<':
			return '‹'
		case r == '>':
			return '›'
		case !strconv.IsPrint(r):
			return ' '
		}
		return r
	}, mask.Text(text))
	text = strings.Join(strings.Fields(text), " ")
	if kept := firstCharacters(text, limit); kept != text {
		return kept + "…"
	}
	return text
}
