package reading

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// Squeezer encloses an expression between two forms that do not wobble. It forgets that two
// occurrences of one wobble are equal, but copes with those in exponents and divisors.
type Squeezer struct {
	*Reader
	Ranging []Span
}

// Squeeze encloses e.
func (s Squeezer) Squeeze(e *expr.Expr) Bracket {
	var exactly *series.Form
	if !slices.ContainsFunc(s.Ranging, func(over Span) bool { return shape.Depends(e, over.Index) }) {
		_ = exact.Attempt(func() { exactly = s.Read(e) }) // Without a form, the parts are bounded instead.
		if exactly != nil && !exactly.Wobbles {
			return ExactBracket(exactly)
		}
	}
	switch o := e.Op(); {
	case o == expr.OpSymbol || o == expr.OpSequence:
		return s.name(e)
	case o.IsClass():
		return s.member(o, s.Absolute(s.Squeeze(e.Arg(0))))
	case exactly != nil && (o.IsBinder() || o == expr.OpZeta || o == expr.OpSin || o == expr.OpCos):
		if b, found := s.aroundLead(exactly); found {
			return b
		}
	}
	if e.Op() == expr.OpSum && len(s.Ranging) == 0 {
		return s.Binders.BoundsOf(s.Reader, e)
	}
	if e.Op() == expr.OpProd {
		return s.rising(expr.OpExp, s.Squeeze(logsOf(e)))
	}
	if e.Op().IsBinder() {
		exact.Stuck("%s has no bounds", e.Unicode())
	}
	if len(e.Args()) == 0 {
		return ExactBracket(s.Read(e))
	}
	result := s.Squeeze(e.Arg(0))
	for _, arg := range e.Args()[1:] {
		result = s.combine(e, result, s.Squeeze(arg))
	}
	if len(e.Args()) > 1 {
		return result
	}
	return s.function(e, result)
}

// name bounds an index, or a member of an unknown sequence.
func (s Squeezer) name(e *expr.Expr) Bracket {
	for _, over := range slices.Backward(s.Ranging) {
		if e.Name() == over.Index {
			return Bracket{Bound{Form: over.Low}, Bound{Form: over.High}}
		}
	}
	if slices.Contains(s.Counts, e.Name()) {
		return Bracket{Bound{Form: series.Integer(1)}, Bound{Infinite: 1}}
	}
	if s.mayBeNegative(e.Name()) {
		return Bracket{Bound{Infinite: -1}, Bound{Infinite: 1}}
	}
	return Bracket{Bound{Form: series.Zero()}, Bound{Infinite: 1}}
}

// member bounds any member of a class, with a constant that is as large, or as small, as we like.
func (s Squeezer) member(class expr.Op, order Bracket) Bracket {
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
	below, above := s.boundProduct(order.Low, Bound{Form: small}), s.boundProduct(order.High, Bound{Form: large})
	switch class {
	case expr.OpTheta, expr.OpThetaTilde:
		return Bracket{below, above}
	case expr.OpBigOmega, expr.OpLittleOmega, expr.OpOmegaTilde:
		return Bracket{below, Bound{Infinite: 1}}
	}
	return Bracket{s.Negated(above), above}
}

// aroundLead brackets a form whose leading coefficient tends to a number, or whose order is small.
func (s Squeezer) aroundLead(f *series.Form) (Bracket, bool) {
	t := s.Lead(f)
	centre, settles := s.Field.Settle(t.Coef)
	var margin exact.Const
	switch {
	case settles && !centre.Wobbles():
		margin = s.Field.Infinitesimal()
	case s.Growth(t.Monomial) < 0:
		centre, margin = exact.Const{}, s.Field.Large()
	default:
		return Bracket{}, false
	}
	at := func(c exact.Const) Bound { return Bound{Form: s.Times(t.Form(), series.Term{Coef: c})} }
	return Bracket{at(s.Field.Sub(centre, margin)), at(s.Field.Add(centre, margin))}, true
}

func (s Squeezer) combine(e *expr.Expr, x, y Bracket) Bracket {
	switch e.Op() {
	case expr.OpAdd:
		return s.BracketSum(x, y)
	case expr.OpSub:
		return s.BracketSum(x, s.opposite(y))
	case expr.OpMul:
		return s.BracketProduct(x, y)
	case expr.OpDiv:
		s.requireNonZero(e.Arg(1), y)
		return s.BracketProduct(x, s.reciprocalOf(y))
	case expr.OpMin:
		return Bracket{s.lesser(x.Low, y.Low), s.lesser(x.High, y.High)}
	case expr.OpMax:
		return Bracket{s.Greater(x.Low, y.Low), s.Greater(x.High, y.High)}
	case expr.OpPow:
		return s.bracketPower(e, x, y)
	case expr.OpLogStar:
		return s.logStarBracket(x, s.Read(e.Arg(1)))
	}
	exact.Stuck("%s has no bounds", e.Unicode())
	return Bracket{}
}

