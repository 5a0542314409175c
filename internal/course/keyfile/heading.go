package keyfile

import (
	"slices"
	"strings"
	"sync"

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

// names lists the headings of a column, the usual one first. A semicolon starts the next rank.
func (c Column) names() string {
	return [columnCount]string{
		Rate: "rate ; βn bn rateβn stabilityβn stabilityrate βm ; expression ; rates β ; series recurrence",
		Answer: "answer ; vanishes bound→0 gap→0 boundvanishes doestheboundvanish ; key answerkey correctanswer ; solution ; " +
			"answers antwort lösung ; true/false trueorfalse t/f relation converges",
		Ask: "ask", ID: "id", N: "n", Delta: "delta", M: "M", Gap: "gap", Bound: "bound",
		Points: "points ; pts punkte", Tolerance: "tolerance", Digits: "digits significantdigits sigfigs",
		F: "f fn ; a", G: "g gn ; b", Claim: "claim ; statement aussage",
		BigO: "O", LittleO: "o", BigOmega: "Ω", LittleOmega: "ω", Theta: "Θ",
		Text: "text", Title: "title", Draw: "draw", Room: "room", Working: "working",
	}[c]
}

// String returns the column's usual heading.
func (c Column) String() string {
	usual, _, _ := strings.Cut(c.names(), " ")
	return usual
}

func (c Column) isClass() bool { return BigO <= c && c <= Theta }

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

// The ranks of the headings "vanishes" and "solution".
const yesOrNoRank, solutionRank = 1, 3

func readHeading(text string) heading {
	// This spares most rates and numbers the work of records.HeadingKey.
	if text == "" || len(text) > records.MaxHeadingBytes || strings.ContainsAny(text, "123456789^") {
		return heading{}
	}
	h := headingsByKey()[records.HeadingKey(text)]
	if h.column == ignored {
		h.column = classColumn(text)
	}
	// A remark such as "n (samples)" leaves the meaning as it is, but a unit such as "(%)" would not.
	if name, remark, found := strings.Cut(text, " ("); h.column == ignored && found && !strings.Contains(remark, "%") {
		h = headingsByKey()[records.HeadingKey(name)]
		h.rank += 10
	}
	return h
}

// headingsByKey leaves out the grid, since records.HeadingKey drops the letter case.
var headingsByKey = sync.OnceValue(func() map[string]heading {
	all := map[string]heading{}
	for c := range columnCount {
		for rank, names := range strings.Split(c.names(), ";") {
			for name := range strings.FieldsSeq(names) {
				if !c.isClass() {
					all[records.HeadingKey(name)] = heading{c, rank, c == Answer && rank == yesOrNoRank, name == "converges"}
				}
			}
		}
	}
	return all
})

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
	return slices.Contains([]string{"total", "totals", "totalpoints", "sum", "summe", "gesamt", "σ", "∑", "average", "mean"}, records.HeadingKey(text))
}
