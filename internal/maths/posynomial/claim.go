package posynomial

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// Verdict says whether a statement holds however the variables grow.
type Verdict struct {
	Truth asymptotic.Truth
	// Against is a path along which it fails; nil if it holds, or if the parameters choose the path.
	Against *Path
	// Obstacle says what stopped the proof, if Truth is Unknown.
	Obstacle string
}

func decide(ctx context.Context, p Problem, ask func(*space) Verdict) ([]asymptotic.Case[Verdict], error) {
	return question[Verdict]{
		ask:       func(a *algebra) Verdict { return ask(newSpace(a, p)) },
		undecided: func(obstacle string) Verdict { return Verdict{Obstacle: obstacle} },
		merge: func(a, b Verdict) (Verdict, bool) {
			if a.Against != nil && (b.Against == nil || a.Against.Unicode() != b.Against.Unicode()) {
				a.Against = nil
			}
			return a, a.Truth == b.Truth
		},
	}.answer(ctx, p.Options)
}

// Member decides whether each function that left stands for is one that right stands for. The right
// side is a class, or a sum with one class among its terms.
func Member(ctx context.Context, p Problem, left, right *expr.Expr) ([]asymptotic.Case[Verdict], error) {
	return decide(ctx, p, func(s *space) Verdict {
		rest, class := s.isolateClass(left, right)
		allowed := ratiosIn(class.Op())
		v := s.survey(rest, class.Arg(0), isTilde(class))
		if v.possible&^allowed != 0 {
			if !op.HasClass(rest) {
				return refutedBy(v.show(v.possible &^ allowed))
			}
			var path *Path
			for _, side := range [...]expr.Relation{expr.Equal, expr.Greater, expr.Less} {
				if path == nil {
					path = s.survey(s.members(rest, side), class.Arg(0), isTilde(class)).show(op.AnySign &^ allowed)
				}
			}
			return refutedBy(path)
		}
		if allowed&expr.Less == 0 && !s.keepsSign(expr.Mul(rest, class.Arg(0)), expr.GreaterOrEqual) {
			exact.Stuck("%s may have the wrong sign for %s", rest.Unicode(), class.Unicode())
		}
		return Verdict{Truth: asymptotic.True}
	})
}

func refutedBy(path *Path) Verdict {
	if path == nil {
		exact.Stuck(noPath)
	}
	return Verdict{Truth: asymptotic.False, Against: path}
}

// isolateClass moves all but the class to the left.
func (s *space) isolateClass(left, right *expr.Expr) (rest, class *expr.Expr) {
	for right.Op() == expr.OpAdd {
		i := slices.IndexFunc(right.Args(), func(term *expr.Expr) bool { return !op.HasClass(term) })
		if i < 0 {
			break
		}
		left, right = s.form.Add(s.form.Of(left), s.form.Of(right.Arg(i)).Neg()).Expr(), right.Arg(1-i)
	}
	if !op.IsClass(right) || op.HasClass(right.Arg(0)) {
		exact.Stuck("in several variables the right side must be one class, or a function plus one")
	}
	return left, right
}

// members puts a member in place of each class: as close to its argument as can be, or else far out on
// that side.
func (s *space) members(e *expr.Expr, side expr.Relation) *expr.Expr {
	far := expr.Int(int64(signOf(side)) * 99)
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if !op.IsClass(node) {
			return nil
		}
		bound, allowed, log := s.members(node.Arg(0), side), ratiosIn(node.Op()), s.logarithm()
		switch {
		case side != expr.Equal && allowed&side != 0:
			return expr.Mul(bound, expr.Pow(log.Arg(0), far))
		case side != expr.Equal && isTilde(node):
			return expr.Mul(bound, expr.Pow(log, far))
		case allowed&expr.Equal == 0:
			return expr.Mul(bound, expr.Pow(op.Log(log), expr.Int(int64(signOf(allowed)))))
		}
		return bound
	})
}

// keepsSign reports whether e is proved to have one of the signs in each cell.
func (s *space) keepsSign(e *expr.Expr, signs expr.Relation) bool {
	return len(s.cellsAgainst(e, signs)) == 0
}

// cellsAgainst returns the cells in which e may have another sign than these.
func (s *space) cellsAgainst(e *expr.Expr, signs expr.Relation) (against []*cell) {
	inhabited := false
	s.cells(func(c *cell) {
		other := c.size(e).signs&^signs != 0
		if (other || !inhabited) && c.allows() {
			if inhabited = true; other {
				against = append(against, c)
			}
		}
	})
	if !inhabited {
		exact.Stuck(contradictory)
	}
	return against
}

// Eventually decides whether a comparison holds once all the variables are far out.
func Eventually(ctx context.Context, p Problem, claim expr.Comparison) ([]asymptotic.Case[Verdict], error) {
	return decide(ctx, p, func(s *space) Verdict {
		gap := expr.Sub(claim.Left, claim.Right)
		if op.HasClass(gap) {
			exact.Stuck("in several variables an inequality cannot hold a class")
		}
		against := s.cellsAgainst(gap, claim.Relation)
		if len(against) == 0 || s.exactSigns(gap)&^claim.Relation == 0 || claim.Relation&expr.Equal != 0 && shape.Same(claim.Left, claim.Right) {
			return Verdict{Truth: asymptotic.True}
		}
		opposite := expr.Comparison{Left: claim.Left, Relation: op.AnySign &^ claim.Relation, Right: claim.Right}
		found := s.findPath(against, func(path *Path) bool { return s.meets(path, opposite) })
		if found == nil {
			exact.Stuck("the orders of the two sides do not settle it, and no path was found along which it fails")
		}
		return Verdict{Truth: asymptotic.False, Against: found}
	})
}
