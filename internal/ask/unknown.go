package ask

import (
	"maps"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/schedule"
)

const forFlag = "--for"

// poseUnknown makes a question in which the unknown has no value, and returns its name.
func (c *Checker) poseUnknown(src Input, text string) (*question, string, error) {
	unknown, err := c.chooseUnknown(src, text)
	if err != nil {
		return nil, "", err
	}
	written := maps.Clone(c.written)
	delete(written, unknown)
	if stem, _, _ := strings.Cut(unknown, "_"); !src.Expr.Has(stem) {
		delete(written, stem)
	}
	values, err := written.expanded(c.size())
	if err != nil {
		return nil, "", err
	}
	q, err := c.poseRate(src, values, func(q *question, name string) bool { return name == unknown || inRate(q, name) })
	if err != nil {
		return nil, "", err
	}
	if len(written) < len(c.written) {
		q.note("the value that was set for %s is left aside, since it is the unknown", words.Name(unknown))
	}
	switch names := without(allNames(q.gap), q.Var); {
	case unknown == q.Var:
		err = badInput(forFlag, text, "%s is what tends to infinity; for the sample size that reaches a given gap, use samples", words.Name(unknown))
	case len(names) == 0:
		err = badInput(forFlag, text, "there is no %s in the rate, nor any other name to solve for", words.Name(unknown))
	case !slices.Contains(names, unknown):
		err = badInput(forFlag, text, "there is no %s in the rate; it holds %s", words.Name(unknown), words.Names(names))
	default:
		err = q.needVariable(unknown, deltaName, rangeName)
	}
	return q, unknown, err
}

func (c *Checker) chooseUnknown(src Input, text string) (string, error) {
	q, err := c.poseRate(src, c.values, inRate)
	if err != nil {
		return "", err
	}
	if !isBlank(text) {
		name, err := readName(forFlag, text)
		if indexed := name + "_" + stepIndex; !q.gap.Has(name) && !src.Expr.Has(name) && src.Expr.Has(indexed) {
			name = indexed
		}
		return name, err
	}
	names := q.freeSchedules()
	if len(names) == 0 {
		names = without(q.Expr.Names(), q.Var)
	}
	switch len(names) {
	case 0:
		return "", badInput("", src.Text, "the rate has no name to solve for")
	case 1:
		return names[0], nil
	}
	return "", badInput(forFlag, "", "say which of %s to solve for, as in --for %s", words.Names(names), names[0])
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

// asSymbol writes T for each T(n) in e.
func (q *question) asSymbol(e *expr.Expr, name string) *expr.Expr {
	term := expr.Sequence(name, expr.Symbol(q.Var))
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if node.Op() == expr.OpSequence && node.Equal(term) {
			return expr.Symbol(name)
		}
		return nil
	})
}
