package cli

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/show/render"
)

// successRate is the share of all students who are right, rounded to places.
func successRate(q answerkey.Question, places int32) decimal.Decimal {
	students := q.Right + q.Wrong + q.Blank + q.Review
	return decimal.NewFromInt(int64(q.Right)).DivRound(decimal.NewFromInt(int64(students)), places)
}

func percentRight(q answerkey.Question) string { return successRate(q, 2).Shift(2).String() + "%" }

// earned returns the points for a mark, or unscored if a person must decide.
func earned(q answerkey.Question, mark answerkey.Mark, unscored string) string {
	switch {
	case mark.NeedsReview():
		return unscored
	case mark.Status == answerkey.OK:
		return q.Points.String()
	}
	return "0"
}

func gradesAsText(grades *answerkey.Grades) string {
	students := [][]string{{"student", "points of " + grades.Points.String(), ""}}
	for _, s := range grades.Students {
		pending := ""
		if s.Pending.IsPositive() {
			pending = "+ up to " + s.Pending.String() + " to mark by hand"
		}
		students = append(students, []string{excerpt(s.Name), s.Points.String(), pending})
	}
	questions := [][]string{{"question", "points", "right", "wrong", "blank", "to mark", "success", ""}}
	for _, q := range grades.Questions {
		questions = append(questions, []string{excerpt(q.ID), q.Points.String(),
			strconv.Itoa(q.Right), strconv.Itoa(q.Wrong), strconv.Itoa(q.Blank), strconv.Itoa(q.Review), percentRight(q), ""})
	}
	return aligned(students) + "\n" + aligned(questions)
}

// aligned lays out rows whose first and last cells are text, with numbers between them.
func aligned(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			row[i] = render.Printable(cell)
			widths[i] = max(widths[i], uniseg.StringWidth(row[i]))
		}
	}
	var b strings.Builder
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			if row[i] = padding + cell; i == 0 {
				row[i] = cell + padding
			}
		}
		b.WriteString(strings.TrimRight(strings.Join(row, "  "), " ") + "\n")
	}
	return b.String()
}

// reviewList is what the lecturer must still look at.
func reviewList(path string, grades *answerkey.Grades) string {
	var b strings.Builder
	seen := map[string]bool{}
	for _, s := range grades.Students {
		if seen[s.Name] {
			fmt.Fprintf(&b, "%s: %s appears more than once\n", place(path, s.Sheet, s.Line), render.Printable(excerpt(s.Name)))
		}
		seen[s.Name] = true
		for i, mark := range s.Marks {
			if mark.NeedsReview() {
				what := fmt.Sprintf("%s, %s: %s", excerpt(s.Name), excerpt(grades.Questions[i].ID), excerpt(mark.Answer))
				fmt.Fprintf(&b, "%s: mark by hand: %s\n    %s\n", place(path, s.Sheet, s.Line), render.Printable(what), render.Printable(mark.Reason))
			}
		}
	}
	if len(grades.Ignored) > 0 {
		b.WriteString(render.Printable(path+": columns that are not in the key: "+excerpt(strings.Join(grades.Ignored, ", "))) + "\n")
	}
	if b.Len() == 0 {
		return ""
	}
	return "\n" + b.String()
}

func gradesAsCSV(grades *answerkey.Grades) string {
	header, success := []string{"student"}, []string{"success rate"}
	for _, q := range grades.Questions {
		header, success = append(header, inert(q.ID)), append(success, percentRight(q))
	}
	rows := [][]string{append(header, "points", "pending")}
	for _, s := range grades.Students {
		row := []string{inert(s.Name)}
		for i, mark := range s.Marks {
			row = append(row, earned(grades.Questions[i], mark, "review"))
		}
		rows = append(rows, append(row, s.Points.String(), s.Pending.String()))
	}
	var b strings.Builder
	_ = csv.NewWriter(&b).WriteAll(append(rows, append(success, "", ""))) // a Builder never fails
	return b.String()
}

// inert keeps text from becoming a formula, also in a spreadsheet that splits it at semicolons.
func inert(text string) string {
	pieces := strings.Split(render.Printable(text), ";")
	for i, piece := range pieces {
		if start := strings.TrimLeft(piece, ` "`); start != "" && strings.ContainsRune("=+-@＝＋－＠", []rune(start)[0]) {
			pieces[i] = "'" + piece
		}
	}
	return strings.Join(pieces, ";")
}

type studentRecord struct {
	Student string       `json:"student"`
	File    string       `json:"file"`
	Sheet   string       `json:"sheet,omitempty"`
	Line    int          `json:"line,string"`
	Points  string       `json:"points"`
	Pending string       `json:"pending"`
	OutOf   string       `json:"out_of"`
	Answers []markRecord `json:"answers"`
}

type markRecord struct {
	ID     string           `json:"id"`
	Answer string           `json:"answer"`
	Status answerkey.Status `json:"status"`
	Points string           `json:"points,omitempty"`
	Review bool             `json:"review,omitempty"`
	Reason string           `json:"reason,omitempty"`
}

type questionRecord struct {
	Question    string `json:"question"`
	Points      string `json:"points"`
	Right       int    `json:"right,string"`
	Wrong       int    `json:"wrong,string"`
	Blank       int    `json:"blank,string"`
	Review      int    `json:"review,string"`
	SuccessRate string `json:"success_rate"`
}

func gradeRecords(path string, grades *answerkey.Grades) []any {
	var records []any
	for _, s := range grades.Students {
		record := studentRecord{s.Name, path, s.Sheet, s.Line, s.Points.String(), s.Pending.String(), grades.Points.String(), nil}
		for i, mark := range s.Marks {
			q := grades.Questions[i]
			record.Answers = append(record.Answers, markRecord{q.ID, mark.Answer, mark.Status, earned(q, mark, ""), mark.NeedsReview(), mark.Reason})
		}
		records = append(records, record)
	}
	for _, q := range grades.Questions {
		records = append(records, questionRecord{q.ID, q.Points.String(), q.Right, q.Wrong, q.Blank, q.Review, successRate(q, 4).String()})
	}
	return records
}
