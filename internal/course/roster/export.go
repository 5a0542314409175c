package roster

import (
	"errors"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/course/points"
	"github.com/ratecheck/ratecheck/internal/course/records"
	"github.com/ratecheck/ratecheck/internal/text/pattern"
)

// export is what the layout of a header says about its columns.
type export struct {
	columns []column
	// known are the fields that belong to a question, but hold no answer.
	known []int
	// ordered is set if the columns are the questions and nothing else, so that their order may count.
	ordered bool
	// slots is set if a number in a heading is a place in the quiz, whatever the question is called.
	slots bool
}

var (
	canvasHeading      = pattern.Lazy(`^\d+: ?(.*)$`)
	moodleGradeHeading = pattern.Lazy(`^\pL+\.? 1 /\d+[.,]\d+$`)
	timePattern        = pattern.Lazy(`\d\d?:\d\d|^\d{4}[-/.]\d\d?[-/.]\d\d?|^\d\d?[-/.]\d\d?[-/.]\d{4}`)
	scorePattern       = pattern.Lazy(`^[\d.,]+ / [\d.,]+$`)
)

func isTime(text string) bool { return timePattern().MatchString(text) }

// export recognises the system that wrote a header. Any other header has a column for each heading.
func (c candidate) export(x Index) (export, error) {
	if e := c.canvas(); len(e.columns) > 0 {
		return e, nil
	}
	if e, err := c.moodle(x); len(e.columns) > 0 || err != nil {
		return e, err
	}
	var e export
	var fields []int
	for field, heading := range c.headings {
		switch {
		case moodleGradeHeading().MatchString(heading):
			return e, errors.New("this is Moodle's report of grades, which holds no answers: download the report of responses")
		case heading == "":
		case x.find(heading) >= 0:
			fields = append(fields, field)
		case c.holds(field, isTime):
			e.ordered = e.ordered || !isTime(heading) && c.Filled() > 2 // a form stamps each response
		case c.identities[field] == noIdentity && !isBookkeeping(heading) && !c.holds(field, scorePattern().MatchString):
			fields = append(fields, field)
		}
	}
	var scored []int
	if scored, e.known = c.companions(fields); len(scored) > 0 {
		fields = scored
	}
	for _, field := range fields {
		e.columns = append(e.columns, column{field: field, wording: c.headings[field], expected: -1})
	}
	return e, nil
}

// canvas reads the student analysis of a quiz. Each question has a column "4711: wording" and then
// one of scores, which is headed by the points possible.
func (c candidate) canvas() export {
	e := export{ordered: true}
	for field := 0; field+1 < c.Width(); field++ {
		parts, next := canvasHeading().FindStringSubmatch(c.headings[field]), c.headings[field+1]
		if worth, isNumber := points.PlainDecimal(strings.Replace(next, ",", ".", 1)); parts != nil && isNumber {
			e.known = append(e.known, field+1)
			// A block of text has such columns too, but neither points nor answers.
			if !worth.IsZero() || c.holds(field, func(string) bool { return true }) {
				e.columns = append(e.columns, column{field: field, wording: parts[1], expected: -1})
			}
		}
	}
	return e
}

// companions finds the questions of a quiz in a form by the columns that repeat their wording:
// "Points - wording" in Microsoft Forms, and "wording [Score]" in Google Forms, in any language.
func (c candidate) companions(fields []int) (questions, others []int) {
	headings := map[string]int{}
	for field, heading := range c.headings {
		original := -1
		for _, dash := range []string{" - ", " – ", ": "} {
			if _, wording, found := strings.Cut(heading, dash); found && headings[wording] > 0 {
				original = headings[wording] - 1
			}
		}
		if at := strings.LastIndex(heading, " ["); at > 0 && strings.HasSuffix(heading, "]") && headings[heading[:at]] > 0 {
			original = headings[heading[:at]] - 1
		}
		if original < 0 {
			headings[heading] = field + 1
			continue
		}
		if others = append(others, field); slices.Contains(fields, original) && !slices.Contains(questions, original) {
			questions = append(questions, original)
		}
	}
	// A remark on one question alone, in a table that a person made, says nothing about the others.
	if len(others) < 2*len(questions) || len(questions) > 0 && slices.ContainsFunc(fields, func(field int) bool {
		return field > questions[0] && !slices.Contains(questions, field) && !slices.Contains(others, field)
	}) {
		return slices.DeleteFunc(slices.Clone(fields), func(field int) bool { return slices.Contains(others, field) }), others
	}
	return questions, others
}

// isBookkeeping recognises the headings that a form adds.
func isBookkeeping(heading string) bool {
	return slices.Contains([]string{"timestamp", "score", "totalscore", "totalpoints", "points", "quizfeedback", "lastmodifiedtime", "gradepostedtime", "language",
		"starttime", "completiontime", "submitted", "attempt", "status", "duration",
		"zeitstempel", "punktzahl", "gesamtpunktzahl", "zeitpunktderletztenänderung", "puntuación", "pontuação", "punteggio"}, records.HeadingKey(heading))
}
