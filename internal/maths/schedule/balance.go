package schedule

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/inverse"
)

// maxCandidates bounds the choices that are put to the proof.
const maxCandidates = 24

// Best is a value of the unknown that makes an expression least.
type Best struct {
	// At is 0 or ∞ if the least value is only approached.
	At, Minimum *expr.Expr
	// Exact is unset if Minimum is only the best order as n grows, which At reaches.
	Exact, Attained bool
	// Rising and Falling are the terms that were balanced; either may be nil.
	Rising, Falling *expr.Expr
	// Pivot proves the order: below it the falling terms are too large, and above it the rising ones.
	// It is nil if At is an end of the range.
	Pivot *expr.Expr
	// Provided is a bound on the unknown that keeps a logarithm positive; nil if none was needed.
	Provided *expr.Comparison
}

// Balance finds the least order that p.Gap can have. It guesses a choice at which a rising term meets
// a falling one, and the engine proves that no choice does better. Its error names the obstacle.
func Balance(ctx context.Context, p Problem) (Best, error) {
	s := newSolver(ctx, p)
	if best, ok := s.atAnEnd(p.Gap); ok {
		return best, nil
	}
	if !p.Gap.Has(s.n) {
		return Best{}, fmt.Errorf("there is no closed form, and without %s no order to find", expr.Symbol(s.n).Unicode())
	}
	var failure error
	for _, v := range s.views(p.Gap) {
		parts, err := v.parts(s.at(s.respelled(p.Gap), v.outer))
		if err == nil {
			return v.balance(s, p.Gap, parts)
		}
		failure = cmp.Or(failure, err)
	}
	return Best{}, failure
}

