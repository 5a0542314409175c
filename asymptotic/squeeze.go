package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// squeezer encloses an expression between two forms that do not wobble. It forgets that two
// occurrences of one wobble are equal, but copes with those in exponents and divisors.
type squeezer struct {
	*reader
	ranging []span
}

func (s squeezer) squeeze(e *expr.Expr) bracket {
	var exactly *series.Form
	if !slices.ContainsFunc(s.ranging, func(over span) bool { return shape.Depends(e, over.index) }) {
		_ = exact.Attempt(func() { exactly = s.read(e) }) // Without a form, the parts are bounded instead.
		if exactly != nil && !exactly.Wobbles {
			return exactBracket(exactly)
		}
	}
	switch op := e.Op(); {
	case op == expr.OpSymbol || op == expr.OpSequence:
		return s.name(e)
	case op.IsClass():
		return s.member(op, s.absolute(s.squeeze(e.Arg(0))))
	case exactly != nil && (op.IsBinder() || op == expr.OpZeta || op == expr.OpSin || op == expr.OpCos):
		if b, found := s.aroundLead(exactly); found {
			return b
		}
	}
	if e.Op() == expr.OpSum {
		return s.total(e)
	}
	if e.Op() == expr.OpProd {
		return s.rising(expr.OpExp, s.squeeze(logsOf(e)))
	}
	if e.Op().IsBinder() {
		exact.Stuck("%s has no bounds", e.Unicode())
	}
	if len(e.Args()) == 0 {
		return exactBracket(s.read(e))
	}
	result := s.squeeze(e.Arg(0))
	for _, arg := range e.Args()[1:] {
		result = s.combine(e, result, s.squeeze(arg))
	}
	if len(e.Args()) > 1 {
		return result
	}
	return s.function(e, result)
}

// name bounds an index, or a member of an unknown positive sequence.
func (s squeezer) name(e *expr.Expr) bracket {
	for _, over := range slices.Backward(s.ranging) {
		if e.Name() == over.index {
			return bracket{bound{Form: over.low}, bound{Form: over.high}}
		}
	}
	if slices.Contains(s.counts, e.Name()) {
		return bracket{bound{Form: series.Integer(1)}, bound{infinite: 1}}
	}
	return bracket{bound{Form: series.Zero()}, bound{infinite: 1}}
}

// member bounds any member of a class, with a constant that is as large, or as small, as we like.
func (s squeezer) member(class expr.Op, order bracket) bracket {
	large, small := series.Constant(s.Field.Large()), series.Constant(s.Field.Inv(s.Field.Large()))
	switch class {
	case expr.OpLittleO:
		large = series.Constant(s.Field.Infinitesimal())
	case expr.OpLittleOmega:
		small = series.Constant(s.Field.Inv(s.Field.Infinitesimal()))
	case expr.OpOtilde, expr.OpThetaTilde, expr.OpOmegaTilde:
		logs := s.IteratedLog(1).Raised(s.Field.Large()).Form()
		large, small = s.Mul(large, logs), s.Div(small, logs)
	}
	below, above := s.boundProduct(order.low, bound{Form: small}), s.boundProduct(order.high, bound{Form: large})
	switch class {
	case expr.OpTheta, expr.OpThetaTilde:
		return bracket{below, above}
	case expr.OpBigOmega, expr.OpLittleOmega, expr.OpOmegaTilde:
		return bracket{below, bound{infinite: 1}}
	}
	return bracket{s.negated(above), above}
}

// aroundLead brackets a form whose leading coefficient tends to a number, or whose order is small.
func (s squeezer) aroundLead(f *series.Form) (bracket, bool) {
	t := s.Lead(f)
	centre, settles := s.Field.Settle(t.Coef)
	var margin exact.Const
	switch {
	case settles && !centre.Wobbles():
		margin = s.Field.Infinitesimal()
	case s.Growth(t.Monomial) < 0:
		centre, margin = exact.Const{}, s.Field.Large()
	default:
		return bracket{}, false
	}
	at := func(c exact.Const) bound { return bound{Form: s.Times(t.Form(), series.Term{Coef: c})} }
	return bracket{at(s.Field.Sub(centre, margin)), at(s.Field.Add(centre, margin))}, true
}

func (s squeezer) combine(e *expr.Expr, x, y bracket) bracket {
	switch e.Op() {
	case expr.OpAdd:
		return s.bracketSum(x, y)
	case expr.OpSub:
		return s.bracketSum(x, s.opposite(y))
	case expr.OpMul:
		return s.bracketProduct(x, y)
	case expr.OpDiv:
		s.requireNonZero(e.Arg(1), y)
		return s.bracketProduct(x, s.reciprocalOf(y))
	case expr.OpMin:
		return bracket{s.lesser(x.low, y.low), s.lesser(x.high, y.high)}
	case expr.OpMax:
		return bracket{s.greater(x.low, y.low), s.greater(x.high, y.high)}
	case expr.OpPow:
		return s.bracketPower(e, x, y)
	case expr.OpLogStar:
		return s.logStarBracket(x, s.read(e.Arg(1)))
	}
	exact.Stuck("%s has no bounds", e.Unicode())
	return bracket{}
}

