package ask

import (
	"cmp"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/schedule"
)

// The step size of the catalogue's algorithms, the name that it may also be set by, and its index.
const (
	stepSizeName = "eta_t"
	stepSizeStem = "eta"
	stepIndex    = "t"
)

func (q *question) requirements() []requirement {
	var all []requirement
	if q.bound != nil {
		all = q.bound.requires
	}
	if a := q.source.algorithm; a != nil {
		all = slices.Concat(all, a.requires)
	}
	return all
}

// describeRate states what the bound and the algorithm take for granted, and warns where the
// given values break it.
func (q *question) describeRate(varying ...string) {
	for _, sequence := range op.Sequences(q.gap) {
		if q.domainOf(sequence.Name()) == schedule.Count {
			q.opts.Counts = append(q.opts.Counts, sequence.Name())
		}
	}
	q.describe(q.gap, varying...)
	q.narrowToDelta(varying)
	if q.bound.Name != customBound && q.bound.Formula.Has(constantName) && q.values[constantName] == nil {
		q.note("%s", words.Clause(unspecifiedC))
	}
	if a := q.source.algorithm; a != nil {
		q.describeAlgorithm(a)
	} else if q.bound.Name == defaultBound && q.Parsed.Any(func(e *expr.Expr) bool { return e.Op() == expr.OpLog && e.Has(deltaName) }) {
		q.note("the formula is taken for a stability rate; with δ under a logarithm it may be the whole gap, which %v says", Mention{boundFlag, wholeGap})
	}
	q.checkRequirements(nil)
}

// narrowToDelta keeps a δ that was given in terms of constants, such as a/2, below 1.
func (q *question) narrowToDelta(varying []string) {
	d := q.delta
	if len(d.Names()) == 0 || d.Name() == deltaName || d.Has(q.Var) || op.HasClass(d) || slices.ContainsFunc(varying, d.Has) {
		return
	}
	inRange := expr.Comparison{Left: d, Relation: expr.Less, Right: expr.Int(1)}
	q.opts.Assume = append(slices.Clip(q.opts.Assume), inRange)
	q.Assumptions = append(q.Assumptions, inRange.Unicode()+", since that is δ")
}

func (q *question) describeAlgorithm(a *algorithm) {
	q.Assumptions = append(q.Assumptions, a.Assumptions...)
	for _, name := range a.Rate.Names() {
		if value := q.values[name]; value != nil && !value.Has(stepIndex) && q.refutes(expr.Comparison{Left: q.put(value), Relation: expr.GreaterOrEqual, Right: expr.Int(0)}) {
			q.warn("%s is negative, which it cannot be in %s", words.Equation(expr.Symbol(name), value), a.Name)
		}
	}
	if a.onAverage != "" && q.bound.Name != expectedBound {
		q.note("%s", words.Clause(a.tellOnAverage(q.checker.naming)))
	}
	if a.M != nil && q.values[rangeName] != nil && q.refutes(expr.Comparison{Left: q.m, Relation: expr.GreaterOrEqual, Right: q.put(a.M)}) {
		q.warn("the loss of %s reaches %s, which is more than M = %s, so the bound does not apply", a.Name, q.put(a.M).Unicode(), q.m.Unicode())
	}
}

// checkRequirements warns of each requirement that is proved to fail at the sample size n, or
// for large sizes if n is nil.
func (q *question) checkRequirements(n *expr.Expr) {
	for _, r := range q.requirements() {
		stated := expr.Comparison{Left: formula(r.left), Relation: r.relation, Right: formula(r.right)}
		left := q.put(stated.Left)
		switch r.left {
		case rangeName:
			left = q.m
		case stepSizeName:
			size := cmp.Or(q.values[stepSizeName], q.values[stepSizeStem])
			if size == nil {
				continue
			}
			left = q.put(size)
		}
		right := q.put(stated.Right)
		// Step sizes that rise or fall steadily are at their worst at the first step or the last.
		for _, step := range []*expr.Expr{expr.Int(1), q.put(expr.Symbol(stepsName))} {
			fill := func(e *expr.Expr) *expr.Expr {
				if e = e.Substitute(definitions{stepIndex: step}); n != nil {
					e = e.Substitute(definitions{q.Var: n})
				}
				return e
			}
			if q.refutes(expr.Comparison{Left: fill(left), Relation: r.relation, Right: fill(right)}) {
				q.warn("the given values break the assumption %s, since %s%s, so the result need not hold",
					stated.Unicode(), words.Equation(stated.Left, left), showSide(stated.Right, right))
				break
			}
		}
	}
}

func showSide(stated, filled *expr.Expr) string {
	if stated.Equal(filled) {
		return ""
	}
	return " and " + words.Equation(stated, filled)
}

// refutes reports whether the claim is proved to fail, whatever the parameters are.
func (q *question) refutes(claim expr.Comparison) bool {
	answer, err := asymptotic.Eventually(q.ctx, claim, q.opts)
	return err == nil && everywhere(answer, asymptotic.False)
}
