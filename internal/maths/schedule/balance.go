package schedule

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/consult"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/inverse"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

const (
	// maxCandidates bounds the choices that are put to the proof.
	maxCandidates = 24
	// stepsPerTry is the engine's budget for each question, most of which are about bad guesses.
	stepsPerTry = 30_000
)

// Best is a value of the unknown that makes an expression least.
type Best struct {
	// At is 0 or ∞ if the least value is only approached.
	At, Minimum *expr.Expr
	// Exact is unset if Minimum is only the best order as n grows, which At reaches.
	Exact, Attained bool
	// Balanced holds the two terms that meet at the choice, unless it is an end of the range.
	Balanced []*expr.Expr
	// Pivot proves the order: below it the falling terms are too large, and above it the rising ones.
	// It is nil if At is an end of the range.
	Pivot *expr.Expr
	// Provided is a bound on the unknown that keeps the terms positive; nil if none was needed.
	Provided *expr.Comparison
}

// Balance finds the least order that p.Gap can have. It guesses a choice at which a rising term meets
// a falling one, and the engine proves that no choice does better. Its error names the obstacle.
func Balance(ctx context.Context, p Problem) (Best, error) {
	s := newSolver(ctx, p)
	s.opts.Steps = stepsPerTry
	if best, ok := s.atAnEnd(p.Gap); ok {
		return best, nil
	}
	if !p.Gap.Has(s.n) {
		return Best{}, fmt.Errorf("there is no closed form, and without %s no order to find", expr.Symbol(s.n).Unicode())
	}
	var first *exact.Failure
	for _, v := range s.views(p.Gap) {
		var parts []part
		failure := exact.Try(func() { parts = v.parts(v.of(s.respelled(p.Gap))) })
		if failure == nil {
			return v.balance(s, p.Gap, parts)
		}
		first = cmp.Or(first, failure)
	}
	return Best{}, errors.New(first.Reason)
}

// atAnEnd answers exactly for an f that rises or falls throughout.
func (s *solver) atAnEnd(f *expr.Expr) (Best, bool) {
	side, monotone := map[expr.Relation]end{expr.Greater: low, expr.Less: high}[s.trend(f)]
	if !monotone || s.hasPole(f) || slices.ContainsFunc(s.givenLimits(), func(l Limit) bool { return l.side == side }) {
		return Best{}, false
	}
	if !s.isOpen(side) {
		value := asymptotic.Simplify(s.ctx, s.at(f, one()), s.opts)
		return Best{At: one(), Minimum: value, Exact: true, Attained: s.domain == Count}, s.signs(value) != op.AnySign
	}
	best := Best{At: [...]*expr.Expr{low: expr.Int(0), high: expr.New(expr.OpInfinity)}[side], Exact: true}
	b := consult.Sole(asymptotic.Limit(s.ctx, s.towards(f, side), s.inUnknown()))
	if best.Minimum = b.Value; b.Kind == asymptotic.MinusInfinity {
		best.Minimum = expr.Neg(expr.New(expr.OpInfinity))
	}
	return best, best.Minimum != nil
}

// inUnknown returns the options for a question in which the unknown grows, and n is a large constant.
func (s *solver) inUnknown() asymptotic.Options {
	opts := s.opts
	opts.Var, opts.Assume = s.x, append(slices.Clip(opts.Assume), expr.Comparison{Left: expr.Symbol(s.n), Relation: expr.Greater, Right: expr.Int(1000)})
	return opts
}

// candidate is a value of y, with the terms that meet there; or else it is at one end of the range.
type candidate struct {
	y, x            *expr.Expr
	rising, falling *expr.Expr
	end             end
}

func (v view) candidates(outside *solver, parts []part) []candidate {
	var found []candidate
	add := func(c candidate) {
		if c.x == nil {
			if c.x = v.at(v.outer, c.y); !v.isWhole() {
				c.x = inverse.Leading(v.ctx, c.x, v.opts)
			}
		}
		if !slices.ContainsFunc(found, func(old candidate) bool { return old.x.Equal(c.x) }) {
			found = append(found, c)
		}
	}
	for _, up := range parts {
		for _, down := range parts {
			if !up.rises || !down.falls || up.falls && down.rises {
				continue
			}
			for _, a := range up.simple {
				for _, b := range down.simple {
					if !v.afford(a) || !v.afford(b) || len(found) >= maxCandidates {
						continue
					}
					for _, y := range inverse.Guesses(v.ctx, asymptotic.Simplify(v.ctx, expr.Div(a, b), v.inUnknown()), v.x, v.opts) {
						add(candidate{y: y, rising: a, falling: b})
					}
				}
			}
		}
	}
	// A meeting with a constant term seldom decides.
	slices.SortStableFunc(found, func(a, b candidate) int { return v.constantTerms(a) - v.constantTerms(b) })
	limits := outside.givenLimits()
	if outside.domain == Count && v.domain != Count {
		limits = append(limits, Limit{v.unknown(), expr.New(expr.OpBigOmega, one()), low})
	}
	for _, limit := range limits {
		side := limit.side
		if v.reversed() {
			side = side.opposite()
		}
		found = append(found, candidate{y: v.at(v.inner, limit.bound()), x: limit.bound(), end: side})
	}
	if v.domain == Count {
		found = append(found, candidate{y: one(), x: asymptotic.Simplify(v.ctx, v.at(v.outer, one()), v.opts), end: low})
	}
	add(candidate{y: one()})
	return found
}

