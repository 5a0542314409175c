package asymptotic

import "github.com/ratecheck/ratecheck/internal/maths/exact"

// logGammaDerivative returns the k-th derivative of log Γ at z, for k ≥ 1.
func (e *engine) logGammaDerivative(k int, z *form) *form {
	weight := e.Mul(exact.Int(1-k%2*2), e.factorial(k-1))
	if c, ok := z.constant(); ok {
		if k == 1 {
			return constant(e.Digamma(c))
		}
		return constant(e.Mul(weight, e.Zeta(exact.Int(k), c)))
	}
	if e.tendsTo(z, -1) {
		exact.Stuck("no expansion of the harmonic numbers is known towards −∞")
	}
	if steps := e.gammaShift(z); steps != 0 {
		start := e.plus(z, -steps)
		result := e.logGammaDerivative(k, start)
		e.recur(start, steps, func(x *form, direction int) {
			result = e.sub(result, e.scale(e.power(x, exact.Int(-k)), e.Mul(weight, exact.Int(direction))))
		})
		return result
	}
	size, near, small := e.dominance(z)
	if size > 0 {
		return e.stirling(k, z)
	}
	return e.add(e.logGammaDerivative(k, near), e.taylorShift(k, near, small))
}

func (e *engine) taylorShift(derivative int, centre, epsilon *form) *form {
	if epsilon.empty() {
		return epsilon
	}
	return e.seriesAtom(atom{kind: taylorAtom, derivative: derivative, centre: centre, epsilon: epsilon}).form()
}

// stirling returns the k-th derivative of log Γ at a z that is large in its fastest scale.
func (e *engine) stirling(k int, z *form) *form {
	inverse, half := e.inv(z), exact.Ratio(1, 2)
	var main *form
	switch k {
	case 0:
		main = e.sub(e.mul(e.sub(z, constant(half)), e.log(z)), z)
		main = e.add(main, constant(e.Mul(half, e.Log(e.Mul(exact.Int(2), e.Pi())))))
	case 1:
		main = e.sub(e.log(z), e.scale(inverse, half))
	default:
		main = e.plus(e.scale(inverse, exact.Ratio(k-1, 2)), 1)
		main = e.scale(e.mul(main, e.power(inverse, exact.Int(k-1))), e.Mul(exact.Int(1-k%2*2), e.factorial(k-2)))
	}
	return e.add(main, e.seriesAtom(atom{kind: stirlingAtom, derivative: k, epsilon: inverse}).form())
}

// stirlingCoefficient is that of z^(1 − k − 2j) in the k-th derivative of log Γ(z).
func (e *engine) stirlingCoefficient(k, j int) exact.Const {
	size := e.Div(e.Mul(e.Bernoulli(2*j), e.factorial(2*j+k-2)), e.factorial(2*j))
	return e.Mul(exact.Int(1-k%2*2), size)
}

func (e *engine) harmonic(x *form) *form {
	return e.add(e.logGammaDerivative(1, e.plus(x, 1)), constant(e.EulerGamma()))
}
