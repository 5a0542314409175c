package ask

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// baseMayMatter spares the questions in which the base of the logarithm is plainly a constant
// factor that does not count, and the numbers, for which nobody expects another base.
func (q *question) baseMayMatter(report reporter) bool {
	switch report := report.(type) {
	case *GapReport, *EvalReport, *SamplesReport:
		return false
	case *ClaimReport:
		return true
	case *LimitReport:
		if report.Kind != asymptotic.Zero && report.Kind != asymptotic.PlusInfinity {
			return true
		}
	}
	c, src := q.checker, q.source
	return len(c.written)+len(c.premises.real) > 0 || q.Towards.Point != nil || !differByFactor(src.Expr, src.binary, q.Var)
}

// differByFactor reports whether e and its binary form differ only in constant factors that
// cannot cancel, or reach an exponent.
func differByFactor(e, binary *expr.Expr, variable string) bool {
	alike := func(e, binary *expr.Expr) bool { return differByFactor(e, binary, variable) }
	switch kind := e.Op(); {
	case e.Equal(binary):
		return true
	case kind == expr.OpLog && binary.Op() == expr.OpDiv && binary.Arg(0).Op() == expr.OpLog:
		inner := e.Arg(0)
		return inner.Equal(binary.Arg(0).Arg(0)) || op.LogDepth(inner, variable) > 0
	case kind != binary.Op():
		return false
	case kind == expr.OpPow:
		return e.Arg(1).Equal(binary.Arg(1)) && len(e.Arg(1).Names()) == 0 && alike(e.Arg(0), binary.Arg(0))
	case kind == expr.OpMul, kind == expr.OpDiv, kind == expr.OpSqrt, kind.IsClass(), kind == expr.OpAdd && isPlainlyPositive(e, variable):
		return slices.EqualFunc(e.Args(), binary.Args(), alike)
	}
	return false
}

func isPlainlyPositive(e *expr.Expr, variable string) bool {
	switch e.Op() {
	case expr.OpAdd, expr.OpMul, expr.OpDiv:
		return isPlainlyPositive(e.Arg(0), variable) && isPlainlyPositive(e.Arg(1), variable)
	case expr.OpPow, expr.OpSqrt:
		return isPlainlyPositive(e.Arg(0), variable)
	}
	return e.Op() == expr.OpNumber || e.Op() == expr.OpSymbol || op.LogDepth(e, variable) > 0
}
