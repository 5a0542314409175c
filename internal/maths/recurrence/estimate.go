package recurrence

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/consult"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// An estimate is what is known of the size of a sequence.
type estimate struct {
	// order is positive and does not oscillate. It is nil for a sequence that is eventually 0.
	order *expr.Expr
	// sign is 0 if the sequence is only O(order).
	sign int
	// coefficient is the limit of the sequence over its order, if that is known.
	coefficient *expr.Expr
	// least, if it is set, is the order of a positive lower bound.
	least *expr.Expr
}

// form returns the class of the sequences that e describes.
func (e estimate) form() *expr.Expr {
	switch {
	case e.order == nil:
		return integer(0)
	case e.order.Op() == expr.OpOtilde:
		return e.order
	case e.coefficient != nil:
		return expr.Mul(expr.Mul(e.coefficient, e.order), expr.Add(integer(1), expr.New(expr.OpLittleO, integer(1))))
	case e.sign > 0:
		return expr.New(expr.OpTheta, e.order)
	case e.sign < 0:
		return expr.Neg(expr.New(expr.OpTheta, e.order))
	case e.least != nil:
		return expr.New(expr.OpMax, expr.New(expr.OpTheta, e.least), expr.New(expr.OpBigO, e.order))
	}
	return expr.New(expr.OpBigO, e.order)
}

func (s *solver) estimate(f *expr.Expr) estimate {
	answer, err := asymptotic.Leading(s.ctx, f, s.opts)
	if len(answer.Cases) > 1 {
		// The engine keeps n^c apart by its limit, though one leading term serves for every c.
		if i := slices.IndexFunc(answer.Cases, func(c asymptotic.Case[asymptotic.Behaviour]) bool { return s.leads(c.Result.Leading, f) }); i >= 0 {
			answer.Cases = answer.Cases[i : i+1]
		}
	}
	b := single(s, answer, err, apart)
	switch {
	case b.Leading != nil && is(b.Leading, 0):
		return estimate{}
	case b.Order == nil || !s.regular(b.Order):
		exact.Stuck("cannot find the order of %s", f.Unicode())
	case op.SameTree(b.Leading, b.Order):
		return estimate{order: b.Order, sign: 1, coefficient: integer(1)}
	case b.Leading != nil && s.regular(b.Leading):
		if c := s.value(expr.Div(b.Leading, b.Order)); c != nil {
			return estimate{order: b.Order, sign: s.sign(c), coefficient: c}
		}
	}
	found := estimate{order: b.Order}
	if s.compare(f, b.Order) == asymptotic.Theta {
		found.sign, _ = s.trySign(f)
	}
	return found
}

// leads reports whether f/leading → 1 in all of the region.
func (s *solver) leads(leading, f *expr.Expr) bool {
	if leading == nil {
		return false
	}
	ratio := consult.Sole(asymptotic.Limit(s.ctx, expr.Div(f, leading), s.opts)).Value
	return ratio != nil && is(ratio, 1)
}

// regular reports whether e lies in a Hardy field, on which every method rests.
func (s *solver) regular(e *expr.Expr) bool { return consult.IsSteady(s.ctx, e, s.opts) }

// summable reports whether |term| is far below 1/(n·log n·log log n·(log log log n)^(3/2)), one of the
// slowest series that converge.
func (s *solver) summable(term *expr.Expr) bool {
	logLog := op.Log(op.Log(s.n))
	margin := expr.Pow(op.Log(logLog), expr.Div(integer(3), integer(2)))
	answer, err := asymptotic.Vanishes(s.ctx, expr.Mul(expr.Mul(term, s.n), expr.Mul(op.Log(s.n), expr.Mul(logLog, margin))), nil, s.opts)
	return holds(s, answer, err, func(v asymptotic.Vanishing) bool { return v.Truth == asymptotic.True })
}

// summed estimates Σ term up to the index, for a regular and positive term, unless that converges.
// By the Stolz–Cesàro theorem the sum goes like any function whose differences go like the term.
func (s *solver) summed(term *expr.Expr) (sum estimate, converges bool) {
	const logarithms = 4
	size := s.estimate(term)
	if s.summable(size.order) {
		return estimate{}, true
	}
	before := func(e *expr.Expr) *expr.Expr { return s.at(e, expr.Sub(s.n, integer(1))) }
	guess, scale := expr.Mul(size.order, s.n), s.n
	for range logarithms {
		gain := s.limit(expr.Div(expr.Sub(guess, before(guess)), term))
		switch {
		case gain.Kind == asymptotic.PlusInfinity:
			guess = s.estimate(expr.Div(size.order, expr.Sub(integer(1), expr.Div(before(size.order), size.order)))).order
		case gain.Kind == asymptotic.Zero:
			scale = op.Log(scale)
			guess = expr.Mul(guess, scale)
		case gain.Value != nil && s.sign(gain.Value) > 0:
			return s.estimate(expr.Div(guess, gain.Value)), false
		}
	}
	exact.Stuck("cannot sum %s", term.Unicode())
	return estimate{}, false
}

// hasLeadingTerm reports whether the engine decides e for all values of the parameters.
func (s *solver) hasLeadingTerm(e *expr.Expr) bool {
	answer, err := asymptotic.Leading(s.ctx, e, s.opts)
	// An error of the exact sequence is the user's, and must not be hidden by an estimate.
	return err != nil || !slices.ContainsFunc(answer.Cases, func(c asymptotic.Case[asymptotic.Behaviour]) bool {
		return c.Result.Leading == nil && c.Result.Kind != asymptotic.NoLimit
	})
}
