package exact

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// A set of signs is an expr.Relation to 0.

// MulSigns returns the signs that a product may have.
func MulSigns(x, y expr.Relation) expr.Relation {
	product := (x | y) & expr.Equal
	if x&expr.Greater != 0 {
		product |= y
	}
	if x&expr.Less != 0 {
		product |= op.Mirror(y)
	}
	return product
}

// AddSigns returns the signs that a sum may have.
func AddSigns(x, y expr.Relation) expr.Relation {
	if strict := (x | y) &^ expr.Equal; strict != expr.NotEqual {
		return strict | x&y&expr.Equal
	}
	return op.AnySign
}
