package render

import (
	"html"
	"strings"
)

// pageReach is how many characters an excerpt on a page shows on each side of its mark.
const pageReach = 120

// HTML lays the document out as a fragment of a page, with formulas in MathML. All text is
// escaped. Each p, table and pre element has its role as its class.
func (d Document) HTML() string {
	var b strings.Builder
	for _, part := range d {
		part.writeHTML(&b)
		b.WriteByte('\n')
	}
	return b.String()
}

func (p phrase) writeElement(b *strings.Builder, tag, attributes string) {
	b.WriteString("<" + tag + attributes + ">")
	for _, s := range p {
		if s.formula != nil {
			b.WriteString(s.formula.MathML())
		} else {
			b.WriteString(escape(s.words))
		}
	}
	b.WriteString("</" + tag + ">")
}

func (r role) class() string { return ` class="` + string(r) + `"` }

func (p paragraph) writeHTML(b *strings.Builder) { p.text.writeElement(b, "p", p.role.class()) }

func (t table) writeHTML(b *strings.Builder) {
	b.WriteString("<table" + t.role.class() + ">")
	for i, row := range t.rows {
		tag := "td"
		if t.headed && i == 0 {
			tag = "th"
		}
		b.WriteString("<tr>")
		for _, cell := range row {
			cell.writeElement(b, tag, "")
		}
		b.WriteString("</tr>")
	}
	b.WriteString("</table>")
}

func (e excerpt) writeHTML(b *strings.Builder) {
	before, marked, after := e.split(pageReach)
	if marked == "" {
		marked = " " // something is missing at the end
	}
	b.WriteString(`<pre class="excerpt">` + escape(before))
	b.WriteString("<mark>" + escape(marked) + "</mark>")
	b.WriteString(escape(after) + "</pre>")
}

func escape(text string) string { return html.EscapeString(Printable(text)) }
