package programs

import (
	"slices"
	"strings"
)

// printf can set variables: by -v, by %n, and in zsh by arithmetic in the argument of a number.
func printf(c *Call) {
	args := c.Operands
	if len(args) > 0 && args[0].Is("--") {
		args = args[1:]
	} else if len(args) > 0 && strings.HasPrefix(args[0].Text, "-v") {
		c.Opaque("-v sets a variable")
	}
	if len(args) == 0 {
		return
	}
	format, ok := args[0].shape()
	if !ok {
		c.Opaque("its format is known only at run time")
		return
	}
	numeric, ok := conversions(format)
	if !ok {
		c.Opaque("its format is not understood")
		return
	}
	values := args[1:]
	if slices.Contains(numeric, true) {
		for i, value := range values {
			if text, _ := value.shape(); value.Splits || numeric[i%len(numeric)] && (strings.Trim(text, "0123456789.+-") != "" || value.Unknown && text == "") {
				c.Opaque(value.Text + " may be evaluated as arithmetic")
			}
		}
	}
	if !slices.ContainsFunc(args, unknown) {
		if text, ok := formatStrings(format, Texts(values)); ok {
			c.print(text)
		}
	}
}

// conversions says, for each argument that one pass over format takes, whether it is a number.
func conversions(format string) (numeric []bool, ok bool) {
	for rest := format; ; rest = rest[1:] {
		var found bool
		if _, rest, found = strings.Cut(rest, "%"); !found {
			return numeric, true
		}
		width := rest
		if rest = strings.TrimLeft(rest, "-+ #'0123456789.*"); rest == "" {
			return nil, false
		}
		width = width[:len(width)-len(rest)]
		for range strings.Count(width, "*") {
			numeric = append(numeric, true)
		}
		switch {
		case rest[0] == '%' && width == "":
		case strings.ContainsRune("sbcq", rune(rest[0])):
			numeric = append(numeric, false)
		case strings.ContainsRune("diouxXeEfFgG", rune(rest[0])):
			numeric = append(numeric, true)
		default:
			return nil, false
		}
	}
}

// formatStrings does what printf does, for a format with nothing but %s and the plainest escapes.
func formatStrings(format string, values []string) (string, bool) {
	var text strings.Builder
	for {
		before := len(values)
		for i := 0; i < len(format); i++ {
			if format[i] != '%' && format[i] != '\\' {
				text.WriteByte(format[i])
				continue
			}
			switch pair := format[i:min(i+2, len(format))]; pair {
			case "%s":
				if len(values) > 0 {
					text.WriteString(values[0])
					values = values[1:]
				}
			case `\n`:
				text.WriteByte('\n')
			case `\t`:
				text.WriteByte('\t')
			case "%%", `\\`:
				text.WriteByte(pair[0])
			default:
				return "", false
			}
			i++
		}
		if text.Len() > maxOutput {
			return "", false
		}
		if len(values) == 0 || len(values) == before {
			return text.String(), !strings.HasPrefix(format, "-")
		}
	}
}

// maxOutput is the size past which a command's output is not worked out.
const maxOutput = 1 << 20
