package exam

import (
	"encoding/xml"
	"fmt"
	"html"
	"strings"

	"github.com/shopspring/decimal"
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
		if text != nil {
			b.WriteString("<p>" + text.html() + "</p>")
		}
	}
	return &moodleText{Format: "html", Text: b.String()}
}

func (e *Exam) moodle() string {
	// In a category's path a slash of the name is doubled.
	category := strings.ReplaceAll(fmt.Sprintf("%s (seed %d)", html.EscapeString(e.title()), e.seed), "/", "//")
	quiz := moodleQuiz{Questions: []moodleQuestion{{Type: "category", Category: &moodleText{Text: "$course$/top/" + category}}}}
	order := streamOf(^e.seed, e.variant)
	for _, t := range e.tasks {
		for _, p := range t.parts {
			// The id lets grading find a question in an export, wherever it stood in the quiz.
			texts := []Text{prose("Question " + p.id + "."), nil, p.Intro, p.Prompt}
			if !e.own || p.row.usesBound() {
				texts[1] = e.Preamble() // a quiz may show any one question alone
			}
			q := moodleQuestion{
				Name:     &moodleText{Text: html.EscapeString(strings.TrimSpace(p.id + " " + t.title))},
				Text:     paragraphs(texts...),
				Feedback: paragraphs(p.Working),
				Grade:    p.worth().Decimal().String(),
			}
			switch {
			case p.number != "":
				p.asNumerical(&q)
			case len(p.choices) > 0:
				p.asMultipleChoice(&q, order)
			default:
				q.Type, q.Answers = "shortanswer", []moodleAnswer{{Fraction: 100, moodleText: moodleText{Text: strings.ReplaceAll(p.answer, "*", `\*`)}}}
			}
			quiz.Questions = append(quiz.Questions, q)
		}
	}
	data, _ := xml.MarshalIndent(quiz, "", "  ") // these types always encode
	return xml.Header + string(data) + "\n"
}

// asNumerical accepts the numbers that grading does.
func (p Part) asNumerical(q *moodleQuestion) {
	const morePlaces = 8
	low, high := p.accepted[0], p.accepted[1]
	radius, number := high.Sub(low).Mul(decimal.New(5, -1)), decimal.RequireFromString(p.number)
	answer, places := p.number, morePlaces-number.Exponent()
	if centre := low.Add(radius).Round(places); !centre.Equal(number) {
		answer = centre.String() // a tolerance is taken from the true value
	}
	q.Type = "numerical"
	q.Answers = []moodleAnswer{{Fraction: 100, moodleText: moodleText{Text: answer}, Tolerance: radius.Round(places).String()}}
}

// asMultipleChoice shuffles the choices in the file too, for a quiz that turns shuffling off.
func (p Part) asMultipleChoice(q *moodleQuestion, order *random) {
	q.Type, q.Single, q.Shuffle, q.Numbering = "multichoice", "true", "true", "none"
	q.Answers = []moodleAnswer{{Fraction: 100, moodleText: *paragraphs(p.Answer)}}
	for _, choice := range p.choices {
		q.Answers = append(q.Answers, moodleAnswer{moodleText: *paragraphs(choice)})
	}
	shuffle(order, q.Answers)
}
