package posynomial

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/consult"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// isSpecial marks the functions that only the engine knows.
func isSpecial(e *expr.Expr) bool {
	return len(e.Args()) > 0 && !op.IsClass(e) && !slices.Contains([]expr.Op{
		expr.OpAdd, expr.OpSub, expr.OpNeg, expr.OpMul, expr.OpDiv, expr.OpPow, expr.OpSqrt, expr.OpExp, expr.OpLog,
		expr.OpAbs, expr.OpMin, expr.OpMax, expr.OpFloor, expr.OpCeil,
	}, e.Op())
}

// byEngine takes the leading term of a part with one growing variable.
func (c *cell) byEngine(e *expr.Expr) (size, bool) {
	moving := c.moving(e)
	if c.rewritten || len(moving) != 1 || moving[0].Course != Growing {
		return size{}, false
	}
	if lead := c.leadingTerm(e, moving[0].Name); lead != nil {
		return c.sizeOfRewritten(lead), true
	}
	return size{}, false
}

// leadingTerm returns nil unless the engine finds one for all the parameters.
func (s *space) leadingTerm(e *expr.Expr, variable string) *expr.Expr {
	lead, asked := s.leading[e.String()]
	if !asked {
		opts := s.opts
		opts.Var = variable
		s.Spend(engineCost)
		lead = consult.Sole(asymptotic.Leading(s.ctx, e, opts)).Leading
		s.leading[e.String()] = lead
	}
	return lead
}

// elementary returns a function of the order of e, which is special in several variables, or nil.
func (c *cell) elementary(e *expr.Expr) *expr.Expr {
	grows := func(u *expr.Expr) bool { return c.sign(c.positive(u).log) > 0 }
	switch kind := e.Op(); {
	case kind == expr.OpHarmonic || kind == expr.OpLambertW:
		c.positive(e.Arg(0))
		return op.Log(expr.Add(expr.Int(1), e.Arg(0)))
	case kind == expr.OpLog && e.Arg(0).Op() == expr.OpFactorial && grows(e.Arg(0).Arg(0)):
		u := e.Arg(0).Arg(0)
		return expr.Mul(u, op.Log(u))
	case kind == expr.OpLog && e.Arg(0).Op() == expr.OpBinomial:
		n, k := e.Arg(0).Arg(0), e.Arg(0).Arg(1)
		if fewer := expr.New(expr.OpMin, k, expr.Sub(n, k)); grows(fewer) {
			return expr.Mul(fewer, op.Log(expr.Add(expr.Int(1), expr.Div(n, fewer))))
		}
	case kind == expr.OpSum:
		return c.elementarySum(e, grows)
	}
	return nil
}

// elementarySum takes the moving factors out of a sum. If then only the upper limit moves, and grows, the
// engine's leading term serves, unless it is so steep that the fraction in that limit matters.
func (c *cell) elementarySum(e *expr.Expr, grows func(*expr.Expr) bool) *expr.Expr {
	index, upper := e.Arg(1), e.Arg(3)
	form := shape.AllBut(append(slices.Clip(c.opts.Real), index.Name())...)
	if outside, inside := form.Split(form.Of(e.Arg(0)).Product(), index.Name()); len(c.moving(outside.Expr())) > 0 {
		return expr.Mul(outside.Expr(), expr.New(expr.OpSum, inside.Expr(), index, e.Arg(2), upper))
	}
	if len(c.moving(expr.Add(e.Arg(0), e.Arg(2)))) > 0 || len(c.moving(upper)) == 0 || op.HasClass(e) || !grows(upper) {
		return nil
	}
	name := c.moving(upper)[0].Name
	lead := c.leadingTerm(expr.New(expr.OpSum, e.Arg(0), index, e.Arg(2), expr.Symbol(name)), name)
	if lead == nil || c.hasExponential(lead) || lead.Any(func(part *expr.Expr) bool { return part.Has(name) && isSpecial(part) }) {
		return nil
	}
	return op.With(lead, name, upper)
}
