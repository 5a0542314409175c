package op

import "github.com/ratecheck/ratecheck/expr"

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

// SameTree is Equal for trees that may be nil.
func SameTree(a, b *expr.Expr) bool { return a == b || a != nil && b != nil && a.Equal(b) }

// Mirror returns the relation with its sides swapped, which as a set of signs is their negatives.
func Mirror(r expr.Relation) expr.Relation { return r&expr.Equal | r&expr.Less<<2 | r&expr.Greater>>2 }
