package document

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// inputs is what a document shares with the files that it inputs.
type inputs struct {
	Options
	seen  map[string]bool
	bytes int
	// shorthands are the macros so far. Some stand for delimiters, as \be does for \begin{equation}.
	shorthands map[string]source.Definition
}

func (r *reader) define(d source.Definition, text string) {
	if !d.Macro || d.Name == "" {
		return
	}
	r.Definitions = append(r.Definitions, Definition{text, len(r.Formulas)})
	if d.Body = strings.TrimSpace(d.Body); source.IsLetter(d.Name[0]) {
		r.inputs.shorthands[d.Name] = d
	}
}

// input takes the definitions of the files that a macro names.
func (r *reader) input(macro string, start int) {
	names, end := source.Argument(r.text, source.SkipOptions(r.text, r.offset))
	if names == "" && macro == "input" { // \input macros
		from := source.SkipSpace(r.text, r.offset)
		for end = from; end < len(r.text) && !source.IsSpace(r.text[end]) && r.text[end] != '\\'; {
			end++
		}
		names = r.text[from:end]
	}
	r.offset = end
	if macro == "input" || macro == "include" {
		name := strings.Trim(names, `" `)
		if path.Ext(name) == "" || !r.inputs.has(name) && r.inputs.has(name+".tex") {
			name += ".tex"
		}
		r.include(name, start)
		return
	}
	for name := range strings.SplitSeq(names, ",") {
		// Most packages are TeX's own.
		if name = strings.TrimSpace(name); r.inputs.has(name+".sty") || strings.Contains(name, "/") {
			r.include(name+".sty", start)
		}
	}
}

func (r *reader) include(name string, start int) {
	if name = path.Clean(name); r.inputs.seen[name] {
		return
	}
	text, err := r.inputs.read(name)
	file := newReader(text, r.inputs)
	if err == nil {
		file.readLaTeX()
		err = file.err
	}
	if err != nil {
		r.warn(start, "the macros of %.100q are not read: %v", name, err)
		return
	}
	for _, d := range file.Definitions {
		d.Formula = len(r.Formulas)
		r.Definitions = append(r.Definitions, d)
	}
	if path.Ext(name) == ".sty" {
		return
	}
	if len(file.Formulas) > 0 {
		r.warn(start, "only the macros of %q are read: for its formulas, name it as a file of its own", name)
		return
	}
	for _, w := range file.Warnings {
		r.warn(start, "%s:%d: %s", name, w.Line, w.Text)
	}
}

// has is false for a pipe or a device, which might never end.
func (in *inputs) has(name string) bool {
	if name = path.Clean(name); in.Folder == nil || !fs.ValidPath(name) {
		return false
	}
	info, err := fs.Stat(in.Folder, name)
	return err == nil && info.Mode().IsRegular()
}

func (in *inputs) read(name string) (string, error) {
	switch {
	case len(in.seen) == maxInputs || in.bytes > source.MaxBytes:
		return "", fmt.Errorf("the limit is %d files and %d MiB", maxInputs, source.MaxBytes>>20)
	case !in.has(name):
		return "", errors.New("it is not in the document's folder")
	}
	in.seen[name] = true
	file, err := in.Folder.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	text, err := source.ReadText(file, in.Encoding)
	in.bytes += len(text)
	return text, err
}
