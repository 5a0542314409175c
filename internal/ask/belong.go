package ask

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// nextTerms bounds the expansion that a false claim about a remainder is corrected with.
const nextTerms = 6

// belongs decides whether each function that left stands for is one that right stands for.
func (p prover) belongs(left, right *expr.Expr) (findings, error) {
	if signed := p.withSigns(right); signed != right {
		if answer, err := p.belongs(left, signed); err == nil && len(answer.Cases) == 1 && answer.Cases[0].Result.truth == Holds {
			return answer, nil
		}
	}
	if ratio := p.withoutSequences(left, right); ratio != nil {
		unit := expr.New(right.Op(), expr.Int(1))
		answer, err := p.belongs(ratio, unit)
		return mapCases(answer, func(f finding) finding {
			if f.truth != TruthUndecided {
				f.reason = fmt.Sprintf("the ratio to %s is %s, which is%s %s", right.Arg(0).Unicode(), ratio.Unicode(),
					map[Truth]string{Fails: " not"}[f.truth], unit.Unicode())
			}
			return f
		}), err
	}
	return p.decideMembership(left, right, func(p prover, m asymptotic.Membership) string {
		reason := p.tellMembership(left, right, m)
		if m.Truth == asymptotic.False && !op.HasClass(left) {
			if truth := p.inFact(left, right); truth != nil {
				reason += "; in fact " + words.Equation(words.ByName(left), truth)
			}
		}
		return reason
	})
}

// withoutSequences returns f over the order of a class, if that cancels their unknown sequences; else nil.
func (p prover) withoutSequences(f, class *expr.Expr) *expr.Expr {
	if !op.IsClass(class) || len(op.Sequences(f)) == 0 {
		return nil
	}
	ratio := expr.Div(f, class.Arg(0))
	if op.HasClass(ratio) {
		return nil
	}
	// As names the terms are known to be positive, so that they cancel.
	var terms []string
	named := ratio.Replace(func(node *expr.Expr) *expr.Expr {
		if node.Op() != expr.OpSequence || len(without(node.Arg(0).Names(), p.way.name)) > 0 {
			return nil
		}
		terms = append(terms, unreadable+node.String())
		return expr.Symbol(terms[len(terms)-1])
	})
	ratio = shape.AllBut(append(slices.Clip(p.opts.Real), p.way.name)...).Of(named).Expr()
	if isUnknown(ratio) || slices.ContainsFunc(terms, ratio.Has) {
		return nil
	}
	return ratio
}

// withSigns lets Θ(g) inside a formula be negative where g is, as in eˣ = 1 + Θ(x) below 0.
func (p prover) withSigns(e *expr.Expr) *expr.Expr {
	negative := func(node *expr.Expr) bool {
		return op.IsClass(node) && !allowsZero(node.Op()) && p.proves(expr.Comparison{Left: node.Arg(0), Relation: expr.Less, Right: expr.Int(0)})
	}
	if op.IsClass(e) || !e.Any(negative) {
		return e
	}
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if negative(node) {
			return expr.Neg(expr.New(node.Op(), op.Abs(node.Arg(0))))
		}
		return nil
	})
}

func (p prover) decideMembership(left, right *expr.Expr, why func(prover, asymptotic.Membership) string) (findings, error) {
	answer, err := p.membership(left, right)
	return refine(p, answer, err, func(p prover, m asymptotic.Membership) (findings, error) {
		negative := func(c asymptotic.Choice) bool {
			return !p.proves(expr.Comparison{Left: c.Member, Relation: expr.GreaterOrEqual, Right: expr.Int(0)})
		}
		switch both := expr.Div(left, right); {
		case m.Truth == asymptotic.Unknown && len(op.Sequences(both))+len(indexedNames(both)) > 0:
			return hangsOnUnknown(both)
		case m.Truth == asymptotic.Unknown:
			return found(TruthUndecided, "%s", m.Obstacle)
		case m.Truth == asymptotic.True && !p.outdoesEveryMember(left, right):
			return found(TruthUndecided, "it holds for some function that %s stands for, but is not proved for all, as may be meant", right.Arg(0).Unicode())
		case slices.ContainsFunc(m.Counter, negative):
			p.q.ambiguous = true
			p.q.warn("the member that refutes it may be negative; many books let a class stand for positive functions only")
		}
		return found(truthIf(m.Truth == asymptotic.True), "%s", why(p, m))
	})
}

