package op

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
)

// Occurs reports whether e holds the operator.
func Occurs(e *expr.Expr, o expr.Op) bool {
	return e.Any(func(node *expr.Expr) bool { return node.Op() == o })
}

// IsClass reports a node such as O(n).
func IsClass(e *expr.Expr) bool { return e.Op().IsClass() }

// HasClass reports whether e holds such a node.
func HasClass(e *expr.Expr) bool { return e.Any(IsClass) }

// HidesLogs reports a class that is bounded above only up to a power of the logarithm.
func HidesLogs(e *expr.Expr) bool { return e.Op() == expr.OpOtilde || e.Op() == expr.OpThetaTilde }

// IsLambert reports either branch of W.
func IsLambert(e *expr.Expr) bool { return e.Op() == expr.OpLambertW || e.Op() == expr.OpLambertWLower }

// IsWave reports a sine or a cosine.
func IsWave(e *expr.Expr) bool { return e.Op() == expr.OpSin || e.Op() == expr.OpCos }

// IsSum reports a sum or a difference of two operands.
func IsSum(e *expr.Expr) bool { return e.Op() == expr.OpAdd || e.Op() == expr.OpSub }

// IsRun reports Σ or ∏.
func IsRun(e *expr.Expr) bool { return e.Op() == expr.OpSum || e.Op() == expr.OpProd }

// IsSeries reports Σ or ∏ up to infinity.
func IsSeries(e *expr.Expr) bool {
	return IsRun(e) && len(e.Args()) == 4 && e.Arg(3).Op() == expr.OpInfinity
}

// IsZero reports the number 0. It takes nil too.
func IsZero(e *expr.Expr) bool { return e != nil && e.Op() == expr.OpNumber && e.Decimal().IsZero() }

// With returns e with a value for the name.
func With(e *expr.Expr, name string, value *expr.Expr) *expr.Expr {
	return e.Substitute(map[string]*expr.Expr{name: value})
}

// Log returns log e.
func Log(e *expr.Expr) *expr.Expr { return expr.New(expr.OpLog, e) }

// Exp returns exp e.
func Exp(e *expr.Expr) *expr.Expr { return expr.New(expr.OpExp, e) }

// Abs returns |e|.
func Abs(e *expr.Expr) *expr.Expr { return expr.New(expr.OpAbs, e) }

// SameTree is Equal for trees that may be nil.
func SameTree(a, b *expr.Expr) bool { return a == b || a != nil && b != nil && a.Equal(b) }

// AnySign is the set of signs, or the relation, that rules nothing out.
const AnySign = expr.Less | expr.Equal | expr.Greater

// Mirror returns the relation with its sides swapped, which as a set of signs is their negatives.
func Mirror(r expr.Relation) expr.Relation { return r&expr.Equal | r&expr.Less<<2 | r&expr.Greater>>2 }

// Both returns the condition that a and b hold together.
func Both(a, b expr.Condition) (both expr.Condition) {
	for _, first := range a {
		for _, second := range b {
			both = append(both, slices.Concat(first, second))
		}
	}
	return both
}
