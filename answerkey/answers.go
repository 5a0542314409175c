package answerkey

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/table"
)

// student is one record of a table of answers.
type student struct {
	record record
	roster *roster
}

// roster says where the columns of a table of answers are.
type roster struct {
	answers []int // the field for each question
	names   []int
	ignored []string
	width   int
}

// questionIndex finds a question by the heading of its column.
type questionIndex struct {
	ids            []string
	exact, relaxed map[string]int
}

func newQuestionIndex(questions []checked) (questionIndex, error) {
	index := questionIndex{exact: map[string]int{}, relaxed: map[string]int{}}
	for i, q := range questions {
		if earlier, taken := index.exact[q.ID]; taken {
			return index, fmt.Errorf("lines %d and %d of the key have the same id, %q", questions[earlier].Line, q.Line, q.ID)
		}
		index.ids, index.exact[q.ID] = append(index.ids, q.ID), i
		if _, taken := index.relaxed[relaxedID(q.ID)]; taken {
			i = -1
		}
		index.relaxed[relaxedID(q.ID)] = i
	}
	return index, nil
}

// relaxedID makes one of "1a", "Q1a" and "Task 1 (a)", and of "2" and an exported "2.0".
func relaxedID(id string) string {
	id = strings.NewReplacer(" ", "", "(", "", ")", "", "_", "", ",", ".").Replace(strings.ToLower(id))
	for _, prefix := range []string{"question", "response", "answer", "task", "aufgabe", "frage", "q"} {
		if rest, found := strings.CutPrefix(id, prefix); found && rest != "" && isDigit(rest[0]) {
			return rest
		}
	}
	return strings.TrimSuffix(strings.TrimRight(id, ".:"), ".0")
}

// find returns −1 for a heading that names no question.
func (x questionIndex) find(heading string) int {
	if i, found := x.exact[heading]; found {
		return i
	}
	if i, found := x.relaxed[relaxedID(heading)]; found {
		return i
	}
	return -1
}

func namesStudent(heading string) bool {
	switch headingKey(heading) {
	case "student", "students", "name", "studentname", "fullname", "firstname", "lastname", "surname", "vorname", "nachname",
		"id", "studentid", "studentnumber", "idnumber", "matrikel", "matrikelnummer", "matrikelnr", "candidate":
		return true
	}
	return false
}

// readRoster reads a record as a header, and returns the ids of the questions that it lacks.
func readRoster(r record, index questionIndex) (_ *roster, missing []string, err error) {
	h := &roster{answers: slices.Repeat([]int{-1}, len(index.ids)), width: r.width()}
	var others []int
	for field := range r.width() {
		heading := shown(r.cell(field))
		switch i := index.find(heading); {
		case i >= 0 && h.answers[i] >= 0:
			err = fmt.Errorf("%s: two columns are headed %q", r.where(), index.ids[i])
		case i >= 0:
			h.answers[i] = field
		case namesStudent(heading):
			h.names = append(h.names, field)
		case heading != "" || field == 0:
			others = append(others, field)
		}
	}
	if len(h.names) == 0 && len(others) > 0 {
		h.names, others = others[:1], others[1:]
	}
	for _, field := range others {
		if heading := r.cell(field).Text; heading != "" {
			h.ignored = append(h.ignored, heading)
		}
	}
	for i, field := range h.answers {
		if field < 0 {
			missing = append(missing, index.ids[i])
		}
	}
	return h, missing, err
}

// A header is looked for among this many records at the start of a table.
const maxTitleRows = 100

var errNoRoster = errors.New("no answers found: it takes a table with a row for each student, and a column for each question id")

// readStudents returns errNoRoster for a table that has nothing to do with the key.
func readStudents(g *grid, index questionIndex) ([]student, error) {
	failure, fewest := errNoRoster, len(index.ids)
	for number := range min(g.length, maxTitleRows) {
		header := record{g, number}
		h, missing, err := readRoster(header, index)
		switch {
		case len(missing) == 0 && err != nil:
			return nil, err
		case len(missing) == 0:
			return studentsUnder(header, h), nil
		case len(missing) < fewest:
			fewest = len(missing)
			failure = fmt.Errorf("%s: no column for question %s", header.where(), strings.Join(missing[:min(fewest, 10)], ", "))
		}
	}
	return nil, failure
}

func studentsUnder(header record, h *roster) []student {
	var students []student
	for number := header.number + 1; number < header.length; number++ {
		s := student{record{header.grid, number}, h}
		// A row is left out only where it cannot be a student, who may be called Sum or be known as #1042.
		first := s.record.cell(0).Text
		remark := s.record.filled() == 1 && s.record.isComment() || strings.EqualFold(first, "total")
		if s.record.filled() > 0 && !repeats(s.record, header) && !remark {
			students = append(students, s)
		}
	}
	return students
}

func repeats(r, header record) bool {
	for field := range header.width() {
		if r.cell(field).Text != header.cell(field).Text {
			return false
		}
	}
	return true
}

func readAnswers(name string, r io.Reader, index questionIndex) ([]student, error) {
	file, err := table.Read(name, r, func(text string) bool { return namesStudent(text) || index.find(text) >= 0 })
	if err != nil {
		return nil, err
	}
	var students []student
	for i := range file.Tables {
		found, err := readStudents(rowsOf(file, i), index)
		if err != nil {
			if turned, _ := readStudents(columnsOf(file, i), index); len(turned) > 0 {
				found, err = turned, nil
			}
		}
		if err != nil && !errors.Is(err, errNoRoster) {
			return nil, err
		}
		students = append(students, found...)
	}
	if len(students) == 0 {
		return nil, errNoRoster
	}
	return students, nil
}

func (s student) name() string {
	var parts []string
	for _, field := range s.roster.names {
		if text := s.record.cell(field).Text; text != "" {
			parts = append(parts, text)
		}
	}
	if len(parts) == 0 {
		return "(" + s.record.where() + ")"
	}
	return strings.Join(parts, " ")
}
