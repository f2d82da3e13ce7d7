package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// languagePrograms take a program in a language of their own.
var languagePrograms = []Program{
	{Name: "sed gsed", Style: Raw, Code: sed},
	{Name: "find gfind", Style: Raw, Code: findFiles},
	{Name: "awk gawk mawk nawk", Values: "-f -F -v --assign --field-separator --file", Style: FlagsFirst, Code: awk},
	{
		Name: "jq gojq jaq", Values: "--indent", Pairs: "--arg --argjson --rawfile --slurpfile", Style: Permutes, Code: jq,
		Switches: `-a -c -C -e -f -j -M -n -r -R -s -S --args --ascii-output --color-output --compact-output --exit-status --from-file
			--join-output --jsonargs --monochrome-output --null-input --raw-input --raw-output --raw-output0 --seq --slurp --sort-keys
			--stream --tab --unbuffered`,
	},
	{
		Name: "yq", Values: "-I -o -p --indent --input-format --output-format", Style: Permutes, Code: yq,
		Switches: "-C -e -i -M -n -N -P -r -y -Y --exit-status --in-place --inplace --no-colors --no-doc --null-input --prettyPrint",
	},
	{Name: "xmllint", Switches: "--format --html --noblanks --nonet --noout --recover", Values: "--xpath", Style: Permutes, Operands: Read, Code: xmllint},
}

// reach is what a program in one of these languages does beyond its input and output.
type reach struct {
	files []fileUse
	// environment says that it can show environment variables.
	environment bool
	// swaps are sed's substitutions.
	swaps action.Swaps
	// unclear says why it may do anything.
	unclear string
}

type fileUse struct {
	op   action.Op
	name string
}

func (r *reach) doubt(why string) {
	if r.unclear == "" {
		r.unclear = why
	}
}

// programText returns the program in word or, where only numbers in it are unknown, one of its form.
func (c *Call) programText(word Word) string {
	text, ok := word.shape()
	if !ok {
		c.Opaque("its program is known only at run time")
		return ""
	}
	return text
}

// programFile returns the program in the file that word names.
func (c *Call) programFile(word Word) string {
	c.Touch(action.Read, word)
	text, ok := c.scriptText(c.Resolve(word))
	if !ok || word.Is("-") {
		c.Opaque("the program in " + word.Text + " cannot be read now")
		return ""
	}
	return text
}

// addReach records what the program in sources does.
func (c *Call) addReach(r reach, sources []Word) {
	for _, file := range r.files {
		sampled := strings.Contains(file.name, "1") && slices.ContainsFunc(sources, unknown)
		c.Touch(file.op, Word{Text: file.name, Unknown: sampled})
	}
	if r.environment {
		c.showsEnvironment()
	}
	if r.unclear != "" {
		c.Opaque(r.unclear)
	}
}

// xmllint fetches an operand that is a URL.
func xmllint(c *Call) {
	for _, operand := range c.Operands {
		if strings.ContainsAny(operand.Text, ":%") {
			c.Opaque(operand.Text + " may be a URL")
		}
	}
}
