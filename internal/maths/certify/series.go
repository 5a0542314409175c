package certify

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/envelope"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

const (
	// firstHead is how many terms are added up before the first look at the tail.
	firstHead = 32
	// nearHead is the longest head that is added up before the tail is known to need it.
	nearHead = 1 << 12
	// roughTerms is how many terms of an envelope are kept where only its size matters.
	roughTerms = 4
	// tailSparedBits of the working precision are not asked of a tail.
	tailSparedBits = 26

	unboundedTail = "no bound on the tail of %s was found, so it is not proved to converge"
	looseTail     = "%s converges, but its tail cannot be bounded closely enough for that many digits"
)

// series is an endless sum or product, as a head that is worked out and a tail that an envelope bounds.
type series struct {
	summation
	term *node
	// summand holds no name but the index. It is the term of a sum, and the logarithm of that of a product.
	summand *expr.Expr
	// classes are the residue classes of which one term is made up, if the terms were grouped.
	classes []*expr.Expr

	head value // up to last
}

// cut is where a tail starts, and in how many terms it is bounded.
type cut struct {
	at    *big.Int
	terms int
}

// endless returns the limit of the partial sums or products.
func (s summation) endless(term *node) value {
	tree, found := s.treeOf(term)
	if !found {
		return s.unbounded()
	}
	if s.whole.op == expr.OpSum {
		if total, fits := s.endlessGeometric(shape.Plain().Of(tree)); fits {
			return total
		}
	}
	return s.newSeries(term, tree, nil).value()
}

func (s summation) unbounded() value {
	s.stall(s.whole, unboundedTail)
	panic(s.obstacle)
}

// endlessGeometric sums polynomials times powers of ratios below 1 in closed form, which keeps a rational exact.
func (s summation) endlessGeometric(form shape.Sum) (total value, fits bool) {
	fits = true
	total = s.ofShape(form, func(s summation, product shape.Sum) value {
		found, ok := s.asPolynomialTimesPower(product)
		if fits = fits && ok && s.box(found.ratio).Abs().Below(interval.Int(1)); !fits {
			return small(0)
		}
		return s.antidifference(s.node(product.Expr()), s.first, found).neg()
	})
	return total, fits
}

func (s summation) newSeries(term *node, tree *expr.Expr, classes []*expr.Expr) *series {
	r := &series{summation: s.between(s.first, plus(s.first, -1)), term: term, classes: classes}
	r.summand, r.head = r.summandOf(tree), s.combinationOf(s.whole.op).all(r.summation, term)
	return r
}

// summandOf puts in the values of the variables outside, and takes the logarithm of a factor.
func (r *series) summandOf(tree *expr.Expr) *expr.Expr {
	values := map[string]*expr.Expr{}
	for _, name := range tree.Names() {
		if name == r.name() {
			continue
		}
		outer := r.eval(r.node(expr.Symbol(name))).rat
		if outer == nil {
			fail(exact.Obstacle, r.whole.source, "%s cannot be bounded over a range")
		}
		values[name] = expr.Rat(outer)
	}
	if tree = shape.Plain().Normal(tree.Substitute(values)); r.whole.op == expr.OpProd {
		return op.Log(tree)
	}
	return tree
}

// value moves the cut out, and bounds the tail in more detail, until the tail is known closely enough.
func (r *series) value() value {
	var best value
	c := cut{plus(slices.MaxFunc([]*big.Int{r.first, new(big.Int)}, (*big.Int).Cmp), firstHead), roughTerms}
	r.extend(c)
	for more := true; more; {
		tail := r.tail(r.summand, c)
		if tail.Infinite != 0 || tail.Persists {
			return r.divergent(c, tail)
		}
		missing := r.missingBits(tail.Sum)
		if tail.Sum.Bounded() && (missing <= 0 || r.isNear(c)) && r.groupsHold(c) {
			if exact.Catch(func() { r.extend(c) }, exact.TooLarge) != nil {
				break
			}
			if best, missing = r.joined(tail.Sum), r.missingBits(tail.Sum); missing <= 0 {
				return best
			}
		}
		next, found := r.closer(c, tail, missing)
		if !found {
			if grouped := r.grouped(); grouped != nil {
				return grouped.value()
			}
			next, more = r.further(c, tail, missing)
		}
		c = next
	}
	if best.rat == nil && !best.box.Valid() {
		return r.unbounded()
	}
	r.stall(r.whole, looseTail)
	return best
}

// divergent fails, except for a product that tends to 0.
func (r *series) divergent(c cut, tail envelope.Tail) value {
	if r.whole.op == expr.OpProd {
		switch r.extend(c); {
		case r.head.is(0), tail.Infinite < 0 && r.groupsHold(c):
			return small(0)
		case tail.Infinite <= 0 || r.box(r.head).HasZero():
			return r.unbounded()
		}
	}
	panic(&exact.Failure{Kind: exact.Undefined, About: r.whole.source, Reason: "%s diverges"})
}

