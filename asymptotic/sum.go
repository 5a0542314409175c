package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

const (
	// maxUnrolled is the number of terms up to which a sum is simply added up.
	maxUnrolled = 32
	// maxUnrolledInN takes its place if the terms hold n, since they may cancel against others.
	maxUnrolledInN = 100
	// maxPolynomialTerms is the length up to which the sum of a polynomial is written out.
	maxPolynomialTerms = 16
	// maxSummandPeriod is the longest period by which a sum is split into several.
	maxSummandPeriod = 12
)

// span is the integers from low to high, over which the index runs.
type span struct {
	index     string
	low, high *series.Form
}

func (e *engine) count(s span) *series.Form { return e.Plus(e.Sub(s.high, s.low), 1) }

func (s span) fixed() bool { return s.low.Top == nil && s.high.Top == nil }

// countedByParameter reports a sum that is better left as it is, since a formula in T would need
// to know that T is a count.
func (e *engine) countedByParameter(s span) bool {
	_, numeric := e.count(s).ConstantTerm().Rat()
	return s.fixed() && !numeric
}

func (r *reader) sum(e *expr.Expr) *series.Form {
	s := r.span(e)
	count := r.count(s)
	if c, ok := count.Constant(); ok && !c.Wobbles() {
		if k, whole := c.Int(); whole && (k <= maxUnrolled || k <= maxUnrolledInN && r.varies(e.Arg(0), s.index)) {
			return r.unroll(e.Arg(0), s.index, s.low, k)
		}
		// A parameter that counts the terms is taken to leave at least one.
		if sign, known := r.Field.KnownSign(c); known && sign <= 0 {
			return series.Zero()
		}
	} else if r.Sign(count) <= 0 {
		return series.Zero()
	}
	total := series.Zero()
	for _, p := range r.separate(e.Arg(0), s.index) {
		value := count
		if p.inner != nil {
			value = r.sumPart(p.inner, s, e)
		}
		if p.outer != nil {
			value = r.Mul(value, r.read(p.outer))
		}
		total = r.Add(total, value)
	}
	return total
}

