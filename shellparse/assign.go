package shellparse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"automode/action"
	"automode/shellparse/programs"
)

// set assigns to a variable.
func (e *expander) set(name string, v value) { e.bind(variable{name: name, value: v.single()}) }

// bind gives a variable the value or elements in next, and judges what that does to programs.
func (e *expander) bind(next variable) {
	name, old := next.name, e.state.variable(next.name)
	if !isName(name) {
		e.doubt("the name " + name + " may have a subscript, which can run code")
		e.skim(name, e.state)
		return
	}
	if old.integer {
		e.requireNumber(next.value, "$"+name)
		next.value = number("$" + name)
	}
	steering := steers(name)
	next.value.mayVanish, next.value.Among = false, nil
	next.exported, next.pinned, next.integer = next.exported || old.exported || steering, next.pinned || old.pinned, old.integer
	harmless := name == "IFS" && e.nested && !next.value.Unknown && strings.Trim(next.value.Text, defaultSeparators) == "" ||
		name == "OPTIND" && next.value.isNumeric()
	if harmless {
		next.exported = false
	} else if next.exported && (next.isArray || !programs.InertVariable(name, next.value.Word)) {
		e.doubt(steeringDoubt(name))
	}
	bound := &next
	if old.pinned || old.isArray && !next.isArray {
		bound = old.join(bound)
	}
	if e.budget.allows(len(e.state.variables), maxVariables, "variables") {
		e.state = e.state.with(bound)
	}
}

// assign is name=value, name+=value, name[i]=value or name=(…).
func (e *expander) assign(a *syntax.Assign) { e.bind(e.assigned(a)) }

// assigned returns the variable as a would leave it.
func (e *expander) assigned(a *syntax.Assign) variable {
	name := a.Name.Value
	next := variable{name: name, value: unknown("$" + name)}
	anyElements := []value{unknownWords("${" + name + "[@]}")}
	switch {
	case a.Array != nil:
		next.isArray = true
		if old := e.state.variable(name); a.Append && old.isArray {
			next.elements = slices.Clone(old.elements)
		} else if a.Append {
			e.lookUp(name)
			next.elements = anyElements
		}
		for _, element := range a.Array.Elems {
			if element.Index != nil || element.Value == nil {
				e.arithmetic(element.Index)
				e.string(element.Value)
				next.elements = anyElements
			} else {
				next.elements = append(next.elements, e.words([]*syntax.Word{element.Value})...)
			}
		}
		e.budget.takeBytes(64 * len(next.elements))
	case a.Index != nil:
		e.arithmetic(a.Index)
		e.string(a.Value)
		next.isArray, next.elements = true, anyElements
	case a.Append:
		next.value = concat([]value{e.lookUp(name), e.assignedValue(a.Value)})
		e.budget.takeBytes(len(next.value.Text))
	default:
		next.value = e.assignedValue(a.Value)
	}
	return next
}

// assignedValue is string, except that a ~ or = after a colon may be expanded too.
func (e *expander) assignedValue(word *syntax.Word) value {
	v := e.string(word)
	if word != nil && slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		literal, ok := part.(*syntax.Lit)
		return ok && (strings.Contains(literal.Value, ":~") || strings.Contains(literal.Value, ":="))
	}) {
		return unknown(v.Text)
	}
	return v
}

// prefixes expands the assignments that come before program.
func (e *expander) prefixes(assigns []*syntax.Assign, program value) map[string]programs.Word {
	if len(assigns) == 0 {
		return nil
	}
	variables, before := map[string]programs.Word{}, e.state
	for _, assign := range assigns {
		next := e.assigned(assign)
		variables[next.name] = next.value.Word
		if old := e.state.variable(next.name); old.integer {
			e.requireNumber(next.value, "$"+next.name)
		}
		e.state = e.state.with(&next) // for the later ones to see
	}
	for name := range variables {
		e.state = e.state.with(before.variable(name))
	}
	judged := variables
	if _, splits := variables["IFS"]; splits && len(variables) == 1 && program.Is("read") && e.state.function("read") == nil {
		judged = nil
	}
	e.effects = append(e.effects, judgeEnvironment(judged)...)
	return variables
}

