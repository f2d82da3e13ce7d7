package programs

import (
	"slices"
	"strings"

	"automode/action"
)

// apply works out what the command does according to row.
func (c *Call) apply(row *Program, family family) {
	before := *c
	args := parse(row, c.Words[1:], false)
	if row.Setup == nil {
		c.spellSubcommandsFirst(args.subcommands)
	}
	c.applyParsed(args)
	if family == toolchain {
		c.settleTool(args, len(before.Effects))
	}
	if args.permuted && family == utility && !args.row().is(Permutes) && !args.row().neverApproved() && len(args.rows) == 1 {
		before.Behavior = Behavior{}
		before.applyParsed(parse(row, c.Words[1:], true))
		c.addOtherReading(before.Effects)
	}
}

// spellSubcommandsFirst shows rules "kubectl -n prod delete x" as "kubectl delete x -n prod".
func (c *Call) spellSubcommandsFirst(positions []int) {
	if len(positions) == 0 || positions[len(positions)-1] == len(positions)-1 {
		return
	}
	args, end := Texts(c.Words[1:]), positions[len(positions)-1]+1
	names, early := []string{c.Name}, []string{}
	for i, text := range args[:end] {
		if slices.Contains(positions, i) {
			names = append(names, text)
		} else {
			early = append(early, text)
		}
	}
	c.Spellings = append(c.Spellings, slices.Concat(names, args[end:], early))
}

// addOtherReading adds what BSD's version would do besides, which takes late flags for files. A
// file that is not there cannot be read, changed or removed, so such effects are left out.
func (c *Call) addOtherReading(effects []action.Effect) {
	type key struct {
		op         action.Op
		path, from string
	}
	seen := make(map[key]bool, len(c.Effects))
	for _, effect := range c.Effects {
		seen[key{effect.Op, effect.Path.Name, effect.From.Name}] = true
	}
	absent := func(path action.Path) bool {
		_, unknown := IsUnknownPath(path)
		return !unknown && path.Name != "" && !c.Disk.Resolve(c.Dir, path.Name).Exists
	}
	for _, effect := range effects {
		needsFile := slices.Contains([]action.Op{action.Read, action.Edit, action.Chmod, action.Delete}, effect.Op)
		switch {
		case seen[key{effect.Op, effect.Path.Name, effect.From.Name}], effect.Op == action.List:
		case (needsFile || strings.HasPrefix(effect.Path.Name, "-")) && absent(effect.Path):
		default:
			c.Add(effect)
		}
	}
}

func (c *Call) applyParsed(args *parser) {
	c.rows, c.Operands, c.Dashes = args.rows, args.operands, args.dashes
	row := args.row()
	if args.help {
		if top := args.rows[0]; top.Setup != nil && row != top {
			top.Setup(c) // the config that it checks may name a viewer for help
		}
		return
	}
	if args.unclear != "" && !row.neverApproved() {
		c.Opaque(args.unclear)
	}
	optionsOf := func(keep func(*Program) bool) []Option {
		return slices.DeleteFunc(slices.Clone(args.options), func(option Option) bool { return !keep(option.row) })
	}
	for _, option := range args.options {
		if option.chdir {
			c.Chdir(option.Value)
		}
	}
	for _, outer := range args.rows {
		if outer.Setup != nil {
			c.Options = optionsOf(func(owner *Program) bool { return owner == outer })
			outer.Setup(c)
		}
	}
	c.Options = optionsOf(args.inScope)

	use := row.Operands
	for _, option := range args.options {
		c.applyOption(option)
		if option.operands != 0 {
			use = option.operands
		}
	}
	if !c.reachesCommand(row) {
		return
	}
	if row.Op != "" {
		c.applyOp(row, use)
	}
	if row.Routine {
		c.RunsProject(c.Kind())
	}
	c.applyOperands(row, use)
	if row.Code != nil {
		row.Code(c)
	}
}

// readArguments is for the Code of a Raw row, which has set some words aside. It sorts the others
// into Options and Operands by the flags of row, and applies those flags. It reports whether one
// came after an operand.
func (c *Call) readArguments(row *Program, words []Word) (permuted bool) {
	args := parse(row, words, false)
	if args.unclear != "" {
		c.Opaque(args.unclear)
	}
	c.Options, c.Operands, c.Dashes = args.options, args.operands, args.dashes
	for _, option := range c.Options {
		c.applyOption(option)
	}
	return args.permuted
}

// reachesCommand reports whether the row stands for a command, and not just for its subcommands.
func (c *Call) reachesCommand(row *Program) bool {
	switch {
	case len(row.Sub) == 0 || row.Operands != 0 || row.Op != "" || row.Code != nil:
		return true
	case len(c.Operands) > 0:
		c.Opaque("the subcommand " + c.Operands[0].Text + " is not known")
	case row.Routine || row.is(Bare):
		return true
	default:
		c.Opaque("no subcommand is given")
	}
	return false
}

func (c *Call) applyOption(option Option) {
	switch {
	case option.op == "":
	case option.op == action.Opaque:
		c.Opaque(strings.TrimSpace(option.Name + " " + option.note))
	case !actsOnPath(option.op):
		c.Note(option.op, option.Value.Text, option.note)
	case option.HasValue:
		c.Touch(option.op, option.Value)
	default:
		c.TouchTree(option.op, &action.Tree{}, here())
	}
}

func (c *Call) applyOp(row *Program, use Operands) {
	switch {
	case actsOnPath(row.Op):
		c.TouchTree(row.Op, &action.Tree{}, here())
	case row.Op == action.Opaque:
		c.Opaque(row.Note)
	case use == Target:
		c.Note(row.Op, strings.Join(Texts(c.Operands), " "), row.Note)
	default:
		c.Note(row.Op, "", row.Note)
	}
}

func (c *Call) applyOperands(row *Program, use Operands) {
	if row.Max > 0 && (len(c.Operands) > row.Max || slices.ContainsFunc(c.Operands, splits)) {
		c.Opaque("it may have more operands than are understood")
	}
	skipped := c.Operands[:min(row.Skip, len(c.Operands))]
	operands := c.Operands[len(skipped):]
	if slices.ContainsFunc(skipped, splits) && !row.is(RunTimeWords) {
		c.Opaque("its operands are known only at run time")
	}
	switch use {
	case 0:
		if len(operands) > 0 && row.Code == nil && !row.neverApproved() {
			c.Opaque("the operand " + operands[0].Text + " is not understood")
		}
	case Text, Target:
	case Wrapped:
		c.Wrap(operands, nil)
	default:
		op := [...]action.Op{
			List: action.List, Read: action.Read, Edit: action.Edit, Append: action.Append, Replace: action.Replace,
			MakeDir: action.MakeDir, Delete: action.Delete, Run: action.Run,
		}[use]
		for _, operand := range operands {
			c.TouchTree(op, c.treeIf(row.is(Recurses), operand), operand)
		}
	}
}

// treeIf returns the whole tree if a program recurses and file may be a directory.
func (c *Call) treeIf(recurses bool, file Word) *action.Tree {
	if !recurses {
		return nil
	}
	return c.beneath(file, action.Tree{})
}

// beneath returns tree, unless file is known not to be a directory.
func (c *Call) beneath(file Word, tree action.Tree) *action.Tree {
	if path := c.Resolve(file); path.Exists && path.Known() && !path.IsDir {
		return nil
	}
	return &tree
}

func splits(word Word) bool { return word.Splits }
