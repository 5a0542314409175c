package question

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/eval"
	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/parser"
	"github.com/ratecheck/ratecheck/stability"
)

// readings parses a formula. The first reading is the one that the notation prescribes.
func readings(text string) ([]*expr.Expr, error) {
	reading, err := parser.Parse(text)
	if err != nil {
		return nil, err
	}
	all := []*expr.Expr{reading.Expr}
	for _, note := range reading.Notes {
		if note.Other != nil {
			all = append(all, note.Other)
		}
	}
	return all, nil
}

func parse(text string) (*expr.Expr, error) {
	all, err := readings(text)
	if err != nil {
		return nil, err
	}
	return all[0], nil
}

// judgeFormula judges each reading of an answer, which may hold only the given names. Any other
// name is more likely a word or a slip of the pen than a claim.
func judgeFormula(text string, names []string, judge func(*expr.Expr) Finding) Finding {
	// The parser would keep only the last member of "2 < 3", and drop a remark with a relation in it.
	if _, _, isStatement := cutRelation(text); isStatement && !containsAny(text, "∑", "Σ", "sum") {
		return unreadable(text, errors.New("write the result alone"))
	}
	all, err := readings(text)
	if err != nil {
		return unreadable(text, err)
	}
	if stranger := firstStranger(all[0].Names(), names); stranger != nil {
		return unreadable(text, stranger)
	}
	first := judge(all[0])
	for _, other := range all[1:] {
		if second := judge(other); second.Status != first.Status && second.Status != Invalid {
			return finding(Unclear, "the answer may mean %s or %s, and that matters; add brackets", all[0].Unicode(), other.Unicode())
		}
	}
	return first
}

func firstStranger(names, known []string) error {
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s has no place in it", expr.Symbol(name).Unicode())
		}
	}
	return nil
}

func unreadable(answer string, cause error) Finding {
	return finding(Invalid, "cannot read the answer “%s”: %v", shorten(answer), cause)
}

func shorten(text string) string {
	if runes := []rune(text); len(runes) > 60 {
		return string(runes[:59]) + "…"
	}
	return text
}

// inCell says which part of a question an error of the checker is about, by the name of its
// column and not of its flag.
func inCell(q Question, err error) error {
	switch input, ok := errors.AsType[*stability.InputError](err); {
	case ok && input.Flag != "" && input.Text != "":
		return fmt.Errorf("%s “%s”: %s", strings.TrimLeft(input.Flag, "-"), shorten(input.Text), input.Message)
	case ok && input.Flag != "":
		return errors.New(input.Message)
	case ok && input.Column > 0 && input.Text == q.Rate:
		return fmt.Errorf("cannot read the rate at character %d: %s", input.Column, input.Message)
	}
	return err
}

func isUnproved(err error) bool {
	_, undecided := errors.AsType[*stability.UndecidedError](err)
	_, unproved := errors.AsType[*eval.UnprovedError](err)
	_, pastLimit := errors.AsType[*eval.LimitError](err)
	return undecided || unproved || pastLimit
}

// namesOf lists the parameters and unknown sequences of some expressions.
func namesOf(expressions ...*expr.Expr) []string {
	var names []string
	for _, e := range expressions {
		names = append(names, e.Names()...)
		e.Any(func(node *expr.Expr) bool {
			if node.Op() == expr.OpSequence {
				names = append(names, node.Name())
			}
			return false
		})
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func hasClass(e *expr.Expr) bool {
	return e.Any(func(node *expr.Expr) bool { return node.Op().IsClass() })
}
