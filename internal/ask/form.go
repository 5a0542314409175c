package ask

import (
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
)

// Form is what a statement asks for by the way that it is written.
type Form uint8

// The forms.
const (
	RateForm    Form = iota // a formula, perhaps with a label
	LimitForm               // lim, a direction, a series or a recurrence
	ListForm                // several formulas without names
	CompareForm             // several functions with names of their own
	ClaimForm               // a relation
)

// FormOf tells what a text asks for. A text that cannot be read is a rate, whose question says why.
func (c *Checker) FormOf(text string) Form {
	statement, err := c.ReadStatement(text)
	if err != nil {
		return RateForm
	}
	parts, s, err := c.sift(scope{}, text, statement)
	if err != nil {
		return RateForm
	}
	named, bare := 0, 0
	for _, part := range parts {
		first := part.Members[0]
		switch {
		case len(part.Links) == 0:
			bare++
		case !hasLabel(part, statement.Var), s.written[nameOf(first)] != nil:
			return ClaimForm
		case first.Expr != nil && !namesRate(nameOf(first)):
			named++
		}
	}
	last := parts[0].Members[len(parts[0].Members)-1]
	switch {
	case named > 1:
		return CompareForm
	case named+bare > 1:
		return ListForm
	case last.Limit != nil, directionOf(s.towards).Point != nil, c.towards.Point != nil, last.Expr != nil && op.IsSeries(last.Expr):
		return LimitForm
	case last.Expr != nil && last.Expr.Op() == expr.OpRecurrence && !namesRate(last.Expr.Recurrence().Name()):
		return LimitForm
	}
	return RateForm
}

func namesRate(name string) bool { return stem(name) == rateName || stem(name) == "Delta" }
