package stability

import "github.com/ratecheck/ratecheck/internal/ask"

// Bound is a bound on the gap between true and training risk. Its Name is what Settings.Bound calls
// it, and its Formula is the gap in beta, n, delta, M and perhaps C. Deciding tends to 0 exactly
// when the gap does. Summary, Assumptions, Caveats and Source describe it.
type Bound = ask.Bound

// Algorithm is a learning algorithm with a known Rate. Its Name is what Settings.Algorithm calls it,
// M is the range of its loss or nil, and Bound names the bound that it is used with. Summary,
// Assumptions, Caveats and Source describe it.
type Algorithm = ask.Algorithm

// Bounds returns the known bounds, the default first.
func Bounds() []Bound { return ask.Bounds() }

// Algorithms returns the known algorithms.
func Algorithms() []Algorithm { return ask.Algorithms() }