// outdoesEveryMember guards f = ω(poly n) and f = o(1/poly n), which people write to mean every polynomial.
func (p prover) outdoesEveryMember(left, right *expr.Expr) bool {
	strict, ok := map[expr.Op]asymptotic.Relation{expr.OpLittleO: asymptotic.LittleO, expr.OpLittleOmega: asymptotic.LittleOmega}[right.Op()]
	return !ok || !op.HasClass(right.Arg(0)) || p.relation(left, right.Arg(0)) == strict
}

// isBounded decides an inequality with a class on some side. For the right side, f ≤ R exactly
// when max(f, r) is in R, for any one member r, since R holds all that lies between two members.
func (p prover) isBounded(c expr.Comparison) (findings, error) {
	extreme, side := expr.OpMax, "above"
	if c.Relation&expr.Greater != 0 {
		extreme, side = expr.OpMin, "below"
	}
	hasRoom := op.HasClass(c.Right)
	switch bare := op.IsClass(c.Right); {
	case bare && !boundsFrom(c.Right.Op(), c.Relation):
		return found(TruthUndecided, "%s %s says nothing, since that class sets no bound from %s", c.Relation.Unicode(), c.Right.Unicode(), side)
	case bare && extreme == expr.OpMin && !p.proves(positive(c.Left)), !isContinuousAround(c.Right):
		return p.holdsInTheEnd(c)
	case !hasRoom:
		if answer, err := p.holdsInTheEnd(c); err != nil || !slices.ContainsFunc(answer.Cases, isOpen) {
			return answer, err
		}
	}
	left := c.Left
	if !op.IsClass(c.Right) || extreme == expr.OpMax && !p.proves(positive(left)) || c.Right.Op() == expr.OpTheta || c.Right.Op() == expr.OpThetaTilde {
		left = expr.New(extreme, left, p.someMember(c.Right))
	}
	answer, err := p.decideMembership(left, c.Right, func(p prover, m asymptotic.Membership) string {
		switch {
		case left == c.Left:
			return p.tellMembership(left, c.Right, m)
		case m.Counter != nil:
			return "it fails with " + tellChoices(m.Counter)
		}
		member := map[bool]string{true: "some", false: "no"}[m.Truth == asymptotic.True]
		return member + " function that " + c.Right.Unicode() + " stands for stays " + side + " the left side"
	})
	if !hasRoom && c.Relation&expr.Equal == 0 && slices.ContainsFunc(answer.Cases, func(c asymptotic.Case[finding]) bool { return c.Result.truth == Holds }) {
		return found(TruthUndecided, "cannot tell whether the two sides can be equal")
	}
	return answer, err
}

func isOpen(c asymptotic.Case[finding]) bool { return c.Result.truth == TruthUndecided }

// boundsFrom reports whether a class bounds its members on the side that an inequality needs.
func boundsFrom(class expr.Op, relation expr.Relation) bool {
	if relation&expr.Greater != 0 {
		return !allowsZero(class)
	}
	return allowsZero(class) || class == expr.OpTheta || class == expr.OpThetaTilde
}

func allowsZero(class expr.Op) bool {
	return class == expr.OpBigO || class == expr.OpLittleO || class == expr.OpOtilde
}

func isUpToLogs(class expr.Op) bool {
	return class == expr.OpOtilde || class == expr.OpThetaTilde || class == expr.OpOmegaTilde
}

func isContinuousAround(e *expr.Expr) bool {
	continuous := []expr.Op{expr.OpAdd, expr.OpSub, expr.OpMul, expr.OpDiv, expr.OpPow, expr.OpNeg, expr.OpSqrt, expr.OpExp, expr.OpLog}
	return !e.Any(func(node *expr.Expr) bool {
		return !op.IsClass(node) && op.HasClass(node) && !slices.Contains(continuous, node.Op())
	})
}

func (p prover) someMember(e *expr.Expr) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		switch {
		case !op.IsClass(node):
			return nil
		case allowsZero(node.Op()):
			return expr.Int(0)
		case node.Op() == expr.OpLittleOmega:
			return expr.Mul(op.Abs(p.someMember(node.Arg(0))), op.Log(p.way.in))
		}
		return op.Abs(p.someMember(node.Arg(0)))
	})
}

func positive(e *expr.Expr) expr.Comparison {
	return expr.Comparison{Left: e, Relation: expr.Greater, Right: expr.Int(0)}
}

