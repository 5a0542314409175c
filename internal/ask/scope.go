package ask

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/text/chars"
	"github.com/ratecheck/ratecheck/parser"
)

// A scope is what a statement says around its formulas. It counts as settings do.
type scope struct {
	// variable is set if the statement names it, and standIn if N or m only takes the place of n.
	variable, standIn string
	towards           *parser.Approach
	// others grow beside the variable, as in "as n, d → ∞".
	others []string
	// residue is Even or Odd if the variable keeps to one of them.
	residue *parser.Remark
	written definitions
	// provisos compare parameters, or restrict the variable.
	provisos expr.Clause
	real     []string

	notes    []Note
	warnings []string
	// underLim is set while the formula stands under a lim that the question has not used.
	underLim bool
	// tests is set in a claim, where a second equation for a name is to be tested against the first.
	tests bool
	// unread is set if something was left out that may change the meaning.
	unread bool
	// untested says what was assumed although it is claimed, so that the claim cannot be called true.
	untested string
	// afterIff is the column of the first part that follows ⇔, if the parts are tested one by one; or 0.
	afterIff int
	// iffsApart is set if a later ⇔ does not continue the chain of the first, and so has sides of its own.
	iffsApart bool
}

func (s *scope) note(format string, args ...any) {
	s.notes = withNew(s.notes, Note{Text: fmt.Sprintf(format, args...)})
}

func (s *scope) warn(format string, args ...any) {
	s.warnings, s.unread = withNew(s.warnings, fmt.Sprintf(format, args...)), true
}

func (s *scope) leaveUntested(format string, args ...any) {
	s.warn(format, args...)
	s.untested = cmp.Or(s.untested, fmt.Sprintf(format, args...))
}

// tellReadings passes on the notes of a condition, whose second readings are not answered.
func (s *scope) tellReadings(parts ...parser.Part) {
	for _, part := range parts {
		for _, m := range part.Members {
			for _, note := range m.Notes {
				if note.Other != nil {
					s.warn("in %s, %s", quoted(part.Text), note.Text)
				} else {
					s.note("%s", note.Text)
				}
			}
		}
	}
}

func (s *scope) goesAs(a *parser.Approach) bool {
	return a.Var == s.towards.Var && a.Side == s.towards.Side && a.Point.Equal(s.towards.Point)
}

// approachesIn returns the directions that a statement names, those that hold for all of it first.
func approachesIn(statement parser.Statement) []*parser.Approach {
	var found []*parser.Approach
	for _, remark := range statement.Remarks {
		found = append(found, remark.Limit)
	}
	for _, part := range statement.Parts {
		for _, m := range part.Members {
			found = append(found, m.Limit)
		}
		for _, l := range part.Links {
			found = append(found, l.Limit)
		}
	}
	return slices.DeleteFunc(found, func(a *parser.Approach) bool { return a == nil || a.Point == nil || a.Var == "" })
}

// sift parts what a statement asks about from what it gives: remarks, definitions and provisos.
func (c *Checker) sift(s scope, text string, statement parser.Statement) ([]parser.Part, scope, error) {
	var asked []parser.Part
	if approaches := approachesIn(statement); len(approaches) > 0 {
		s.towards, s.variable = approaches[0], approaches[0].Var
	}
	s.chooseVariable(statement, c.variable)
	isConcluded := func(p parser.Part) bool { return s.tests && p.Joint == parser.Implies && isRestriction(p) }
	for i, part := range statement.Parts {
		later := statement.Parts[i+1:]
		// Of parts that all read as provisos, the first is the question.
		isOnlyQuestion := len(asked) == 0 && !slices.ContainsFunc(later, func(p parser.Part) bool { return !isRestriction(p) || isConcluded(p) })
		if isOnlyQuestion || isConcluded(part) || part.Joint == parser.Or || !s.take(part, statement.Parts, statement.Var) {
			asked = append(asked, part)
		} else if s.isClaimed(part, later, len(asked) > 0) {
			s.leaveUntested("%s is assumed, and not tested", quoted(part.Text))
		}
	}
	if len(asked) == 0 {
		return nil, s, badInput("", text, "there is no formula; type a rate, such as log n/√n")
	}
	for _, remark := range statement.Remarks {
		s.heed(remark, statement)
	}
	return asked, s, nil
}

