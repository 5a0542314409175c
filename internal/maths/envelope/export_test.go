package envelope

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/interval"
)

// Ranges encloses a function of n, and its slope, all along the span.
func (s Span) Ranges(e *expr.Expr) (values, slopes interval.Interval) {
	attempt(func() {
		x := newSpan(s).expander("n", identity())
		f := x.jet(e)
		values, slopes = x.rangeOf(f.value), x.rangeOf(f.slope)
	})
	return values, slopes
}
