package source

import (
	"cmp"
	"slices"
	"strings"
)

// LaTeX is a LaTeX file as far as it is typeset.
type LaTeX struct {
	// Visible is the file without comments, verbatim text and the branches that are switched off.
	Visible string
	// Comments start at their %.
	Comments []Span
}

// ReadLaTeX finds what is not typeset in a file. A conditional that the author can switch leaves
// both branches visible, unless it is the switch for solutions, which counts as on.
func ReadLaTeX(text string) LaTeX {
	comments, verbatim := unread(text)
	visible := Without(text, append(verbatim, comments...))
	return LaTeX{Without(visible, switchedOff(visible)), comments}
}

// unread finds the text in which TeX sees no macros.
func unread(text string) (comments, verbatim []Span) {
	for i := 0; i < len(text); {
		switch text[i] {
		case '%':
			comments = append(comments, Span{i, LineEnd(text, i)})
			i = comments[len(comments)-1].End
		case '\\':
			name, end := MacroAt(text, i)
			if closed := endOfVerbatim(text, name, end); closed > end {
				verbatim, end = append(verbatim, Span{i, closed}), closed
			}
			i = max(end, i+1)
		default:
			i++
		}
	}
	return comments, verbatim
}

// endOfVerbatim returns the offset after the verbatim text that a macro opens, which ends at offset i.
func endOfVerbatim(text, macro string, i int) int {
	switch macro {
	case "begin":
		switch name, end := Argument(text, i); strings.TrimSuffix(name, "*") {
		case "comment", "verbatim", "Verbatim", "BVerbatim", "lstlisting", "minted", "alltt", "filecontents":
			return After(text, end, `\end{`+name+`}`)
		}
	case "url", "href":
		_, end := Group(text, i)
		return end
	case "mintinline":
		return endOfDelimited(text, SkipArguments(text, i, 1))
	case "verb", "Verb", "lstinline":
		return endOfDelimited(text, SkipOptions(text, i))
	}
	return i
}

// endOfDelimited returns the offset after |text| or {text} at offset i, on one line.
func endOfDelimited(text string, i int) int {
	if _, end := Group(text, i); end > i || i == len(text) {
		return end
	}
	line := text[:min(len(text), i+maxOptionBytes)]
	if line = line[:LineEnd(line, i)]; i < len(line) {
		return i + 1 + max(0, strings.IndexByte(line[i+1:], line[i])+1)
	}
	return i
}

// conditional is an \if… that is still open.
type conditional struct {
	opening, otherwise Span
	known, holds       bool
}

func switchedOff(text string) []Span {
	var hidden []Span
	var open []conditional
	for start, name := range Macros(text) {
		end := start + 1 + len(name)
		switch last := len(open) - 1; {
		case name == "if" && isLoneZero(text, SkipSpace(text, end)):
			open = append(open, conditional{opening: Span{start, end}, known: true})
		case name == "iffalse", name == "iftrue", ShowsSolutions(name):
			open = append(open, conditional{opening: Span{start, end}, known: true, holds: name != "iffalse"})
		case strings.HasPrefix(name, "if") && name != "iff" && !strings.HasPrefix(text[end:], "{"): // \ifthenelse{…} has no \fi
			open = append(open, conditional{})
		case name == "else" && last >= 0:
			open[last].otherwise = Span{start, end}
		case name == "fi" && last >= 0:
			hidden, open = append(hidden, open[last].hides(Span{start, end})...), open[:last]
		}
	}
	return hidden
}

// isLoneZero tells \if0, which comments out, from a test such as \if0\blind.
func isLoneZero(text string, i int) bool {
	return i+1 < len(text) && text[i] == '0' && IsSpace(text[i+1])
}

// ShowsSolutions reports whether a macro is a conditional such as \ifprintanswers.
func ShowsSolutions(macro string) bool {
	name, found := strings.CutPrefix(macro, "if")
	if !found {
		return false
	}
	name = strings.TrimSuffix(strings.ToLower(name), "s")
	for _, verb := range []string{"print", "show", "with"} {
		name = strings.TrimPrefix(name, verb)
	}
	return slices.Contains([]string{"answer", "solution", "sol", "soln", "key"}, name)
}

func (c conditional) hides(closing Span) []Span {
	otherwise := cmp.Or(c.otherwise, closing)
	switch {
	case !c.known:
		return nil
	case c.holds:
		return []Span{c.opening, {otherwise.Start, closing.End}}
	}
	return []Span{{c.opening.Start, otherwise.End}, closing}
}
