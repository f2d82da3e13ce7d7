package programs

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// onlyText is the style of a program that touches no file, whatever its arguments.
const onlyText = AnyFlags | RunTimeWords | Permutes

// printerPrograms work on their arguments alone.
var printerPrograms = []Program{
	{Name: "echo", Style: Raw | NoHelp, Code: echo},
	{Name: "printf", Style: Raw, Code: printf},
	{Name: "true false : sleep yes expr factor numfmt cal ncal clear sync uuidgen", Style: Raw, Operands: Text},
	{Name: "test [", Style: Raw, Code: test},
	{Name: "pwd", Switches: "-L -P", Code: workingDirectory},
	{Name: "which type whereis whence where", Style: onlyText, Operands: Text},
	{Name: "basename", Style: onlyText, Operands: Text, Code: baseName},
	{Name: "dirname", Style: onlyText, Operands: Text, Code: dirName},
	{Name: "seq", Style: Raw, Code: sequence},
	{
		Name: "date gdate", Switches: "-j -R -u --rfc-email --universal --utc", Values: "-d -v --date --rfc-3339", Optional: "-I --iso-8601",
		Lists: "-r --reference", Reads: "-f --file", Code: date,
	},
	{Name: "tput", Values: "-T", Operands: Text},
	{Name: "bc", Switches: "-l -q -s", Operands: Read},
}

func unknown(word Word) bool { return word.Unknown }

// echo's flags and backslashes mean something else in each shell.
func echo(c *Call) {
	text := strings.Join(Texts(c.Operands), " ")
	flagLike := len(c.Operands) > 0 && strings.HasPrefix(text, "-") && strings.Trim(c.Operands[0].Text[1:], "neE") == ""
	if !slices.ContainsFunc(c.Operands, unknown) && !flagLike && !strings.Contains(text, `\`) {
		c.print(text + "\n")
	}
}

// test evaluates the word after -v, -R or -t, and a subscript in that can run a command.
func test(c *Call) {
	for i, word := range c.Operands {
		if word.Splits && word.Sample == "" {
			c.Opaque(word.Text + " is known only at run time, and could be any test")
		}
		if i+1 == len(c.Operands) || !word.Is("-v -R -t") && !word.MayBeFlag() {
			continue
		}
		next, known := c.Operands[i+1].shape()
		if !known || strings.ContainsAny(next, "[(=") && !listed("= == != (", next) {
			c.Opaque(c.Operands[i+1].Text + " may be evaluated as arithmetic")
		}
	}
}

// workingDirectory is certain only where no link lies on the way.
func workingDirectory(c *Call) {
	if len(c.Operands) == 0 && c.Dir != "" && c.Resolve(here()).Real == c.Dir {
		c.print(c.Dir + "\n")
	}
}

// plainOperands returns the arguments, if they are all known and none is empty or a flag.
func (c *Call) plainOperands() []string {
	if len(c.Operands) != len(c.Words)-1 || slices.ContainsFunc(c.Operands, func(word Word) bool { return word.Unknown || word.Text == "" }) {
		return nil
	}
	return Texts(c.Operands)
}

func baseName(c *Call) {
	args := c.plainOperands()
	if len(args) != 1 && len(args) != 2 {
		return
	}
	name := path.Base(args[0])
	if len(args) == 2 && name != args[1] {
		name = strings.TrimSuffix(name, args[1])
	}
	c.print(name + "\n")
}

func dirName(c *Call) {
	if args := c.plainOperands(); len(args) == 1 {
		c.print(parentOf(args[0]) + "\n")
	}
}

// parentOf is path.Dir without its cleaning, which is wrong where .. follows a link.
func parentOf(name string) string {
	dir, _ := path.Split(strings.TrimRight(name, "/"))
	switch trimmed := strings.TrimRight(dir, "/"); {
	case trimmed != "":
		return trimmed
	case strings.HasPrefix(name, "/"):
		return "/"
	default:
		return "."
	}
}

// maxSequence is the length past which seq's numbers are not listed.
const maxSequence = 10

func sequence(c *Call) {
	bounds := []int{1}
	for _, word := range c.Operands {
		text, _ := word.shape()
		number, err := strconv.Atoi(text)
		if err != nil || !isDigits(text) || number >= 1e6 { // BSD prints a million as 1e+06
			return
		}
		bounds = append(bounds, number)
	}
	if len(bounds) < 2 {
		return
	}
	first, last := bounds[len(bounds)-2], bounds[len(bounds)-1]
	if len(bounds) > 3 || first > last || last-first >= maxSequence || slices.ContainsFunc(c.Operands, unknown) {
		c.printNumber()
		c.Output.Splits = true
		return
	}
	var text strings.Builder
	for number := first; number <= last; number++ {
		text.WriteString(strconv.Itoa(number) + "\n")
	}
	c.print(text.String())
}

// date sets the clock if it has an operand that is no format, unless BSD's -j is given.
func date(c *Call) {
	for _, operand := range c.Operands {
		if !strings.HasPrefix(operand.start(), "+") && !c.Has("-j") {
			c.Opaque(operand.Text + " may set the clock")
		}
	}
	if len(c.Operands) == 1 && c.hasOnly("-u --utc") && !c.Operands[0].Unknown {
		if sample, ok := dateSample(strings.TrimPrefix(c.Operands[0].Text, "+")); ok {
			c.Output = &Word{Text: "$(date)", Unknown: true, Sample: sample}
		}
	}
}

// dateSample returns format with 1 for each of its fields, if those are all numbers.
func dateSample(format string) (string, bool) {
	var sample strings.Builder
	for i := 0; i < len(format); i++ {
		switch field := format[i:min(i+2, len(format))]; {
		case field == "%F":
			sample.WriteString("1-1-1")
			i++
		case listed("%d %H %I %j %m %M %s %S %y %Y", field):
			sample.WriteByte('1')
			i++
		case strings.ContainsRune("-_.:TZ", rune(format[i])):
			sample.WriteByte(format[i])
		default:
			return "", false
		}
	}
	return sample.String(), strings.HasPrefix(format, "%")
}
