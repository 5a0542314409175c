package ask

import (
	"math/big"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/schedule"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// wherePositive explains a bound on an unknown that was taken for granted.
const wherePositive = ", where each term is positive"

// takeBounds moves what was assumed of the unknowns out of the options, and returns it.
func (q *question) takeBounds(unknowns []string) (given expr.Clause) {
	touches := func(c expr.Comparison) bool { return mentions(c, unknowns...) }
	signed := slices.DeleteFunc(slices.Clone(unknowns), func(name string) bool { return !slices.Contains(q.opts.Real, name) })
	for _, c := range slices.Concat(q.opts.Assume, q.checker.premises.moving) {
		switch {
		case op.IsZero(c.Right) && c.Left.Op() == expr.OpSymbol && c.Relation&^expr.Equal == expr.Greater:
			signed = without(signed, c.Left.Name())
		case op.IsZero(c.Left) && c.Right.Op() == expr.OpSymbol && c.Relation&^expr.Equal == expr.Less:
			signed = without(signed, c.Right.Name())
		case touches(c):
			given = append(given, c)
			q.assume(c.Unicode())
		}
	}
	if len(signed) > 0 {
		q.warn("only positive values of %s are considered, whatever was assumed", words.Names(signed))
	}
	q.opts.Assume, q.opts.Real = slices.DeleteFunc(slices.Clone(q.opts.Assume), touches), without(q.opts.Real, unknowns...)
	return given
}

// boundOn restates a comparison of positive products, such as ηL ≤ 1, with the name alone on its left.
func boundOn(c expr.Comparison, name string, signed []string) (expr.Comparison, bool) {
	x, form := expr.Symbol(name), shape.AllBut(signed...)
	mirrored := op.Mirror(c.Relation)
	switch {
	case c.Relation == expr.NotEqual || holdsClass(c):
		return c, false
	case c.Left.Equal(x) && !c.Right.Has(name):
		return c, true
	case c.Right.Equal(x) && !c.Left.Has(name):
		return expr.Comparison{Left: x, Relation: mirrored, Right: c.Left}, true
	case !form.Holds(c.Left) || !form.Holds(c.Right):
		return c, false
	}
	coef, part := form.Split(form.Of(expr.Div(c.Left, c.Right)).Product(), name)
	factors := part.Product().Factors
	if len(factors) != 1 || !factors[0].Base.Equal(x) {
		return c, false
	}
	power, rational := factors[0].Exponent.Rat()
	if rational && power.Sign() < 0 {
		c.Relation = mirrored
	}
	return expr.Comparison{Left: x, Relation: c.Relation, Right: form.Pow(coef, form.Div(shape.Int(-1), factors[0].Exponent)).Expr()}, rational
}

// asWholeBound moves a rational bound on a count in to the last whole number that it allows.
func asWholeBound(c expr.Comparison) expr.Clause {
	value, rational := shape.AllBut().Of(c.Right).Rat()
	if !rational || value.Cmp(big.NewRat(1, 1)) <= 0 && c.Relation&expr.Greater == 0 || value.Sign() <= 0 {
		return expr.Clause{c}
	}
	var bounds expr.Clause
	floor := decimal.NewFromBigInt(new(big.Int).Quo(value.Num(), value.Denom()), 0)
	add := func(relation expr.Relation, moves bool, by int64) {
		edge := floor
		if moves {
			edge = floor.Add(decimal.NewFromInt(by))
		}
		bounds = append(bounds, expr.Comparison{Left: c.Left, Relation: relation, Right: expr.Number(edge)})
	}
	strict := c.Relation&expr.Equal == 0
	if c.Relation&expr.Greater == 0 {
		add(expr.LessOrEqual, strict && value.IsInt(), -1)
	}
	if c.Relation&expr.Less == 0 {
		add(expr.GreaterOrEqual, strict || !value.IsInt(), 1)
	}
	return bounds
}

// describeUnknown says what values an unknown takes.
func (q *question) describeUnknown(name string) string {
	return words.Unknown(name, q.Var).Unicode() + [...]string{
		schedule.Positive:    " is any positive sequence",
		schedule.Count:       " is a count of at least 1",
		schedule.Probability: " is any sequence in (0, 1)",
	}[q.domainOf(name)]
}

// domainBounds returns the ends of a domain other than 0 and ∞.
func domainBounds(name string, domain schedule.Domain) expr.Clause {
	if domain == schedule.Positive {
		return nil
	}
	relation := [...]expr.Relation{schedule.Count: expr.GreaterOrEqual, schedule.Probability: expr.Less}[domain]
	return expr.Clause{{Left: expr.Symbol(name), Relation: relation, Right: expr.Int(1)}}
}

// awayFromZero returns, for each logarithm in e that is free of the moving names, the comparison such as
// d > 1 that keeps it from being 0; and likewise for the base of a power such as (1 − μ/L)ⁿ. Those that
// the options already decide are left out.
func (q *question) awayFromZero(e *expr.Expr, opts asymptotic.Options, moving ...string) expr.Clause {
	var found expr.Clause
	var visit func(node *expr.Expr, bound []string)
	visit = func(node *expr.Expr, bound []string) {
		if node.Op().IsBinder() {
			bound = append(slices.Clip(bound), node.Arg(1).Name())
		}
		for _, arg := range node.Args() {
			visit(arg, bound)
		}
		moves := func(e *expr.Expr) bool {
			return slices.ContainsFunc(bound, func(name string) bool { return shape.Depends(e, name) })
		}
		edge, sides := expr.Int(1), []expr.Relation{expr.Greater, expr.Less}
		if node.Op() == expr.OpPow && moves(node.Arg(1)) {
			edge, sides = expr.Int(0), sides[:1]
		} else if node.Op() != expr.OpLog {
			return
		}
		if arg := node.Arg(0); len(arg.Names()) == 0 || op.HasClass(arg) || moves(arg) || op.IsZero(edge) && slices.ContainsFunc(opts.Real, arg.Has) {
			return
		}
		for _, side := range sides {
			c, narrowed := expr.Comparison{Left: node.Arg(0), Relation: side, Right: edge}, opts
			narrowed.Assume = append(slices.Clip(opts.Assume), c)
			if holdsAlways(q.ctx, c, opts) {
				return
			}
			if _, err := asymptotic.Vanishes(q.ctx, e, e, narrowed); err == nil {
				found, opts = append(found, c), narrowed
				return
			}
		}
	}
	visit(e, append(slices.Clip(moving), opts.Var))
	return found
}