func (s squeezer) bracketPower(e *expr.Expr, base, exponent bracket) bracket {
	if s.signOf(exponent.low) < 0 {
		s.requireNonZero(e.Arg(0), base)
	}
	magnitude := func(base bracket) bracket {
		return s.rising(expr.OpExp, s.bracketProduct(exponent, s.rising(expr.OpLog, base)))
	}
	if s.signOf(base.low) >= 0 {
		return magnitude(base)
	}
	if !s.wholeValued(e.Arg(1)) && (e.Arg(1).Op() != expr.OpNeg || !s.wholeValued(e.Arg(1).Arg(0))) {
		exact.Stuck("the base of %s may be negative", e.Unicode())
	}
	size := magnitude(s.absolute(base))
	if exponent.low.Same(exponent.high.Form) && exponent.low.infinite == 0 && exponent.low.Top == nil {
		if k, whole := exponent.low.ConstantTerm().Int(); whole && k%2 == 0 {
			return size
		}
	}
	return bracket{s.negated(size.high), size.high}
}

func (s squeezer) function(e *expr.Expr, x bracket) bracket {
	unit := bracket{bound{Form: series.Integer(-1)}, bound{Form: series.Integer(1)}}
	switch op := e.Op(); op {
	case expr.OpNeg:
		return s.opposite(x)
	case expr.OpAbs:
		return s.absolute(x)
	case expr.OpSin, expr.OpCos:
		return unit
	case expr.OpFloor, expr.OpCeil:
		return s.rounded(op, x)
	case expr.OpCosh:
		return s.rising(op, s.absolute(x))
	case expr.OpSqrt, expr.OpLog:
		// A class stands for those of its members at which the function has a value.
		if s.signOf(x.low) < 0 && e.Any(isClass) && s.signOf(s.squeeze(withPositiveClasses(e.Arg(0))).low) >= 0 {
			x.low = bound{Form: series.Zero()}
		}
		if op == expr.OpLog {
			s.requireNonZero(e.Arg(0), x)
		}
	case expr.OpLambertW:
		if s.compareBounds(x.low, bound{Form: series.Constant(s.Field.Exp(exact.Int(-1)).Neg())}) < 0 {
			exact.Stuck("the argument of %s may be below −1/e", e.Unicode())
		}
	case expr.OpExp, expr.OpAtan, expr.OpSinh, expr.OpTanh, expr.OpHarmonic, expr.OpFactorial, expr.OpGamma:
	default:
		exact.Stuck("%s has no bounds", e.Unicode())
	}
	return s.rising(e.Op(), x)
}

func withPositiveClasses(e *expr.Expr) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if isClass(node) {
			return expr.New(expr.OpAbs, node)
		}
		return nil
	})
}

// rounded rounds each end, or moves it by 1 where rounding would make it wobble.
func (s squeezer) rounded(op expr.Op, x bracket) bracket {
	round := func(b bound, outwards int) bound {
		if b.infinite != 0 {
			return b
		}
		var f *series.Form
		if _, rational := b.ConstantTerm().Rat(); rational && s.Growth(s.Lead(b.Form).Monomial) <= 0 {
			_ = exact.Attempt(func() { f = s.apply(op, b.Form) }) // The cruder bound always holds.
		}
		switch {
		case f != nil && !f.Wobbles:
			return bound{Form: f}
		case (op == expr.OpFloor) == (outwards > 0):
			return b
		}
		return bound{Form: s.Plus(b.Form, outwards)}
	}
	return bracket{round(x.low, -1), round(x.high, 1)}
}

// rising applies a function that increases from some point on.
func (s squeezer) rising(op expr.Op, x bracket) bracket {
	from, limited := map[expr.Op]int{
		expr.OpSqrt: 0, expr.OpLog: 0, expr.OpHarmonic: 0, expr.OpFactorial: 1, expr.OpGamma: 2,
	}[op]
	if limited && s.compareBounds(x.low, bound{Form: series.Integer(from)}) < 0 {
		exact.Stuck("an argument may leave the range in which its function increases")
	}
	at := func(b bound) bound {
		switch {
		case b.infinite == 0 && op == expr.OpLog && s.IsZero(b.Form):
			return bound{infinite: -1}
		case b.infinite == 0:
			return bound{Form: s.apply(op, b.Form)}
		case op == expr.OpTanh:
			return bound{Form: series.Integer(b.infinite)}
		case op == expr.OpAtan:
			return bound{Form: series.Constant(s.Field.Mul(s.Field.Pi(), exact.Ratio(b.infinite, 2)))}
		case op == expr.OpExp && b.infinite < 0:
			return bound{Form: series.Zero()}
		}
		return b
	}
	return bracket{at(x.low), at(x.high)}
}
