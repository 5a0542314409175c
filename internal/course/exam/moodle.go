package exam

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/internal/course/question"
)

// The elements are those that Moodle's importer, question/format/xml/format.php, reads.
type moodleQuiz struct {
	XMLName   xml.Name         `xml:"quiz"`
	Questions []moodleQuestion `xml:"question"`
}

type moodleQuestion struct {
	Type      string         `xml:"type,attr"`
	Category  *moodleText    `xml:"category"`
	Name      *moodleText    `xml:"name"`
	Text      *moodleText    `xml:"questiontext"`
	Feedback  *moodleText    `xml:"generalfeedback"`
	Grade     string         `xml:"defaultgrade,omitempty"`
	Single    string         `xml:"single,omitempty"`
	Shuffle   string         `xml:"shuffleanswers,omitempty"`
	Numbering string         `xml:"answernumbering,omitempty"`
	Answers   []moodleAnswer `xml:"answer"`
}

type moodleText struct {
	Format string `xml:"format,attr,omitempty"`
	Text   string `xml:"text"`
}

type moodleAnswer struct {
	Fraction int `xml:"fraction,attr"`
	moodleText
	Tolerance string `xml:"tolerance,omitempty"`
}

func paragraphs(texts ...Text) *moodleText {
	var b strings.Builder
	for _, text := range texts {
		b.WriteString("<p>" + text.html() + "</p>")
	}
	return &moodleText{Format: "html", Text: b.String()}
}

func (e *Exam) moodle() string {
	quiz := moodleQuiz{Questions: []moodleQuestion{
		{Type: "category", Category: &moodleText{Text: "$course$/top/" + e.title()}},
	}}
	for _, t := range e.tasks {
		for _, p := range t.parts {
			// Each question states the bound, since a quiz may show any one of them alone.
			q := moodleQuestion{
				Name:     &moodleText{Text: fmt.Sprintf("%s %s", p.id, t.title)},
				Text:     paragraphs(e.Preamble(), p.Intro, p.Prompt),
				Feedback: paragraphs(p.Working),
				Grade:    p.row.points,
			}
			if p.number != "" {
				p.asNumerical(&q)
			} else {
				p.asMultipleChoice(&q)
			}
			quiz.Questions = append(quiz.Questions, q)
		}
	}
	data, _ := xml.MarshalIndent(quiz, "", "  ") // these types always encode
	return xml.Header + string(data) + "\n"
}

// asNumerical accepts whatever rounds to the answer.
func (p Part) asNumerical(q *moodleQuestion) {
	tolerance := decimal.Zero
	if !p.exact {
		tolerance = decimal.New(5, decimal.RequireFromString(p.number).Exponent()-1)
	}
	q.Type = "numerical"
	q.Answers = []moodleAnswer{{Fraction: 100, moodleText: moodleText{Text: p.number}, Tolerance: tolerance.String()}}
}

func (p Part) asMultipleChoice(q *moodleQuestion) {
	q.Type, q.Single, q.Shuffle, q.Numbering = "multichoice", "true", "true", "none"
	q.Answers = []moodleAnswer{{Fraction: 100, moodleText: *paragraphs(p.Answer)}}
	for _, choice := range p.choices {
		q.Answers = append(q.Answers, moodleAnswer{moodleText: *paragraphs(choice)})
	}
	// The order must not give the answer away, even where a quiz turns shuffling off.
	slices.SortFunc(q.Answers, func(a, b moodleAnswer) int { return strings.Compare(b.Text, a.Text) })
	if p.row.Kind == question.Vanishes {
		q.Shuffle = "false"
	}
}
