package ask

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
)

// baseMayMatter spares the questions in which the base of the logarithm is plainly a constant
// factor that does not count, and the numbers, for which nobody expects another base.
func baseMayMatter(src Input, report reporter) bool {
	switch report := report.(type) {
	case *GapReport, *EvalReport, *SamplesReport, *Curve, *Reading:
		return false
	case *ClaimReport:
		return true
	case *LimitReport:
		if report.Kind != asymptotic.Zero && report.Kind != asymptotic.PlusInfinity {
			return true
		}
	}
	r := report.reading()
	c := r.question.checker
	return len(c.written)+len(c.premises.real) > 0 || r.Towards.Point != nil || !differByFactor(src.Expr, src.binary, r.Var)
}

// differByFactor reports whether e and its binary form differ only in constant factors that
// cannot cancel, or reach an exponent.
func differByFactor(e, binary *expr.Expr, variable string) bool {
	alike := func(e, binary *expr.Expr) bool { return differByFactor(e, binary, variable) }
	switch op := e.Op(); {
	case e.Equal(binary):
		return true
	case op == expr.OpLog && binary.Op() == expr.OpDiv && binary.Arg(0).Op() == expr.OpLog:
		inner := e.Arg(0)
		return inner.Equal(binary.Arg(0).Arg(0)) || isIteratedLog(inner, variable)
	case op != binary.Op():
		return false
	case op == expr.OpPow:
		return e.Arg(1).Equal(binary.Arg(1)) && len(e.Arg(1).Names()) == 0 && alike(e.Arg(0), binary.Arg(0))
	case op == expr.OpMul, op == expr.OpDiv, op == expr.OpSqrt, op.IsClass(), op == expr.OpAdd && isPlainlyPositive(e, variable):
		return slices.EqualFunc(e.Args(), binary.Args(), alike)
	}
	return false
}

func isIteratedLog(e *expr.Expr, variable string) bool {
	return e.Op() == expr.OpLog && (isIteratedLog(e.Arg(0), variable) || e.Arg(0).Op() == expr.OpSymbol && e.Arg(0).Name() == variable)
}

func isPlainlyPositive(e *expr.Expr, variable string) bool {
	switch e.Op() {
	case expr.OpAdd, expr.OpMul, expr.OpDiv:
		return isPlainlyPositive(e.Arg(0), variable) && isPlainlyPositive(e.Arg(1), variable)
	case expr.OpPow, expr.OpSqrt:
		return isPlainlyPositive(e.Arg(0), variable)
	}
	return e.Op() == expr.OpNumber || e.Op() == expr.OpSymbol || isIteratedLog(e, variable)
}
