package parser

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/text/chars"
)

// Formula cuts a statement down to the one formula that counts. Of
// "for all S: β ≤ 2/n = O(1/n) → 0 as n → ∞." that is O(1/n). It refuses a statement that has a
// second formula, or a remark that ties a name to the variable. Any error is an [*Error].
func (s Statement) Formula() (reading Reading, err error) {
	defer catch(func(fault *Error) { reading, err = Reading{}, fault })
	if len(s.Parts) == 0 {
		panic(noFormula())
	}
	main := 0
	for i, part := range s.Parts {
		if part.Joint == Implies {
			main = i
		}
	}
	reading = s.lastOfChain(s.Parts[main])
	leaveOut := func(text string) {
		if note := (Note{Text: quote(text) + " is left out"}); !slices.Contains(reading.Notes, note) {
			reading.Notes = append(reading.Notes, note)
		}
	}
	for i, part := range s.Parts {
		if i > main {
			s.refuseSecond(part, reading.Expr)
			s.refuseTie(part, reading.Expr)
		}
		if i != main {
			leaveOut(part.Text)
		}
	}
	for _, remark := range s.Remarks {
		if slices.Contains(remark.words, "otherwise") || slices.Contains(remark.words, "else") {
			panic(&Error{"a rate with cases is not supported", remark.Column, "give one case at a time"})
		}
		for _, part := range remark.Parts {
			s.refuseTie(part, reading.Expr)
		}
		if !s.goesWithoutSaying(remark) {
			leaveOut(remark.Text)
		}
	}
	return reading, nil
}

func noFormula() *Error { return &Error{"there is no formula", 1, "type a rate, such as log n/√n"} }

func (s Statement) goesWithoutSaying(r Remark) bool {
	switch r.Kind {
	case Direction:
		return r.Limit.Var == s.Var && r.Limit.Point.Op() == expr.OpInfinity
	case Citation:
		return strings.HasPrefix(r.Text, "(")
	}
	return r.Kind == Heading || r.Kind == Prose && r.Part < 0
}

// lastOfChain reads the last member of a chain such as β ≤ 2/n ≤ 4/n → 0, or the one under lim.
func (s Statement) lastOfChain(p Part) Reading {
	last := 0
	for ; last < len(p.Links) && p.Members[last].Limit == nil && p.Links[last].Sign != DefinedAs; last++ {
		link := p.Links[last]
		if link.Sign == TendsTo {
			if value := p.Members[last+1]; p.Members[last].absent || value.absent || value.changes {
				panic(&Error{Message: "an arrow can only stand between a formula and its limit", Column: link.Column})
			}
			break
		}
		if last > 0 && p.Links[last-1].Sign.direction() < 0 && link.Sign.direction() > 0 {
			panic(&Error{Message: "this chain of inequalities turns round", Column: link.Column})
		}
	}
	m := p.Members[last]
	reading := Reading{Expr: m.finite(), Notes: slices.Clip(m.Notes)}
	if at := m.Limit; at != nil && at.Point != nil && at.Point.Op() != expr.OpInfinity {
		reading.Notes = append(reading.Notes, Note{Text: "the limit is taken at " + at.Point.Unicode() + ", which the formula alone does not say"})
	}
	if last == 0 {
		return reading
	}
	link, previous := p.Links[last-1], p.Members[last-1]
	if link.Negated {
		panic(&Error{Message: quote(link.Text) + " does not give a rate", Column: link.Column})
	}
	if name := p.recurring; name != "" && m.Expr.Has(name) {
		panic(&Error{"a recurrence has two sides, with =, ≤ or ≥ between", link.Column, recurrenceExample})
	}
	if previous.Expr != nil && !isName(previous.Expr) && mentions(previous.Expr, s.Var) && (!mentions(m.Expr, s.Var) || isName(m.Expr) && m.Expr.Name() != s.Var) {
		text := "the last member of a chain counts; the other reading is " + chars.Shorten(previous.Expr.Unicode(), maxQuotedFormula)
		reading.Notes = slices.Insert(reading.Notes, 0, Note{text, previous.Expr})
	}
	if link.Sign.direction() > 0 {
		reading.Notes = append(reading.Notes, Note{Text: "the formula is given as a lower bound, and is read as the rate itself"})
	}
	reading.Label = p.Text[:chars.Offset(p.Text, 1+link.Column-p.Column)] + link.Text
	return reading
}

// finite returns the tree of a member that must be a number.
func (m Member) finite() *expr.Expr {
	if m.Err != nil {
		panic(m.Err)
	}
	if isInfinite(m.Expr) {
		panic(&Error{infinityMessage, m.Column, infinityAdvice})
	}
	return m.Expr
}

// refuseSecond refuses a further part, unless it only says something about a name.
func (s Statement) refuseSecond(p Part, formula *expr.Expr) {
	first := p.Members[0]
	if p.Links != nil && !first.absent && p.Joint == And && (!endsInVariable(p.Members) || mentions(formula, s.Var)) {
		return
	}
	if first.Err != nil && !first.absent && first.Err.Column == first.Column {
		panic(first.Err)
	}
	panic(&Error{"a second formula starts here", cmp.Or(p.jointColumn, p.Column), "give one formula at a time"})
}

func (s Statement) refuseTie(p Part, formula *expr.Expr) {
	for i, m := range p.Members {
		if m.Expr == nil || m.Expr.Op() != expr.OpSymbol && m.Expr.Op() != expr.OpSequence {
			continue
		}
		if name := m.Expr.Name(); name != s.Var && formula.Has(name) && endsInVariable(p.Members[i:]) && (i == len(p.Links) || p.Links[i].Sign != TendsTo) {
			panic(&Error{"this ties " + name + " to " + s.Var + ", which changes the rate", m.Column, "put its value into the formula, or give it as a setting"})
		}
	}
}

// endsInVariable reports whether a member after the first holds the variable.
func endsInVariable(members []Member) bool {
	return slices.ContainsFunc(members[1:], func(m Member) bool { return m.changes })
}

func mentions(e *expr.Expr, name string) bool { return e != nil && e.Has(name) }

// isName reports whether e is as plain as a label: β, βₙ or β(n).
func isName(e *expr.Expr) bool {
	return e.Op() == expr.OpSymbol || e.Op() == expr.OpSequence && e.Arg(0).Op() == expr.OpSymbol
}
