package question

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// limitValue answers "what is the limit?".
type limitValue struct {
	*posed
	report *ask.LimitReport
	// value is nil unless the limit is a number.
	value *numeric
	// subject is what has the limit: "the limit" or "the limit of the gap".
	subject string
	// given holds the numbers for which δ and M stand in an answer.
	given map[string]*expr.Expr
}

func (p *posed) solveLimit(ctx context.Context) (*solved, error) {
	limit, err := p.limitOf(ctx, "the limit")
	switch {
	case err != nil:
		return nil, err
	case limit.report.Kind == asymptotic.Undecided:
		return nil, undecided(limit.report.Reason)
	}
	reading := &limit.report.Reading
	if settled, ok := limit.whereTheGapSettles(ctx); ok {
		limit = settled
	}
	return &solved{reading: reading, answer: limit.answer, whyOpen: limit.whyOpen(), judge: limit.judge, number: limit.value}, nil
}

func (p *posed) limitOf(ctx context.Context, subject string) (l limitValue, err error) {
	asked, err := p.precision(ctx)
	if err != nil {
		return l, err
	}
	l = limitValue{posed: p, subject: subject}
	if l.report, err = p.checker.Limit(ctx, p.src); err != nil {
		return l, err
	}
	if l.isFinite() && l.report.Value != nil && l.report.Approx != nil {
		l.value = newNumeric(ctx, quantity{l.report.Value, *l.report.Approx}, asked, subject+" is")
	}
	return l, nil
}

func (l limitValue) isFinite() bool {
	return l.report.Kind == asymptotic.Zero || l.report.Kind == asymptotic.Finite
}

// whereTheGapSettles recognises the one limit question that is about the gap and not the rate:
// the rate tends to 0, the gap to a positive constant, and the model answer is that constant.
func (l limitValue) whereTheGapSettles(ctx context.Context) (limitValue, bool) {
	if l.report.Kind != asymptotic.Zero || l.model == "" || l.model == "0" {
		return l, false
	}
	check, err := l.checker.Check(ctx, l.src)
	if err != nil || check.Verdict != ask.No {
		return l, false
	}
	gap, err := l.limitOfGap(ctx, check)
	return gap, err == nil && gap.report.Kind == asymptotic.Finite && gap.judge(ctx, Reply{Text: l.model}).Status == Right
}

func (p *posed) limitOfGap(ctx context.Context, check *ask.CheckReport) (limitValue, error) {
	delta, badDelta := p.readFormula(cmp.Or(p.settings.Delta, "0.05"))
	m, badM := p.readFormula(cmp.Or(p.settings.M, "1"))
	if err := errors.Join(badDelta, badM); err != nil {
		return limitValue{}, err
	}
	given := map[string]*expr.Expr{"delta": delta, "M": m}
	limit, err := p.about(check.Gap.Substitute(given)).limitOf(ctx, "the limit of the gap")
	limit.given = given
	return limit, err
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

func (l limitValue) answer(ctx context.Context, style Style) string {
	// A sum with no closed form is its own limit, which would answer nothing.
	if l.value != nil && op.Occurs(l.value.exact, expr.OpInfinity) {
		return l.value.inDigits(ctx)
	}
	return writeLimit(l.report.Behaviour, style)
}

func (l limitValue) whyOpen() string { return cmp.Or(l.report.Reason, "it depends on the parameters") }

func (l limitValue) judge(ctx context.Context, r Reply) Finding {
	v, err := l.readValue(ctx, r.Text)
	switch kind, w := l.report.Kind, v.word; {
	case err != nil:
		return r.unreadable(err)
	case w == depends && kind == asymptotic.Depends,
		w == plusInfinity && kind == asymptotic.PlusInfinity,
		w == minusInfinity && kind == asymptotic.MinusInfinity,
		(w == noLimit || w == diverges) && kind == asymptotic.NoLimit:
		return right()
	case w == yes, w == no, w == always, w == never:
		return r.unreadable(errors.New("write a value, ∞, −∞ or none"))
	case kind == asymptotic.Depends:
		return finding(Unclear, "there is no single limit: %s", l.whyOpen())
	case (w == diverges || w == noLimit && r.student) && (kind == asymptotic.PlusInfinity || kind == asymptotic.MinusInfinity):
		return finding(Unclear, "“%s” does not say where to: the limit is %s", r.Text, l.answer(ctx, Unicode))
	case w != noWord:
		return l.wrong(ctx)
	}
	f := l.judgeValue(ctx, r, v)
	if f.Status == Right && l.given != nil {
		f.Reason = "read as the limit of the gap; the rate itself tends to 0"
	}
	return f
}

func (l limitValue) judgeValue(ctx context.Context, r Reply, v value) Finding {
	if l.isFinite() && l.report.Value == nil {
		return finding(Unclear, "undecided: the limit is a constant with no closed form")
	}
	if v.number != nil && l.value != nil {
		// A whole number claims to be the limit itself: 1 is not the limit 1/2, rounded. A student
		// is held to the key's digits instead, where it has any.
		whole := v.number.value.Exponent() == 0 && !v.number.continues
		if !whole || r.student && l.value.digits > 0 || l.value.stated || v.number.significantDigits() >= defaultDigits && !l.value.rounded.Exact() {
			return l.value.judgeValue(ctx, r, v)
		}
	}
	names := slices.DeleteFunc(op.AllNames(l.report.Parsed), func(name string) bool { return name == l.report.Var })
	return judgeReadings(r, v.readings, slices.AppendSeq(names, maps.Keys(l.given)), func(e *expr.Expr) Finding {
		if !l.isFinite() {
			return l.wrong(ctx)
		}
		if e = e.Substitute(l.given); l.value == nil {
			return l.judgeExact(ctx, e)
		}
		return l.value.judgeFormula(ctx, r, e, l.judgeExact)
	})
}

// judgeExact takes the limit of the difference, so that every setting and assumption applies to both sides.
func (l limitValue) judgeExact(ctx context.Context, answer *expr.Expr) Finding {
	difference, err := l.checker.Limit(ctx, l.src.About(expr.Sub(l.src.Expr, answer)))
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
