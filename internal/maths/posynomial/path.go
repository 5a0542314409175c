package posynomial

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/consult"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

const (
	// engineCost is what one question to the engine takes from the budget.
	engineCost = 10_000
	// maxDepth is the number of logarithms by which one variable of a path may lag behind another.
	maxDepth = 2
	// scales counts the powers in a path: of its base, and of that many iterated logarithms less one.
	scales = maxDepth + 2
)

// Path ties the variables to one of them, as d = n² does.
type Path struct {
	Base Variable
	// Ties holds an equation for each of the others.
	Ties expr.Clause
}

// Unicode returns the path as a person would write it.
func (p *Path) Unicode() string {
	ties := make([]string, len(p.Ties))
	for i, tie := range p.Ties {
		ties[i] = tie.Unicode()
	}
	return strings.Join(ties, ", ")
}

func (p *Path) tie(e *expr.Expr) *expr.Expr {
	values := map[string]*expr.Expr{}
	for _, tie := range p.Ties {
		values[tie.Left.Name()] = tie.Right
	}
	return e.Substitute(values)
}

// along returns e on the path, as a function of a variable with the base's name that grows.
func (p *Path) along(e *expr.Expr) *expr.Expr {
	return op.With(p.tie(e), p.Base.Name, p.Base.growing())
}

// findPath returns the simplest path near the cells that meets the side conditions and is wanted, or
// nil. Nothing rests on how it is found.
func (s *space) findPath(cells []*cell, wanted func(*Path) bool) *Path {
	tried := map[string]bool{}
	for _, depths := range depthChoices(len(s.Variables)) {
		for _, c := range cells {
			path := c.path(depths)
			if path == nil || tried[path.Unicode()] {
				continue
			}
			tried[path.Unicode()] = true
			s.moveToEdges(path, func(given expr.Comparison) bool { return !s.meets(path, given) })
			if s.admits(path) && wanted(path) {
				return path
			}
			// In an exponent, the constant factor of an edge matters.
			inside := path.Unicode()
			if s.moveToEdges(path, func(expr.Comparison) bool { return true }); path.Unicode() != inside && s.admits(path) && wanted(path) {
				return path
			}
		}
	}
	return nil
}

// depthChoices lists by how many logarithms each variable may lag, with the least lag first.
func depthChoices(count int) [][]int {
	choices := [][]int{nil}
	for range count {
		var longer [][]int
		for _, choice := range choices {
			for depth := range maxDepth + 1 {
				longer = append(longer, append(slices.Clip(choice), depth))
			}
		}
		choices = longer
	}
	weight := func(depths []int) (sum int) {
		for _, depth := range depths {
			sum += depth * depth
		}
		return sum
	}
	slices.SortStableFunc(choices, func(a, b []int) int { return weight(a) - weight(b) })
	return slices.DeleteFunc(choices, func(depths []int) bool { return slices.Min(depths) > 0 })
}

// path looks in the cell for variables that are products of powers of t, log t, log log t and so on,
// each starting at its depth. The powers of t come first, and the next ones settle their ties.
func (c *cell) path(depths []int) *Path {
	base := slices.Index(depths, 0)
	depths = c.depthsOfAtoms(depths)
	rows, starting := c.plainRows(c.rows, depths), c.plainRows(c.aim, depths)
	products := make([]*exact.Product, len(c.Variables))
	for i := range products {
		products[i] = c.NewProduct()
	}
	scale := c.Variables[base].growing()
	for level := range scales {
		point := make(linear, len(depths))
		var open []int
		for i, depth := range depths {
			switch {
			case i == base && level == 0:
				point[i] = exact.Int(int(c.Variables[i].Course))
			case i >= len(c.Variables) && depth == level:
				point[i] = exact.Int(1)
			case i < len(c.Variables) && i != base && depth <= level:
				open = append(open, i)
				if depth == level {
					starting = append(starting, c.hasSign(exact.Unit(i), int(c.Variables[i].Course))...)
				}
			}
		}
		fails := func(r row) bool { sign := c.Sign(c.value(r.Linear, point)); return sign < 0 || sign == 0 && r.Strict }
		all := slices.Concat(rows, starting)
		if slices.ContainsFunc(all, fails) && (!c.interior(all, point, open) || slices.ContainsFunc(starting, fails)) {
			return nil
		}
		rows = slices.DeleteFunc(rows, func(r row) bool { return c.Sign(c.value(r.Linear, point)) > 0 })
		for _, i := range open {
			switch exponent := point[i]; {
			case exponent.Is(0):
			case level == 0:
				products[i].Times(c.atoms[base].of, c.Mul(exponent, point[base]))
			default:
				products[i].Times(scale, exponent)
			}
		}
		scale, starting = op.Log(scale), nil
	}
	path := &Path{Base: c.Variables[base]}
	for i, product := range products {
		if i != base {
			path.Ties = append(path.Ties, expr.Comparison{Left: c.atoms[i].of, Relation: expr.Equal, Right: product.Expr()})
		}
	}
	if slices.ContainsFunc(rows, func(r row) bool { return r.Strict }) {
		return nil
	}
	return path
}

