package asymptotic

import (
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic/internal/reading"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/exact"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// Membership says whether each function that one expression stands for is one that another stands for.
type Membership struct {
	// Truth is never Varies.
	Truth Truth
	// Obstacle says what stopped the proof, if Truth is Unknown.
	Obstacle string
	// Counter picks the members on the left that refute it. It is nil if all of them do.
	Counter []Choice
	// Solved is what the part Class of the right side has to be, once the operations around it are undone.
	Solved, Class *expr.Expr
}

// Belongs decides the statement f = class, where class is any expression with classes in it:
// O(n), e − e/(2n) + O(1/n²), n^(1 + o(1)), O(poly(n)). A class that stands alone is about |f|.
// Elsewhere the members of Θ, Ω and ω are positive, which is how 2^(−Ω(n)) is small.
func Belongs(ctx context.Context, f, class *expr.Expr, opts Options) (Answer[Membership], error) {
	return question[Membership]{
		ask: func(g region) (Membership, bool) {
			m := g.membership(f, class)
			m.Solved, m.Class = solveFor(f, class)
			return m, m.Truth != Unknown
		},
		undecided: func(obstacle string) Membership { return Membership{Obstacle: obstacle} },
		merge: func(a, b Membership) (Membership, bool) {
			return a, a.Truth == b.Truth && sameChoices(a.Counter, b.Counter)
		},
	}.answer(ctx, opts, f, class)
}

func (g region) membership(f, class *expr.Expr) Membership {
	if op.IsClass(class) {
		f = op.Abs(f)
	}
	if g.belongs(f, class) {
		return Membership{Truth: True}
	}
	if g.outside(f, class) {
		return Membership{Truth: False}
	}
	result := g.refute(f, class)
	g.noteMembers(result.Counter)
	if result.Truth == Unknown {
		result.Obstacle = "found neither a member of " + class.Unicode() + " that fits, nor a proof that none does"
		_ = exact.Attempt(func() { // A part that cannot be read is the better reason.
			if seen := g.Survey(f, reading.AimSign).Covered[0].Seen; seen.Form == nil && !op.HasClass(f) {
				result.Obstacle = seen.Obstacle
			}
		})
	}
	return result
}

// refute looks for a member of f outside the class, and prefers a positive one.
func (g region) refute(f, class *expr.Expr) (result Membership) {
	// Whoever writes O(n²) = poly(n) does not mean the members that are 0 or negative.
	onlyPositive := class.Any(func(e *expr.Expr) bool {
		return (e.Op() == expr.OpPow || e.Op() == expr.OpExp || e.Op() == expr.OpSqrt) && op.HasClass(e)
	})
	g.tryMembers(f, func(s *selection) bool {
		member := s.apply(f)
		if slices.ContainsFunc(s.choices, func(c Choice) bool { return !op.IsClass(c.Of) }) {
			return true // An unknown sequence is not ours to choose.
		}
		positive := !slices.ContainsFunc(s.choices, func(c Choice) bool { return g.eventually(c.Member, expr.Greater) != True })
		if (positive || result.Truth == Unknown) && (!onlyPositive || g.eventually(member, expr.Greater) == True) && g.outside(member, class) {
			result = Membership{Truth: False, Counter: s.choices}
			return positive
		}
		return false
	})
	return result
}

// outside reports a proof that each member of f differs again and again from each member of the class.
func (g region) outside(f, class *expr.Expr) bool {
	if g.eventually(expr.Sub(f, class), expr.Equal) == False {
		return true
	}
	// Solving for the class takes off what the two sides share, which bounds alone cannot cancel.
	// It would lose the negative root of a power.
	inner, target := solveFor(f, class)
	differs, rooted := false, class.Any(func(e *expr.Expr) bool { return e.Op() == expr.OpPow && op.HasClass(e.Arg(0)) })
	return target != class && !rooted && exact.Succeeds(func() { differs = g.eventually(expr.Sub(inner, target), expr.Equal) == False }) && differs
}

// belongs reports a proof. Where two operands hold classes, it fixes a member of one.
func (g region) belongs(f, class *expr.Expr) (proved bool) {
	f, class = solveFor(f, class)
	// That a step on the way is undefined says nothing about the statement.
	exact.Succeeds(func() {
		switch {
		case !op.HasClass(class):
			proved = g.eventually(expr.Sub(f, class), expr.Equal) == True
		case op.IsClass(class):
			proved = g.inClass(f, class.Op(), class.Arg(0))
		default:
			proved = slices.ContainsFunc(g.withFewerClasses(class), func(part *expr.Expr) bool { return g.belongs(f, part) })
		}
	})
	return proved
}

// withFewerClasses returns the expression with a typical member in the place of one operand's classes.
func (g region) withFewerClasses(e *expr.Expr) (subsets []*expr.Expr) {
	for _, small := range [...]bool{true, false} {
		for _, arg := range e.Args() {
			if op.HasClass(arg) {
				subsets = append(subsets, e.Replace(func(node *expr.Expr) *expr.Expr {
					if node == arg {
						return g.typical(arg, small)
					}
					return nil
				}))
			}
		}
	}
	return subsets
}

// typical returns one member of e. A small one has 0 for each class that allows it.
func (g region) typical(e *expr.Expr, small bool) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if !op.IsClass(node) {
			return nil
		}
		order, slow := op.Abs(g.typical(node.Arg(0), small)), op.Log(op.Log(expr.Symbol(g.Variable)))
		switch o := node.Op(); {
		case o == expr.OpLittleO, small && (o == expr.OpBigO || o == expr.OpOtilde):
			return expr.Int(0)
		case o == expr.OpLittleOmega:
			return expr.Mul(order, slow)
		case small:
			return expr.Div(order, expr.Int(100))
		}
		return order
	})
}

