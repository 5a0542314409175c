package document

import (
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// row is one row of a display.
type row struct {
	cells []traced
	// environment is the innermost one that arranges the row.
	environment string
	asides      []string
}

// gridReader cuts a formula at each & and \\ that is not within braces, cases or a matrix.
type gridReader struct {
	traced
	rows         []row
	row          row
	cell         traced
	done         int // up to where the text is in cells
	environments []string
}

func rowsOf(formula traced, environment string) []row {
	g := gridReader{traced: formula, environments: []string{environment}}
	for i := 0; i < len(g.text); {
		i = g.read(i)
	}
	g.drop(len(g.text), len(g.text))
	g.endRow()
	return g.rows
}

// read takes in the token at offset i, and returns the offset after it.
func (g *gridReader) read(i int) int {
	if _, end := source.Group(g.text, i); end > i {
		return end
	}
	if g.text[i] == '&' {
		g.drop(i, i+1)
		g.endCell()
		return i + 1
	}
	name, end := source.MacroAt(g.text, i)
	switch name {
	case `\`, "cr", "newline":
		if space, after := source.Option(g.text, end, "[]"); space != "" && strings.Trim(space, "-.0123456789 ") != space && !strings.Contains(space, ",") {
			end = after
		} else if strings.HasPrefix(g.text[end:], "*") {
			end++
		}
		g.drop(i, end)
		g.endRow()
	case "nonumber", "notag", "qedhere", "hline", "allowbreak":
		g.drop(i, end)
	case "displaybreak":
		end = source.SkipOptions(g.text, end)
		g.drop(i, end)
	case "label", "tag", "intertext", "shortintertext":
		var said string
		if said, end = source.Argument(g.text, source.SkipOptions(g.text, end)); name != "label" {
			g.row.asides = append(g.row.asides, said)
		}
		g.drop(i, end)
	case "lefteqn", "shoveleft", "shoveright":
		inner, after := source.Argument(g.text, end)
		if after > end {
			g.drop(i, after)
			g.cell, end = g.cell.then(g.slice(after-1-len(inner), after-1)), after
		}
	case "begin":
		return g.begin(i, end)
	case "end":
		if environment, after := source.Argument(g.text, end); len(g.environments) > 1 && environment == g.environment() {
			g.drop(i, after)
			g.row.environment, g.environments = environment, g.environments[:len(g.environments)-1]
			return after
		}
	}
	return max(end, i+1)
}

func (g *gridReader) environment() string { return g.environments[len(g.environments)-1] }

// begin opens an environment that arranges the whole row, and skips any that is a term in it.
func (g *gridReader) begin(start, i int) int {
	name, end := source.Argument(g.text, i)
	arguments, arranges := mathsEnvironment(name)
	if name == "array" {
		arguments, arranges = 1, true
	}
	first := g.cell.text == "" && len(g.row.cells) == 0 && withoutSpacing(g.text[g.done:start]) == ""
	if arranges && (first || name == "split") {
		end = afterArguments(g.text, end, arguments)
		g.drop(start, end)
		g.environments = append(g.environments, name)
		return end
	}
	for depth := 1; depth > 0 && end < len(g.text); {
		macro, after := source.MacroAt(g.text, end)
		switch end = max(after, end+1); macro {
		case "begin":
			depth++
		case "end":
			depth--
		}
	}
	return end
}

// drop puts the text up to start into the cell, and leaves out that from start to end.
func (g *gridReader) drop(start, end int) {
	g.cell, g.done = g.cell.then(g.slice(g.done, start)), end
}

func (g *gridReader) endCell() { g.row.cells, g.cell = append(g.row.cells, g.cell), traced{} }

func (g *gridReader) endRow() {
	if g.endCell(); g.row.environment == "" {
		g.row.environment = g.environment()
	}
	g.rows, g.row = append(g.rows, g.row), row{}
}
