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

// improperSum takes terms Mᵈ·c(j/M), for j from 0 to M, with a c that may be singular at the ends.
// Near them it is monotonic, so the sum without its end terms still tends to the integral.
func (r Summer) improperSum(term shape.Sum, s reading.Span) *series.Form {
	if s.Endless() || !smooth(term.Expr()) || len(r.Indices) > 0 || s.Index == r.Variable {
		return nil
	}
	for _, out := range [...][2]int{{1, 0}, {1, 1}, {0, 1}, {0, 0}} {
		origin := r.Plus(s.Low, -out[0])
		steps := r.Sub(r.Plus(s.High, out[1]), origin)
		profiles, degree, found := r.scaledProfiles(term.Expr(), s.Index, origin, steps)
		if !found {
			continue
		}
		total := series.Zero()
		for _, c := range slices.Backward(profiles) {
			total = r.Add(r.Mul(total, r.Log(steps)), r.Add(r.improperMean(c.Expr(), s.Index), series.Constant(r.Field.Fading())))
		}
		r.Irregular = true
		ends := r.Add(r.unroll(term.Expr(), s.Index, s.Low, 1-out[0]), r.unroll(term.Expr(), s.Index, s.High, 1-out[1]))
		return r.Add(ends, r.Mul(total, r.Mul(steps, r.Power(steps, r.Read(degree.Expr()).ConstantTerm()))))
	}
	return nil
}

// improperMean proves that c is continuous inside (0, 1) and integrable at its ends.
func (r Summer) improperMean(c *expr.Expr, x string) *series.Form {
	inner := On(&reading.Reader{Region: r.Region, Scene: reading.Scene{Modulus: 1, Continuous: true}})
	inner.ReadAt(c, x, series.Constant(exact.Ratio(1, 2)))
	inside := inner.stretch(x, series.Zero(), series.Integer(1))
	if !inside.defined(c) || slices.ContainsFunc([]int{-1, 1}, func(end int) bool {
		near := r.Div(inner.ReadAt(c, x, inside.near(end)), r.Power(r.N.Form(), exact.Int(2)))
		return near.Wobbles || !r.IsZero(near) && !r.Summable(r.Lead(near).Monomial)
	}) {
		exact.Stuck("%s is not known to be integrable", c.Unicode())
	}
	return r.mean(c, x, inside.sign(c, 0))
}

// scaledProfiles writes the term at origin + steps·x as stepsᵈᵉᵍʳᵉᵉ·Σ cᵢ(x)·logⁱ steps, with the index for x.
func (r Summer) scaledProfiles(summand *expr.Expr, index string, origin, steps *series.Form) (c []shape.Sum, degree shape.Sum, found bool) {
	start, length := r.Formula(origin), r.Formula(steps)
	if start == nil || length == nil || !r.TendsTo(steps, 1) {
		return nil, nil, false
	}
	p, n := shape.AllBut(r.Real...), expr.Symbol(r.Variable)
	slope, offset, linear := p.Linear(p.Of(length), r.Variable)
	if !linear {
		return nil, nil, false
	}
	scaled := op.With(op.With(summand, index, expr.Add(start, expr.Symbol(index))), r.Variable, expr.Div(expr.Sub(n, offset.Expr()), slope.Expr()))
	const logSteps = "log·"
	scaled = p.Normal(scaled).Replace(func(e *expr.Expr) *expr.Expr {
		if e.Op() != expr.OpLog {
			return nil
		}
		if d, ok := homogeneous(p, p.Of(e.Arg(0)), index, r.Variable); ok && len(d) > 0 {
			return expr.Add(expr.Mul(d.Expr(), expr.Symbol(logSteps)), op.Log(expr.Div(e.Arg(0), expr.Pow(n, d.Expr()))))
		}
		return nil
	})
	if degree, found = homogeneous(p, p.Of(scaled), index, r.Variable); found {
		c, found = p.Polynomial(p.Of(op.With(scaled, r.Variable, expr.Int(1))), logSteps)
	}
	return c, degree, found
}

// homogeneous returns the d for which multiplying both names by λ multiplies f by λᵈ.
func homogeneous(p shape.Positive, f shape.Sum, x, y string) (degree shape.Sum, found bool) {
	for i, t := range f {
		var own shape.Sum
		for _, factor := range t.Factors {
			var base shape.Sum
			switch e := factor.Base; {
			case e.Op() == expr.OpSymbol && (e.Name() == x || e.Name() == y):
				base = shape.Int(1)
			case !p.Whole(e):
				if base, found = homogeneous(p, p.Of(e), x, y); !found {
					return nil, false
				}
			case slices.ContainsFunc(e.Args(), func(arg *expr.Expr) bool { return !scaleFree(p, p.Of(arg), x, y) }):
				return nil, false
			}
			if !scaleFree(p, factor.Exponent, x, y) || len(base) > 0 && (factor.Exponent.Depends(x) || factor.Exponent.Depends(y)) {
				return nil, false
			}
			own = p.Add(own, p.Mul(base, factor.Exponent))
		}
		if i > 0 && !own.Same(degree) {
			return nil, false
		}
		degree = own
	}
	return degree, true
}

func scaleFree(p shape.Positive, f shape.Sum, x, y string) bool {
	if !f.Depends(x) && !f.Depends(y) {
		return true
	}
	degree, found := homogeneous(p, f, x, y)
	return found && len(degree) == 0
}
