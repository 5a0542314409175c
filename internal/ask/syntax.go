package ask

import (
	"cmp"
	"errors"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/ask/words"
	"github.com/ratecheck/ratecheck/parser"
)

// syntaxError turns the parser's error, if there is one, into an *InputError.
func syntaxError(err error, flag, text string) error {
	bad, ok := errors.AsType[*parser.Error](err)
	if !ok {
		return err
	}
	return badInputAt(flag, text, bad.Column, "%s", words.Join("; ", bad.Message, bad.Suggestion))
}

// readExpr parses a setting's formula, which must be all that its text says.
func readExpr(flag, text string, opts parser.Options) (*expr.Expr, []Note, error) {
	statement, err := readBare(flag, text, opts)
	if err != nil {
		return nil, nil, err
	}
	part := statement.Parts[0]
	m := part.Members[len(part.Links)]
	if len(statement.Parts) > 1 || len(part.Links) > 1 || len(part.Links) == 1 && !labelsSetting(flag, part) {
		return nil, nil, badInput(flag, text, "%s is more than one formula", quoted(text))
	}
	return m.Expr, notesOf(m.Notes), needValue(flag, text, m)
}

// labelsSetting reports whether a link only names the setting, as in "δ = 0.1" and "R − R̂ ≤ √n·β".
func labelsSetting(flag string, part parser.Part) bool {
	name, l := nameOf(part.Members[0]), part.Links[0]
	if own := map[string]string{deltaFlag: deltaName, rangeFlag: rangeName}[flag]; own != "" {
		return name == own && isNaming(l.Sign) && !l.Negated
	}
	bounds := slices.Contains([]parser.Sign{parser.Less, parser.LessOrEqual, parser.AtMostOrder}, l.Sign)
	return !l.Negated && (name != "" || flag == boundFlag || part.Members[0].Expr == nil) && (isNaming(l.Sign) || bounds && flag != sizeFlag)
}

// readBare parses a setting, which can use no remark.
func readBare(flag, text string, opts parser.Options) (parser.Statement, error) {
	statement, err := parser.ParseStatement(text, opts)
	if err == nil && len(statement.Remarks) > 0 {
		return statement, refuseRemark(flag, text, statement.Remarks[0])
	}
	return statement, syntaxError(err, flag, text)
}

func refuseRemark(flag, text string, remark parser.Remark) error {
	return badInputAt(flag, text, remark.Column, "%s cannot be used here", quoted(remark.Text))
}

// needValue refuses a member of a setting that is no formula.
func needValue(flag, text string, m parser.Member) error {
	switch {
	case m.Err != nil:
		return syntaxError(m.Err, flag, text)
	case m.Expr == nil || isInfinite(m.Expr) || m.Limit != nil:
		return badInput(flag, text, "%s is no formula with a finite value", quoted(cmp.Or(m.Text, text)))
	}
	return nil
}

func notesOf(notes []parser.Note) []Note {
	var all []Note
	for _, note := range notes {
		all = append(all, Note{Text: note.Text, Other: note.Other})
	}
	return all
}

func readName(flag, text string) (string, error) {
	name, err := parser.ParseName(text)
	return name, syntaxError(err, flag, text)
}

func (c *Checker) readCondition(flag, text string) (expr.Condition, error) {
	if c.macros != nil || c.logBase != nil {
		if statement, err := readBare(flag, text, c.ParserOptions()); err == nil {
			condition, err := statement.Condition()
			return condition, syntaxError(err, flag, text)
		}
	}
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
