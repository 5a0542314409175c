package sums

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/integral"
	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

const (
	// maxRiemannTerms bounds the terms of a summand's expansion that are integrated.
	maxRiemannTerms = 4
	// maxOverhang is the number of terms that are added or taken off to give a span plain ends.
	maxOverhang = 4
)

// riemannSum reads the summand a fraction x of the way through its span. The expansion then holds
// for all x in [0, 1] at once, and each coefficient is summed by the Euler–Maclaurin formula.
func (r Summer) riemannSum(term shape.Sum, s reading.Span) *series.Form {
	if s.Endless() || !r.TendsTo(r.Count(s), 1) {
		return nil
	}
	overhang := func(end *series.Form) int {
		if k, whole := end.ConstantTerm().Int(); whole && max(k, -k) <= maxOverhang {
			return k
		}
		return 0
	}
	below, above := overhang(s.Low), overhang(s.High)
	plain := reading.Span{Index: s.Index, Low: r.Plus(s.Low, -below), High: r.Plus(s.High, -above)}
	summand, total := term.Expr(), series.Zero()
	if !exact.Succeeds(func() {
		total = r.Sub(r.nextTerms(summand, s.Index, r.Plus(plain.High, 1), above), r.nextTerms(summand, s.Index, plain.Low, below))
		total = r.Add(total, r.eulerMaclaurin(term, plain))
	}) {
		return r.eulerMaclaurin(term, s)
	}
	return total
}

// nextTerms adds up count terms from the given index on, or takes off as many before it.
func (r Summer) nextTerms(summand *expr.Expr, index string, from *series.Form, count int) *series.Form {
	return r.Sub(r.unroll(summand, index, from, count), r.unroll(summand, index, r.Plus(from, count), -count))
}

// across reads a summand at an arbitrary fraction of its span, which shows as the name x.
func (r Summer) across(summand *expr.Expr, s reading.Span) (f *series.Form, x string) {
	x = fmt.Sprint("·", len(r.Indices))
	fraction := series.Constant(r.Field.Fraction(func() *expr.Expr { return expr.Symbol(x) }))
	outer := r.Indices
	defer func() { r.Indices = outer }()
	r.Indices, r.Irregular = append(slices.Clip(outer), reading.Index{Name: x, Value: fraction}), true
	return r.ReadAt(summand, s.Index, r.Add(s.Low, r.Mul(r.Sub(s.High, s.Low), fraction))), x
}

func (r Summer) eulerMaclaurin(term shape.Sum, s reading.Span) *series.Form {
	amplitude, waves := r.withoutWave(term, s)
	f, x := r.across(amplitude.Expr(), s)
	total, steps := series.Zero(), r.Sub(s.High, s.Low)
	for taken := 0; ; {
		t := r.Lead(f)
		if t.Coef.Is(0) {
			return total
		}
		coef, settles := r.Field.Settle(t.Coef)
		c := r.Field.Expr(coef)
		if !settles || c == nil || c.Has(r.Variable) || taken == min(r.Kept-1, maxRiemannTerms) {
			if total.Empty() {
				exact.Stuck("the terms of a sum are no function of their place in it")
			}
			r.Truncated = true
			return r.Add(total, r.Times(steps, series.Term{Coef: r.Field.Bounded(false), Monomial: t.Monomial}))
		}
		var sum *series.Form
		switch {
		case waves && smooth(c):
			sum = series.Constant(r.Field.Bounded(false)) // by Abel's inequality
		case waves:
			exact.Stuck("the amplitude of a wave has a corner")
		case !c.Has(x):
			sum = r.Scale(r.Count(s), coef)
		default:
			sum = r.sampled(c, x, steps, coef)
		}
		if !coef.Same(t.Coef) {
			return r.Add(total, r.Mul(t.Form(), r.Add(sum, r.Scale(steps, r.Field.Fading()))))
		}
		if c.Has(x) || waves || r.Growth(t.Monomial) < 0 {
			taken++
		}
		total, f = r.Add(total, r.Mul(t.Form(), sum)), r.Sub(f, series.Single(t))
	}
}

