package scan

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// A reading picks one of the trees that a member may stand for.
type reading func(parser.Member) *expr.Expr

func (c *claim) resolved(pick reading) [2]*expr.Expr {
	return [2]*expr.Expr{resolve(c.sides[0], c.used, pick), resolve(c.sides[1], c.used, pick)}
}

// resolve puts definitions into a member. It returns nil if they go round in a circle, or grow too large.
func resolve(m parser.Member, used []definition, pick reading) *expr.Expr {
	tree := pick(m)
	for range len(used) + 1 {
		before := tree
		for _, d := range used {
			if tree = d.putInto(tree, pick); isHuge(tree) {
				return nil
			}
		}
		if tree == before {
			return tree
		}
	}
	return nil
}

func (d definition) putInto(tree *expr.Expr, pick reading) *expr.Expr {
	if !tree.Has(d.name) {
		return tree
	}
	value := pick(d.value)
	if d.variable == "" {
		return op.With(tree, d.name, value)
	}
	return tree.Replace(func(node *expr.Expr) *expr.Expr {
		switch {
		case !node.Has(d.name):
			return node
		case node.Name() != d.name:
			return nil
		}
		at := expr.Symbol(d.variable)
		if node.Op() == expr.OpSequence {
			at = node.Arg(0)
		}
		if value.Op() == expr.OpRecurrence {
			r := value.Recurrence()
			r.At = at
			return r.Expr()
		}
		if value.Any(func(e *expr.Expr) bool {
			return op.IsRun(e) && e.Arg(1).Name() != d.variable && at.Has(e.Arg(1).Name())
		}) {
			return node // its own sum would capture the argument
		}
		return op.With(value, d.variable, at)
	})
}

func isHuge(e *expr.Expr) bool {
	nodes := 0
	return e.Any(func(*expr.Expr) bool {
		nodes++
		return nodes > maxNodes
	})
}
