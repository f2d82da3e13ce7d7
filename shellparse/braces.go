package shellparse

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"automode/action"
)

// braces returns the parts of each word that word's braces expand to. One that is nil stands for
// words that are not known.
func (e *expander) braces(word *syntax.Word) [][]syntax.WordPart {
	split := syntax.Word{Parts: word.Parts}
	if !syntax.SplitBraces(&split) {
		// zsh expands variables first, and ranges of any two characters.
		if source := e.text(word); e.shells&zsh != 0 && mayBeRange(word, source) {
			if e.differs = true; e.asZsh {
				return [][]syntax.WordPart{nil}
			}
		}
		return [][]syntax.WordPart{word.Parts}
	}
	words, ok := e.expandBraces(split.Parts)
	// bash expands braces first, so $a{b,c} names other variables, and {$,}x makes an expansion.
	if source := e.text(word); !ok || strings.Contains(source, "$") && joinsNames(split.Parts) {
		if ok {
			e.doubt("shells differ on the braces in " + source)
		}
		return [][]syntax.WordPart{nil}
	}
	for i, parts := range words {
		if words[i] = mergeLiterals(parts); len(words[i]) == 0 {
			e.differs = true // zsh keeps an empty word
			if words[i] = []syntax.WordPart{}; e.asZsh {
				words[i] = []syntax.WordPart{&syntax.SglQuoted{}}
			}
		}
	}
	return words
}

// zshSplitsFirst reports whether this is zsh's reading of braces beside an expansion to several words.
func (e *expander) zshSplitsFirst(pieces []piece) bool {
	splits := slices.ContainsFunc(pieces, func(p piece) bool {
		return p.origin == boundary || p.origin == substituted && strings.ContainsAny(p.Text, defaultSeparators)
	})
	e.differs = e.differs || splits
	return splits && e.asZsh
}

// mayBeRange reports whether word has an unquoted { with .. and } after it.
func mayBeRange(word *syntax.Word, source string) bool {
	opens := slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		literal, ok := part.(*syntax.Lit)
		return ok && strings.Contains(literal.Value, "{")
	})
	for rest := source; opens && rest != ""; {
		_, rest, _ = strings.Cut(rest, "{")
		var inside string
		if inside, rest, opens = strings.Cut(rest, "}"); opens && (strings.Contains(inside, "..") || strings.Contains(inside, "{") && strings.Contains(rest, "..")) {
			return true
		}
	}
	return false
}

// joinsNames reports whether a $ or $name touches a brace that is to be expanded.
func joinsNames(parts []syntax.WordPart) bool {
	for i, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			if strings.Contains(p.Value, "$") {
				return true
			}
		case *syntax.ParamExp:
			if p.Short && i+1 < len(parts) {
				if _, ok := parts[i+1].(*syntax.BraceExp); ok {
					return true
				}
			}
		case *syntax.BraceExp:
			for _, element := range p.Elems {
				if joinsNames(slices.Concat(element.Parts, []syntax.WordPart{&syntax.BraceExp{}})) {
					return true
				}
			}
		}
	}
	return false
}

func (e *expander) expandBraces(parts []syntax.WordPart) ([][]syntax.WordPart, bool) {
	words := [][]syntax.WordPart{nil}
	for _, part := range parts {
		brace, ok := part.(*syntax.BraceExp)
		if !ok {
			for i := range words {
				words[i] = append(words[i], part)
			}
			if !e.budget.takeBytes(16 * len(words)) {
				return nil, false
			}
			continue
		}
		choices, ok := e.braceChoices(brace)
		if !ok || e.tooManyBraceWords(len(words)*len(choices)) {
			return nil, false
		}
		var longer [][]syntax.WordPart
		for _, start := range words {
			for _, choice := range choices {
				if !e.budget.takeBytes(16 * (len(start) + len(choice))) {
					return nil, false
				}
				longer = append(longer, slices.Concat(start, choice))
			}
		}
		words = longer
	}
	return words, true
}

func (e *expander) braceChoices(brace *syntax.BraceExp) ([][]syntax.WordPart, bool) {
	if brace.Sequence {
		return e.sequence(brace)
	}
	var choices [][]syntax.WordPart
	for _, element := range brace.Elems {
		inner, ok := e.expandBraces(element.Parts)
		if choices = append(choices, inner...); !ok || e.tooManyBraceWords(len(choices)) {
			return nil, false
		}
	}
	return choices, true
}

// sequence expands {1..9}, {01..10} and {a..f}. Shells differ on steps and signs.
func (e *expander) sequence(brace *syntax.BraceExp) ([][]syntax.WordPart, bool) {
	if len(brace.Elems) != 2 {
		return nil, false
	}
	first, last := brace.Elems[0].Lit(), brace.Elems[1].Lit()
	var from, to, width int
	format := "%0*d"
	switch {
	case isDigits(first) && isDigits(last) && len(first) < 10 && len(last) < 10:
		from, _ = strconv.Atoi(first)
		to, _ = strconv.Atoi(last)
		if len(first) > 1 && first[0] == '0' || len(last) > 1 && last[0] == '0' {
			width = max(len(first), len(last))
		}
	case len(first) == 1 && len(last) == 1 && isName(first+last) && first[0]&0x20 == last[0]&0x20 && !strings.ContainsAny(first+last, "_"+digits):
		from, to, format = int(first[0]), int(last[0]), "%*c"
	default:
		return nil, false
	}
	if e.tooManyBraceWords(max(from-to, to-from) + 1) {
		return nil, false
	}
	var choices [][]syntax.WordPart
	for n := min(from, to); n <= max(from, to); n++ {
		choices = append(choices, []syntax.WordPart{&syntax.Lit{Value: fmt.Sprintf(format, width, n)}})
	}
	if from > to {
		slices.Reverse(choices)
	}
	return choices, true
}

// mergeLiterals joins neighbouring text, so that a ~ is seen with what follows it.
func mergeLiterals(parts []syntax.WordPart) []syntax.WordPart {
	var merged []syntax.WordPart
	var text strings.Builder
	flush := func() {
		if text.Len() > 0 {
			merged = append(merged, &syntax.Lit{Value: text.String()})
			text.Reset()
		}
	}
	for _, part := range parts {
		if literal, ok := part.(*syntax.Lit); ok {
			text.WriteString(literal.Value)
		} else {
			flush()
			merged = append(merged, part)
		}
	}
	flush()
	return merged
}

func (e *expander) tooManyBraceWords(count int) bool {
	if count > maxBraceWords {
		e.doubt(action.PastLimit + strconv.Itoa(maxBraceWords) + " words from braces")
	}
	return count > maxBraceWords
}
