package programs

import "strings"

// Literal returns words whose values are known.
func Literal(texts ...string) []Word {
	words := make([]Word, len(texts))
	for i, text := range texts {
		words[i].Text = text
	}
	return words
}

// Texts returns each word's value, or its source text where that is unknown.
func Texts(words []Word) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = word.Text
	}
	return texts
}

// Is reports whether the word is known to be one of those in list.
func (w Word) Is(list string) bool { return !w.Unknown && listed(list, w.Text) }

// MayBeFlag reports whether the word is known only at run time and could turn out to be a flag.
func (w Word) MayBeFlag() bool {
	start := w.start()
	return w.Unknown && w.Among == nil && (w.Splits || start == "" || start[0] == '-')
}

// shape returns the value or, if only numbers in it are unknown, a value of the same form.
func (w Word) shape() (text string, ok bool) {
	if w.Unknown {
		return w.Sample, w.Sample != "" && !w.Splits
	}
	return w.Text, true
}

// start returns as much of the word's shape as is certain.
func (w Word) start() string {
	if text, ok := w.shape(); ok {
		return text
	}
	return w.Prefix
}

// after returns the word without the first n bytes of its start.
func (w Word) after(n int) Word {
	if !w.Unknown {
		return Word{Text: w.Text[n:]}
	}
	w.Among = nil
	if n <= len(w.Prefix) {
		w.Text = strings.TrimPrefix(w.Text, w.Prefix[:n])
	}
	w.Prefix = w.Prefix[min(n, len(w.Prefix)):]
	w.Sample = w.Sample[min(n, len(w.Sample)):]
	return w
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
