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
	*Solver
	posed  posed
	report *ask.LimitReport
	// value is nil unless the limit is a number.
	value *numeric
	// subject is what has the limit: "the limit" or "the limit of the gap".
	subject string
	// given holds the numbers for which δ and M stand in an answer.
	given map[string]*expr.Expr
}

func (s *Solver) solveLimit(ctx context.Context, p posed) (solved, *ask.Reading, error) {
	limit, err := s.limitOf(ctx, p, "the limit")
	switch {
	case err != nil:
		return nil, nil, err
	case limit.report.Kind == asymptotic.Undecided:
		return nil, nil, undecided(limit.report.Reason)
	}
	if settled, ok := s.whereTheGapSettles(ctx, limit); ok {
		return settled, &limit.report.Reading, nil
	}
	return limit, &limit.report.Reading, nil
}

func (s *Solver) limitOf(ctx context.Context, p posed, subject string) (l limitValue, err error) {
	asked, err := s.precisionOf(p)
	if err != nil {
		return l, err
	}
	l = limitValue{Solver: s, posed: p, subject: subject}
	if l.report, err = s.checker.Limit(ctx, p.src); err != nil {
		return l, inCell(p.Question, err)
	}
	if l.isFinite() && l.report.Value != nil && l.report.Approx != nil {
		value := s.newNumeric(ctx, p, quantity{l.report.Value, *l.report.Approx}, asked, subject+" is")
		l.value = &value
	}
	return l, nil
}

func (l limitValue) isFinite() bool {
	return l.report.Kind == asymptotic.Zero || l.report.Kind == asymptotic.Finite
}

// whereTheGapSettles recognises the one limit question that is about the gap and not the rate:
// the rate tends to 0, the gap to a positive constant, and the model answer is that constant.
func (s *Solver) whereTheGapSettles(ctx context.Context, limit limitValue) (limitValue, bool) {
	p := limit.posed
	if limit.report.Kind != asymptotic.Zero || p.model == "" || p.model == "0" {
		return limit, false
	}
	check, err := s.checker.Check(ctx, p.src)
	if err != nil || check.Verdict != ask.No {
		return limit, false
	}
	limit, err = s.limitOfGap(ctx, p, check)
	return limit, err == nil && limit.report.Kind == asymptotic.Finite && limit.judge(ctx, reply{text: p.model}).Status == Right
}

func (s *Solver) limitOfGap(ctx context.Context, p posed, check *ask.CheckReport) (limitValue, error) {
	delta, badDelta := s.readFormula(cmp.Or(s.settings.Delta, "0.05"))
	m, badM := s.readFormula(cmp.Or(s.settings.M, "1"))
	if err := errors.Join(badDelta, badM); err != nil {
		return limitValue{}, err
	}
	given := map[string]*expr.Expr{"delta": delta, "M": m}
	p.src = p.src.About(check.Gap.Substitute(given))
	limit, err := s.limitOf(ctx, p, "the limit of the gap")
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

func (l limitValue) number() *numeric { return l.value }

func (l limitValue) judge(ctx context.Context, r reply) Finding {
	v, err := l.readValue(ctx, l.posed, r.text)
	switch kind, w := l.report.Kind, v.word; {
	case err != nil:
		return unreadable(r.text, err)
	case w == depends && kind == asymptotic.Depends,
		w == plusInfinity && kind == asymptotic.PlusInfinity,
		w == minusInfinity && kind == asymptotic.MinusInfinity,
		(w == noLimit || w == diverges) && kind == asymptotic.NoLimit:
		return right()
	case w == yes, w == no, w == always, w == never:
		return unreadable(r.text, errors.New("write a value, ∞, −∞ or none"))
	case kind == asymptotic.Depends:
		return finding(Unclear, "there is no single limit: %s", l.whyOpen())
	case (w == diverges || w == noLimit && r.student) && (kind == asymptotic.PlusInfinity || kind == asymptotic.MinusInfinity):
		return finding(Unclear, "“%s” does not say where to: the limit is %s", r.text, l.answer(ctx, Unicode))
	case w != noWord:
		return l.wrong(ctx)
	}
	f := l.judgeValue(ctx, r, v)
	if f.Status == Right && l.given != nil {
		f.Reason = "read as the limit of the gap; the rate itself tends to 0"
	}
	return f
}

func (l limitValue) judgeValue(ctx context.Context, r reply, v value) Finding {
	if l.isFinite() && l.report.Value == nil {
		return finding(Unclear, "undecided: the limit is a constant with no closed form")
	}
	if v.isNumber && l.value != nil {
		// A whole number claims to be the limit itself: 1 is not the limit 1/2, rounded. A student
		// is held to the key's digits instead, where it has any.
		whole := v.number.value.Exponent() == 0 && !v.number.continues
		if !whole || r.student && l.value.digits > 0 || l.value.stated || v.number.significantDigits() >= defaultDigits && !l.value.rounded.Exact() {
			return l.value.judgeValue(ctx, r, v)
		}
	}
	names := slices.DeleteFunc(namesOf(l.report.Parsed), func(name string) bool { return name == l.report.Var })
	return judgeReadings(r, v.readings, slices.AppendSeq(names, maps.Keys(l.given)), func(e *expr.Expr) Finding {
		if !l.isFinite() {
			return l.wrong(ctx)
		}
		if e = e.Substitute(l.given); l.value == nil {
			return l.judgeExact(ctx, e)
		}
		if near, _ := l.value.tolerance.allows(ctx, l.value.quantity, e); near {
			return right()
		}
		f := l.judgeExact(ctx, e)
		if f.Status == Wrong {
			return l.value.nearMiss(ctx, r, e, f)
		}
		return f
	})
}

// judgeExact takes the limit of the difference, so that every setting and assumption applies to both sides.
func (l limitValue) judgeExact(ctx context.Context, answer *expr.Expr) Finding {
	difference, err := l.checker.Limit(ctx, l.posed.src.About(expr.Sub(l.posed.src.Expr, answer)))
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
