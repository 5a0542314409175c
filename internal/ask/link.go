package ask

import (
	"cmp"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// relationOfSign reads ∈ and "is" as =, whether or not a class follows.
func relationOfSign(sign parser.Sign) (relation expr.Relation, plain bool) {
	if sign == parser.In {
		return expr.Equal, true
	}
	return sign.Relation()
}

// decideLink decides one link, for the values of the parameters that meet the given clause.
func (q *question) decideLink(l link, members []*expr.Expr, given expr.Clause) (findings, error) {
	left, right := members[l.left], members[l.left+1]
	if left.Has(unreadable) || right.Has(unreadable) {
		return found(TruthUndecided, "one side cannot be read")
	}
	if limited := slices.IndexFunc(q.checker.ranges, func(r expr.Comparison) bool { return !q.prover().proves(r) }); limited >= 0 {
		return found(TruthUndecided, "only what happens as %s can be decided, and %s need not hold there", q.Towards.Format(q.Var), q.checker.ranges[limited].Unicode())
	}
	if q.isOrderOfConstants(l, left, right) {
		return found(TruthUndecided, "neither side holds %s, so an order of growth says nothing here", words.Names(q.variables()))
	}
	provers := func(a *parser.Approach) []prover {
		all := q.provers(a)
		for i := range all {
			all[i] = all[i].given(given)
		}
		return all
	}
	var answer findings
	var err error
	relation, plain := relationOfSign(l.Sign)
	switch isValue := func(side int, e *expr.Expr) bool { return l.limits[side] != nil || q.isSeriesValue(e) }; {
	case len(q.Others) > 0:
		return q.decideInSeveral(l, left, right, given)
	case l.limits[0] != nil && !q.isSeriesValue(left) && !isValue(1, right) && (isNaming(l.Sign) || l.Sign == parser.TendsTo) && !op.HasClass(right):
		answer, err = decideOnEachSide(provers(l.limits[0]), func(p prover) (findings, error) { return p.decide(parser.TendsTo, left, right) })
	case isValue(0, left) || isValue(1, right):
		answer, err = q.decideValues(provers(nil)[0], l, [2]*expr.Expr{left, right}, [2]bool{isValue(0, left), isValue(1, right)})
	case plain && !op.HasClass(left) && !op.HasClass(right):
		return decideOnEachSide(provers(l.Limit), func(p prover) (findings, error) {
			return p.decideComparison(expr.Comparison{Left: left, Relation: relation, Right: right}, l)
		})
	default:
		answer, err = decideOnEachSide(provers(l.Limit), func(p prover) (findings, error) { return p.decide(l.Sign, left, right) })
	}
	if !l.Negated {
		return answer, err
	}
	return mapCases(answer, func(f finding) finding {
		if f.truth == Fails && expr.Div(left, right).Any(isInequalityOfSequence) {
			return finding{TruthUndecided, "an inequality allows many sequences, and this is proved of only some"}
		}
		if f.truth == Holds && op.IsClass(left) && op.IsClass(right) {
			q.ambiguous = true
			q.warn("%s is read as \"is not part of\"; as sets the two classes may still differ", quoted(l.Text))
		}
		return f.negated()
	}), err
}

func isInequalityOfSequence(e *expr.Expr) bool {
	return e.Op() == expr.OpRecurrence && e.Recurrence().Relation != expr.Equal
}

// isOrderOfConstants reports whether a link such as d² = O(d) holds only because its names are
// constants, where another link has made something else the variable.
func (q *question) isOrderOfConstants(l link, left, right *expr.Expr) bool {
	_, ofOrder := l.Sign.Class()
	ofNames := func(e *expr.Expr) bool { return (ofOrder || op.IsClass(e)) && len(e.Names()) > 0 }
	return l.Limit == nil && !slices.ContainsFunc(q.variables(), expr.Div(left, right).Has) && right.Any(ofNames)
}

// warnOfBareName speaks up at T = O(n), which nobody claims of a constant.
func (q *question) warnOfBareName(l link, members []*expr.Expr) {
	left, right := members[l.left], members[l.left+1]
	if _, ofOrder := l.Sign.Class(); left.Op() == expr.OpSymbol && !slices.Contains(q.variables(), left.Name()) && (ofOrder || op.HasClass(right)) {
		q.ambiguous = true
		q.warn("%s is taken to be a constant; if it changes with %s, give its formula", left.Unicode(), words.Names(q.variables()))
	}
}

func (f finding) negated() finding {
	if f.truth != TruthUndecided {
		f.truth = truthIf(f.truth == Fails)
	}
	return f
}

func decideOnEachSide(provers []prover, decide func(prover) (findings, error)) (findings, error) {
	return onEachSide(provers, decide, func(below prover, first, second finding) finding {
		switch {
		case first.truth == second.truth && (first.truth == Holds || first.reason == second.reason):
			return first
		case first.truth == Fails || second.truth == Holds:
			return finding{first.truth, provers[0].way.sideName() + ", " + first.reason}
		}
		return finding{second.truth, below.way.sideName() + ", " + second.reason}
	})
}

// decide decides a relation for every function that the left side stands for.
func (p prover) decide(sign parser.Sign, left, right *expr.Expr) (findings, error) {
	answer, err := p.relate(sign, left, right)
	if isUndefined(err) {
		// Only a side without a value is bad input. What we built from the sides is our own failure.
		for _, side := range []*expr.Expr{left, right} {
			if isInfinite(side) {
				continue
			}
			if _, own := p.limit(side); own != nil {
				return answer, own
			}
		}
		answer, err = found(TruthUndecided, "%v", err)
	}
	return answer, err
}

func (p prover) relate(sign parser.Sign, left, right *expr.Expr) (findings, error) {
	relation, plain := relationOfSign(sign)
	class, ofOrder := sign.Class()
	switch {
	case sign == parser.TendsTo && !isInfinite(left):
		return p.tendsTo(left, right)
	case isInfinite(left) || isInfinite(right):
		return found(TruthUndecided, "∞ can be compared with a limit or a series only")
	case ofOrder:
		return p.belongs(left, expr.New(class, right))
	case relation == expr.Equal && op.HasClass(expr.Div(left, right)):
		return p.belongs(left, right)
	case plain && op.HasClass(expr.Div(left, right)):
		return p.isBounded(expr.Comparison{Left: left, Relation: relation, Right: right})
	case plain:
		return p.holdsInTheEnd(expr.Comparison{Left: left, Relation: relation, Right: right})
	case sign == parser.Asymptotic && op.IsClass(right):
		return p.belongs(left, right)
	case sign == parser.Asymptotic && op.HasClass(right):
		return p.belongs(left, expr.Mul(right, expr.Add(expr.Int(1), expr.New(expr.OpLittleO, expr.Int(1)))))
	case sign == parser.Asymptotic:
		return p.equivalent(left, right)
	}
	return p.approximates(left, right)
}

// approximates accepts a decimal that is the rounded value. Beyond that ≈ has no meaning to prove.
func (p prover) approximates(left, right *expr.Expr) (findings, error) {
	if right.Op() == expr.OpNumber {
		value, err := eval.Value(p.q.ctx, left, nil, right.Decimal().NumDigits())
		if rounded, ok := value.Decimal(); err == nil && ok && rounded.Equal(right.Decimal()) {
			return found(Holds, "the value rounds to %s", right.Unicode())
		}
	}
	return found(TruthUndecided, "≈ has no exact meaning; write ~ if the ratio tends to 1, or ≍ for the same order")
}

// isUnknown reports whether e holds one function that is not known exactly. What fails for some
// of the functions that it might be is then not refuted.
func isUnknown(e *expr.Expr) bool {
	return e.Any(func(node *expr.Expr) bool { return node.Op() == expr.OpSequence || node.Op() == expr.OpRecurrence }) || len(indexedNames(e)) > 0
}

func hangsOnUnknown(e *expr.Expr) (findings, error) {
	var names []string
	for _, sequence := range op.Sequences(e) {
		names = append(names, sequence.Unicode())
	}
	if names = append(names, indexedNames(e)...); len(names) == 0 {
		return found(TruthUndecided, unsettled)
	}
	return found(TruthUndecided, "it hangs on what %s %s", words.List(names), words.Agree(names, "is", "are"))
}

func (p prover) tendsTo(f, value *expr.Expr) (findings, error) {
	if value.Has(p.way.name) || op.HasClass(value) {
		return found(TruthUndecided, "a limit is a constant, and %s is not", value.Unicode())
	}
	if !isInfinite(value) {
		return p.decideVanishing(minus(f, value), func(p prover) string { return p.tell("it", f, p.behaviour(f)) })
	}
	wanted := map[int]asymptotic.Kind{1: asymptotic.PlusInfinity, -1: asymptotic.MinusInfinity}[infinitySign(value)]
	answer, err := p.limit(f)
	return refine(p, answer, err, func(p prover, b asymptotic.Behaviour) (findings, error) {
		switch {
		case b.Kind == asymptotic.Undecided:
			return found(TruthUndecided, "%s", b.Reason)
		case b.Kind == asymptotic.Depends && isUnknown(f):
			return hangsOnUnknown(f)
		}
		return found(truthIf(b.Kind == wanted), "%s", p.tell("it", f, b))
	})
}

// equivalent decides f ~ g.
func (p prover) equivalent(f, g *expr.Expr) (findings, error) {
	ratio := expr.Div(f, g)
	answer, err := p.decideVanishing(expr.Sub(ratio, expr.Int(1)), func(p prover) string { return p.tell("the ratio", nil, p.behaviour(ratio)) })
	return refine(p, answer, err, func(p prover, found finding) (findings, error) {
		if found.truth == Fails {
			if lead := p.behaviour(f).Leading; lead != nil && !lead.Equal(p.simplify(f)) {
				found.reason += "; in fact " + words.ByName(f).Unicode() + " ~ " + lead.Unicode()
			}
		}
		return only(found), nil
	})
}

func (p prover) decideVanishing(e *expr.Expr, why func(prover) string) (findings, error) {
	answer, err := p.vanishes(e, nil)
	return refine(p, answer, err, func(p prover, v asymptotic.Vanishing) (findings, error) {
		switch {
		case v.Truth != asymptotic.True && v.Truth != asymptotic.False && isUnknown(e):
			return hangsOnUnknown(e)
		case v.Truth == asymptotic.Unknown:
			return found(TruthUndecided, "%s", v.Obstacle)
		case v.Truth == asymptotic.Varies:
			return found(Fails, "it fails with %s", tellChoices(v.No))
		}
		holds := v.Truth == asymptotic.True
		return found(truthIf(holds), "%s", cmp.Or(why(p), "the difference "+map[bool]string{true: "tends to 0", false: "does not tend to 0"}[holds]))
	})
}

// tell words a behaviour; "" if it is undecided. A leading term that only repeats f is left out.
func (p prover) tell(subject string, f *expr.Expr, b asymptotic.Behaviour) string {
	course := tellCourse(b)
	switch {
	case course == "":
		return ""
	case b.Leading != nil && b.Leading.Has(p.way.name) && !op.SameTree(b.Leading, f):
		return subject + " is ~ " + b.Leading.Unicode() + ", which " + course
	case b.Reason != "":
		return subject + " " + course + ": " + b.Reason
	}
	return subject + " " + course
}