// atAnEnd answers exactly for an f that rises or falls throughout.
func (s *solver) atAnEnd(f *expr.Expr) (Best, bool) {
	side, monotone := map[expr.Relation]end{expr.Greater: low, expr.Less: high}[s.trend(f)]
	if !monotone || s.hasPole(f) || slices.ContainsFunc(s.givenLimits(), func(l Limit) bool { return l.side == side }) {
		return Best{}, false
	}
	if !s.isOpen(side) {
		value := asymptotic.Simplify(s.ctx, s.at(f, one()), s.opts)
		return Best{At: one(), Minimum: value, Exact: true, Attained: s.domain == Count}, s.signs(value) != anySign
	}
	best := Best{At: [...]*expr.Expr{low: expr.Int(0), high: expr.New(expr.OpInfinity)}[side], Exact: true}
	answer, err := asymptotic.Limit(s.ctx, s.towards(f, side), s.inUnknown())
	if err != nil || len(answer.Cases) > 1 || answer.Domain != nil {
		return Best{}, false
	}
	b := answer.Cases[0].Result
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

// view is a solver for a y whose values give a part of the unknown's domain, as y + 2 does. The two
// share their name.
type view struct {
	*solver
	// outer is the unknown in terms of y, and inner is y in terms of the unknown.
	outer, inner *expr.Expr
	provided     *expr.Comparison
}

// views lists the whole domain. If a logarithm in f can be 0 there, as log x and log(1/x) can, it adds
// the part of the domain in which they are all positive.
func (s *solver) views(f *expr.Expr) []view {
	x, two := s.unknown(), expr.Int(2)
	views := []view{{s, x, x, nil}}
	if s.domain != Probability {
		shift := [...]*expr.Expr{Positive: two, Count: one()}[s.domain]
		views = append(views, view{s, expr.Add(x, shift), expr.Sub(x, shift), &expr.Comparison{Left: x, Relation: expr.GreaterOrEqual, Right: two}})
	}
	if s.domain != Count {
		positive := *s
		positive.domain = Positive
		views = append(views, view{&positive, reciprocal(expr.Add(x, two)), expr.Sub(reciprocal(x), two), &expr.Comparison{Left: x, Relation: expr.LessOrEqual, Right: half()}})
	}
	mayVanish := func(v view) bool {
		return f.Any(func(e *expr.Expr) bool {
			return e.Op() == expr.OpLog && e.Has(s.x) && v.signs(v.at(e, v.outer)) != expr.Greater
		})
	}
	if !mayVanish(views[0]) {
		return views[:1]
	}
	return append(views[:1:1], slices.DeleteFunc(views[1:], mayVanish)...)
}

// part is a positive term. Up to a constant factor it rises, falls or does both.
type part struct {
	e            *expr.Expr
	rises, falls bool
	// simple holds e as it is near each end of the domain.
	simple []*expr.Expr
}

// parts writes e, up to a constant factor, as a sum of parts.
func (s *solver) parts(e *expr.Expr) ([]part, error) {
	if !s.afford(e) {
		return nil, errTooLarge
	}
	if terms := s.roughTerms(e); len(terms) > 1 {
		var all []part
		if !slices.ContainsFunc(terms, func(term *expr.Expr) bool {
			parts, err := s.parts(term)
			all = append(all, parts...)
			return err != nil
		}) {
			return all, nil
		}
	}
	t, err := s.separate(e)
	if err == nil {
		t, err = s.nonNegative(t)
	}
	if err != nil || s.checkEmptySums(e) != nil {
		return s.mixedPart(e)
	}
	parts := make([]part, len(t))
	for i, group := range t {
		parts[i] = part{rises: true, falls: true}
		for _, p := range group {
			next, err := s.piecePart(p)
			if err != nil {
				return nil, err
			}
			if parts[i].e != nil {
				next.e = expr.New(expr.OpMin, parts[i].e, next.e)
			}
			parts[i] = part{next.e, parts[i].rises && next.rises, parts[i].falls && next.falls, slices.Concat(parts[i].simple, next.simple)}
		}
	}
	return parts, nil
}

// roughTerms returns terms whose sum is of the order of e, if none of them is negative.
func (s *solver) roughTerms(e *expr.Expr) []*expr.Expr {
	if e.Op() == expr.OpMax {
		return e.Args()
	}
	var terms []*expr.Expr
	if e.Op() == expr.OpSqrt {
		for _, term := range s.roughTerms(e.Arg(0)) {
			if s.signs(term) != expr.Greater {
				return nil
			}
			terms = append(terms, expr.New(expr.OpSqrt, term))
		}
		return terms
	}
	if e.Op() == expr.OpAdd {
		return e.Args()
	}
	sum, _ := s.form.Expand(s.form.Of(e), s.x)
	for _, t := range sum {
		terms = append(terms, t.Expr())
	}
	return terms
}

// piecePart uses that a positive g with an order at each end is as good as monotone, unless it goes
// the same way at both.
func (s *solver) piecePart(p piece) (part, error) {
	result := part{e: times(p.a, p.g), rises: true, falls: true}
	if !p.g.Has(s.x) {
		result.simple = []*expr.Expr{result.e}
		return result, nil
	}
	kinds, err := s.kindsOf(p.g)
	if err == nil && s.signs(p.g) != expr.Greater {
		err = fmt.Errorf("%s may be 0", p.g.Unicode())
	}
	for _, e := range s.openEnds() {
		var order *expr.Expr
		if err == nil {
			order, err = s.order(s.towards(p.g, e), s.x)
		}
		if err != nil {
			return part{}, err
		}
		if !s.smooth(order) {
			return part{}, s.entangled(order)
		}
		if kinds[e] != asymptotic.Finite {
			up := (kinds[e] == asymptotic.PlusInfinity) == (e == high)
			result.rises, result.falls = result.rises && up, result.falls && !up
		}
		lead := inverse.Leading(s.ctx, s.towards(p.g, e), s.inUnknown())
		if !s.smooth(lead) {
			lead = order
		}
		result.simple = append(result.simple, times(p.a, s.towards(lead, e)))
		if !s.smooth(p.g) {
			// Between the integers only the order says what g does. The shift keeps a logarithm positive.
			if _, _, slow := polylog(order, s.x); slow {
				order = s.at(order, expr.Add(s.unknown(), expr.Int(2)))
			}
			result.e = times(p.a, order)
		}
	}
	return result, nil
}

// mixedPart takes a term that does not separate, such as exp(−T/n), if it is monotone.
func (s *solver) mixedPart(e *expr.Expr) ([]part, error) {
	if s.signs(e) != expr.Greater || e.Any(isClass) {
		return nil, fmt.Errorf("%s is not known to be positive for each %s", e.Unicode(), s.unknown().Unicode())
	}
	trend := s.trend(e)
	if trend != expr.Greater && trend != expr.Less || !s.smooth(e) {
		return nil, fmt.Errorf("%s is not known to rise or to fall with %s", e.Unicode(), s.unknown().Unicode())
	}
	return []part{{e, trend == expr.Greater, trend == expr.Less, []*expr.Expr{e}}}, nil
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
			if c.x = v.at(v.outer, c.y); v.provided != nil {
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
	for _, limit := range outside.givenLimits() {
		side := limit.side
		if v.trend(v.outer) == expr.Less {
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
			x := asymptotic.Simplify(v.ctx, near(c.x)[i], v.opts)
			if i == 0 {
				x = c.x
			}
			value, ok := outside.reached(f, x, c.end != both, v.provided)
			if !ok {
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
				if best.Rising, best.Falling = c.rising, c.falling; c.rising != nil && v.trend(v.outer) == expr.Less {
					best.Rising, best.Falling = v.at(c.falling, reciprocal(v.unknown())), v.at(c.rising, reciprocal(v.unknown()))
				}
				return best, nil
			}
		}
	}
	if *v.work <= 0 {
		return Best{}, errTooLarge
	}
	return Best{}, errors.New("no choice at which a rising term meets a falling one was proved to be the best (if the parameters decide, narrow them with an assumption)")
}

// inDomain reports whether the real y lies in the span of the domain for large n.
func (s *solver) inDomain(y *expr.Expr) bool {
	beyondOne := s.signs(expr.Sub(y, one()))
	return s.signs(y) == expr.Greater && (s.domain != Count || nonNegative(beyondOne)) && (s.domain != Probability || beyondOne == expr.Less)
}

// reached returns f at x, if x is allowed. A count must do as well when it is rounded. An assumed
// bound counts as allowed even if it is strict, since only the order is claimed.
func (s *solver) reached(f, x *expr.Expr, isBound bool, provided *expr.Comparison) (*expr.Expr, bool) {
	within := *s
	within.given = slices.Clone(s.given)
	if provided != nil {
		within.given = append(within.given, *provided)
	}
	for i := range within.given {
		if isBound {
			within.given[i].Relation |= expr.Equal
		}
	}
	value := s.at(f, x)
	if !s.inDomain(x) || !within.meetsGiven(x) || s.signs(value) != expr.Greater {
		return nil, false
	}
	return value, s.domain != Count || isInteger(x) || x.Equal(expr.Symbol(s.n)) || s.grows(s.at(f, expr.New(expr.OpCeil, x)), value, s.n, asymptotic.Theta) ||
		s.smooth(f) && s.grows(s.at(f, expr.Add(x, one())), value, s.n, asymptotic.Theta)
}
