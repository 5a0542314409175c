package certify

import (
	"maps"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// maxShapeNodes is the size of the largest term that is taken apart.
const maxShapeNodes = 2000

// name returns that of the index.
func (s summation) name() string { return s.whole.binding.scope.name }

// node compiles a part of the term. Its nodes are not kept, since parts are made anew for each value.
func (s summation) node(e *expr.Expr) *node {
	inside := *s.whole.binding.scope
	inside.compiled = map[*expr.Expr]*node{}
	return s.whole.binding.compiler.compile(withPowersJoined(e), &inside)
}

// withPowersJoined turns the 99ᵗ·100⁻ᵗ of the normal form back into 0.99ᵗ, of which intervals know far more.
func withPowersJoined(e *expr.Expr) *expr.Expr {
	isPower := func(e *expr.Expr) bool {
		return e.Op() == expr.OpPow && e.Arg(0).Op() == expr.OpNumber && e.Arg(0).Decimal().IsPositive()
	}
	return e.Replace(func(product *expr.Expr) *expr.Expr {
		if product.Op() != expr.OpMul || !isPower(product.Arg(1)) {
			return nil
		}
		rest, left, right := expr.Int(1), product.Arg(0), product.Arg(1)
		if left.Op() == expr.OpMul {
			rest, left = left.Arg(0), left.Arg(1)
		}
		if !isPower(left) || !shape.Plain().Of(left.Arg(1)).Same(shape.Plain().Of(right.Arg(1)).Neg()) {
			return nil
		}
		return expr.Mul(withPowersJoined(rest), expr.Pow(expr.Div(left.Arg(0), right.Arg(0)), left.Arg(1)))
	})
}

// valueOf evaluates a part of the term that is free of the index.
func (s summation) valueOf(form shape.Sum) value {
	if r, rational := form.Rat(); rational {
		return value{rat: r}
	}
	return s.eval(s.node(form.Expr()))
}

// treeOf returns term with the given values put in, so that its names are the variables in scope.
func (s summation) treeOf(term *node) (tree *expr.Expr, found bool) {
	values := maps.Clone(s.whole.binding.compiler.values)
	for in := s.whole.binding.scope; in != nil; in = in.parent {
		if delete(values, in.name); in.sequence != nil {
			delete(values, in.sequence.name)
		}
	}
	tree = term.source
	for range len(values) + 1 {
		nodes := int64(0)
		if tree.Any(func(*expr.Expr) bool { nodes++; return nodes > maxShapeNodes }) {
			break
		}
		s.charge(8 * nodes * nodeCost)
		next := tree.Substitute(values)
		if next == tree {
			return tree, true
		}
		tree = next
	}
	return nil, false
}
