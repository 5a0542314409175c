package ask

import (
	"cmp"
	"errors"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/parser"
)

// syntaxError turns the parser's error, if there is one, into an *InputError.
func syntaxError(err error, flag, text string) error {
	bad, ok := errors.AsType[*parser.Error](err)
	if !ok {
		return err
	}
	message := bad.Message
	if bad.Suggestion != "" {
		message += "; " + bad.Suggestion
	}
	return &InputError{Flag: flag, Text: text, Column: bad.Column, Message: message}
}

// readExpr parses text in the given variable, or in n if that is empty.
func readExpr(flag, text, variable string) (*expr.Expr, []Note, error) {
	reading, err := parser.ParseIn(text, cmp.Or(variable, sizeName))
	var notes []Note
	for _, note := range reading.Notes {
		notes = append(notes, Note{Text: note.Text, Other: note.Other})
	}
	return reading.Expr, notes, syntaxError(err, flag, text)
}

func readName(flag, text string) (string, error) {
	name, err := parser.ParseName(text)
	return name, syntaxError(err, flag, text)
}

func readCondition(flag, text string) (expr.Condition, error) {
	condition, err := parser.ParseCondition(text)
	return condition, syntaxError(err, flag, text)
}

// formula parses one of the catalogue's own formulas, all of which a test reads.
func formula(text string) *expr.Expr {
	reading, err := parser.Parse(text)
	if err != nil {
		panic(err)
	}
	return reading.Expr
}
