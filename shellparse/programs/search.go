package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// searchPrograms look for text in files, or for files by name.
var searchPrograms = []Program{
	{
		Name: "grep egrep fgrep ggrep rgrep zgrep", Style: Counts | Permutes, Code: grep, Reads: "-f --file", Optional: "--color --colour --context",
		Values: "-A -B -C -e -m --after-context --before-context --binary-files --exclude --exclude-dir --group-separator --include --label --max-count --regexp",
		Switches: `-a -b -c -E -F -G -h -H -i -I -l -L -n -o -P -q -r -R -s -T -U -v -w -x -z -Z --basic-regexp --byte-offset --count
			--dereference-recursive --extended-regexp --files-with-matches --files-without-match --fixed-strings --ignore-case
			--invert-match --line-buffered --line-number --line-regexp --no-filename --no-group-separator --no-messages --null
			--null-data --only-matching --perl-regexp --quiet --recursive --silent --text --with-filename --word-regexp`,
	},
	{
		Name: "rg", Style: Permutes, Code: ripgrep, Reads: "-f --file",
		Values: `-A -B -C -d -e -E -g -j -m -M -r -t -T --after-context --before-context --color --colors --context --context-separator
			--encoding --engine --field-match-separator --glob --iglob --max-columns --max-count --max-depth --max-filesize --maxdepth
			--regexp --replace --sort --sortr --threads --type --type-not`,
		Switches: `-. -0 -a -b -c -F -H -i -I -l -L -n -N -o -p -P -q -s -S -u -U -v -V -w -x -z --binary --byte-offset --case-sensitive
			--column --count --count-matches --crlf --files --files-with-matches --files-without-match --fixed-strings --follow
			--glob-case-insensitive --heading --hidden --ignore-case --include-zero --invert-match --json --line-buffered --line-number
			--line-regexp --max-columns-preview --multiline --multiline-dotall --no-config --no-filename --no-heading --no-ignore*
			--no-line-number --no-messages --no-unicode --null --one-file-system --only-matching --passthru --pcre2 --pretty --quiet
			--search-zip --smart-case --sort-files --stats --text --trim --type-list --unrestricted --vimgrep --with-filename --word-regexp`,
	},
	{
		Name: "ag", Style: Permutes, Code: silverSearcher, Values: "-G -m --depth --file-search-regex --ignore --ignore-dir --max-count", Optional: "-A -B -C",
		Switches: `-a -c -f -F -i -l -L -o -Q -s -S -t -u -U -v -w --column --count --files-with-matches --follow --hidden --ignore-case
			--literal --nocolor --nogroup --noheading --numbers --smart-case --vimgrep`,
	},
	{Name: "fd fdfind", Style: Raw, Code: fd},
}

// searched returns the files that a search is given after its pattern. here says that it may fall
// back on the working directory.
func (c *Call) searched(patternFlags string, here bool) []Word {
	files := c.Operands
	if !c.Has(patternFlags) && len(files) > 0 {
		if files[0].Splits {
			c.Opaque("its pattern is known only at run time")
		}
		files = files[1:]
	}
	if here && !slices.ContainsFunc(files, func(file Word) bool { return !file.Splits }) {
		return append(slices.Clone(files), Word{Text: "."})
	}
	return files
}

func grep(c *Call) {
	if c.Has("--context") && len(c.Values("--context")) == 0 {
		c.Opaque("GNU and BSD differ on whether --context takes the next word")
	}
	recurses := c.Name == "rgrep" || c.Has("-r -R --recursive --dereference-recursive")
	files := c.searched("-e -f --regexp --file", recurses)
	if !recurses {
		c.Touch(action.Read, files...)
		switch {
		case len(files) == 0 && c.hasOnly("-e -E -F -i -v -w -x"):
			c.passNames()
		case c.Has("-c") && c.hasOnly("-c -e -E -F -i -v -w -x") && (len(files) == 0 || len(files) == 1 && !files[0].Splits):
			c.printNumber()
		}
		return
	}
	tree := grepFilters(c.Options)
	tree.FollowLinks = c.Has("-R --dereference-recursive")
	for _, file := range files {
		c.TouchTree(action.Read, c.beneath(file, tree), file)
	}
	if c.Has("-l --files-with-matches") && !c.Has("-Z -z --null-data -c --count --color --colour") {
		c.printsNames(files, tree, c.Has("--null"))
	}
}

func (c *Call) printsNames(roots []Word, tree action.Tree, nul bool) {
	if c.Names = c.newFileSet(roots, tree); c.Names != nil {
		c.Names.Regular, c.Names.NUL = true, nul
	}
}

// grepFilters keeps the filters that surely hold. The last to match a file wins, and a file that
// none matches is read unless the first was an --include.
func grepFilters(options []Option) action.Tree {
	var tree action.Tree
	limited, first := false, true
	for _, option := range options {
		glob := option.Value
		switch option.Name {
		case "--include":
			limited = (limited || first) && !glob.Unknown
			if strings.HasPrefix(glob.Text, "*") { // BSD's stars match the directories too
				glob.Text = glob.Text[strings.LastIndexByte(glob.Text, '*'):]
			}
			tree.Include, tree.Exclude, first = append(tree.Include, glob.Text), nil, false
		case "--exclude":
			tree.Exclude, first = appendKnown(tree.Exclude, glob), false
		case "--exclude-dir":
			tree.SkipDirs = appendKnown(tree.SkipDirs, glob)
		}
	}
	if !limited {
		tree.Include = nil
	}
	return tree
}

func appendKnown(list []string, word Word) []string {
	if word.Unknown {
		return list
	}
	return append(list, word.Text)
}

// silverSearcher reads ignore files in a way of its own, so they are not relied on. Its -A, -B and
// -C take the next word if that is a number.
func silverSearcher(c *Call) {
	if c.Has("-A -B -C") && slices.ContainsFunc(c.Operands, func(word Word) bool { return isDigits(word.Text) }) {
		c.Touch(action.Read, c.Operands[0])
		c.Operands = append(c.Operands, here())
	}
	tree := action.Tree{SkipHidden: !c.Has("-u --hidden"), FollowLinks: c.Has("-f --follow")}
	for _, file := range c.searched("", !c.Stdin.Piped) {
		c.TouchTree(action.Read, c.beneath(file, tree), file)
	}
}
