package asymptotic

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/asymptotic/internal/sums"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// Tests is a set of convergence tests.
type Tests uint16

const (
	termTest Tests = 1 << iota
	geometricTest
	pTest
	ratioTest
	rootTest
	raabeTest
	integralTest
	limitComparisonTest
	comparisonTest
	alternatingTest
	dirichletTest
)

// String returns a phrase such as "the ratio test or Raabe's test".
func (t Tests) String() string {
	var names []string
	for i, name := range [...]string{
		"the nth-term test", "the geometric series test", "the p-series test", "the ratio test", "the root test", "Raabe's test",
		"the integral test", "the limit comparison test", "the comparison test", "the alternating series test", "Dirichlet's test",
	} {
		if t&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

// MarshalText returns the text of String.
func (t Tests) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

func zeroTerms() Summability { return Summability{Absolutely, comparisonTest, "its terms end up 0"} }

// bySize names the test that a course would use for a verdict that the sizes of the terms have decided.
func (g region) bySize(verdict Convergence, term *expr.Expr, classes []reading.Sighting[sums.Size]) Summability {
	order, regular := classes[0].Seen.Order, true
	for _, class := range classes {
		s := class.Seen
		if s.Form != nil && g.IsZero(s.Form) {
			regular = false
			continue
		}
		regular = regular && s.Form != nil && !g.Lead(s.Form).Coef.Wobbles() && g.sameSize(s.Form, classes[0].Seen.Form)
		if len(order) == 0 || g.CompareGrowth(s.Order, order) > 0 {
			order = s.Order
		}
	}
	switch {
	case len(order) == 0 && verdict == Absolutely:
		return zeroTerms()
	case !regular && verdict == Absolutely:
		return Summability{verdict, comparisonTest, "its terms are at most " + g.ofOrder(order) + ", whose series converges"}
	case !regular:
		return Summability{verdict, comparisonTest, "its terms have one sign, and a fixed share of them are too large to add up"}
	}
	v := Summability{verdict, limitComparisonTest, g.goesWith(verdict, order, "series")}
	_ = exact.Attempt(func() { g.sharpen(&v, term, order, classes[0].Seen.Form) }) // The comparison stands.
	return v
}

// goesWith says that a series shares the fate of the series, or the integral, of its order.
func (g region) goesWith(verdict Convergence, order series.Monomial, total string) string {
	fate := " diverges"
	if verdict == Absolutely {
		fate = " converges"
	}
	return "its terms are " + g.ofOrder(order) + ", whose " + total + fate
}

// sharpen names a test that is more direct than a comparison, if there is one.
func (g region) sharpen(v *Summability, term *expr.Expr, order series.Monomial, terms *series.Form) {
	p := shape.AllBut(g.Real...)
	factorial := term.Any(func(node *expr.Expr) bool {
		return slices.Contains([]expr.Op{expr.OpFactorial, expr.OpDoubleFactorial, expr.OpGamma, expr.OpBinomial, expr.OpProd}, node.Op())
	})
	slope := g.Lead(g.Derivative(g.Log(order.Form())))
	others, power := order.Without(g.N)
	plain := len(terms.Terms) == 1 && !terms.Series
	switch _, geometric := p.Geometric(p.Of(term), g.Variable); {
	case g.Growth(slope.Monomial) >= 0:
		ratio := "0"
		if g.Growth(slope.Monomial) == 0 {
			ratio = g.Field.Describe(g.Field.Exp(slope.Coef))
		}
		v.Test, v.Reason = ratioTest, "the ratio of the sizes of successive terms tends to "+ratio+", which is below 1"
		if geometric {
			v.Test, v.Reason = geometricTest, "the size of its ratio is "+ratio+", which is below 1"
		} else if !factorial && term.Any(func(node *expr.Expr) bool {
			return node.Op() == expr.OpPow && node.Arg(0).Has(g.Variable) && node.Arg(1).Has(g.Variable)
		}) {
			v.Test, v.Reason = rootTest, "the nth root of the size of the nth term tends to "+ratio+", which is below 1"
		}
	case len(others) == 0 && factorial && !power.Is(-1):
		v.Test = raabeTest
	case len(others) == 0 && plain:
		side := map[bool]string{true: "above", false: "not above"}[v.Convergence == Absolutely]
		v.Test, v.Reason = pTest, "its exponent, "+g.Field.Describe(power.Neg())+", is "+side+" 1"
	case plain && (power.Is(-1) || !terms.Jumps && len(others) > 0 && g.CompareGrowth(others, g.IteratedLog(1).Raised(exact.Int(1))) == 0):
		v.Test, v.Reason = integralTest, g.goesWith(v.Convergence, order, "integral")
	}
}

func (g region) sameSize(f, other *series.Form) bool {
	return other != nil && (f.Same(other) || f.Same(g.Neg(other)))
}

// alternates reports terms (−1)ⁿ·a with an a that ends up monotonic.
func (g region) alternates(classes []reading.Sighting[sums.Size]) bool {
	if len(classes) != 2 {
		return false
	}
	even, odd := classes[0].Seen.Form, classes[1].Seen.Form
	return even != nil && odd != nil && !even.Wobbles && even.Same(g.Neg(odd))
}

func (g region) ofOrder(m series.Monomial) string {
	if shown := g.Formula(m.Form()); shown != nil {
		return "of the order of " + shown.Unicode()
	}
	return "of the order of a monotonic sequence"
}
