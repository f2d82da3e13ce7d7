package shellparse

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// arithmetic evaluates an expression, which may be nil. Every operand must be a number: the shell
// takes any other value for an expression, and a subscript in that can run code.
func (e *expander) arithmetic(expression syntax.ArithmExpr) value {
	result := number("$((…))")
	switch x := expression.(type) {
	case nil:
	case *syntax.ParenArithm:
		return e.arithmetic(x.X)
	case *syntax.UnaryArithm:
		e.arithmetic(x.X)
		if x.Op == syntax.Inc || x.Op == syntax.Dec {
			e.store(x.X)
		}
	case *syntax.BinaryArithm:
		return e.binaryArithmetic(x)
	case *syntax.Word:
		return e.arithmeticOperand(x)
	default:
		e.doubt("the expression " + e.text(x) + " is not followed")
	}
	return result
}

func (e *expander) binaryArithmetic(x *syntax.BinaryArithm) value {
	result := number("$((…))")
	var left value
	if x.Op != syntax.Assgn {
		left = e.arithmetic(x.X)
	}
	before := e.state
	right := e.arithmetic(x.Y)
	switch operator := x.Op.String(); {
	case listed("&& || ? :", operator):
		e.state = before.join(e.state)
	case strings.HasSuffix(operator, "=") && !listed("== != <= >=", operator):
		e.store(x.X)
	case listed("+ - *", operator) && isSmall(left) && isSmall(right):
		a, _ := strconv.ParseInt(left.Text, 10, 64)
		b, _ := strconv.ParseInt(right.Text, 10, 64)
		return known(strconv.FormatInt([]int64{a + b, a - b, a * b}[strings.Index("+-*", operator)], 10))
	}
	return result
}

// isSmall reports whether v is a decimal number that cannot overflow a product. A leading 0 means octal to bash alone.
func isSmall(v value) bool {
	return !v.Unknown && isDigits(v.Text) && len(v.Text) < 10 && (v.Text[0] != '0' || v.Text == "0")
}

func (e *expander) arithmeticOperand(word *syntax.Word) value {
	source := e.text(word)
	if text := word.Lit(); text != "" && isDigits(text[:1]) {
		if operand := known(text); isSmall(operand) {
			return operand
		}
		return number(source)
	}
	var operand value
	if name := word.Lit(); isName(name) {
		operand = e.lookUp(name)
	} else {
		operand = e.string(word)
	}
	return e.requireNumber(operand, source)
}

// requireNumber refuses a value that arithmetic would evaluate further.
func (e *expander) requireNumber(operand value, source string) value {
	if operand.Sample != "" {
		operand.Sample = strings.TrimPrefix(operand.Sample, "10#")
	}
	if !operand.isNumeric() {
		e.doubt("arithmetic on " + source + ", which is not known to be a number, can run code")
		if !operand.Unknown {
			e.skim(operand.Text, e.state)
		}
	}
	if isSmall(operand) {
		return operand
	}
	return number(source)
}

// store makes the variable that target names hold a number.
func (e *expander) store(target syntax.ArithmExpr) {
	word, ok := target.(*syntax.Word)
	if !ok || !isName(word.Lit()) {
		e.doubt("the assignment to " + e.text(target) + " is not followed")
		return
	}
	// zsh makes a new variable an integer, so that later assignments to it are arithmetic too.
	name := word.Lit()
	old := e.state.variable(name)
	e.set(name, number("$"+name))
	if old.inherited && e.shells&zsh != 0 {
		integer := *e.state.variable(name)
		integer.integer = true
		e.state = e.state.with(&integer)
	}
}

func (e *expander) arithmeticCommand(c *syntax.ArithmCmd) outcome {
	if e.shells&dash != 0 {
		e.doubt("sh may take (( for two subshells")
	}
	e.arithmetic(c.X)
	return either(e.state)
}

func (e *expander) let(c *syntax.LetClause) outcome {
	// Its arguments are words first, so the shell would redirect, glob and split them.
	if strings.ContainsAny(e.text(c), "<>|&*?[(") {
		e.doubt("let is followed only for plain sums")
	}
	for _, expression := range c.Exprs {
		e.arithmetic(expression)
	}
	return either(e.state)
}

// testClause walks [[ … ]].
func (e *expander) testClause(c *syntax.TestClause) outcome {
	if e.shells&dash != 0 && strings.ContainsAny(e.text(c), "<>|&\n") {
		e.doubt("sh may not know [[, and take its operators for the shell's own")
	}
	before := e.state
	e.test(c.X)
	if !before.equal(e.state) {
		return either(before.join(e.state))
	}
	return either(before)
}

func (e *expander) test(expression syntax.TestExpr) {
	switch x := expression.(type) {
	case *syntax.Word:
		discreet := e.discreet
		e.discreet = true
		e.string(x)
		e.discreet = discreet
	case *syntax.ParenTest:
		e.test(x.X)
	case *syntax.UnaryTest:
		if word, ok := x.X.(*syntax.Word); ok && listed("-v -R", x.Op.String()) && !isName(word.Lit()) {
			e.doubt("the name that " + x.Op.String() + " tests may have a subscript, which can run code")
		}
		if x.Op == syntax.TsFdTerm {
			e.testNumber(x.X)
		} else {
			e.test(x.X)
		}
	case *syntax.BinaryTest:
		if listed("-eq -ne -lt -le -gt -ge", x.Op.String()) {
			e.testNumber(x.X)
			e.testNumber(x.Y)
		} else {
			e.test(x.X)
			e.test(x.Y)
		}
	}
}

func (e *expander) testNumber(operand syntax.TestExpr) {
	word, ok := operand.(*syntax.Word)
	switch {
	case !ok:
		e.doubt("the comparison of " + e.text(operand) + " is not followed")
		e.test(operand)
	case isName(word.Lit()):
		e.arithmeticOperand(word)
	default:
		e.requireNumber(e.string(word), e.text(word))
	}
}
