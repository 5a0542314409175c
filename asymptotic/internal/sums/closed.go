package sums

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

func noClosedForm() { exact.Stuck("a sum has no known closed form") }

// closedTail returns the constant term in the expansion of the sum from s.low to n. For a series
// that converges, that is its value.
func (r Summer) closedTail(summand *expr.Expr, s reading.Span) (total *series.Form) {
	p := r.shapes(s)
	terms := p.Of(summand)
	if exact.Succeeds(func() { total = r.tailOfTerm(terms.Product(), s) }) {
		return total
	}
	if len(terms) == 1 {
		terms, _ = p.Expand(terms, s.Index)
	}
	if len(terms) < 2 {
		noClosedForm()
	}
	total = series.Zero()
	for _, t := range terms {
		total = r.Add(total, r.closedTail(t.Expr(), s))
	}
	return total
}

func (r Summer) tailOfTerm(t shape.Term, s reading.Span) *series.Form {
	p := r.shapes(s)
	free, bound := p.Split(t, s.Index)
	times := func(tail *series.Form) *series.Form { return r.Mul(r.Read(free.Expr()), tail) }
	factors := bound.Product().Factors
	if slices.ContainsFunc(factors, func(f shape.Factor) bool { return op.IsWave(f.Base) }) {
		if tail, found := r.recurrentSum(bound, s); found {
			return times(tail)
		}
		return times(r.inOneCase(func() *series.Form { return r.fourierTail(bound, s) }))
	}
	if tail := r.harmonicTail(bound, s); tail != nil {
		return times(tail)
	}
	if len(factors) == 1 && len(bound) == 1 && !factors[0].Exponent.Depends(s.Index) {
		f := factors[0]
		if f.Base.Op() == expr.OpLog && f.Exponent.Same(shape.Int(1)) {
			return times(r.logTail(p.Of(f.Base.Arg(0)).Product(), s))
		}
		power := r.Read(f.Exponent.Expr()).ConstantTerm()
		slope, offset, linear := p.Linear(p.Of(f.Base), s.Index)
		if k, whole := power.Int(); linear && (whole && k < 0 && -k <= maxPolynomialTerms || !whole && r.Field.Sign(r.Field.Add(power, exact.Int(1))) != 0) {
			scale := r.Read(slope.Expr())
			from := r.Add(s.Low, r.Div(r.Read(offset.Expr()), scale))
			if whole {
				return times(r.Mul(r.Power(scale, power), r.hurwitz(-k, from)))
			}
			return times(r.Scale(r.Power(scale, power), r.Field.Zeta(power.Neg(), from.ConstantTerm())))
		}
	}
	h := r.hyperOf(t, s)
	if len(h.up)+len(h.down) == 0 {
		return r.hyperTail(h, s)
	}
	return r.inOneCase(func() *series.Form { return r.hyperTail(h, s) })
}

// inOneCase refuses a closed form for a few values of the parameters, which is not worth a case for each.
func (r Summer) inOneCase(closed func() *series.Form) (tail *series.Form) {
	if !r.WithoutSplitting(func() { tail = closed() }) {
		noClosedForm()
	}
	return tail
}

// harmonicTail sums Hₖ·xᵏ by parts.
func (r Summer) harmonicTail(term shape.Sum, s reading.Span) *series.Form {
	p, k := r.shapes(s), expr.Symbol(s.Index)
	harmonic, rest, found := term.Product().Without(func(f shape.Factor) bool { return f.Expr().Equal(expr.New(expr.OpHarmonic, k)) })
	if !found {
		return nil
	}
	ratio, geometric := p.Geometric(shape.Sum{rest}, s.Index)
	if !geometric || r.Sign(r.Plus(r.Abs(r.Read(ratio.Expr())), -1)) >= 0 {
		return nil
	}
	steps := r.closedTail(expr.Div(rest.Expr(), k), reading.Span{Index: s.Index, Low: r.Plus(s.Low, 1)})
	first := r.ReadAt(expr.Mul(harmonic.Base, rest.Expr()), s.Index, s.Low)
	return r.Div(r.Add(first, steps), r.Sub(series.Integer(1), r.Read(ratio.Expr())))
}

