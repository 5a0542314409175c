package reading

import "github.com/ratecheck/ratecheck/internal/maths/exact"

// WithoutSplitting reports whether work succeeds for all values of the parameters at once.
func (e *Engine) WithoutSplitting(work func()) bool {
	defer func(before bool) { e.Field.Generic = before }(e.Field.Generic)
	e.Field.Generic = true
	return exact.Attempt(work) == nil
}

// Sparingly splits the parameters only if work cannot do without. It is for coefficients that may
// as well be 0, each of which would otherwise be a case of its own.
func (e *Engine) Sparingly(work func()) {
	if !e.WithoutSplitting(work) {
		work()
	}
}
