package sums

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

const (
	// maxUnrolled is the number of terms up to which a sum is simply added up.
	maxUnrolled = 32
	// maxUnrolledInN takes its place if the terms hold n, since they may cancel against others.
	maxUnrolledInN = 100
	// maxPolynomialTerms is the length up to which the sum of a polynomial is written out.
	maxPolynomialTerms = 16
)

// countedByParameter reports a sum that is better left as it is, since a formula in T would need
// to know that T is a count.
func (r Summer) countedByParameter(s reading.Span) bool {
	if !s.Fixed() {
		return false
	}
	_, numeric := r.Count(s).ConstantTerm().Rat()
	return !numeric
}

// binder reads a sum or a product.
func (r Summer) binder(e *expr.Expr) *series.Form {
	s, term := r.Span(e), e.Arg(0)
	if e.Op() == expr.OpProd && s.Fixed() && r.Count(s).Wobbles {
		return r.boundedProduct(term, s)
	}
	count, few := r.fewTerms(term, s)
	switch {
	case e.Op() == expr.OpProd && few:
		return r.multiplyOut(term, s.Index, s.Low, count)
	case e.Op() == expr.OpProd:
		return r.product(e, s)
	case few:
		return r.unroll(term, s.Index, s.Low, count)
	}
	value := r.sum(term, s)
	r.Note(reading.Step{Rule: reading.RuleSum, Of: e, Name: r.sumMethod}, value)
	return value
}

// fewTerms returns the number of terms, if it is small enough to take them one by one.
func (r Summer) fewTerms(term *expr.Expr, s reading.Span) (count int, few bool) {
	if s.Endless() {
		return 0, false
	}
	c, ok := r.Count(s).Constant()
	if !ok || c.Wobbles() {
		return 0, r.Sign(r.Count(s)) <= 0
	}
	if k, whole := c.Int(); whole && (k <= maxUnrolled || k <= maxUnrolledInN && r.varies(term, s.Index)) {
		return k, true
	}
	// A parameter that counts the terms is taken to leave at least one.
	sign, known := r.Field.KnownSign(c)
	return 0, known && sign <= 0
}

// sum takes a span that is not empty.
func (r Summer) sum(summand *expr.Expr, s reading.Span) *series.Form {
	total, parts := series.Zero(), r.separate(summand, s)
	add := func() {
		for _, p := range parts {
			if outer := r.Read(p.outer.Expr()); !s.Endless() || !r.IsZero(outer) {
				total = r.Add(total, r.Mul(outer, r.sumPart(p.inner, s)))
			}
		}
	}
	if !s.Endless() || len(parts) == 1 {
		add()
	} else if !exact.Succeeds(add) {
		exact.Stuck("the parts of the series of %s are not known to converge", summand.Unicode())
	}
	return total
}

// Span reads the limits of a sum or a product.
func (r Summer) Span(sum *expr.Expr) reading.Span {
	limit := func(e *expr.Expr, round expr.Op) *series.Form {
		if e.Op() == expr.OpInfinity {
			return nil
		}
		if f := r.Read(e); f.Top == nil && shape.Integer(e, func(string) bool { return true }, func(*expr.Expr) bool { return false }) {
			if _, rational := f.ConstantTerm().Rat(); !rational {
				return f // A parameter counts steps.
			}
		}
		return r.Read(expr.New(round, e))
	}
	return reading.Span{Index: sum.Arg(1).Name(), Low: limit(sum.Arg(2), expr.OpCeil), High: limit(sum.Arg(3), expr.OpFloor)}
}

func (r Summer) unroll(summand *expr.Expr, name string, from *series.Form, count int) *series.Form {
	total := series.Zero()
	for i := range count {
		total = r.Add(total, r.ReadAt(summand, name, r.Plus(from, i)))
	}
	return total
}

func (r Summer) sumPart(term shape.Sum, s reading.Span) *series.Form {
	summand := term.Expr()
	by := func(method string, total *series.Form) *series.Form {
		r.sumMethod = method
		return total
	}
	if total, found := r.recurrentSum(term, s); found {
		return by("a geometric progression", total)
	}
	if r.varies(summand, s.Index) {
		return r.mixedSum(term, s)
	}
	if coefs, polynomial := r.shapes(s).Polynomial(term, s.Index); polynomial && len(coefs) < maxPolynomialTerms &&
		!s.Endless() && !op.HasClass(summand) && !r.countedByParameter(s) {
		return by("the sums of powers", r.polynomialSum(summand, s))
	}
	switch {
	case s.Fixed():
		return by("the signs of its terms", r.fixedSum(summand, s))
	case s.Low.Top != nil && r.TendsTo(s.Low, -1) && !s.Endless() && !summand.Any(func(e *expr.Expr) bool { return shape.Subscripted(e.Name(), s.Index) }):
		return r.twoSidedSum(summand, s)
	}
	if total := r.gammaSum(term, s); total != nil {
		return by("Γ's recurrence", total)
	}
	var total *series.Form
	whole := r.seriesOf(expr.OpSum, summand, s)
	failure := exact.Attempt(func() { total = r.growingSum(summand, s, whole) })
	if failure == nil {
		return by("Euler–Maclaurin summation", total)
	}
	if total = r.dominatedSum(summand, s, whole); total == nil {
		panic(failure)
	}
	return by("the comparison test", total)
}

// twoSidedSum takes a lower limit that tends to −∞, and turns the negative indices round.
func (r Summer) twoSidedSum(summand *expr.Expr, s reading.Span) *series.Form {
	mirrored := op.With(summand, s.Index, expr.Neg(expr.Symbol(s.Index)))
	if !r.TendsTo(s.High, 1) {
		return r.sum(mirrored, reading.Span{Index: s.Index, Low: r.Neg(s.High), High: r.Neg(s.Low)})
	}
	return r.Add(r.sum(mirrored, reading.Span{Index: s.Index, Low: series.Integer(1), High: r.Neg(s.Low)}), r.sum(summand, reading.Span{Index: s.Index, Low: series.Zero(), High: s.High}))
}

// fixedSum is a number, of which at most the sign is needed.
func (r Summer) fixedSum(summand *expr.Expr, s reading.Span) *series.Form {
	w := reading.Wobble{Kind: reading.BoundedRest, Of: s.High, From: s.Low, Source: summand, Variable: s.Index}
	low, high := r.Formula(s.Low), r.Formula(s.High)
	terms, defined := r.profile(summand, s)
	count, numeric := r.Count(s).ConstantTerm().Rat()
	if numeric && !defined {
		k, small := count.Int()
		if !small {
			undefinedTerms(summand, s)
		}
		return r.unroll(summand, s.Index, s.Low, k)
	}
	// With an unknown count, the first term may be the only one.
	if first, _ := r.Field.KnownSign(terms.early); defined && terms.sign > 0 && (numeric || first > 0) && !s.High.Wobbles {
		w.Kind = reading.PositiveValue
		if low != nil && high != nil {
			w.Shown = expr.New(expr.OpSum, summand, expr.Symbol(s.Index), low, high)
		}
	}
	return series.Constant(r.Remainder(w))
}
