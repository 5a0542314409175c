package interval

import "math/bits"

// LambertW encloses the w ≥ −1 with w·eʷ = x, which rises. It is invalid if x may lie below −1/e.
func (p Prec) LambertW(x Interval) Interval {
	if !x.valid || x.lo.IsInf() {
		return Interval{}
	}
	return hullAtEnds(x, func(end Interval) Interval { return p.lambertAt(end, false) })
}

// LambertWLower encloses the w ≤ −1 with w·eʷ = x, which falls. It is invalid unless x lies between −1/e and 0.
func (p Prec) LambertWLower(x Interval) Interval {
	if !x.Negative() || !x.Bounded() {
		return Interval{}
	}
	return hullAtEnds(x, func(end Interval) Interval { return p.lambertAt(end, true) })
}

// lambertAt runs Newton's method on w + log(w/x) = 0, which proves nothing, and then brackets the root.
func (p Prec) lambertAt(x Interval, lower bool) Interval {
	if x.lo.Sign() == 0 {
		return x
	}
	// The slope is endless at −1/e, so the bits by which x is close to that are worked in addition.
	w, clearance := p+guardBits, Int(1)
	if x.Negative() {
		long := w + Prec(x.lo.mantissa.BitLen())
		if clearance = long.Add(Int(1), long.Mul(long.Exp(Int(1)), x)); !clearance.Positive() {
			return Interval{}
		}
		w += Prec(max(0, -clearance.Magnitude()))
	}
	root := Point(w.lambertGuess(x, clearance, lower).lo)
	for range bits.Len(uint(w)) + 16 {
		step := w.Div(w.lambertResidual(root, x), w.Add(Int(1), root))
		if !step.Bounded() {
			return Interval{}
		}
		root = Point(w.Mul(root, w.Sub(Int(1), step)).lo)
		if step.Magnitude() < -int64(p)-guardBits/4 {
			break
		}
	}
	return p.Round(w.lambertBracket(x, root, root.Abs().Scale(-int64(p)+min(0, clearance.Magnitude()/2-2)), lower))
}

// lambertGuess takes the first terms of the series at −1/e, at 0 or at infinity. clearance is 1 + e·x for a negative x.
func (p Prec) lambertGuess(x, clearance Interval, lower bool) Interval {
	switch {
	case clearance.Magnitude() < 0:
		q := p.Sqrt(clearance.Scale(1))
		if lower {
			q = q.Neg()
		}
		return p.Sub(p.Sub(q, p.Div(p.Square(q), Int(3))), Int(1))
	case !lower && x.Magnitude() <= 2:
		return p.Div(x, p.Add(Int(1), x))
	}
	log := p.Log(x.Abs())
	return p.Sub(log, p.Log(log.Abs()))
}

func (p Prec) lambertResidual(w, x Interval) Interval { return p.Add(w, p.Log(p.Div(w, x))) }

// lambertBracket returns root ± radius if that lies on the branch and the residual changes its sign across it.
func (p Prec) lambertBracket(x, root, radius Interval, lower bool) Interval {
	around := p.Add(root, radius.PlusMinus())
	onBranch := lower && around.Below(Int(-1)) || !lower && Int(-1).Below(around)
	if !onBranch || !around.Bounded() || !p.Mul(p.lambertResidual(Point(around.lo), x), p.lambertResidual(Point(around.hi), x)).Negative() {
		return Interval{}
	}
	return around
}
