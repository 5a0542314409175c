package exam

import (
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/expr"
	"github.com/ratecheck/ratecheck/internal/course/keyfile"
	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/parser"
)

// drawnQuestion is a row of a task file with its drawn names put in.
type drawnQuestion struct {
	row
	// rate is nil unless the question is about one formula.
	rate *expr.Expr
	// cells are the filled ones, by their headings.
	cells map[string]cell
	// uses are the drawn names that any cell holds, and notes tell of second readings.
	uses, notes []string
}

// cell is a cell as the sheet shows it, with the drawn names that went into it.
type cell struct {
	text Text
	uses []string
}

// substitute writes each cell out in full, so that the key needs neither macros nor a base for its logarithms.
func (d *ownDrafter) substitute(r taskRow) drawnQuestion {
	q := drawnQuestion{row: r.row, cells: map[string]cell{}}
	q.Classes, q.Commas = "", question.SeparatingCommas
	put := func(heading keyfile.Column, text *string) {
		if *text == "" || d.err != nil {
			return
		}
		if err := d.put(&q, heading, text, r.Commas); err != nil {
			d.failed(fmt.Errorf("the %s cell: %w", heading, err))
		}
	}
	if q.Against != "" {
		put(keyfile.F, &q.Rate)
		put(keyfile.G, &q.Against)
	} else {
		put(keyfile.Rate, &q.Rate)
	}
	if q.Kind == question.Claim {
		q.cells["claim"] = q.cells["rate"]
	}
	put(keyfile.N, &q.N)
	put(keyfile.Gap, &q.Target)
	put(keyfile.Delta, &q.Delta)
	put(keyfile.M, &q.M)
	return q
}

func (d *ownDrafter) put(q *drawnQuestion, heading keyfile.Column, text *string, commas question.Commas) error {
	statement, err := readCell(*text, commas, d.options)
	if err != nil {
		return err
	}
	if q.Kind != question.Claim {
		statement = question.WithoutLabel(statement)
	}
	var c cell
	for _, part := range statement.Parts {
		for i, member := range part.Members {
			if member.Expr == nil {
				return member.Err
			}
			for _, name := range member.Expr.Names() {
				if d.drawn[name] != nil {
					c.uses = append(c.uses, name)
				}
			}
			for _, note := range member.Notes {
				if note.Other != nil {
					q.notes = append(q.notes, note.Text)
				}
			}
			if filled := member.Expr.Substitute(d.drawn); !filled.Equal(member.Expr) {
				part.Members[i].Expr = workedOut(filled)
			}
			if heading == keyfile.Rate {
				q.rate = part.Members[i].Expr
			}
		}
	}
	*text, c.text = question.WriteStatement(statement), statementText(statement)
	q.cells[heading.String()], q.uses = c, append(q.uses, c.uses...)
	return nil
}

// readCell reads a text whose commas must have one reading.
func readCell(text string, commas question.Commas, options parser.Options) (parser.Statement, error) {
	settled, err := commas.Settle(text)
	if err != nil {
		return parser.Statement{}, fmt.Errorf("it %w", err)
	}
	return parser.ParseStatement(settled, options)
}

// workedOut tidies what drawn values leave, such as 1·n, n^1 and 1000·4.
func workedOut(e *expr.Expr) *expr.Expr {
	return e.Replace(func(node *expr.Expr) *expr.Expr {
		product := node.Op() == expr.OpMul
		if !product && node.Op() != expr.OpPow {
			return nil
		}
		left, right := workedOut(node.Arg(0)), workedOut(node.Arg(1))
		switch {
		case right.Equal(expr.Int(1)):
			return left
		case product && left.Equal(expr.Int(1)):
			return right
		case product && left.Op() == expr.OpNumber && right.Op() == expr.OpNumber:
			return expr.Number(left.Decimal().Mul(right.Decimal()))
		}
		return expr.New(node.Op(), left, right)
	})
}

func statementText(statement parser.Statement) (text Text) {
	question.WalkStatement(statement, func(words string) {
		text = append(text, piece{unicode: words})
	}, func(part parser.Part) {
		text = append(text, piece{question.Unicode.Part(part), question.LaTeX.Part(part)})
	})
	return slices.Clip(text)
}
