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

// maxWaves bounds the leading terms that are taken off a summand to find the waves inside it.
const maxWaves = 8

// Averaged reads a summand with each polynomial in the sine and cosine of an angle replaced by its
// mean. By Dirichlet's test, what that leaves out adds up to a constant plus O(swing). It needs
// amplitudes that end up monotonic, which all forms without wobbles do.
func (r Summer) Averaged(summand *expr.Expr, index string) (terms, swing *series.Form) {
	left, terms := r.ReadAt(summand, index, r.N.Form()), series.Zero()
	average := func(t series.Term) bool {
		mean, size, found := r.meanOfWave(t)
		if !found {
			return false
		}
		if swing == nil || r.CompareGrowth(size, r.Lead(swing).Monomial) > 0 {
			swing = size.Form()
		}
		left, terms = r.Sub(left, series.Single(t)), r.Add(terms, r.Scale(t.Form(), mean))
		return true
	}
	if !left.Wobbles {
		return left, nil
	}
	if missed, swing := r.squareWave(summand, index); missed != nil {
		return missed, swing
	}
	if !slices.ContainsFunc(r.Wobbles, func(w *reading.Wobble) bool { return w.Kind == reading.Spinning }) {
		return left, nil
	}
	for _, t := range left.Terms {
		average(t)
	}
	// A wave inside a function, as in 1/(√n + sin n), comes out in the expansion.
	for range maxWaves {
		if !left.Wobbles {
			break
		}
		t := r.Lead(left)
		if t.Coef.Is(0) || r.Summable(t.Monomial) {
			break
		}
		if !t.Coef.Wobbles() {
			left, terms = r.Sub(left, series.Single(t)), r.Add(terms, series.Single(t))
		} else if !average(t) {
			break
		}
	}
	return r.Add(terms, left), swing
}

// squareWave takes a·(−1)^⌊g⌋, where g grows more slowly than the index. Its integral swings by a/g′,
// and its sum misses that by up to a at each jump, of which there are g′ to a step.
func (r Summer) squareWave(summand *expr.Expr, index string) (terms, swing *series.Form) {
	rounded, rest := r.withoutSigns(summand, index)
	if rounded == nil || rounded.Op() != expr.OpFloor && rounded.Op() != expr.OpCeil {
		return nil, nil
	}
	size, g := r.ReadAt(rest, index, r.N.Form()), r.ReadAt(rounded.Arg(0), index, r.N.Form())
	if size.Wobbles || size.Jumps || g.Wobbles || g.Jumps || r.IsZero(size) || r.Summable(r.Lead(size).Monomial) || !r.TendsTo(g, 1) {
		return nil, nil
	}
	a, slope := r.Lead(size).Monomial, r.Lead(r.Derivative(g)).Monomial
	if r.Growth(slope) >= 0 {
		return nil, nil
	}
	return r.Scale(r.Product(a, slope).Form(), r.Field.Bounded(false)), r.Quotient(a, slope).Form()
}

// withoutSigns takes out a factor (−1)ᵐ with a whole m. It returns the part of m that holds the index, or nil.
func (r Summer) withoutSigns(summand *expr.Expr, index string) (exponent, rest *expr.Expr) {
	p := shape.Plain()
	signs, others, found := p.Of(summand).Product().Without(func(f shape.Factor) bool {
		return p.Of(f.Base).Same(shape.Int(-1)) &&
			shape.Integer(f.Exponent.Expr(), func(name string) bool { return name == index }, func(*expr.Expr) bool { return false })
	})
	if !found {
		return nil, summand
	}
	_, moving := signs.Exponent.Partition(index)
	return moving.Expr(), others.Expr()
}

// meanOfWave returns the mean of the coefficient of t, and the order by which the sums of t swing about
// those of that mean. The angle's step must tend to 0, or else no multiple of it in t to whole turns.
func (r Summer) meanOfWave(t series.Term) (mean exact.Const, swing series.Monomial, found bool) {
	for _, w := range r.Wobbles {
		if w.Kind != reading.Spinning || !t.Coef.Wobbles() || t.Form().Wobbles || w.Of.Wobbles || w.Of.Jumps {
			continue
		}
		for degree := 1; degree <= MaxSummandPeriod; degree++ {
			if mean, found = r.Field.MeanOverTurn(t.Coef, w.Value, w.Cos, degree); !found {
				continue
			}
			slope, size := r.Lead(r.Derivative(w.Of)), r.Lead(t.Form()).Monomial
			_, away := r.Field.KnownSign(slope.Coef)
			pace := r.Growth(slope.Monomial)
			return mean, r.Quotient(size, slope.Monomial), away && (pace < 0 || pace == 0 && r.staysOffTurns(slope.Coef, degree, t))
		}
	}
	return mean, nil, false
}

// staysOffTurns reports whether none of the first multiples of the angle of a wave t is a whole number of turns.
func (r Summer) staysOffTurns(angle exact.Const, multiples int, t series.Term) bool {
	turns := r.Field.Div(angle, r.Field.Mul(exact.Int(2), r.Field.Pi()))
	// The cosine is 1 at a whole turn, and −1 at half of one.
	cosineLess := func(part exact.Const, value int) exact.Const {
		return r.Plus(r.Rotate(series.Constant(r.Field.Mul(part, angle))).Cos, -value).ConstantTerm()
	}
	nonZero := func(c exact.Const) bool { return r.Field.Signs(c)&expr.Equal == 0 }
	for i := 1; i <= multiples && !turns.Irrational(); i++ {
		multiple, half := r.Field.Mul(exact.Int(i), turns), exact.Ratio(i, 2)
		_, between := r.Field.FloorInside(multiple)
		switch room, _ := r.Field.KnownSign(r.Field.Sub(exact.Int(1), multiple)); {
		case between, room > 0 && r.Field.Sign(multiple) > 0, nonZero(cosineLess(half, 1)) && nonZero(cosineLess(half, -1)):
		case i == 1 && nonZero(cosineLess(exact.Int(1), 1)):
		case i > 2 || r.hasPhase(t.Coef) || len(angle.Terms()) > 1 || r.Summable(r.Lead(t.Form()).Monomial):
			return false // Cases would be of no use, or would hold sines whose links to each other are not known.
		default:
			if sign, _ := r.Field.SplitSign(cosineLess(exact.Int(1), 3-2*i)); sign == 0 {
				return false
			}
		}
	}
	return true
}

// hasPhase reports whether a wave may hold the sine or cosine of a parameter.
func (r Summer) hasPhase(wave exact.Const) bool {
	shown := r.Field.Expr(wave)
	return shown == nil || shown.Any(func(e *expr.Expr) bool { return op.IsWave(e) && !e.Has(r.Variable) && len(e.Names()) > 0 })
}
