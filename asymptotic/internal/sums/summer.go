// Package sums finds the forms of sums and products, with finite, growing or infinite limits.
//
// sum.go chooses the method, after summand.go and nested.go have taken n out of the terms where they can.
//
//   - Terms in the index alone sum exactly (exact.go), or to an expansion plus a constant (growing.go).
//     The expansion is an antidifference, once periodic.go has added whole periods and wave.go has
//     averaged the sines. constant.go looks for the constant in closed.go, hyper.go, known.go and
//     telescope.go.
//   - Terms that still hold n go through the list in mixed.go: carried.go, binomial.go, fraction.go,
//     riemann.go, improper.go, uniform.go and peak.go.
//   - A product is a quotient of Γ (product.go) or the exponential of a sum (productlog.go).
//
// domain.go proves that each term is defined, with stretch.go and sign.go. Where there is no form,
// bounds.go encloses a sum, and size.go compares the terms of a series with those of another.
package sums

import (
	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
)

// memo is what one engine remembers of its sums.
type memo struct {
	antidifferences []*antidifference
	sumMethod       string // by which the last sum was found, for the log
}

// New returns the binders of a new engine.
func New() reading.Binders { return &memo{} }

func (m *memo) FormOf(r *reading.Reader, e *expr.Expr) *series.Form { return Summer{r, m}.binder(e) }

func (m *memo) BoundsOf(r *reading.Reader, e *expr.Expr) reading.Bracket {
	return Summer{r, m}.total(e)
}

// A Summer is a reader that knows the methods of summation.
type Summer struct {
	*reading.Reader
	*memo
}

// On takes a reader whose binders came from New.
func On(r *reading.Reader) Summer { return Summer{r, r.Binders.(*memo)} }

func (r Summer) ofIndex() Summer { return On(r.OfIndex()) }

func (r Summer) squeeze(e *expr.Expr) reading.Bracket {
	return reading.Squeezer{Reader: r.Reader}.Squeeze(e)
}