func (v view) constantTerms(c candidate) int {
	if c.rising.Has(v.x) && c.falling.Has(v.x) {
		return 0
	}
	return 1
}

func (v view) balance(outside *solver, f *expr.Expr, parts []part) (Best, error) {
	rising, falling := expr.Int(0), expr.Int(0)
	for _, p := range parts {
		if p.rises {
			rising = expr.Add(rising, p.e)
		}
		if p.falls {
			falling = expr.Add(falling, p.e)
		}
	}
	// In an exponent a constant factor matters, so the choice and the pivot may each need one.
	near := func(e *expr.Expr) []*expr.Expr {
		return []*expr.Expr{e, expr.Div(e, expr.Int(2)), expr.Mul(expr.Int(2), e)}
	}
	candidates := v.candidates(outside, parts)
	for i := range 3 {
		for _, c := range candidates {
			x := c.x
			if i > 0 {
				x = asymptotic.Simplify(v.ctx, near(x)[i], v.opts)
			}
			value, ok := outside.reached(f, x, c.end != both, v.provided)
			if !ok || v.cut && !v.tendsTo(c.y, asymptotic.PlusInfinity) {
				continue
			}
			for j, pivot := range near(c.y) {
				atEnd := func(e end) bool { return j == 0 && c.end == e }
				if !v.inDomain(pivot) || !atEnd(low) && !v.atLeast(v.at(falling, pivot), value, v.n) || !atEnd(high) && !v.atLeast(v.at(rising, pivot), value, v.n) {
					continue
				}
				best := Best{At: x, Minimum: inverse.Leading(v.ctx, value, v.opts), Attained: true, Provided: v.provided}
				if j > 0 || c.end == both {
					best.Pivot = inverse.Leading(v.ctx, v.at(v.outer, pivot), v.opts)
				}
				if c.rising != nil {
					best.Balanced = []*expr.Expr{v.back(c.rising), v.back(c.falling)}
				}
				return best, nil
			}
		}
	}
	if *v.work <= 0 {
		return Best{}, errors.New(tooLarge)
	}
	return Best{}, errors.New("no choice at which a rising term meets a falling one was proved to be the best (if the parameters decide, narrow them with an assumption)")
}

// inDomain reports whether the real y lies in the span of the domain for large n.
func (s *solver) inDomain(y *expr.Expr) bool {
	beyondOne := s.signs(expr.Sub(y, one()))
	return s.signs(y) == expr.Greater && (s.domain != Count || nonNegative(beyondOne)) && (s.domain != Probability || beyondOne == expr.Less)
}

// reached returns f at x, if x is allowed. A count must do as well when it is rounded up, and down
// if that may break a bound. An assumed bound counts as allowed even if it is strict, since only the
// order is claimed.
func (s *solver) reached(f, x *expr.Expr, isBound bool, provided *expr.Comparison) (*expr.Expr, bool) {
	within := *s
	within.given = slices.Clone(s.given)
	for i := range within.given {
		if isBound {
			within.given[i].Relation |= expr.Equal
		}
	}
	if provided != nil && s.signs(s.at(expr.Sub(provided.Left, provided.Right), x))&^provided.Relation != 0 {
		return nil, false
	}
	value := s.at(f, x)
	if !s.inDomain(x) || !within.meetsGiven(x) || s.signs(value) != expr.Greater {
		return nil, false
	}
	if s.domain != Count || isInteger(x) || x.Equal(expr.Symbol(s.n)) {
		return value, true
	}
	rounds := func(op expr.Op, step int64) bool {
		return s.grows(s.at(f, expr.New(op, x)), value, s.n, asymptotic.Theta) ||
			s.smooth(f) && s.grows(s.at(f, expr.Add(x, expr.Int(step))), value, s.n, asymptotic.Theta)
	}
	return value, rounds(expr.OpCeil, 1) && (s.meetsGiven(expr.Add(x, one())) || rounds(expr.OpFloor, -1))
}
