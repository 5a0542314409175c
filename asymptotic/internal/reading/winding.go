package reading

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// The longest periods by which n is split into residue classes: at first, and if that decides nothing.
const (
	quickModulus = 12
	maxModulus   = 2000
)

// winding writes a form as whole + drift + bounded, where whole is an integer for each n of the
// scene, and drift is unbounded or empty.
type winding struct {
	whole, drift, bounded *series.Form
	density
}

// density is what is proved about the values of a drift modulo 1.
type density struct {
	// dense follows from Boshernitzan's theorem: a Hardy-field function of polynomial growth is
	// dense modulo 1 if it strays without bound from each polynomial with rational coefficients.
	dense bool
	// Pace is the order of that straying. Drifts whose paces differ and outgrow log n are
	// equidistributed together, since each integer combination of them is.
	Pace series.Monomial
}

func (r *Reader) wind(x *series.Form) winding {
	whole := r.divisibleTerms(x)
	large, rest, complete := r.Peel(r.Sub(x, whole))
	w := winding{whole: whole, drift: series.Zero(), bounded: rest}
	if !complete {
		w.drift, w.bounded = rest, series.Zero()
	}
	var irregular []series.Term
	for _, t := range large {
		rational := series.Term{Coef: exact.Rational(t.Coef.RationalPart()), Monomial: t.Monomial}
		if offset, periodic := r.residueOf(rational); periodic {
			w.whole = r.Add(w.whole, r.Sub(series.Single(rational), series.Constant(offset)))
			w.bounded = r.Add(w.bounded, series.Constant(offset))
			t.Coef = r.Field.Sub(t.Coef, rational.Coef)
		}
		if !t.Coef.Is(0) {
			irregular = append(irregular, t)
		}
	}
	if len(irregular) > 0 {
		w.density = density{!w.drift.Wobbles && !x.Jumps && r.strays(irregular[0]), irregular[0].Monomial}
	}
	w.drift = r.Add(w.drift, r.Collect(irregular))
	return w
}

// degree returns k if m is nᵏ for a positive integer k.
func (e *Engine) degree(m series.Monomial) (int, bool) {
	if len(m) != 1 || m[0].Atom != e.N {
		return 0, false
	}
	k, whole := m[0].Power.Int()
	return k, whole && k > 0
}

// residueOf returns the fractional part of a term (a/b)·nᵏ, which is constant in a residue class.
func (r *Reader) residueOf(t series.Term) (offset exact.Const, periodic bool) {
	k, polynomial := r.degree(t.Monomial)
	coef, _ := t.Coef.Rat()
	den, small := coef.Den().Int()
	if r.Continuous || !polynomial || !small || den > maxModulus {
		return offset, false
	}
	if r.Modulus%den != 0 {
		modulus := r.Modulus
		for modulus%den != 0 {
			modulus += r.Modulus
		}
		if modulus > maxModulus || modulus > quickModulus && r.Kept == FirstKept {
			r.Truncated = true
			return offset, false
		}
		panic(&exact.Failure{Kind: exact.Periodic, Modulus: modulus})
	}
	power := 1
	for base := r.residue % den; k > 0; k, base = k/2, base*base%den {
		if k%2 == 1 {
			power = power * base % den
		}
	}
	value := coef.Mul(exact.Frac(int64(power), 1))
	return exact.Rational(value.Sub(value.Floor())), true
}

// strays reports whether the unbounded t has polynomial growth, and is proved not to be a
// rational multiple of a whole power of n. A continuous function only needs to be unbounded.
func (r *Reader) strays(t series.Term) bool {
	if r.Continuous {
		sign, _ := r.Field.KnownSign(t.Coef)
		return sign != 0 && !t.Form().Wobbles && r.Growth(t.Monomial) > 0
	}
	if slices.ContainsFunc(t.Monomial, func(x series.Factor) bool { return x.Rank > r.N.Rank || x.Wobbles }) {
		return false
	}
	if _, polynomial := r.degree(t.Monomial); polynomial {
		return t.Coef.Irrational()
	}
	if sign, _ := r.Field.KnownSign(t.Coef); sign == 0 {
		return false
	}
	return slices.ContainsFunc(t.Monomial, func(x series.Factor) bool {
		if x.Atom != r.N {
			sign, _ := r.Field.KnownSign(x.Power)
			return sign != 0
		}
		_, fractional := r.Field.FloorInside(x.Power)
		return fractional || x.Power.Irrational()
	})
}
