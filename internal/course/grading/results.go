// Package grading takes grades to a lecturer and back: the table of results, the review file of
// doubtful answers, and the marks that are entered there.
package grading

import (
	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/course/records"
)

// SuccessRate is the share of all students who are right, rounded to places.
func SuccessRate(q answerkey.Question, places int32) decimal.Decimal {
	students := q.Right + q.Wrong + q.Blank + q.Review
	return decimal.NewFromInt(int64(q.Right)).DivRound(decimal.NewFromInt(int64(students)), places)
}

// PercentRight writes the success rate for people.
func PercentRight(q answerkey.Question) string { return SuccessRate(q, 2).Shift(2).String() + "%" }

// Results writes each student's points as CSV. The columns that say who a student is come last.
func Results(grades *answerkey.Grades) string {
	header, success := []string{"student"}, []string{"success rate"}
	for _, q := range grades.Questions {
		header, success = append(header, records.Inert(q.ID)), append(success, PercentRight(q))
	}
	header = append(header, "points", "pending")
	identifiers := grades.Identifiers
	if len(identifiers) == 1 {
		identifiers = nil // the first column says it
	}
	for _, heading := range identifiers {
		header = append(header, records.Inert(heading))
	}
	rows, repeats := [][]string{header}, false
	for _, s := range grades.Students {
		row := []string{records.Inert(s.Name)}
		for _, mark := range s.Marks {
			if mark.NeedsReview() {
				row = append(row, "review")
			} else {
				row = append(row, mark.Points.String())
			}
		}
		row = append(row, s.Points.String(), s.Pending.String())
		for i := range identifiers {
			row = append(row, records.Inert(s.Identity[i]))
		}
		if s.Repeated {
			row, repeats = append(row, "yes"), true
		}
		rows = append(rows, row)
	}
	if rows = append(rows, success); repeats {
		rows[0] = append(header, "repeated")
	}
	for i, row := range rows {
		rows[i] = append(row, make([]string, len(rows[0])-len(row))...)
	}
	return records.CSV(rows)
}