func (r *series) tail(summand *expr.Expr, c cut) envelope.Tail {
	span := envelope.Span{
		Evaluator: r.Machine, Prec: r.prec + sparedBits + interval.Prec(c.at.BitLen()),
		From: interval.BigInt(c.at).Lo(), To: interval.Inf(1),
	}
	return span.Tail(summand, r.name(), c.terms, r.negligible(interval.Int(0))-int64(bits.Len(uint(c.terms)))-2)
}

// negligible returns the magnitude of an error in the tail that the precision hides.
func (r *series) negligible(tail interval.Interval) int64 {
	size := int64(0)
	if head := r.box(r.head); r.whole.op == expr.OpSum && !r.head.is(0) {
		size = max(head.Magnitude(), tail.Abs().Lo().Magnitude())
	}
	return size - int64(r.prec-tailSparedBits)
}

func (r *series) missingBits(tail interval.Interval) int64 {
	return min(tail.Width().Magnitude()-r.negligible(tail), int64(r.prec))
}

func (r *series) isNear(c cut) bool {
	return r.between(r.first, c.at).shorterThan(nearHead + 2*int64(r.prec))
}

// extend takes the terms before the cut into the head.
func (r *series) extend(c cut) {
	how, last := r.combinationOf(r.whole.op), plus(c.at, -1)
	if !r.isNear(c) && op.IsSum(r.summand) {
		how.all = summation.adaptive // the parts may diverge, and summed apart they would cancel
	}
	r.head, r.last = how.join(r.head, how.all(r.between(plus(r.last, 1), last), r.term)), last
}

func (r *series) joined(tail interval.Interval) value {
	if r.whole.op == expr.OpProd {
		return r.mul(r.head, r.exp(r.whole, r.enclosed(tail)))
	}
	return r.add(r.head, r.enclosed(tail))
}

// closer returns a cut that is still near, to try after one whose tail lacked so many bits.
func (r *series) closer(c cut, tail envelope.Tail, missing int64) (next cut, found bool) {
	prec, manyTerms := int64(r.prec), int(r.prec)/bits.Len(uint(r.prec))+2
	switch {
	case tail.Steep:
		return cut{new(big.Int).Lsh(c.at, 1), c.terms}, r.isNear(c) && tail.Sum.Bounded()
	case c.terms == roughTerms:
		return cut{plus(c.at, 3*prec/2), manyTerms}, true
	}
	// More terms are dear, and are tried only where a far cut is out of reach.
	return cut{plus(c.at, 3*prec), 3 * manyTerms}, c.terms == manyTerms && missing < prec/2 && (tail.Oscillates || !r.hasPanels())
}

// further returns the next cut where closer has none.
func (r *series) further(c cut, tail envelope.Tail, missing int64) (next cut, found bool) {
	prec, length := int64(r.prec), int64(c.at.BitLen())
	longer := length + length/2
	switch {
	case tail.Steep && r.isNear(c):
		return cut{new(big.Int).Lsh(c.at, 1), c.terms}, true
	case tail.Oscillates || !r.hasPanels():
		if next = (cut{plus(r.first, nearHead), c.terms}); next.at.Cmp(c.at) > 0 {
			return next, true
		}
		if !r.swingsSlowly(c) {
			return next, false
		}
	case !tail.Steep:
		// An error that falls like a power of the cut needs a length in proportion to the bits.
		longer = min(max(length*prec/max(prec-missing-tailSparedBits, 1), length+length/4+1), 4*length)
	}
	return cut{new(big.Int).Lsh(big.NewInt(1), uint(longer)), c.terms}, length <= 2*prec+int64(r.first.BitLen())
}

// hasPanels reports whether a long head may be within reach.
func (r *series) hasPanels() bool {
	return !r.summand.Any(func(e *expr.Expr) bool { return e.Op().IsBinder() && e.Has(r.name()) })
}

// swingsSlowly guesses whether panels can take a wave some way beyond the cut, as with sin(t/1000).
func (r *series) swingsSlowly(c cut) bool {
	const radius, mostBits = 512, 16
	_, spread := r.onDisc(r.term, integer(c.at), interval.Int(radius))
	return spread.Magnitude() < mostBits && c.at.BitLen() < mostBits
}

// grouped returns the series with the terms of one period taken together, or nil if it has no periodic part.
func (r *series) grouped() *series {
	if r.classes != nil {
		return nil
	}
	classes := r.between(r.first, nil).residueClasses(r.term)
	if classes == nil {
		return nil
	}
	tree := classes[0]
	for _, class := range classes[1:] {
		tree = expr.New(r.combinationOf(r.whole.op).op, tree, class)
	}
	return r.between(new(big.Int), nil).newSeries(r.node(tree), tree, classes)
}

// groupsHold reports whether the series has the limit of its groups, as it does if its terms vanish.
func (r *series) groupsHold(c cut) bool {
	for _, class := range r.classes {
		switch tail := r.tail(r.summandOf(class), c); {
		case tail.Persists && r.whole.op == expr.OpSum:
			fail(exact.Undefined, r.whole.source, "%s diverges")
		case !tail.Vanishes:
			return false
		}
	}
	return true
}