// logTail takes the logarithm of powers of rational functions, by Stirling's formula.
func (r Summer) logTail(t shape.Term, s reading.Span) *series.Form {
	ring, pi := r.ring(), series.Constant(r.Field.Pi())
	logOf := func(f *series.Form) *series.Form { return r.Log(r.Abs(f)) }
	ofConstant := func(c *series.Form) *series.Form { return r.Mul(logOf(c), r.Sub(series.Integer(1), s.Low)) }
	turn := logOf(r.Add(pi, pi))
	total := ofConstant(r.Read(expr.Rat(t.Coef)))
	for _, f := range t.Factors {
		base, rational := r.rational(r.shapes(s).Of(f.Base), s)
		if !rational || f.Exponent.Depends(s.Index) {
			noClosedForm()
		}
		sum := ofConstant(base.Lead)
		for _, x := range base.Factors {
			var tail *series.Form
			switch x.Degree() {
			case 1:
				tail = r.Sub(r.Scale(turn, exact.Ratio(1, 2)), logOf(r.GammaPower(r.Add(s.Low, x.Poly[0]), 1)))
			case 2:
				// |Γ(1 + ib)|² is πb/sinh πb, and |Γ(½ + ib)|² is π/cosh πb.
				shift, height := ring.Square(x.Poly)
				b := r.Power(height, exact.Ratio(1, 2))
				h := r.Hyperbolic(r.Mul(pi, b))
				tail = r.steppedTail(r.Add(s.Low, shift), series.Integer(1),
					func(z *series.Form) *series.Form { return logOf(r.Add(r.Mul(z, z), height)) },
					func(half bool) *series.Form {
						if half {
							return logOf(r.Add(h.Cos, h.Cos))
						}
						return logOf(r.Div(r.Add(h.Sin, h.Sin), b))
					})
			default:
				noClosedForm()
			}
			sum = r.Add(sum, r.Scale(tail, exact.Int(x.Times)))
		}
		total = r.Add(total, r.Mul(sum, r.Read(f.Exponent.Expr())))
	}
	return total
}

// steppedTail returns Σ xʲ·term(z + j) over j ≥ 0, from what is known of it for z = 1 and z = ½.
func (r Summer) steppedTail(z, x *series.Form, term func(z *series.Form) *series.Form, known func(half bool) *series.Form) *series.Form {
	twice, whole := wholeNumber(r.Add(z, z))
	if !whole || max(twice, -twice) > 4*series.MaxShift {
		noClosedForm()
	}
	at := 2 - twice&1
	tail := known(at == 1)
	for ; at < twice; at += 2 {
		tail = r.Div(r.Sub(tail, term(series.Constant(exact.Ratio(at, 2)))), x)
	}
	for ; at > twice; at -= 2 {
		tail = r.Add(r.Mul(x, tail), term(series.Constant(exact.Ratio(at-2, 2))))
	}
	return tail
}

// rationalTail returns the constant term of Σ f(k)·xᵏ⁻ˢᵗᵃʳᵗ from start on.
func (r Summer) rationalTail(f poly.Rational, x, start *series.Form) *series.Form {
	ring := r.ring()
	whole, fractions := ring.PartialFractions(f)
	q, _ := r.reduce(whole, poly.Poly{x}, poly.One())
	total := r.Neg(ring.At(q, start))
	if r.IsZero(r.Plus(x, -1)) {
		total = r.Add(total, ring.At(q, series.Integer(1)))
	}
	for _, fraction := range fractions {
		total = r.Add(total, r.fractionTail(fraction, x, start))
	}
	return total
}

func (r Summer) fractionTail(f poly.Fraction, x, start *series.Form) *series.Form {
	plain := r.IsZero(r.Plus(x, -1))
	if f.Degree() == 1 {
		z := r.Add(start, f.Poly[0])
		if plain {
			return r.Mul(f.Top[0], r.hurwitz(f.Times, z))
		}
		return r.Mul(f.Top[0], r.steppedTail(z, x,
			func(z *series.Form) *series.Form { return r.Power(z, exact.Int(-f.Times)) },
			func(half bool) *series.Form { return r.lerch(x, f.Times, half) }))
	}
	shift, height := r.ring().Square(f.Poly)
	if !plain || f.Times > 1 || f.Top.Degree() > 0 {
		noClosedForm()
	}
	angle := r.Scale(r.Power(height, exact.Ratio(1, 2)), r.Field.Pi())
	h := r.Hyperbolic(angle)
	return r.Mul(f.Top[0], r.steppedTail(r.Add(start, shift), x,
		func(z *series.Form) *series.Form { return r.Inv(r.Add(r.Mul(z, z), height)) },
		func(half bool) *series.Form {
			twice := r.Plus(r.Div(r.Mul(angle, h.Cos), h.Sin), -1)
			if half {
				twice = r.Div(r.Mul(angle, h.Sin), h.Cos)
			}
			return r.Div(twice, r.Add(height, height))
		}))
}

