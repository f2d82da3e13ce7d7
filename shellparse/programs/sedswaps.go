package programs

import (
	"strings"

	"automode/action"
)

// sedSwaps rewrites sed's substitutions in the syntax of package regexp, so that the code that they
// leave in a file can be looked at. Addresses and flags are left out.
func sedSwaps(substitutions action.Swaps, extended bool) *action.Swaps {
	var swaps action.Swaps
	for _, each := range substitutions {
		if each.Old != "" {
			swaps = append(swaps, action.Swap{Old: sedPattern(each.Old, extended), New: sedTemplate(each.New), Pattern: true})
		}
	}
	if len(swaps) == 0 {
		return nil
	}
	return &swaps
}

func sedPattern(text string, extended bool) string {
	var pattern strings.Builder
	for i := 0; i < len(text); i++ {
		escaped := text[i] == '\\' && i+1 < len(text)
		if escaped {
			i++
		}
		switch {
		case escaped && (text[i] == '<' || text[i] == '>'):
			pattern.WriteString(`\b`)
			continue
		case !extended && strings.IndexByte("(){}|+?", text[i]) >= 0:
			escaped = !escaped
		}
		if escaped {
			pattern.WriteByte('\\')
		}
		pattern.WriteByte(text[i])
	}
	return pattern.String()
}

func sedTemplate(text string) string {
	var template strings.Builder
	for i := 0; i < len(text); i++ {
		escaped := text[i] == '\\' && i+1 < len(text)
		if escaped {
			i++
		}
		switch c := text[i : i+1]; {
		case c == "&" && !escaped:
			template.WriteString("${0}")
		case c == "$":
			template.WriteString("$$")
		case escaped && isDigits(c):
			template.WriteString("${" + c + "}")
		case escaped && c == "n":
			template.WriteByte('\n')
		case escaped && c == "t":
			template.WriteByte('\t')
		default:
			template.WriteString(c)
		}
	}
	return template.String()
}
