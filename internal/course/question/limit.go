package question

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

// limitValue answers "what is the limit?".
type limitValue struct {
	*Solver
	report    *stability.LimitReport
	tolerance tolerance
	// subject is what has the limit: "the limit" or "the limit of the gap".
	subject string
	// given holds the numbers for which δ and M stand in an answer.
	given map[string]*expr.Expr
}

func (s *Solver) solveLimit(ctx context.Context, q Question, model string) (solved, *stability.Reading, error) {
	allowed, err := readTolerance(q.Tolerance)
	if err != nil {
		return nil, nil, err
	}
	report, err := s.checker.Limit(ctx, q.Rate)
	switch {
	case err != nil:
		return nil, nil, inCell(q, err)
	case report.Kind == asymptotic.Undecided:
		return nil, nil, undecided(report.Reason)
	}
	limit := limitValue{Solver: s, report: report, tolerance: allowed, subject: "the limit"}
	if settled, ok := s.whereTheGapSettles(ctx, q, limit, model); ok {
		limit = settled
	}
	return limit, &report.Reading, nil
}

// whereTheGapSettles recognises the one limit question that is about the gap and not the rate:
// the rate tends to 0, the gap to a positive constant, and the model answer is that constant.
func (s *Solver) whereTheGapSettles(ctx context.Context, q Question, limit limitValue, model string) (limitValue, bool) {
	if limit.report.Kind != asymptotic.Zero || model == "" || model == "0" {
		return limit, false
	}
	check, err := s.checker.Check(ctx, q.Rate)
	delta, badDelta := parse(cmp.Or(s.settings.Delta, "0.05"))
	m, badM := parse(cmp.Or(s.settings.M, "1"))
	if errors.Join(err, badDelta, badM) != nil || check.Verdict != stability.No {
		return limit, false
	}
	limit.subject, limit.given = "the limit of the gap", map[string]*expr.Expr{"delta": delta, "M": m}
	limit.report, err = s.checker.Limit(ctx, check.Gap.Substitute(limit.given).String())
	return limit, err == nil && limit.report.Kind == asymptotic.Finite && limit.judge(ctx, model).Status == Right
}

func writeLimit(b asymptotic.Behaviour, style Style) string {
	switch {
	case b.Kind == asymptotic.PlusInfinity:
		return style.infinity("+")
	case b.Kind == asymptotic.MinusInfinity:
		return style.infinity("-")
	case b.Kind == asymptotic.NoLimit:
		return "none"
	case b.Kind == asymptotic.Zero:
		return "0"
	case b.Kind == asymptotic.Finite && b.Value != nil:
		return style.write(b.Value)
	}
	return ""
}

func (l limitValue) answer(_ context.Context, style Style) string {
	return writeLimit(l.report.Behaviour, style)
}

func (l limitValue) judge(ctx context.Context, answer string) Finding {
	answer = withoutLabel(answer)
	kind, w := l.report.Kind, readWord(answer)
	switch {
	case w == depends && kind == asymptotic.Depends,
		w == plusInfinity && kind == asymptotic.PlusInfinity,
		w == minusInfinity && kind == asymptotic.MinusInfinity,
		(w == noLimit || w == diverges) && kind == asymptotic.NoLimit:
		return right()
	case w == yes, w == no, w == always, w == never:
		return unreadable(answer, errors.New("write a value, ∞, −∞ or none"))
	case kind == asymptotic.Depends:
		return finding(Unclear, "there is no single limit: %s", cmp.Or(l.report.Reason, "it depends on the parameters"))
	case w == diverges && (kind == asymptotic.PlusInfinity || kind == asymptotic.MinusInfinity):
		return finding(Unclear, "“%s” does not say where to: the limit is %s", answer, l.answer(ctx, Unicode))
	case w != noWord && w != cross:
		return l.wrong(ctx)
	}
	f := l.judgeValue(ctx, answer)
	if f.Status == Right && l.given != nil {
		f.Reason = "read as the limit of the gap; the rate itself tends to 0"
	}
	return f
}

func (l limitValue) judgeValue(ctx context.Context, answer string) Finding {
	finite := l.report.Kind == asymptotic.Zero || l.report.Kind == asymptotic.Finite
	if finite && l.report.Value == nil {
		return finding(Unclear, "undecided: the limit is a constant with no closed form")
	}
	var approximate *numeric
	if finite && len(l.report.Value.Names()) == 0 {
		if value, err := newQuantity(ctx, l.report.Value); err == nil {
			approximate = &numeric{value, l.tolerance, l.subject + " is", func(context.Context, number) string { return "" }}
		}
	}
	written, isNumber := readNumber(answer)
	// A whole number claims to be the limit itself: 1 is not the limit 1/2, rounded.
	if isNumber && approximate != nil && (written.value.Exponent() != 0 || written.continues) {
		return approximate.judgeNumber(ctx, written)
	}
	if isNumber {
		answer = expr.Number(written.value).String()
	}
	names := slices.DeleteFunc(namesOf(l.report.Parsed), func(name string) bool { return name == l.report.Var })
	for name := range l.given {
		names = append(names, name)
	}
	return judgeFormula(answer, names, func(e *expr.Expr) Finding {
		if !finite {
			return l.wrong(ctx)
		}
		e = e.Substitute(l.given)
		if approximate != nil {
			if near, _ := l.tolerance.allows(ctx, approximate.quantity, e); near {
				return right()
			}
		}
		return l.judgeExact(ctx, e)
	})
}

// judgeExact takes the limit of the difference, so that every setting and assumption applies to both sides.
func (l limitValue) judgeExact(ctx context.Context, answer *expr.Expr) Finding {
	difference, err := l.checker.Limit(ctx, expr.Sub(l.report.Parsed, answer).String())
	if err != nil {
		return failure(err)
	}
	switch {
	case difference.Kind == asymptotic.Zero:
		return right()
	case difference.Kind == asymptotic.Depends, difference.Kind == asymptotic.Finite && l.isNotZero(ctx, difference.Value):
		return l.wrong(ctx)
	}
	return finding(Unclear, "undecided: could not prove or refute that %s equals %s", answer.Unicode(), l.answer(ctx, Unicode))
}

// isNotZero reports whether a constant is proved to differ from 0 for some values of its
// parameters. One point is such a proof, unless assumptions may rule it out.
func (s *Solver) isNotZero(ctx context.Context, constant *expr.Expr) bool {
	if constant == nil || len(s.settings.Assume) > 0 && len(constant.Names()) > 0 {
		return false
	}
	point := map[string]*expr.Expr{}
	for i, name := range constant.Names() {
		point[name] = expr.Div(expr.Int(5), expr.Int(int64(7+2*i)))
	}
	sign, err := eval.Sign(ctx, constant, point)
	return err == nil && sign != 0
}

func (l limitValue) wrong(ctx context.Context) Finding {
	if l.report.Kind == asymptotic.NoLimit {
		return finding(Wrong, "there is no limit: %s", l.report.Reason)
	}
	return finding(Wrong, "%s is %s", l.subject, cmp.Or(l.answer(ctx, Unicode), "finite"))
}
