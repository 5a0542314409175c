// Package answerkey checks the answer key of an exam, fills in its blanks, and grades students by it.
//
// A key is a table with a question and its answer in each row, in a CSV, TSV, xlsx or ods file or
// inside a Markdown or LaTeX document. A row is right or wrong only by proof: one that cannot be
// read or decided is reported as such, and never hides the others.
package answerkey

import (
	"io"
	"os"
	"slices"

	"github.com/ratecheck/ratecheck/internal/course/keyfile"
	"github.com/ratecheck/ratecheck/internal/files/table"
	"github.com/ratecheck/ratecheck/parser"
)

// Key is the questions of one file with their answers. It is safe for concurrent use.
type Key struct{ file *keyfile.File }

// Open reads the key in a file.
func Open(path string) (*Key, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(path, file)
}

// Read reads a key. The extension of name says what format to expect; without one, as for pasted
// text, the content does. It is an error if there is no key with at least one row.
func Read(name string, r io.Reader) (*Key, error) { return ReadWith(name, r, Options{}) }

// Options say what a key's file does not say itself.
type Options struct {
	// Encoding names the encoding of text that is not Unicode, such as "windows-1252".
	Encoding string
	// Macros is LaTeX source with the macros that a LaTeX key uses but does not define.
	Macros string
}

// ReadWith is [Read] for a file that needs [Options].
func ReadWith(name string, r io.Reader, options Options) (*Key, error) {
	reading := table.Options{Encoding: options.Encoding}
	if options.Macros != "" {
		reading.Macros = new(parser.Macros)
		reading.Macros.Read(options.Macros)
	}
	file, err := keyfile.ReadKey(name, r, reading)
	if err != nil {
		return nil, err
	}
	return &Key{file}, nil
}

// Len returns the number of questions.
func (k *Key) Len() int { return len(k.file.Rows) }

// Skipped describes each table that looks like a key but is not checked, such as one with rates
// and no answers. It may be the blank table of a question sheet, or a key with a mistyped heading.
func (k *Key) Skipped() []string { return slices.Clone(k.file.Skipped) }

// Warnings describes all that the file may hold beside or against the rows that are checked: the
// Skipped tables, and such things as hidden rows and struck cells.
func (k *Key) Warnings() []string { return k.file.Warnings() }
