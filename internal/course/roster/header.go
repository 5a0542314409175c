package roster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/course/records"
)

const (
	// A header is looked for among this many records at the start of a table.
	maxTitleRows = 100
	// What a column holds is judged by this many records under the header.
	sampleRows = 30
)

// column is one that may hold answers.
type column struct {
	field int
	// wording is the question's text, where the export gives it.
	wording string
	// expected is the field with the exporting system's right answer, or −1.
	expected int
}

// candidate is a record that may be the header, with some of the records under it.
type candidate struct {
	records.Record
	headings []string
	// identities says for each field how it names a student, if it does.
	identities []identity
	under      []records.Record
}

func headingAt(r records.Record, field int) string { return records.Shown(r.Cell(field)) }

// holds reports whether a column has entries, and most of them pass the test.
func (c candidate) holds(field int, test func(string) bool) bool {
	balance := 0
	for _, r := range c.under {
		switch text := r.Cell(field).Text; {
		case records.IsPlaceholder(text):
		case test(text):
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}

// findHeader returns the header of a table. One that names the questions ends the
// search. A title may look like the header of an export, and so gives way to one with more cells.
func (x Index) findHeader(all []records.Record, columns string) (best *Header, failure error) {
	var doubt error
	fewest, widest := len(x.ids), 0
	for number, r := range all[:min(len(all), maxTitleRows)] {
		if r.Filled() <= widest {
			continue
		}
		h, missing, err := x.readHeader(r, all[number+1:], columns)
		_, doubtful := errors.AsType[*DoubtError](err)
		switch {
		case doubtful, h != nil && h.ByPosition:
			best, doubt, widest = h, err, r.Filled()
		case h != nil, err != nil && widest == 0:
			return h, err
		case len(missing) > 0 && len(missing) < fewest:
			fewest = len(missing)
			failure = fmt.Errorf("%s: no column for question %s", r.Where(), strings.Join(missing[:min(fewest, 10)], ", "))
		}
	}
	switch {
	case best != nil:
		return best, nil
	case columns != "":
		return nil, cmp.Or(failure, fmt.Errorf("no header has the columns “%.60s”, one for each of the %d questions", columns, len(x.ids)))
	}
	return nil, cmp.Or(doubt, failure, errNoRoster)
}

// readHeader returns no header for a record that is none, with the ids that it lacks.
func (x Index) readHeader(r records.Record, below []records.Record, named string) (h *Header, missing []string, err error) {
	h = &Header{record: r, below: below}
	c := candidate{Record: r, under: below[:min(len(below), sampleRows)]}
	for field := range r.Width() {
		c.headings = append(c.headings, headingAt(r, field))
		c.identities = append(c.identities, c.identityAt(field))
	}
	if named != "" {
		if h.answers = c.named(named); len(h.answers) != len(x.ids) {
			return nil, nil, nil
		}
		h.readOthers(c, export{})
		return h, nil, nil
	}
	e, err := c.export(x)
	if err != nil {
		return nil, nil, h.Doubt("%v", err)
	}
	if h.answers, missing, err = x.byID(c, e); err != nil {
		return nil, nil, err
	}
	if len(missing) > 0 {
		if !e.ordered {
			return nil, missing, nil
		}
		if err := x.checkOrder(h, e); err != nil {
			return nil, nil, err
		}
		h.answers, h.ByPosition = e.columns, true
	}
	h.readOthers(c, e)
	return h, nil, nil
}

// byID gives each question the column that its wording or else its heading names. If some are
// missing either way, it returns those that the wording finds.
func (x Index) byID(c candidate, e export) ([]column, []string, error) {
	worded, missing, err := x.match(c, e, true)
	if len(missing) == 0 && err == nil {
		return worded, nil, nil
	}
	headed, missing, err := x.match(c, e, false)
	if len(missing) > 0 {
		return worded, missing, nil
	}
	return headed, nil, err
}

func (x Index) match(c candidate, e export, byWording bool) (answers []column, missing []string, err error) {
	answers = slices.Repeat([]column{{field: -1}}, len(x.ids))
	for _, col := range e.columns {
		i := x.find(c.headings[col.field])
		if byWording && (i < 0 || e.slots) {
			i = x.findAtStart(col.wording)
		}
		if i >= 0 && answers[i].field >= 0 {
			err = fmt.Errorf("%s: two columns are headed %q", c.Where(), x.ids[i])
		} else if i >= 0 {
			answers[i] = col
		}
	}
	for i, col := range answers {
		if col.field < 0 {
			missing = append(missing, x.ids[i])
		}
	}
	return answers, missing, err
}

// checkOrder refuses to go by position where the number of columns or an id speaks against it.
// The header holds the columns that were found by id.
func (x Index) checkOrder(h *Header, e export) error {
	if len(e.columns) != len(x.ids) {
		return h.Doubt("the key has %d questions, but the table has %d columns of answers", len(x.ids), len(e.columns))
	}
	for i, named := range h.answers {
		if named.field >= 0 && named.field != e.columns[i].field {
			return h.Doubt("the column “%.40s” names question %s, but stands in the place of another", headingAt(h.record, named.field), x.ids[i])
		}
	}
	return nil
}

// named finds the columns in a list such as "F:K, M, Response 9"; none if the record is no header for them.
func (c candidate) named(list string) []column {
	var columns []column
	for item := range strings.SplitSeq(list, ",") {
		first := c.fieldNamed(item)
		last := first
		if from, to, isRange := strings.Cut(item, ":"); first < 0 && isRange {
			first, last = c.fieldNamed(from), c.fieldNamed(to)
		}
		if first < 0 || last < first {
			return nil
		}
		for field := first; field <= last; field++ {
			if c.headings[field] == "" || slices.ContainsFunc(columns, func(other column) bool { return other.field == field }) {
				return nil
			}
			columns = append(columns, column{field: field, expected: -1})
		}
	}
	return columns
}

// fieldNamed finds a column by its heading, or else by its letters in a spreadsheet.
func (c candidate) fieldNamed(name string) int {
	name = strings.TrimSpace(name)
	if field := slices.Index(c.headings, name); field >= 0 {
		return field
	}
	number := 0
	for _, letter := range strings.ToUpper(name) {
		if number = 26*number + int(letter-'A') + 1; letter < 'A' || letter > 'Z' || number > c.Width() {
			return -1
		}
	}
	return number - 1
}
