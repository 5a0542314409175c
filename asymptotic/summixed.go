package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/poly"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// mixedSum takes a summand from which n cannot be factored out, and tries the exact methods first.
func (r *reader) mixedSum(term shape.Sum, s span) (total *series.Form) {
	summand := term.Expr()
	if s.fixed() && smooth(summand) {
		// By continuity, the mean of the terms is the summand at some point between the limits.
		r.sumMethod = "the mean value theorem"
		return r.Mul(r.count(s), r.readAt(summand, s.index, r.Add(r.Plus(s.low, -1), series.Constant(r.Field.Bounded(true)))))
	}
	r.requireEnds(term, s)
	for _, method := range []struct {
		name string
		sum  func(shape.Sum, span) *series.Form
	}{
		{"its one term that is not 0", r.sumOverZero},
		{"dividing by the product", r.carriedSum},
		{"a shift of the index", r.shiftedSum},
		{"a hypergeometric identity", r.hyperSum},
		{"partial fractions", func(term shape.Sum, s span) *series.Form { return r.fractionSum(term, s, 1) }},
		{"a Riemann sum", r.riemannSum},
		{"the Riemann sum of an improper integral", r.improperSum},
		{"comparison with an integral", func(term shape.Sum, s span) *series.Form { return r.fractionSum(term, s, 2) }},
		{"bounds on its rough parts", r.relaxedSum},
		{"its largest terms", r.peakedSum},
		{"Laplace's method", r.gaussianSum},
		{"the order of its terms", r.evenSum},
	} {
		// A method may look beyond the span, where a term need have no value.
		if exact.Succeeds(func() { total = method.sum(term, s) }) && total != nil {
			r.sumMethod = method.name
			return total
		}
	}
	r.irregular = true
	r.Spend(1) // A spent budget is the better reason.
	exact.Stuck("the terms %s mix %s with the index", summand.Unicode(), r.Variable)
	return nil
}

