package reading

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// GammaPower returns Γ(z) to the power 1 or −1. The inverse is 0 at a pole.
func (r *Reader) GammaPower(z *series.Form, power int) *series.Form {
	p := exact.Int(power)
	if z.Top != nil && r.TendsTo(z, -1) {
		sin := r.Rotate(r.Scale(z, r.Field.Pi())).Sin
		if power > 0 && r.IsZero(sin) {
			exact.Reject("is at a pole of Γ")
		}
		return r.Mul(r.Power(r.Scale(sin, r.Field.Inv(r.Field.Pi())), p.Neg()), r.GammaPower(r.Sub(series.Integer(1), z), -power))
	}
	if c, ok := z.Constant(); ok {
		if power < 0 && r.Field.IsPole(c) {
			return series.Zero()
		}
		return series.Constant(r.Field.Pow(r.Field.Gamma(c), p))
	}
	if steps := r.GammaShift(z); steps != 0 {
		start := r.Plus(z, -steps)
		result := r.GammaPower(start, power)
		r.Recur(start, steps, func(x *series.Form, direction int) {
			result = r.CompactProduct(result, r.Power(x, exact.Int(direction*power)))
		})
		return result
	}
	if halves, found := r.duplicated(z, power); found {
		return halves
	}
	size, near, small := r.Dominance(z)
	if size > 0 {
		return r.Exp(r.Scale(r.Stirling(0, z), p))
	}
	return r.Mul(r.GammaPower(near, power), r.Exp(r.Scale(r.TaylorShift(0, near, small), p)))
}

// duplicated applies Legendre's Γ(z) = 2ᶻ⁻¹·Γ(z/2)·Γ((z + 1)/2)/√π, if both halves occur too.
func (r *Reader) duplicated(z *series.Form, power int) (*series.Form, bool) {
	halves := func(z *series.Form) [2]*series.Form {
		return [2]*series.Form{r.Scale(z, exact.Ratio(1, 2)), r.Scale(r.Plus(z, 1), exact.Ratio(1, 2))}
	}
	splits := func(z *series.Form) bool {
		_, first := r.KnownGammaShift(halves(z)[0])
		_, second := r.KnownGammaShift(halves(z)[1])
		return first && second
	}
	if len(r.GammaArguments) < 3 {
		return nil, false
	}
	if splits(z) {
		p, parts := exact.Int(power), halves(z)
		scale := r.Exp(r.Scale(r.Plus(z, -1), r.Field.Mul(p, r.Field.Log(exact.Int(2)))))
		scale = r.Scale(scale, r.Field.Pow(r.Field.Pi(), exact.Ratio(-power, 2)))
		return r.Mul(scale, r.Mul(r.GammaPower(parts[0], power), r.GammaPower(parts[1], power))), true
	}
	if !r.duplicates && slices.ContainsFunc(r.GammaArguments, splits) {
		r.duplicates = true
		panic(&exact.Failure{Kind: exact.Refined})
	}
	return nil, false
}

func (r *Reader) binomial(top, bottom *series.Form) *series.Form {
	for _, chosen := range [2]*series.Form{bottom, r.Sub(top, bottom)} {
		c, ok := chosen.Constant()
		if k, whole := c.Int(); ok && whole && k >= 0 && k <= series.MaxShift {
			result := series.Constant(r.Field.Inv(r.Factorial(k)))
			for i := range k {
				result = r.CompactProduct(result, r.Plus(top, -i))
			}
			return result
		}
	}
	if sign, _ := r.EventualSign(top); sign < 0 && r.IsZero(r.Sub(bottom, r.Floor(bottom))) {
		// Γ may have a pole at the top, so turn it round.
		parity := r.Rotate(r.Scale(bottom, r.Field.Pi())).Cos
		if r.Sign(bottom) < 0 {
			exact.Stuck("a binomial coefficient has two negative arguments")
		}
		return r.Mul(parity, r.binomial(r.Plus(r.Sub(bottom, top), -1), bottom))
	}
	numerator := r.GammaPower(r.Plus(top, 1), 1)
	return r.Mul(numerator, r.Mul(r.GammaPower(r.Plus(bottom, 1), -1), r.GammaPower(r.Plus(r.Sub(top, bottom), 1), -1)))
}

// doubleFactorial is 2^(k/2)·Γ(k/2 + 1), times √(2/π) if k is odd.
func (r *Reader) doubleFactorial(k *series.Form, whole bool) *series.Form {
	half := r.Scale(k, exact.Ratio(1, 2))
	if r.Sign(r.Plus(k, 1)) < 0 {
		exact.Reject("takes the double factorial of a number below −1")
	}
	if !whole && r.Sign(r.Sub(k, r.Floor(k))) != 0 {
		exact.Reject("takes the double factorial of a number that is not an integer")
	}
	odd := r.Scale(r.Sub(series.Integer(1), r.Rotate(r.Scale(k, r.Field.Pi())).Cos), exact.Ratio(1, 4))
	logTwo := r.Field.Log(exact.Int(2))
	size := r.Mul(r.Exp(r.Scale(half, logTwo)), r.Exp(r.Scale(odd, r.Field.Sub(logTwo, r.Field.Log(r.Field.Pi())))))
	return r.Mul(size, r.GammaPower(r.Plus(half, 1), 1))
}
