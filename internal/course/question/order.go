package question

import (
	"cmp"
	"context"
	"errors"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

// order answers "of what order is this expression?".
type order struct {
	*Solver
	report *stability.LimitReport
	// theta is the answer, proved; nil if the expression has no single order that we know.
	theta *expr.Expr
}

func (s *Solver) solveOrder(ctx context.Context, q Question) (solved, *stability.Reading, error) {
	report, err := s.checker.Limit(ctx, q.Rate)
	if err != nil {
		return nil, nil, inCell(q, err)
	}
	o := order{Solver: s, report: report}
	if report.Order != nil {
		// Without a leading term, or with one that oscillates, Order is only an upper bound.
		if growth, err := o.against(ctx, report.Order); err == nil && growth.Relation == asymptotic.Theta {
			o.theta = expr.New(expr.OpTheta, report.Order)
		}
	}
	return o, &report.Reading, nil
}

func (o order) against(ctx context.Context, g *expr.Expr) (*stability.CompareReport, error) {
	return o.checker.Compare(ctx, o.report.Parsed.String(), g.String())
}

func (o order) answer(_ context.Context, style Style) string {
	if o.theta == nil {
		return ""
	}
	return style.write(o.theta)
}

func (o order) judge(ctx context.Context, answer string) Finding {
	if readWord(answer) != noWord && answer != o.report.Var {
		return unreadable(answer, errors.New("write an order such as Θ(1/n)"))
	}
	claimsConstant := containsAny(answer, "~", "∼", `\sim`)
	if left, rest, found := cutRelation(answer); found && (left == "" || isRateLabel(left)) {
		answer = rest
	}
	return judgeFormula(answer, append(namesOf(o.report.Parsed), o.report.Var), func(e *expr.Expr) Finding {
		class := expr.OpTheta
		if e.Op().IsClass() {
			class, e, claimsConstant = e.Op(), e.Arg(0), false
		}
		if hasClass(e) {
			return unreadable(answer, errors.New("write one order, such as Θ(1/n)"))
		}
		growth, err := o.against(ctx, e)
		if err != nil {
			return failure(err)
		}
		if claimsConstant && growth.Relation == asymptotic.Theta {
			return o.judgeLeadingTerm(ctx, e)
		}
		return o.judgeClass(class, e, growth)
	})
}

func (o order) judgeClass(class expr.Op, g *expr.Expr, growth *stability.CompareReport) Finding {
	switch relation := growth.Relation; {
	case relation == asymptotic.RelationUndecided:
		return failure(undecided(growth.Obstacle))
	case relation == asymptotic.Theta && class == expr.OpTheta:
		return right()
	case relation == asymptotic.Theta && class == expr.OpBigO:
		return finding(Right, "O is true and sharp here; Θ would say so")
	case o.theta == nil:
		return finding(Unclear, "the expression has no single order: %s", cmp.Or(o.report.Reason, "none could be proved for all its values"))
	case class == expr.OpOtilde:
		return finding(Unclear, "Õ hides logarithms, so it names no single order; the order is %s", o.theta.Unicode())
	}
	f := finding(Wrong, "the order is %s", o.theta.Unicode())
	switch relation := growth.Relation; {
	case relation == asymptotic.Theta:
		f.Slip = map[expr.Op]string{expr.OpLittleO: "o", expr.OpBigOmega: "Ω", expr.OpLittleOmega: "ω"}[class] + " for Θ"
	case relation == asymptotic.LittleO && (class == expr.OpBigO || class == expr.OpLittleO),
		relation == asymptotic.LittleOmega && (class == expr.OpBigOmega || class == expr.OpLittleOmega):
		f.Slip = "a true bound, but not the order"
	case relation == asymptotic.LittleO:
		f.Reason += ", which is smaller than " + g.Unicode()
	case relation == asymptotic.LittleOmega:
		f.Reason += ", which is larger than " + g.Unicode()
	}
	return f
}

// judgeLeadingTerm judges "~ g", which claims the constant factor too.
func (o order) judgeLeadingTerm(ctx context.Context, g *expr.Expr) Finding {
	excess, err := o.checker.Limit(ctx, expr.Sub(expr.Div(o.report.Parsed, g), expr.Int(1)).String())
	switch {
	case err != nil:
		return failure(err)
	case excess.Kind == asymptotic.Zero:
		return right()
	case o.report.Leading != nil && excess.Kind == asymptotic.Finite && o.isNotZero(ctx, excess.Value):
		return Finding{Status: Wrong, Reason: "the leading term is " + o.report.Leading.Unicode(), Slip: "the right order with the wrong constant"}
	}
	return finding(Unclear, "the order is right, but the constant could not be proved")
}
