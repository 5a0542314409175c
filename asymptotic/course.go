package asymptotic

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

const anySign = expr.Less | expr.Equal | expr.Greater

// extended is a number, or with infinite = ±1 an infinity.
type extended struct {
	infinite int
	value    exact.Const
}

// course is what is proved about an expression within one scene.
type course struct {
	signs     expr.Relation // those that it may have for large n
	low, high extended      // its limit points lie between them
	bounded   bool
	away      bool         // from 0
	form      *series.Form // nil if it has none
	obstacle  string
}

func unknownCourse() course {
	return course{signs: anySign, low: extended{infinite: -1}, high: extended{infinite: 1}}
}

func (c course) converges() bool {
	return c.low.infinite == c.high.infinite && c.low.value.Same(c.high.value)
}

func (c course) vanishes() bool { return c.converges() && c.low.infinite == 0 && c.low.value.Is(0) }

func (c course) diverges() bool { return c.low.infinite > 0 || c.high.infinite < 0 }

// aim is what a question wants to know, so that no more is worked out, or split on, than that.
type aim uint8

const (
	aimSign aim = iota
	aimVanishing
	aimLimit
)

func (a aim) metBy(c course) bool {
	switch a {
	case aimSign:
		return c.signs == expr.Less || c.signs == expr.Equal || c.signs == expr.Greater
	case aimVanishing:
		return c.away || c.vanishes()
	}
	return c.converges()
}

// observe expands e and, if that falls short of the aim, squeezes it as well.
func (r *reader) observe(e *expr.Expr, want aim) course {
	c := unknownCourse()
	if failure := exact.Attempt(func() { c = r.courseOf(r.read(e), want) }); failure != nil {
		c.obstacle = failure.Reason
	}
	if want.metBy(c) && want != aimSign {
		r.noteCourse(e, c)
	}
	if want.metBy(c) || !r.irregular {
		return c
	}
	// That a bound is undefined says nothing about e.
	exact.Succeeds(func() {
		b := squeezer{reader: r}.squeeze(e)
		if r.narrow(&c, b); want.metBy(c) {
			r.record(entry{Step: Step{Rule: RuleSqueeze, Of: e}, bounds: b})
		}
	})
	return c
}

func (e *engine) courseOf(f *series.Form, want aim) course {
	c := unknownCourse()
	c.form = f
	if sign := e.PlainSign(f); sign != 0 && want != aimLimit {
		c.signs = exact.SignSet(sign)
		if want == aimVanishing {
			e.judgeTermByTerm(&c)
		}
		return c
	}
	t := e.Lead(f)
	sign, known := e.Field.SplitSign(t.Coef)
	if known {
		c.signs = exact.SignSet(sign)
	} else {
		c.obstacle = "its leading coefficient, " + e.Field.Describe(t.Coef) + ", is not known to stay away from 0"
		if len(f.Terms) == 1 && f.Terms[0].Positive() {
			c.signs = e.signsInRange(t.Coef)
		}
	}
	if want == aimSign {
		return c
	}
	switch size := e.Growth(t.Monomial); {
	case size < 0 || t.Coef.Is(0):
		c.low, c.high, c.bounded = extended{}, extended{}, true
	case size == 0:
		c.bounded, c.away = true, known
		e.boundLimitPoints(&c, t.Coef)
	case known:
		c.low, c.high, c.away = extended{infinite: sign}, extended{infinite: sign}, true
	}
	return c
}

// signsInRange returns the signs that the range of a wobbling coefficient leaves.
func (e *engine) signsInRange(c exact.Const) expr.Relation {
	switch low, high, found := e.Field.Range(c); {
	case found && e.Field.Sign(low) >= 0:
		return expr.GreaterOrEqual
	case found && e.Field.Sign(high) <= 0:
		return expr.LessOrEqual
	}
	return anySign
}

// judgeTermByTerm takes a sum of terms of one sign, which vanishes exactly when each term does.
func (e *engine) judgeTermByTerm(c *course) {
	for _, t := range c.form.Terms {
		if e.Growth(t.Monomial) >= 0 {
			c.away = true
			return
		}
	}
	c.low, c.high, c.bounded = extended{}, extended{}, true
}

func (e *engine) boundLimitPoints(c *course, coef exact.Const) {
	limit, settles := e.Field.Settle(coef)
	switch {
	case !settles:
	case !limit.Wobbles():
		if sign, known := e.Field.KnownSign(limit); known && sign == 0 {
			limit = exact.Const{}
		}
		c.low, c.high = extended{value: limit}, extended{value: limit}
	default:
		c.obstacle = "cannot prove that " + e.Field.Describe(limit) + " has a limit, or that it has none"
		if low, high, found := e.Field.Range(limit); found {
			c.low, c.high = extended{value: low}, extended{value: high}
		}
	}
}

// narrow adds to c what follows from a bracket.
func (e *engine) narrow(c *course, b bracket) {
	below, above := e.courseOfBound(b.low), e.courseOfBound(b.high)
	if below.signs&expr.Less == 0 {
		c.signs &= below.signs | expr.Greater
	}
	if above.signs&expr.Greater == 0 {
		c.signs &= above.signs | expr.Less
	}
	c.bounded = c.bounded || below.bounded && above.bounded
	c.away = c.away || below.away && below.signs == expr.Greater || above.away && above.signs == expr.Less
	if !c.converges() && (c.low.infinite < 0 || c.high.infinite > 0 || below.low.infinite == above.high.infinite) {
		c.low, c.high = below.low, above.high
	}
}

func (e *engine) courseOfBound(b bound) course {
	c := unknownCourse()
	if b.infinite != 0 {
		return c
	}
	_ = exact.Attempt(func() { c = e.courseOf(b.Form, aimLimit) }) // The other bound may be enough.
	if c.away && c.bounded && !c.converges() {
		t := e.Lead(b.Form)
		// A bound of 1/ε, for each small ε, is as good as an infinite one.
		if inverse, settles := e.Field.Settle(e.Field.Inv(t.Coef)); settles && inverse.Is(0) {
			end := extended{infinite: e.Field.Sign(t.Coef)}
			c.low, c.high, c.bounded = end, end, false
		}
	}
	return c
}

// differ reports whether two courses are proved to have no limit point in common.
func (e *engine) differ(a, b course) bool { return e.apart(a, b) || e.apart(b, a) }

func (e *engine) apart(a, b course) bool {
	switch {
	case a.away && b.vanishes(), a.diverges() && b.bounded:
		return true
	case a.away && a.signs == expr.Less && b.signs&expr.Less == 0, a.away && a.signs == expr.Greater && b.signs&expr.Greater == 0:
		return true
	case a.high.infinite != 0 || b.low.infinite != 0:
		return a.high.infinite < b.low.infinite
	}
	sign, _ := e.Field.SplitSign(e.Field.Sub(a.high.value, b.low.value))
	return sign < 0
}
