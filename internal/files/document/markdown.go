package document

import (
	"strconv"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

func (r *reader) readMarkdown() {
	page, err := source.ReadMarkdown(r.raw)
	if err != nil {
		r.err = err
		return
	}
	r.markdown, r.text = true, page.Visible
	r.indexComments(page.Comments)
	r.text = source.Without(r.text, r.code(page.CodeSpans))
	var previous source.Block
	for _, block := range page.Blocks {
		// A display may hold lines that look like lists, headings or code.
		if block.Start >= r.offset && r.err == nil {
			r.offset = block.Start
			r.block(block, previous)
			previous = block
		}
		r.prose(block.End)
	}
	r.endParagraph(len(r.text))
}

// code returns what to hide of the code spans. GitHub writes a formula as $`…`$.
func (r *reader) code(spans []source.Span) []source.Span {
	var hidden []source.Span
	for _, s := range spans {
		if r.at(s.Start-1) == '$' && r.at(s.End) == '$' {
			hidden = append(hidden, source.Span{Start: s.Start, End: s.Start + 1}, source.Span{Start: s.End - 1, End: s.End})
		} else {
			hidden = append(hidden, s)
		}
	}
	return hidden
}

func (r *reader) block(block, previous source.Block) {
	if block.Quoted != previous.Quoted || block.Item != previous.Item {
		r.endParagraph(previous.End)
		r.paragraphStart, r.environments, r.lists, r.label = block.Start, nil, nil, ""
		if block.Quoted {
			r.environments = []string{"quote"}
		}
		if block.Item > 0 {
			r.lists = []list{{label: strconv.Itoa(block.Item)}}
		}
	}
	text := block.In(r.text)
	switch block.Kind {
	case source.Heading:
		r.endParagraph(previous.End)
		r.paragraphStart = block.Start
		r.head(text)
	case source.Maths:
		if r.offset = block.End; len(text) <= maxFormulaBytes {
			r.formula(opening{Span: source.Span{Start: block.Start, End: block.Start}, display: true}, block.End, block.End)
		} else {
			r.warn(block.Start, "a formula is longer than the limit of %d KiB, and is not read", maxFormulaBytes>>10)
		}
	case source.Indented:
		// MkDocs indents the body of a note, and authors indent their displays.
		if before := previous.In(r.text); !strings.HasPrefix(before, "!!!") && !strings.HasPrefix(before, "???") {
			r.offset = block.End
			if strings.HasPrefix(strings.TrimSpace(text), "$$") {
				r.warn(block.Start, "a formula is indented as code, and is not read")
			}
			return
		}
		fallthrough
	default:
		if r.offset = source.SkipSpace(r.text[:block.End], block.Start); r.offset < block.End {
			r.lineStart(true)
		}
	}
}

// afterMarkup returns the offset after the code or struck-out text that starts here, or after one byte.
func (r *reader) afterMarkup(end int) int {
	if !r.markdown {
		return r.offset + 1
	}
	for _, marks := range [][2]string{
		{"~~", "~~"}, {"<del>", "</del>"}, {"<s>", "</s>"}, {"<code", "</code>"}, {"<pre", "</pre>"}, {"<script", "</script>"}, {"<style", "</style>"},
	} {
		if rest, found := strings.CutPrefix(r.text[r.offset:end], marks[0]); found {
			if length := strings.Index(rest, marks[1]); length >= 0 {
				return end - len(rest) + length + len(marks[1])
			}
			r.spend(len(rest))
		}
	}
	return r.offset + 1
}

// hiddenQuoteMarks counts the marks of quotes that start a line, if nothing else stands before offset end.
func (r *reader) hiddenQuoteMarks(lineStart, end int) int {
	count := 0
	for i := lineStart; i < min(end, lineStart+8*maxNesting) && r.markdown; i++ {
		switch {
		case r.raw[i] == '>' && r.text[i] == ' ':
			count++
		case !source.IsSpace(r.raw[i]) && r.raw[end-1] == '>' && r.text[end-1] == ' ':
			return 0 // the > is part of a comment
		}
	}
	return count
}

// isDoubled reports whether each macro of a formula has two backslashes, so that one survives Markdown.
func isDoubled(formula string) bool {
	for _, name := range source.Macros(formula) {
		if source.IsLetter(name[0]) {
			return false
		}
	}
	return true
}

// unescaped returns what the start of a formula in Markdown means to TeX, and how many bytes that takes.
func unescaped(text string, doubled bool) (piece string, length int) {
	if text[0] != '\\' && text[0] != '&' {
		return text[:1], 1
	}
	for _, pair := range [][2]string{
		{`\\\\`, `\\`}, {"\\\\\\\n", `\\`}, {"\\\\\\\r", `\\`}, {`\\\ `, `\\`},
		{`\*`, "*"}, {`\_`, "_"}, {`\<`, "<"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"},
	} {
		if strings.HasPrefix(text, pair[0]) {
			return pair[1], len(pair[0])
		}
	}
	switch {
	case !strings.HasPrefix(text, `\\`):
		return text[:1], 1
	case len(text) > 2 && (strings.IndexByte("{},;!|%#", text[2]) >= 0 || doubled && len(text) > 3 && source.IsLetter(text[2]) && source.IsLetter(text[3])):
		return `\`, 2
	}
	return `\\`, 2
}
