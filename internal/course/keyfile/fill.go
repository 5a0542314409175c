package keyfile

import (
	"strings"

	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/course/records"
	"github.com/ratecheck/ratecheck/internal/files/table"
)

// Style returns the way in which the file's format would write an answer.
func (f *File) Style() question.Style {
	switch f.Tables.Format {
	case table.LaTeX:
		return question.LaTeX
	case table.Delimited:
		return question.ASCII // Excel misreads anything else in a file with no byte-order mark
	}
	return question.Unicode
}

// HasBlank reports whether the row's answer, or a cell of its grid, is left to be filled.
func (r Row) HasBlank() bool {
	columns := r.answerColumns()
	for _, c := range columns {
		if r.cell(c).Blank() && (c == Answer || r.layout.tick == "") {
			return true
		}
	}
	return r.allBlank(columns)
}

// Fill returns the row with an answer in its blank cells, and the edits that put it into the file.
func (f *File) Fill(r Row, answer string) (Row, []table.Edit) {
	columns, words := r.answerColumns(), []string{answer}
	if columns[0] != Answer {
		words = strings.Split(answer, ", ")
	}
	filled := map[Column]string{}
	var edits []table.Edit
	for i, c := range columns {
		text := words[i]
		switch {
		case !r.cell(c).Blank(), c != Answer && r.layout.tick != "" && text == "no":
			continue
		case c != Answer && r.layout.tick != "":
			text = r.layout.tick
			if f.Tables.Format == table.LaTeX && strings.HasPrefix(text, `\`) {
				text = `\ensuremath{` + text + "}"
			}
		case r.isBinary() && r.Text(Ask) == "" && text == "yes":
			text = "1"
		case r.isBinary() && r.Text(Ask) == "" && text == "no":
			text = "0"
		case f.Tables.Separator == ';':
			text = strings.ReplaceAll(text, ".", ",")
		}
		if filled[c] = text; f.Tables.Format == table.Delimited {
			text = records.InertFormula(text)
			filled[c] = strings.TrimPrefix(text, "'")
		}
		edits = append(edits, r.record.Edit(r.layout.fields[c], text))
	}
	r.filled = filled
	return r, edits
}
