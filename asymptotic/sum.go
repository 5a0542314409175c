package asymptotic

import (
	"slices"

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
	low, high *form
}

func (e *engine) count(s span) *form { return e.plus(e.sub(s.high, s.low), 1) }

func (s span) fixed() bool { return s.low.top == nil && s.high.top == nil }

// countedByParameter reports a sum that is better left as it is, since a formula in T would need
// to know that T is a count.
func (e *engine) countedByParameter(s span) bool {
	_, numeric := e.count(s).constantTerm().Rat()
	return s.fixed() && !numeric
}

func (r *reader) sum(e *expr.Expr) *form {
	s := r.span(e)
	count := r.count(s)
	if c, ok := count.constant(); ok && !c.Wobbles() {
		if k, whole := c.Int(); whole && (k <= maxUnrolled || k <= maxUnrolledInN && r.varies(e.Arg(0), s.index)) {
			return r.unroll(e.Arg(0), s.index, s.low, k)
		}
		// A parameter that counts the terms is taken to leave at least one.
		if sign, known := r.KnownSign(c); known && sign <= 0 {
			return sorted()
		}
	} else if r.sign(count) <= 0 {
		return sorted()
	}
	total := sorted()
	for _, p := range r.separate(e.Arg(0), s.index) {
		value := count
		if p.inner != nil {
			value = r.sumPart(p.inner, s, e)
		}
		if p.outer != nil {
			value = r.mul(value, r.read(p.outer))
		}
		total = r.add(total, value)
	}
	return total
}

func (r *reader) span(sum *expr.Expr) span {
	limit := func(e *expr.Expr, round expr.Op) *form {
		countsSteps := !e.Any(func(node *expr.Expr) bool {
			return node.Op() > expr.OpMul || node.Op() >= expr.OpE && node.Op() < expr.OpAdd ||
				node.Op() == expr.OpNumber && !node.Decimal().IsInteger()
		})
		if f := r.read(e); countsSteps && f.top == nil {
			if _, rational := f.constantTerm().Rat(); !rational {
				return f
			}
		}
		return r.read(expr.New(round, e))
	}
	return span{sum.Arg(1).Name(), limit(sum.Arg(2), expr.OpCeil), limit(sum.Arg(3), expr.OpFloor)}
}

// readAt reads a summand with its index bound to a value.
func (r *reader) readAt(summand *expr.Expr, name string, value *form) *form {
	outer := r.indices
	defer func() { r.indices = outer }()
	r.indices = append(slices.Clip(outer), index{name, value})
	return r.read(summand)
}

func (r *reader) unroll(summand *expr.Expr, name string, from *form, count int) *form {
	total := sorted()
	for i := range count {
		total = r.add(total, r.readAt(summand, name, r.plus(from, i)))
	}
	return total
}

func (r *reader) sumPart(summand *expr.Expr, s span, whole *expr.Expr) *form {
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

func (r *reader) geometricSum(summand *expr.Expr, s span) *form {
	first := r.readAt(summand, s.index, s.low)
	if r.isZero(first) {
		return first
	}
	excess := r.plus(r.div(r.readAt(summand, s.index, r.plus(s.low, 1)), first), -1)
	if r.isZero(excess) {
		return r.mul(first, r.count(s))
	}
	return r.div(r.sub(r.readAt(summand, s.index, r.plus(s.high, 1)), first), excess)
}

// sinusoidSum telescopes: 2·sin(h)·cos x = sin(x + h) − sin(x − h), where 2h is the step of the angle.
func (r *reader) sinusoidSum(summand *expr.Expr, s span) *form {
	angle := func(at *form) *form { return r.readAt(summand.Arg(0), s.index, at) }
	h := r.scale(r.sub(angle(integer(1)), angle(sorted())), exact.Ratio(1, 2))
	width := r.scale(r.rotate(h).sin, exact.Int(2))
	if r.isZero(width) {
		return r.mul(r.count(s), r.readAt(summand, s.index, s.low))
	}
	before, after := r.rotate(r.sub(angle(s.low), h)), r.rotate(r.add(angle(s.high), h))
	if summand.Op() == expr.OpSin {
		return r.div(r.sub(before.cos, after.cos), width)
	}
	return r.div(r.sub(after.sin, before.sin), width)
}

// polynomialSum holds between any limits, since it is an identity.
func (r *reader) polynomialSum(summand *expr.Expr, s span) *form {
	terms := r.readAt(summand, s.index, r.n.form())
	a := r.antidifference(terms, maxPolynomialTerms)
	if a.rest != nil {
		return r.growingSum(summand, s)
	}
	return r.sub(r.compose(a.main, s.high), r.compose(a.main, r.plus(s.low, -1)))
}

// fixedSum is a number, of which at most the sign is needed.
func (r *reader) fixedSum(summand *expr.Expr, s span) *form {
	w := wobble{kind: boundedRest, of: s.high, from: s.low, source: summand, variable: s.index}
	low, high := r.formula(s.low), r.formula(s.high)
	terms, defined := r.profile(summand, s)
	count, numeric := r.count(s).constantTerm().Rat()
	if numeric && !defined {
		k, small := count.Int()
		if !small {
			exact.Stuck("cannot show that %s is defined for each value of %s", summand.Unicode(), s.index)
		}
		return r.unroll(summand, s.index, s.low, k)
	}
	// With an unknown count, the first term may be the only one.
	if first, _ := r.KnownSign(terms.early); defined && terms.positive && (numeric || first > 0) && !s.high.wobbles {
		w.kind = positiveValue
		if low != nil && high != nil {
			w.shown = expr.New(expr.OpSum, summand, expr.Symbol(s.index), low, high)
		}
	}
	return constant(r.remainder(w))
}

// growingSum takes a summand in the index alone.
func (r *reader) growingSum(summand *expr.Expr, s span) *form {
	if s.low.top != nil && !r.tendsTo(s.low, 1) || !r.tendsTo(s.high, 1) {
		exact.Stuck("the limits of a sum neither stay fixed nor tend to +∞")
	}
	var a *antidifference
	if modulus := untilPeriod(func() { a = r.antidifferenceOf(summand, s.index) }); modulus > 0 {
		return r.periodicSum(summand, s, modulus)
	}
	if s.low.top != nil {
		return r.sub(r.partialSum(a, s.high), r.partialSum(a, r.plus(s.low, -1)))
	}
	return r.add(r.partialSum(a, s.high), constant(r.sumConstant(a, s)))
}

// periodicSum adds up each residue class of the index by itself.
func (r *reader) periodicSum(summand *expr.Expr, s span, modulus int) *form {
	if modulus > maxSummandPeriod {
		exact.Stuck("the terms of a sum have a period above %d", maxSummandPeriod)
	}
	total := sorted()
	for residue := range modulus {
		index := expr.Add(expr.Mul(expr.Int(int64(modulus)), expr.Symbol(s.index)), expr.Int(int64(residue)))
		unscaled := func(limit *form) *form { return r.scale(r.plus(limit, -residue), exact.Ratio(1, modulus)) }
		class := span{s.index, r.ceil(unscaled(s.low)), r.floor(unscaled(s.high))}
		total = r.add(total, r.growingSum(summand.Substitute(map[string]*expr.Expr{s.index: index}), class))
	}
	return total
}
