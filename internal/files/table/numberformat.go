package table

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// numberFormat is what a cell's format does to the digits that a reader sees. The zero value is General.
type numberFormat struct {
	date, percent, scientific bool
	// If rounds is set, the format shows from minPlaces to maxPlaces decimal places.
	rounds               bool
	minPlaces, maxPlaces int32
}

const (
	storedDigits  = 15 // what a spreadsheet keeps of a number
	generalDigits = 10 // what the General format shows of a fraction
)

func builtInFormat(id string) numberFormat {
	switch n, _ := strconv.Atoi(id); {
	case n == 1, n == 3, n == 37, n == 38:
		return parseNumberFormat("0")
	case n == 2, n == 4, n == 39, n == 40:
		return parseNumberFormat("0.00")
	case n == 9:
		return parseNumberFormat("0%")
	case n == 10:
		return parseNumberFormat("0.00%")
	case n == 11:
		return parseNumberFormat("0.00E+00")
	case 14 <= n && n <= 22, 27 <= n && n <= 36, 45 <= n && n <= 47, 50 <= n && n <= 58:
		return numberFormat{date: true}
	}
	return numberFormat{}
}

func parseNumberFormat(code string) numberFormat {
	code = strings.ToLower(formatSymbols(code))
	if strings.Contains(code, "general") {
		return numberFormat{}
	}
	if strings.ContainsAny(code, "dmyhs") {
		return numberFormat{date: true}
	}
	if strings.Contains(code, "/") || !strings.ContainsAny(code, "0#") {
		return numberFormat{}
	}
	mantissa, _, scientific := strings.Cut(code, "e")
	_, fraction, _ := strings.Cut(mantissa, ".")
	zeros := min(strings.Count(fraction, "0"), 30)
	optional := min(strings.Count(fraction, "#")+strings.Count(fraction, "?"), 30)
	return numberFormat{
		percent: strings.Contains(code, "%"), scientific: scientific,
		rounds: true, minPlaces: int32(zeros), maxPlaces: int32(zeros + optional),
	}
}

// formatSymbols returns the section of a format for positive numbers, without its literal text and colours.
func formatSymbols(code string) string {
	var symbols strings.Builder
	for i := 0; i < len(code) && code[i] != ';'; i++ {
		switch code[i] {
		case '"':
			i = source.After(code, i+1, `"`) - 1
		case '[':
			i = source.After(code, i+1, "]") - 1
		case '\\', '_', '*':
			i++
		default:
			symbols.WriteByte(code[i])
		}
	}
	return symbols.String()
}

// cell makes the cell for a stored number.
func (f numberFormat) cell(stored string) Cell {
	value, err := strconv.ParseFloat(strings.TrimSpace(stored), 64)
	if err != nil || math.IsInf(value, 0) || math.IsNaN(value) {
		return Cell{Text: Plain(stored)}
	}
	if f.date {
		day := time.Date(1899, time.December, 30+int(max(0, min(value, 3e6))), 0, 0, 0, 0, time.UTC)
		return Cell{Text: day.Format(time.DateOnly), damage: madeDate}
	}
	unit := ""
	if f.percent {
		value, unit = value*100, "%"
	}
	text := strconv.FormatFloat(value, 'g', storedDigits, 64)
	number, err := decimal.NewFromString(text)
	shown := text
	switch {
	case err != nil:
	case f.scientific:
		shown = strconv.FormatFloat(value, 'e', int(f.maxPlaces), 64)
	case f.rounds:
		number = number.Round(f.maxPlaces)
		if shown = number.String(); number.Equal(number.Round(f.minPlaces)) {
			shown = number.StringFixed(f.minPlaces)
		}
	case !number.IsInteger():
		shown = strconv.FormatFloat(value, 'g', generalDigits, 64)
	}
	return Cell{Text: text + unit, Shown: shown + unit}
}

// formatShowing returns the format that shows a stored number with the digits of shown, which may
// be written as any country does; or else General.
func formatShowing(stored, shown string, percent bool) numberFormat {
	digitsOf := func(text string) string {
		return strings.Map(func(r rune) rune {
			if r < '0' || r > '9' {
				return -1
			}
			return r
		}, text)
	}
	mantissa := func(text string) string {
		before, _, _ := strings.Cut(strings.ToLower(text), "e")
		return digitsOf(before)
	}
	scientific := strings.Contains(shown, "E+") || strings.Contains(shown, "E-")
	for places := range int32(min(len(digitsOf(shown)), 30)) {
		format := numberFormat{percent: percent, scientific: scientific, rounds: true, minPlaces: places, maxPlaces: places}
		if mantissa(format.cell(stored).Shown) == mantissa(shown) && !strings.Contains(shown, "/") {
			return format
		}
	}
	return numberFormat{percent: percent}
}