// declaration is export, local, declare, typeset or readonly.
func (e *expander) declaration(c *syntax.DeclClause) outcome {
	keyword := c.Variant.Value
	part := action.Part{Text: e.text(c), Words: []string{keyword}}
	for _, assign := range c.Assigns {
		e.assign(assign)
		e.doubt("an assignment before " + keyword + " is not followed")
	}
	flags, named := "", false
	// The values are all expanded before any is assigned.
	var declared []variable
	var bare []string
	for _, arg := range c.Args {
		switch {
		case arg.Name == nil:
			for _, word := range e.words([]*syntax.Word{arg.Value}) {
				part.Words = append(part.Words, word.Text)
				name, text, assigns := strings.Cut(word.start(), "=")
				switch {
				case !word.Unknown && len(name) > 1 && name[0] == '-':
					flags += word.Text[1:]
				case !word.Unknown && assigns && isName(name) && !strings.HasPrefix(text, "("):
					declared, named = append(declared, variable{name: name, value: known(text)}), true
				default:
					e.doubt(keyword + " " + word.Text + " is not followed")
					named = true
				}
			}
		case arg.Naked && arg.Index == nil:
			part.Words, bare, named = append(part.Words, arg.Name.Value), append(bare, arg.Name.Value), true
		default:
			next := e.assigned(arg)
			part.Words, declared, named = append(part.Words, next.name+"="+next.value.Text), append(declared, next), true
		}
	}
	if !named || strings.Contains(flags, "p") {
		e.showsEnvironment("shows environment variables")
	}
	e.declare(keyword, flags, declared, bare)
	part.Around = e.takeEffects()
	e.emit(part)
	return either(e.state)
}

func (e *expander) declare(keyword, flags string, declared []variable, bare []string) {
	if strings.Trim(flags, "-argxp") != "" || keyword == "nameref" {
		e.doubt(keyword + " -" + flags + " is not followed")
	}
	isLocal := listed("local declare typeset", keyword) && !strings.Contains(flags, "g")
	// Outside a function, bash refuses local and zsh takes it. Inside one, zsh's readonly is local too.
	unsure := keyword == "local" && !e.inFunction || e.inFunction && e.shells&zsh != 0 && (keyword == "readonly" || isLocal && strings.Contains(flags, "x"))
	for _, name := range bare {
		next := *e.state.variable(name)
		switch {
		case isLocal && e.inFunction && next.inherited && e.shells&dash == 0:
			next = variable{name: name, value: known("")}
		case isLocal || unsure:
			// Shells differ on whether it keeps its value, and zsh may print that.
			e.lookUp(name)
			e.stdout.spoil()
			next = *next.join(&variable{name: name, value: known("")})
		}
		declared = append(declared, next)
	}
	for _, next := range declared {
		old := e.state.variable(next.name)
		if strings.Contains(flags, "a") && !next.isArray || old.isArray && !next.isArray && keyword != "local" {
			if next.value != known("") {
				e.doubt("the shell reads the value of the array " + next.name + " again, which can run code")
			}
			next.isArray = true
		}
		if unsure {
			old = old.join(&next)
			next = *old
		}
		if (isLocal || unsure) && e.inFunction && !slices.ContainsFunc(e.state.shadowed, func(v *variable) bool { return v.name == next.name }) {
			e.state.shadowed = append(slices.Clip(e.state.shadowed), old)
		}
		next.exported = next.exported || keyword == "export" || strings.Contains(flags, "x")
		next.pinned = next.pinned || keyword == "readonly" || strings.Contains(flags, "r")
		e.bind(next)
	}
}
