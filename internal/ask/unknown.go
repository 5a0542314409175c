package ask

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/posynomial"
	"github.com/ratecheck/ratecheck/internal/maths/schedule"
)

const forFlag = "--for"

// maxUnknowns bounds the names that are solved for at once.
const maxUnknowns = posynomial.MaxVariables - 1

// readUnknowns reads a list of names such as "d, ε". Where the input has η_t, η means that.
func (c *Checker) readUnknowns(src Input, flag, list string) ([]string, error) {
	var names []string
	for _, text := range strings.FieldsFunc(strings.ReplaceAll(list, " and ", ","), func(r rune) bool { return r == ',' }) {
		name, err := readName(flag, text)
		if err != nil {
			return nil, err
		}
		if indexed := name + "_" + stepIndex; !src.Expr.Has(name) && src.Expr.Has(indexed) && !c.values.applyTo(src.Expr, c.size()).Has(name) {
			name = indexed
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(names) > maxUnknowns {
		return nil, badInput(flag, list, "at most %d unknowns can be taken at once", maxUnknowns)
	}
	return names, nil
}

// valuesWithout returns the definitions, less those of the unknowns.
func (c *Checker) valuesWithout(src Input, unknowns []string) (definitions, error) {
	written := maps.Clone(c.written)
	for _, unknown := range unknowns {
		delete(written, unknown)
		if stem, _, _ := strings.Cut(unknown, "_"); !src.Expr.Has(stem) {
			delete(written, stem)
		}
	}
	return written.expanded(c.size())
}

// checkUnknowns makes sure that each unknown occurs in subject, which place names.
func (q *question) checkUnknowns(flag, place string, subject *expr.Expr, unknowns []string) error {
	for _, c := range q.checker.premises.moving {
		if !mentionsAny(c, unknowns) {
			return q.checker.aboutConstants(c.Unicode())
		}
	}
	names := without(allNames(subject), q.Var)
	for _, unknown := range unknowns {
		stem, _, _ := strings.Cut(unknown, "_")
		if written := q.checker.written; written[unknown] != nil || written[stem] != nil && !q.source.Expr.Has(stem) {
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

// poseUnknowns makes a question in which the unknowns have no value, and returns their names.
func (c *Checker) poseUnknowns(src Input, list string) (*question, []string, error) {
	unknowns, err := c.readUnknowns(src, forFlag, list)
	if err == nil && len(unknowns) == 0 {
		unknowns, err = c.chooseUnknown(src)
	}
	if err != nil {
		return nil, nil, err
	}
	values, err := c.valuesWithout(src, unknowns)
	if err != nil {
		return nil, nil, err
	}
	src.Varying = unknowns
	q, err := c.poseRate(src, values, func(q *question, name string) bool { return slices.Contains(unknowns, name) || inRate(q, name) })
	if err != nil {
		return nil, nil, err
	}
	return q, unknowns, cmp.Or(q.checkUnknowns(forFlag, "the rate", q.gap, unknowns), q.needVariable(slices.Concat(unknowns, []string{deltaName, rangeName})...))
}

func (c *Checker) chooseUnknown(src Input) ([]string, error) {
	src.Varying = []string{stepsName}
	q, err := c.poseRate(src, c.values, inRate)
	if err != nil {
		return nil, err
	}
	names := q.freeSchedules()
	if len(names) == 0 {
		names = without(q.Expr.Names(), q.Var)
	}
	switch len(names) {
	case 0:
		return nil, badInput("", src.Text, "the rate has no name to solve for")
	case 1:
		return names, nil
	}
	return nil, badInput(forFlag, "", "say which of %s to solve for, as in %v", words.Names(names), Mention{forFlag, names[0]})
}

// freeSchedules returns the names that a reader would expect to change with n.
func (q *question) freeSchedules() []string {
	var names []string
	for _, name := range allNames(q.gap) {
		isSequence := func(e *expr.Expr) bool { return e.Op() == expr.OpSequence && e.Name() == name }
		if name != q.Var && (q.domainOf(name) == schedule.Count || q.gap.Any(isSequence)) {
			names = append(names, name)
		}
	}
	return names
}

func (q *question) domainOf(name string) schedule.Domain {
	counts := func(e *expr.Expr) bool {
		if e.Op() != expr.OpSum {
			return false
		}
		upper := e.Arg(3)
		if (upper.Op() == expr.OpAdd || upper.Op() == expr.OpSub) && upper.Arg(1).Op() == expr.OpNumber {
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
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if node.Op() == expr.OpSequence && slices.Contains(names, node.Name()) && node.Arg(0).Equal(expr.Symbol(q.Var)) {
			return expr.Symbol(node.Name())
		}
		return nil
	})
}

// openSequences returns a sequence in e, such as K(n) or η_t, that is none of the unknowns; or nil.
func openSequences(e *expr.Expr, unknowns []string) *expr.Expr {
	if sequences := sequencesIn(e); len(sequences) > 0 {
		return sequences[0]
	}
	if steps := without(indexedNames(e), unknowns...); len(steps) > 0 {
		return expr.Symbol(steps[0])
	}
	return nil
}

func mentionsAny(c expr.Comparison, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return mentions(c, name) })
}
