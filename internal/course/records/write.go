package records

import (
	"encoding/csv"
	"strings"
	"unicode"
)

// CSV writes rows whose cells are ready.
func CSV(rows [][]string) string {
	var b strings.Builder
	_ = csv.NewWriter(&b).WriteAll(rows) // a Builder never fails
	return b.String()
}

// Inert keeps text from becoming a formula, also in a spreadsheet that splits it at semicolons.
func Inert(text string) string {
	pieces := strings.Split(strings.Map(plainRune, text), ";")
	for i, piece := range pieces {
		if start := strings.TrimLeft(piece, ` "`); start != "" && strings.ContainsRune("=+-@＝＋－＠", []rune(start)[0]) {
			pieces[i] = "'" + piece
		}
	}
	return strings.Join(pieces, ";")
}

func plainRune(r rune) rune {
	if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
		return ' '
	}
	return r
}

// InertFormula keeps a spreadsheet from taking 1/2 for a date, or -log(2) for a formula of its own.
func InertFormula(text string) string {
	top, bottom, parted := strings.Cut(strings.ReplaceAll(text, "-", "/"), "/")
	switch {
	case text == "+inf":
		return "inf"
	case parted && isDigits(top) && isDigits(bottom), strings.HasPrefix(text, "-") && strings.Trim(text[1:], "0123456789.") != "":
		return "'" + text
	}
	return text
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