// isClaimed reports whether a part that reads as a proviso or a definition is said to follow from others.
func (s *scope) isClaimed(part parser.Part, later []parser.Part, afterQuestion bool) bool {
	if !s.tests {
		return part.Joint == parser.Implies && isRestriction(part)
	}
	return part.Iff || len(later) > 0 && later[0].Iff || part.Joint == parser.Implies && afterQuestion
}

func (s *scope) chooseVariable(statement parser.Statement, chosen string) {
	if s.variable != "" || statement.Var == chosen || statement.Var == sizeName || statement.Var == "" {
		return
	}
	recurs := slices.ContainsFunc(FormulasIn(statement.Parts), func(e *expr.Expr) bool { return e.Op() == expr.OpRecurrence })
	if chosen == "" && !recurs && findVariable(expr.Symbol(statement.Var)) == statement.Var {
		s.standIn = statement.Var
	} else {
		s.variable = statement.Var
	}
}

func (s *scope) heed(remark parser.Remark, statement parser.Statement) {
	if remark.Iff {
		s.leaveUntested(`%s is read with "if"; the converse is not tested`, quoted(remark.Text))
	}
	switch remark.Kind {
	case parser.Eventually, parser.Positive:
		// Both go without saying.
	case parser.Heading, parser.Citation:
		s.note("%s is left out", quoted(remark.Text))
	case parser.Direction:
		switch a := remark.Limit; {
		case a == nil || a.Point == nil || s.goesAs(a):
		case a.Var != s.variable && directionOf(a).Point == nil && directionOf(s.towards).Point == nil:
			s.others = append(s.others, a.Var)
		default:
			s.warn("%s is left out, since the statement has a direction already", quoted(remark.Text))
		}
	case parser.Real:
		s.real = append(s.real, remark.Names...)
	case parser.Integer:
		if others := without(remark.Names, statement.Var); len(others) > 0 {
			s.warn("%s is not used: %s may take any positive value", quoted(remark.Text), words.Names(others))
		}
	case parser.Even, parser.Odd:
		if s.residue != nil || len(without(remark.Names, statement.Var)) > 0 {
			s.warn("%s is left out", quoted(remark.Text))
		} else {
			s.residue = &remark
		}
	case parser.Proviso:
		for _, part := range remark.Parts {
			alternatives := slices.ContainsFunc(remark.Parts, func(p parser.Part) bool { return p.Joint == parser.Or })
			if alternatives || !s.take(part, slices.Concat(statement.Parts, remark.Parts), statement.Var) && !s.provide(part) {
				s.warn("%s is left out", quoted(part.Text))
			}
		}
	default:
		s.warn("%s is left out", quoted(remark.Text))
	}
}

// take uses a part that defines a name of some other part, or restricts a name.
func (s *scope) take(part parser.Part, others []parser.Part, variable string) bool {
	name, value := definitionIn(part, variable)
	if name == "" {
		return isRestriction(part) && s.provide(part)
	}
	isStep := func(step string) bool { return stem(step) == name }
	used := (name == deltaName || name == rangeName) && value.Expr.Op() != expr.OpRecurrence
	for _, other := range others {
		defined, _ := definitionIn(other, variable)
		for _, m := range other.Members {
			used = used || (defined != name || s.tests && other.Column > part.Column) && m.Expr != nil && (m.Expr.Has(name) || slices.ContainsFunc(indexedNames(m.Expr), isStep) || name == stepsName && runsBesideSize(m.Expr))
		}
	}
	if !used || s.written[name] != nil {
		return false
	}
	if s.written == nil {
		s.written = definitions{}
	}
	s.written[name] = value.Expr
	for _, note := range value.Notes {
		s.notes = append(s.notes, Note{Text: note.Text, redefines: name, value: note.Other})
	}
	return true
}

