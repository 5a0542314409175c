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

// definition is whole if it closes each environment that it opens.
type definition struct {
	source.Span
	whole bool
}

func readMacros(text string, given *parser.Macros) (*keyMacros, []definition) {
	own := &parser.Macros{}
	m := &keyMacros{rows: map[string]bool{}}
	var definitions []definition
	for i := source.After(text, 0, `\`); i < len(text); i = source.After(text, min(i+1, len(text)), `\`) {
		d, found := source.DefinitionAt(text, i-1)
		if !found {
			continue
		}
		written := d.In(text)
		definitions = append(definitions, definition{d.Span, d.Macro && strings.Count(written, `\begin`) == strings.Count(written, `\end{`)})
		if i = d.End - 1; d.Macro && !isTableMacro(d.Name) {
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
	return m, definitions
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
func (m *keyMacros) expand(text string) (string, damage, error) {
	state := intact
	for _, set := range m.sets {
		if len(text) > MaxCellBytes || !strings.Contains(text, `\`) {
			break
		}
		expanded, err := set.Expand(text)
		if err != nil {
			expanded, state, m.grown = text, unexpanded, m.grown+failureBytes
		}
		if m.grown += max(0, len(expanded)-len(text)); m.grown > source.MaxBytes {
			return "", state, fmt.Errorf("the macros expand to more than the limit of %d MiB", source.MaxBytes>>20)
		}
		text = expanded
	}
	return text, state, nil
}
