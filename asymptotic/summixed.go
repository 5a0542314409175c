package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// mixedSum takes a summand from which n cannot be factored out.
func (r *reader) mixedSum(summand *expr.Expr, s span, whole *expr.Expr) (total *series.Form) {
	if s.fixed() && smooth(summand) {
		// By continuity, the mean of the terms is the summand at some point between the limits.
		return r.Mul(r.count(s), r.readAt(summand, s.index, r.Add(r.Plus(s.low, -1), series.Constant(r.Field.Bounded(true)))))
	}
	if shifted, moved, found := r.shiftIndex(summand, s); found {
		return r.sumPart(shifted, moved, whole)
	}
	r.irregular = true
	if exact.Attempt(func() { total = r.riemannSum(summand, s) }) != nil {
		exact.Stuck("the terms of %s mix %s with the index", whole.Unicode(), r.Variable)
	}
	return total
}

// shiftIndex looks for an integer h such that the summand holds the index only as h ± index.
func (r *reader) shiftIndex(summand *expr.Expr, s span) (shifted *expr.Expr, moved span, found bool) {
	index := expr.Symbol(s.index)
	found = summand.Any(func(node *expr.Expr) bool {
		if node.Op() != expr.OpAdd && node.Op() != expr.OpSub || !slices.ContainsFunc(node.Args(), index.Equal) {
			return false
		}
		offset := node.Arg(0)
		if offset.Equal(index) {
			offset = node.Arg(1)
		}
		replaceBy := func(value *expr.Expr) *expr.Expr {
			return summand.Replace(func(x *expr.Expr) *expr.Expr {
				if x.Equal(node) {
					return value
				}
				return nil
			})
		}
		if dependsOn(offset, s.index) || !r.wholeValued(offset) || dependsOn(replaceBy(expr.Int(0)), s.index) {
			return false
		}
		shifted, moved = replaceBy(index), span{s.index, r.readAt(node, s.index, s.low), r.readAt(node, s.index, s.high)}
		if node.Op() == expr.OpSub && offset == node.Arg(0) {
			moved.low, moved.high = moved.high, moved.low
		}
		return !r.varies(shifted, s.index)
	})
	return shifted, moved, found
}

// riemannSum reads the summand a fraction of the way through its span. If that has one order for
// all fractions, the sum is the count times the mean of the leading coefficient.
func (r *reader) riemannSum(summand *expr.Expr, s span) *series.Form {
	count, fraction := r.count(s), r.Field.Fraction(nil)
	t := r.Lead(r.readAt(summand, s.index, r.Add(s.low, r.Scale(r.Sub(s.high, s.low), fraction))))
	if t.Coef.Is(0) {
		return series.Zero()
	}
	mean, found := r.Field.Mean(t.Coef, fraction)
	if found && r.TendsTo(count, 1) {
		t.Coef = r.Field.Add(mean, r.Field.Fading())
	} else {
		t.Coef = r.Field.Mul(exact.Int(r.Field.Sign(t.Coef)), r.Field.Bounded(true))
	}
	return r.Times(count, t)
}
