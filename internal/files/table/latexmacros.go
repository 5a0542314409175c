package table

import (
	"fmt"
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
	"github.com/ratecheck/ratecheck/parser"
)

// keyMacros expands a document's own macros, and then those that the caller gave.
type keyMacros struct {
	sets []*parser.Macros
	// rows are the macros that stand for several cells.
	rows  map[string]bool
	grown int
}

// readMacros also finds the definitions that may hold one end of a table without the other.
func readMacros(text string, given *parser.Macros) (m *keyMacros, partial []source.Span) {
	own := &parser.Macros{}
	m = &keyMacros{rows: map[string]bool{}}
	for start := range source.Macros(text) {
		d, found := source.DefinitionAt(text, start)
		if !found {
			continue
		}
		written := d.In(text)
		if !d.Macro || strings.Count(written, `\begin`) != strings.Count(written, `\end{`) {
			partial = append(partial, d.Span)
		}
		if d.Macro && !isTableMacro(d.Name) {
			own.Read(written)
			m.rows[d.Name] = strings.Count(d.Body, "&") > strings.Count(d.Body, `\&`) && !strings.Contains(d.Body, `\begin`)
		}
	}
	if len(m.rows) > 0 {
		m.sets = append(m.sets, own)
	}
	if given != nil {
		m.sets = append(m.sets, given)
	}
	return m, partial
}

// isTableMacro reports whether a macro keeps its meaning, however a file makes it look.
func isTableMacro(name string) bool {
	_, styles := styleMacro(name)
	return styles && name != "alert" && name != "hl" && name != "num" || name == "fillin" || name == "checkmark"
}

// rowCall returns the macro at offset i with its arguments, if it stands for several cells.
func (m *keyMacros) rowCall(text string, i int) string {
	name, end := source.MacroAt(text, i)
	if !m.rows[name] {
		return ""
	}
	const maxArguments = 9
	return text[i:source.SkipArguments(text, end, maxArguments)]
}

// A failed expansion counts as much as the work that it took.
const failureBytes = 200_000

// expand leaves text as it is, and says so, if its macros cannot be expanded: that spoils one cell only.
func (r *latexReader) expand(text string, line int) (string, damage) {
	m, state := r.macros, intact
	for _, set := range m.sets {
		if len(text) > MaxCellBytes || !strings.Contains(text, `\`) {
			break
		}
		expanded, err := set.Expand(text)
		if err != nil {
			expanded, state, m.grown = text, unexpanded, m.grown+failureBytes
		}
		if m.grown += max(0, len(expanded)-len(text)); m.grown > source.MaxBytes {
			r.file.fail(fmt.Errorf("line %d: the macros expand to more than the limit of %d MiB", line, source.MaxBytes>>20))
		}
		text = expanded
	}
	return text, state
}
