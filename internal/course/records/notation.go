package records

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ratecheck/ratecheck/internal/course/points"
	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/files/table"
)

// Commas says what a comma between digits may be, which follows from what separates the cells.
func (r Record) Commas() question.Commas {
	if r.file.Separator == ',' {
		return question.SeparatingCommas
	}
	return question.DecimalCommas
}

// Read returns a cell's text, checked for damage. In a count the mark in 135,008 can only part
// groups of digits, and is dropped. Its error completes the sentence "the cell …".
func (r Record) Read(cell table.Cell, count bool) (text string, err error) {
	if err := cell.Damage(); err != nil {
		return "", err
	}
	switch text = cell.Text; {
	case len(text) > table.MaxCellBytes:
		return "", fmt.Errorf("is longer than the limit of %d KiB", table.MaxCellBytes>>10)
	case cell.Shown != "":
		return text, nil // a workbook's number, which has no local spelling
	case count:
		if text, err = r.withoutGrouping(text); err != nil {
			return "", err
		}
	}
	if r.file.Separator == ',' && isGrouped(text, ",") && strings.Count(text, ",") == 1 {
		return "", ambiguous(text, ",")
	}
	return text, nil
}

// ReadOne is Read for a cell that must have one reading, which it returns with decimal points.
func (r Record) ReadOne(cell table.Cell, count bool) (string, error) {
	text, err := r.Read(cell, count)
	if err != nil {
		return "", err
	}
	return r.Commas().Settle(text)
}

// withoutGrouping reads the count at the end of text, as in "n ≥ 135 008".
func (r Record) withoutGrouping(text string) (string, error) {
	start := strings.IndexAny(text, "0123456789")
	if start < 0 {
		return text, nil
	}
	label, digits := text[:start], text[start:]
	for _, mark := range []string{",", ".", " ", "'", "’", "_", `\,`} {
		if !isGrouped(digits, mark) || strings.HasSuffix(label, ".") {
			continue
		}
		// Only 10,000 and 10.000 are whole numbers either way.
		decimalMark := mark == "," && r.file.Separator != ',' || mark == "." && r.file.Separator != ';'
		if decimalMark && strings.Count(digits, mark) == 1 && strings.HasSuffix(digits, "000") {
			return "", ambiguous(digits, mark)
		}
		return label + strings.ReplaceAll(digits, mark, ""), nil
	}
	return text, nil
}

func isGrouped(text, mark string) bool {
	groups := strings.Split(text, mark)
	for i, group := range groups {
		if group == "" || strings.Trim(group, "0123456789") != "" || len(group) > 3 || i > 0 && len(group) < 3 {
			return false
		}
	}
	return len(groups) > 1 && text[0] != '0'
}

func ambiguous(text, mark string) error {
	fraction := strings.TrimSuffix(strings.TrimRight(strings.Replace(text, mark, ".", 1), "0"), ".")
	return fmt.Errorf("holds %s, which may mean %s or %s: write one of these", text, strings.ReplaceAll(text, mark, ""), fraction)
}

// Shown returns a cell as its reader sees it.
func Shown(cell table.Cell) string { return cmp.Or(cell.Shown, cell.Text) }

// IsPlaceholder reports whether text is nothing, or a mark that stands for nothing.
func IsPlaceholder(text string) bool {
	return strings.Trim(text, "-–—") == "" || strings.EqualFold(text, "n/a") || text == "NA" || text == "NaN"
}

// Points reads a cell of points, and reports whether it holds any.
func (r Record) Points(cell table.Cell) (amount points.Amount, given bool, err error) {
	if IsPlaceholder(cell.Text) && cell.Damage() == nil {
		return amount, false, nil
	}
	text, err := r.Read(cell, false)
	if err != nil {
		return amount, false, fmt.Errorf("the points cell %w", err)
	}
	amount, err = points.Parse(question.WithDecimalPoints(text))
	return amount, err == nil, err
}

// Whole undoes the ".0" that an export puts after a whole number, such as an id.
func Whole(text string) string {
	if digits := strings.TrimSuffix(strings.TrimSuffix(text, ".0"), ",0"); isDigits(digits) {
		return digits
	}
	return text
}
