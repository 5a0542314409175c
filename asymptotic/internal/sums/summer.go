// Package sums finds the forms of sums and products, with finite, growing or infinite limits.
//
// sum.go and product.go choose among the methods, each of which has a file of its own.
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
