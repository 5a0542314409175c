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

// solveGap answers "how large is the gap at this n?".
func (p *posed) solveGap(ctx context.Context) (*solved, error) {
	curve, err := p.checker.Curve(ctx, p.src)
	if err != nil {
		return nil, p.noNumber(err)
	}
	if p.N == "" {
		return nil, errors.New("a gap needs a value in the column n")
	}
	n, err := p.readFormula(p.N)
	if err != nil {
		return nil, fmt.Errorf("n “%s”: %w", shorten(p.N), err)
	}
	asked, err := p.precision(ctx)
	if err != nil {
		return nil, err
	}
	point, err := curve.At(ctx, n)
	if err != nil {
		return nil, err
	}
	at := map[string]*expr.Expr{curve.Var: n}
	gap := newNumeric(ctx, quantity{curve.Gap.Substitute(at), point.Gap}, asked, "with "+curve.Setting+" the gap is")
	gap.slips = gapSlips(curve, at)
	shown := cmp.Or(asked.digits, p.settings.Digits, defaultDigits)
	if !asked.stated && asked.digits == 1 {
		shown = 2
	}
	answer := func(ctx context.Context, _ Style) string { return gap.write(ctx, shown) }
	judge := func(ctx context.Context, r Reply) Finding {
		v, err := p.readValue(ctx, r.Text)
		if err != nil {
			return r.unreadable(err)
		}
		return gap.judgeValue(ctx, r, v)
	}
	return &solved{reading: &curve.Reading, answer: answer, judge: judge, number: gap}, nil
}

// noNumber explains why a rate gives no number. A class is well formed, but has many.
func (p *posed) noNumber(err error) error {
	if op.HasClass(p.src.Expr) {
		return obstacle("no single number answers this: " + p.src.Expr.Unicode() + " stands for many rates")
	}
	return err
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
		if op.Occurs(curve.Expr, expr.OpLog) {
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
		return expr.Div(op.Log(withLogBase(node.Arg(0), base, affected)), op.Log(expr.Int(base)))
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
	*posed
	report *ask.SamplesReport
	size   *numeric // nil if that is never
}

func (p *posed) solveSamples(ctx context.Context) (*solved, error) {
	if p.Target == "" {
		return nil, errors.New("a sample size needs the gap to reach, in the column gap")
	}
	asked, err := p.precision(ctx)
	if err != nil {
		return nil, err
	}
	report, err := p.checker.Samples(ctx, p.src, p.Target)
	if err != nil {
		return nil, p.noNumber(err)
	}
	s := sampleSize{posed: p, report: report}
	if report.N != "never" {
		n, err := decimal.NewFromString(report.N)
		if err != nil {
			return nil, undecided(cmp.Or(report.Reason, "the gap to reach is no number"))
		}
		exact, err := newQuantity(ctx, expr.Number(n))
		if err != nil {
			return nil, err
		}
		claim := fmt.Sprintf("with %s the gap stays at or below %s from %s =", report.Setting, report.Target.Unicode(), report.Var)
		s.size = newNumeric(ctx, exact, asked, claim)
		s.size.slips = s.slip
	}
	return &solved{reading: &report.Reading, answer: fixed(report.N), judge: s.judge, number: s.size}, nil
}

func (s sampleSize) judge(ctx context.Context, r Reply) Finding {
	v, err := s.readValue(ctx, r.Text)
	saysNever := v.word == never || v.word == plusInfinity || v.word == noLimit
	switch {
	case err != nil:
		return r.unreadable(err)
	case s.size != nil && saysNever:
		return s.size.wrong(ctx, 0)
	case s.size != nil:
		return s.size.judgeValue(ctx, r, v)
	case saysNever:
		return right()
	case v.word != noWord:
		return r.unreadable(errors.New("write a number, or never"))
	}
	return judgeReadings(r, v.readings, nil, func(*expr.Expr) Finding { return finding(Wrong, "no n is enough: %s", s.report.Reason) })
}

func (s sampleSize) slip(ctx context.Context, answer number) string {
	if s.size.equals(ctx, answer.value.Add(decimal.NewFromInt(1))) {
		return "rounded down: at that n the gap is still above the target"
	}
	curve, err := s.checker.Curve(ctx, s.src)
	if err != nil {
		return ""
	}
	for _, mistaken := range mistakenGaps(curve) {
		excess := func(n decimal.Decimal) int {
			value, _ := newQuantity(ctx, expr.Sub(op.With(mistaken.gap, curve.Var, expr.Number(n)), s.report.Target))
			return value.rounded.Sign()
		}
		if excess(answer.value.Add(answer.unit())) < 0 && excess(answer.value.Sub(answer.unit())) > 0 {
			return mistaken.slip
		}
	}
	return ""
}
