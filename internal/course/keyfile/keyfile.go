// Package keyfile finds the questions in the tables of an answer key, or of a task file, which is
// a key with the wording of its questions.
package keyfile

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/ratecheck/ratecheck/internal/files/table"
)

// File is the questions of one file.
type File struct {
	Tables *table.File
	Rows   []Row
	// Skipped describes each table that looks like a key but is none.
	Skipped []string
	// Caption is the text that stands alone above the first header, if any does.
	Caption string
}

// purpose says which columns a table must have.
type purpose uint8

const (
	asKey purpose = iota
	asTasks
)

// ReadKey reads an answer key. It is an error if it has no row.
func ReadKey(name string, r io.Reader, options table.Options) (*File, error) {
	return read(name, r, options, asKey, "no answer key found: ", "it takes a table with the columns rate and answer")
}

// ReadTasks reads a task file. It is an error if it has no row.
func ReadTasks(name string, r io.Reader, options table.Options) (*File, error) {
	return read(name, r, options, asTasks, "no tasks found: ", "it takes a table with the columns text and rate")
}

func read(name string, r io.Reader, options table.Options, p purpose, failure, advice string) (*File, error) {
	options.IsHeading = func(text string) bool { return readHeading(text).column != ignored }
	tables, err := options.Read(name, r)
	if err != nil {
		return nil, err
	}
	file := &File{Tables: tables}
	for i := range tables.Tables {
		found, err := p.readTable(tables, i)
		if err != nil {
			return nil, err
		}
		file.Rows = append(file.Rows, found.rows...)
		file.Caption = cmp.Or(file.Caption, found.caption)
		if found.skipped != "" {
			file.Skipped = append(file.Skipped, found.skipped)
		}
	}
	if len(file.Rows) > 0 {
		return file, nil
	}
	if reasons := slices.Concat(file.Skipped, tables.Warnings); len(reasons) > 0 {
		advice = reasons[0]
	}
	return nil, errors.New(failure + advice)
}

// Warnings describes the skipped tables, and such things as hidden rows and struck cells.
func (f *File) Warnings() []string {
	var warnings []string
	for _, reason := range f.Skipped {
		warnings = append(warnings, "a table is not checked: "+reason)
	}
	return append(warnings, f.Tables.Warnings...)
}
