package table

import (
	"errors"
	"fmt"
	"strings"

	"github.com/ratecheck/ratecheck/internal/text/pattern"
)

// damage is what keeps a cell from holding what was meant, as far as the file itself says.
type damage uint8

const (
	intact damage = iota
	madeDate
	notCalculated
	unexpanded
)

// Damage returns an error if a spreadsheet has replaced what was typed into the cell by a date
// or an error code, or has stored a formula without its value; or if a macro in it fails.
func (c Cell) Damage() error {
	switch {
	case c.damage == notCalculated:
		return errors.New("holds a formula with no stored value: open the workbook and save it again")
	case c.damage == unexpanded:
		return errors.New("holds a macro that cannot be expanded: it calls itself, or lacks an argument")
	case c.damage == madeDate, looksLikeDate(c.Text):
		return fmt.Errorf("was turned into a date (%s) by a spreadsheet: format the column as text and type it again", c.Text)
	case isErrorCode(c.Text):
		return fmt.Errorf("holds the spreadsheet error %s: format the column as text and type it again", c.Text)
	}
	return nil
}

// The months as English, German, French, Spanish, Italian and Dutch spreadsheets shorten them.
const month = `(?:jan|jän|ene|gen|feb|fév|mar|mär|mrz|mrt|apr|avr|abr|may|mai|mag|mei|jun|juin|giu|jul|juil|lug|` +
	`aug|aoû|ago|sep|set|oct|okt|ott|nov|dec|dez|déc|dic)\pL*\.?`

var datePattern = pattern.Lazy(`(?i)^(?:` +
	`\d{1,2}[-./ ]{1,2}` + month + `(?:[-./ ]{1,2}\d{2,4})?` + // 2-Jan, 01. Feb 24
	`|` + month + `[-/ ]?\d{1,4}(?:, \d{4})?` + // Jan-02
	`|\d{4}[-/.]\d{1,2}[-/.]\d{1,2}` + // 2024-01-02
	`|\d{1,2}[-/.]\d{1,2}[-/.](?:\d\d|19\d\d|2\d\d\d)` + // 1/2/2024
	`|\d{1,2}月\d{1,2}日` +
	`)(?:[ T]\d{1,2}:\d\d.*)?$`)

func looksLikeDate(text string) bool {
	// Few cells pass these tests, which spares most files the pattern.
	if len(text) < 5 || len(text) > 40 || strings.ContainsAny(text, "^(√\\") || !strings.ContainsAny(text, "0123456789") {
		return false
	}
	if strings.Trim(text, "0123456789") == "." {
		return false
	}
	return datePattern().MatchString(text)
}

// isErrorCode recognises #NAME?, #DIV/0! and their translations.
func isErrorCode(text string) bool {
	return strings.HasPrefix(text, "Err:5") || strings.HasPrefix(text, "#") && !strings.Contains(text, " ") &&
		(strings.ContainsAny(text, "?!") || text == "#N/A" || text == "#NV" || strings.HasPrefix(text, "#####"))
}
