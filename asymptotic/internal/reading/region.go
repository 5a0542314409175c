package reading

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/series"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// FirstKept is the number of terms that a truncated expansion keeps at the first try.
const FirstKept = 2

// ErrVariableAssumed refuses a clause that is not about the parameters alone.
var ErrVariableAssumed = errors.New("an assumption or a condition must not hold the variable that grows")

// Engine is an algebra with the bounded sequences and the sums that have been met in it.
type Engine struct {
	*series.Algebra
	stars   []star
	Wobbles []*Wobble
	Binders Binders

	// Kept is the number of terms that a truncated expansion keeps; Truncated records its use.
	Kept      int
	Truncated bool
	// duplicates records that the expression was read again for Γ's duplication formula.
	duplicates bool
	// Irregular records that something oscillates or is only known to lie in a class.
	Irregular bool
}

// Region is an engine for the values of the parameters that satisfy some comparisons.
type Region struct {
	*Engine
	Counts   []string
	integers []string
	Real     []string
	Assumed  expr.Clause // by the user
	Split    bool        // it is a part of what the user assumed
	bindings []exact.Binding
	// Shared is a node that occurs several times, as the rate does in a gap, and is read once.
	Shared     *expr.Expr
	sharedForm *series.Form
	// Current is the node being worked on, for the message if it turns out undefined.
	Current *expr.Expr
	// continuousVariable is set if the question is about all large reals. An index stays an integer.
	continuousVariable bool

	tracing bool
	log     []entry
}

// mayBeNegative reports whether a name is real, and not assumed to be at least 0.
func (g *Region) mayBeNegative(name string) bool {
	return slices.Contains(g.Real, name) && !slices.ContainsFunc(g.Assumed, func(c expr.Comparison) bool {
		return c.Relation == expr.GreaterOrEqual && c.Left.Name() == name && op.IsZero(c.Right) ||
			c.Relation == expr.LessOrEqual && c.Right.Name() == name && op.IsZero(c.Left)
	})
}

// HoldsSignedSequence reports whether e holds a sequence in the index that may be negative.
func (g *Region) HoldsSignedSequence(e *expr.Expr, index string) bool {
	return e.Any(func(node *expr.Expr) bool {
		return shape.Subscripted(node.Name(), index) && g.mayBeNegative(node.Name())
	})
}

// everything is the scene of all large values of the variable.
func (g *Region) everything() Scene { return Scene{Modulus: 1, Continuous: g.continuousVariable} }

// assumeAll puts off a comparison that needs a sign, since a later one may give it.
func (g *Region) assumeAll(pending expr.Clause) (possible bool) {
	for len(pending) > 0 {
		var later expr.Clause
		var first *exact.Failure
		for _, c := range pending {
			failure := exact.Try(func() {
				tight, _ := g.rounded(c)
				possible = g.Field.Assume(g.Difference(tight), tight.Relation)
			})
			if failure == nil && !possible {
				return false
			}
			if failure != nil {
				later, first = append(later, c), cmp.Or(first, failure)
			}
		}
		if len(later) == len(pending) {
			panic(first)
		}
		pending = later
	}
	return true
}

// Difference returns left − right for a comparison of constants.
func (g *Region) Difference(c expr.Comparison) exact.Const {
	r := &Reader{Region: g, Scene: Scene{Modulus: 1}}
	value, ok := g.Sub(r.Read(c.Left), r.Read(c.Right)).Constant()
	if !ok {
		exact.Stuck("%s", ErrVariableAssumed)
	}
	return value
}

// Mentions reports whether the name occurs in the clause.
func Mentions(clause expr.Clause, name string) bool {
	return slices.ContainsFunc(clause, func(c expr.Comparison) bool { return c.Left.Has(name) || c.Right.Has(name) })
}
