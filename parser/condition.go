package parser

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
)

const conditionExample = "write a comparison, such as α > 1/2"

// ParseCondition reads comparisons joined by "and" and "or", such as "α > 1/2, or α = 1/2 and b < 0".
// A chain such as 0 < a ≤ 1 and an interval such as a ∈ (0, 1] become two comparisons.
//
// T = o(√n), T ∈ o(√n) and T ≪ √n are all one comparison, with [expr.Equal] and a class on its right.
// "always" is the condition with one empty clause, and "never" the one with none.
func ParseCondition(text string) (expr.Condition, error) {
	s, err := guarded(text, Options{}, func(r *reader) Statement {
		r.condition = true
		return r.statement(false)
	})
	if err != nil {
		return nil, err
	}
	return s.Condition()
}

// Condition returns the statement as [ParseCondition] reads it. It refuses any remark that says
// something. Any error is an [*Error].
func (s Statement) Condition() (condition expr.Condition, err error) {
	defer catch(func(fault *Error) { condition, err = nil, fault })
	for _, remark := range s.Remarks {
		alone := len(s.Parts) == 0 && len(s.Remarks) == 1
		switch {
		case alone && slices.Equal(remark.words, []string{"always"}):
			return expr.Condition{{}}, nil
		case alone && slices.Equal(remark.words, []string{"never"}):
			return expr.Condition{}, nil
		case remark.Kind != Heading && remark.Kind != Citation:
			panic(notComparison(remark.Span))
		}
	}
	var subjects []*expr.Expr // the a of "a, b > 0"
	for i, part := range s.Parts {
		if part.Joint == Implies {
			panic(&Error{"a condition cannot draw a conclusion", part.Column, conditionExample})
		}
		if i == 0 || part.Joint == Or {
			condition = append(condition, nil)
		}
		if part.Links != nil {
			condition[len(condition)-1], subjects = append(condition[len(condition)-1], part.comparisons(subjects)...), nil
			continue
		}
		name := part.Members[0].finite()
		if !isName(name) || i == len(s.Parts)-1 || s.Parts[i+1].Joint != And {
			panic(notComparison(part.Span))
		}
		subjects = append(subjects, name)
	}
	if condition == nil {
		panic(&Error{"there is no condition", 1, conditionExample})
	}
	return condition, nil
}

func notComparison(s Span) *Error {
	return &Error{"this is not a comparison", s.Column, conditionExample}
}

// comparisons builds a < b ≤ c. What it says of its first member it also says of the other subjects.
func (p Part) comparisons(subjects []*expr.Expr) expr.Clause {
	var clause expr.Clause
	for i, link := range p.Links {
		if p.Members[i].Limit != nil || p.Members[i+1].Limit != nil {
			panic(notComparison(p.Span))
		}
		lefts := slices.Concat(subjects, []*expr.Expr{p.Members[i].finite()})
		if subjects = nil; saysNothing(link, p.Members[i+1]) {
			continue
		}
		relation, right := link.comparison(p.Members[i+1])
		for _, left := range lefts {
			clause = append(clause, expr.Comparison{Left: left, Relation: relation, Right: right})
		}
	}
	return clause
}

func (l Link) comparison(right Member) (expr.Relation, *expr.Expr) {
	relation, exact := l.Sign.Relation()
	class, hidesConstant := l.Sign.Class()
	switch {
	case exact && l.Negated:
		return (expr.Less | expr.Equal | expr.Greater) &^ relation, right.finite()
	case exact:
		return relation, right.finite()
	case l.Negated || l.Sign == TendsTo:
		panic(&Error{Message: quote(l.Text) + " cannot stand here", Column: l.Column})
	case hidesConstant:
		return expr.Equal, expr.New(class, right.finite())
	case l.Sign != In:
		panic(&Error{quote(l.Text) + " is not an exact comparison", l.Column, "write =, < or a class such as Θ(√n)"})
	case !right.finite().Op().IsClass():
		panic(&Error{"an interval or a class must follow " + quote(l.Text), l.Column, "write α ∈ (0, 1] or T ∈ o(√n)"})
	}
	return expr.Equal, right.Expr
}
