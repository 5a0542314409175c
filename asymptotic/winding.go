package asymptotic

import (
	"slices"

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
	whole, drift, bounded *form
	density
}

// density is what is proved about the values of a drift modulo 1.
type density struct {
	// dense follows from Boshernitzan's theorem: a Hardy-field function of polynomial growth is
	// dense modulo 1 if it strays without bound from each polynomial with rational coefficients.
	dense bool
	// pace is the order of that straying. Drifts whose paces differ and outgrow log n are
	// equidistributed together, since each integer combination of them is.
	pace monomial
}

// period asks for the scene to be split into the residue classes of this modulus.
type period int

func (r *reader) wind(x *form) winding {
	whole := r.divisibleTerms(x)
	large, rest, complete := r.peel(r.sub(x, whole))
	w := winding{whole: whole, drift: sorted(), bounded: rest}
	if !complete {
		w.drift, w.bounded = rest, sorted()
	}
	var irregular []term
	for _, t := range large {
		rational := term{exact.Rational(t.coef.RationalPart()), t.monomial}
		if offset, periodic := r.residueOf(rational); periodic {
			w.whole = r.add(w.whole, r.sub(single(rational), constant(offset)))
			w.bounded = r.add(w.bounded, constant(offset))
			t.coef = r.Sub(t.coef, rational.coef)
		}
		if !t.coef.Is(0) {
			irregular = append(irregular, t)
		}
	}
	if len(irregular) > 0 {
		w.density = density{!w.drift.wobbles && r.strays(irregular[0]), irregular[0].monomial}
	}
	w.drift = r.add(w.drift, r.collect(irregular))
	return w
}

// degree returns k if m is nᵏ for a positive integer k.
func (e *engine) degree(m monomial) (int, bool) {
	if len(m) != 1 || m[0].atom != e.n {
		return 0, false
	}
	k, whole := m[0].power.Int()
	return k, whole && k > 0
}

// residueOf returns the fractional part of a term (a/b)·nᵏ, which is constant in a residue class.
func (r *reader) residueOf(t term) (offset exact.Const, periodic bool) {
	k, polynomial := r.degree(t.monomial)
	coef, _ := t.coef.Rat()
	den, small := coef.Den().Int()
	if !polynomial || !small || den > maxModulus {
		return offset, false
	}
	if r.modulus%den != 0 {
		modulus := r.modulus
		for modulus%den != 0 {
			modulus += r.modulus
		}
		if modulus > maxModulus || modulus > quickModulus && r.kept == firstKept {
			r.truncated = true
			return offset, false
		}
		panic(period(modulus))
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
// rational multiple of a whole power of n.
func (e *engine) strays(t term) bool {
	if slices.ContainsFunc(t.monomial, func(x factor) bool { return x.rank > e.n.rank || x.wobbles }) {
		return false
	}
	if _, polynomial := e.degree(t.monomial); polynomial {
		return t.coef.Irrational()
	}
	if sign, _ := e.KnownSign(t.coef); sign == 0 {
		return false
	}
	return slices.ContainsFunc(t.monomial, func(x factor) bool {
		if x.atom != e.n {
			sign, _ := e.KnownSign(x.power)
			return sign != 0
		}
		_, fractional := e.FloorInside(x.power)
		return fractional || x.power.Irrational()
	})
}