// solveFor undoes the operations around the classes, for as long as one operand holds them all.
// Each step but a root is an equivalence, where its result has a value.
func solveFor(f, class *expr.Expr) (inner, target *expr.Expr) {
	one := expr.Int(1)
	for !op.IsClass(class) {
		at := slices.IndexFunc(class.Args(), op.HasClass)
		other := class
		if len(class.Args()) == 2 && at >= 0 {
			other = class.Arg(1 - at)
		}
		if at < 0 || other != class && op.HasClass(other) {
			break
		}
		switch o := class.Op(); {
		case o == expr.OpAdd:
			f = expr.Sub(f, other)
		case o == expr.OpSub:
			f = [...]*expr.Expr{expr.Add(f, other), expr.Sub(other, f)}[at]
		case o == expr.OpNeg:
			f = expr.Neg(f)
		case o == expr.OpMul:
			f = expr.Div(f, other)
		case o == expr.OpDiv:
			f = [...]*expr.Expr{expr.Div(f, expr.Div(one, other)), expr.Div(one, expr.Div(f, other))}[at]
		case o == expr.OpExp:
			f = op.Log(f)
		case o == expr.OpLog:
			f = op.Exp(f)
		case o == expr.OpPow && at == 1:
			f = expr.Div(op.Log(f), op.Log(other))
		case o == expr.OpPow:
			f = op.Exp(expr.Div(op.Log(f), other))
		case o == expr.OpSqrt:
			f = expr.Pow(expr.New(expr.OpSqrt, f), expr.Int(4))
		default:
			return f, class
		}
		class = class.Arg(at)
	}
	return f, class
}

// inClass reports a proof that f lies in one class, of an order that may hold classes in turn.
func (g region) inClass(f *expr.Expr, class expr.Op, order *expr.Expr) bool {
	if op.HasClass(order) {
		plain, size := g.typical(order, false), f
		if class == expr.OpBigO || class == expr.OpOtilde {
			size = expr.Add(op.Abs(f), op.Abs(plain))
		}
		return g.inClass(f, class, plain) || class != expr.OpLittleO && class != expr.OpLittleOmega &&
			(size != f || g.eventually(f, expr.GreaterOrEqual) == True) && g.belongs(size, order)
	}
	holds := func(relation func(standing) bool) bool { return g.surveyPair(f, order).Everywhere(relation) }
	above := func() bool { return holds(func(s standing) bool { return s.dominated[0] }) }
	below := func() bool { return holds(func(s standing) bool { return s.dominated[1] }) }
	// A ratio is at most a power of log n exactly when this is bounded.
	withinLogs := func(top, bottom *expr.Expr) bool {
		power := expr.Div(op.Log(expr.Add(expr.Int(1), op.Abs(expr.Div(top, bottom)))), op.Log(op.Log(expr.Symbol(g.Variable))))
		return g.Survey(power, reading.AimLimit).Everywhere(func(c reading.Course) bool { return c.Bounded })
	}
	switch class {
	case expr.OpBigO:
		return above()
	case expr.OpLittleO:
		return holds(func(s standing) bool { return s.negligible[0] })
	case expr.OpOtilde:
		return above() || withinLogs(f, order)
	}
	if f.Op() != expr.OpAbs && g.eventually(f, expr.GreaterOrEqual) != True {
		return false
	}
	switch class {
	case expr.OpTheta:
		return holds(func(s standing) bool { return s.dominated[0] && s.dominated[1] })
	case expr.OpBigOmega:
		return below()
	case expr.OpLittleOmega:
		return holds(func(s standing) bool { return s.negligible[1] })
	}
	return (below() || withinLogs(order, f)) && (class == expr.OpOmegaTilde || above() || withinLogs(f, order))
}
