package parser

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ratecheck/ratecheck/internal/text/chars"
)

// maxExpanded bounds the cells that the macros of one text may write, so that one that calls
// itself is a quick error.
const maxExpanded = 200_000

// Expand returns text with each macro replaced by what it stands for. Any error is an [*Error].
func (m *Macros) Expand(text string) (expanded string, err error) {
	defer catch(func(fault *Error) { err = fault })
	expanded, _ = m.expand(text)
	return expanded, nil
}

// source spells out a text whose macros are expanded. Its places are those of the text as it is.
func (m *Macros) source(text string) source {
	expanded, origins := m.expand(text)
	s := spellOut(expanded)
	if origins == nil {
		return s
	}
	if len(expanded) > maxBytes {
		panic(tooLong())
	}
	if s.origins == nil {
		s.origins = origins
	} else {
		for i, at := range s.origins {
			s.origins[i] = origins[at]
		}
	}
	s.original, s.tex = text, true
	return s
}

// expand returns the expanded text, with the offset in text of each byte, or nil if nothing changed.
func (m *Macros) expand(text string) (string, []int32) {
	if m == nil || len(m.defined) == 0 || !strings.Contains(text, `\`) {
		return text, nil
	}
	e := expander{Macros: m, text: text, owed: []int{0}}
	e.push(cells(text))
	var out strings.Builder
	origins := make([]int32, 0, len(text))
	afterWord := false
	for !e.empty() {
		c := e.pop()
		if definition := e.meaning(c); definition != nil {
			e.call(c, definition)
			continue
		}
		e.owe(c)
		word := c.isCommand() && isLetter(c.text[1])
		if afterWord && isLetter(c.text[0]) {
			c.text = " " + c.text
		}
		out.WriteString(c.text)
		for range len(c.text) {
			origins = append(origins, c.at)
		}
		afterWord = word
	}
	if e.written == 0 {
		return text, nil
	}
	return out.String(), origins
}

type expander struct {
	*Macros
	input
	text    string
	written int
	owed    []int // in each open brace
}

func (e *expander) meaning(c cell) *macro {
	if c.final || !c.isCommand() {
		return nil
	}
	return e.defined[c.text]
}

func (e *expander) fail(c cell, message, suggestion string) {
	panic(&Error{message, chars.Column(e.text, int(c.at)), suggestion})
}

func (e *expander) spend(c cell, count int) {
	if e.written += count; e.written > maxExpanded {
		e.fail(c, fmt.Sprintf("the macro %s grows too long: the limit is %d symbols", quote(c.text), maxExpanded), "see whether it calls itself")
	}
}

// call puts the body of a macro, with its arguments, in the place of its name.
func (e *expander) call(name cell, m *macro) {
	if m.opaque {
		e.fail(name, "the macro "+quote(name.text)+" takes its arguments in a way that is not supported", "write out what it stands for")
	}
	if m.sized && !e.accept("*") {
		e.optional()
	}
	arguments := make([][]cell, m.arguments)
	for i := range arguments {
		given := true
		if i == 0 && m.optional {
			arguments[i], given = e.optional()
		} else {
			arguments[i] = e.argument()
		}
		if !given {
			arguments[i] = placed(m.fallback, name.at)
		} else if arguments[i] == nil {
			e.fail(name, "the macro "+quote(name.text)+" is short of an argument", "")
		}
	}
	e.spend(name, 1+len(m.body))
	if e.owed[len(e.owed)-1] > 0 { // \frac\a\b keeps each whole
		e.push([]cell{{text: "}", at: name.at}})
		defer e.push([]cell{{text: "{", at: name.at}})
	}
	for _, c := range slices.Backward(m.body) {
		if c.at = name.at; !c.isParameter() || c.text[1] == '0' || int(c.text[1]-'0') > len(arguments) {
			e.stack = append(e.stack, c)
			continue
		}
		argument := arguments[c.text[1]-'1']
		e.spend(name, len(argument))
		e.push(argument)
	}
}

func placed(cells []cell, at int32) []cell {
	moved := slices.Clone(cells)
	for i := range moved {
		moved[i].at = at
	}
	return moved
}

// owe notes that a command waits for arguments, which TeX takes before it expands them.
func (e *expander) owe(c cell) {
	top := &e.owed[len(e.owed)-1]
	switch {
	case c.isSpace():
	case c.text == "{":
		*top = max(0, *top-1)
		e.owed = append(e.owed, 0)
	case c.text == "}" && len(e.owed) > 1:
		e.owed = e.owed[:len(e.owed)-1]
	case c.text == `\sqrt`:
		*top = 1
	case strings.HasSuffix(c.text, "frac") || strings.HasSuffix(c.text, "binom"):
		*top = 2
	default:
		*top = max(0, *top-1)
	}
}
