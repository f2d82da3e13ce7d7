package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// readerPrograms show the contents of files.
var readerPrograms = []Program{
	{
		Name: "head ghead", Switches: "-q -v -z --quiet --silent --verbose --zero-terminated", Values: "-c -n --bytes --lines",
		Style: Counts, Operands: Read, Code: headOrTail,
	},
	{
		Name: "tail gtail", Switches: "-f -F -q -r -v -z --quiet --silent --verbose --retry --zero-terminated", Optional: "--follow",
		Values: "-b -c -n -s --bytes --lines --pid --sleep-interval", Style: Counts, Operands: Read, Code: headOrTail,
	},
	{
		Name: "cat gcat", Operands: Read, Code: catOutput,
		Switches: "-A -b -e -E -n -s -t -T -u -v --number --number-nonblank --show-all --show-ends --show-nonprinting --show-tabs --squeeze-blank",
	},
	{
		Name: "sort gsort", Writes: "-o --output", Operands: Read, Style: Permutes, Code: sortLines,
		Values: "-k -S -t --buffer-size --field-separator --key --parallel --sort", Optional: "--check",
		Switches: `-b -c -C -d -f -g -h -i -m -M -n -r -R -s -u -V -z --dictionary-order --general-numeric-sort --human-numeric-sort
			--ignore-case --ignore-leading-blanks --merge --month-sort --numeric-sort --random-sort --reverse --stable --unique
			--version-sort --zero-terminated`,
	},
	{
		Name: "uniq", Switches: "-c -d -D -i -u -z --count --ignore-case --repeated --unique --zero-terminated",
		Values: "-f -s -w --check-chars --skip-chars --skip-fields", Max: 2, Code: uniq,
	},
	{
		Name: "cut", Switches: "-n -s -w -z --complement --only-delimited --zero-terminated", Operands: Read,
		Values: "-b -c -d -f --bytes --characters --delimiter --fields --output-delimiter",
	},
	{Name: "nl", Switches: "-p", Values: "-b -d -f -h -i -l -n -s -v -w --body-numbering --number-format --number-separator --number-width", Operands: Read},
	{Name: "tr", Style: AnyFlags | RunTimeWords, Operands: Text},
	{Name: "tac", Switches: "-b -r --before --regex", Values: "-s --separator", Operands: Read},
	{Name: "rev", Operands: Read},
	{Name: "paste", Switches: "-s -z --serial", Values: "-d --delimiters", Operands: Read},
	{Name: "column", Switches: "-e -t -x -J -L --table", Values: "-c -N -o -R -s --separator --output-separator", Operands: Read},
	{Name: "comm", Switches: "-1 -2 -3 -i -z --check-order --nocheck-order --total", Values: "--output-delimiter", Operands: Read},
	{Name: "join", Switches: "-i -z --header --ignore-case --nocheck-order", Values: "-1 -2 -a -e -j -o -t -v", Operands: Read},
	{Name: "fold", Switches: "-b -s --bytes --spaces", Values: "-w --width", Style: Counts, Operands: Read},
	{Name: "fmt", Switches: "-c -s -u", Values: "-g -w --goal --width", Style: Counts, Operands: Read},
	{Name: "expand unexpand", Switches: "-a -i --all --initial", Values: "-t --tabs", Style: Counts, Operands: Read},
	{Name: "pr", Switches: "-a -d -m -t -T", Values: "-h -l -o -w -W", Optional: "-n -s", Style: Counts, Operands: Read},
	{Name: "col", Switches: "-b -f -h -p -x"},
	{Name: "tsort", Operands: Read},
	{Name: "shuf", Switches: "-r -z", Values: "-i -n --head-count --input-range", Writes: "-o --output", Operands: Read, Flags: []Flag{{Switches: "-e --echo", Operands: Text}}},
	{Name: "less more", Switches: "-F -i -N -r -R -S -X", Operands: Read, Code: pager},
	{
		Name: "bat batcat", Switches: "-A -n -p -P -u --no-pager --number --plain --show-all", Operands: Read,
		Values: "-H -l -r --color --decorations --highlight-line --language --line-range --style --tabs --theme --wrap", Choices: "--paging=never",
	},
	{
		Name: "diff colordiff", Style: Permutes, Code: diff, Optional: "--color --context --unified",
		Values: "-C -F -I -L -U -W -x --exclude --ignore-matching-lines --label --tabsize --width",
		Switches: `-a -b -B -c -d -e -E -i -N -p -q -r -s -t -T -u -w -y -Z -0 -1 -2 -3 -4 -5 -6 -7 -8 -9 --brief --expand-tabs --ignore-all-space
			--ignore-blank-lines --ignore-case --ignore-space-change --ignore-trailing-space --left-column --minimal --new-file
			--no-dereference --normal --recursive --report-identical-files --show-c-function --side-by-side --strip-trailing-cr
			--suppress-common-lines --text`,
	},
	{Name: "diff3", Switches: "-3 -a -A -e -E -m -T -x -X --merge", Values: "-L --label", Operands: Read},
	{Name: "cmp", Switches: "-b -l -s --print-bytes --quiet --silent --verbose", Values: "-i -n --bytes --ignore-initial", Operands: Read},
	{Name: "od", Switches: "-a -b -c -d -f -i -l -o -s -v -x", Values: "-A -j -N -t --address-radix --format --read-bytes --skip-bytes", Optional: "-w --width", Operands: Read},
	{Name: "hexdump hd", Switches: "-b -c -C -d -o -v -x", Values: "-e -n -s", Reads: "-f", Operands: Read},
	{Name: "xxd", Switches: "-a -b -C -d -e -E -i -p -plain -ps -r -u", Values: "-c -cols -g -l -len -o -s -seek", Style: FlagsFirst, Max: 2, Code: xxd},
	// BSD's -i names the input, which is then read here as an operand.
	{Name: "base64 base32", Switches: "-d -D -i --decode --ignore-garbage", Values: "-b -w --break --wrap", Writes: "-o --output", Operands: Read},
	{Name: "iconv", Switches: "-c -l -s --list", Values: "-f -t --from-code --to-code", Writes: "-o --output", Operands: Read},
	{Name: "zcat gzcat bzcat xzcat zstdcat lz4cat", Switches: "-f -q", Operands: Read},
	{Name: "strings", Switches: "-a -f -o --all", Values: "-e -n -t --bytes --encoding --radix", Style: Counts, Operands: Read, Code: refuseOptionFiles},
	{Name: "nm", Switches: "-a -A -C -D -g -j -l -m -n -p -r -S -u -U --defined-only --demangle --dynamic --size-sort --undefined-only", Operands: Read, Code: refuseOptionFiles},
	{
		Name: "objdump", Switches: "-C -d -D -f -h -l -p -r -R -s -t -T -w -x --demangle --no-show-raw-insn", Values: "-j -M --section --start-address --stop-address",
		Optional: "--disassemble", Operands: Read, Code: refuseOptionFiles,
	},
	{Name: "readelf", Switches: "-a -d -e -h -l -n -r -s -S -V -W --dyn-syms --wide", Values: "-p -x", Operands: Read, Code: refuseOptionFiles},
	{Name: "otool", Switches: "-D -f -h -l -L -t -v -V", Operands: Read, Code: refuseOptionFiles},
	{Name: "pdfinfo", Switches: "-box -isodates -meta", Values: "-f -l", Style: SingleDash, Operands: Read},
	{Name: "pdftotext", Switches: "-layout -nopgbrk -q -raw", Values: "-enc -f -l", Style: SingleDash, Max: 2, Code: pdfToText},
}

