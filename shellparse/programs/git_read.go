package programs

import (
	"path"
	"slices"
	"strings"

	"automode/action"
)

func gitStatus(c *Call) {
	if c.Has("-v --verbose") {
		gitReadsTree(c, gitTop(c))
	}
}

func gitDiff(c *Call) {
	repo := gitRepository(c)
	// Git compares any two files on disk as soon as one of them is outside the work tree.
	outside := func(operand Word) bool {
		file := c.Resolve(operand)
		return !operand.Unknown && (!action.Within(file.Real, repo.WorkTree) || !action.Within(file.Given, repo.WorkTree))
	}
	isOtherCommit := func(operand Word) bool { return !operand.Is("HEAD") && !c.Resolve(operand).Exists }
	switch {
	case !gitShowsLines(c, true):
	case c.Has("--no-index") || repo == nil || len(c.Operands) > 1 && slices.ContainsFunc(c.Operands, outside):
		for _, operand := range c.Operands {
			c.TouchTree(action.Read, c.treeIf(true, operand), operand)
		}
	default:
		for _, dir := range gitReads(c, c.Operands, c.Dashes, gitTop(c)) {
			if !c.Has("--cached --staged") {
				gitReadsSecrets(c, dir, false)
			}
			if c.Has("--cached --staged") || slices.ContainsFunc(c.beforeDashes(), isOtherCommit) {
				gitReadsHistory(c, dir)
			}
		}
	}
}

func gitLog(c *Call) {
	lines := c.Values("-L")
	for _, line := range lines {
		if file := line.Text[strings.LastIndexByte(line.Text, ':')+1:]; line.Unknown {
			c.Touch(action.Read, line)
		} else {
			c.Touch(action.Read, Word{Text: file})
		}
	}
	if gitShowsLines(c, false) && len(lines) == 0 {
		gitReadsHistory(c, gitReads(c, c.Operands, c.Dashes, gitTop(c))...)
	}
}

func gitShow(c *Call) {
	if gitShowsLines(c, true) {
		gitReadsHistory(c, gitReads(c, c.Operands, c.Dashes, gitTop(c))...)
		return
	}
	// A file is printed whole, whatever the flags say about patches.
	for i, operand := range c.Operands {
		if file, named := gitObjectPath(c, operand); named && (c.Dashes < 0 || i < c.Dashes) {
			c.Touch(action.Read, file)
		}
	}
}

func gitStashShow(c *Call) {
	if gitShowsLines(c, false) {
		// A stash holds work that was never committed, and perhaps files that were never added.
		c.TouchTree(action.Read, gitSearchTree(), gitTop(c))
	}
}

func gitBlame(c *Call) {
	for _, operand := range c.Operands {
		c.Touch(action.Read, operand)
	}
}

func gitCatFile(c *Call) {
	if n := len(c.Operands); n > 0 && !c.Has("-e -s -t") {
		gitReadsHistory(c, gitReads(c, c.Operands[n-1:], -1, gitTop(c))...)
	}
}

// gitShowsLines reports whether a command of the diff family prints lines of files.
func gitShowsLines(c *Call, byDefault bool) bool {
	return c.Has(gitPatches) || byDefault && !c.Has(gitSummaries)
}

// gitReads records what revisions, objects and pathspecs take in, which is all of whole if they name
// no file. It returns the directories among that.
func gitReads(c *Call, operands []Word, dashes int, whole Word) (dirs []Word) {
	limited, revisions := false, false
	for i, operand := range operands {
		mayBeRevision := dashes < 0 || i < dashes
		if file, named := gitObjectPath(c, operand); named && mayBeRevision {
			if c.Resolve(file).IsDir {
				gitReadsTree(c, file)
			} else {
				c.Touch(action.Read, file)
			}
			continue
		}
		scope, exact := gitPathspec(c, operand)
		file := c.Resolve(scope)
		switch {
		case mayBeRevision && (dashes >= 0 || operand.Unknown || !file.Exists && !file.Protection.Has(action.Secret)):
			revisions = true
		case exact && !file.IsDir:
			c.Touch(action.Read, scope)
			limited = true
		default:
			if !exact && !strings.HasPrefix(operand.Text, ":") {
				c.Touch(action.Read, operand) // the glob itself may spell a secret, as *.pem does
			}
			dirs, limited = append(dirs, scope), true
		}
	}
	if !limited && (revisions || len(operands) == 0) || c.Has("--full-diff") {
		dirs = []Word{whole}
	}
	for _, dir := range dirs {
		gitReadsTree(c, dir)
	}
	return dirs
}

