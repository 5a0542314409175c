package answerkey

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/files/table"
	"github.com/ratecheck/ratecheck/stability"
)

// entry is one question of a key.
type entry struct {
	record record
	layout *layout
}

func (e entry) cell(c column) table.Cell { return e.record.cell(e.layout.fields[c]) }

// text returns a cell's text, or nothing for the dash that marks an unused optional cell.
func (e entry) text(c column) string {
	text := e.cell(c).Text
	if c != rateColumn && c != answerColumn && isPlaceholder(text) {
		return ""
	}
	return text
}

func isPlaceholder(text string) bool {
	return strings.Trim(text, "-–—") == "" || strings.EqualFold(text, "n/a") || text == "NA" || text == "NaN"
}

func (e entry) line() int { return e.record.line(e.layout.fields[answerColumn]) }

// isQuestion tells a question, however broken, from a subheading, a comment or a total.
func (e entry) isQuestion() bool {
	r, rate, answer := e.record, e.cell(rateColumn), e.cell(answerColumn)
	first := r.cell(0).Text
	switch {
	case r.isComment(), r.isBanner() && (rate.Blank() || answer.Blank()):
		return false
	case rate.Blank() && isTotal(answer.Text), answer.Blank() && isTotal(rate.Text), rate.Blank() && isTotal(first):
		return false
	case !answer.Blank():
		return r.filled() > 1 || !isProse(answer.Text)
	case !rate.Blank():
		return r.filled() > 1 || !isProse(rate.Text)
	case r.filled() == 1:
		// A row that was typed with another separator is all in its first cell.
		return strings.ContainsAny(first, ",;") && strings.ContainsAny(first, `/^√\`) && !isProse(first)
	}
	return e.text(idColumn) != "" && (e.text(askColumn) != "" || e.text(nColumn) != "" || e.text(pointsColumn) != "") &&
		!isTotal(e.text(idColumn))
}

// isProse reports whether text is a caption such as "Part B" or "Exported on 1 May". A formula,
// however broken, starts with no word, or with the name of a function.
func isProse(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	first = strings.TrimRight(first, ":")
	isWord := len(first) >= 3 && !strings.ContainsFunc(first, func(r rune) bool { return !unicode.Is(unicode.Latin, r) })
	return isWord && len(text) <= table.MaxCellBytes && !question.IsAnswer(text) && !question.IsAnswer(first+" n")
}

// task is an entry after its cells were read.
type task struct {
	question question.Question
	answer   string
	settings rowSettings
}

// rowSettings are the settings that a row may change.
type rowSettings struct{ delta, m, bound string }

func (s rowSettings) over(defaults stability.Settings) stability.Settings {
	defaults.Delta = cmp.Or(s.delta, defaults.Delta)
	defaults.M = cmp.Or(s.m, defaults.M)
	defaults.Bound = cmp.Or(s.bound, defaults.Bound)
	return defaults
}

func (e entry) task() (task, error) {
	if err := e.record.overflow(e.layout.width); err != nil {
		return task{}, err
	}
	var failed error
	notation := notationOf(e.record.file)
	read := func(c column, count bool) string {
		cell := e.cell(c)
		if cell.Text = e.text(c); c == answerColumn {
			cell.Text = cmp.Or(cell.Shown, cell.Text)
		}
		text, err := notation.read(cell, count)
		if err != nil && failed == nil {
			failed = fmt.Errorf("the %s cell %w", c, err)
		}
		return text
	}
	q := question.Question{
		Kind:      e.kind(),
		Rate:      read(rateColumn, false),
		N:         read(nColumn, true),
		Target:    withoutPercent(read(gapColumn, false)),
		Tolerance: read(toleranceColumn, false),
	}
	t := task{
		question: q,
		answer:   read(answerColumn, q.Kind == question.Samples || q.Kind == "" && q.Target != "" && q.N == ""),
		settings: rowSettings{withoutPercent(read(deltaColumn, false)), read(mColumn, false), read(boundColumn, false)},
	}
	return t, failed
}

func (e entry) kind() question.Kind {
	ask, answer := strings.ToLower(strings.TrimRight(e.text(askColumn), "?")), e.text(answerColumn)
	if ask != "" {
		return question.Kind(ask)
	}
	binary := e.layout.binary && e.text(nColumn) == "" && e.text(gapColumn) == ""
	yesOrNo := e.layout.headings[answerColumn].yesOrNo
	if (answer == "0" || answer == "1") && (binary || yesOrNo) || answer == "" && yesOrNo && e.text(nColumn) != "" {
		return question.Vanishes
	}
	return ""
}

func withoutPercent(text string) string {
	if number, found := strings.CutSuffix(text, "%"); found {
		if value, err := plainDecimal(number); err == nil {
			return value.Shift(-2).String()
		}
	}
	return text
}

// points returns what a question is worth, and whether the key says so.
func (e entry) points() (points decimal.Decimal, given bool, err error) {
	cell := e.cell(pointsColumn)
	if cell.Text = e.text(pointsColumn); cell.Blank() {
		return decimal.Zero, false, nil
	}
	text, err := notationOf(e.record.file).read(cell, false)
	if err != nil {
		return decimal.Zero, false, fmt.Errorf("the points cell %w", err)
	}
	number := strings.TrimRight(strings.ToLower(text), " .pointsuke")
	top, bottom, fraction := strings.Cut(strings.NewReplacer("½", "1/2", "¼", "1/4", "¾", "3/4").Replace(number), "/")
	points, err = plainDecimal(top)
	if fraction && err == nil {
		var parts decimal.Decimal
		if parts, err = plainDecimal(bottom); err == nil && points.LessThan(parts) {
			points = points.DivRound(parts, 4)
		} else {
			err = errNotDecimal
		}
	}
	if err != nil {
		return decimal.Zero, false, fmt.Errorf("the points, “%.20s”, are not a number of 0 or more", text)
	}
	return points, true, nil
}

var errNotDecimal = errors.New("not a plain decimal")

// plainDecimal reads a number of modest size that is not negative.
func plainDecimal(text string) (decimal.Decimal, error) {
	const maxDigits = 30
	if text = strings.TrimSpace(text); len(text) > maxDigits {
		return decimal.Zero, errNotDecimal
	}
	value, err := decimal.NewFromString(text)
	if err != nil || value.IsNegative() || max(value.Exponent(), -value.Exponent()) > maxDigits {
		return decimal.Zero, errNotDecimal
	}
	return value, nil
}
