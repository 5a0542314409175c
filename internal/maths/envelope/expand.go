package envelope

import (
	"maps"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// expander finds the jets of expressions, and so proves them defined on the span.
type expander struct {
	*span
	variables map[string]jet // each stands for an integer
	done      map[*expr.Expr]factored
}

// factored is plain·e^log. Keeping the exponent apart lets it cancel, as in n!/nⁿ.
type factored struct{ plain, log jet }

func (s *span) expander(variable string, at jet) expander {
	return expander{span: s}.with(variable, at)
}

func (x expander) with(variable string, at jet) expander {
	variables := map[string]jet{}
	maps.Copy(variables, x.variables)
	variables[variable] = at
	return expander{span: x.span, variables: variables, done: map[*expr.Expr]factored{}}
}

// varies reports whether e holds a variable other than the one excepted.
func (x expander) varies(e *expr.Expr, except ...string) bool {
	x.spend(1)
	for variable := range x.variables {
		if !slices.Contains(except, variable) && e.Has(variable) {
			return true
		}
	}
	return false
}

func identity() jet { return jet{scaleMonomial(0).alone(), constant(whole(1))} }

func exponential(log jet) factored { return factored{constantJet(whole(1)), log} }

func (x expander) jet(e *expr.Expr) jet { return x.multipliedOut(x.factor(e)) }

func (x expander) multipliedOut(f factored) jet {
	if len(f.log.value) == 0 && len(f.log.slope) == 0 {
		return f.plain
	}
	power := x.exp(f.log.value)
	return jet{x.mul(f.plain.value, power), x.mul(x.add(f.plain.slope, x.mul(f.plain.value, f.log.slope)), power)}
}

func (x expander) logOf(e *expr.Expr) jet {
	f := x.factor(e)
	return x.addJets(x.logJet(f.plain), f.log)
}

func (x expander) factor(e *expr.Expr) factored {
	f, found := x.done[e]
	if !found {
		f = x.factorAnew(e)
		x.done[e] = f
	}
	return f
}

func (x expander) factorAnew(e *expr.Expr) factored {
	if !x.varies(e) {
		return factored{plain: constantJet(x.constantValue(e))}
	}
	one := constantJet(whole(1))
	switch e.Op() {
	case expr.OpAdd:
		return x.total(x.factor(e.Arg(0)), x.factor(e.Arg(1)))
	case expr.OpSub:
		return x.total(x.factor(e.Arg(0)), x.negated(x.factor(e.Arg(1))))
	case expr.OpNeg:
		return x.negated(x.factor(e.Arg(0)))
	case expr.OpAbs:
		f := x.factor(e.Arg(0))
		return factored{x.absJet(f.plain), f.log}
	case expr.OpSinh, expr.OpCosh:
		falling := op.Exp(expr.Neg(e.Arg(0)))
		if e.Op() == expr.OpSinh {
			falling = expr.Neg(falling)
		}
		return x.factor(expr.Div(expr.Add(op.Exp(e.Arg(0)), falling), expr.Int(2)))
	case expr.OpDoubleFactorial:
		return x.factor(shape.DoubleFactorial(e.Arg(0)))
	case expr.OpProd:
		return x.factor(x.closedProduct(e))
	case expr.OpMul:
		return x.product(x.factor(e.Arg(0)), x.factor(e.Arg(1)))
	case expr.OpDiv:
		return x.product(x.factor(e.Arg(0)), x.power(x.factor(e.Arg(1)), whole(-1)))
	case expr.OpSqrt:
		return x.power(x.factor(e.Arg(0)), x.ratio(1, 2))
	case expr.OpPow:
		return x.general(e.Arg(0), e.Arg(1))
	case expr.OpExp:
		return exponential(x.jet(e.Arg(0)))
	case expr.OpGamma:
		return exponential(x.logGammaJet(x.jet(e.Arg(0))))
	case expr.OpFactorial:
		return exponential(x.logGammaJet(x.addJets(x.jet(e.Arg(0)), one)))
	case expr.OpBinomial:
		return x.binomial(e.Arg(0), e.Arg(1))
	case expr.OpSin, expr.OpAtan, expr.OpTanh:
		return x.odd(e)
	case expr.OpTan:
		return x.factor(expr.Div(expr.New(expr.OpSin, e.Arg(0)), expr.New(expr.OpCos, e.Arg(0))))
	}
	return factored{plain: x.plain(e)}
}

func (x expander) binomial(top, bottom *expr.Expr) factored {
	if !x.varies(top) && x.isInteger(bottom) && x.To.IsInf() {
		// Reflection keeps the arguments of Γ positive as the bottom grows.
		sign, below := expr.Pow(expr.Int(-1), bottom), expr.Mul(expr.New(expr.OpGamma, expr.Neg(top)), expr.New(expr.OpFactorial, bottom))
		return x.factor(expr.Mul(sign, expr.Div(expr.New(expr.OpGamma, expr.Sub(bottom, top)), below)))
	}
	one := constantJet(whole(1))
	all, some := x.addJets(x.jet(top), one), x.jet(bottom)
	below := x.addJets(x.logGammaJet(x.addJets(some, one)), x.logGammaJet(x.subJets(all, some)))
	return exponential(x.subJets(x.logGammaJet(all), below))
}

// odd applies sin, atan or tanh. It keeps apart the exponent of an argument u that falls faster than
// any power, as in 2ⁿ·sin 3⁻ⁿ, since g(u) = g′(ξ)·u for some ξ between 0 and u.
func (x expander) odd(e *expr.Expr) factored {
	function, f := e.Op(), x.factor(e.Arg(0))
	u := x.multipliedOut(f)
	switch size := x.rangeOf(u.value); {
	case x.keepsWaves && outgrowsLog(f.log) && size.Magnitude() < 0:
		slope := x.elementary(function).lagrange(interval.Hull(interval.Int(0), size), 1)
		return factored{jet{x.scaled(f.plain.value, slope), anything()}, f.log}
	case function == expr.OpTanh && interval.Int(4).Below(size):
		one, two := expr.Int(1), expr.Int(2)
		return x.factor(expr.Sub(one, expr.Div(two, expr.Add(op.Exp(expr.Mul(two, e.Arg(0))), one))))
	}
	return factored{plain: x.boundedJet(function, u)}
}

func outgrowsLog(f jet) bool {
	return len(f.value) > 0 && compareGrowth(f.value[0].monomial, scaleMonomial(1)) > 0
}

func (x expander) negated(f factored) factored {
	return factored{x.scaledJet(f.plain, whole(-1)), f.log}
}

// total adds f and g. It keeps the larger exponent apart if that outgrows log n, as in 2ⁿ + n.
func (x expander) total(f, g factored) factored {
	if len(f.log.value)+len(g.log.value) > 0 {
		excess := x.subJets(g.log, f.log)
		if len(excess.value) > 0 && excess.value[0].coefficient.box.Positive() {
			f, g, excess = g, f, x.scaledJet(excess, whole(-1))
		}
		if outgrowsLog(f.log) {
			return factored{x.addJets(f.plain, x.multipliedOut(factored{g.plain, excess})), f.log}
		}
	}
	return factored{plain: x.addJets(x.multipliedOut(f), x.multipliedOut(g))}
}

func (x expander) product(f, g factored) factored {
	return factored{x.mulJets(f.plain, g.plain), x.addJets(f.log, g.log)}
}

func (x expander) power(f factored, power scalar) factored {
	return factored{x.powJet(f.plain, power), x.scaledJet(f.log, power)}
}

func (x expander) general(base, exponent *expr.Expr) factored {
	switch {
	case !x.varies(exponent):
		return x.power(x.factor(base), x.constantValue(exponent))
	case !x.varies(base) && x.constantValue(base).isZero() && x.signsOf(x.jet(exponent).value).Positive:
		return factored{}
	case !x.varies(base) && x.isInteger(exponent) && x.constantValue(base).box.Negative():
		size := x.general(expr.Neg(base), exponent)
		if x.keepsWaves {
			return x.product(size, x.factor(expr.New(expr.OpCos, expr.Mul(expr.New(expr.OpPi), exponent))))
		}
		return x.product(size, factored{plain: jet{between(interval.Int(-1), interval.Int(1)), anything()}})
	}
	return exponential(x.mulJets(x.jet(exponent), x.logOf(base)))
}

func (x expander) plain(e *expr.Expr) jet {
	switch e.Op() {
	case expr.OpSymbol:
		return x.variables[e.Name()]
	case expr.OpLog:
		return x.logOf(e.Arg(0))
	case expr.OpMin, expr.OpMax:
		best := x.jet(e.Arg(0))
		for _, arg := range e.Args()[1:] {
			best = x.extremeJet(e.Op(), best, x.jet(arg))
		}
		return best
	case expr.OpFloor:
		return x.floor(e.Arg(0))
	case expr.OpCeil:
		return x.scaledJet(x.floor(expr.Neg(e.Arg(0))), whole(-1))
	case expr.OpHarmonic:
		return x.harmonicJet(x.jet(e.Arg(0)))
	case expr.OpCos:
		return x.boundedJet(e.Op(), x.jet(e.Arg(0)))
	case expr.OpLambertW:
		if arg := x.jet(e.Arg(0)); interval.Int(3).AtMost(x.rangeOf(arg.value)) {
			return x.lambertJet(arg)
		}
	case expr.OpZeta:
		if arg := x.jet(e.Arg(0)); x.To.IsInf() && interval.Int(2).AtMost(x.rangeOf(arg.value)) {
			return x.zetaJet(arg)
		}
	case expr.OpSum:
		return x.sum(e)
	}
	return x.opaque(e)
}

func (x expander) floor(arg *expr.Expr) jet {
	if x.isInteger(arg) {
		return x.jet(arg)
	}
	if x.SmoothsSteps {
		return x.subJets(x.jet(arg), jet{value: fraction()})
	}
	return x.floorJet(x.jet(arg))
}

// opaque bounds e by plain interval arithmetic, and knows nothing of its slope.
func (x expander) opaque(e *expr.Expr) jet {
	variable := e.Names()[0]
	values := x.Evaluator.Range(e, variable, x.rangeOf(x.variables[variable].value), x.prec)
	x.require(values.Valid())
	return jet{constant(varying(values)), anything()}
}

// isInteger reports whether e is plainly an integer wherever the variables are.
func (x expander) isInteger(e *expr.Expr) bool {
	return shape.Integer(shape.Plain().Normal(e), func(string) bool { return true }, func(k *expr.Expr) bool { return k.Op() == expr.OpNumber })
}
