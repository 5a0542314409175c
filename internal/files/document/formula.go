package document

import (
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// formula records the statements between an opening and the closing from start to end.
func (r *reader) formula(o opening, start, end int) {
	content := r.withoutDefinitions(r.trace(o.End, start))
	// Joining rows copies what has been joined so far.
	r.spend(len(content.text) * (strings.Count(content.text, "&") + strings.Count(content.text, `\\`)) / 8)
	statements := split(content, o.environment)
	if o.display {
		r.displayEnd = end
	}
	if len(statements) > 0 && r.resumeLast(statements[0], o.Start, end) {
		statements = statements[1:]
	}
	if len(statements) == 0 {
		return
	}
	if len(r.Formulas)+len(statements) > maxFormulas {
		r.fail("the file has more than the limit of %d formulas", maxFormulas)
		return
	}
	before := r.around(r.paragraphStart, o.Start, true)
	opened, closed := r.lines.Line(o.Start), r.lines.Line(end-1)
	whole := r.commentsOn(opened, opened)
	for i, s := range statements {
		f := Formula{Text: s.text, lines: s.lines, Display: o.display, Before: before, Aside: strings.Join(s.asides, " ")}
		r.place(&f)
		f.Lead = r.text[min(r.paragraphStart, max(r.sectionStart, r.paragraphStart-maxLeadBytes)):r.paragraphStart]
		first, last := f.Line(0), f.Line(len(f.Text))
		if i == len(statements)-1 {
			last = closed
		}
		f.note(r.commentsOn(first, last))
		f.note(whole)
		r.Formulas, r.ends = append(r.Formulas, f), append(r.ends, end)
	}
}

func (f *Formula) note(comments []string) {
	for _, c := range comments {
		if !slices.Contains(f.Comments, c) {
			f.Comments = append(f.Comments, c)
		}
	}
}

// resumeLast adds a statement to the last formula if it only goes on with that, as in "$$a = b$$
// $$+ c$$" and "$a$ = $b$", and reports whether it did.
func (r *reader) resumeLast(next *statement, start, end int) bool {
	const maxGapBytes = 80
	if len(r.ends) == 0 || start-r.ends[len(r.ends)-1] > maxGapBytes || start < r.ends[len(r.ends)-1] {
		return false
	}
	last, gap := &r.Formulas[len(r.Formulas)-1], r.trace(r.ends[len(r.ends)-1], start).trimmed()
	switch between := strings.TrimSuffix(strings.TrimRight(gap.text, `\ `), "<br>"); {
	case len(last.Text) > maxFormulaBytes, isRemark(last.Text):
		return false
	case between == "" && (endsInSign(last.Text) || signAt(next.text) != noSign && withoutSpacing(next.text)[0] != '-'):
		gap = traced{}
	// In prose, - and : are punctuation, and in Markdown + and > may start a block.
	case !slices.Contains([]string{"=", "<", "≤", "≥", "+"}, gap.text) || source.LineEnd(r.text[:start], r.ends[len(r.ends)-1]) < start:
		return false
	}
	r.spend(len(last.Text))
	joined := statement{traced: traced{last.Text, last.lines}}
	joined.extend(gap.then(next.traced))
	last.Text, last.lines, r.ends[len(r.ends)-1] = joined.text, joined.lines, end
	last.Aside = strings.TrimSpace(strings.Join(slices.Concat([]string{last.Aside}, joined.asides, next.asides), " "))
	last.note(r.commentsOn(r.lines.Line(start), r.lines.Line(end-1)))
	return true
}

// around returns the prose in a span with single spaces, and without a word that was cut in two.
func (r *reader) around(start, end int, before bool) string {
	if start >= end {
		return ""
	}
	// Spaces are skipped first, since hidden text may lie between a formula and its words.
	const reach = 8 * maxProseBytes
	text := strings.TrimSpace(r.text[start:min(end, start+reach)])
	if before {
		text = strings.TrimSpace(r.text[max(start, end-reach):end])
	}
	switch {
	case len(text) <= maxProseBytes:
	case before:
		_, text, _ = strings.Cut(text[len(text)-maxProseBytes:], " ")
	default:
		text = text[:max(0, strings.LastIndexByte(text[:maxProseBytes], ' '))]
	}
	return strings.ToValidUTF8(strings.Join(strings.Fields(text), " "), "")
}

// comment is alone if its lines show nothing else.
type comment struct {
	text  string
	alone bool
}

const maxCommentsInLine = 4

// indexComments files each comment under its last line.
func (r *reader) indexComments(spans []source.Span) {
	for _, span := range spans {
		first, last := r.lines.Line(span.Start), r.lines.Line(span.End-1)
		if len(r.comments[last]) < maxCommentsInLine {
			text := strings.TrimSuffix(strings.TrimPrefix(strings.TrimLeft(span.In(r.raw), "%"), "<!--"), "-->")
			r.comments[last] = append(r.comments[last], comment{strings.TrimSpace(text), r.showsNothing(first) && r.showsNothing(last)})
		}
	}
}

func (r *reader) showsNothing(line int) bool { return r.endsLine(r.lines[line-1]) }

// endsLine reports whether nothing is visible from an offset to the end of its line.
func (r *reader) endsLine(start int) bool {
	for start < len(r.text) && (r.text[start] == ' ' || r.text[start] == '\t') {
		start++
	}
	return start == len(r.text) || source.IsSpace(r.text[start])
}

// commentsOn returns the comments on some lines, and the one that stands alone above them.
func (r *reader) commentsOn(first, last int) []string {
	var texts []string
	above := first - 1
	if r.markdown && above > 1 && r.comments[above] == nil && r.showsNothing(above) {
		above-- // Markdown's blocks are parted by blank lines
	}
	for line := above; line <= last; line++ {
		for _, c := range r.comments[line] {
			if line >= first || c.alone {
				texts = append(texts, c.text)
			}
		}
	}
	return texts
}
