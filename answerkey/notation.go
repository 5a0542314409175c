package answerkey

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/files/table"
)

// notation is how a file writes numbers, which follows from what separates its cells.
type notation struct{ separator byte }

func notationOf(file *table.File) notation { return notation{file.Separator} }

// read returns a cell's text with decimal points, and no marks between groups of digits. In a count
// the mark in 135,008 can only part groups. Its error completes the sentence "the cell …".
func (n notation) read(cell table.Cell, count bool) (string, error) {
	if err := cell.Damage(); err != nil {
		return "", err
	}
	if len(cell.Text) > table.MaxCellBytes {
		return "", fmt.Errorf("is longer than the limit of %d KiB", table.MaxCellBytes>>10)
	}
	if cell.Shown != "" {
		return cell.Text, nil // a workbook's number, which has no local spelling
	}
	text := cell.Text
	if count {
		var err error
		if text, err = n.withoutGrouping(text); err != nil {
			return "", err
		}
	}
	pointed := question.WithDecimalPoints(text)
	switch {
	case pointed == text:
		return text, nil
	case n.separator == ',' && isGrouped(text, ",") && strings.Count(text, ",") == 1:
		return "", ambiguous(text, ",")
	// The comma of min(1,1/n) is no decimal mark, and that of a quoted "0,5" is one, whatever the
	// separator: where only one way of reading makes sense, it counts.
	case n.separator == ',' && (question.IsAnswer(text) || !question.IsAnswer(pointed)):
		return text, nil
	case n.separator != ',' && !question.IsAnswer(pointed) && question.IsAnswer(text):
		return text, nil
	}
	return pointed, nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// withoutGrouping reads the count at the end of text, as in "n ≥ 135 008".
func (n notation) withoutGrouping(text string) (string, error) {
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
		decimalMark := mark == "," && n.separator != ',' || mark == "." && n.separator != ';'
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

// shown returns a cell as its reader sees it.
func shown(cell table.Cell) string { return cmp.Or(cell.Shown, cell.Text) }