// depthsOfAtoms extends the depths of the variables to their logarithms. Other atoms get −1.
func (s *space) depthsOfAtoms(depths []int) []int {
	depths = slices.Clone(depths)
	for _, a := range s.atoms[len(depths):] {
		depth := -1
		for i, c := range a.argument {
			if !c.Is(0) && depths[i] >= 0 && (depth < 0 || depths[i]+1 < depth) {
				depth = depths[i] + 1
			}
		}
		depths = append(depths, depth)
	}
	return depths
}

// plainRows returns the rows that speak only of atoms with a depth, and only with plain exponents.
func (c *cell) plainRows(rows []row, depths []int) []row {
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool {
		for i, coef := range r.Linear {
			if !coef.Is(0) && (depths[i] < 0 || c.Expr(coef) == nil) {
				return true
			}
		}
		return false
	})
}

// moveToEdges moves the path to the edge of each chosen side condition, such as d ≤ n/2, from which it
// is only a constant factor away.
func (s *space) moveToEdges(path *Path, chosen func(expr.Comparison) bool) {
	for _, given := range s.Given {
		if op.HasClass(given.Left) || op.HasClass(given.Right) || !chosen(given) {
			continue
		}
		for i, tie := range path.Ties {
			edge, relation := given.Right, given.Relation
			if given.Right.Equal(tie.Left) {
				edge, relation = given.Left, op.Mirror(relation)
			} else if !given.Left.Equal(tie.Left) {
				continue
			}
			switch edge = path.tie(edge); relation {
			case expr.Less:
				edge = expr.Div(edge, expr.Int(2))
			case expr.Greater, expr.NotEqual:
				edge = expr.Mul(expr.Int(2), edge)
			}
			if !edge.Equal(tie.Right) && s.ratioAlong(path, tie.Right, edge, false) == expr.Equal {
				path.Ties[i].Right = edge
			}
			break
		}
	}
}

// admits reports whether the engine proves that the path meets the side conditions.
func (s *space) admits(path *Path) bool {
	return !slices.ContainsFunc(s.Given, func(given expr.Comparison) bool { return !s.meets(path, given) })
}

func (s *space) optionsAlong(path *Path) asymptotic.Options {
	s.Spend(engineCost)
	opts := s.opts
	opts.Var = path.Base.Name
	return opts
}

func (s *space) meets(path *Path, c expr.Comparison) bool {
	if c.Left.Op().IsClass() {
		c.Left, c.Right = c.Right, c.Left
	}
	if allowed := ratiosIn(c.Right.Op()); allowed != 0 {
		return allowed&s.ratioAlong(path, c.Left, c.Right.Arg(0), isTilde(c.Right)) != 0
	}
	return consult.Proves(s.ctx, path.along(c.Left), c.Relation, path.along(c.Right), s.optionsAlong(path))
}

// ratioAlong is what the engine proves of |f/g| on the path, as cell.ratio puts it; 0 if nothing.
func (s *space) ratioAlong(path *Path, f, g *expr.Expr, upToLogs bool) expr.Relation {
	f, g = path.along(f), path.along(g)
	if upToLogs {
		ratio := op.Log(op.Abs(expr.Div(f, g)))
		answer, err := asymptotic.Limit(s.ctx, expr.Div(ratio, op.Log(path.along(s.logarithm()))), s.optionsAlong(path))
		return agreed(answer, err, func(b asymptotic.Behaviour) expr.Relation {
			return map[asymptotic.Kind]expr.Relation{
				asymptotic.MinusInfinity: expr.Less, asymptotic.Zero: expr.Equal, asymptotic.Finite: expr.Equal, asymptotic.PlusInfinity: expr.Greater,
			}[b.Kind]
		})
	}
	answer, err := asymptotic.Compare(s.ctx, f, g, s.optionsAlong(path))
	return agreed(answer, err, func(growth asymptotic.Growth) expr.Relation {
		return map[asymptotic.Relation]expr.Relation{
			asymptotic.LittleO: expr.Less, asymptotic.Theta: expr.Equal, asymptotic.LittleOmega: expr.Greater,
		}[growth.Relation]
	})
}

// agreed returns the sign that all the cases of an answer give, or 0.
func agreed[T any](answer asymptotic.Answer[T], err error, sign func(T) expr.Relation) expr.Relation {
	if err != nil || answer.Domain != nil {
		return 0
	}
	first := sign(answer.Cases[0].Result)
	if slices.ContainsFunc(answer.Cases, func(c asymptotic.Case[T]) bool { return sign(c.Result) != first }) {
		return 0
	}
	return first
}
