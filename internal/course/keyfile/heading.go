package keyfile

import (
	"strings"

	"github.com/ratecheck/ratecheck/internal/course/question"
	"github.com/ratecheck/ratecheck/internal/course/records"
)

// Column is the meaning of one column of a key.
type Column uint8

// The columns. Those from BigO to Theta are the yes/no grid of a comparison, and those from Text
// on belong to a task file.
const (
	ignored Column = iota
	Rate
	Answer
	Ask
	ID
	N
	Delta
	M
	Gap
	Bound
	Points
	Tolerance
	Digits
	F
	G
	Claim
	BigO
	LittleO
	BigOmega
	LittleOmega
	Theta
	Text
	Title
	Draw
	Room
	Working
	columnCount
)

// String returns the column's usual heading.
func (c Column) String() string {
	return [columnCount]string{"", "rate", "answer", "ask", "id", "n", "delta", "M", "gap", "bound", "points", "tolerance", "digits",
		"f", "g", "claim", "O", "o", "Ω", "ω", "Θ", "text", "title", "draw", "room", "working"}[c]
}

// heading is a recognised header cell.
type heading struct {
	column Column
	// rank settles which of two columns counts, the lower first: beside "answer", "solution" is prose.
	rank int
	// yesOrNo is set if the heading itself asks whether the bound vanishes.
	yesOrNo bool
	// converges is set if it asks whether a series converges.
	converges bool
}

const solutionRank = 3

func readHeading(text string) heading {
	// This spares most rates and numbers the work of records.HeadingKey.
	if text == "" || len(text) > records.MaxHeadingBytes || strings.ContainsAny(text, "123456789^") {
		return heading{}
	}
	h := headingNamed(records.HeadingKey(text))
	if h.column == ignored {
		h.column = classColumn(text)
	}
	// A remark such as "n (samples)" leaves the meaning as it is, but a unit such as "(%)" would not.
	if name, remark, found := strings.Cut(text, " ("); h.column == ignored && found && !strings.Contains(remark, "%") {
		h = headingNamed(records.HeadingKey(name))
		h.rank += 10
	}
	return h
}

func headingNamed(key string) heading {
	switch key {
	case "rate":
		return heading{column: Rate}
	case "βn", "bn", "rateβn", "stabilityβn", "stabilityrate", "βm":
		return heading{column: Rate, rank: 1}
	case "expression":
		return heading{column: Rate, rank: 2}
	case "rates", "β":
		return heading{column: Rate, rank: 3}
	case "answer":
		return heading{column: Answer}
	case "vanishes", "bound→0", "gap→0", "boundvanishes", "doestheboundvanish":
		return heading{column: Answer, rank: 1, yesOrNo: true}
	case "key", "answerkey", "correctanswer":
		return heading{column: Answer, rank: 2}
	case "solution":
		return heading{column: Answer, rank: solutionRank}
	case "answers", "antwort", "lösung":
		return heading{column: Answer, rank: 4}
	case "ask":
		return heading{column: Ask}
	case "id":
		return heading{column: ID}
	case "n":
		return heading{column: N}
	case "δ":
		return heading{column: Delta}
	case "m":
		return heading{column: M}
	case "gap":
		return heading{column: Gap}
	case "bound":
		return heading{column: Bound}
	case "points":
		return heading{column: Points}
	case "pts", "punkte":
		return heading{column: Points, rank: 1}
	case "tolerance":
		return heading{column: Tolerance}
	case "digits", "significantdigits", "sigfigs":
		return heading{column: Digits}
	case "f", "fn":
		return heading{column: F}
	case "g", "gn":
		return heading{column: G}
	case "a":
		return heading{column: F, rank: 1}
	case "b":
		return heading{column: G, rank: 1}
	case "claim":
		return heading{column: Claim}
	case "statement", "aussage":
		return heading{column: Claim, rank: 1}
	case "true/false", "trueorfalse", "t/f", "relation":
		return heading{column: Answer, rank: 5}
	case "series", "recurrence":
		return heading{column: Rate, rank: 4}
	case "converges":
		return heading{column: Answer, rank: 5, converges: true}
	}
	for c := Text; c < columnCount; c++ {
		if key == c.String() {
			return heading{column: c}
		}
	}
	return heading{}
}

// classColumn reads the heading of a column of the grid: "O", "$\Omega$", "little-o" or "f = Θ(g)?".
// Here alone the letter case tells headings apart.
func classColumn(text string) Column {
	if !strings.ContainsAny(text, "oO𝒪Ω\u2126ωΘθTt") || strings.ContainsAny(text, "/√") {
		return ignored
	}
	for _, noise := range []string{`\mathcal`, `\left`, `\right`, `\in`, "(n)", `\`, "{", "}", " ", "-", "?"} {
		text = strings.ReplaceAll(text, noise, "")
	}
	for _, pair := range [][2]string{{"f", "(g)"}, {"A", "(B)"}} {
		if rest, found := strings.CutSuffix(text, pair[1]); found {
			text = strings.TrimPrefix(strings.TrimLeft(strings.TrimPrefix(rest, pair[0]), "=∈"), "is")
		}
	}
	return map[rune]Column{'O': BigO, 'o': LittleO, 'Ω': BigOmega, 'ω': LittleOmega, 'Θ': Theta}[question.ClassNamed(text)]
}

// isTotal recognises the label of a row that adds up the others.
func isTotal(text string) bool {
	switch records.HeadingKey(text) {
	case "total", "totals", "totalpoints", "sum", "summe", "gesamt", "σ", "∑", "average", "mean":
		return true
	}
	return false
}
