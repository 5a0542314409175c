package ask

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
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
	if err != nil {
		return findings{}, err
	}
	return refine(p, answer, func(p prover, truth asymptotic.Truth) (findings, error) {
		difference := minus(c.Left, c.Right)
		if truth != asymptotic.True && truth != asymptotic.False && isUnknown(difference) {
			return hangsOnUnknown(difference)
		}
		b := p.behaviour(difference)
		if truth != asymptotic.True && truth != asymptotic.False {
			return found(TruthUndecided, "%s", cmp.Or(b.Reason, "cannot tell the sign of the difference"))
		}
		return found(truthIf(truth == asymptotic.True), "%s", p.tellDifference(c, b.Leading, truth == asymptotic.True))
	})
}

func (p prover) tellDifference(c expr.Comparison, lead *expr.Expr, holds bool) string {
	if isZero(lead) {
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

// finishComparison turns what is found of a plain comparison into what is found of its link.
func (p prover) finishComparison(answer findings, c expr.Comparison, negated bool) (findings, error) {
	if negated {
		c.Relation ^= anyRelation
	}
	return refine(p, answer, func(p prover, f finding) (findings, error) {
		switch {
		case !negated:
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
		holdsAt := func(c expr.Comparison) bool {
			return holds(p.ctx, c.Left.Substitute(at), c.Relation, c.Right.Substitute(at))
		}
		inRange := !slices.ContainsFunc(ranges, func(r expr.Comparison) bool { return !holdsAt(r) })
		if inRange && holdsAt(expr.Comparison{Left: c.Left, Relation: c.Relation ^ anyRelation, Right: c.Right}) {
			return finding{Fails, fmt.Sprintf("it holds%s, but not at %s = %d", p.inTheEnd(c), words.Name(p.way.name), n)}
		}
	}
	p.q.warn("the claim is proved%s only, and not wherever %s", p.inTheEnd(c), ranges.Unicode())
	return f
}
