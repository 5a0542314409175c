package tutor

import (
	"cmp"
	"context"
	"slices"
	"strings"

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
		outcome = claim(theGap(), tendsTo()).then(t.level()...).since("so it settles there, and not at 0")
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
	switch {
	case t.Expr.Op() == expr.OpOtilde:
		return "no power of log " + words.Name(t.Var) + " can make up for that"
	case t.behaviour.Order == nil:
		return cmp.Or(t.behaviour.Reason, t.forAllMembers())
	case !t.behaviour.Order.Has(t.Var):
		return t.forAllMembers()
	}
	var rising, falling []*expr.Expr
	factors := shape.Plain().Powers(t.behaviour.Order, t.Var)
	for _, f := range factors {
		switch power := f.Expr(); t.limit(power).Kind {
		case asymptotic.PlusInfinity:
			rising = append(rising, power)
		case asymptotic.Zero:
			falling = append(falling, expr.Pow(f.Base, f.Exponent.Neg().Expr()))
		default:
			return ""
		}
	}
	simple := !slices.ContainsFunc(factors, func(f shape.Factor) bool { return op.LogDepth(f.Base, t.Var) < 0 })
	switch power := t.holdsPower(t.behaviour.Order); {
	case len(rising) > 0 && len(falling) > 0:
	case !simple:
		return ""
	case power && len(rising) > 0:
		return "the power of " + words.Name(t.Var) + " is positive"
	case power:
		return "the power of " + words.Name(t.Var) + " is negative"
	default:
		return "with no power of " + words.Name(t.Var) + " left, the logarithm decides"
	}
	winner, loser := t.productOf(rising), t.productOf(falling)
	switch t.behaviour.Kind {
	case asymptotic.Zero:
		winner, loser = loser, winner
	case asymptotic.PlusInfinity:
	default:
		return ""
	}
	reason := winner.Unicode() + " outgrows " + loser.Unicode()
	if t.relation(winner, loser) != asymptotic.LittleOmega {
		return ""
	}
	return reason + t.rule(winner, loser)
}

// rule names the general fact behind one comparison, where there is a well-known one.
func (t *tutor) rule(winner, loser *expr.Expr) string {
	depth := func(e *expr.Expr) int {
		if factors := shape.Plain().Powers(e, t.Var); len(factors) == 1 {
			return op.LogDepth(factors[0].Base, t.Var)
		}
		return -1
	}
	if depth(winner) == 0 && depth(loser) == 1 {
		return ", as any power does any logarithm"
	}
	return ""
}

func (t *tutor) productOf(factors []*expr.Expr) *expr.Expr {
	product := factors[0]
	for _, factor := range factors[1:] {
		product = expr.Mul(product, factor)
	}
	return t.simplify(product)
}

// pace says how fast a vanishing gap falls.
func (t *tutor) pace() string {
	gap := t.limit(t.Gap)
	switch {
	case isZero(gap.Leading):
		return "it is 0 for all large " + words.Name(t.Var)
	case gap.Order == nil || t.subject == t.Gap || !gap.Order.Has(t.Var):
		return ""
	case t.relation(t.Gap, gap.Order) == asymptotic.Theta:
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
	return tail.Substitute(map[string]*expr.Expr{"D": lead})
}

func (t *tutor) divergence() Step {
	if lead := t.behaviour.Leading; lead != nil && t.subject != t.Gap && isShort(lead) {
		return claim(theGap(), like(), t.tail(lead)).since("so it grows without bound")
	}
	return claim(theGap(), tendsTo(), infinity()).since("it grows without bound")
}

// level is where a gap settles, with its value.
func (t *tutor) level() []piece {
	level := t.tail(t.behaviour.Value)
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
	switch t.relation(t.subject, expr.Int(1)) {
	case asymptotic.Theta:
		return strings.TrimSuffix("it stays between two positive constants, "+t.forAllMembers(), ", ")
	case asymptotic.BigOmega, asymptotic.LittleOmega:
		return strings.TrimSuffix("it stays above a positive constant, "+t.forAllMembers(), ", ")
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
	t := newTutor(ctx, ask.PosedFor(r), nil)
	switch b := t.behaviour; {
	case b.Kind == asymptotic.PlusInfinity:
		return "the gap grows without bound"
	case b.Kind == asymptotic.Finite && b.Value != nil && isShort(b.Value):
		return "the gap settles at " + claim(t.level()...).Claim + ", and never stays at or below the target"
	}
	return ""
}
