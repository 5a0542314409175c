package scan

import (
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// notationInDoubt names a piece of a link that documents also use in another sense, or returns "".
func (c *claim) notationInDoubt() string {
	both := c.both()
	has := func(o expr.Op) bool { return op.Occurs(both, o) }
	left, prose := c.sides[0], c.around()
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
	case (o == expr.OpBigOmega || o == expr.OpLittleOmega) && left.Expr.Arg(0).Name() == c.Var && hasStem(c.Lead+" "+prose, "prime divisor"):
		return left.Expr.Unicode() + " may count prime factors"
	case has(expr.OpHarmonic) && !has(expr.OpSum) && !op.Occurs(c.sides[1].Expr, expr.OpLog) &&
		!hasStem(c.Heading+" "+prose, "harmoni"):
		return "the text does not say that H is the harmonic number"
	case containsAny(c.Input, "O_", "O}_"):
		return "the constant of O may depend on its subscript"
	case both.Any(op.IsRun) && (both.Any(func(e *expr.Expr) bool { return op.IsRun(e) && e.Arg(1).Name() == "p" }) || phraseIn(c.sentence(), "prime|powers of")):
		return "the sum may run over some numbers only"
	case both.Any(isSize):
		return "the bars may mean a length or a size"
	case strings.HasPrefix(left.Text, `\{`):
		return "the braces may mean a set or a fractional part"
	case containsAny(c.Input, `\log^`, `\lg^`) && hasStem(prose, "iterat") && !has(expr.OpLogStar):
		return "a power of log may mean that it is iterated"
	}
	return ""
}

// signInDoubt says why the sign of a link may not mean what it was taken for, or returns "".
func (c *claim) signInDoubt() string {
	switch relation, orders := c.link.Sign.Relation(); {
	case c.link.Sign == parser.TendsTo && c.isStep():
		return "the arrow may be a step, not a limit"
	case c.sides[0].Limit != nil && phraseIn(c.sentence(), sides):
		return "the text may take the limit from one side"
	case c.trees[0].Any(op.IsSeries) && c.trees[1].Op() == expr.OpInfinity && op.Occurs(c.trees[0], expr.OpNeg):
		return "= ∞ may mean no more than that it diverges"
	case op.HasClass(c.trees[0]) && (c.link.Negated || orders && relation != expr.Equal) && op.HasClass(c.trees[1]):
		return "it compares classes as sets"
	}
	return ""
}

// isStep reports whether an arrow may be one of n → n/2 → 1.
func (c *claim) isStep() bool {
	arrows := 0
	for _, link := range c.chain.Links {
		if link.Sign == parser.TendsTo {
			arrows++
		}
	}
	mentions := op.Count(c.sides[0].Expr, func(e *expr.Expr) bool { return e.Op() == expr.OpSymbol })
	return arrows > 1 || !c.directed && c.used == nil && mentions == 1 && c.sides[1].Expr.Equal(expr.Int(1))
}
