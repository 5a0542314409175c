package ask

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// firstValuesTried is how many values of the variable are tried where a claim names its first one.
const firstValuesTried = 64

// inTheEnd says for which values of the variable a comparison is meant.
func (p prover) inTheEnd(c expr.Comparison) string {
	name := words.Name(p.way.name)
	switch {
	case !mentions(c, p.way.name):
		return ""
	case p.way.distance != nil:
		return " once " + name + " is near enough"
	case p.way.in.Op() == expr.OpNeg:
		return " for all large −" + name
	}
	return " for all large " + name
}

// holdsInTheEnd decides a comparison without a class on its right.
func (p prover) holdsInTheEnd(c expr.Comparison) (findings, error) {
	answer, err := p.eventually(c)
	return refine(p, answer, err, func(p prover, truth asymptotic.Truth) (findings, error) {
		difference := minus(c.Left, c.Right)
		switch {
		case truthOf(truth) != TruthUndecided:
			return found(truthOf(truth), "%s", p.tellDifference(c, p.behaviour(difference).Leading, truth == asymptotic.True))
		case isUnknown(difference):
			return hangsOnUnknown(difference)
		}
		return found(TruthUndecided, "%s", cmp.Or(p.behaviour(difference).Reason, "cannot tell the sign of the difference"))
	})
}

func (p prover) tellDifference(c expr.Comparison, lead *expr.Expr, holds bool) string {
	if op.IsZero(lead) {
		return "the two sides are equal" + p.inTheEnd(c)
	}
	for _, sign := range []expr.Relation{expr.Greater, expr.Less} {
		if lead == nil || !p.proves(expr.Comparison{Left: lead, Relation: sign, Right: expr.Int(0)}) {
			continue
		}
		is := " is ~ "
		if !mentions(c, p.way.name) {
			is = " is "
		}
		size := map[expr.Relation]string{expr.Greater: "larger", expr.Less: "smaller"}[sign]
		return "left minus right" + is + lead.Unicode() + ", so the left side is the " + size + p.inTheEnd(c)
	}
	switch {
	case holds:
		return "left minus right is " + c.Relation.Unicode() + " 0" + p.inTheEnd(c)
	case mentions(c, p.way.name):
		return "it fails again and again"
	}
	return "left minus right is not " + c.Relation.Unicode() + " 0"
}

// decideComparison decides a link that is the plain comparison c, or its negation.
func (p prover) decideComparison(c expr.Comparison, l link) (findings, error) {
	answer, err := p.decide(l.Sign, c.Left, c.Right)
	if l.Negated {
		c = opposite(c)
	}
	return refine(p, answer, err, func(p prover, f finding) (findings, error) {
		switch {
		case !l.Negated:
		case f.truth == Fails && !p.proves(c):
			return found(TruthUndecided, "neither it nor its opposite is proved%s", p.inTheEnd(c))
		default:
			f = f.negated()
		}
		if f.truth == Holds && mentions(c, p.way.name) {
			f = p.fromTheStart(f, c)
		}
		return only(f), nil
	})
}

// fromTheStart tests a comparison at the first values of a range such as n ≥ 2, which the engine
// does not see.
func (p prover) fromTheStart(f finding, c expr.Comparison) finding {
	ranges := p.q.checker.ranges
	if len(ranges) == 0 {
		return f
	}
	first := int64(1)
	for _, r := range ranges {
		if r.Relation&expr.Less == 0 && r.Left.Name() == p.way.name && r.Right.Op() == expr.OpNumber && r.Right.Decimal().LessThan(decimal.New(1, 18)) {
			first = max(first, r.Right.Decimal().IntPart())
		}
	}
	for n := first; n < first+firstValuesTried && p.way.out == nil; n++ {
		at := definitions{p.way.name: expr.Int(n)}
		inRange := !slices.ContainsFunc(ranges, func(r expr.Comparison) bool { return !holdsAt(p.q.ctx, r, at) })
		if inRange && holdsAt(p.q.ctx, opposite(c), at) {
			return finding{Fails, fmt.Sprintf("it holds%s, but not at %s = %d", p.inTheEnd(c), words.Name(p.way.name), n)}
		}
	}
	p.q.warn("the claim is proved%s only, and not wherever %s", p.inTheEnd(c), ranges.Unicode())
	return f
}
