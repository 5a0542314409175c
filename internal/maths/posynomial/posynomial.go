// Package posynomial answers questions about sums of products of powers in several variables.
//
// Up to constant factors a sum is its largest term, and a product is linear in the logarithms of its
// factors. So the ways in which the variables can grow fall into cells, each a system of linear
// inequalities in log n, log d, log log n and so on, within which an expression is a single product.
// A relation holds if no cell allows it to fail, which Fourier–Motzkin elimination decides. To refute
// it, a path such as d = n² is read off a cell, and the engine confirms the failure along it.
package posynomial

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
)

// MaxVariables bounds the variables of one problem.
const MaxVariables = 6

// Course says where a variable goes. It is the sign of its logarithm.
type Course int8

// The courses. A Free variable is any positive sequence, and has no place in a path.
const (
	Vanishing Course = iota - 1
	Free
	Growing
)

// Variable is a positive name that is no constant.
type Variable struct {
	Name   string
	Course Course
}

func (v Variable) growing() *expr.Expr {
	if v.Course == Vanishing {
		return expr.Div(expr.Int(1), expr.Symbol(v.Name))
	}
	return expr.Symbol(v.Name)
}

// Problem says how the names of a question may move.
type Problem struct {
	Variables []Variable
	// Given holds the side conditions, such as d ≤ n or d = o(n).
	Given expr.Clause
	// Options holds what is assumed of the constants.
	Options asymptotic.Options
}

// Growth compares |F| with |G|, however the variables grow.
type Growth struct {
	Relation asymptotic.Relation
	// Obstacle says what stopped the proof, if the relation is undecided.
	Obstacle string
	// Smaller, Alike and Larger are paths along which F is o(G), Θ(G) and ω(G). Any may be nil.
	Smaller, Alike, Larger *Path
	// SmallerWhen and LargerWhen hold exactly where F is o(G) and ω(G). They are nil if that is
	// everywhere or nowhere, or has no short form.
	SmallerWhen, LargerWhen expr.Condition
}

// Compare finds the strongest relation of f to g. Up to logarithms, a ratio that stays within some
// power of the logarithms of the variables counts as Θ.
func Compare(ctx context.Context, p Problem, f, g *expr.Expr, upToLogs bool) ([]asymptotic.Case[Growth], error) {
	return question[Growth]{
		ask:       func(a *algebra) Growth { return newSpace(a, p).survey(f, g, upToLogs).growth() },
		undecided: func(obstacle string) Growth { return Growth{Obstacle: obstacle} },
		merge: func(a, b Growth) (Growth, bool) {
			return Growth{Relation: a.Relation, Obstacle: a.Obstacle}, a.Relation == b.Relation
		},
	}.answer(ctx, p.Options)
}

// survey holds the cells of a comparison.
type survey struct {
	*space
	f, g     *expr.Expr
	upToLogs bool
	cells    map[expr.Relation][]*cell
	// possible holds what the ratio does in any cell, and gaps the logarithms that it has there.
	possible expr.Relation
	gaps     []linear
	// shown holds the paths that the engine has confirmed.
	shown map[expr.Relation]*Path
}

const contradictory = "the assumptions leave the variables no way to grow"

func (s *space) survey(f, g *expr.Expr, upToLogs bool) *survey {
	v := &survey{space: s, f: f, g: g, upToLogs: upToLogs, cells: map[expr.Relation][]*cell{}, shown: map[expr.Relation]*Path{}}
	s.cells(func(c *cell) {
		ratio, gap := c.ratioOf(c.size(f), c.size(g), upToLogs)
		if !c.allows() {
			return
		}
		if v.cells[ratio], v.possible = append(v.cells[ratio], c), v.possible|ratio; !slices.ContainsFunc(v.gaps, gap.Same) {
			v.gaps = append(v.gaps, gap)
		}
		if upToLogs {
			c.aim = s.hasSign(gap, signOf(ratio))
		}
	})
	if v.possible == 0 {
		exact.Stuck(contradictory)
	}
	return v
}

func (v *survey) cellsWith(ratios expr.Relation) []*cell {
	var cells []*cell
	for _, ratio := range [...]expr.Relation{expr.Greater, expr.Less, expr.Equal} {
		if ratio&ratios != 0 {
			cells = append(cells, v.cells[ratio]...)
		}
	}
	return cells
}

// show returns a path along which the ratio does one of these things, or nil.
func (v *survey) show(ratios expr.Relation) *Path {
	return v.findPath(v.cellsWith(ratios), func(path *Path) bool {
		ratio := v.ratioAlong(path, v.f, v.g, v.upToLogs) & ratios
		if ratio != 0 {
			v.shown[ratio] = path
		}
		return ratio != 0
	})
}

const noPath = "the relation could not be proved, and no path was found along which it fails"

func (v *survey) growth() Growth {
	var growth Growth
	needed := [2]expr.Relation{expr.Less, expr.Greater}
	switch v.possible {
	case expr.Less:
		return Growth{Relation: asymptotic.LittleO}
	case expr.Equal:
		return Growth{Relation: asymptotic.Theta}
	case expr.Greater:
		return Growth{Relation: asymptotic.LittleOmega}
	case expr.LessOrEqual:
		growth.Relation, needed[1] = asymptotic.BigO, expr.Equal
	case expr.GreaterOrEqual:
		growth.Relation, needed[0] = asymptotic.BigOmega, expr.Equal
	default:
		growth.Relation = asymptotic.Incomparable
	}
	if v.show(needed[0]) == nil || v.show(needed[1]) == nil {
		proved := map[asymptotic.Relation]string{asymptotic.BigO: "F = O(G)", asymptotic.BigOmega: "F = Ω(G)"}[growth.Relation]
		if proved == "" {
			exact.Stuck(noPath)
		}
		exact.Stuck("%s is proved, but no paths were found to show that nothing stronger holds", proved)
	}
	growth.Smaller, growth.Alike, growth.Larger = v.shown[expr.Less], v.shown[expr.Equal], v.shown[expr.Greater]
	if !v.upToLogs {
		// The conditions are a bonus, which must not cost the relation.
		_ = exact.Try(func() { growth.SmallerWhen = v.where(expr.Less) })
		_ = exact.Try(func() { growth.LargerWhen = v.where(expr.Greater) })
	}
	return growth
}

// signOf returns the sign in a set of one.
func signOf(signs expr.Relation) int { return int(signs>>1) - 1 }

func isTilde(e *expr.Expr) bool {
	return e.Op() == expr.OpOtilde || e.Op() == expr.OpThetaTilde || e.Op() == expr.OpOmegaTilde
}

// ratiosIn returns what a member of a class, divided by its argument, may do; 0 if it is no class.
func ratiosIn(class expr.Op) expr.Relation {
	switch class {
	case expr.OpLittleO:
		return expr.Less
	case expr.OpBigO, expr.OpOtilde:
		return expr.LessOrEqual
	case expr.OpTheta, expr.OpThetaTilde:
		return expr.Equal
	case expr.OpBigOmega, expr.OpOmegaTilde:
		return expr.GreaterOrEqual
	case expr.OpLittleOmega:
		return expr.Greater
	}
	return 0
}
