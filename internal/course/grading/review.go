package grading

import (
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/course/records"
	"github.com/ratecheck/ratecheck/internal/files/table"
)

// Doubt is one distinct answer that is left to a person.
type Doubt struct {
	Question       answerkey.Question
	Answer, Reason string
	// Students gave it. If Personal is set the doubt is about the one student's row, and the same
	// words from others are marked already.
	Students []answerkey.Student
	Personal bool
}

// Doubts lists the doubtful answers by question, each once.
func Doubts(grades *answerkey.Grades) []Doubt {
	var doubts []Doubt
	for i, q := range grades.Questions {
		settled, places := map[string]bool{}, map[string]int{}
		for _, s := range grades.Students {
			if mark := s.Marks[i]; !mark.NeedsReview() && !mark.ByHand {
				settled[mark.Answer] = true
			}
		}
		for _, s := range grades.Students {
			mark := s.Marks[i]
			if !mark.NeedsReview() {
				continue
			}
			personal, key := settled[mark.Answer] || mark.Answer == "", answerKey(mark.Answer)
			if _, seen := places[key]; !seen || personal {
				places[key] = len(doubts)
				doubts = append(doubts, Doubt{Question: q, Answer: mark.Answer, Reason: mark.Reason, Personal: personal})
			}
			doubts[places[key]].Students = append(doubts[places[key]].Students, s)
		}
	}
	return doubts
}

// answerKey is what stays of an answer after a trip through the review file and a spreadsheet.
func answerKey(answer string) string {
	text := strings.ReplaceAll(table.Plain(records.Inert(answer)), "'", "")
	return strings.Join(strings.Fields(table.Plain(text)), " ")
}

// Review writes the doubts as CSV, with a blank column for their points. The byte-order mark makes
// Excel read it as UTF-8.
func Review(doubts []Doubt) string {
	rows := [][]string{{"question", "answer", "points", "out of", "given by", "reason", "student"}}
	for _, d := range doubts {
		student := ""
		if d.Personal {
			student = asText(d.Students[0].Name)
		}
		rows = append(rows, []string{records.Inert(d.Question.ID), asText(d.Answer), "", d.Question.Points.String(),
			strconv.Itoa(len(d.Students)), records.Inert(d.Reason), student})
	}
	return "\ufeff" + records.CSV(rows)
}

// asText also keeps a spreadsheet from turning 1/2 into a date, 0.50 into 0.5 or true into WAHR.
func asText(text string) string {
	text = records.Inert(text)
	if text != "" && strings.ContainsAny(text[:1], "0123456789.,(#$") || strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return "'" + text
	}
	return text
}
