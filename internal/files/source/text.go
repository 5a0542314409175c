// Package source is the groundwork for reading users' files: their bytes as text, their lines, and
// which parts of LaTeX and Markdown a reader gets to see.
//
// Whatever it hides, it overwrites with spaces, so that offsets and lines stay those of the file.
package source

import (
	"iter"
	"slices"
	"strings"
)

// Span is the bytes of a text from Start up to End.
type Span struct{ Start, End int }

// In returns the span's part of text.
func (s Span) In(text string) string { return text[s.Start:s.End] }

// Line is one line of a text, without its line break.
type Line struct {
	Text          string
	Number, Start int
}

// Lines yields the lines of a text, which end in LF, CRLF or a lone CR.
func Lines(text string) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for number, start := 1, 0; start < len(text); number++ {
			end := LineEnd(text, start)
			if !yield(Line{text[start:end], number, start}) {
				return
			}
			start = AfterLineBreak(text, end)
		}
	}
}

// LineIndex holds the offset at which each line of a text starts.
type LineIndex []int

// IndexLines finds the lines of a text.
func IndexLines(text string) LineIndex {
	var starts LineIndex
	for line := range Lines(text) {
		starts = append(starts, line.Start)
	}
	return starts
}

// Line returns the number of the line that holds an offset.
func (x LineIndex) Line(offset int) int {
	next, _ := slices.BinarySearch(x, offset+1)
	return max(next, 1)
}

// LineBreaks counts the line breaks in a text.
func LineBreaks(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}

// AfterLineBreak returns the offset after the line break at offset i.
func AfterLineBreak(text string, i int) int {
	if strings.HasPrefix(text[i:], "\r\n") {
		return i + 2
	}
	return min(i+1, len(text))
}

// LineEnd returns the offset of the first line break from offset i on.
func LineEnd(text string, i int) int {
	for i < len(text) && text[i] != '\n' && text[i] != '\r' {
		i++
	}
	return i
}

// After returns the offset after the first closing from offset i on, or else the end of text.
func After(text string, i int, closing string) int {
	if found := strings.Index(text[i:], closing); found >= 0 {
		return i + found + len(closing)
	}
	return len(text)
}

// SkipSpace returns the offset of the first byte from offset i on that is no space or line break.
func SkipSpace(text string, i int) int {
	for i < len(text) && IsSpace(text[i]) {
		i++
	}
	return i
}

// IsSpace reports whether c is a space, a tab or part of a line break.
func IsSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }

// IsLetter reports whether c is a letter of ASCII.
func IsLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// Without returns text with spaces in place of the spans, which may overlap. Line breaks stay.
func Without(text string, spans []Span) string {
	if len(spans) == 0 {
		return text
	}
	visible, done := []byte(text), 0
	for _, span := range slices.SortedFunc(slices.Values(spans), func(a, b Span) int { return a.Start - b.Start }) {
		for done = max(done, span.Start); done < span.End; done++ {
			if c := text[done]; c != '\n' && c != '\r' {
				visible[done] = ' '
			}
		}
	}
	return string(visible)
}
