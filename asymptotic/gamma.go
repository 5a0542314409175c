package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// maxShift is the longest run of steps Γ(z + 1) = z·Γ(z) that is written out.
const maxShift = 64

// gammaPower returns Γ(z) to the power 1 or −1. The inverse is 0 at a pole.
func (r *reader) gammaPower(z *form, power int) *form {
	p := exact.Int(power)
	if z.top != nil && r.tendsTo(z, -1) {
		sin := r.rotate(r.scale(z, r.Pi())).sin
		if power > 0 && r.isZero(sin) {
			exact.Reject("is at a pole of Γ")
		}
		return r.mul(r.power(r.scale(sin, r.Inv(r.Pi())), p.Neg()), r.gammaPower(r.sub(integer(1), z), -power))
	}
	if c, ok := z.constant(); ok {
		if power < 0 && r.IsPole(c) {
			return sorted()
		}
		return constant(r.Pow(r.Gamma(c), p))
	}
	if steps := r.gammaShift(z); steps != 0 {
		start := r.plus(z, -steps)
		result := r.gammaPower(start, power)
		r.recur(start, steps, func(x *form, direction int) {
			result = r.compactProduct(result, r.power(x, exact.Int(direction*power)))
		})
		return result
	}
	if halves, found := r.duplicated(z, power); found {
		return halves
	}
	size, near, small := r.dominance(z)
	if size > 0 {
		return r.exp(r.scale(r.stirling(0, z), p))
	}
	return r.mul(r.gammaPower(near, power), r.exp(r.scale(r.taylorShift(0, near, small), p)))
}

// duplicated applies Legendre's Γ(z) = 2ᶻ⁻¹·Γ(z/2)·Γ((z + 1)/2)/√π, if both halves occur too.
func (r *reader) duplicated(z *form, power int) (*form, bool) {
	halves := func(z *form) [2]*form {
		return [2]*form{r.scale(z, exact.Ratio(1, 2)), r.scale(r.plus(z, 1), exact.Ratio(1, 2))}
	}
	splits := func(z *form) bool {
		_, first := r.knownGammaShift(halves(z)[0])
		_, second := r.knownGammaShift(halves(z)[1])
		return first && second
	}
	if len(r.gammaArguments) < 3 {
		return nil, false
	}
	if splits(z) {
		p, parts := exact.Int(power), halves(z)
		scale := r.exp(r.scale(r.plus(z, -1), r.Mul(p, r.Log(exact.Int(2)))))
		scale = r.scale(scale, r.Pow(r.Pi(), exact.Ratio(-power, 2)))
		return r.mul(scale, r.mul(r.gammaPower(parts[0], power), r.gammaPower(parts[1], power))), true
	}
	if !r.duplicates && slices.ContainsFunc(r.gammaArguments, splits) {
		r.duplicates = true
		panic(refined{})
	}
	return nil, false
}

// gammaShift returns the steps by which z lies above the argument at which Γ is expanded. Large
// arguments that differ by an integer meet at one, or Γ(n + 1) − n·Γ(n) would stay open; and
// an argument near a pole moves next to 1.
func (e *engine) gammaShift(z *form) int {
	leading := e.lead(z)
	switch e.growth(leading.monomial) {
	case 1:
		return e.stepsAboveKnown(z)
	case -1:
		return -1
	}
	if !e.IsPole(leading.coef) {
		return 0
	}
	pole, small := leading.coef.Int()
	if !small || -pole > maxShift {
		exact.Stuck("Γ is taken near a pole that is too far from 0")
	}
	return pole - 1
}

// stepsAboveKnown prefers an argument that Γ has been expanded at, and then one without a whole part.
func (e *engine) stepsAboveKnown(z *form) int {
	if steps, found := e.knownGammaShift(z); found {
		return steps
	}
	steps, small := z.constantTerm().RationalPart().Floor().Int()
	if !small || max(steps, -steps) > maxMultipliedOut {
		steps = 0
	}
	e.gammaArguments = append(e.gammaArguments, e.plus(z, -steps))
	return steps
}

func (e *engine) knownGammaShift(z *form) (steps int, found bool) {
	for _, known := range e.gammaArguments {
		if c, ok := e.sub(z, known).constant(); ok {
			if steps, whole := c.Int(); whole && max(steps, -steps) <= maxShift {
				return steps, true
			}
		}
	}
	return 0, false
}

// recur calls step for each x from start up to start + steps − 1 with the direction 1, or, for
// negative steps, from start + steps up to start − 1 with the direction −1.
func (e *engine) recur(start *form, steps int, step func(x *form, direction int)) {
	direction := min(max(steps, -1), 1)
	for i := min(steps, 0); i < max(steps, 0); i++ {
		step(e.plus(start, i), direction)
	}
}

func (r *reader) binomial(top, bottom *form) *form {
	for _, chosen := range [2]*form{bottom, r.sub(top, bottom)} {
		c, ok := chosen.constant()
		if k, whole := c.Int(); ok && whole && k >= 0 && k <= maxShift {
			result := constant(r.Inv(r.factorial(k)))
			for i := range k {
				result = r.compactProduct(result, r.plus(top, -i))
			}
			return result
		}
	}
	if sign, _ := r.eventualSign(top); sign < 0 && r.isZero(r.sub(bottom, r.floor(bottom))) {
		// Γ may have a pole at the top, so turn it round.
		parity := r.rotate(r.scale(bottom, r.Pi())).cos
		if r.sign(bottom) < 0 {
			exact.Stuck("a binomial coefficient has two negative arguments")
		}
		return r.mul(parity, r.binomial(r.plus(r.sub(bottom, top), -1), bottom))
	}
	numerator := r.gammaPower(r.plus(top, 1), 1)
	return r.mul(numerator, r.mul(r.gammaPower(r.plus(bottom, 1), -1), r.gammaPower(r.plus(r.sub(top, bottom), 1), -1)))
}