func (s Squeezer) bracketPower(e *expr.Expr, base, exponent Bracket) Bracket {
	if s.SignOf(exponent.Low) < 0 {
		s.requireNonZero(e.Arg(0), base)
	}
	magnitude := func(base Bracket) Bracket {
		return s.rising(expr.OpExp, s.BracketProduct(exponent, s.rising(expr.OpLog, base)))
	}
	if s.SignOf(base.Low) >= 0 {
		return magnitude(base)
	}
	if !s.WholeValued(e.Arg(1)) && (e.Arg(1).Op() != expr.OpNeg || !s.WholeValued(e.Arg(1).Arg(0))) {
		exact.Stuck("the base of %s may be negative", e.Unicode())
	}
	size := magnitude(s.Absolute(base))
	if exponent.Low.Same(exponent.High.Form) && exponent.Low.Infinite == 0 && exponent.Low.Top == nil {
		if k, whole := exponent.Low.ConstantTerm().Int(); whole && k%2 == 0 {
			return size
		}
	}
	return Bracket{s.Negated(size.High), size.High}
}

func (s Squeezer) function(e *expr.Expr, x Bracket) Bracket {
	unit := Bracket{Bound{Form: series.Integer(-1)}, Bound{Form: series.Integer(1)}}
	switch o := e.Op(); o {
	case expr.OpNeg:
		return s.opposite(x)
	case expr.OpAbs:
		return s.Absolute(x)
	case expr.OpSin, expr.OpCos:
		return unit
	case expr.OpFloor, expr.OpCeil:
		return s.rounded(o, x)
	case expr.OpCosh:
		return s.rising(o, s.Absolute(x))
	case expr.OpSqrt, expr.OpLog:
		// A class stands for those of its members at which the function has a value.
		if s.SignOf(x.Low) < 0 && op.HasClass(e) && s.SignOf(s.Squeeze(withPositiveClasses(e.Arg(0))).Low) >= 0 {
			x.Low = Bound{Form: series.Zero()}
		}
		if o == expr.OpLog {
			s.requireNonZero(e.Arg(0), x)
		}
	case expr.OpLambertW:
		if s.CompareBounds(x.Low, Bound{Form: series.Constant(s.Field.Exp(exact.Int(-1)).Neg())}) < 0 {
			exact.Stuck("the argument of %s may be below −1/e", e.Unicode())
		}
	case expr.OpHarmonic, expr.OpFactorial, expr.OpGamma: // They rise from some point on.
	default:
		if facts := op.Of(o); facts.Trend != op.StrictlyRising || facts.Domain != op.Reals {
			exact.Stuck("%s has no bounds", e.Unicode())
		}
	}
	return s.rising(e.Op(), x)
}

func withPositiveClasses(e *expr.Expr) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if op.IsClass(node) {
			return op.Abs(node)
		}
		return nil
	})
}

// rounded rounds each end, or moves it by 1 where rounding would make it wobble.
func (s Squeezer) rounded(o expr.Op, x Bracket) Bracket {
	round := func(b Bound, outwards int) Bound {
		if b.Infinite != 0 {
			return b
		}
		var f *series.Form
		if _, rational := b.ConstantTerm().Rat(); rational && s.Size(b.Form) <= 0 {
			_ = exact.Attempt(func() { f = s.apply(o, b.Form) }) // The cruder bound always holds.
		}
		switch {
		case f != nil && !f.Wobbles:
			return Bound{Form: f}
		case (o == expr.OpFloor) == (outwards > 0):
			return b
		}
		return Bound{Form: s.Plus(b.Form, outwards)}
	}
	return Bracket{round(x.Low, -1), round(x.High, 1)}
}

// rising applies a function that increases from some point on.
func (s Squeezer) rising(o expr.Op, x Bracket) Bracket {
	from, limited := map[expr.Op]int{
		expr.OpSqrt: 0, expr.OpLog: 0, expr.OpHarmonic: 0, expr.OpFactorial: 1, expr.OpGamma: 2,
	}[o]
	if limited && s.CompareBounds(x.Low, Bound{Form: series.Integer(from)}) < 0 {
		exact.Stuck("an argument may leave the range in which its function increases")
	}
	at := func(b Bound) Bound {
		switch {
		case b.Infinite == 0 && o == expr.OpLog && s.IsZero(b.Form):
			return Bound{Infinite: -1}
		case b.Infinite == 0:
			return Bound{Form: s.apply(o, b.Form)}
		case o == expr.OpTanh:
			return Bound{Form: series.Integer(b.Infinite)}
		case o == expr.OpAtan:
			return Bound{Form: series.Constant(s.Field.Mul(s.Field.Pi(), exact.Ratio(b.Infinite, 2)))}
		case o == expr.OpExp && b.Infinite < 0:
			return Bound{Form: series.Zero()}
		}
		return b
	}
	return Bracket{at(x.Low), at(x.High)}
}