// gitReadsHistory records a read of the secret files that commits in dirs may hold.
func gitReadsHistory(c *Call, dirs ...Word) {
	for _, dir := range dirs {
		c.Touch(action.Read, Literal(c.Project.TrackedSecrets(c.Resolve(dir))...)...)
	}
}

// gitReadsTree records a read of the tracked files in dir. In the workspace, the caller names the
// secret ones among them.
func gitReadsTree(c *Call, dir Word) {
	tree := &action.Tree{Tracked: true}
	if c.Resolve(dir).Area != action.Workspace {
		tree = gitSearchTree()
	}
	c.TouchTree(action.Read, tree, dir)
}

func gitSearchTree() *action.Tree { return &action.Tree{SkipIgnored: true, SkipDirs: []string{".git"}} }

// gitReadsSecrets records a read of the secret files in dir whose text git does not have yet.
func gitReadsSecrets(c *Call, dir Word, untrackedToo bool) {
	for _, file := range c.Project.UnstagedSecrets(c.Resolve(dir), untrackedToo) {
		c.Touch(action.Read, Word{Text: file})
	}
}

// gitObjectPath returns the file that an operand such as HEAD~2:src/app.js or :0:./app.js names.
func gitObjectPath(c *Call, operand Word) (file Word, named bool) {
	text, shaped := operand.shape()
	if !shaped {
		return operand, true
	}
	if len(text) > 1 && text[0] == ':' && strings.ContainsRune("(!^/", rune(text[1])) {
		return Word{}, false
	}
	if len(text) > 2 && text[0] == ':' && text[2] == ':' && isDigits(text[1:2]) {
		text = text[2:]
	}
	depth := 0
	for i := range len(text) {
		switch {
		case text[i] == '{':
			depth++
		case text[i] == '}' && depth > 0:
			depth--
		case text[i] == ':' && depth == 0:
			name := text[i+1:]
			if !strings.HasSuffix(operand.Text, text[i:]) {
				return operand, true
			}
			if !strings.HasPrefix(name, "./") && !strings.HasPrefix(name, "../") {
				name = gitTop(c).Text + "/" + name
			}
			return Word{Text: name}, true
		}
	}
	return Word{}, false
}

// gitPathspec returns the file or directory that holds all that a pathspec matches, and whether the
// pathspec is just its name.
func gitPathspec(c *Call, spec Word) (scope Word, exact bool) {
	wildcard := strings.IndexAny(spec.Text, `*?[\`)
	switch {
	case spec.Unknown:
		return spec, true
	case strings.HasPrefix(spec.Text, ":"):
		return gitTop(c), false
	case wildcard >= 0:
		return Word{Text: path.Dir(spec.Text[:wildcard] + "x")}, false
	default:
		return spec, true
	}
}

// gitHash stands for the name of an object, which is never an option and holds no blank.
func gitHash(c *Call) *Word {
	return &Word{Text: "$(" + strings.Join(Texts(c.Words), " ") + ")", Unknown: true, Sample: "1"}
}

func gitMergeBase(c *Call) {
	if len(c.Words) == len(c.Operands)+2 && !slices.ContainsFunc(c.Operands, Word.MayBeFlag) {
		c.Output = gitHash(c)
	}
}

func gitRevParse(c *Call) {
	args := c.Words[slices.IndexFunc(c.Words, func(word Word) bool { return word.Is("rev-parse") })+1:]
	switch repo := gitRepository(c); {
	case len(args) == 1 && args[0].Is("--show-toplevel") && repo != nil && repo.WorkTree != "":
		c.Output = &Word{Text: repo.WorkTree + "\n"}
	case len(args) == 1 && args[0].Is("HEAD"), len(args) == 2 && args[0].Is("--short") && args[1].Is("HEAD"):
		c.Output = gitHash(c)
	default:
		gitPrintsName(c)
	}
}

// gitExport records that the tracked files are copied out.
func gitExport(c *Call) {
	gitReadsTree(c, gitTop(c))
	gitReadsHistory(c, gitTop(c))
}

func gitFormatPatch(c *Call) {
	gitExport(c)
	if dir, given := c.Value("-o --output-directory"); given {
		c.TouchTree(action.Replace, &action.Tree{}, dir)
	} else if !c.Has("--stdout") {
		c.TouchTree(action.Replace, &action.Tree{}, here())
	}
}
