// Package document finds the mathematics in a LaTeX or Markdown file, with what stands around it.
//
// It knows how formulas are set on the page, and nothing of what they mean.
package document

import (
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// The limits on one document.
const (
	maxFormulas     = 200_000
	maxFormulaBytes = 16 << 10
	maxProseBytes   = 400
	maxLeadBytes    = 4000
	maxNesting      = 32
	maxInputs       = 64
	maxWarnings     = 100
	// maxWork bounds the bytes that are searched in vain for a closing delimiter, or copied to join rows.
	maxWork = 64 << 20
)

// Document is the mathematics of one file.
type Document struct {
	Formulas []Formula
	// Definitions are those of the file and of the files that it inputs, as TeX meets them.
	Definitions []Definition
	// Warnings name what could not be read.
	Warnings []Warning
}

// Formula is an inline formula, or one statement of a display with all its rows.
type Formula struct {
	// Text has no delimiters, alignment, labels or final punctuation. Its macros are not expanded.
	Text    string
	Display bool
	// Before and After are the nearest source of its paragraph, other formulas included.
	Before, After string
	// Lead is the source of its section before its paragraph, and Sequel the source after that
	// paragraph. Both are cut to the nearest part.
	Lead, Sequel string
	// Aside is what its rows say beside it: in other columns, in tags, and as text at their ends.
	Aside string
	// Paragraph and Section are numbers that rise through the file. A problem counts as a section.
	Paragraph, Section int
	Heading            string
	// Part is the labels that it stands under, such as "a" or "2.a".
	Part string
	// Environments are those around it, the outermost first. A quote in Markdown is "quote".
	Environments []string
	// Comments stand on its lines, or alone above it. They have no comment marks.
	Comments []string

	lines []int32 // for each byte of Text
}

// Line returns the line of the file that holds the byte of Text at an offset.
func (f Formula) Line(offset int) int { return int(f.lines[max(0, min(offset, len(f.lines)-1))]) }

// Definition is one \newcommand, or one of its relatives.
type Definition struct {
	Text string
	// Formula is the index of the first formula after it.
	Formula int
}

// Warning is about a line of the file.
type Warning struct {
	Line int
	Text string
}

// Options says how to read a document.
type Options struct {
	// Encoding names that of the file and its inputs, if it is not UTF-8.
	Encoding string
	// Folder is the one that holds the file, and may be nil. That of an [os.Root] keeps links from leaving it.
	Folder fs.FS
}

// Read reads a document. Its name says whether it is LaTeX or Markdown, or else its content does.
func Read(name string, r io.Reader, options Options) (*Document, error) {
	text, err := source.ReadText(r, options.Encoding)
	if err != nil {
		return nil, err
	}
	file := newReader(text, &inputs{Options: options, seen: map[string]bool{}, shorthands: map[string]source.Definition{}})
	if isLaTeX(name, text) {
		file.readLaTeX()
	} else {
		file.readMarkdown()
	}
	if file.err != nil {
		return nil, file.err
	}
	return &file.Document, nil
}

func isLaTeX(name, text string) bool {
	if source.NamesLaTeX(name) || source.NamesMarkdown(name) {
		return source.NamesLaTeX(name)
	}
	for line := range source.Lines(text) {
		switch macro, _ := source.MacroAt(line.Text, source.SkipSpace(line.Text, 0)); {
		case macro == "documentclass", macro == "usepackage", macro == "input", macro == "item", macro == "iffalse",
			strings.HasSuffix(macro, "section"), strings.HasPrefix(line.Text, "%"), strings.HasPrefix(line.Text, `\begin{document}`):
			return true
		case strings.HasPrefix(line.Text, "```"), strings.HasPrefix(line.Text, "#"):
			return false
		}
	}
	return false
}

// reader walks the prose of one file.
type reader struct {
	Document
	outline
	inputs   *inputs
	raw      string
	text     string // raw, as far as it is visible
	markdown bool
	lines    source.LineIndex
	comments map[int][]comment // by line
	offset   int
	spent    int
	err      error
}

func newReader(text string, inputs *inputs) *reader {
	text = strings.ReplaceAll(text, "\u00a0", " ") // as pasting leaves it
	return &reader{inputs: inputs, raw: text, lines: source.IndexLines(text), comments: map[int][]comment{}}
}

func (r *reader) warn(offset int, format string, arguments ...any) {
	switch {
	case len(r.Warnings) < maxWarnings:
		r.Warnings = append(r.Warnings, Warning{r.lines.Line(offset), fmt.Sprintf(format, arguments...)})
	case len(r.Warnings) == maxWarnings:
		r.Warnings = append(r.Warnings, Warning{r.lines.Line(offset), "further warnings are left out"})
	}
}

func (r *reader) fail(format string, arguments ...any) {
	r.err = fmt.Errorf("line %d: %s", r.lines.Line(r.offset), fmt.Sprintf(format, arguments...))
}
