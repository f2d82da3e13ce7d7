package shellparse

import (
	"strings"

	"automode/shellparse/programs"
)

// value is a string as far as it is known.
type value struct {
	programs.Word
	// solid says that an unknown value is never empty.
	solid bool
	// mayVanish says that it is unquoted and may be empty, and so may be no word at all.
	mayVanish bool
}

func known(text string) value { return value{Word: programs.Word{Text: text}} }

// unknown is any string. Its source stands for it in messages.
func unknown(source string) value { return value{Word: programs.Word{Text: source, Unknown: true}} }

// unknownWords is any number of any strings.
func unknownWords(source string) value {
	return value{Word: programs.Word{Text: source, Unknown: true, Splits: true}}
}

// number is any integer.
func number(source string) value {
	return value{Word: programs.Word{Text: source, Unknown: true, Sample: "1"}, solid: true}
}

// named returns v with source standing for it, if it is unknown.
func (v value) named(source string) value {
	if v.Unknown {
		v.Text = source
	}
	return v
}

// single returns v as one string, which is how a quoted expansion or an assignment takes it.
func (v value) single() value {
	if v.Splits {
		return unknown(v.Text)
	}
	return v
}

// start is how the value certainly begins.
func (v value) start() string {
	if v.Unknown {
		return v.Prefix
	}
	return v.Text
}

func (v value) neverEmpty() bool { return v.solid || v.start() != "" }

// isNumeric reports whether arithmetic would take v for a number, and not for an expression.
func (v value) isNumeric() bool {
	text := v.Text
	if v.Unknown {
		text = v.Sample
	}
	return (text != "" || !v.Unknown) && strings.Trim(strings.TrimPrefix(text, "-"), digits+" \n") == ""
}

// concat joins values end to end.
func concat(values []value) value {
	if len(values) == 1 {
		return values[0]
	}
	var all value
	var text, sample strings.Builder
	sampled := true
	for _, v := range values {
		if v.Unknown && !all.Unknown {
			all.Unknown, all.Prefix = true, text.String()+v.Prefix
		}
		all.Splits, all.solid = all.Splits || v.Splits, all.solid || v.neverEmpty()
		sampled = sampled && (!v.Unknown || v.Sample != "")
		text.WriteString(v.Text)
	}
	if !all.Unknown {
		return known(text.String())
	}
	if all.Text = text.String(); sampled {
		for _, v := range values {
			if v.Unknown {
				sample.WriteString(v.Sample)
			} else {
				sample.WriteString(v.Text)
			}
		}
		all.Sample = sample.String()
	}
	return all
}

// joinValues returns a value that covers both a and b.
func joinValues(a, b value, source string) value {
	if a == b {
		return a
	}
	joined := unknown(source)
	joined.solid, joined.Splits = a.neverEmpty() && b.neverEmpty(), a.Splits || b.Splits
	if a.isNumeric() && b.isNumeric() {
		if joined.Sample = "1"; strings.ContainsAny(a.start()+a.Sample+b.start()+b.Sample, " \n") {
			joined.Sample = "1\n1"
		}
		return joined
	}
	first, second := a.start(), b.start()
	shared := 0
	for shared < min(len(first), len(second)) && first[shared] == second[shared] {
		shared++
	}
	joined.Prefix = first[:shared]
	return joined
}

func toWords(values []value) []programs.Word {
	words := make([]programs.Word, len(values))
	for i, v := range values {
		words[i] = v.Word
	}
	return words
}

func toValues(words []programs.Word) []value {
	values := make([]value, len(words))
	for i, word := range words {
		values[i].Word = word
	}
	return values
}

const digits = "0123456789"

func isDigits(text string) bool { return text != "" && strings.Trim(text, digits) == "" }

func isNameByte(c byte) bool {
	return c == '_' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' || c >= '0' && c <= '9'
}

// isName reports whether text can name a variable.
func isName(text string) bool {
	for i := range len(text) {
		if !isNameByte(text[i]) {
			return false
		}
	}
	return text != "" && text[0] > '9'
}

// listed reports whether word is one of the words of list.
func listed(list, word string) bool {
	return word != "" && strings.Contains(list, word) && anyListed(list, func(entry string) bool { return entry == word })
}

func anyListed(list string, matches func(entry string) bool) bool {
	for entry := range strings.FieldsSeq(list) {
		if matches(entry) {
			return true
		}
	}
	return false
}
