package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// fdFlags are those that come before fd's command.
var fdFlags = Program{
	Name: "fd", Style: Permutes,
	Values: `-c -d -e -E -j -S -t --changed-before --changed-within --color --exact-depth --exclude --extension --max-depth --max-results
		--min-depth --size --threads --type`,
	Switches: `-0 -1 -a -F -g -H -i -I -l -L -p -q -s -u --absolute-path --case-sensitive --fixed-strings --follow --full-path --glob --hidden
		--ignore-case --list-details --no-ignore --no-ignore-vcs --print0 --prune --quiet --regex --strip-cwd-prefix --unrestricted`,
}

func fd(c *Call) {
	args, command := c.Operands, []Word(nil)
	if at := slices.IndexFunc(args, func(word Word) bool { return word.Is("-x --exec -X --exec-batch") }); at >= 0 {
		args, command = args[:at], slices.Clone(args[at+1:])
	}
	c.readArguments(&fdFlags, args)
	roots := c.searched("", true)
	c.TouchTree(action.List, &action.Tree{}, roots...)

	tree := action.Tree{SkipHidden: !c.Has("-H -u --hidden --unrestricted"), FollowLinks: c.Has("-L --follow")}
	if slices.ContainsFunc(roots, c.overridesIgnores) {
		tree.SkipHidden = false
	}
	if extensions := c.Values("-e --extension"); !slices.ContainsFunc(extensions, unknown) {
		for _, extension := range extensions {
			tree.Include = append(tree.Include, "*."+strings.TrimLeft(extension.Text, "."))
		}
	}
	set := c.newFileSet(roots, tree)
	if len(command) == 0 {
		if set != nil && !c.Has("-l --list-details -c --color") {
			set.NUL, c.Names = c.Has("-0 --print0"), set
		}
		return
	}
	placed := false
	for i, word := range command {
		switch {
		case word.Is(";") || word.Unknown:
			c.Opaque("where its command ends is not understood")
		case word.Is("{}"):
			command[i], placed = set.word("{}", true), true
		case strings.Contains(word.Text, "{"):
			command[i] = Word{Text: word.Text, Unknown: true, Splits: true}
		}
	}
	if !placed {
		command = append(command, set.word("{}", true))
	}
	c.Commands = append(c.Commands, Command{Words: command, Dir: c.Dir})
}
