package asymptotic

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// chooseTerm picks the term of a sequence at a place, or leaves it unknown if no candidate is allowed.
func (s *selection) chooseTerm(node *expr.Expr, family string, at *expr.Expr, indices []string) *expr.Expr {
	n, assumed := expr.Symbol(s.region.Variable), s.assumedOf(family)
	members := func(x *expr.Expr) []*expr.Expr {
		all := s.sequenceMembers(node, x)
		for _, a := range assumed { // A bound such as 2/β may rule out all the usual constants.
			if bound := a.bound(); bound != nil {
				bound = op.Abs(op.With(bound, a.index, x))
				all = append(all, expr.Div(bound, expr.Int(2)), expr.Mul(expr.Int(2), bound))
			}
		}
		return all
	}
	var candidates []*expr.Expr
	inVariable := members(n)
	for i, candidate := range members(at) {
		if !slices.ContainsFunc(assumed, func(a assumption) bool { return !s.meets(inVariable[i], a) }) {
			candidates = append(candidates, candidate)
		}
	}
	if candidates == nil {
		return node
	}
	return s.choose(node, family, candidates, indices)
}

// An assumption is a comparison that holds a term of a sequence, such as the name η_t with the index t.
type assumption struct {
	expr.Comparison
	name, index string
}

// bound returns what the term alone is compared with, unless that is 0; or nil.
func (a assumption) bound() *expr.Expr {
	for _, sides := range [2][2]*expr.Expr{{a.Left, a.Right}, {a.Right, a.Left}} {
		if sides[0].Name() == a.name && !sides[1].Has(a.name) && !op.IsZero(sides[1]) {
			return sides[1]
		}
	}
	return nil
}

func (s *selection) assumedOf(family string) (all []assumption) {
	for _, c := range s.region.Assumed {
		for _, name := range expr.Sub(c.Left, c.Right).Names() {
			if of, index := shape.Family(name, s.indices); of == family && index != "" {
				all = append(all, assumption{c, name, index})
			}
		}
	}
	return all
}

// meets reports whether a member, written in the variable, is proved to meet an assumption in the end.
func (s *selection) meets(member *expr.Expr, a assumption) (met bool) {
	difference := expr.Sub(a.Left, a.Right).Substitute(map[string]*expr.Expr{a.name: member, a.index: expr.Symbol(s.region.Variable)})
	return exact.Try(func() { met = s.region.eventually(difference, a.Relation) == True }) == nil && met
}