func tellChoices(choices []asymptotic.Choice) string {
	var each []string
	for _, c := range choices {
		each = append(each, c.Member.Unicode()+" for the "+c.Of.Unicode())
	}
	return words.List(each)
}

func (p prover) tellMembership(left, right *expr.Expr, m asymptotic.Membership) string {
	is := map[bool]string{true: " is in ", false: " is not in "}[m.Truth == asymptotic.True]
	switch {
	case m.Counter != nil && op.IsClass(left) && op.HasClass(right):
		return m.Counter[len(m.Counter)-1].Member.Unicode() + " is in " + left.Unicode() + ", but is not " + right.Unicode()
	case m.Counter != nil:
		return "it fails with " + tellChoices(m.Counter)
	case op.HasClass(left) && m.Truth == asymptotic.True:
		return "every function that " + left.Unicode() + " stands for" + is + right.Unicode()
	case op.IsClass(right):
		return cmp.Or(p.tellSize("the left side", left, right), "the left side"+is+right.Unicode())
	case m.Class == nil || !op.IsClass(m.Class):
		return "the left side" + is + right.Unicode()
	}
	needed := p.simplify(m.Solved)
	reason := "the " + m.Class.Unicode() + " stands for " + needed.Unicode()
	switch lead := p.behaviour(needed).Leading; {
	case op.IsZero(lead):
		reason += " = 0"
	case lead != nil && !lead.Equal(needed):
		reason += " ~ " + lead.Unicode()
	}
	return reason + ", which" + is + "that class"
}

// tellSize says how f stands to the order of a class; "" if that is not known.
func (p prover) tellSize(subject string, f, class *expr.Expr) string {
	order := class.Arg(0)
	growth := alone(p.compare(f, order))
	tightest, related := classOfRelation(growth.Relation)
	ratio := p.tell("the ratio to "+order.Unicode(), nil, growth.Ratio)
	switch {
	case op.HasClass(order):
		return ""
	case growth.Relation == asymptotic.Incomparable:
		return "neither of " + subject + " and " + order.Unicode() + " stays below a multiple of the other"
	case !related:
		return ""
	case isUpToLogs(class.Op()):
		if lead := growth.Ratio.Leading; lead != nil {
			return "the ratio to " + order.Unicode() + " is ~ " + lead.Unicode() + ", and the class allows a power of " + op.Log(p.way.in).Unicode()
		}
		return ""
	case growth.Relation == asymptotic.BigO:
		return subject + " is " + expr.New(tightest, order).Unicode() + ", but neither o nor Θ of it"
	case growth.Relation == asymptotic.BigOmega:
		return subject + " is " + expr.New(tightest, order).Unicode() + ", but neither ω nor Θ of it"
	case ratio == "" || growth.Ratio.Kind == asymptotic.Depends || growth.Ratio.Kind == asymptotic.NoLimit:
		return subject + " is " + expr.New(tightest, order).Unicode()
	}
	return ratio + ", so " + subject + " is " + expr.New(tightest, order).Unicode()
}

// inFact returns what could stand in place of a right side that is wrong; nil if it adds nothing.
func (p prover) inFact(left, right *expr.Expr) *expr.Expr {
	if !op.IsSum(right) || !op.IsClass(right.Arg(1)) {
		order := p.behaviour(left).Order
		if order == nil || order.Equal(left) || left.Op() == expr.OpPow && left.Arg(0).Op() == expr.OpSymbol || op.IsClass(right) && order.Equal(right.Arg(0)) || p.relation(left, order) != asymptotic.Theta {
			return nil
		}
		return expr.New(expr.OpTheta, order)
	}
	series, remainder := alone(p.expand(left, nextTerms)), right.Arg(1)
	var sum *expr.Expr
	for _, term := range series.Terms {
		relation := p.relation(term, remainder.Arg(0))
		if sum != nil && (relation == asymptotic.LittleO || relation == asymptotic.Theta && remainder.Op() == expr.OpBigO) {
			return expr.Add(sum, expr.New(expr.OpBigO, cmp.Or(p.behaviour(term).Order, term)))
		}
		sum = words.Plus(sum, term)
	}
	switch {
	case sum == nil || series.Obstacle != "" || sum.Equal(left):
		return nil
	case series.Rest != nil:
		return expr.Add(sum, expr.New(expr.OpBigO, series.Rest))
	}
	return sum
}
