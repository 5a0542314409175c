package keyfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/course/records"
	"github.com/ratecheck/ratecheck/internal/files/table"
)

// Row is one question of a key.
type Row struct {
	record records.Record
	layout *layout
	// filled holds what was put into blank cells.
	filled map[Column]string
}

func (r Row) cell(c Column) table.Cell {
	if text, found := r.filled[c]; found {
		return table.Cell{Text: table.Plain(text)}
	}
	return r.record.Cell(r.layout.fields[c])
}

// Text returns a cell's text, or nothing for the dash that marks an unused optional cell.
func (r Row) Text(c Column) string {
	text := r.cell(c).Text
	if c != Answer && (c != Rate || r.layout.has(Claim) || r.layout.hasPair()) && records.IsPlaceholder(text) {
		return ""
	}
	return text
}

// Source returns a cell's text with its markup, such as the dollar signs round a formula.
func (r Row) Source(c Column) string {
	if r.Text(c) == "" {
		return ""
	}
	return r.cell(c).Typed()
}

// ID returns the row's id as its reader sees it.
func (r Row) ID() string { return records.Shown(r.cell(ID)) }

// Sheet returns the name of the worksheet, in a workbook.
func (r Row) Sheet() string { return r.record.Sheet() }

// Line returns where the answer stands.
func (r Row) Line() int { return r.record.Line(max(r.layout.fields[r.answerColumns()[0]], 0)) }

// Where names the row in a message.
func (r Row) Where() string { return r.record.Where() }

// subjectColumn returns the column that says what the question is about: Rate, Claim, or F for F and G.
func (r Row) subjectColumn() Column {
	l := r.layout
	switch {
	case r.Text(Rate) != "" || !r.cell(Rate).Blank() && r.cell(Rate).Text == "":
	case l.has(Claim) && (r.Text(Claim) != "" || !l.has(Rate) && !l.hasPair()):
		return Claim
	case l.hasPair() && (r.Text(F)+r.Text(G) != "" || !l.has(Rate)):
		return F
	}
	return Rate
}

// Subject returns the rate, the claim, or the two functions as "f ; g".
func (r Row) Subject() string {
	c := r.subjectColumn()
	if c == F && r.Text(F)+r.Text(G) != "" {
		return r.Text(F) + " ; " + r.Text(G)
	}
	return r.Text(c)
}

// answerColumns returns the grid, if the row is answered there.
func (r Row) answerColumns() []Column {
	grid := r.layout.grid()
	if len(grid) == 0 || r.subjectColumn() != F || r.allBlank(grid) && !r.cell(Answer).Blank() {
		return []Column{Answer}
	}
	return grid
}

func (r Row) allBlank(columns []Column) bool {
	return !slices.ContainsFunc(columns, func(c Column) bool { return !r.cell(c).Blank() })
}

// Answer returns the answer as its reader sees it. The cells of a grid are joined by commas.
func (r Row) Answer() string {
	columns := r.answerColumns()
	if columns[0] == Answer || r.allBlank(columns) {
		return records.Shown(r.cell(columns[0]))
	}
	words := make([]string, len(columns))
	for i, c := range columns {
		switch text := r.cell(c).Text; {
		case r.layout.tick == "":
			words[i] = cmp.Or(text, question.BlankCell)
		case text == "":
			words[i] = "no"
		default:
			words[i] = "yes"
		}
	}
	return strings.Join(words, ", ")
}

// asksAboutFormula tells a row such as "series, Σ 1/n², converges" from a header with those words.
func (r Row) asksAboutFormula() bool {
	return r.Text(Ask) != "" && strings.ContainsAny(r.Subject(), `(/^\Σ∑`) && readHeading(r.Subject()).column == ignored && question.IsAnswer(r.Subject())
}

// isQuestion tells a question, however broken, from a subheading, a comment or a total.
func (r Row) isQuestion() bool {
	record, first := r.record, r.record.Cell(0).Text
	subject, answer := r.Subject(), r.Answer()
	noSubject, noAnswer := subject == "" && r.cell(Rate).Damage() == nil, r.allBlank(r.answerColumns())
	switch {
	case record.IsComment(), record.IsHints():
		return false
	case r.layout.purpose == asTasks && r.Text(Text)+r.Text(Title)+r.Text(Draw) != "":
		return true
	case record.IsBanner() && (noSubject || noAnswer):
		return false
	case noSubject && (isTotal(answer) || isTotal(first)), noAnswer && isTotal(subject):
		return false
	case !noAnswer:
		return record.Filled() > 1 || !isProse(answer)
	case !noSubject:
		return record.Filled() > 1 || !isProse(subject)
	case record.Filled() == 1:
		// A row that was typed with another separator is all in its first cell.
		return strings.ContainsAny(first, ",;") && strings.ContainsAny(first, `/^√\`) && !isProse(first)
	}
	return r.Text(ID) != "" && r.Text(Ask)+r.Text(N)+r.Text(Points) != "" && !isTotal(r.Text(ID))
}

// isProse reports whether text is a caption such as "Part B" or "Exported on 1 May". A formula,
// however broken, starts with no word, or with the name of a function.
func isProse(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	first = strings.TrimRight(first, ":")
	isWord := len(first) >= 3 && !strings.ContainsFunc(first, func(r rune) bool { return !unicode.Is(unicode.Latin, r) })
	return isWord && len(text) <= table.MaxCellBytes && !question.IsAnswer(text) && !question.IsAnswer(first+" n")
}
