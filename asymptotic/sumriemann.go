package asymptotic

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/integral"
	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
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
func (r *reader) riemannSum(term shape.Sum, s span) *series.Form {
	if s.endless() || !r.TendsTo(r.count(s), 1) {
		return nil
	}
	overhang := func(end *series.Form) int {
		if k, whole := end.ConstantTerm().Int(); whole && max(k, -k) <= maxOverhang {
			return k
		}
		return 0
	}
	below, above := overhang(s.low), overhang(s.high)
	plain := span{s.index, r.Plus(s.low, -below), r.Plus(s.high, -above)}
	summand, total := term.Expr(), series.Zero()
	if !exact.Succeeds(func() {
		total = r.Sub(r.nextTerms(summand, s.index, r.Plus(plain.high, 1), above), r.nextTerms(summand, s.index, plain.low, below))
		total = r.Add(total, r.eulerMaclaurin(term, plain))
	}) {
		return r.eulerMaclaurin(term, s)
	}
	return total
}

// nextTerms adds up count terms from the given index on, or takes off as many before it.
func (r *reader) nextTerms(summand *expr.Expr, index string, from *series.Form, count int) *series.Form {
	return r.Sub(r.unroll(summand, index, from, count), r.unroll(summand, index, r.Plus(from, count), -count))
}

// across reads a summand at an arbitrary fraction of its span, which shows as the name x.
func (r *reader) across(summand *expr.Expr, s span) (f *series.Form, x string) {
	x = fmt.Sprint("·", len(r.indices))
	fraction := series.Constant(r.Field.Fraction(func() *expr.Expr { return expr.Symbol(x) }))
	outer := r.indices
	defer func() { r.indices = outer }()
	r.indices, r.irregular = append(slices.Clip(outer), index{x, fraction}), true
	return r.readAt(summand, s.index, r.Add(s.low, r.Mul(r.Sub(s.high, s.low), fraction))), x
}

func (r *reader) eulerMaclaurin(term shape.Sum, s span) *series.Form {
	amplitude, waves := r.withoutWave(term, s)
	f, x := r.across(amplitude.Expr(), s)
	total, steps := series.Zero(), r.Sub(s.high, s.low)
	for taken := 0; ; {
		t := r.Lead(f)
		if t.Coef.Is(0) {
			return total
		}
		coef, settles := r.Field.Settle(t.Coef)
		c := r.Field.Expr(coef)
		if !settles || c == nil || c.Has(r.Variable) || taken == min(r.kept-1, maxRiemannTerms) {
			if total.Empty() {
				exact.Stuck("the terms of a sum are no function of their place in it")
			}
			r.truncated = true
			return r.Add(total, r.Times(steps, series.Term{Coef: r.Field.Bounded(false), Monomial: t.Monomial}))
		}
		var sum *series.Form
		switch {
		case waves && smooth(c):
			sum = series.Constant(r.Field.Bounded(false)) // by Abel's inequality
		case waves:
			exact.Stuck("the amplitude of a wave has a corner")
		case !c.Has(x):
			sum = r.Scale(r.count(s), coef)
		default:
			sum = r.sampled(c, x, steps, coef)
		}
		if !coef.Same(t.Coef) {
			return r.Add(total, r.Mul(t.Monomial.Form(), r.Add(sum, r.Scale(steps, r.Field.Fading()))))
		}
		if c.Has(x) || waves || r.Growth(t.Monomial) < 0 {
			taken++
		}
		total, f = r.Add(total, r.Mul(t.Monomial.Form(), sum)), r.Sub(f, series.Single(t))
	}
}

// withoutWave takes out a factor sin(θk + φ) or (−1)ᵏ, if it has one whose partial sums are bounded.
func (r *reader) withoutWave(term shape.Sum, s span) (amplitude shape.Sum, found bool) {
	p, t := r.shapes(s), term.Product()
	for i, f := range t.Factors {
		var angle *expr.Expr
		switch {
		case r.varies(f.Expr(), s.index):
			continue
		case isWave(f.Base) && f.Exponent.Same(shape.Int(1)):
			angle = f.Base.Arg(0)
		case p.Of(f.Base).Same(shape.Int(-1)) && r.wholeAlong(f.Exponent.Expr(), s):
			angle = expr.Mul(expr.New(expr.OpPi), f.Exponent.Expr())
		default:
			continue
		}
		if step, _, linear := p.Linear(p.Of(angle), s.index); linear && smooth(angle) && r.Sign(r.Plus(r.rotate(r.read(step.Expr())).Cos, -1)) != 0 {
			return shape.Sum{{Coef: t.Coef, Factors: slices.Concat(t.Factors[:i], t.Factors[i+1:])}}, true
		}
	}
	return term, false
}

// sampled returns the sum of the continuous function c at x = 0, 1/steps, …, 1.
func (r *reader) sampled(c *expr.Expr, x string, steps *series.Form, value exact.Const) *series.Form {
	sign, _ := r.Field.KnownSign(value)
	sum := r.Mul(steps, r.mean(c, x, sign))
	rest := r.Scale(steps, r.Field.Fading())
	if r.kept > firstKept && smooth(c) {
		exact.Succeeds(func() {
			p := shape.Plain()
			slope := integral.Derivative(p, p.Of(c), x).Expr()
			at := func(e *expr.Expr, end int) *series.Form { return r.readAt(e, x, series.Integer(end)) }
			ends := r.Scale(r.Add(at(c, 0), at(c, 1)), exact.Ratio(1, 2))
			slopes := r.Div(r.Sub(at(slope, 1), at(slope, 0)), r.Scale(steps, exact.Int(12)))
			rest = r.Add(r.Add(ends, slopes), r.Scale(r.Power(steps, exact.Int(-3)), r.Field.Bounded(false)))
		})
	}
	r.truncated = true
	return r.Add(sum, rest)
}

