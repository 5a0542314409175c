package ask

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"math/big"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// maxWitnessTries bounds the values that are tried in the search for one witness.
const maxWitnessTries = 2000

// witnesses returns an example for which the gap vanishes and one for which it does not.
func (q *question) witnesses(answer asymptotic.Answer[asymptotic.Vanishing]) []Witness {
	var found []Witness
	for _, side := range []asymptotic.Truth{asymptotic.True, asymptotic.False} {
		for _, c := range answer.Cases {
			if witness, ok := q.witness(c, side); ok {
				found = append(found, witness)
				break
			}
		}
	}
	return found
}

func (q *question) witness(c asymptotic.Case[asymptotic.Vanishing], side asymptotic.Truth) (Witness, bool) {
	var members []asymptotic.Choice
	switch {
	case c.Result.Truth == asymptotic.Varies && side == asymptotic.True:
		members = c.Result.Yes
	case c.Result.Truth == asymptotic.Varies:
		members = c.Result.No
	case c.Result.Truth != side:
		return Witness{}, false
	}
	for _, region := range intersect(expr.Condition{c.When}, q.domain) {
		point, ok := q.pointIn(region)
		if !ok {
			continue
		}
		witness := Witness{Verdict: verdictOf(side)}
		for _, name := range slices.Sorted(maps.Keys(point)) {
			if q.gap.Has(name) {
				witness.Choices = append(witness.Choices, asymptotic.Choice{Of: expr.Symbol(name), Member: point[name]})
			}
		}
		witness.Choices = append(witness.Choices, members...)
		witness.Rate = asymptotic.Simplify(q.ctx, choose(q.Expr, members).Substitute(point), q.opts)
		return witness, len(witness.Choices) > 0
	}
	return Witness{}, false
}

// choose puts each member in the place of its class or sequence.
func choose(e *expr.Expr, choices []asymptotic.Choice) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		for _, choice := range choices {
			if node == choice.Of || node.Op() == expr.OpSequence && node.Equal(choice.Of) {
				return choice.Member
			}
		}
		return nil
	})
}

// pointIn looks for simple values of the names in a region that also meet the assumptions.
func (q *question) pointIn(region expr.Clause) (definitions, bool) {
	if len(region) == 0 {
		return nil, true
	}
	region = slices.Concat(region, q.opts.Assume)
	search := pointSearch{ctx: q.ctx, region: region, real: q.opts.Real, counts: countsIn(cmp.Or(q.gap, q.Expr)), point: definitions{}, tries: maxWitnessTries}
	var names []string
	for _, c := range region {
		names = withNew(names, expr.Sub(c.Left, c.Right).Names()...)
	}
	return search.point, search.extend(names)
}

type pointSearch struct {
	ctx    context.Context
	region expr.Clause
	real   []string
	counts []string
	point  definitions
	tries  int
}

// extend gives values to the names, backtracking where a comparison fails.
func (s *pointSearch) extend(names []string) bool {
	if len(names) == 0 {
		return true
	}
	for value := range s.candidates(names[0]) {
		if s.tries--; s.tries < 0 {
			return false
		}
		s.point[names[0]] = value
		if s.admits(names[0]) && s.extend(names[1:]) {
			return true
		}
	}
	delete(s.point, names[0])
	return false
}

// admits reports whether the newest value meets every comparison that it completes.
func (s *pointSearch) admits(name string) bool {
	if !slices.Contains(s.real, name) && !holds(s.ctx, s.point[name], expr.Greater, expr.Int(0)) {
		return false
	}
	if value := s.point[name]; slices.Contains(s.counts, name) && !holds(s.ctx, value, expr.Equal, expr.New(expr.OpFloor, value)) {
		return false
	}
	for _, c := range s.region {
		left, right := c.Left.Substitute(s.point), c.Right.Substitute(s.point)
		if mentions(c, name) && len(expr.Sub(left, right).Names()) == 0 && !holds(s.ctx, left, c.Relation, right) {
			return false
		}
	}
	return true
}

// candidates yields some small fractions, and then values near the levels that the name is
// compared with.
func (s *pointSearch) candidates(name string) iter.Seq[*expr.Expr] {
	return func(yield func(*expr.Expr) bool) {
		for _, r := range [][2]int64{{1, 1}, {1, 2}, {2, 1}, {1, 4}, {3, 4}, {0, 1}, {-1, 1}, {-1, 2}, {3, 1}, {-2, 1}, {10, 1}, {1, 10}} {
			if !yield(expr.Rat(big.NewRat(r[0], r[1]))) {
				return
			}
		}
		delete(s.point, name)
		for _, value := range s.nearLevels(name) {
			if !yield(asymptotic.Simplify(s.ctx, value, asymptotic.Options{})) {
				return
			}
		}
	}
}

func (s *pointSearch) nearLevels(name string) []*expr.Expr {
	var values []*expr.Expr
	levels := []*expr.Expr{expr.Int(0)}
	for _, c := range s.region {
		level := root(expr.Sub(c.Left, c.Right).Substitute(s.point), name)
		if level == nil {
			continue
		}
		if slices.Contains(s.counts, name) {
			level = expr.New(expr.OpFloor, level)
		}
		values = append(values, level, expr.Add(level, expr.Int(1)), expr.Sub(level, expr.Int(1)))
		for _, other := range levels {
			values = append(values, expr.Div(expr.Add(level, other), expr.Int(2)))
		}
		levels = append(levels, level)
	}
	return values
}

// root returns where e is 0 if it is linear in name, its only name. Otherwise the value is only
// one more to try, or nil.
func root(e *expr.Expr, name string) *expr.Expr {
	if !slices.Equal(e.Names(), []string{name}) {
		return nil
	}
	at := func(x int64) *expr.Expr { return op.With(e, name, expr.Int(x)) }
	return expr.Div(at(0), expr.Sub(at(0), at(1)))
}

// AllowedValues returns simple values for some parameters that meet what a report assumed.
func AllowedValues(ctx context.Context, r *Reading, names []string) (map[string]*expr.Expr, bool) {
	if r.question == nil {
		return nil, false
	}
	var region expr.Clause
	for _, name := range names {
		region = append(region, expr.Comparison{Left: expr.Symbol(name), Relation: expr.NotEqual, Right: expr.Int(0)})
	}
	for _, clause := range intersect(expr.Condition{region}, r.question.domain) {
		if point, ok := r.question.resume(ctx).pointIn(clause); ok {
			return point, true
		}
	}
	return nil, false
}
