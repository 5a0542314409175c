package scan

import (
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

// notationInDoubt names a piece of a link that documents also use in another sense, or returns "".
func (c *claim) notationInDoubt(both *expr.Expr) string {
	has := func(o expr.Op) bool { return both.Any(func(e *expr.Expr) bool { return e.Op() == o }) }
	left, prose := c.sides[0], c.Before+" "+c.After
	letter := func(e *expr.Expr) bool { return e.Op() == expr.OpSymbol || e.Op() == expr.OpE || e.Op() == expr.OpPi }
	isSize := func(e *expr.Expr) bool {
		return e.Op() == expr.OpAbs && isCount(c.Var) && (e.Arg(0).Name() == c.Var || e.Arg(0).Op() == expr.OpGamma)
	}
	switch o := left.Expr.Op(); {
	case has(expr.OpE) && strings.Contains(prose, "$e$"):
		return "e may be a name here"
	case o == expr.OpMul && letter(left.Expr.Arg(0)) && left.Expr.Arg(0).Name() != c.Var && strings.HasSuffix(left.Text, ")") &&
		strings.Count(left.Text, "(") == 1 && !containsAny(left.Text, `\cdot`, `\times`, "*"):
		return left.Expr.Arg(0).Unicode() + " may be a function here"
	case (o == expr.OpBigOmega || o == expr.OpLittleOmega) && left.Expr.Arg(0).Name() == c.Var && wordIn(c.Lead+" "+prose, "prime divisor", strings.HasPrefix) != "":
		return left.Expr.Unicode() + " may count prime factors"
	case has(expr.OpHarmonic) && !has(expr.OpSum) && !c.sides[1].Expr.Any(func(e *expr.Expr) bool { return e.Op() == expr.OpLog }) &&
		wordIn(c.Heading+" "+prose, "harmoni", strings.HasPrefix) == "":
		return "the text does not say that H is the harmonic number"
	case both.Any(isSize):
		return "the bars may mean a length or a size"
	case strings.HasPrefix(left.Text, `\{`):
		return "the braces may mean a set or a fractional part"
	case containsAny(c.Input, `\log^`, `\lg^`) && wordIn(prose, "iterat", strings.HasPrefix) != "" && !has(expr.OpLogStar):
		return "a power of log may mean that it is iterated"
	}
	return ""
}