// definitionIn returns the name that a part such as T = √n, or a recurrence, gives a value.
func definitionIn(part parser.Part, variable string) (name string, value parser.Member) {
	value = part.Members[len(part.Members)-1]
	switch {
	case value.Expr == nil || value.Limit != nil || len(part.Links) > 1:
	case len(part.Links) == 0 && value.Expr.Op() == expr.OpRecurrence:
		return value.Expr.Recurrence().Name(), value
	case len(part.Links) == 0 || !hasLabel(part, variable) || op.HasClass(value.Expr) || isInfinite(value.Expr):
	case value.Expr.Has(nameOf(part.Members[0])):
	case part.Links[0].Sign == parser.Equals, part.Links[0].Sign == parser.Defines:
		return nameOf(part.Members[0]), value
	}
	return "", value
}

// isRestriction reports whether a part bounds one name, as n ≥ 2, 0 < α < 1 and d ≤ n do.
func isRestriction(part parser.Part) bool {
	clause, ok := comparisonsIn(part)
	return ok && !slices.ContainsFunc(clause, func(c expr.Comparison) bool {
		named := c.Left.Op() == expr.OpSymbol || c.Right.Op() == expr.OpSymbol
		inSize := func(e *expr.Expr) bool { return e.Op() != expr.OpSymbol && e.Has(sizeName) }
		return !named || inSize(c.Left) || inSize(c.Right) || c.Relation == expr.Equal && c.Right.Has(sizeName)
	})
}

func (s *scope) provide(part parser.Part) bool {
	clause, ok := comparisonsIn(part)
	if s.provisos = append(s.provisos, clause...); ok {
		s.tellReadings(part)
	}
	return ok
}

// comparisonsIn returns the links of a part if all are plain comparisons.
func comparisonsIn(part parser.Part) (expr.Clause, bool) {
	var clause expr.Clause
	for i, l := range part.Links {
		left, right := part.Members[i], part.Members[i+1]
		relation, plain := relationOfSign(l.Sign)
		if !plain || l.Limit != nil || left.Expr == nil || right.Expr == nil || left.Limit != nil || right.Limit != nil {
			return nil, false
		}
		if l.Negated {
			relation ^= op.AnySign
		}
		c := expr.Comparison{Left: left.Expr, Relation: relation, Right: right.Expr}
		if holdsClass(c) || isInfinite(c.Left) || isInfinite(c.Right) {
			return nil, false
		}
		clause = append(clause, c)
	}
	return clause, len(clause) > 0
}

// within returns the checker with a statement's own settings added to those that it has.
func (c *Checker) within(s scope) (*Checker, error) {
	if s.variable == "" && s.standIn == "" && len(s.written)+len(s.provisos)+len(s.real) == 0 {
		return c, nil
	}
	inner := *c
	inner.standIn = s.standIn
	if s.variable != "" && (s.variable != c.variable || s.towards != nil) {
		inner.variable, inner.others, inner.towards = s.variable, s.others, directionOf(s.towards)
	}
	if inner.variable != c.variable || len(inner.others) != len(c.others) || s.standIn != "" {
		if err := inner.readInVariable(); err != nil {
			return nil, err
		}
	}
	if len(s.written) > 0 {
		if err := inner.define(s.written); err != nil {
			return nil, err
		}
		if err := inner.checkRanges(Settings{}); err != nil {
			return nil, err
		}
	}
	inner.premises.comparisons, inner.premises.real = slices.Clip(inner.premises.comparisons), slices.Concat(inner.premises.real, s.real)
	for _, proviso := range s.provisos {
		proviso = inner.values.applyToBoth(proviso, inner.size())
		if len(inner.others) == 0 && mentions(proviso, cmp.Or(s.standIn, inner.size())) {
			inner.addRange(proviso)
		} else {
			inner.premises.add(proviso)
		}
	}
	return &inner, nil
}