func (r *reader) span(sum *expr.Expr) span {
	limit := func(e *expr.Expr, round expr.Op) *series.Form {
		countsSteps := !e.Any(func(node *expr.Expr) bool {
			return node.Op() > expr.OpMul || node.Op() >= expr.OpE && node.Op() < expr.OpAdd ||
				node.Op() == expr.OpNumber && !node.Decimal().IsInteger()
		})
		if f := r.read(e); countsSteps && f.Top == nil {
			if _, rational := f.ConstantTerm().Rat(); !rational {
				return f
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

func (r *reader) unroll(summand *expr.Expr, name string, from *series.Form, count int) *series.Form {
	total := series.Zero()
	for i := range count {
		total = r.Add(total, r.readAt(summand, name, r.Plus(from, i)))
	}
	return total
}

func (r *reader) sumPart(summand *expr.Expr, s span, whole *expr.Expr) *series.Form {
	switch mixed := r.varies(summand, s.index); {
	case geometric(summand, s.index):
		return r.geometricSum(summand, s)
	case (summand.Op() == expr.OpSin || summand.Op() == expr.OpCos) && linear(summand.Arg(0), s.index) && smooth(summand) && !s.fixed():
		return r.sinusoidSum(summand, s)
	case !mixed && polynomial(summand, s.index) && !r.countedByParameter(s):
		return r.polynomialSum(summand, s)
	case !mixed && s.fixed():
		return r.fixedSum(summand, s)
	case !mixed:
		return r.growingSum(summand, s)
	}
	return r.mixedSum(summand, s, whole)
}

func (r *reader) geometricSum(summand *expr.Expr, s span) *series.Form {
	first := r.readAt(summand, s.index, s.low)
	if r.IsZero(first) {
		return first
	}
	excess := r.Plus(r.Div(r.readAt(summand, s.index, r.Plus(s.low, 1)), first), -1)
	if r.IsZero(excess) {
		return r.Mul(first, r.count(s))
	}
	return r.Div(r.Sub(r.readAt(summand, s.index, r.Plus(s.high, 1)), first), excess)
}

// sinusoidSum telescopes: 2·sin(h)·cos x = sin(x + h) − sin(x − h), where 2h is the step of the angle.
func (r *reader) sinusoidSum(summand *expr.Expr, s span) *series.Form {
	angle := func(at *series.Form) *series.Form { return r.readAt(summand.Arg(0), s.index, at) }
	h := r.Scale(r.Sub(angle(series.Integer(1)), angle(series.Zero())), exact.Ratio(1, 2))
	width := r.Scale(r.rotate(h).Sin, exact.Int(2))
	if r.IsZero(width) {
		return r.Mul(r.count(s), r.readAt(summand, s.index, s.low))
	}
	before, after := r.rotate(r.Sub(angle(s.low), h)), r.rotate(r.Add(angle(s.high), h))
	if summand.Op() == expr.OpSin {
		return r.Div(r.Sub(before.Cos, after.Cos), width)
	}
	return r.Div(r.Sub(after.Sin, before.Sin), width)
}

// polynomialSum holds between any limits, since it is an identity.
func (r *reader) polynomialSum(summand *expr.Expr, s span) *series.Form {
	terms := r.readAt(summand, s.index, r.N.Form())
	a := r.antidifference(terms, maxPolynomialTerms)
	if a.rest != nil {
		return r.growingSum(summand, s)
	}
	return r.Sub(r.Compose(a.main, s.high), r.Compose(a.main, r.Plus(s.low, -1)))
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
			exact.Stuck("cannot show that %s is defined for each value of %s", summand.Unicode(), s.index)
		}
		return r.unroll(summand, s.index, s.low, k)
	}
	// With an unknown count, the first term may be the only one.
	if first, _ := r.Field.KnownSign(terms.early); defined && terms.positive && (numeric || first > 0) && !s.high.Wobbles {
		w.kind = positiveValue
		if low != nil && high != nil {
			w.shown = expr.New(expr.OpSum, summand, expr.Symbol(s.index), low, high)
		}
	}
	return series.Constant(r.remainder(w))
}

// growingSum takes a summand in the index alone.
func (r *reader) growingSum(summand *expr.Expr, s span) *series.Form {
	if s.low.Top != nil && !r.TendsTo(s.low, 1) || !r.TendsTo(s.high, 1) {
		exact.Stuck("the limits of a sum neither stay fixed nor tend to +∞")
	}
	var a *antidifference
	if modulus := untilPeriod(func() { a = r.antidifferenceOf(summand, s.index) }); modulus > 0 {
		return r.periodicSum(summand, s, modulus)
	}
	if s.low.Top != nil {
		return r.Sub(r.partialSum(a, s.high), r.partialSum(a, r.Plus(s.low, -1)))
	}
	return r.Add(r.partialSum(a, s.high), series.Constant(r.sumConstant(a, s)))
}

// periodicSum adds up each residue class of the index by itself.
func (r *reader) periodicSum(summand *expr.Expr, s span, modulus int) *series.Form {
	if modulus > maxSummandPeriod {
		exact.Stuck("the terms of a sum have a period above %d", maxSummandPeriod)
	}
	total := series.Zero()
	for residue := range modulus {
		index := expr.Add(expr.Mul(expr.Int(int64(modulus)), expr.Symbol(s.index)), expr.Int(int64(residue)))
		unscaled := func(limit *series.Form) *series.Form {
			return r.Scale(r.Plus(limit, -residue), exact.Ratio(1, modulus))
		}
		class := span{s.index, r.ceil(unscaled(s.low)), r.floor(unscaled(s.high))}
		total = r.Add(total, r.growingSum(summand.Substitute(map[string]*expr.Expr{s.index: index}), class))
	}
	return total
}