// withoutWave takes out a factor sin(θk + φ) or (−1)ᵏ, if it has one whose partial sums are bounded.
func (r Summer) withoutWave(term shape.Sum, s reading.Span) (amplitude shape.Sum, found bool) {
	p, t := r.shapes(s), term.Product()
	for i, f := range t.Factors {
		var angle *expr.Expr
		switch {
		case r.varies(f.Expr(), s.Index):
			continue
		case op.IsWave(f.Base) && f.Exponent.Same(shape.Int(1)):
			angle = f.Base.Arg(0)
		case p.Of(f.Base).Same(shape.Int(-1)) && r.wholeAlong(f.Exponent.Expr(), s):
			angle = expr.Mul(expr.New(expr.OpPi), f.Exponent.Expr())
		default:
			continue
		}
		if step, _, linear := p.Linear(p.Of(angle), s.Index); linear && smooth(angle) && r.Sign(r.Plus(r.Rotate(r.Read(step.Expr())).Cos, -1)) != 0 {
			return shape.Sum{t.Drop(i)}, true
		}
	}
	return term, false
}

// sampled returns the sum of the continuous function c at x = 0, 1/steps, …, 1.
func (r Summer) sampled(c *expr.Expr, x string, steps *series.Form, value exact.Const) *series.Form {
	sign, _ := r.Field.KnownSign(value)
	sum := r.Mul(steps, r.mean(c, x, sign))
	rest, p := r.Scale(steps, r.Field.Fading()), shape.Plain()
	if r.Kept > reading.FirstKept && smooth(c) {
		exact.Succeeds(func() {
			derivative, elementary := p.Derivative(p.Of(c), x)
			if !elementary {
				return
			}
			slope := derivative.Expr()
			at := func(e *expr.Expr, end int) *series.Form { return r.ReadAt(e, x, series.Integer(end)) }
			ends := r.Scale(r.Add(at(c, 0), at(c, 1)), exact.Ratio(1, 2))
			slopes := r.Div(r.Sub(at(slope, 1), at(slope, 0)), r.Scale(steps, exact.Int(12)))
			rest = r.Add(r.Add(ends, slopes), r.Scale(r.Power(steps, exact.Int(-3)), r.Field.Bounded(false)))
		})
	}
	r.Truncated = true
	return r.Add(sum, rest)
}

// mean returns the integral of c over (0, 1), where it is continuous, integrable and of the given sign, if any.
func (r Summer) mean(c *expr.Expr, x string, sign int) (value *series.Form) {
	inner := On(&reading.Reader{Region: r.Region, Scene: reading.Scene{Modulus: 1, Continuous: true}, Indices: r.Indices})
	found := exact.Succeeds(func() { value = inner.integrator(x).Between(c, series.Zero(), series.Integer(1)) })
	w := reading.Wobble{Of: series.Zero(), Source: c}
	if found {
		w.Shown = r.Formula(value)
		if _, known := r.Field.KnownSign(value.ConstantTerm()); known || sign == 0 || w.Shown == nil || !w.Shown.Any(op.IsSeries) {
			return value
		}
	}
	if r.varies(c, x) {
		return series.Constant(r.Field.Mul(exact.Int(cmp.Or(sign, 1)), r.Field.Bounded(sign != 0)))
	}
	return series.Constant(r.numberOfSign(w, sign))
}

func (r Summer) integrator(x string) integral.Integrator {
	return integral.Integrator{
		Ring: r.ring(), X: x, Read: r.Read,
		Rational: func(f shape.Sum) (poly.Rational, bool) {
			return r.rational(f, reading.Span{Index: x, Low: series.Zero()})
		},
		Limit: func(e *expr.Expr, point *series.Form, side int) *series.Form {
			var f *series.Form
			if exact.Succeeds(func() { f = r.ReadAt(e, x, point) }) {
				return f
			}
			f = r.ReadAt(e, x, r.Add(point, r.Scale(r.Inv(r.N.Form()), exact.Int(side))))
			if r.Size(f) > 0 {
				noClosedForm()
			}
			return r.constantTermOf(f)
		},
	}
}

// evenSum takes terms that all have one order and one sign.
func (r Summer) evenSum(term shape.Sum, s reading.Span) *series.Form {
	if s.Endless() {
		return nil
	}
	f, _ := r.across(term.Expr(), s)
	return r.Mul(r.Count(s), r.roughly(f))
}
