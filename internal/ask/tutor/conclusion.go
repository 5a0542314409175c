package tutor

import (
	"cmp"
	"context"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/shape"
)

// conclusion gives the limit of the subject, and what follows for the gap.
func (t *tutor) conclusion() []Step {
	b, name := t.behaviour, t.label
	if b.Leading != nil && b.Leading.Has(t.Var) && isShort(b.Leading) {
		name = b.Leading
	}
	var limit, outcome Step
	switch {
	case t.report.Verdict == ask.Yes:
		limit, outcome = claim(name, tendsTo(), zero()).since(t.decidingScale()), claim(theGap(), tendsTo(), zero()).since(t.pace())
	case b.Kind == asymptotic.PlusInfinity:
		limit, outcome = claim(name, tendsTo(), infinity()).since(t.decidingScale()), t.divergence()
	case b.Kind == asymptotic.Finite && b.Value != nil && isShort(b.Value):
		limit = claim(t.label, tendsTo(), b.Value).since("a constant, not 0")
		outcome = claim(theGap(), tendsTo()).then(t.level(b.Value)...).since("so it settles there, and not at 0")
	default:
		limit, outcome = claim(t.label, staysOff(), zero()).since(t.whyItStays()), claim(theGap(), staysOff(), zero())
	}
	switch {
	case t.subject == t.Gap && b.Kind == asymptotic.Finite:
		return []Step{outcome}
	case t.subject == t.Gap && name == t.label:
		return []Step{outcome.since(cmp.Or(limit.Why, outcome.Why))}
	case b.Leading != nil && b.Kind != asymptotic.Undecided && !b.Leading.Has(t.Var) && b.Value != nil && isShort(b.Value):
		return []Step{outcome}
	}
	return []Step{limit, outcome}
}

// decidingScale names the factor of the order that decides, where others pull the opposite way.
func (t *tutor) decidingScale() string {
	order, name := t.behaviour.Order, words.Name(t.Var)
	switch {
	case t.Expr.Op() == expr.OpOtilde:
		return "no power of log " + name + " can make up for that"
	case order == nil:
		return cmp.Or(t.behaviour.Reason, t.forAllMembers())
	case !order.Has(t.Var):
		return t.forAllMembers()
	}
	// The winner pulls the way that the whole goes, and the loser the other way. Both are made to grow.
	var winner, loser []shape.Factor
	for _, f := range t.factors(order) {
		kind := t.Behaviour(f.Expr()).Kind
		if kind == asymptotic.Zero {
			f.Exponent = f.Exponent.Neg()
		}
		switch {
		case kind != asymptotic.Zero && kind != asymptotic.PlusInfinity:
			return ""
		case kind == t.behaviour.Kind:
			winner = append(winner, f)
		default:
			loser = append(loser, f)
		}
	}
	switch {
	case len(winner) == 0:
		return ""
	case len(loser) > 0:
		return t.outgrows(winner, loser)
	case slices.ContainsFunc(winner, func(f shape.Factor) bool { return op.LogDepth(f.Base, t.Var) < 0 }):
		return ""
	case !t.holdsPower(order):
		return "with no power of " + name + " left, the logarithm decides"
	case t.behaviour.Kind == asymptotic.Zero:
		return "the power of " + name + " is negative"
	}
	return "the power of " + name + " is positive"
}

// outgrows compares two products, and names the general fact behind that if it is a well-known one.
func (t *tutor) outgrows(winner, loser []shape.Factor) string {
	product := func(factors []shape.Factor) *expr.Expr {
		return t.simplify(shape.Monic(factors...).Expr())
	}
	fast, slow := product(winner), product(loser)
	if t.Relation(fast, slow) != asymptotic.LittleOmega {
		return ""
	}
	reason := fast.Unicode() + " outgrows " + slow.Unicode()
	if len(winner) == 1 && len(loser) == 1 && op.LogDepth(winner[0].Base, t.Var) == 0 && op.LogDepth(loser[0].Base, t.Var) == 1 {
		return reason + ", as any power does any logarithm"
	}
	return reason
}

// pace says how fast a vanishing gap falls.
func (t *tutor) pace() string {
	gap := t.Behaviour(t.Gap)
	switch {
	case op.IsZero(gap.Leading):
		return "it is 0 for all large " + words.Name(t.Var)
	case gap.Order == nil || t.subject == t.Gap || !gap.Order.Has(t.Var):
		return ""
	case t.Relation(t.Gap, gap.Order) == asymptotic.Theta:
		return "it falls like " + gap.Order.Unicode()
	}
	return "it falls at least as fast as " + gap.Order.Unicode()
}

// tail returns what the gap is asymptotic to, with δ left as a name, if the subject is
// asymptotic to lead and does not vanish.
func (t *tutor) tail(lead *expr.Expr) *expr.Expr {
	if t.subject == t.Gap {
		return lead
	}
	tail := t.Tail()
	switch {
	case tail.Op() != expr.OpMul:
	case lead.Equal(expr.Int(1)):
		return tail.Arg(0)
	case lead.Op() == expr.OpDiv && tail.Arg(1).Op() == expr.OpSymbol:
		return expr.Div(t.tail(lead.Arg(0)), lead.Arg(1))
	}
	return op.With(tail, "D", lead)
}

func (t *tutor) divergence() Step {
	if lead := t.behaviour.Leading; lead != nil && t.subject != t.Gap && isShort(lead) {
		return claim(theGap(), like(), t.tail(lead)).since("so it grows without bound")
	}
	return claim(theGap(), tendsTo(), infinity()).since("it grows without bound")
}

// level is where a gap settles, with its value, if the subject has the given limit.
func (t *tutor) level(limit *expr.Expr) []piece {
	level := t.tail(limit)
	if value, err := eval.Value(t.ctx, t.WithConstants(level), nil, tableDigits); err == nil && (!value.Exact() || len(level.Names()) > 0) {
		return append([]piece{level}, valued(value)...)
	}
	return []piece{level}
}

// whyItStays explains a subject that does not vanish, but has no one limit.
func (t *tutor) whyItStays() string {
	if t.behaviour.Kind == asymptotic.Finite {
		return "it tends to a constant that is not 0"
	}
	switch t.Relation(t.subject, expr.Int(1)) {
	case asymptotic.Theta:
		return words.Join(", ", "it stays between two positive constants", t.forAllMembers())
	case asymptotic.BigOmega, asymptotic.LittleOmega:
		return words.Join(", ", "it stays above a positive constant", t.forAllMembers())
	}
	if t.behaviour.Kind == asymptotic.NoLimit {
		return "it has no limit: " + t.behaviour.Reason
	}
	if slices.ContainsFunc(t.subject.Names(), func(name string) bool { return name != t.Var }) {
		return "for any of the constants' values"
	}
	return t.forAllMembers()
}

// WhyNever says where a gap goes that never stays below its target; "" if that is not known.
func WhyNever(ctx context.Context, r *ask.Reading) string {
	t := newTutor(ctx, r)
	switch b := t.Behaviour(t.subject); {
	case b.Kind == asymptotic.PlusInfinity:
		return "the gap grows without bound"
	case b.Kind == asymptotic.Finite && b.Value != nil && isShort(b.Value):
		return "the gap settles at " + claim(t.level(b.Value)...).Claim + ", and never stays at or below the target"
	}
	return ""
}
