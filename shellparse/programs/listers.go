package programs

import (
	"strings"

	"automode/action"
)

// onlyNames is the style of a program that no flag can make do more than show names or counts.
const onlyNames = AnyFlags | RunTimeWords | Permutes

// listerPrograms show facts about files, but not their contents.
var listerPrograms = []Program{
	{Name: "ls gls dir vdir", Style: onlyNames, Operands: List},
	{
		Name: "wc gwc", Switches: "-c -l -L -m -w --bytes --chars --lines --max-line-length --words", Values: "--total",
		Style: RunTimeWords | Permutes, Operands: List, Code: wordCount,
	},
	{Name: "stat gstat", Values: "-c --format --printf", Style: onlyNames, Operands: List},
	{
		Name: "du gdu", Style: RunTimeWords | Permutes, Operands: List, Values: "-B -d -I -t --block-size --exclude --max-depth --threshold", Optional: "--time",
		Switches: `-0 -a -A -b -c -g -h -H -k -l -L -m -P -s -S -x --all --apparent-size --bytes --human-readable --inodes --one-file-system
			--si --summarize --total`,
	},
	{Name: "df", Style: onlyNames, Operands: List},
	{Name: "readlink greadlink", Style: onlyNames, Operands: List},
	{Name: "realpath grealpath", Style: onlyNames, Operands: List, Code: realPath},
	{Name: "file", Switches: "-b -h -i -I -k -L -N -z --brief --dereference --mime --mime-encoding --mime-type", Operands: List},
	{
		Name: "md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum shasum cksum sum", Style: RunTimeWords | Permutes, Operands: List,
		Switches: "-b -t -z --binary --ignore-missing --quiet --status --strict --tag --text", Values: "-a --algorithm",
		Flags: []Flag{{Switches: "-c --check", Operands: Read}},
	},
	{Name: "md5", Switches: "-q -r", Values: "-s", Operands: List},
	{
		Name: "tree", Values: "-I -L -P --charset --filelimit --sort", Writes: "-o", Style: Permutes, Operands: List, Code: tree,
		Switches: `-a -A -c -C -d -D -f -F -g -h -i -J -l -n -N -p -q -Q -r -s -S -t -u -U -v -x -X --dirsfirst --du --filesfirst --gitignore
			--ignore-case --matchdirs --noreport --prune --si`,
	},
	{
		Name: "eza exa lsd", Values: "-I -L -s --depth --ignore-glob --level --sort", Optional: "--color --icons", Style: Permutes, Operands: List,
		Switches: "-1 -a -A -d -D -f -F -h -l -r -R -T --all --git-ignore --group-directories-first --long --only-dirs --recurse --tree",
	},
	{Name: "namei", Switches: "-l -m -o -v -x", Operands: List},
	{Name: "getfacl lsattr", Switches: "-a -d -p -R", Operands: List},
	{Name: "tokei", Switches: "-C -f --compact --files --hidden --no-ignore", Values: "-e -o -s -t --exclude --output --sort --type --types", Style: Permutes, Operands: List},
	{Name: "cloc", Switches: "--by-file --csv --json --md --quiet", Values: "--exclude-dir --exclude-ext --exclude-lang --include-lang", Style: Permutes, Operands: List},
	{Name: "locate plocate", Switches: "-0 -b -c -e -i --regex", Values: "-l -n -r --limit", Operands: Text},
	{Name: "mdfind", Switches: "-0 -count", Values: "-name", Lists: "-onlyin", Style: SingleDash, Operands: Text},
}

func wordCount(c *Call) {
	if len(c.Operands) == 0 && len(c.Options) == 1 && !c.Has("--total") {
		c.printNumber()
	}
}

// realPath prints nothing for a missing file on BSD, so only an existing one is certain.
func realPath(c *Call) {
	if len(c.Words) == 2 && len(c.Operands) == 1 {
		if path := c.Resolve(c.Operands[0]); path.Known() && path.Exists && path.Area != action.Stream {
			c.print(path.Real + "\n")
		}
	}
}

// tree gives each flag of a bundle the next word for its value, where getopt takes the bundle's rest.
func tree(c *Call) {
	for _, word := range c.Words[1:] {
		if text := word.start(); len(text) > 2 && text[0] == '-' && text[1] != '-' && strings.ContainsAny(text[:len(text)-1], "ILPo") && !isDigits(text[2:]) {
			c.Opaque("the flags in " + word.Text + " are not understood")
		}
	}
}
