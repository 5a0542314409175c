package grading

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/answerkey"
	"github.com/ratecheck/ratecheck/internal/course/points"
	"github.com/ratecheck/ratecheck/internal/course/records"
	"github.com/ratecheck/ratecheck/internal/files/table"
)

// The columns of a file of marks.
const (
	questionColumn = iota
	answerColumn
	pointsColumn
	studentColumn
	columnCount
)

func columnOf(heading string) int {
	key := records.HeadingKey(heading)
	if key == "id" {
		return questionColumn
	}
	return slices.Index([]string{"question", "answer", "points", "student"}, key)
}

// entry is one row of a file of marks.
type entry struct {
	where           string
	question        int
	answer, student string
	points          points.Amount
}

// ApplyMarks reads a review file in which a person has entered points, and awards them. A row holds
// for everyone who gave its answer or, if it names a student, for that one; of the two the second
// counts. It returns a warning for each row that holds for nobody.
func ApplyMarks(grades *answerkey.Grades, name string, r io.Reader, encoding string) (warnings []string, err error) {
	file, err := table.Options{Encoding: encoding, IsHeading: func(text string) bool { return columnOf(text) >= 0 }}.Read(name, r)
	if err != nil {
		return nil, err
	}
	entries, err := readEntries(file, grades.Questions)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(min(len(a.student), 1), min(len(b.student), 1)) })
	warnings = file.Warnings
	finder := newFinder(grades)
	var awards []answerkey.Award
	var sources []entry
	for _, e := range entries {
		students := finder.find(e)
		if e.student != "" && slices.ContainsFunc(students, func(i int) bool { return grades.Students[i].Name != grades.Students[students[0]].Name }) {
			return nil, fmt.Errorf("%s: “%.40s” names several students: write the one as the results do", e.where, e.student)
		}
		if len(students) == 0 {
			warnings = append(warnings, fmt.Sprintf("%s: the mark is not used, since no such answer was given: %.60s", e.where, strings.TrimSpace(e.student+" "+e.answer)))
		}
		for _, student := range students {
			awards, sources = append(awards, answerkey.Award{Student: student, Question: e.question, Points: e.points.Rat()}), append(sources, e)
		}
	}
	if refused, ok := errors.AsType[*answerkey.AwardError](grades.Award(awards)); ok {
		return nil, fmt.Errorf("%s: %w", sources[refused.Index].where, refused)
	}
	return warnings, nil
}

// finder finds the students by what they answered and by what they are called.
type finder struct {
	grades   *answerkey.Grades
	byAnswer map[int]map[string][]int
	byName   map[string][]int
}

func newFinder(grades *answerkey.Grades) finder {
	f := finder{grades, map[int]map[string][]int{}, map[string][]int{}}
	for i, s := range grades.Students {
		for _, name := range append([]string{s.Name}, s.Identity...) {
			if key := strings.ToLower(answerKey(name)); !slices.Contains(f.byName[key], i) {
				f.byName[key] = append(f.byName[key], i)
			}
		}
	}
	return f
}

func (f finder) find(e entry) []int {
	if f.byAnswer[e.question] == nil {
		f.byAnswer[e.question] = map[string][]int{}
		for i, s := range f.grades.Students {
			key := answerKey(s.Marks[e.question].Answer)
			f.byAnswer[e.question][key] = append(f.byAnswer[e.question][key], i)
		}
	}
	answered := f.byAnswer[e.question][e.answer]
	if e.student == "" {
		return answered
	}
	return slices.DeleteFunc(slices.Clone(f.byName[e.student]), func(i int) bool { return e.answer != "" && !slices.Contains(answered, i) })
}

func readEntries(file *table.File, questions []answerkey.Question) ([]entry, error) {
	var entries []entry
	earlier, headed := map[entry]entry{}, false
	for i := range file.Tables {
		var fields []int
		width := 0
		for _, r := range records.Rows(file, i) {
			if header := readHeader(r); header != nil {
				fields, width, headed = header, r.Width(), true
				continue
			}
			if fields == nil || r.IsComment() {
				continue
			}
			e, given, err := readEntry(r, fields, questions)
			if err = cmp.Or(r.Overflow(width), err); err != nil {
				return nil, fmt.Errorf("%s: %w", r.Where(), err)
			}
			if !given {
				continue
			}
			key := entry{question: e.question, answer: e.answer, student: e.student}
			if first, seen := earlier[key]; seen && first.points.String() != e.points.String() {
				return nil, fmt.Errorf("%s and %s give the same answer different points", first.where, e.where)
			}
			entries, earlier[key] = append(entries, e), e
		}
	}
	if !headed {
		return nil, errors.New("no marks found: it takes a table with the columns question, answer and points, as --review writes it")
	}
	return entries, nil
}

// readHeader returns the field of each column, or nothing if the record is no header.
func readHeader(r records.Record) []int {
	fields := slices.Repeat([]int{-1}, columnCount)
	for field := range r.Width() {
		if c := columnOf(r.Cell(field).Text); c >= 0 && fields[c] < 0 {
			fields[c] = field
		}
	}
	if fields[questionColumn] < 0 || fields[pointsColumn] < 0 || max(fields[answerColumn], fields[studentColumn]) < 0 {
		return nil
	}
	return fields
}

func readEntry(r records.Record, fields []int, questions []answerkey.Question) (e entry, given bool, err error) {
	if e.points, given, err = r.Points(r.Cell(fields[pointsColumn])); !given {
		return e, false, err
	}
	id := answerKey(records.Whole(records.Shown(r.Cell(fields[questionColumn]))))
	e.where, e.answer = r.Where(), answerKey(r.Cell(fields[answerColumn]).Stored())
	e.student = strings.ToLower(answerKey(r.Cell(fields[studentColumn]).Text))
	e.question = slices.IndexFunc(questions, func(q answerkey.Question) bool { return answerKey(records.Whole(q.ID)) == id })
	switch {
	case e.question < 0 && strings.EqualFold(id, "total"):
		return e, false, nil
	case e.question < 0:
		return e, false, fmt.Errorf("the key has no question “%.40s”", id)
	case e.answer == "" && e.student == "":
		return e, false, errors.New("the row has points, but neither an answer nor a student")
	}
	return e, true, nil
}
