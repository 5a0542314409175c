package question

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// gapValue answers "how large is the gap at this n?".
type gapValue struct {
	*Solver
	numeric
	posed posed
	// shown is the number of digits that the answer is written with.
	shown int
}

func (s *Solver) solveGap(ctx context.Context, p posed) (solved, *ask.Reading, error) {
	curve, err := s.checker.Curve(ctx, p.src)
	if err != nil {
		return nil, nil, noNumber(p, err)
	}
	if p.N == "" {
		return nil, nil, errors.New("a gap needs a value in the column n")
	}
	n, err := s.readFormula(p.N)
	if err != nil {
		return nil, nil, fmt.Errorf("n “%s”: %w", shorten(p.N), err)
	}
	asked, err := s.precisionOf(p)
	if err != nil {
		return nil, nil, err
	}
	point, err := curve.At(ctx, n)
	if err != nil {
		return nil, nil, inCell(p.Question, err)
	}
	at := map[string]*expr.Expr{curve.Var: n}
	gap := gapValue{Solver: s, posed: p, shown: cmp.Or(asked.digits, s.settings.Digits, defaultDigits)}
	if !asked.stated && asked.digits == 1 {
		gap.shown = 2
	}
	gap.numeric = s.newNumeric(ctx, p, quantity{curve.Gap.Substitute(at), point.Gap}, asked, "with "+curve.Setting+" the gap is")
	gap.slips = gapSlips(curve, at)
	return gap, &curve.Reading, nil
}

// noNumber explains why a rate gives no number. A class is well formed, but has many.
func noNumber(p posed, err error) error {
	if op.HasClass(p.src.Expr) {
		return obstacle("no single number answers this: " + p.src.Expr.Unicode() + " stands for many rates")
	}
	return inCell(p.Question, err)
}

func (g gapValue) answer(ctx context.Context, _ Style) string { return g.write(ctx, g.shown) }

func (g gapValue) number() *numeric { return &g.numeric }

func (g gapValue) judge(ctx context.Context, r reply) Finding {
	v, err := g.readValue(ctx, g.posed, r.text)
	if err != nil {
		return unreadable(r.text, err)
	}
	return g.judgeValue(ctx, r, v)
}

// mistakenGap is what the gap becomes under some mistake.
type mistakenGap struct {
	slip string
	gap  *expr.Expr
}

func mistakenGaps(curve *ask.Curve) []mistakenGap {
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

// gapSlips works out the mistaken gaps when the first wrong answer comes, and keeps them for the others.
func gapSlips(curve *ask.Curve, at map[string]*expr.Expr) func(context.Context, number) string {
	var once sync.Once
	var slips []string
	var values []quantity
	return func(ctx context.Context, answer number) string {
		once.Do(func() {
			for _, mistaken := range mistakenGaps(curve) {
				if value, err := newQuantity(context.WithoutCancel(ctx), mistaken.gap.Substitute(at)); err == nil {
					slips, values = append(slips, mistaken.slip), append(values, value)
				}
			}
		})
		for i, value := range values {
			if matches, _ := value.roundsTo(ctx, answer); matches && !answer.value.IsZero() {
				return slips[i]
			}
		}
		return ""
	}
}

// sampleSize answers "from which n on does the gap stay at or below the target?".
type sampleSize struct {
	*Solver
	posed  posed
	report *ask.SamplesReport
	size   *numeric // nil if that is never
}

func (s *Solver) solveSamples(ctx context.Context, p posed) (solved, *ask.Reading, error) {
	if p.Target == "" {
		return nil, nil, errors.New("a sample size needs the gap to reach, in the column gap")
	}
	asked, err := s.precisionOf(p)
	if err != nil {
		return nil, nil, err
	}
	report, err := s.checker.Samples(ctx, p.src, p.Target)
	if err != nil {
		return nil, nil, noNumber(p, err)
	}
	if report.N == "never" {
		return sampleSize{s, p, report, nil}, &report.Reading, nil
	}
	n, err := decimal.NewFromString(report.N)
	if err != nil {
		return nil, nil, undecided(cmp.Or(report.Reason, "the gap to reach is no number"))
	}
	exact, err := newQuantity(ctx, expr.Number(n))
	if err != nil {
		return nil, nil, err
	}
	claim := fmt.Sprintf("with %s the gap stays at or below %s from %s =", report.Setting, report.Target.Unicode(), report.Var)
	size := s.newNumeric(ctx, p, exact, asked, claim)
	size.slips = func(ctx context.Context, answer number) string { return s.samplesSlip(ctx, p, report, n, answer) }
	return sampleSize{s, p, report, &size}, &report.Reading, nil
}

func (s sampleSize) answer(context.Context, Style) string { return s.report.N }

func (s sampleSize) number() *numeric { return s.size }

func (s sampleSize) judge(ctx context.Context, r reply) Finding {
	v, err := s.readValue(ctx, s.posed, r.text)
	saysNever := v.word == never || v.word == plusInfinity || v.word == noLimit
	switch {
	case err != nil:
		return unreadable(r.text, err)
	case s.size != nil && saysNever:
		return s.size.wrong(ctx, 0)
	case s.size != nil:
		return s.size.judgeValue(ctx, r, v)
	case saysNever:
		return right()
	case v.word != noWord:
		return unreadable(r.text, errors.New("write a number, or never"))
	}
	return judgeReadings(r, v.readings, nil, func(*expr.Expr) Finding { return finding(Wrong, "no n is enough: %s", s.report.Reason) })
}

func (s *Solver) samplesSlip(ctx context.Context, p posed, report *ask.SamplesReport, n decimal.Decimal, answer number) string {
	one := decimal.NewFromInt(1)
	if answer.value.Add(one).Equal(n) {
		return "rounded down: at that n the gap is still above the target"
	}
	curve, err := s.checker.Curve(ctx, p.src)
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
