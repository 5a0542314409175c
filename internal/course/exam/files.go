package exam

import (
	"fmt"
	"slices"

	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/course/records"
)

// File is one file of an exam.
type File struct{ Name, Content string }

// Files returns the sheet and the solutions in Markdown and LaTeX, the Moodle quiz and the key.
func (e *Exam) Files() []File {
	return []File{
		{"sheet.md", e.markdown(false)}, {"solutions.md", e.markdown(true)},
		{"sheet.tex", e.latex(false)}, {"solutions.tex", e.latex(true)},
		{"moodle.xml", e.moodle()}, {"key.csv", e.key()},
	}
}

// key writes its formulas in ASCII, which every spreadsheet opens alike.
func (e *Exam) key() string {
	const alwaysWritten = 9
	rows := [][]string{{"id", "ask", "rate", "answer", "n", "delta", "M", "points", "note", "f", "g", "claim", "gap", "bound", "digits", "tolerance"}}
	for _, p := range e.parts() {
		r := p.row
		rate, f, claim := r.Rate, "", ""
		if r.Against != "" {
			rate, f = f, rate
		} else if r.Kind == question.Claim {
			rate, claim = claim, rate
		}
		cells := []string{p.id, string(r.Kind), rate, p.keyAnswer(), r.N, r.Delta, r.M, r.points, r.topic, f, r.Against, claim, r.Target, r.Bound, r.Digits, r.Tolerance}
		for i, cell := range cells {
			if cells[i] = records.InertFormula(cell); cells[i] == cell && cell != p.number {
				cells[i] = records.Inert(cell)
			}
		}
		rows = append(rows, cells)
	}
	for column := len(rows[0]) - 1; column >= alwaysWritten; column-- {
		if !slices.ContainsFunc(rows[1:], func(cells []string) bool { return cells[column] != "" }) {
			for i := range rows {
				rows[i] = slices.Delete(rows[i], column, column+1)
			}
		}
	}
	return records.CSV(rows)
}

// origin stands on the solutions only: whoever knows the seed can draw them.
func (e *Exam) origin() string { return fmt.Sprintf("Solutions (seed %d)", e.seed) }

// mark is the letter of a part as the sheet shows it; nothing for a task that is all one part.
func (p Part) mark() string {
	if p.letter == "" {
		return ""
	}
	return "(" + p.letter + ")"
}
