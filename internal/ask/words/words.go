// Package words builds the small pieces of English that answers are made of.
package words

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/maths/op"
	"github.com/ratecheck/ratecheck/parser"
)

// Name writes a name as a person would: η for eta.
func Name(name string) string { return expr.Symbol(name).Unicode() }

// Names returns "a", "a and b" or "a, b and c".
func Names(names []string) string {
	shown := make([]string, len(names))
	for i, name := range names {
		shown[i] = Name(name)
	}
	return List(shown)
}

// List joins items as Names does.
func List(items []string) string {
	last := len(items) - 1
	if last < 1 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// Agree picks the wording that suits the number of names.
func Agree(names []string, one, many string) string {
	if len(names) == 1 {
		return one
	}
	return many
}

// Equation writes "left = right".
func Equation(left, right *expr.Expr) string { return left.Unicode() + " = " + right.Unicode() }

// Sentence ends a clause with a full stop.
func Sentence(text string) string { return strings.TrimSuffix(text, ".") + "." }

// Clause turns a sentence into the form that notes have.
func Clause(text string) string {
	return strings.ToLower(text[:1]) + strings.TrimSuffix(text[1:], ".")
}

// WithoutSign takes the minus sign off the front of a product, if it has one.
func WithoutSign(e *expr.Expr) (*expr.Expr, bool) {
	switch e.Op() {
	case expr.OpNeg:
		if !op.IsSum(e.Arg(0)) {
			return e.Arg(0), true
		}
	case expr.OpMul, expr.OpDiv:
		if left, negative := WithoutSign(e.Arg(0)); negative {
			return expr.New(e.Op(), left, e.Arg(1)), true
		}
	}
	return e, false
}

// ByName writes T(n) for a recurrence.
func ByName(e *expr.Expr) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		if node.Op() == expr.OpRecurrence {
			return expr.Sequence(node.Recurrence().Name(), node.Recurrence().At)
		}
		return nil
	})
}

// Join puts a separator between the clauses that are not empty.
func Join(separator string, clauses ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(clauses), func(clause string) bool { return clause == "" }), separator)
}

// Plus adds a term to a sum, which is nil at first, with a − b for a + (−b).
func Plus(sum, term *expr.Expr) *expr.Expr {
	if sum == nil {
		return term
	}
	if size, negative := WithoutSign(term); negative {
		return expr.Sub(sum, size)
	}
	return expr.Add(sum, term)
}

// Unknown writes an unknown sequence by its bare name, or as eₙ if that would not read back as a name.
func Unknown(name, variable string) *expr.Expr {
	if _, err := parser.ParseName(name); err != nil {
		return expr.Sequence(name, expr.Symbol(variable))
	}
	return expr.Symbol(name)
}
