package certify

import (
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// fewTerms is the length up to which a sum is simply added up.
const fewTerms = 24

// ofSome encloses the sum of any selection of the terms.
func (s summation) ofSome(term *node) value {
	each := s.termRange(term)
	if !each.Valid() {
		fail(exact.Obstacle, s.whole.source, "the limits of %s cannot be told from integers")
	}
	all := s.prec.Mul(each, interval.BigInt(s.count()))
	if sign, _ := each.Sign(); sign != 0 && each.Accuracy() < 8 {
		all = s.box(s.of(term))
	}
	return value{box: interval.Hull(interval.Int(0), all)}
}

// of returns the sum of term, by the first method that fits.
func (s summation) of(term *node) value {
	switch {
	case s.shorterThan(1):
		return small(0)
	case !term.dependsOn(s.index):
		return s.mul(integer(s.count()), s.eval(term))
	case s.shorterThan(fewTerms):
		return s.direct(term)
	}
	tree, found := s.treeOf(term)
	if !found {
		return s.adaptive(term)
	}
	// In the normal form, spelling decides nothing.
	return s.ofShape(shape.Plain().Of(tree), summation.ofProduct)
}

// ofShape takes a sum of terms apart, and takes out the factors that are free of the index.
func (s summation) ofShape(form shape.Sum, ofProduct func(summation, shape.Sum) value) value {
	total := small(0)
	for _, t := range form {
		free, bound := shape.Plain().Split(t, s.name())
		total = s.add(total, s.mul(s.valueOf(free), ofProduct(s, bound)))
	}
	return total
}

// ofProduct sums a product of factors that all hold the index.
func (s summation) ofProduct(form shape.Sum) value {
	term := s.node(form.Expr())
	if total, fits := s.polynomialGeometric(term, form); fits {
		return total
	}
	// A high precision is often a search for an exact value, which only adding up can give.
	if s.shorterThan(int64(s.prec) / 2) {
		return s.direct(term)
	}
	for _, method := range []func(*node, shape.Sum) (value, bool){s.powers, s.logarithms, s.logPowers, s.periodic, s.multipliedOut} {
		if total, fits := method(term, form); fits {
			return total
		}
	}
	return s.adaptive(term)
}

// multipliedOut sums a term that is a sum in disguise, if that leaves a few simple parts, as with (t + 1)·log t.
func (s summation) multipliedOut(_ *node, form shape.Sum) (value, bool) {
	const fewParts = 8
	parts, _ := shape.Plain().Expand(form, s.name())
	if len(parts) < 2 || len(parts) > fewParts {
		return value{}, false
	}
	return s.ofShape(parts, summation.ofProduct), true
}

func (s summation) direct(term *node) value { return s.fold(term, small(0), s.add) }
