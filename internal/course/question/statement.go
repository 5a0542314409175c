package question

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
	"github.com/ratecheck/ratecheck/parser"
)

// ParserOptions returns the macros and the base of logarithms with which questions and answers are read.
func (s *Solver) ParserOptions() parser.Options { return s.checker.ParserOptions() }

// readAnswer reads an answer in a question's variable, and refuses any remark that may qualify it.
// Callers share the statement, and must not change it.
func (s *Solver) readAnswer(text, variable string) (parser.Statement, error) {
	return s.answers.get([2]string{text, variable}, func() (parser.Statement, error) { return s.parseAnswer(text, variable) })
}

func (s *Solver) parseAnswer(text, variable string) (parser.Statement, error) {
	if strings.Contains(text, "?") {
		return parser.Statement{}, errors.New("it has a question mark")
	}
	options := s.ParserOptions()
	options.Var = cmp.Or(variable, options.Var)
	statement, err := parser.ParseStatement(withoutAside(text), options)
	if err != nil {
		return statement, err
	}
	for _, remark := range statement.Remarks {
		usual := remark.Kind == parser.Direction && isUsual(remark.Limit, statement.Var)
		if !usual && remark.Kind != parser.Eventually {
			return statement, fmt.Errorf("“%s” may change what it says", shorten(remark.Text))
		}
	}
	if len(statement.Parts) == 0 {
		return statement, errNotUnderstood
	}
	statement.Remarks = nil
	return statement, nil
}

// isUsual reports whether an approach is that of the variable to infinity.
func isUsual(a *parser.Approach, variable string) bool {
	return (a.Var == "" || a.Var == variable) && (a.Point == nil || a.Point.Op() == expr.OpInfinity)
}

// readChain reads an answer that is one formula, or one chain of them.
func (s *Solver) readChain(text, variable string) (parser.Part, error) {
	statement, err := s.readAnswer(text, variable)
	if err != nil {
		return parser.Part{}, err
	}
	if len(statement.Parts) > 1 {
		return parser.Part{}, errors.New("it gives more than one result")
	}
	return statement.Parts[0], nil
}

// readFormula reads a cell that holds one formula and nothing else.
func (s *Solver) readFormula(text string) (*expr.Expr, error) {
	if n, ok := readNumber(text); ok && !n.continues {
		return expr.Number(n.value), nil
	}
	statement, err := s.readAnswer(text, "")
	if err != nil {
		return nil, err
	}
	parts := WithoutLabel(statement).Parts
	switch last := parts[0].Members[0]; {
	case len(parts) > 1 || len(parts[0].Links) > 0:
		return nil, errors.New("it is more than one formula")
	case last.Expr == nil:
		return nil, last.Err
	default:
		return last.Expr, nil
	}
}

var labelPattern = pattern.Lazy(`^(?:\\(?:text|mathrm)\{\pL+\}|\\?\pL+)(?:[_\p{No}\p{Lm}*{}\pL]*|_\{?\d\}?)(?:\((?:\pL|\d+)\))?$`)

// isLabel reports whether a member only names something, as L, T(n) and "gap" do, or is left out.
func isLabel(m parser.Member) bool {
	if m.Expr == nil {
		return m.Text == "" || labelPattern().MatchString(m.Text) && !slices.Contains([]string{"not", "no", "never"}, strings.ToLower(m.Text))
	}
	return m.Expr.Op() == expr.OpSymbol || m.Expr.Op() == expr.OpSequence
}

// WithoutLabel drops the name from "βₙ = 1/n".
func WithoutLabel(statement parser.Statement) parser.Statement {
	if len(statement.Parts) != 1 {
		return statement
	}
	part := statement.Parts[0]
	if len(part.Links) > 0 && isLabel(part.Members[0]) && part.Members[0].Limit == nil && !part.Links[0].Negated &&
		(part.Links[0].Sign == parser.Equals || part.Links[0].Sign == parser.Defines) {
		part.Members, part.Links = part.Members[1:], part.Links[1:]
		statement.Parts = []parser.Part{part}
	}
	return statement
}

// mapMembers returns a copy of a statement with each reading of each member changed.
func mapMembers(statement parser.Statement, change func(*expr.Expr) *expr.Expr) parser.Statement {
	statement.Parts = slices.Clone(statement.Parts)
	for i, part := range statement.Parts {
		members := slices.Clone(part.Members)
		for j, m := range members {
			if m.Expr == nil {
				continue
			}
			members[j].Expr, members[j].Notes, members[j].Binary = change(m.Expr), slices.Clone(m.Notes), nil
			for k, note := range m.Notes {
				if note.Other != nil {
					members[j].Notes[k].Other = change(note.Other)
				}
			}
		}
		statement.Parts[i].Members, statement.Parts[i].Links = members, slices.Clone(part.Links)
	}
	return statement
}

func renaming(from, to string) func(*expr.Expr) *expr.Expr {
	return func(e *expr.Expr) *expr.Expr { return op.With(e, from, expr.Symbol(to)) }
}

// stepsOf splits a statement at each "so".
func stepsOf(statement parser.Statement) (steps []parser.Statement) {
	for _, part := range statement.Parts {
		if len(steps) == 0 || part.Joint == parser.Implies {
			steps, part.Joint = append(steps, parser.Statement{Var: statement.Var}), parser.And
		}
		last := &steps[len(steps)-1]
		last.Parts = append(last.Parts, part)
	}
	return steps
}

// judgeSteps judges a derivation by its last step, if all the others fare alike.
func judgeSteps[T any](steps []T, judge func(int, T) Finding) (f Finding) {
	for i, step := range steps {
		next := judge(i, step)
		switch {
		case next.Status == Invalid:
			return next
		case i > 0 && next.Status != f.Status:
			return finding(Unclear, "the steps of the answer do not say the same")
		}
		f = next
	}
	return f
}
