package table

import (
	"html"
	"strings"
)

// readMarkdown reads each run of lines with a bar in them as a table, outside code fences and comments.
func (f *File) readMarkdown() error {
	f.Separator = '|'
	var table Table
	var fence string
	for line := range lines(withoutHTMLComments(f.text)) {
		content := strings.TrimLeft(line.text, " \t>")
		switch {
		case fence != "":
			if strings.HasPrefix(content, fence) {
				fence = ""
			}
		case opensFence(content):
			fence = content[:len(content)-len(strings.TrimLeft(content, content[:1]))]
		case isMarkdownRule(content):
		case strings.Contains(content, "|"):
			if err := f.spend(strings.Count(content, "|"), 0); err != nil {
				return err
			}
			if err := f.add(&table, markdownRow(line, content)); err != nil {
				return err
			}
		case content == "" && line.text != f.text[line.start:line.start+len(line.text)]:
			// A row that was commented out does not end its table.
		default:
			f.keep(table)
			table = Table{}
		}
	}
	f.keep(table)
	return nil
}

func opensFence(line string) bool {
	return strings.HasPrefix(line, "~~~") ||
		strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

func withoutHTMLComments(text string) string {
	visible := []byte(text)
	for i := 0; ; {
		start := strings.Index(text[i:], "<!--")
		if start < 0 || !strings.Contains(text[i+start:], "-->") {
			return string(visible)
		}
		start += i
		i = after(text, start, "-->")
		blankOut(visible[start:i])
	}
}

// isMarkdownRule recognises the line under a table's header, such as |---|:-:|.
func isMarkdownRule(line string) bool {
	return strings.Contains(line, "|") && strings.Contains(line, "-") && strings.Trim(line, "|-:+= \t") == ""
}

func markdownRow(l line, content string) Row {
	offset := l.start + len(l.text) - len(content)
	content = strings.TrimRight(content, " \t")
	row := Row{Line: l.number}
	start := 0
	for _, bar := range separatingBars(content) {
		if bar > 0 {
			row.Cells = append(row.Cells, markdownCell(content[start:bar], offset+start))
		}
		start = bar + 1
	}
	if start < len(content) {
		row.Cells = append(row.Cells, markdownCell(content[start:], offset+start))
	}
	return row
}

// separatingBars finds the bars that are not escaped, in maths or in code. A span hides its bars
// only if they pair up, as those of |x| do, so that two stray dollars cannot join cells.
func separatingBars(line string) []int {
	var bars []int
	for i := 0; i < len(line); i++ {
		switch c := line[i]; c {
		case '\\':
			i++
		case '|':
			bars = append(bars, i)
		case '$', '`':
			if length := strings.IndexByte(line[i+1:], c); length >= 0 && strings.Count(line[i+1:i+1+length], "|")%2 == 0 {
				i += length + 1
			}
		}
	}
	return bars
}

func markdownCell(content string, start int) Cell {
	end := start + len(content)
	if strings.ContainsAny(content, `<\&~`) {
		content = withoutStruckText(content)
		for _, pair := range [][2]string{
			{`\|`, "|"}, {`\*`, "*"}, {`\_`, "_"}, {`\^`, "^"}, {`\<`, "<"}, {`\>`, ">"},
			{"<sup>", "^("}, {"</sup>", ")"}, {"<sub>", "_{"}, {"</sub>", "}"},
			{"<br>", " "}, {"<br/>", " "}, {"<br />", " "},
		} {
			content = strings.ReplaceAll(content, pair[0], pair[1])
		}
		content = html.UnescapeString(content)
	}
	return textCell(content, start, end)
}

// withoutStruckText drops what a correction crossed out: "~~yes~~ no".
func withoutStruckText(content string) string {
	var kept strings.Builder
	for {
		before, rest, _ := strings.Cut(content, "~~")
		_, rest, closed := strings.Cut(rest, "~~")
		if !closed {
			return kept.String() + content
		}
		kept.WriteString(before)
		content = rest
	}
}