// hurwitz returns the constant term of Σ (z + j)⁻ᵐ over j ≥ 0.
func (r Summer) hurwitz(m int, z *series.Form) *series.Form {
	return r.Scale(r.LogGammaDerivative(m, z), r.Field.Div(exact.Int(1-m%2*2), r.Factorial(m-1)))
}

// lerch returns Σ xʲ/(j + 1)ᵐ over j ≥ 0, or the same with j + ½: the series of log and arctan.
func (r Summer) lerch(x *series.Form, m int, half bool) *series.Form {
	if r.Sign(r.Plus(x, 1)) < 0 || r.Sign(r.Plus(x, -1)) >= 0 {
		noClosedForm()
	}
	one, root := series.Integer(1), r.Power(r.Abs(x), exact.Ratio(1, 2))
	switch {
	case m == 1 && !half:
		return r.Div(r.Log(r.Sub(one, x)), r.Neg(x))
	case m == 1 && r.Sign(x) < 0:
		return r.Div(r.Scale(r.Atan(root), exact.Int(2)), root)
	case m == 1:
		return r.Div(r.Log(r.Div(r.Add(one, root), r.Sub(one, root))), root)
	case m == 3 && half && x.Same(series.Integer(-1)):
		return series.Constant(r.Field.Mul(r.Field.Pow(r.Field.Pi(), exact.Int(3)), exact.Ratio(1, 4)))
	case m != 2 || half || !x.Same(series.Constant(exact.Ratio(1, 2))):
		noClosedForm()
	}
	log := r.Log(series.Integer(2))
	return r.Sub(r.hurwitz(2, one), r.Mul(log, log)) // Euler's value of the dilogarithm
}

// fourierTail takes (±1)ᵏ·sin(θk)/kᵐ or the same with a cosine. The sum from 1 on is a Bernoulli
// polynomial in θ, or for cos(θk)/k a logarithm.
func (r Summer) fourierTail(term shape.Sum, s reading.Span) *series.Form {
	p := r.shapes(s)
	wave, t, _ := term.Product().Without(func(f shape.Factor) bool { return op.IsWave(f.Base) })
	step, phase, linear := p.Linear(p.Of(wave.Base.Arg(0)), s.Index)
	h := r.hyperOf(t, s)
	low, whole := wholeNumber(s.Low)
	x, _ := wholeNumber(h.x)
	if f := h.rational.Factors; !linear || len(phase) > 0 || !wave.Exponent.Same(shape.Int(1)) || !whole || low < 1 || low > maxUnrolled ||
		x*x != 1 || len(h.up)+len(h.down) > 0 || len(f) != 1 || f[0].Times > 0 || f[0].Degree() > 1 || !f[0].Poly[0].Empty() {
		noClosedForm()
	}
	m, pi := -h.rational.Factors[0].Times, r.Field.Pi()
	turns := r.Add(r.Scale(r.Read(step.Expr()), r.Field.Div(exact.Ratio(1, 2), pi)), series.Constant(exact.Ratio(1-x, 4)))
	turns = r.Sub(turns, r.Floor(turns))
	var sum *series.Form
	switch cosine := wave.Base.Op() == expr.OpCos; {
	case r.Sign(turns) <= 0 || cosine != (m%2 == 0) && m > 1:
		noClosedForm()
	case cosine && m == 1:
		sum = r.Neg(r.Log(r.Scale(r.Rotate(r.Scale(turns, pi)).Sin, exact.Int(2))))
	default:
		sum = series.Zero()
		for j := range m + 1 {
			bernoulli := exact.Ratio(-1, 2)
			if j != 1 {
				bernoulli = r.Field.Bernoulli(j)
			}
			sum = r.Add(r.Mul(sum, turns), series.Constant(r.Field.Div(bernoulli, r.Field.Mul(r.Factorial(j), r.Factorial(m-j)))))
		}
		sum = r.Scale(sum, r.Field.Mul(exact.Ratio(m/2%2*2-1, 2), r.Field.Pow(r.Field.Add(pi, pi), exact.Int(m))))
	}
	weight := r.Mul(h.x, r.Read(op.With(t.Expr(), s.Index, expr.Int(1))))
	return r.Sub(r.Mul(weight, sum), r.unroll(term.Expr(), s.Index, series.Integer(1), low-1))
}
