package reading

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// FindCounts takes each parameter that is the upper limit of a sum or product for a positive integer.
func (s *Search) FindCounts(trees []*expr.Expr) {
	for _, tree := range trees {
		tree.Any(func(e *expr.Expr) bool {
			if !op.IsRun(e) || e.Arg(3).Op() != expr.OpSymbol {
				return false
			}
			name := e.Arg(3).Name()
			if name != s.Var && tree.Has(name) && !slices.Contains(s.Real, name) && !slices.Contains(s.integers, name) {
				s.integers = append(s.integers, name)
				s.Assume = append(slices.Clip(s.Assume), expr.Comparison{Left: e.Arg(3), Relation: expr.GreaterOrEqual, Right: expr.Int(1)})
			}
			return false
		})
	}
}

// rounded restates a comparison of a count with a number by the nearest integer that satisfies it.
func (g *Region) rounded(c expr.Comparison) (result expr.Comparison, wasWhole bool) {
	if c.Left.Op() != expr.OpSymbol || !slices.Contains(g.integers, c.Left.Name()) || len(c.Right.Names()) > 0 {
		return c, true
	}
	bound := g.Difference(expr.Comparison{Left: c.Right, Right: expr.Int(0)})
	below := g.Field.Floor(bound)
	whole := g.Field.IsZero(g.Field.Sub(bound, below))
	relation, step := c.Relation, 0
	if !whole {
		relation &^= expr.Equal
	}
	switch {
	case relation == 0:
		return expr.Comparison{Left: c.Left, Relation: expr.Less, Right: c.Left}, false
	case relation == expr.Greater:
		step = 1
	case relation != expr.Less:
		return c, true
	case whole:
		step = -1
	}
	return expr.Comparison{Left: c.Left, Relation: relation | expr.Equal, Right: g.Field.Expr(g.Field.Add(below, exact.Int(step)))}, whole
}

// InIntegers turns T < 5/2 into T ≤ 2, for a count T.
func (s *Search) InIntegers(clause expr.Clause) expr.Clause {
	g := s.NewRegion()
	for i, c := range clause {
		_ = exact.Try(func() { // The comparison is true as it stands.
			g.Engine = s.Renewed().newEngine()
			if result, wasWhole := g.rounded(c); !wasWhole {
				clause[i] = result
			}
		})
	}
	return clause
}