func headOrTail(c *Call) { c.keepsLinesWith("-n --lines " + countFlag) }

func sortLines(c *Call) { c.keepsLinesWith("-f -n -r -u -V") }

// keepsLinesWith is for a filter that leaves lines whole as long as it has only the given flags.
func (c *Call) keepsLinesWith(flags string) {
	if len(c.Operands) == 0 && c.hasOnly(flags) {
		c.passNames()
	}
}

func catOutput(c *Call) {
	if len(c.Operands) == 0 && len(c.Options) == 0 && c.Stdin.Known {
		c.print(c.Stdin.Text)
	}
}

func uniq(c *Call) {
	inputThenOutput(c)
	c.keepsLinesWith("-d -i -u")
}

// inputThenOutput reads the first operand and writes the second.
func inputThenOutput(c *Call) {
	if len(c.Operands) > 0 {
		c.Touch(action.Read, c.Operands[0])
		c.output(c.Operands[1:]...)
	}
}

// xxd looks only at the start of a flag, so in -ac 8 the 8 is its input and the next word its output.
func xxd(c *Call) {
	for _, word := range c.Words[1:] {
		if text := word.start(); len(text) > 2 && text[0] == '-' && !isDigits(text[2:]) && !word.Is("-plain -ps -cols -len -seek") {
			c.Opaque("it does not take flags in a bundle")
		}
	}
	inputThenOutput(c)
}

func pdfToText(c *Call) {
	inputThenOutput(c)
	if len(c.Operands) == 1 {
		c.Opaque("it chooses the name of its output")
	}
}

// diff compares the files in a directory even without -r.
func diff(c *Call) {
	for _, operand := range c.Operands {
		c.TouchTree(action.Read, c.beneath(operand, action.Tree{FollowLinks: true}), operand)
	}
}

func refuseOptionFiles(c *Call) { c.refuseStart("@", "names a file of further arguments") }

func pager(c *Call) { c.refuseStart("+", "is a command for the pager") }

// refuseStart makes the command opaque if an argument starts with start.
func (c *Call) refuseStart(start, why string) {
	if at := slices.IndexFunc(c.Words[1:], func(word Word) bool { return strings.HasPrefix(word.start(), start) }); at >= 0 {
		c.Opaque(c.Words[1+at].Text + " " + why)
	}
}