// addRange keeps a restriction of the variable. One such as x < 0 also picks the side of the point.
func (c *Checker) addRange(r expr.Comparison) {
	c.ranges = append(slices.Clip(c.ranges), r)
	if !c.towards.isFinite() || c.towards.Side != 0 {
		return
	}
	side := map[expr.Relation]int{expr.Less: -1, expr.Greater: 1}[r.Relation&^expr.Equal]
	switch x := expr.Symbol(c.variable); {
	case r.Left.Equal(x) && r.Right.Equal(c.towards.Point):
		c.towards.Side = side
	case r.Right.Equal(x) && r.Left.Equal(c.towards.Point):
		c.towards.Side = -side
	}
}

// blame takes a setting's name off an error, if only the statement can have brought it about.
func (c *Checker) blame(err error, s scope) error {
	bad, ok := errors.AsType[*InputError](err)
	if ok && (bad.Flag == setFlag && len(s.written) > 0 && len(c.settings.Set) == 0 || bad.Flag == assumeFlag && len(s.provisos) > 0 && len(c.settings.Assume) == 0) {
		bad.Flag = ""
	}
	return err
}

// reportScope tells what became of the provisos, and of settings that the statement overrules.
func (q *question) reportScope(outer *Checker) {
	c, s := q.checker, &q.source.scope
	if s.underLim {
		q.note(`"lim" is left out, and the formula after it is taken`)
	}
	if outer.variable != "" && (c.variable != outer.variable || outer.towards.Point != nil && s.towards != nil && !directionOf(s.towards).same(outer.towards)) {
		q.warn("the statement says that %s, which takes the place of the setting", c.towards.Format(c.variable))
	}
	for _, name := range slices.Sorted(maps.Keys(s.written)) {
		if value := s.written[name]; value.Op() != expr.OpRecurrence {
			q.assume(words.Equation(expr.Symbol(name), value))
		}
		if set := outer.written[name]; set != nil && !set.Equal(s.written[name]) {
			q.warn("the statement gives %s a value, which takes the place of the one that was set", words.Name(name))
		}
	}
	for _, proviso := range s.provisos {
		if put := c.values.applyToBoth(proviso, c.size()); len(op.AllNames(put.Left, put.Right)) == 0 && holds(q.ctx, put.Left, put.Relation^op.AnySign, put.Right) {
			q.warn("%s fails for the values that are set", proviso.Unicode())
		}
	}
	for _, restriction := range c.ranges {
		// The n₀ of n ≥ n₀ is in no formula, but the T of T ≤ n is, and may be meant to grow.
		tied := slices.DeleteFunc(without(expr.Sub(restriction.Left, restriction.Right).Names(), q.Var), func(name string) bool { return !q.Expr.Has(name) })
		switch {
		case !q.prover().proves(restriction):
			q.warn("%s is left out, although it is not known to hold as %s", restriction.Unicode(), q.Towards.Format(q.Var))
		case len(tied) > 0 && !q.Towards.isFinite():
			q.warn("%s holds anyway for constant %s, and the answer is for that case only", restriction.Unicode(), words.Names(tied))
		default:
			q.note("%s holds anyway as %s", restriction.Unicode(), q.Towards.Format(q.Var))
		}
	}
	switch {
	case s.residue == nil:
	case len(q.source.links) == 0 || q.Towards.Point != nil:
		q.warn("%s is left out", quoted(s.residue.Text))
	default:
		q.assume(words.Name(q.Var) + map[bool]string{true: " is even", false: " is odd"}[s.residue.Kind == parser.Even])
	}
}

func quoted(text string) string {
	const longest = 60
	return `"` + chars.Shorten(text, longest) + `"`
}
