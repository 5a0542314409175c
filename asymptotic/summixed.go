package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// methodSteps is what one way to a mixed sum may spend, so that it leaves some for the others.
const methodSteps = 200_000

// mixedSum takes a summand from which n cannot be factored out, and tries the exact methods first.
func (r *reader) mixedSum(term shape.Sum, s span) (total *series.Form) {
	summand := term.Expr()
	r.requireEnds(term, s)
	for _, method := range []struct {
		name string
		sum  func(shape.Sum, span) *series.Form
	}{
		{"the mean of its terms", r.meanSum},
		{"its one term that is not 0", r.sumOverZero},
		{"dividing by the product", r.carriedSum},
		{"a shift of the index", r.shiftedSum},
		{"a hypergeometric identity", r.hyperSum},
		{"partial fractions", func(term shape.Sum, s span) *series.Form { return r.fractionSum(term, s, 1) }},
		{"leaving out its floors", r.unroundedSum},
		{"a Riemann sum", r.riemannSum},
		{"the Riemann sum of an improper integral", r.improperSum},
		{"comparison with an integral", func(term shape.Sum, s span) *series.Form { return r.fractionSum(term, s, 2) }},
		{"terms that are uniformly equivalent", r.equivalentSum},
		{"its weights", r.weightedSum},
		{"its largest terms", r.peakedSum},
		{"Laplace's method", r.gaussianSum},
		{"multiplying out", r.expandedSum},
		{"the order of its terms", r.evenSum},
	} {
		// A method may look beyond the span, where a term need have no value.
		if r.Within(methodSteps, func() { exact.Succeeds(func() { total = method.sum(term, s) }) }) == nil && total != nil {
			r.sumMethod = method.name
			return total
		}
	}
	r.irregular = true
	r.Spend(1) // A spent budget is the better reason.
	exact.Stuck("the terms %s mix %s with the index", summand.Unicode(), r.Variable)
	return nil
}

// meanSum takes fixed limits. By continuity, the mean of the terms is the summand at some point between
// them. Without continuity it still has the order and the sign that all terms share.
func (r *reader) meanSum(term shape.Sum, s span) *series.Form {
	if !s.fixed() {
		return nil
	}
	r.irregular = true
	mean := r.readAt(term.Expr(), s.index, r.Add(r.Plus(s.low, -1), series.Constant(r.Field.Bounded(true))))
	if limit, _ := r.Field.Settle(r.Lead(mean).Coef); limit.Wobbles() {
		var total *series.Form
		if exact.Succeeds(func() { total = r.equivalentSum(term, s) }) && total != nil {
			return total
		}
	}
	if !smooth(term.Expr()) {
		mean = r.roughly(mean)
	}
	return r.Mul(r.count(s), mean)
}

// roughly keeps only the order and the sign of f.
func (e *engine) roughly(f *series.Form) *series.Form {
	t := e.Lead(f)
	t.Coef = e.Field.Mul(exact.Int(e.Field.Sign(t.Coef)), e.Field.Bounded(true))
	return series.Single(t)
}

// requireEnds rejects a sum whose first or last term has no value, or that passes a pole.
func (r *reader) requireEnds(term shape.Sum, s span) {
	if s.fixed() {
		return
	}
	r.withoutSplitting(func() { // Each method proves for itself that the terms are defined.
		r.readAt(term.Expr(), s.index, s.low)
		if !s.endless() {
			r.readAt(term.Expr(), s.index, s.high)
		}
		if _, rational := r.rational(term, s); rational {
			r.requireNoPoles(term.Expr(), s)
		}
	})
}

// sumOverZero takes terms with a factor 0^(H − k), into which (1 − c)^(H − k) turns for c = 1.
func (r *reader) sumOverZero(term shape.Sum, s span) *series.Form {
	p, t := r.shapes(s), term.Product()
	for i, f := range t.Factors {
		slope, _, _ := p.Linear(f.Exponent, s.index)
		others := shape.Term{Coef: t.Coef, Factors: slices.Concat(t.Factors[:i], t.Factors[i+1:])}.Expr()
		if !s.endless() && s.low.Top == nil && slope.Same(shape.Int(-1)) && !shape.Depends(f.Base, s.index) && r.IsZero(r.read(f.Base)) && !r.varies(others, s.index) {
			r.definedTerms(others, s)
			return r.readAt(term.Expr(), s.index, s.high)
		}
	}
	return nil
}

// shiftedSum looks for an integer h such that n comes out of the summand once h ± index is the index.
func (r *reader) shiftedSum(term shape.Sum, s span) (total *series.Form) {
	p, summand, k := r.shapes(s), term.Expr(), expr.Symbol(s.index)
	summand.Any(func(node *expr.Expr) bool {
		if node.Op() != expr.OpAdd && node.Op() != expr.OpSub || summand.Any(func(x *expr.Expr) bool { return x.Op().IsBinder() || isSequence(x, s.index) }) {
			return false
		}
		slope, offset, linear := p.Linear(p.Of(node), s.index)
		sign, _ := slope.Int()
		offset = slices.DeleteFunc(slices.Clone(offset), func(t shape.Term) bool { return !r.varies(t.Expr(), s.index) })
		if !linear || sign*sign != 1 || len(offset) == 0 || !r.wholeValued(offset.Expr()) {
			return false
		}
		h := r.read(offset.Expr())
		if h.Wobbles {
			return false
		}
		if r.Sign(h) < 0 {
			h, offset, sign = r.Neg(h), offset.Neg(), -sign
		}
		moved := span{s.index, r.Add(h, s.low), nil}
		switch {
		case s.endless() && sign < 0:
			return false
		case sign < 0:
			moved.low, moved.high = r.Sub(h, s.high), r.Sub(h, s.low)
		case !s.endless():
			moved.high = r.Add(h, s.high)
		}
		shifted := with(summand, s.index, expr.Mul(expr.Int(int64(sign)), expr.Sub(k, offset.Expr())))
		if !slices.ContainsFunc(r.separate(shifted, moved), func(x part) bool { return r.varies(x.inner.Expr(), s.index) }) {
			total = r.sum(shifted, moved)
		}
		return total != nil
	})
	return total
}

func (r *reader) expandedSum(term shape.Sum, s span) *series.Form {
	if terms, ok := r.shapes(s).Expand(term, s.index); ok && len(terms) > 1 {
		return r.sum(terms.Expr(), s)
	}
	return nil
}

func isSequence(e *expr.Expr, index string) bool {
	return e.Op() == expr.OpSymbol && shape.Subscripted(e.Name(), index)
}
