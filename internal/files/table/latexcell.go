package table

import (
	"math"
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// spanning takes off the macros that merge cells. Only \multicolumn skips the cells that it covers.
func spanning(content string) (inner string, m merge, skipped int) {
	m = merge{height: 1, width: 1}
	for range 2 {
		name, end := source.MacroAt(content, source.SkipSpace(content, 0))
		options, _ := source.Option(content, end, "[]")
		size, end := source.Argument(content, source.SkipOptions(content, end))
		switch name {
		case "multicolumn":
			m.width = max(1, extent(size))
			skipped, end = m.width-1, source.SkipArguments(content, end, 1)
		case "multirow":
			if m.height = extent(size); !strings.HasPrefix(content[end:], "*") { // the width, which needs no braces
				end = source.SkipArguments(content, end, 1)
			}
			end = source.SkipOptions(content, end)
		case "multirowcell":
			m.height, end = extent(size), source.SkipOptions(content, end)
		case "Block":
			height, width, _ := strings.Cut(size, "-")
			m.height, m.width = extent(height), max(1, extent(width))
		case "SetCell":
			for option := range strings.SplitSeq(strings.ReplaceAll(options, " ", ""), ",") {
				if height, found := strings.CutPrefix(option, "r="); found {
					m.height = extent(height)
				} else if width, found := strings.CutPrefix(option, "c="); found {
					m.width = max(1, extent(width))
				}
			}
		default:
			return content, m, skipped
		}
		content = strings.TrimSpace(content[end:])
		if inner, end := source.Group(content, 0); end == len(content) {
			content = inner
		}
	}
	return content, m, skipped
}

// extent reads how many cells are merged. Authors give \multirow a fraction to nudge its text.
func extent(text string) int {
	if strings.TrimSpace(text) == "*" {
		return maxRows
	}
	n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	if err != nil || !(math.Abs(n) >= 1 && math.Abs(n) <= maxCells) {
		return 1
	}
	return int(n)
}

func latexCell(content string, start, end int) Cell {
	if len(content) > MaxCellBytes || !strings.ContainsAny(content, `\~{`) {
		return textCell(content, start, end)
	}
	text, struck := typeset(content)
	cell := textCell(replaced(text, "{[}", "[", "{]}", "]"), start, end)
	cell.typed, cell.strike = strings.TrimSpace(content), struck
	return cell
}

// typeset leaves of a cell what it says: no boxes, spaces or notes, and characters for their escapes.
func typeset(content string) (string, strike) {
	var text strings.Builder
	struck := unstruck
	for i := 0; i < len(content); {
		name, end := source.MacroAt(content, i)
		argument, afterArgument := source.Argument(content, source.SkipOptions(content, end))
		piece := " "
		switch character := escapedCharacter(name); {
		case name == "":
			piece, end = strings.ReplaceAll(content[i:i+1], "~", " "), i+1
		case character != "":
			if piece = character; strings.HasPrefix(content[end:], "{}") {
				end += 2
			}
		case name == "fillin":
			piece, _ = source.Option(content, end, "[]")
			if inner, closed := source.Group(piece, 0); closed == len(piece) {
				piece = inner
			}
			end = source.SkipOptions(content, end)
		case name == "textsuperscript":
			piece, end = "^{"+argument+"}", afterArgument
		case name == "textsubscript":
			piece, end = "_{"+argument+"}", afterArgument
		case (name == "sout" || name == "st" || name == "xout") && afterArgument > end:
			struck, end = struckAndLeftOut, afterArgument
		case name == "begin" && (argument == "minipage" || argument == "varwidth"):
			end = source.SkipArguments(content, afterArgument, 1)
		case name == "end" && (argument == "minipage" || argument == "varwidth"):
			end = afterArgument
		default:
			if arguments, found := unseenMacro(name); found {
				end = source.SkipArguments(content, end, arguments)
			} else {
				piece = content[i:end]
			}
		}
		text.WriteString(piece)
		i = end
	}
	return text.String(), struck
}

func escapedCharacter(macro string) string {
	switch macro {
	case "_", "&", "#", "^":
		return macro
	case `\`, "newline", "strut", "hfill", "hrulefill", "dotfill", "par":
		return " "
	case "textasciicircum":
		return "^"
	case "textasciitilde":
		return "~"
	case "textless":
		return "<"
	case "textgreater":
		return ">"
	case "textbar":
		return "|"
	}
	return ""
}

// unseenMacro reports whether a macro adds nothing to what a cell says, and how many arguments it takes.
func unseenMacro(name string) (arguments int, found bool) {
	switch name {
	case "footnotemark":
		return 0, true
	case "footnote", "tabularnote", "tnote", "hspace", "vspace", "phantom", "hphantom", "vphantom", "label", "parbox":
		return 1, true
	case "rule":
		return 2, true
	}
	return 0, false
}

// latexSlot finds the place that a blank cell keeps for its answer.
func latexSlot(cell, answer string) (splice, bool) {
	for i := 0; i < len(cell); i++ {
		switch name, end := source.MacroAt(cell, i); {
		case cell[i] == '%':
			i = source.LineEnd(cell, i)
		case name == "fillin":
			_, after := source.Option(cell, end, "[]")
			return splice{end, after, "[{" + answer + "}]"}, true
		case source.ShowsSolutions(name):
			return splice{end, end, " " + answer + " "}, true
		case name == "multicolumn", name == "multirow", name == "Block":
			last := i + strings.LastIndexByte(cell[i:source.SkipArguments(cell, end, 3)], '}')
			if !strings.Contains(cell, `\fillin`) && last > i {
				return splice{last, last, answer}, true
			}
		}
	}
	return splice{}, false
}
