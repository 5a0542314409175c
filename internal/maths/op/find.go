package op

import (
	"slices"

	"github.com/ratecheck/ratecheck/expr"
)

// Find returns the first node of e that matches, an outer one before its arguments, or nil.
func Find(e *expr.Expr, match func(*expr.Expr) bool) (found *expr.Expr) {
	if e.Any(func(node *expr.Expr) bool { found = node; return match(node) }) {
		return found
	}
	return nil
}

// Count returns how many nodes of e match.
func Count(e *expr.Expr, match func(*expr.Expr) bool) (count int) {
	e.Any(func(node *expr.Expr) bool {
		if match(node) {
			count++
		}
		return false
	})
	return count
}

// Size returns the number of nodes in e.
func Size(e *expr.Expr) int { return Count(e, func(*expr.Expr) bool { return true }) }

// Replaced returns e with value in place of each part that equals node.
func Replaced(e, node, value *expr.Expr) *expr.Expr {
	return e.Replace(func(part *expr.Expr) *expr.Expr {
		if part.Equal(node) {
			return value
		}
		return nil
	})
}

// Sequences returns the first member of each sequence in e that no recurrence defines.
func Sequences(e *expr.Expr) (found []*expr.Expr) {
	e.Any(func(node *expr.Expr) bool {
		if node.Op() == expr.OpSequence && e.Has(node.Name()) && !slices.ContainsFunc(found, func(s *expr.Expr) bool { return s.Name() == node.Name() }) {
			found = append(found, node)
		}
		return false
	})
	return found
}

// Indices returns the names that the sums and products in e run over.
func Indices(e *expr.Expr) (names []string) {
	e.Any(func(node *expr.Expr) bool {
		if IsRun(node) && !slices.Contains(names, node.Arg(1).Name()) {
			names = append(names, node.Arg(1).Name())
		}
		return false
	})
	return names
}

// AllNames returns, sorted, the free symbols of the trees and the names of their Sequences.
func AllNames(trees ...*expr.Expr) (names []string) {
	for _, e := range trees {
		names = append(names, e.Names()...)
		for _, sequence := range Sequences(e) {
			names = append(names, sequence.Name())
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Terms lists the terms of a sum as they were written, each with its sign.
func Terms(e *expr.Expr) []*expr.Expr { return appendTerms(nil, e, false) }

func appendTerms(terms []*expr.Expr, e *expr.Expr, negated bool) []*expr.Expr {
	switch {
	case IsSum(e):
		return appendTerms(appendTerms(terms, e.Arg(0), negated), e.Arg(1), negated != (e.Op() == expr.OpSub))
	case e.Op() == expr.OpNeg:
		return appendTerms(terms, e.Arg(0), !negated)
	case negated:
		e = expr.Neg(e)
	}
	return append(terms, e)
}

// LogDepth returns how many logarithms e takes of name, or −1 if e is anything else.
func LogDepth(e *expr.Expr, name string) (depth int) {
	for ; e.Op() == expr.OpLog; e = e.Arg(0) {
		depth++
	}
	if e.Op() != expr.OpSymbol || e.Name() != name {
		return -1
	}
	return depth
}
