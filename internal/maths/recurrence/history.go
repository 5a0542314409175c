package recurrence

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// A history is factor·Σ weight(k)·T(k), for k from first to n − lag. Its weight is written in n.
type history struct {
	factor, weight *expr.Expr
	first, lag     int
}

// byRunningTotal solves a recurrence whose terms are all histories with one weight. The running
// total S(n) = S(n − 1) + weight·T(n) has a recurrence that looks back only a few steps.
func (s *solver) byRunningTotal(l linear) (sequence, bool) {
	var histories []history
	for _, t := range l.terms {
		h, ok := s.asHistory(t)
		if !ok || len(histories) > 0 && !h.weight.Equal(histories[0].weight) {
			return sequence{}, false
		}
		histories = append(histories, h)
	}
	if len(histories) == 0 {
		return sequence{}, false
	}
	weight := histories[0].weight
	first := slices.MaxFunc(histories, func(a, b history) int { return a.first - b.first }).first
	deepest := slices.MaxFunc(histories, func(a, b history) int { return a.lag - b.lag }).lag
	factors := slices.Repeat([]*expr.Expr{integer(0)}, deepest)
	for _, h := range histories {
		factors[h.lag-1] = expr.Add(factors[h.lag-1], h.factor)
		if h.first < first {
			l.driving = expr.Add(l.driving, expr.Mul(h.factor, expr.New(expr.OpBigO, integer(1))))
		}
	}

	running := linear{relation: expr.Equal, driving: s.tidy(expr.Mul(weight, l.driving)), starts: s.runningStarts(l.starts, weight, first, deepest)}
	for i, factor := range factors {
		coefficient := expr.Mul(weight, factor)
		if i == 0 {
			coefficient = expr.Add(integer(1), coefficient)
		}
		if !is(coefficient, 0) {
			running.terms = append(running.terms, term{coefficient: s.tidy(coefficient), at: expr.Sub(s.n, integer(i+1))})
		}
	}
	if l.relation != expr.Equal && (s.sign(weight) <= 0 || slices.ContainsFunc(histories, func(h history) bool { return s.sign(h.factor) < 0 })) {
		exact.Stuck("an inequality with a negative coefficient does not bound its sequence")
	}
	s.tell("The sum over all earlier members has a recurrence of its own, which looks back only a few steps")
	var sum sequence
	if l.relation == expr.Equal {
		sum = s.solveEquation(running, "that sum")
	} else {
		sum.form = s.weigh(running).form()
	}
	form := l.driving
	for i, factor := range factors {
		form = expr.Add(form, expr.Mul(factor, s.at(sum.form, expr.Sub(s.n, integer(i+1)))))
	}
	if l.relation != expr.Equal {
		return s.bound(l.relation, form), true
	}
	return sequence{form: form, exact: sum.exact}, true
}

func (s *solver) asHistory(t term) (history, bool) {
	if t.over == nil {
		return history{}, false
	}
	// The member's index j is k + offset, or offset − k.
	k := t.over.index
	slope, offset, ok := s.names().Linear(s.names().Of(t.at), k.Name())
	direction, _ := slope.Int()
	if !ok || direction*direction != 1 {
		return history{}, false
	}
	from, to := op.With(t.at, k.Name(), t.over.from), op.With(t.at, k.Name(), t.over.to)
	if direction < 0 {
		from, to = to, from
	}
	first, fixed := asInteger(from)
	lag := s.stepsBack(s.n, to)
	if !fixed || lag < 1 || lag > maxDegree {
		return history{}, false
	}
	t.coefficient = op.With(t.coefficient, k.Name(), expr.Mul(integer(direction), expr.Sub(k, offset.Expr())))
	weight, factor := s.separate(t)
	return history{factor, op.With(weight, k.Name(), s.n), first, lag}, true
}

// runningStarts returns the totals up to the last given member.
func (s *solver) runningStarts(given starts, weight *expr.Expr, first, count int) starts {
	if len(given) == 0 {
		return nil
	}
	last, totals, sum := max(given.last(), first-1), starts{}, integer(0)
	if last-first > maxTerms {
		exact.Stuck("the history starts more than %d members before its last given one", maxTerms)
	}
	for at := min(first, last-count+1); at <= last; at++ {
		if member := given[at]; at >= first {
			if member == nil {
				s.assume("the starting values of %s that are not given are positive", s.shown())
				member = expr.New(expr.OpTheta, integer(1))
			}
			sum = s.tidy(expr.Add(sum, expr.Mul(s.at(weight, integer(at)), member)))
		}
		totals[at] = sum
	}
	return totals
}

// convolution solves T(n) = a·Σ T(k)·T(n + first − 1 − k), over k from first to n − 1, which counts
// binary trees: T(first + m) = T(first)·(a·T(first))^m times the m-th Catalan number.
func (s *solver) convolution(u rule) (sequence, bool) {
	right, given := u.right, u.starts
	if u.relation != expr.Equal || len(given) != 1 {
		return sequence{}, false
	}
	sum := op.Find(right, func(e *expr.Expr) bool { return e.Op() == expr.OpSum })
	first, start := given.last(), given[given.last()]
	if sum == nil || !is(sum.Arg(2), first) || s.stepsBack(s.n, sum.Arg(3)) != 1 || op.HasClass(start) {
		return sequence{}, false
	}
	k, plain, stand := sum.Arg(1), shape.Plain(), s.fresh()
	product := expr.Mul(expr.Sequence(s.name, k), expr.Sequence(s.name, expr.Sub(expr.Add(s.n, integer(first-1)), k)))
	outside := right.Replace(func(e *expr.Expr) *expr.Expr { return map[*expr.Expr]*expr.Expr{sum: stand}[e] })
	factor, rest, ok := plain.Linear(plain.Of(outside), stand.Name())
	if !ok || len(rest) > 0 || factor.Depends(s.opts.Var) || s.mentions(factor.Expr()) || op.HasClass(factor.Expr()) || !plain.Of(sum.Arg(0)).Same(plain.Of(product)) {
		return sequence{}, false
	}
	m := s.tidy(expr.Sub(s.n, integer(first)))
	catalan := expr.Div(expr.New(expr.OpBinomial, expr.Mul(integer(2), m), m), expr.Add(m, integer(1)))
	s.tell("This is the recurrence of the Catalan numbers, %s", catalan.Unicode())
	return sequence{form: expr.Mul(expr.Mul(start, expr.Pow(expr.Mul(factor.Expr(), start), m)), catalan), exact: true}, true
}
