package answerkey

import (
	"context"
	"regexp"
	"strings"
	"sync"

	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/files/table"
	"github.com/ratecheck/ratecheck/stability"
)

// Fill returns a copy of the key's file, in its own format, in which each blank answer that has a
// single right value is filled in. Everything else stays as it is, wrong answers included.
//
// It passes each, which may be nil, the result of every row of the copy, and whether that row was
// filled. A gap gets settings.Digits significant digits, or else 3. Errors are those of [Key.Check].
func (k *Key) Fill(ctx context.Context, settings stability.Settings, each func(r Result, filled bool) error) ([]byte, error) {
	var edits []table.Edit
	err := k.checkAll(ctx, settings, func(row checked) error {
		filled := row.Answer == "" && row.Correct != ""
		if filled {
			r, text := row.entry.record, k.written(ctx, row)
			index, column := r.place(row.entry.layout.fields[answerColumn])
			edits = append(edits, table.Edit{Table: r.index, Row: index, Column: column, Text: text})
			row.Answer, row.Status, row.Reason = table.Plain(text), OK, ""
		} else if row.Answer == "" && row.solution != nil {
			flaw, _ := row.solution.Flaw(ctx)
			row.Reason = "left blank: " + flaw.Reason
		}
		if each == nil {
			return nil
		}
		return each(row.Result, filled)
	})
	if err != nil {
		return nil, err
	}
	return k.file.Edited(edits)
}

// written returns the right answer as the key's format would have it.
func (k *Key) written(ctx context.Context, row checked) string {
	text := row.Correct
	switch k.file.Format {
	case table.LaTeX:
		text = row.solution.Answer(ctx, question.LaTeX)
	case table.Markdown, table.Workbook:
		text = row.CorrectUnicode
	default:
		// Excel misreads anything but ASCII in a file with no byte-order mark.
		text = inertAnswer(text)
	}
	if k.file.Separator == ';' {
		text = strings.ReplaceAll(text, ".", ",")
	}
	return text
}

var fractionPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d+[/-]\d+$`) })

// inertAnswer keeps a spreadsheet from taking 1/2 for a date, or +inf for a formula.
func inertAnswer(text string) string {
	switch {
	case text == "+inf":
		return "inf"
	case fractionPattern().MatchString(text), text[0] == '-' && strings.Trim(text[1:], "0123456789.") != "":
		return "'" + text
	}
	return text
}
