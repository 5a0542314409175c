package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// unroundedSum writes ⌊x⌋ and ⌈x⌉ as x + O(1), where x holds both n and the index.
func (r Summer) unroundedSum(term shape.Sum, s reading.Span) *series.Form {
	summand := term.Expr()
	if s.Endless() || summand.Any(func(e *expr.Expr) bool { return e.Op().IsBinder() }) {
		return nil
	}
	unrounded := summand.Replace(func(e *expr.Expr) *expr.Expr {
		if op.IsClass(e) {
			return e
		}
		if e.Op() != expr.OpFloor && e.Op() != expr.OpCeil || !shape.Depends(e, s.Index) || !r.varies(e, s.Index) {
			return nil
		}
		// The index inside keeps the class from being taken for one number.
		return expr.Add(e.Arg(0), expr.New(expr.OpBigO, expr.Add(expr.Int(1), expr.Mul(expr.Int(0), expr.Symbol(s.Index)))))
	})
	if unrounded == summand {
		return nil
	}
	return r.sum(unrounded, s)
}

// equivalentSum drops from the terms whatever is negligible for all values of the index at once.
func (r Summer) equivalentSum(term shape.Sum, s reading.Span) *series.Form {
	if s.Endless() || term.Expr().Any(func(e *expr.Expr) bool { return op.IsClass(e) || e.Op().IsBinder() }) {
		return nil
	}
	u := uniform{r, s, r.shapes(s)}
	simpler := u.equivalent(term)
	if simpler.Same(term) {
		return nil
	}
	r.Irregular = true
	if b := u.bounds(simpler); r.SignOf(b.Low) < 0 && r.SignOf(b.High) > 0 {
		// Terms of both signs may cancel, while what was dropped from them does not.
		return r.Add(r.sum(simpler.Expr(), s), r.Scale(r.Mul(r.Count(s), r.Absolute(b).High.Finite()), r.Field.Fading()))
	}
	return r.Scale(r.sum(simpler.Expr(), s), r.Field.Add(exact.Int(1), r.Field.Fading()))
}

// weightedSum takes g(k)·m(n)·(c(x) + o(1)), where x is the fraction of the span at k. If the sums of g
// grow as nᵖ, the weights g spread as xᵖ does; if they converge or grow more slowly, all weight is at x = 0.
func (r Summer) weightedSum(term shape.Sum, s reading.Span) *series.Form {
	weight, rest := term.Product().Part(func(f shape.Factor) bool { return r.varies(f.Expr(), s.Index) })
	if len(weight.Factors) == 0 || s.Endless() || s.Low.Top != nil || !r.TendsTo(s.High, 1) {
		return nil
	}
	f, x := r.across(rest.Expr(), s)
	size, classes := r.Lead(f), r.ClassesOf(weight.Expr(), s.Index)
	coef, settles := r.Field.Settle(size.Coef)
	c := r.Field.Expr(coef)
	if !settles || c == nil || c.Has(r.Variable) {
		return nil
	}
	total := r.Mul(size.Form(), r.sum(weight.Expr(), s))
	mean, fading := r.ReadAt(c, x, series.Zero()), series.Constant(r.Field.Fading())
	if !slices.ContainsFunc(classes, func(class reading.Sighting[*series.Form]) bool { return !r.Summable(r.Lead(class.Seen).Monomial) }) {
		return r.Add(r.Mul(total, mean), r.Mul(size.Form(), fading))
	}
	g := r.Lead(classes[0].Seen)
	slope := r.Lead(r.Derivative(r.Log(r.Mul(g.Form(), r.N.Form()))))
	if limit, steady := r.Field.Settle(g.Coef); len(classes) > 1 || !steady || limit.Wobbles() || r.Field.Sign(limit) == 0 {
		return nil
	}
	switch spread := r.Growth(r.Product(slope.Monomial, r.N.Raised(exact.Int(1)))); {
	case slope.Coef.Is(0) || spread < 0:
	case spread > 0:
		return nil
	default:
		p := r.Field.Expr(slope.Coef)
		if p == nil {
			return nil
		}
		sign, _ := r.Field.KnownSign(coef)
		mean = r.mean(expr.Mul(expr.Mul(p, c), expr.Pow(expr.Symbol(x), expr.Sub(p, expr.Int(1)))), x, sign)
	}
	return r.Mul(total, r.Add(mean, fading))
}

// uniform finds what holds for the whole of a span, as n grows.
type uniform struct {
	Summer
	over reading.Span
	p    shape.Positive
}

func (u uniform) bounds(f shape.Sum) reading.Bracket {
	return u.termsBetween(f.Expr(), u.over)
}

func (u uniform) small(f shape.Sum) (small bool) {
	exact.Succeeds(func() {
		size := u.Absolute(u.bounds(f)).High.Finite()
		small = u.IsZero(size) || u.Size(size) < 0
	})
	return small
}

// equivalent returns a g with f = g·(1 + o(1)).
func (u uniform) equivalent(f shape.Sum) shape.Sum {
	for i, t := range f {
		if len(f) == 1 {
			result := shape.Sum{{Coef: t.Coef}}
			for _, x := range t.Factors {
				result = u.p.Mul(result, u.equivalentFactor(x))
			}
			return result
		}
		largest := u.p.Of(t.Expr())
		if !slices.ContainsFunc(slices.Concat(f[:i], f[i+1:]), func(other shape.Term) bool { return !u.small(u.p.Div(shape.Sum{other}, largest)) }) {
			return u.equivalent(largest)
		}
	}
	return f
}

func (u uniform) equivalentFactor(x shape.Factor) shape.Sum {
	whole := u.p.Of(x.Expr())
	if !x.Depends(u.over.Index) || !u.varies(x.Expr(), u.over.Index) {
		return whole
	}
	if x.Exponent.Depends(u.over.Index) || u.varies(x.Exponent.Expr(), u.over.Index) {
		if u.small(u.p.Mul(x.Exponent, u.p.Of(op.Log(x.Base)))) {
			return shape.Int(1)
		}
		return whole
	}
	var argument shape.Sum
	switch x.Base.Op() {
	case expr.OpAdd, expr.OpSub, expr.OpMul:
		if base := u.p.Of(x.Base); !base.Same(whole) || len(base) > 1 {
			return u.p.Pow(u.equivalent(base), x.Exponent)
		}
	case expr.OpLog:
		argument = u.p.Add(u.p.Of(x.Base.Arg(0)), shape.Int(-1))
	case expr.OpSin, expr.OpTan, expr.OpAtan, expr.OpSinh, expr.OpTanh:
		argument = u.p.Of(x.Base.Arg(0))
	}
	if argument == nil || !u.small(argument) {
		return whole
	}
	return u.p.Pow(u.equivalent(argument), x.Exponent)
}
