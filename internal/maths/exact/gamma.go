package exact

import "math/big"

const (
	// maxFactorial is the largest integer whose factorial is written out.
	maxFactorial = 2000
	// maxShift is the longest run of recurrence steps that brings an argument into (0, 1].
	maxShift = 200
	// maxBernoulli is the last Bernoulli number that a closed form may use.
	maxBernoulli = 200
)

// IsPole reports whether c is one of 0, −1, −2, …, where Γ has its poles.
func (f *Field) IsPole(c Const) bool {
	if c.sum == nil {
		return c.rat.IsInt() && c.rat.Sign() <= 0
	}
	switch f.Sign(c) {
	case 1:
		return false
	case 0:
		return true
	}
	if _, between := f.FloorInside(c); !between {
		Stuck("cannot tell whether %s is a pole of Γ", f.Describe(c))
	}
	return false
}

// lowered writes c as start + steps, with the rational part of start in (0, 1], or in [0, 1) if
// there are other parts that keep start positive. It leaves c alone if that is too far.
func (f *Field) lowered(c Const) (start Const, steps int) {
	steps, small := c.RationalPart().Floor().Int()
	if !small || steps > maxShift || steps < -maxShift {
		return c, 0
	}
	for ; ; steps-- {
		start = f.Sub(c, Int(steps))
		if sign, _ := f.KnownSign(start); sign > 0 {
			return start, steps
		}
		if c.sum != nil && steps <= 0 {
			return c, 0
		}
	}
}

// recur calls step for each x from start up to start + steps − 1 with the direction 1, or, for
// negative steps, from start + steps up to start − 1 with the direction −1.
func (f *Field) recur(start Const, steps int, step func(x Const, direction int)) {
	for i := range steps {
		step(f.Add(start, Int(i)), 1)
	}
	for i := steps; i < 0; i++ {
		step(f.Add(start, Int(i)), -1)
	}
}

func (f *Field) rejectPole(c Const) {
	if f.IsPole(c) {
		Reject("is at a pole of Γ")
	}
}

// Gamma returns Γ(c).
func (f *Field) Gamma(c Const) Const {
	f.rejectPole(c)
	if k, small := c.Int(); small && k <= maxFactorial {
		f.Spend(k)
		return Rational(fromBigInt(new(big.Int).MulRange(1, int64(k-1))))
	}
	start, steps := f.lowered(c)
	if steps == 0 {
		start, steps = f.fromKnownGamma(c)
	}
	var result Const
	switch r, rational := start.Rat(); {
	case rational && r == Frac(1, 2):
		result = f.sqrt(f.Pi())
	case f.Sign(start) < 0 || rational && r.Cmp(Frac(1, 2)) > 0 && r.Cmp(whole(1)) < 0:
		sin, _ := f.SinCos(f.Mul(f.Pi(), start))
		result = f.Div(f.Pi(), f.Mul(sin, f.Gamma(f.Sub(Int(1), start))))
	default:
		result = f.intern(symbol{kind: kindGamma, arg: start, positive: true}).value
	}
	f.recur(start, steps, func(x Const, direction int) { result = f.Mul(result, f.Pow(x, Int(direction))) })
	return result
}

// fromKnownGamma writes c as start + steps, where Γ(start) is a symbol already. That shows
// Γ(x + 1)/Γ(x) to be x where x is too far out to be lowered.
func (f *Field) fromKnownGamma(c Const) (start Const, steps int) {
	for _, s := range f.symbols {
		if s.kind != kindGamma {
			continue
		}
		if steps, whole := f.Sub(c, s.arg).Int(); whole && max(steps, -steps) <= maxShift {
			return s.arg, steps
		}
	}
	return c, 0
}

// Digamma returns ψ(c), the derivative of log Γ.
func (f *Field) Digamma(c Const) Const {
	f.rejectPole(c)
	start, steps := f.lowered(c)
	result, closed := f.digammaOfFraction(start)
	if !closed {
		f.requirePositive(start)
		// The symbol is the harmonic number ψ(x + 1) + γ, since that has a sign.
		if sign, _ := f.KnownSign(f.Sub(start, Int(1))); sign > 0 {
			start, steps = f.Sub(start, Int(1)), steps+1
		}
		result = f.Sub(f.intern(symbol{kind: kindHarmonic, arg: start, positive: true}).value, f.EulerGamma())
		start, steps = f.Add(start, Int(1)), steps-1
	}
	f.recur(start, steps, func(x Const, direction int) { result = f.Add(result, f.Div(Int(direction), x)) })
	return result
}

func (f *Field) requirePositive(c Const) {
	if f.Sign(c) <= 0 {
		Stuck("no expansion is known at the negative argument %s", f.Describe(c))
	}
}

// digammaOfFraction applies Gauss's digamma theorem where its sines have closed forms.
func (f *Field) digammaOfFraction(c Const) (Const, bool) {
	r, rational := c.Rat()
	q, small := r.Den().Int()
	if !rational || !small || 12%q != 0 || q == 12 || r.Sign() <= 0 || r.Cmp(whole(1)) > 0 {
		return Const{}, false
	}
	result := f.EulerGamma().Neg()
	if q == 1 {
		return result, true
	}
	sin, cos := f.SinCos(f.Pi().scaled(r))
	result = f.Sub(result, f.Add(f.Log(Int(2*q)), f.Mul(f.Pi(), f.Div(cos, sin)).scaled(Frac(1, 2))))
	for k := 1; 2*k < q; k++ {
		_, weight := f.SinCos(f.Pi().scaled(r.Mul(whole(int64(2 * k)))))
		chord, _ := f.SinCos(f.Mul(f.Pi(), Ratio(k, q)))
		result = f.Add(result, f.Mul(weight, f.Log(chord)).scaled(whole(2)))
	}
	return result, true
}

// Zeta returns Hurwitz's ζ(s, a), the continuation of the sum of (a + k)⁻ˢ over k ≥ 0.
func (f *Field) Zeta(s, a Const) Const {
	side := f.Sign(f.Sub(s, Int(1)))
	if side == 0 {
		Reject("is at the pole of ζ")
	}
	start, steps := f.lowered(a)
	f.requirePositive(start)
	var result Const
	k, integer := s.Int()
	switch {
	case start.Same(Ratio(1, 2)):
		result = f.Mul(f.Sub(f.Pow(Int(2), s), Int(1)), f.Zeta(s, Int(1)))
	case start.Is(1) && integer && max(k, -k) < maxBernoulli && (k <= 0 || k%2 == 0):
		result = f.zetaOfInteger(k)
	default:
		result = f.intern(symbol{kind: kindZeta, arg: s, shift: start, positive: side > 0}).value
	}
	f.recur(start, steps, func(x Const, direction int) {
		result = f.Sub(result, f.Mul(Int(direction), f.Pow(x, s.Neg())))
	})
	return result
}

// zetaOfInteger is Euler's closed form, for a k that is even or negative.
func (f *Field) zetaOfInteger(k int) Const {
	switch {
	case k == 0:
		return Ratio(-1, 2)
	case k < 0:
		return f.Div(f.Bernoulli(1-k), Int(k-1))
	}
	size := f.Mul(f.Abs(f.Bernoulli(k)), f.Pow(f.Pi().scaled(whole(2)), Int(k)))
	return f.Div(size, f.Gamma(Int(k+1)).scaled(whole(2)))
}
