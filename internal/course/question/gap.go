package question

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/stability"
)

// A gap is written with this many digits unless the settings or a model answer say otherwise.
const defaultDigits = 3

// gapValue answers "how large is the gap at this n?".
type gapValue struct {
	numeric
	digits int
}

func (s *Solver) solveGap(ctx context.Context, q Question, model string) (solved, *stability.Reading, error) {
	curve, err := s.checker.Curve(ctx, q.Rate)
	if err != nil {
		return nil, nil, noNumber(q, err)
	}
	if q.N == "" {
		return nil, nil, errors.New("a gap needs a value in the column n")
	}
	n, err := parse(q.N)
	if err != nil {
		return nil, nil, fmt.Errorf("n “%s”: %w", shorten(q.N), err)
	}
	allowed, err := readTolerance(q.Tolerance)
	if err != nil {
		return nil, nil, err
	}
	point, err := curve.At(ctx, n)
	if err != nil {
		return nil, nil, inCell(q, err)
	}
	at := map[string]*expr.Expr{curve.Var: n}
	gap := gapValue{digits: cmp.Or(s.settings.Digits, defaultDigits), numeric: numeric{
		quantity:  quantity{curve.Gap.Substitute(at), point.Gap},
		tolerance: allowed,
		claim:     "with " + curve.Setting + " the gap is",
		slips:     func(ctx context.Context, answer number) string { return gapSlip(ctx, curve, at, answer) },
	}}
	if written, ok := readNumber(withoutLabel(model)); ok {
		gap.digits = max(written.significantDigits(), 2)
	}
	return gap, &curve.Reading, nil
}

// noNumber explains why a rate gives no number. A class is well formed, but has many.
func noNumber(q Question, err error) error {
	if rate, unreadable := parse(q.Rate); unreadable == nil && hasClass(rate) {
		return obstacle("no single number answers this: " + rate.Unicode() + " stands for many rates")
	}
	return inCell(q, err)
}

func (g gapValue) answer(ctx context.Context, _ Style) string { return g.write(ctx, g.digits) }

// mistakenGap is what the gap becomes under some mistake.
type mistakenGap struct {
	slip string
	gap  *expr.Expr
}

func mistakenGaps(curve *stability.Curve) []mistakenGap {
	var gaps []mistakenGap
	add := func(slip string, gap *expr.Expr) {
		if gap != curve.Gap {
			gaps = append(gaps, mistakenGap{slip, gap})
		}
	}
	for _, base := range []int64{10, 2} {
		slip := fmt.Sprintf("log base %d instead of the natural logarithm", base)
		add(slip, withLogBase(curve.Gap, base, func(*expr.Expr) bool { return true }))
		if curve.Expr.Any(func(e *expr.Expr) bool { return e.Op() == expr.OpLog }) {
			add(slip, withLogBase(curve.Gap, base, func(log *expr.Expr) bool { return log.Has(curve.Var) }))
			add(slip, withLogBase(curve.Gap, base, func(log *expr.Expr) bool { return !log.Has(curve.Var) }))
		}
	}
	add("this is βₙ, not the gap", curve.Expr)
	if curve.Bound.Name == "stability" {
		add("the first term, βₙ, was left out", expr.Sub(curve.Gap, curve.Expr))
	}
	return gaps
}

func withLogBase(e *expr.Expr, base int64, affected func(*expr.Expr) bool) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if node.Op() != expr.OpLog || !affected(node) {
			return nil
		}
		return expr.Div(expr.New(expr.OpLog, withLogBase(node.Arg(0), base, affected)), expr.New(expr.OpLog, expr.Int(base)))
	})
}

func gapSlip(ctx context.Context, curve *stability.Curve, at map[string]*expr.Expr, answer number) string {
	for _, mistaken := range mistakenGaps(curve) {
		if value, err := newQuantity(ctx, mistaken.gap.Substitute(at)); err == nil {
			if matches, _ := value.roundsTo(ctx, answer); matches && !answer.value.IsZero() {
				return mistaken.slip
			}
		}
	}
	return ""
}

// sampleSize answers "from which n on does the gap stay at or below the target?".
type sampleSize struct {
	report *stability.SamplesReport
	size   numeric // unless that is never
}

func (s *Solver) solveSamples(ctx context.Context, q Question) (solved, *stability.Reading, error) {
	if q.Target == "" {
		return nil, nil, errors.New("a sample size needs the gap to reach, in the column gap")
	}
	allowed, err := readTolerance(q.Tolerance)
	if err != nil {
		return nil, nil, err
	}
	report, err := s.checker.Samples(ctx, q.Rate, q.Target)
	if err != nil {
		return nil, nil, noNumber(q, err)
	}
	if report.N == "never" {
		return sampleSize{report: report}, &report.Reading, nil
	}
	n, err := decimal.NewFromString(report.N)
	if err != nil {
		return nil, nil, undecided(report.Reason)
	}
	size, err := newQuantity(ctx, expr.Number(n))
	if err != nil {
		return nil, nil, err
	}
	return sampleSize{report, numeric{
		quantity:  size,
		tolerance: allowed,
		claim:     fmt.Sprintf("with %s the gap stays at or below %s from %s =", report.Setting, report.Target.Unicode(), report.Var),
		slips:     func(ctx context.Context, answer number) string { return s.samplesSlip(ctx, q, report, n, answer) },
	}}, &report.Reading, nil
}

func (s sampleSize) answer(context.Context, Style) string { return s.report.N }

func (s sampleSize) judge(ctx context.Context, answer string) Finding {
	w := readWord(answer)
	saysNever := w == never || w == plusInfinity || w == noLimit
	if s.report.N != "never" {
		if saysNever {
			return s.size.wrong(ctx, 0)
		}
		return s.size.judge(ctx, answer)
	}
	if saysNever {
		return right()
	}
	wrong := finding(Wrong, "no n is enough: %s", s.report.Reason)
	if _, ok := readNumber(withoutLabel(answer)); ok {
		return wrong
	}
	return judgeFormula(withoutLabel(answer), nil, func(*expr.Expr) Finding { return wrong })
}

func (s *Solver) samplesSlip(ctx context.Context, q Question, report *stability.SamplesReport, n decimal.Decimal, answer number) string {
	one := decimal.NewFromInt(1)
	if answer.value.Add(one).Equal(n) {
		return "rounded down: at that n the gap is still above the target"
	}
	curve, err := s.checker.Curve(ctx, q.Rate)
	if err != nil {
		return ""
	}
	for _, mistaken := range mistakenGaps(curve) {
		excess := func(n decimal.Decimal) int {
			at := map[string]*expr.Expr{curve.Var: expr.Number(n)}
			value, _ := newQuantity(ctx, expr.Sub(mistaken.gap.Substitute(at), report.Target))
			return value.rounded.Sign()
		}
		if excess(answer.value.Add(answer.unit())) < 0 && excess(answer.value.Sub(answer.unit())) > 0 {
			return mistaken.slip
		}
	}
	return ""
}
