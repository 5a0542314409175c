package ask

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/expr"
)

// Input is what a question is about: a text that has been read, and no more.
type Input struct {
	// Text is what the user wrote, for messages.
	Text string
	Expr *expr.Expr
	// Notes tell how it was read. Each second reading among them is answered too.
	Notes []Note
	// algorithm is nil for a typed expression.
	algorithm *algorithm
}

// Tree makes an input of a tree, which has just one reading.
func Tree(e *expr.Expr) Input { return Input{Text: e.String(), Expr: e} }

// Read parses text, or takes the algorithm's rate if there is no text.
func (c *Checker) Read(text string) (Input, error) {
	if a := c.algorithm; a != nil && isBlank(text) {
		return Input{Text: a.Name, Expr: rename(a.Rate, sizeName, c.size()), algorithm: a}, nil
	}
	return c.inVariable(func(variable string) (Input, error) {
		parsed, notes, err := readExpr("", text, variable)
		return Input{Text: text, Expr: parsed, Notes: notes}, err
	})
}

// inVariable reads an input again if N or m turns out to be the variable, since T(m) is then a
// sequence and no product.
func (c *Checker) inVariable(read func(variable string) (Input, error)) (Input, error) {
	src, err := read(c.variable)
	if err != nil || c.variable != "" || src.Expr.Has(sizeName) {
		return src, err
	}
	if q, err := c.interpret(src, c.values); err == nil && q.Var != sizeName {
		return read(q.Var)
	}
	return src, nil
}

// ReadPair reads the two sides of a comparison. If g is empty, f holds both, as "F ; G".
func (c *Checker) ReadPair(f, g string) (Input, error) {
	text := f + " ; " + g
	if isBlank(g) {
		// In LaTeX, \; is a space.
		at := strings.Index(strings.ReplaceAll(f, `\;`, "  "), ";")
		if at < 0 || isBlank(f[:at]) || isBlank(f[at+1:]) {
			return Input{}, badInput("", f, "give two expressions to compare, as in: log n/n ; 1/√n")
		}
		text, f, g = f, strings.TrimSpace(f[:at]), strings.TrimSpace(f[at+1:])
	}
	return c.inVariable(func(variable string) (Input, error) {
		top, topNotes, topErr := readExpr("", f, variable)
		bottom, bottomNotes, bottomErr := readExpr("", g, variable)
		pair := Pair(Input{Expr: top, Notes: topNotes}, Input{Expr: bottom, Notes: bottomNotes})
		pair.Text = text
		return pair, cmp.Or(topErr, bottomErr)
	})
}

// Pair makes one input of the two sides of a comparison: their quotient.
func Pair(f, g Input) Input {
	notes := slices.Concat(f.Notes, g.Notes)
	for i, note := range notes {
		switch {
		case note.Other == nil:
		case i < len(f.Notes):
			notes[i].whole = expr.Div(note.Other, g.Expr)
		default:
			notes[i].whole = expr.Div(f.Expr, note.Other)
		}
	}
	return Input{Text: f.Text + " ; " + g.Text, Expr: expr.Div(f.Expr, g.Expr), Notes: notes}
}