// mean returns the integral of c over (0, 1), where it is continuous, integrable and of the given sign, if any.
func (r *reader) mean(c *expr.Expr, x string, sign int) (value *series.Form) {
	inner := &reader{region: r.region, scene: scene{modulus: 1, continuous: true}, indices: r.indices}
	if exact.Succeeds(func() { value = inner.integrator(x).Between(c, series.Zero(), series.Integer(1)) }) {
		return value
	}
	w := wobble{kind: unknownValue, of: series.Zero(), source: c}
	switch varies := r.varies(c, x); {
	case varies:
		return series.Constant(r.Field.Mul(exact.Int(cmp.Or(sign, 1)), r.Field.Bounded(sign != 0)))
	case sign != 0:
		w.kind = positiveValue
	}
	return series.Constant(r.Field.Mul(exact.Int(cmp.Or(sign, 1)), r.remainder(w)))
}

func (r *reader) integrator(x string) integral.Integrator {
	return integral.Integrator{
		Ring: r.ring(), X: x, Read: r.read,
		Rational: func(f shape.Sum) (poly.Rational, bool) { return r.rational(f, span{index: x, low: series.Zero()}) },
		Limit: func(e *expr.Expr, point *series.Form, side int) *series.Form {
			var f *series.Form
			if exact.Succeeds(func() { f = r.readAt(e, x, point) }) {
				return f
			}
			f = r.readAt(e, x, r.Add(point, r.Scale(r.Inv(r.N.Form()), exact.Int(side))))
			if r.Growth(r.Lead(f).Monomial) > 0 {
				noClosedForm()
			}
			return r.constantTermOf(f)
		},
	}
}

// improperSum takes terms Mᵈ·c(j/M), for j from 0 to M, with a c that may be singular at the ends.
// Near them it is monotonic, so the sum without its end terms still tends to the integral.
func (r *reader) improperSum(term shape.Sum, s span) *series.Form {
	if s.endless() || !smooth(term.Expr()) || len(r.indices) > 0 || s.index == r.Variable {
		return nil
	}
	for _, out := range [...][2]int{{1, 0}, {1, 1}, {0, 1}, {0, 0}} {
		origin := r.Plus(s.low, -out[0])
		steps := r.Sub(r.Plus(s.high, out[1]), origin)
		c, degree, found := r.scaledProfile(term.Expr(), s.index, origin, steps)
		if !found {
			continue
		}
		inner := &reader{region: r.region, scene: scene{modulus: 1, continuous: true}}
		inside := inner.stretch(s.index, series.Zero(), series.Integer(1))
		if !exact.Succeeds(func() { inner.readAt(c, s.index, series.Constant(exact.Ratio(1, 2))) }) || !inside.defined(c) {
			return nil
		}
		for _, end := range [2]int{-1, 1} {
			near := r.Div(inner.readAt(c, s.index, inside.near(end)), r.Power(r.N.Form(), exact.Int(2)))
			if near.Wobbles || !r.summable(r.Lead(near).Monomial) {
				return nil
			}
		}
		r.irregular = true
		mean := r.Add(r.mean(c, s.index, inside.sign(c, 0)), series.Constant(r.Field.Fading()))
		ends := r.Add(r.unroll(term.Expr(), s.index, s.low, 1-out[0]), r.unroll(term.Expr(), s.index, s.high, 1-out[1]))
		return r.Add(ends, r.Mul(mean, r.Mul(steps, r.Power(steps, r.read(degree.Expr()).ConstantTerm()))))
	}
	return nil
}

// scaledProfile writes the term at origin + steps·x as stepsᵈᵉᵍʳᵉᵉ·c(x), with the index for x.
func (r *reader) scaledProfile(summand *expr.Expr, index string, origin, steps *series.Form) (c *expr.Expr, degree shape.Sum, found bool) {
	start, length := r.Formula(origin), r.Formula(steps)
	if start == nil || length == nil || !r.TendsTo(steps, 1) {
		return nil, nil, false
	}
	p, n := shape.AllBut(r.real...), expr.Symbol(r.Variable)
	slope, offset, linear := p.Linear(p.Of(length), r.Variable)
	if !linear {
		return nil, nil, false
	}
	scaled := with(with(summand, index, expr.Add(start, expr.Symbol(index))), r.Variable, expr.Div(expr.Sub(n, offset.Expr()), slope.Expr()))
	degree, found = homogeneous(p, p.Of(scaled), index, r.Variable)
	return p.Normal(with(p.Normal(scaled), r.Variable, expr.Int(1))), degree, found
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
			case !p.Of(e).Same(shape.Sum{{Coef: big.NewRat(1, 1), Factors: []shape.Factor{{Base: e, Exponent: shape.Int(1)}}}}):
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

// evenSum takes terms that all have one order and one sign.
func (r *reader) evenSum(term shape.Sum, s span) *series.Form {
	if s.endless() {
		return nil
	}
	f, _ := r.across(term.Expr(), s)
	t := r.Lead(f)
	t.Coef = r.Field.Mul(exact.Int(r.Field.Sign(t.Coef)), r.Field.Bounded(true))
	return r.Times(r.count(s), t)
}
