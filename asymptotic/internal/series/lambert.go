package series

import "github.com/ratecheck/ratecheck/internal/maths/exact"

// LambertW returns the w with w·eʷ = x: the one above −1, or the lower one.
func (e *Algebra) LambertW(x *Form, lower bool) *Form {
	if c, ok := x.Constant(); ok {
		if lower {
			return Constant(e.Field.LambertWLower(c))
		}
		return Constant(e.Field.LambertW(c))
	}
	fromBranch := e.Plus(e.Scale(x, e.Field.Exp(exact.Int(1))), 1)
	if sign, known := e.EventualSign(x); (!known || sign < 0) && e.Sign(fromBranch) < 0 {
		exact.Reject("takes Lambert's W of a number below −1/e")
	}
	if lower && e.Sign(x) >= 0 {
		exact.Reject("takes the lower branch of Lambert's W at a number that is not negative")
	}
	size, near, small := e.Dominance(x)
	switch {
	case size > 0:
		return e.omega(e.Log(x))
	case size < 0 && lower:
		return e.omega(e.Log(e.Neg(x)))
	case size < 0:
		return e.atomOf(lambertAtom, x).Form()
	case small.Empty():
		return e.LambertW(near, lower)
	}
	centre := e.LambertW(near, lower)
	if !e.IsZero(e.Plus(centre, 1)) {
		return e.corrected(centre, e.Log(e.Div(x, near)), x.Top)
	}
	p := e.Power(e.Scale(fromBranch, exact.Int(2)), exact.Ratio(1, 2))
	if lower {
		p = e.Neg(p)
	}
	if e.smallIn(p, x.Top).Empty() {
		return centre
	}
	return e.Plus(e.atomOf(branchAtom, p).Form(), -1)
}

// omega returns the large w with w + log|w| = l, for an l that tends to ±∞.
func (e *Algebra) omega(l *Form) *Form {
	size, near, small := e.Dominance(l)
	if size <= 0 {
		return e.corrected(e.omega(near), small, l.Top)
	}
	h := e.head(l)
	main := e.Mul(h.coef, l.Top.Raised(h.power).Form())
	centre := e.Sub(l, e.Log(e.Scale(main, exact.Int(e.Sign(main)))))
	return e.corrected(centre, e.Log(e.Div(main, centre)), l.Top)
}

// corrected returns the w at which w + log|w| is greater by ε than at the centre. ε is small in the scale.
func (e *Algebra) corrected(centre, epsilon *Form, scale *Atom) *Form {
	if e.smallIn(epsilon, scale).Empty() {
		return centre
	}
	return e.Add(centre, e.seriesAtom(Atom{Kind: omegaAtom, centre: centre, Epsilon: epsilon}).Form())
}

// omegaStream solves δ·(1 + s) = ε + u²/2 − u³/3 + …, where s = 1/centre and u = s·δ. The right
// side is of second order in δ, so that each term needs only earlier ones.
func (e *Algebra) omegaStream(a *Atom) *stream {
	inverse := e.Inv(a.centre)
	damping := e.expand(e.Inv(e.Plus(inverse, 1)), a.top)
	linear := e.streamProduct(damping, e.smallStream(a.Epsilon))
	if linear == nil {
		return &stream{power: exact.Int(-1), coef: Zero()}
	}
	delta := &stream{power: linear.power, coef: linear.coef}
	delta.more = func() *stream {
		rest := taylor{2, 1, func(k int) *Form { return Constant(exact.Ratio(1-k%2*2, k+2)) }}
		u := e.streamProduct(e.expand(inverse, a.top), delta)
		return e.merge(linear.next(), e.streamProduct(damping, e.substituted(rest, u)))
	}
	return delta
}

// branchSeries is W = Σ μₖ·pᵏ = −1 + p − p²/3 + …. Each μ follows from the earlier ones and their convolution α.
func (e *Algebra) branchSeries() taylor {
	f := e.Field
	mu, alpha := []exact.Const{exact.Int(-1), exact.Int(1)}, []exact.Const{exact.Int(2), exact.Int(-1)}
	return taylor{1, 1, func(i int) *Form {
		for k := len(mu); k <= i+1; k++ {
			var convolution exact.Const
			for j := 2; j < k; j++ {
				convolution = f.Add(convolution, f.Mul(mu[j], mu[k+1-j]))
			}
			earlier := f.Mul(exact.Ratio(k-1, 4*(k+1)), f.Add(f.Add(mu[k-2], mu[k-2]), alpha[k-2]))
			later := f.Add(f.Mul(convolution, exact.Ratio(1, 2)), f.Mul(mu[k-1], exact.Ratio(1, k+1)))
			mu, alpha = append(mu, f.Sub(earlier, later)), append(alpha, convolution)
		}
		return Constant(mu[i+1])
	}}
}

// expOfLambert takes one multiple of an atom of W out of an exponent by the equation that defines
// it, so that W(x)·exp W(x) is x by its structure.
func (e *Algebra) expOfLambert(f *Form) (*Form, bool) {
	for _, t := range f.Terms {
		if len(t.Monomial) != 1 || !t.Monomial[0].Power.Is(1) || t.Monomial[0].Wobbles || t.Coef.Wobbles() {
			continue
		}
		var value *Form
		switch a := t.Monomial[0].Atom; a.Kind {
		case lambertAtom:
			value = e.Div(a.Epsilon, a.Form())
		case omegaAtom:
			value = e.Mul(e.Exp(a.Epsilon), e.Div(a.centre, e.Add(a.centre, a.Form())))
		default:
			continue
		}
		return e.Mul(e.Power(value, t.Coef), e.Exp(e.Sub(f, Single(t)))), true
	}
	return nil, false
}
