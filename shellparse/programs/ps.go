package programs

import (
	"runtime"
	"slices"
	"strings"
)

// listProcesses looks for the flags that show environments: BSD's e, and -E on macOS. Linux reads
// -e as "every process", but falls back on BSD's meaning when the flags make no sense that way.
func listProcesses(c *Call) {
	var dashed string
	bsdStyle := false
	for args := c.Operands; len(args) > 0; args = args[1:] {
		text, known := args[0].shape()
		letters, hasDash := strings.CutPrefix(text, "-")
		switch {
		case !known:
			c.Opaque(args[0].Text + " is known only at run time, and could be any flag")
			continue
		case strings.Trim(text, digitBytes+",") == "":
			continue
		case strings.HasPrefix(text, "--"):
			if name, _, _ := strings.Cut(text, "="); !listed("--cols --forest --headers --no-header --no-headers --no-heading --pid --ppid --sort --width", name) {
				c.Opaque("the flag " + name + " is not known")
			} else if listed("--cols --pid --ppid --sort --width", text) && len(args) > 1 && !args[1].Splits {
				args = args[1:]
			}
			continue
		}
		// Only these take a value in every version; without the dash, u and the like are formats.
		valued := "oOpU"
		if hasDash {
			valued += "Cu"
		}
		if at := strings.IndexAny(letters, valued); at >= 0 {
			value := Word{Text: letters[at+1:]}
			if value.Text == "" && len(args) > 1 && !strings.HasPrefix(args[1].Text, "-") {
				value, args = args[1], args[1:]
			}
			c.checkProcessValue(letters[at], value)
			letters = letters[:at+1]
		}
		switch {
		case strings.Trim(letters, "aAcCdefFhHjlLmMoOprStTuUvwxy") != "" && !strings.Contains(letters, "E"):
			c.Opaque("the flags in " + text + " are not known")
		case strings.Contains(letters, "E") || !hasDash && strings.Contains(letters, "e"):
			c.showsEnvironment()
		case hasDash:
			dashed += letters
		default:
			bsdStyle = true
		}
	}
	if strings.Contains(dashed, "e") && (bsdStyle || !isPlainListing(dashed)) {
		c.showsEnvironment()
	}
}

// checkProcessValue checks the value of a flag of ps. macOS's -C takes none, but then refuses a name.
func (c *Call) checkProcessValue(flag byte, value Word) {
	isFormat := flag == 'o' || flag == 'O'
	switch {
	case isFormat && strings.Contains(value.Text, "env"), strings.Contains(value.Text, "e") && flag == 'u' && len(value.Text) < 4:
		c.showsEnvironment()
	case value.Unknown && value.Sample == "" && (value.Splits || flag != 'p'):
		c.Opaque(value.Text + " is known only at run time, and could be any flag")
	}
}

func isPlainListing(letters string) bool {
	if runtime.GOOS != "linux" && runtime.GOOS != "darwin" && runtime.GOOS != "windows" {
		return false // there -e always shows environments
	}
	return slices.ContainsFunc([]string{"AefHlw", "AeFHlw", "AefLlw", "AeHow", "AeLow"}, func(set string) bool { return strings.Trim(letters, set) == "" })
}
