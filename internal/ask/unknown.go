package ask

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/maths/posynomial"
	"github.com/ratecheck/ratecheck/internal/maths/schedule"
)

const forFlag = "--for"

// maxUnknowns bounds the names that are solved for at once.
const maxUnknowns = posynomial.MaxVariables - 1

// readUnknowns reads a list of names such as "d, ε". Where the subject has η_t, η means that.
func (q *question) readUnknowns(subject *expr.Expr, flag, list string) error {
	c := q.checker
	for _, text := range strings.FieldsFunc(strings.ReplaceAll(list, " and ", ","), func(r rune) bool { return r == ',' }) {
		name, err := readName(flag, text)
		if err != nil {
			return err
		}
		if indexed := name + "_" + stepIndex; !subject.Has(name) && subject.Has(indexed) && !c.values.applyTo(subject, c.size()).Has(name) {
			name = indexed
		}
		q.unknowns = withNew(q.unknowns, name)
	}
	if len(q.unknowns) > maxUnknowns {
		return badInput(flag, list, "at most %d unknowns can be taken at once", maxUnknowns)
	}
	return nil
}

// freeUnknowns sets aside the definitions of the unknowns.
func (q *question) freeUnknowns(subject *expr.Expr) (err error) {
	written := maps.Clone(q.checker.written)
	for _, unknown := range q.unknowns {
		delete(written, unknown)
		if !subject.Has(stem(unknown)) {
			delete(written, stem(unknown))
		}
	}
	q.values, err = written.expanded(q.checker.size())
	return err
}

// checkUnknowns makes sure that each unknown occurs in subject, which place names.
func (q *question) checkUnknowns(flag, place string, subject *expr.Expr) error {
	for _, c := range q.checker.premises.moving {
		if !mentions(c, q.unknowns...) {
			return q.checker.aboutConstants(c.Unicode())
		}
	}
	names := without(op.AllNames(subject), q.Var)
	for _, unknown := range q.unknowns {
		if written := q.checker.written; written[unknown] != nil || written[stem(unknown)] != nil && !q.source.Expr.Has(stem(unknown)) {
			q.note("the value that was set for %s is left aside, since it is the unknown", words.Name(unknown))
		}
		switch {
		case unknown == q.Var:
			return badInput(flag, unknown, "%s is what tends to infinity; for the sample size that reaches a given gap, use samples", words.Name(unknown))
		case len(names) == 0:
			return badInput(flag, unknown, "there is no %s in %s, nor any other name to solve for", words.Name(unknown), place)
		case !slices.Contains(names, unknown):
			return badInput(flag, unknown, "there is no %s in %s; it holds %s", words.Name(unknown), place, words.Names(names))
		}
	}
	return nil
}

// poseUnknowns makes a question of a rate in which the unknowns have no value.
func (q *question) poseUnknowns(list string) error {
	err := q.readUnknowns(q.source.Expr, forFlag, list)
	if err == nil && len(q.unknowns) == 0 {
		q.unknowns, err = q.again().chooseUnknown()
	}
	if err != nil {
		return err
	}
	if err := q.freeUnknowns(q.source.Expr); err != nil {
		return err
	}
	if err := q.poseRate(q.inRate); err != nil {
		return err
	}
	return cmp.Or(q.checkUnknowns(forFlag, "the rate", q.gap), q.needVariable(slices.Concat(q.unknowns, []string{deltaName, rangeName})...))
}

func (q *question) chooseUnknown() ([]string, error) {
	q.unknowns = []string{stepsName}
	if err := q.poseRate(q.inRate); err != nil {
		return nil, err
	}
	names := q.freeSchedules()
	if len(names) == 0 {
		names = without(q.Expr.Names(), q.Var)
	}
	switch len(names) {
	case 0:
		return nil, badInput("", q.Input, "the rate has no name to solve for")
	case 1:
		return names, nil
	}
	return nil, badInput(forFlag, "", "say which of %s to solve for, as in %v", words.Names(names), Mention{forFlag, names[0]})
}

// freeSchedules returns the names that a reader would expect to change with n.
func (q *question) freeSchedules() []string {
	names := slices.DeleteFunc(q.gap.Names(), func(name string) bool { return q.domainOf(name) != schedule.Count })
	for _, sequence := range op.Sequences(q.gap) {
		names = withNew(names, sequence.Name())
	}
	return without(names, q.Var)
}

func (q *question) domainOf(name string) schedule.Domain {
	counts := func(e *expr.Expr) bool {
		if e.Op() != expr.OpSum {
			return false
		}
		upper := e.Arg(3)
		if op.IsSum(upper) && upper.Arg(1).Op() == expr.OpNumber {
			upper = upper.Arg(0)
		}
		return upper.Name() == name
	}
	switch {
	case name == stepsName || q.gap.Any(counts):
		return schedule.Count
	case name == deltaName:
		return schedule.Probability
	}
	return schedule.Positive
}

// asSymbols writes T for each T(n) in e, for each of the names.
func (q *question) asSymbols(e *expr.Expr, names ...string) *expr.Expr {
	for _, name := range names {
		e = op.Replaced(e, expr.Sequence(name, expr.Symbol(q.Var)), expr.Symbol(name))
	}
	return e
}

// openSequences returns a sequence in e, such as K(n) or η_t, that is none of the unknowns; or nil.
func openSequences(e *expr.Expr, unknowns []string) *expr.Expr {
	if sequences := op.Sequences(e); len(sequences) > 0 {
		return sequences[0]
	}
	if steps := without(indexedNames(e), unknowns...); len(steps) > 0 {
		return expr.Symbol(steps[0])
	}
	return nil
}