// requireEnds rejects a sum whose first or last term has no value, or that passes a pole.
func (r *reader) requireEnds(term shape.Sum, s span) {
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

// relaxedSum writes ⌊x⌋ as x + O(1), and a bounded function of the index alone as O(1).
func (r *reader) relaxedSum(term shape.Sum, s span) *series.Form {
	summand := term.Expr()
	if s.endless() || s.low.Top != nil || summand.Any(func(e *expr.Expr) bool { return isClass(e) || e.Op().IsBinder() }) {
		return nil
	}
	var relax func(e *expr.Expr) *expr.Expr
	relax = func(e *expr.Expr) *expr.Expr {
		// The index inside keeps the class from being taken for one number.
		bounded := expr.New(expr.OpBigO, expr.Add(expr.Int(1), expr.Mul(expr.Int(0), expr.Symbol(s.index))))
		switch {
		case !shape.Depends(e, s.index) || e.Op() == expr.OpSymbol:
			return e
		case r.varies(e, s.index):
			if e.Op() == expr.OpFloor || e.Op() == expr.OpCeil {
				return expr.Add(e.Arg(0).Replace(relax), bounded)
			}
		case !slices.ContainsFunc(r.classesOf(e, s.index), func(class sighting[*series.Form]) bool {
			return r.Growth(r.Lead(class.seen).Monomial) > 0
		}):
			r.definedTerms(e, s)
			return bounded
		}
		return nil
	}
	if relaxed := summand.Replace(relax); relaxed != summand {
		var total *series.Form
		if exact.Succeeds(func() { total = r.sum(relaxed, s) }) {
			return total
		}
	}
	return nil
}

func isSequence(e *expr.Expr, index string) bool {
	return e.Op() == expr.OpSymbol && shape.Subscripted(e.Name(), index)
}

// hyperSum takes a series that converges fast, a sum to where its binomial ends, or one that telescopes.
func (r *reader) hyperSum(term shape.Sum, s span) *series.Form {
	h := r.hyperOf(term.Product(), s)
	if h.last == nil && s.endless() && r.fallsFast(h) {
		for _, f := range term.Product().Factors {
			if _, rational := r.rational(r.shapes(s).Of(f.Expr()), s); rational {
				r.requireNoPoles(f.Expr(), s)
			}
		}
		return r.hyperTail(h, s)
	}
	if h.last == nil {
		return r.gosperSum(h, s)
	}
	// A binomial may go on past its end, but a factorial has no value there.
	missing, whole := 0, false
	if !s.endless() {
		missing, whole = wholeNumber(r.Sub(h.last, s.high))
	}
	beyond := s.endless() || r.Sign(r.Sub(s.high, h.last)) > 0
	if beyond && h.term.Any(func(e *expr.Expr) bool { return e.Op() == expr.OpFactorial || e.Op() == expr.OpGamma }) ||
		!beyond && (!whole || missing > maxUnrolled) || !r.TendsTo(h.last, 1) || s.low.Top != nil {
		return nil
	}
	if beyond {
		return r.hyperTail(h, s)
	}
	return r.Sub(r.hyperTail(h, s), r.unroll(h.term, s.index, r.Plus(s.high, 1), missing))
}

// gosperSum takes terms that are the differences of a rational multiple of themselves.
func (r *reader) gosperSum(h *hyper, s span) *series.Form {
	if s.endless() || len(h.up)+len(h.down) == 0 && len(h.rational.Factors) == 0 {
		return nil
	}
	ring, top := r.ring(), r.gosperForm(h)
	below := ring.Shift(r.linearProduct(h.down), series.Integer(-1))
	q, rest := r.reduce(top, ring.Mul(r.linearProduct(h.up), poly.Poly{h.x}), below)
	if len(rest) > 0 || slices.ContainsFunc(h.up, func(shift *series.Form) bool { return r.Sign(r.Add(s.low, shift)) <= 0 }) ||
		slices.ContainsFunc(h.rational.Factors, func(x poly.Power) bool { return x.Times < 0 && r.Sign(r.Add(s.low, x.Poly[0])) <= 0 }) {
		return nil
	}
	from := s.low
	if !r.regularFrom(h, top, from) {
		if from = r.Plus(from, 1); !r.regularFrom(h, top, from) || r.Sign(r.Sub(s.high, from)) < 0 {
			return nil
		}
	}
	before := func(k *series.Form) *series.Form {
		if r.IsZero(ring.At(top, k)) {
			noClosedForm()
		}
		return r.Div(r.Mul(r.readAt(h.term, s.index, k), ring.At(ring.Mul(q, below), k)), ring.At(top, k))
	}
	early, _ := wholeNumber(r.Sub(from, s.low))
	ends := r.Add(r.unroll(h.term, s.index, s.low, early), r.readAt(h.term, s.index, s.high))
	return r.Add(ends, r.Sub(before(s.high), before(from)))
}

// fractionSum takes a rational function whose poles have at most the given degree. It is exact for
// linear ones. A quadratic one rises and falls once or twice, so its sum is its integral, up to its largest term.
func (r *reader) fractionSum(term shape.Sum, s span, degree int) *series.Form {
	f, rational := r.rational(term, s)
	if !rational || slices.ContainsFunc(f.Factors, func(x poly.Power) bool {
		return x.Times < 0 && (x.Degree() > degree || x.Degree() == 2 && x.Times < -1)
	}) {
		return nil
	}
	ring := r.ring()
	if s.endless() && ring.Side(f.Factors, 1).Degree() > ring.Side(f.Factors, -1).Degree()-2 {
		return nil
	}
	r.requireNoPoles(term.Expr(), s)
	whole, fractions := ring.PartialFractions(f)
	q, _ := r.reduce(whole, poly.One(), poly.One())
	total := series.Zero()
	// between takes a function of which the parts that grow are known to cancel at infinity.
	between := func(from func(k *series.Form) *series.Form) *series.Form {
		if s.endless() {
			return from(s.low)
		}
		return r.Sub(from(s.low), from(r.Plus(s.high, 1)))
	}
	for _, x := range fractions {
		var from func(k *series.Form) *series.Form
		switch shift := x.Poly[0]; {
		case x.Degree() == 2:
			from = r.integralOfQuadratic(x, &total)
		case r.Sign(r.Add(s.low, shift)) > 0:
			from = func(k *series.Form) *series.Form { return r.Mul(x.Top[0], r.hurwitz(x.Times, r.Add(k, shift))) }
		case !s.endless() && r.Sign(r.Add(s.high, shift)) < 0:
			from = func(k *series.Form) *series.Form {
				return r.Scale(r.Mul(x.Top[0], r.hurwitz(x.Times, r.Sub(series.Integer(1), r.Add(k, shift)))), exact.Int(x.Times%2*2-1))
			}
		default:
			return nil
		}
		total = r.Add(total, between(from))
	}
	return r.Sub(total, between(func(k *series.Form) *series.Form { return ring.At(q, k) }))
}

// integralOfQuadratic returns the integral of x from k on, less what grows, and adds to total a bound on x.
func (r *reader) integralOfQuadratic(x poly.Fraction, total **series.Form) func(k *series.Form) *series.Form {
	shift, height := r.ring().Square(x.Poly)
	width, odd := r.Power(height, exact.Ratio(1, 2)), x.Top.Coef(1)
	even := r.Div(r.Sub(x.Top[0], r.Mul(odd, shift)), width)
	for _, size := range [2]*series.Form{odd, even} {
		*total = r.Add(*total, r.Scale(r.Div(size, width), r.Field.Bounded(false)))
	}
	r.irregular = true
	return func(k *series.Form) *series.Form {
		angle := r.Sub(series.Constant(r.Field.Mul(r.Field.Pi(), exact.Ratio(1, 2))), r.Atan(r.Div(r.Add(k, shift), width)))
		return r.Sub(r.Mul(even, angle), r.Scale(r.Mul(odd, r.Log(r.ring().At(x.Poly, k))), exact.Ratio(1, 2)))
	}
}
