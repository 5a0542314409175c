package interval

// lowestOrder is where Hurwitz gives up: below it the cancellation takes too many bits.
const lowestOrder = -300

// Zeta encloses Riemann's ζ(s). It is invalid if s may be 1.
func (p Prec) Zeta(s Interval) Interval {
	if Int(1).Below(s) && s.Accuracy() < narrowBits {
		// ζ falls towards 1.
		return atEndpoints(s.Neg(), func(x Interval) Interval { return p.Zeta(x.Neg()) }, dyadic(1, 0), Inf(1))
	}
	if !s.Below(Int(-1)) {
		return p.Hurwitz(s, Int(1))
	}
	// ζ(s) = (2π)^s/π · sin(πs/2) · Γ(1−s) · ζ(1−s)
	w := p + guardBits + Prec(s.WholeBits())
	pi, mirror := w.Pi(), w.Sub(Int(1), s)
	factor := w.Mul(w.Div(w.Pow(pi.Scale(1), s), pi), w.Sin(w.Mul(pi, s).Scale(-1)))
	return p.Mul(factor, w.Mul(w.Gamma(mirror), w.Hurwitz(mirror, Int(1))))
}

// Hurwitz encloses ζ(s, a), which is Σ (a+k)^−s over k ≥ 0 for s > 1 and its continuation elsewhere.
// It is invalid unless a > 0, s ≠ 1 and s > −300.
func (p Prec) Hurwitz(s, a Interval) Interval { return p.hurwitz(s, a, int64(p)+guardBits) }

// hurwitz stops adding terms where the rest is so many bits below their sum.
func (p Prec) hurwitz(s, a Interval, negligibleBits int64) Interval {
	if !a.Positive() || !a.Bounded() || !s.Bounded() || s.Overlaps(Int(1)) || !Int(lowestOrder).Below(s) {
		return Interval{}
	}
	w, start := p+guardBits, Int(int64(p)/3+16)
	if s.lo.Sign() < 0 {
		// The terms grow like z^(1−s), and cancel.
		growth := 1 - s.lo.Floor().Int64()
		start = p.Add(start, Int(2*growth))
		w += Prec(growth * start.Magnitude())
	}
	start = p.Add(start, s.Abs())
	sum, z := Int(0), a
	for range 4 * w {
		term := w.inversePower(z, s)
		if start.AtMost(z) {
			return p.Add(sum, w.Mul(term, w.tailInTerms(s, z)))
		}
		// For a large s the terms die out long before z is large enough for the series.
		if tail := w.tailByIntegral(term, z, s); tail.AtMost(Point(sum.hi).Scale(-negligibleBits)) {
			return p.Add(sum, tail)
		}
		if sum, z = w.Add(sum, term), w.Add(z, Int(1)); !sum.Bounded() {
			break
		}
	}
	return Interval{}
}

// tailByIntegral bounds ζ(s, z), given term = z^−s: 0 ≤ ζ(s, z) ≤ z^−s + ∫ t^−s dt. It is invalid unless s > 1.
func (p Prec) tailByIntegral(term, z, s Interval) Interval {
	if !Int(1).Below(s) {
		return Interval{}
	}
	return Hull(Int(0), p.Add(term, p.Div(p.Mul(term, z), p.Sub(s, Int(1)))))
}

// tailInTerms encloses ζ(s, z)/z^−s for a large z.
func (p Prec) tailInTerms(s, z Interval) Interval {
	integral := p.Div(z, p.Sub(s, Int(1)))
	correction := p.eulerMaclaurin(p.Div(s, z).Scale(-1), s, z, max(0, integral.Magnitude())-int64(p))
	return p.Add(p.Add(integral, Int(1).Scale(-1)), correction)
}

// inversePower encloses z^−s, without a logarithm where 2s is a small integer.
func (p Prec) inversePower(z, s Interval) Interval {
	if twice := s.Scale(1).Neg(); twice.IsPoint() && twice.Magnitude() < 32 {
		if n := twice.lo.Floor(); n.Cmp(twice.lo.Ceil()) == 0 {
			if n.Bit(0) == 1 {
				return p.PowInt(p.Sqrt(z), n)
			}
			return p.PowInt(z, n.Rsh(n, 1))
		}
	}
	return p.Pow(z, s.Neg())
}
