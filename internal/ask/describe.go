package ask

import (
	"maps"
	"slices"

	"github.com/ratecheck/ratecheck/asymptotic"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// describe states what was assumed of the names in subject, apart from those that vary.
func (q *question) describe(subject *expr.Expr, varying ...string) {
	names := without(subject.Names(), append(varying, q.Var)...)
	if slices.Contains(names, deltaName) && !slices.Contains(q.opts.Real, deltaName) {
		q.opts.Assume = append(slices.Clip(q.opts.Assume), deltaBelowOne())
	}
	counts := without(countsIn(subject), slices.Concat(varying, q.opts.Real, []string{q.Var})...)
	steps := without(indexedNames(subject), varying...)
	q.Assumptions = append(q.Assumptions, q.checker.premises.describe(without(names, steps...), counts, q.Others)...)
	if len(counts) > 0 {
		q.assume(words.Names(counts) + words.Agree(counts, " is a positive integer", " are positive integers"))
	}
	for _, name := range steps {
		kind := "positive"
		if slices.Contains(q.opts.Real, name) {
			kind = "real"
		}
		q.Assumptions = append(q.Assumptions, words.Name(name)+" is any "+kind+" sequence in "+words.Names(indicesOf(name, subject)))
	}
	for _, sequence := range op.Sequences(subject) {
		switch {
		case slices.Contains(varying, sequence.Name()):
		case slices.Contains(q.opts.Counts, sequence.Name()):
			q.Assumptions = append(q.Assumptions, sequence.Unicode()+" is any count of at least 1")
		default:
			q.Assumptions = append(q.Assumptions, sequence.Unicode()+" is any positive sequence")
		}
	}
	q.reportUnused(len(names) > 0)
}

// reportUnused tells of definitions and assumptions that touch nothing. That is a warning if some
// name is still free, since the one may be a slip for the other.
func (q *question) reportUnused(someFree bool) {
	c := q.checker
	if c.settings.MayGoUnused || len(c.written)+len(c.premises.comparisons)+len(c.premises.real) == 0 {
		return
	}
	tell := q.note
	if someFree {
		tell = q.warn
	}
	used := q.usedNames()
	assumed := slices.Clone(c.premises.real)
	for _, comparison := range c.premises.comparisons {
		if !mentions(comparison, used...) {
			assumed = append(assumed, expr.Sub(comparison.Left, comparison.Right).Names()...)
		}
	}
	slices.Sort(assumed)
	report := func(flag string, given []string) {
		if unused := without(given, used...); len(unused) > 0 {
			tell("%s %s nowhere, so %v has no effect on %s", words.Names(unused), words.Agree(unused, "occurs", "occur"), Mention{Flag: flag}, words.Agree(unused, "it", "them"))
		}
	}
	report(setFlag, slices.Sorted(maps.Keys(c.written)))
	report(assumeFlag, slices.Compact(assumed))
}

// usedNames returns every name that the question reaches, through any chain of definitions.
func (q *question) usedNames() []string {
	c := q.checker
	used := slices.Concat(op.AllNames(q.Parsed), subscriptedNames(q.Parsed), []string{q.Var, deltaName, rangeName})
	used = slices.Concat(used, c.towards.point().Names(), shiftedNames(q.Parsed))
	if chain := q.source.chain; chain != nil {
		used = append(used, op.AllNames(chain.Expr)...)
	}
	if conclusion := q.source.conclusion; conclusion != nil {
		used = append(used, op.AllNames(FormulasIn(conclusion.parts)...)...)
	}
	if q.bound != nil {
		used = append(used, without(op.AllNames(q.bound.Formula), rateName)...)
	}
	for _, r := range q.requirements() {
		used = slices.Concat(used, formula(r.left).Names(), formula(r.right).Names())
		if r.left == stepSizeName {
			used = append(used, stepSizeStem)
		}
	}
	for name := range c.written {
		if c.values[name] != nil && q.values[name] == nil {
			used = append(used, name) // it serves under another name, or is being solved for
		}
	}
	for i := 0; i < len(used); i++ {
		if value := c.written[used[i]]; value != nil {
			used = withNew(used, append(op.AllNames(value), subscriptedNames(value)...)...)
		}
	}
	return used
}

// restrict states the region of the parameters outside which the question makes no sense.
func (q *question) restrict(domain expr.Condition, otherwise string) {
	if q.domain = domain; domain != nil {
		q.assume(domain.Unicode() + ", since otherwise " + otherwise)
	}
}

// accept records what an answer about any expression takes for granted, and how it was found.
func accept[T any](q *question, answer asymptotic.Answer[T]) {
	q.restrict(answer.Domain, noValue)
	q.Trace = append(q.Trace, answer.Steps...)
}
