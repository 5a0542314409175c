// Package answerkey checks the answer key of an exam, fills in its blanks, and grades students by it.
//
// A key is a table with a rate and an answer in each row, in a CSV, TSV or xlsx file or inside a
// Markdown or LaTeX document. A row is right or wrong only by proof: one that cannot be read or
// decided is reported as such, and never hides the others.
package answerkey

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/ratecheck/ratecheck/internal/files/table"
)

// Key is the questions of one file with their answers. It is safe for concurrent use.
type Key struct {
	file    *table.File
	entries []entry
	skipped []string
}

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
func Read(name string, r io.Reader) (*Key, error) {
	file, err := table.Read(name, r, func(text string) bool { return readHeading(text).column != ignored })
	if err != nil {
		return nil, err
	}
	key := &Key{file: file}
	for i := range file.Tables {
		entries, err := readEntries(file, i)
		if isIncomplete(err) {
			key.skipped = append(key.skipped, err.Error())
		} else if err != nil {
			return nil, err
		}
		key.entries = append(key.entries, entries...)
	}
	if len(key.entries) == 0 {
		reason := "it takes a table with the columns rate and answer"
		if len(key.skipped) > 0 {
			reason = key.skipped[0]
		}
		return nil, errors.New("no answer key found: " + reason)
	}
	return key, nil
}

// Len returns the number of questions.
func (k *Key) Len() int { return len(k.entries) }

// Skipped describes each table that looks like a key but is not checked, such as one with rates
// and no answers. It may be the blank table of a question sheet, or a key with a mistyped heading.
func (k *Key) Skipped() []string { return slices.Clone(k.skipped) }
