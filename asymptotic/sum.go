package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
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

// span is the integers from low to high, over which the index runs. Without high, it has no end.
type span struct {
	index     string
	low, high *series.Form
}

func (e *engine) count(s span) *series.Form { return e.Plus(e.Sub(s.high, s.low), 1) }

func (s span) endless() bool { return s.high == nil }

func (s span) fixed() bool { return s.low.Top == nil && !s.endless() && s.high.Top == nil }

// countedByParameter reports a sum that is better left as it is, since a formula in T would need
// to know that T is a count.
func (e *engine) countedByParameter(s span) bool {
	if !s.fixed() {
		return false
	}
	_, numeric := e.count(s).ConstantTerm().Rat()
	return !numeric
}

// binder reads a sum or a product.
func (r *reader) binder(e *expr.Expr) *series.Form {
	s, term := r.span(e), e.Arg(0)
	if e.Op() == expr.OpProd && s.fixed() && r.count(s).Wobbles {
		return r.boundedProduct(term, s)
	}
	count, few := r.fewTerms(term, s)
	switch {
	case e.Op() == expr.OpProd && few:
		return r.multiplyOut(term, s.index, s.low, count)
	case e.Op() == expr.OpProd:
		return r.product(e, s)
	case few:
		return r.unroll(term, s.index, s.low, count)
	}
	value := r.sum(term, s)
	r.note(Step{Rule: RuleSum, Of: e, Name: r.sumMethod}, value)
	return value
}

// fewTerms returns the number of terms, if it is small enough to take them one by one.
func (r *reader) fewTerms(term *expr.Expr, s span) (count int, few bool) {
	if s.endless() {
		return 0, false
	}
	c, ok := r.count(s).Constant()
	if !ok || c.Wobbles() {
		return 0, r.Sign(r.count(s)) <= 0
	}
	if k, whole := c.Int(); whole && (k <= maxUnrolled || k <= maxUnrolledInN && r.varies(term, s.index)) {
		return k, true
	}
	// A parameter that counts the terms is taken to leave at least one.
	sign, known := r.Field.KnownSign(c)
	return 0, known && sign <= 0
}

// sum takes a span that is not empty.
func (r *reader) sum(summand *expr.Expr, s span) *series.Form {
	total, parts := series.Zero(), r.separate(summand, s)
	add := func() {
		for _, p := range parts {
			if outer := r.read(p.outer.Expr()); !s.endless() || !r.IsZero(outer) {
				total = r.Add(total, r.Mul(outer, r.sumPart(p.inner, s)))
			}
		}
	}
	if !s.endless() || len(parts) == 1 {
		add()
	} else if !exact.Succeeds(add) {
		exact.Stuck("the parts of the series of %s are not known to converge", summand.Unicode())
	}
	return total
}

func (r *reader) span(sum *expr.Expr) span {
	limit := func(e *expr.Expr, round expr.Op) *series.Form {
		if e.Op() == expr.OpInfinity {
			return nil
		}
		if f := r.read(e); f.Top == nil && shape.Integer(e, func(string) bool { return true }, func(*expr.Expr) bool { return false }) {
			if _, rational := f.ConstantTerm().Rat(); !rational {
				return f // A parameter counts steps.
			}
		}
		return r.read(expr.New(round, e))
	}
	return span{sum.Arg(1).Name(), limit(sum.Arg(2), expr.OpCeil), limit(sum.Arg(3), expr.OpFloor)}
}

// readAt reads a summand with its index bound to a value.
func (r *reader) readAt(summand *expr.Expr, name string, value *series.Form) *series.Form {
	outer := r.indices
	defer func() { r.indices = outer }()
	r.indices = append(slices.Clip(outer), index{name, value})
	return r.read(summand)
}

// ofIndex returns a reader for a function of an index alone, which takes all large integers.
func (g *region) ofIndex() *reader { return &reader{region: g, scene: scene{modulus: 1}} }

func (r *reader) unroll(summand *expr.Expr, name string, from *series.Form, count int) *series.Form {
	total := series.Zero()
	for i := range count {
		total = r.Add(total, r.readAt(summand, name, r.Plus(from, i)))
	}
	return total
}

func (r *reader) sumPart(term shape.Sum, s span) *series.Form {
	summand := term.Expr()
	by := func(method string, total *series.Form) *series.Form {
		r.sumMethod = method
		return total
	}
	if total, found := r.recurrentSum(term, s); found {
		return by("a geometric progression", total)
	}
	if r.varies(summand, s.index) {
		return r.mixedSum(term, s)
	}
	if coefs, polynomial := r.shapes(s).Polynomial(term, s.index); polynomial && len(coefs) < maxPolynomialTerms &&
		!s.endless() && !summand.Any(isClass) && !r.countedByParameter(s) {
		return by("the sums of powers", r.polynomialSum(summand, s))
	}
	switch {
	case s.fixed():
		return by("the signs of its terms", r.fixedSum(summand, s))
	case s.low.Top != nil && r.TendsTo(s.low, -1) && !s.endless() && !summand.Any(func(e *expr.Expr) bool { return isSequence(e, s.index) }):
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
	return by(comparisonTest, total)
}

// twoSidedSum takes a lower limit that tends to −∞, and turns the negative indices round.
func (r *reader) twoSidedSum(summand *expr.Expr, s span) *series.Form {
	mirrored := with(summand, s.index, expr.Neg(expr.Symbol(s.index)))
	if !r.TendsTo(s.high, 1) {
		return r.sum(mirrored, span{s.index, r.Neg(s.high), r.Neg(s.low)})
	}
	return r.Add(r.sum(mirrored, span{s.index, series.Integer(1), r.Neg(s.low)}), r.sum(summand, span{s.index, series.Zero(), s.high}))
}

// fixedSum is a number, of which at most the sign is needed.
func (r *reader) fixedSum(summand *expr.Expr, s span) *series.Form {
	w := wobble{kind: boundedRest, of: s.high, from: s.low, source: summand, variable: s.index}
	low, high := r.Formula(s.low), r.Formula(s.high)
	terms, defined := r.profile(summand, s)
	count, numeric := r.count(s).ConstantTerm().Rat()
	if numeric && !defined {
		k, small := count.Int()
		if !small {
			undefinedTerms(summand, s)
		}
		return r.unroll(summand, s.index, s.low, k)
	}
	// With an unknown count, the first term may be the only one.
	if first, _ := r.Field.KnownSign(terms.early); defined && terms.sign > 0 && (numeric || first > 0) && !s.high.Wobbles {
		w.kind = positiveValue
		if low != nil && high != nil {
			w.shown = expr.New(expr.OpSum, summand, expr.Symbol(s.index), low, high)
		}
	}
	return series.Constant(r.remainder(w))
}

// with returns e with a value for the name.
func with(e *expr.Expr, name string, value *expr.Expr) *expr.Expr {
	return e.Substitute(map[string]*expr.Expr{name: value})
}
