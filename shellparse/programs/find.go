package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// The primaries of find that only choose files, by the number of words that they take.
const (
	findOptions = "-d -daystart -depth -ignore_readdir_race -mount -noleaf -nowarn -prune -quit -true -warn -xdev"
	findTests   = "-empty -executable -false -nogroup -nouser -readable -writable"
	findValued  = `-amin -anewer -atime -Bmin -Btime -cmin -cnewer -ctime -fstype -gid -group -ilname -inum -ipath -iregex -iwholename -links
		-lname -mmin -mtime -newer -newerat -newerct -newermt -perm -regex -samefile -size -uid -used -user`
	findValuedOptions = "-maxdepth -mindepth -regextype -xtype"
)

// maxFindDepth is the nesting past which an expression is not followed.
const maxFindDepth = 50

// finder reads find's expression, and works out which files reach each action.
type finder struct {
	*Call
	rest    []Word
	roots   []Word
	follows bool
	depth   int
	// printed holds the files that -print and -print0 reach. acts says that there is any action, and
	// garbles that something other than names is printed.
	printed       []matches
	nul           bool
	acts, garbles bool
}

func findFiles(c *Call) {
	f := &finder{Call: c, rest: c.Operands}
	f.follows = slices.ContainsFunc(f.rest, func(word Word) bool { return word.Is("-H -L -follow") })
	for f.accept("-E -H -L -P -s -x -X") {
	}
	for len(f.rest) > 0 && !strings.HasPrefix(f.rest[0].start(), "-") && !f.rest[0].Is("( !") {
		root := f.take()
		if root.MayBeFlag() || root.Unknown && root.Among == nil && strings.Trim(root.start(), "(!") == "" {
			c.Opaque(root.Text + " is known only at run time, and could be any action")
		}
		f.roots = append(f.roots, root)
	}
	if len(f.roots) == 0 {
		f.roots = []Word{here()}
	}
	c.TouchTree(action.List, &action.Tree{}, f.roots...)

	var all matches
	if len(f.rest) > 0 {
		all, _ = f.alternatives(all)
	}
	if len(f.rest) > 0 {
		c.Opaque(f.rest[0].Text + " is not understood")
	}
	if !f.acts {
		f.printed = []matches{all}
	}
	if len(f.printed) == 1 && !f.garbles {
		if c.Names = f.set(f.printed[0]); c.Names != nil {
			c.Names.NUL = f.nul
		}
	}
}

func (f *finder) accept(list string) bool {
	found := len(f.rest) > 0 && f.rest[0].Is(list)
	if found {
		f.rest = f.rest[1:]
	}
	return found
}

func (f *finder) take() Word {
	if len(f.rest) == 0 {
		f.Opaque("its expression is cut short")
		return Word{}
	}
	word := f.rest[0]
	f.rest = f.rest[1:]
	return word
}

func (f *finder) value() Word {
	word := f.take()
	if word.Splits {
		f.Opaque(word.Text + " is known only at run time, and could be any action")
	}
	return word
}

// alternatives and the methods below it take the files that reach an expression, and return those
// for which it may be true and those for which it may be false.
func (f *finder) alternatives(in matches) (yes, no matches) {
	yes, no = f.conjunction(in)
	for f.accept("-o -or") {
		var more matches
		more, no = f.conjunction(no)
		yes = yes.union(more)
	}
	return yes, no
}

func (f *finder) conjunction(in matches) (yes, no matches) {
	yes, no = f.term(in)
	for len(f.rest) > 0 && !f.rest[0].Is("-o -or )") {
		f.accept("-a -and")
		var more matches
		yes, more = f.term(yes)
		no = no.union(more)
	}
	return yes, no
}

func (f *finder) term(in matches) (yes, no matches) {
	f.depth++
	defer func() { f.depth-- }()
	switch {
	case f.depth > maxFindDepth:
		f.Opaque("its expression is nested too deeply")
		f.rest = nil
		return in, in
	case f.accept("! -not"):
		no, yes = f.term(in)
	case f.accept("("):
		if yes, no = f.alternatives(in); !f.accept(")") {
			f.Opaque("a parenthesis is not closed")
		}
	default:
		return f.primary(f.take(), in)
	}
	return yes, no
}

func (f *finder) primary(word Word, in matches) (yes, no matches) {
	yes, no = in, in
	switch {
	case word.Is("-name -iname"):
		return in.named(f.value())
	case word.Is("-path -wholename"):
		return in.onPath(f.value())
	case word.Is("-type"):
		yes.regular = f.value().Is("f") || yes.regular
	case word.Is(findValued):
		f.value()
		yes.narrowed = true
	case word.Is(findTests):
		yes.narrowed = true
	case word.Is(findValuedOptions):
		f.value()
	case word.Is("-depth") && len(f.rest) > 0 && isDigits(strings.TrimLeft(f.rest[0].Text, "+-")):
		f.value() // BSD's test, not the option
	case !word.Is(findOptions + " -follow"):
		f.action(word, in)
	}
	return yes, no
}

func (f *finder) action(word Word, in matches) {
	f.acts = true
	switch {
	case word.Is("-print -print0"):
		f.printed, f.nul = append(f.printed, in), word.Is("-print0")
		return
	case word.Is("-ls"):
	case word.Is("-printf"):
		f.value()
	case word.Is("-fls -fprint -fprint0 -fprintf"):
		if f.Touch(action.Replace, f.value()); word.Is("-fprintf") {
			f.value()
		}
	case word.Is("-delete"):
		if tree := in.tree(); f.follows {
			f.Touch(action.Delete, Word{Text: "what it finds through links", Unknown: true})
		} else {
			f.TouchTree(action.Delete, &tree, f.roots...)
		}
	case word.Is("-exec -ok"):
		f.execute(f.set(in), f.Dir)
	case word.Is("-execdir -okdir"):
		f.execute(nil, "")
	default:
		f.Opaque(word.Text + " is not understood")
	}
	f.garbles = true
}

func (f *finder) execute(set *FileSet, dir string) {
	var command []Word
	for len(f.rest) > 0 && !f.accept(";") {
		word := f.take()
		if word.Is("{}") && f.accept("+") {
			command = append(command, set.word("{}", true))
			break
		}
		if word.Unknown && (word.Splits || strings.Trim(word.start(), ";+{}") == "") {
			f.Opaque(word.Text + " is known only at run time, and could end the command")
		}
		command = append(command, substitute(word, "{}", set))
	}
	if len(command) > 0 {
		f.Commands = append(f.Commands, Command{Words: command, Dir: dir})
	}
}

func (f *finder) set(files matches) *FileSet {
	tree := files.tree()
	tree.FollowLinks = f.follows
	set := f.newFileSet(f.roots, tree)
	if set != nil {
		set.Regular, set.Prefixed = files.regular, true
	}
	return set
}
