package answerkey

import (
	"fmt"
	"math/big"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/internal/course/points"
)

// Grades is the outcome of an exam. Points are added exactly, and only then rounded to four places.
type Grades struct {
	Questions []Question
	Students  []Student
	// Points is what all the questions together are worth.
	Points decimal.Decimal
	// Ignored lists the headings in the table of answers that name neither a question nor the student.
	Ignored []string
	// Identifiers lists the headings that say who a student is.
	Identifiers []string
	// ByPosition is set if only their order ties the columns to the questions.
	ByPosition bool
	// Warnings tell of such things in the table as hidden rows.
	Warnings []string
}

// Question says how the students did on one question, each counted once. Review counts the answers
// left to a person, and an answer that was awarded less than full points is Wrong.
type Question struct {
	ID                          string
	Points                      decimal.Decimal
	Right, Wrong, Blank, Review int
	// Column is the heading of the column that was taken for it.
	Column string

	rest points.Amount // what Points rounds off
}

// Student is one row of the table of answers, with its marks.
type Student struct {
	// Name is the e-mail address, or else the id and name.
	Name  string
	Sheet string
	Line  int
	// Marks has one member for each of the Questions.
	Marks []Mark
	// Points is what the student has earned for sure. Pending is what the answers left to a person are worth.
	Points, Pending decimal.Decimal
	// Identity has one member for each of the Identifiers.
	Identity []string
	// Repeated is set if another row of the same student counts instead: the first with the most points.
	Repeated bool

	who string
}

// Mark is the finding on one answer. A blank answer is Wrong. One that is Unclear or an Error has
// not been scored, and needs a person.
type Mark struct {
	Answer string
	Status Status
	Reason string
	// Points is what the answer earns, and ByHand is set if a person said so.
	Points decimal.Decimal
	ByHand bool

	rest points.Amount // what Points rounds off
}

// NeedsReview reports whether the answer is left to a person.
func (m Mark) NeedsReview() bool { return m.Status == Unclear || m.Status == Error }

// Award is the points that a person gives to one answer, which is named by its indexes in Grades.
type Award struct {
	Student, Question int
	Points            *big.Rat
}

// Award puts a person's marks in place of ours, and counts again. It changes nothing and returns an
// [*AwardError] if any is negative or more than its question is worth. The question's Points, though
// they may be rounded, are full points.
func (g *Grades) Award(awards []Award) error {
	marks := make([]Mark, len(awards))
	for i, a := range awards {
		q, earned, status := g.Questions[a.Question], points.Of(a.Points), Wrong
		switch worth := exact(q.Points, q.rest); {
		case a.Points.Cmp(worth.Rat()) == 0, a.Points.Cmp(q.Points.Rat()) == 0:
			earned, status = worth, OK
		case a.Points.Sign() < 0, a.Points.Cmp(worth.Rat()) > 0:
			return &AwardError{i, fmt.Sprintf("question %s is worth %s, so it cannot earn %s", q.ID, worth, earned)}
		}
		answer := g.Students[a.Student].Marks[a.Question].Answer
		marks[i] = Mark{Answer: answer, Status: status, Reason: "marked by hand", Points: earned.Decimal(), ByHand: true, rest: earned.Rest()}
	}
	for i, a := range awards {
		g.Students[a.Student].Marks[a.Question] = marks[i]
	}
	g.tally()
	return nil
}

// AwardError is the refusal of the award with this Index.
type AwardError struct {
	Index  int
	Reason string
}

func (e *AwardError) Error() string { return e.Reason }

// tally works out all totals from the marks.
func (g *Grades) tally() {
	counted := map[string]int{}
	for i := range g.Students {
		s := &g.Students[i]
		g.total(s)
		if best, seen := counted[s.who]; !seen || s.Points.GreaterThan(g.Students[best].Points) {
			counted[s.who] = i
		}
	}
	for i, q := range g.Questions {
		g.Questions[i] = Question{ID: q.ID, Points: q.Points, Column: q.Column, rest: q.rest}
	}
	for i := range g.Students {
		s := &g.Students[i]
		if s.Repeated = counted[s.who] != i; !s.Repeated {
			g.count(s.Marks)
		}
	}
}

func (g *Grades) total(s *Student) {
	var earned, pending decimal.Decimal
	var earnedRest, pendingRest points.Amount
	for i, mark := range s.Marks {
		if q := g.Questions[i]; mark.NeedsReview() {
			pending, pendingRest = pending.Add(q.Points), pendingRest.Add(q.rest)
		} else if !mark.Points.IsZero() {
			earned, earnedRest = earned.Add(mark.Points), earnedRest.Add(mark.rest)
		}
	}
	s.Points, s.Pending = exact(earned, earnedRest).Decimal(), exact(pending, pendingRest).Decimal()
}

func (g *Grades) count(marks []Mark) {
	for i, mark := range marks {
		switch q := &g.Questions[i]; {
		case mark.Status == OK:
			q.Right++
		case mark.NeedsReview():
			q.Review++
		case mark.Answer == "":
			q.Blank++
		default:
			q.Wrong++
		}
	}
}
