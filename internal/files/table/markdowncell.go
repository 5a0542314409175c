package table

import (
	"html"
	"strings"

	"github.com/ratecheck/ratecheck/internal/text/pattern"
)

func markdownCell(content string, start int) Cell {
	end, struck := start+len(content), unstruck
	if len(content) <= MaxCellBytes && strings.ContainsAny(content, `<\&~^`) {
		kept := content
		for _, marks := range [][2]string{{"~~", "~~"}, {"<del>", "</del>"}, {"<s>", "</s>"}, {"<strike>", "</strike>"}} {
			kept = withoutSpans(kept, marks[0], marks[1])
		}
		if kept != content {
			struck = struckAndLeftOut
		}
		content = html.UnescapeString(unescaped(strings.TrimSpace(kept)))
	}
	cell := textCell(content, start, end)
	cell.strike = struck
	return cell
}

func withoutSpans(content, opening, closing string) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(content, opening)
		_, rest, closed := strings.Cut(rest, closing)
		if !closed {
			return kept.String() + content
		}
		kept.WriteString(before)
		content = rest
	}
}

var (
	// To Markdown, \( and \[ are brackets. To MathJax they open a formula, but not in the middle of one.
	escapedBrackets   = pattern.Lazy(`\\[)\]]\s*[/^*·×!²³]|[/^·×√]\s*\\[(\[]|[\pL\d]\\[(\[]|\\[)\]]\\[(\[]`)
	pandocSuperscript = pattern.Lazy(`\^([^\s^]+)\^($|[\s/)*+])`)
)

func unescaped(content string) string {
	if strings.Count(content, "^") > 1 && !strings.ContainsAny(content, `$\`) {
		content = pandocSuperscript().ReplaceAllString(content, "^($1)$2")
	}
	if !strings.ContainsAny(content, `\<`) {
		return content
	}
	content = replaced(content, `\\`, `\`, `\|`, "|", `\*`, "*", `\_`, "_", `\^`, "^", `\<`, "<", `\>`, ">", `\+`, "+", `\-`, "-", `\.`, ".", `\#`, "#", `\~`, "~",
		"<sup>", "^(", "</sup>", ")", "<sub>", "_{", "</sub>", "}", "<br>", " ", "<br/>", " ", "<br />", " ")
	if strings.Contains(content, `\(`) && escapedBrackets().MatchString(content) {
		content = replaced(content, `\(`, "(", `\)`, ")")
	}
	inner, displayed := between(content, `\[`, `\]`)
	if !displayed || strings.Contains(inner, `\[`) || strings.Contains(inner, ",") && !strings.ContainsAny(inner, `\(`) {
		content = replaced(content, `\[`, "[", `\]`, "]")
	}
	return content
}
