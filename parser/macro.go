package parser

import (
	"maps"
	"slices"
	"strings"
)

// Macros holds an author's LaTeX definitions. The zero value has none, and so has a nil pointer.
// Any number of goroutines may use it while none calls Read. A copy does not see later definitions.
type Macros struct{ defined map[string]*macro }

// macro is what a command stands for. Its body has #1 to #9 for the arguments.
type macro struct {
	arguments int
	optional  bool // the first argument stands in square brackets, and defaults to fallback
	fallback  []cell
	body      []cell
	sized     bool // it may have a star or a size, as those of \DeclarePairedDelimiter do
	opaque    bool // its arguments are of a kind that is not supported
}

// Read adds the definitions in LaTeX source, and passes over all else. It knows \newcommand and
// its relatives, \def, \let, \DeclareMathOperator, \DeclarePairedDelimiter and \NewDocumentCommand.
// A later definition replaces an earlier one.
func (m *Macros) Read(source string) {
	defined := make(map[string]*macro, len(m.defined)+1)
	maps.Copy(defined, m.defined)
	m.defined = defined
	in := newInput(source)
	for !in.empty() {
		command := in.pop().text
		in.skipIdle(command)
		if read := definer(command); read != nil {
			in.accept("*")
			name := in.argument()
			if name = slices.DeleteFunc(name, cell.isSpace); len(name) != 1 || !name[0].isCommand() {
				continue
			}
			// Authors define \left and \right anew only to mend their spacing.
			definition, sizes := read(m, in), name[0].text == `\left` || name[0].text == `\right`
			if !sizes && (command != `\providecommand` || defined[name[0].text] == nil) {
				defined[name[0].text] = definition
			}
		}
	}
}

// skipIdle moves past what follows a command, if TeX does not act on the definitions there.
func (in *input) skipIdle(command string) {
	switch command {
	case `\iffalse`:
		for depth := 1; depth > 0 && !in.empty(); {
			switch next := in.pop().text; {
			case next == `\fi`, next == `\else` && depth == 1:
				depth--
			case strings.HasPrefix(next, `\if`) && next != `\iff` && next != `\ifthenelse`:
				depth++
			}
		}
	case `\begin`:
		if name := spell(in.argument()); name == "comment" || name == "verbatim" {
			for !in.empty() {
				if in.pop().text == `\end` && spell(in.argument()) == name {
					break
				}
			}
		}
	case `\newenvironment`, `\renewenvironment`:
		in.accept("*")
		in.argument()
		in.optional()
		in.optional()
		in.argument()
		in.argument()
	}
}

// definer returns what reads the rest of a definition, after its name.
func definer(command string) func(*Macros, *input) *macro {
	switch command {
	case `\newcommand`, `\renewcommand`, `\providecommand`, `\DeclareRobustCommand`, `\newrobustcmd`:
		return readCommand
	case `\def`, `\gdef`:
		return readDef
	case `\edef`, `\xdef`:
		return readExpandedDef
	case `\let`, `\NewCommandCopy`, `\LetLtxMacro`:
		return readLet
	case `\DeclareMathOperator`:
		return readOperator
	case `\DeclarePairedDelimiter`:
		return readDelimiter
	case `\DeclarePairedDelimiterX`:
		return readDelimiterWithBody
	case `\DeclarePairedDelimiterXPP`:
		return readDelimiterWithEnds
	case `\NewDocumentCommand`, `\RenewDocumentCommand`, `\DeclareDocumentCommand`:
		return readDocumentCommand
	}
	return nil
}

func readCommand(_ *Macros, in *input) *macro {
	var m macro
	m.readCount(in)
	m.fallback, m.optional = in.optional()
	m.body = in.argument()
	return &m
}

func (m *macro) readCount(in *input) {
	if count, _ := in.optional(); len(count) > 0 {
		digit := strings.TrimSpace(spell(count))
		if m.opaque = len(digit) != 1 || !isDigit(digit[0]); !m.opaque {
			m.arguments = int(digit[0] - '0')
		}
	}
}

func readDef(_ *Macros, in *input) *macro {
	var m macro
	for in.skipSpaces(); !in.empty() && in.peek() != "{"; {
		if in.pop().isParameter() {
			m.arguments++
		} else {
			m.opaque = true
		}
	}
	m.body = unstarred(in.argument())
	return &m
}

// readExpandedDef takes the meaning that the body has now.
func readExpandedDef(known *Macros, in *input) *macro {
	m := readDef(known, in)
	body, err := known.Expand(spell(m.body))
	m.body, m.opaque = cells(body), m.opaque || err != nil
	return m
}

// unstarred returns the b of \@ifstar{a}{b}, or else the whole body.
func unstarred(body []cell) []cell {
	const test = `\@ifstar`
	if !strings.HasPrefix(spell(body), test) {
		return body
	}
	in := &input{}
	in.push(body[len(cells(test)):])
	in.argument()
	return in.argument()
}

// readLet takes the meaning that a command has now, whatever becomes of it later.
func readLet(known *Macros, in *input) *macro {
	in.accept("=")
	body := in.argument()
	if len(body) == 1 {
		if m := known.defined[body[0].text]; m != nil || body[0].text == `\relax` || body[0].text == `\undefined` {
			return m
		}
		body[0].final = true
	}
	return &macro{body: body}
}

func readOperator(_ *Macros, in *input) *macro {
	return &macro{body: slices.Concat(cells(`\operatorname{`), in.argument(), cells("}"))}
}

func readDelimiter(_ *Macros, in *input) *macro {
	left, right := in.argument(), in.argument()
	return &macro{arguments: 1, sized: true, body: fenced(left, cells("#1"), right)}
}

func readDelimiterWithBody(_ *Macros, in *input) *macro {
	m := macro{sized: true}
	m.readCount(in)
	left, right := in.argument(), in.argument()
	m.body = fenced(left, in.argument(), right)
	return &m
}

func readDelimiterWithEnds(_ *Macros, in *input) *macro {
	m := macro{sized: true}
	m.readCount(in)
	before, left, right, after := in.argument(), in.argument(), in.argument(), in.argument()
	m.body = slices.Concat(before, fenced(left, in.argument(), right), after)
	return &m
}

func fenced(left, inside, right []cell) []cell {
	return slices.Concat(cells(`\left`), left, inside, cells(`\right`), right)
}

// readDocumentCommand knows the arguments m, and O{…} before them.
func readDocumentCommand(_ *Macros, in *input) *macro {
	var m macro
	kinds := &input{}
	for kinds.push(in.argument()); !kinds.empty(); {
		switch kind := kinds.pop(); {
		case kind.text == "O" && m.arguments == 0:
			m.arguments, m.optional, m.fallback = 1, true, kinds.argument()
		case kind.text == "m":
			m.arguments++
		case !kind.isSpace():
			m.opaque = true
		}
	}
	m.body = in.argument()
	return &m
}
