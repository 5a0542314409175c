package series

import "github.com/ratecheck/ratecheck/internal/maths/exact"

// LogGammaDerivative returns the k-th derivative of log Γ at z, for k ≥ 1.
func (e *Algebra) LogGammaDerivative(k int, z *Form) *Form {
	weight := e.Field.Mul(exact.Int(1-k%2*2), e.Factorial(k-1))
	if c, ok := z.Constant(); ok {
		if k == 1 {
			return Constant(e.Field.Digamma(c))
		}
		return Constant(e.Field.Mul(weight, e.Field.Zeta(exact.Int(k), c)))
	}
	if e.TendsTo(z, -1) {
		exact.Stuck("no expansion of the harmonic numbers is known towards −∞")
	}
	if steps := e.GammaShift(z); steps != 0 {
		start := e.Plus(z, -steps)
		result := e.LogGammaDerivative(k, start)
		e.Recur(start, steps, func(x *Form, direction int) {
			result = e.Sub(result, e.Scale(e.Power(x, exact.Int(-k)), e.Field.Mul(weight, exact.Int(direction))))
		})
		return result
	}
	size, near, small := e.Dominance(z)
	if size > 0 {
		return e.Stirling(k, z)
	}
	return e.Add(e.LogGammaDerivative(k, near), e.TaylorShift(k, near, small))
}

// TaylorShift returns what a derivative of log Γ gains from the centre to centre + ε.
func (e *Algebra) TaylorShift(derivative int, centre, epsilon *Form) *Form {
	if epsilon.Empty() {
		return epsilon
	}
	return e.seriesAtom(Atom{Kind: taylorAtom, derivative: derivative, centre: centre, Epsilon: epsilon}).Form()
}

// Stirling returns the k-th derivative of log Γ at a z that is large in its fastest scale.
func (e *Algebra) Stirling(k int, z *Form) *Form {
	inverse, half := e.Inv(z), exact.Ratio(1, 2)
	var main *Form
	switch k {
	case 0:
		main = e.Sub(e.Mul(e.Sub(z, Constant(half)), e.Log(z)), z)
		main = e.Add(main, Constant(e.Field.Mul(half, e.Field.Log(e.Field.Mul(exact.Int(2), e.Field.Pi())))))
	case 1:
		main = e.Sub(e.Log(z), e.Scale(inverse, half))
	default:
		main = e.Plus(e.Scale(inverse, exact.Ratio(k-1, 2)), 1)
		main = e.Scale(e.Mul(main, e.Power(inverse, exact.Int(k-1))), e.Field.Mul(exact.Int(1-k%2*2), e.Factorial(k-2)))
	}
	return e.Add(main, e.seriesAtom(Atom{Kind: stirlingAtom, derivative: k, Epsilon: inverse}).Form())
}

// stirlingCoefficient is that of z^(1 − k − 2j) in the k-th derivative of log Γ(z).
func (e *Algebra) stirlingCoefficient(k, j int) exact.Const {
	size := e.Field.Div(e.Field.Mul(e.Field.Bernoulli(2*j), e.Factorial(2*j+k-2)), e.Factorial(2*j))
	return e.Field.Mul(exact.Int(1-k%2*2), size)
}

// Harmonic returns ψ(x + 1) + γ.
func (e *Algebra) Harmonic(x *Form) *Form {
	return e.Add(e.LogGammaDerivative(1, e.Plus(x, 1)), Constant(e.Field.EulerGamma()))
}
