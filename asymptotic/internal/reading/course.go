package reading

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// extended is a number, or with infinite = ±1 an infinity.
type extended struct {
	Infinite int
	Value    exact.Const
}

// Course is what is proved about an expression within one scene.
type Course struct {
	Signs     expr.Relation // those that it may have for large n
	Low, High extended      // its limit points lie between them
	Bounded   bool
	Away      bool         // from 0
	Form      *series.Form // nil if it has none
	Obstacle  string
}

func unknownCourse() Course {
	return Course{Signs: op.AnySign, Low: extended{Infinite: -1}, High: extended{Infinite: 1}}
}

// Converges reports a limit, which may be infinite.
func (c Course) Converges() bool {
	return c.Low.Infinite == c.High.Infinite && c.Low.Value.Same(c.High.Value)
}

// Vanishes reports the limit 0.
func (c Course) Vanishes() bool { return c.Converges() && c.Low.Infinite == 0 && c.Low.Value.Is(0) }

// Diverges reports the limit +∞ or −∞.
func (c Course) Diverges() bool { return c.Low.Infinite > 0 || c.High.Infinite < 0 }

// aim is what a question wants to know, so that no more is worked out, or split on, than that.
type aim uint8

// The aims.
const (
	AimSign aim = iota
	AimVanishing
	AimLimit
)

func (a aim) metBy(c Course) bool {
	switch a {
	case AimSign:
		return c.Signs == expr.Less || c.Signs == expr.Equal || c.Signs == expr.Greater
	case AimVanishing:
		return c.Away || c.Vanishes()
	}
	return c.Converges()
}

// Observe expands e and, if that falls short of the aim, squeezes it as well.
func (r *Reader) Observe(e *expr.Expr, want aim) Course {
	c := unknownCourse()
	if failure := exact.Attempt(func() { c = r.CourseOf(r.Read(e), want) }); failure != nil {
		c.Obstacle = failure.Reason
	}
	if want.metBy(c) && want != AimSign {
		r.noteCourse(e, c)
	}
	if want.metBy(c) || !r.Irregular {
		return c
	}
	// That a bound is undefined says nothing about e.
	exact.Succeeds(func() {
		b := Squeezer{Reader: r}.Squeeze(e)
		if r.narrow(&c, b); want.metBy(c) {
			r.record(entry{Step: Step{Rule: RuleSqueeze, Of: e}, bounds: b})
		}
	})
	return c
}

// CourseOf reads off the leading term as much as the aim needs.
func (e *Engine) CourseOf(f *series.Form, want aim) Course {
	c := unknownCourse()
	c.Form = f
	if sign := e.PlainSign(f); sign != 0 && want != AimLimit {
		c.Signs = exact.SignSet(sign)
		if want == AimVanishing {
			e.judgeTermByTerm(&c)
		}
		return c
	}
	t := e.Lead(f)
	sign, known := e.Field.SplitSign(t.Coef)
	if known {
		c.Signs = exact.SignSet(sign)
	} else {
		c.Obstacle = "its leading coefficient, " + e.Field.Describe(t.Coef) + ", is not known to stay away from 0"
		if len(f.Terms) == 1 && f.Terms[0].Positive() {
			c.Signs = e.signsInRange(t.Coef)
		}
	}
	if want == AimSign {
		return c
	}
	switch size := e.Growth(t.Monomial); {
	case size < 0 || t.Coef.Is(0):
		c.Low, c.High, c.Bounded = extended{}, extended{}, true
	case size == 0:
		c.Bounded, c.Away = true, known
		e.boundLimitPoints(&c, t.Coef)
	case known:
		c.Low, c.High, c.Away = extended{Infinite: sign}, extended{Infinite: sign}, true
	}
	return c
}

// signsInRange returns the signs that the range of a wobbling coefficient leaves.
func (e *Engine) signsInRange(c exact.Const) expr.Relation {
	switch low, high, found := e.Field.Range(c); {
	case found && e.Field.Sign(low) >= 0:
		return expr.GreaterOrEqual
	case found && e.Field.Sign(high) <= 0:
		return expr.LessOrEqual
	}
	return op.AnySign
}

// judgeTermByTerm takes a sum of terms of one sign, which vanishes exactly when each term does.
func (e *Engine) judgeTermByTerm(c *Course) {
	for _, t := range c.Form.Terms {
		if e.Growth(t.Monomial) >= 0 {
			c.Away = true
			return
		}
	}
	c.Low, c.High, c.Bounded = extended{}, extended{}, true
}

func (e *Engine) boundLimitPoints(c *Course, coef exact.Const) {
	limit, settles := e.Field.Settle(coef)
	switch {
	case !settles:
	case !limit.Wobbles():
		if sign, known := e.Field.KnownSign(limit); known && sign == 0 {
			limit = exact.Const{}
		}
		c.Low, c.High = extended{Value: limit}, extended{Value: limit}
	default:
		c.Obstacle = "cannot prove that " + e.Field.Describe(limit) + " has a limit, or that it has none"
		if low, high, found := e.Field.Range(limit); found {
			c.Low, c.High = extended{Value: low}, extended{Value: high}
		}
	}
}

// narrow adds to c what follows from a bracket.
func (e *Engine) narrow(c *Course, b Bracket) {
	below, above := e.courseOfBound(b.Low), e.courseOfBound(b.High)
	if below.Signs&expr.Less == 0 {
		c.Signs &= below.Signs | expr.Greater
	}
	if above.Signs&expr.Greater == 0 {
		c.Signs &= above.Signs | expr.Less
	}
	c.Bounded = c.Bounded || below.Bounded && above.Bounded
	c.Away = c.Away || below.Away && below.Signs == expr.Greater || above.Away && above.Signs == expr.Less
	if !c.Converges() && (c.Low.Infinite < 0 || c.High.Infinite > 0 || below.Low.Infinite == above.High.Infinite) {
		c.Low, c.High = below.Low, above.High
	}
}

func (e *Engine) courseOfBound(b Bound) Course {
	c := unknownCourse()
	if b.Infinite != 0 {
		return c
	}
	_ = exact.Attempt(func() { c = e.CourseOf(b.Form, AimLimit) }) // The other bound may be enough.
	if c.Away && c.Bounded && !c.Converges() {
		t := e.Lead(b.Form)
		// A bound of 1/ε, for each small ε, is as good as an infinite one.
		if inverse, settles := e.Field.Settle(e.Field.Inv(t.Coef)); settles && inverse.Is(0) {
			end := extended{Infinite: e.Field.Sign(t.Coef)}
			c.Low, c.High, c.Bounded = end, end, false
		}
	}
	return c
}

// Differ reports whether two courses are proved to have no limit point in common.
func (e *Engine) Differ(a, b Course) bool { return e.apart(a, b) || e.apart(b, a) }

func (e *Engine) apart(a, b Course) bool {
	switch {
	case a.Away && b.Vanishes(), a.Diverges() && b.Bounded:
		return true
	case a.Away && a.Signs == expr.Less && b.Signs&expr.Less == 0, a.Away && a.Signs == expr.Greater && b.Signs&expr.Greater == 0:
		return true
	case a.High.Infinite != 0 || b.Low.Infinite != 0:
		return a.High.Infinite < b.Low.Infinite
	}
	sign, _ := e.Field.SplitSign(e.Field.Sub(a.High.Value, b.Low.Value))
	return sign < 0
}
