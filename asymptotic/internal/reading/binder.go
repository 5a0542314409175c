package reading

import (
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// Binders reads sums and products, whose methods stand on the reader in turn. Each engine has its own.
type Binders interface {
	// FormOf reads a sum or a product.
	FormOf(r *Reader, e *expr.Expr) *series.Form
	// BoundsOf encloses a finite sum.
	BoundsOf(r *Reader, e *expr.Expr) Bracket
}

// Span is the integers from Low to High, over which the index runs. Without High, it has no end.
type Span struct {
	Index     string
	Low, High *series.Form
}

// Endless reports a span up to infinity.
func (s Span) Endless() bool { return s.High == nil }

// Fixed reports limits that do not hold the variable.
func (s Span) Fixed() bool { return s.Low.Top == nil && !s.Endless() && s.High.Top == nil }

// Count returns the number of terms in a span that is neither empty nor endless.
func (e *Engine) Count(s Span) *series.Form { return e.Plus(e.Sub(s.High, s.Low), 1) }

// ReadAt reads a summand with its index bound to a value.
func (r *Reader) ReadAt(summand *expr.Expr, name string, value *series.Form) *series.Form {
	outer := r.Indices
	defer func() { r.Indices = outer }()
	r.Indices = append(slices.Clip(outer), Index{name, value})
	return r.Read(summand)
}

// OfIndex returns a reader for a function of an index alone, which takes all large integers.
func (g *Region) OfIndex() *Reader { return &Reader{Region: g, Scene: Scene{Modulus: 1}} }

// powerOrLog reads a power or a logarithm. That of a product may have an expansion where the product
// has none, as when the logarithms of its factors add up to n·(c + o(1)).
func (r *Reader) powerOrLog(e *expr.Expr) (value *series.Form) {
	plainly := r.readPower
	if e.Op() == expr.OpLog {
		plainly = r.function
	}
	if !holdsProduct(e.Arg(0)) {
		return plainly(e)
	}
	failure := exact.Attempt(func() { value = plainly(e) })
	if failure != nil && !exact.Succeeds(func() {
		if value = r.logOf(e.Arg(0)); e.Op() == expr.OpPow {
			value = r.Exp(r.Mul(value, r.Read(e.Arg(1))))
		}
	}) {
		panic(failure)
	}
	return value
}

func holdsProduct(e *expr.Expr) bool {
	return e.Op() == expr.OpProd || (e.Op() == expr.OpMul || e.Op() == expr.OpDiv) && slices.ContainsFunc(e.Args(), holdsProduct)
}

func (r *Reader) logOf(e *expr.Expr) *series.Form {
	switch {
	case !holdsProduct(e):
		return r.Log(r.Read(e))
	case e.Op() == expr.OpMul:
		return r.Add(r.logOf(e.Arg(0)), r.logOf(e.Arg(1)))
	case e.Op() == expr.OpDiv:
		return r.Sub(r.logOf(e.Arg(0)), r.logOf(e.Arg(1)))
	}
	return r.Read(logsOf(e))
}

// logsOf returns the sum of the logarithms of a product's factors.
func logsOf(product *expr.Expr) *expr.Expr {
	return expr.New(expr.OpSum, op.Log(product.Arg(0)), product.Arg(1), product.Arg(2), product.Arg(3))
}
