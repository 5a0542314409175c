package source

import (
	"iter"
	"strings"
)

// An argument is looked for only so far, so that unclosed brackets cost little.
const (
	maxGroupBytes  = 64 << 10
	maxGroupDepth  = 64
	maxOptionBytes = 400
)

// MacroAt returns the name of the LaTeX macro at offset i, and the offset after it; i if there is none.
func MacroAt(text string, i int) (name string, end int) {
	if i+1 >= len(text) || text[i] != '\\' {
		return "", i
	}
	for end = i + 1; end < len(text) && IsLetter(text[end]); {
		end++
	}
	end = max(end, i+2)
	return text[i+1 : end], end
}

// Group returns what the braces at offset i hold, and the offset after them; i if there are none.
func Group(text string, i int) (inner string, end int) {
	if i >= len(text) || text[i] != '{' {
		return "", i
	}
	depth := 0
	for j := i; j < min(len(text), i+maxGroupBytes) && depth <= maxGroupDepth; j++ {
		switch text[j] {
		case '\\':
			j++
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				return text[i+1 : j], j + 1
			}
		}
	}
	return "", i
}

// Argument is [Group] for braces that may follow white space.
func Argument(text string, i int) (inner string, end int) {
	start := SkipSpace(text, i)
	if inner, end = Group(text, start); end == start {
		return "", i
	}
	return inner, end
}

// Option returns what the optional argument at offset i holds, and the offset after it; i if there
// is none. As in LaTeX, only braces hide its closing bracket.
func Option(text string, i int, brackets string) (inner string, end int) {
	if i >= len(text) || text[i] != brackets[0] {
		return "", i
	}
	depth := 0
	for j := i + 1; j < min(len(text), i+maxOptionBytes); j++ {
		switch c := text[j]; {
		case c == '\\':
			j++
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == brackets[1] && depth <= 0:
			return text[i+1 : j], j + 1
		}
	}
	return "", i
}

// SkipOptions returns the offset after a star and any arguments in square brackets at offset i.
func SkipOptions(text string, i int) int {
	if i < len(text) && text[i] == '*' {
		i++
	}
	for {
		_, end := Option(text, i, "[]")
		if end == i {
			return i
		}
		i = end
	}
}

// SkipArguments returns the offset after count arguments in braces, and the options before each.
func SkipArguments(text string, i, count int) int {
	for i = SkipOptions(text, i); count > 0; count-- {
		if _, end := Argument(text, SkipOptions(text, SkipSpace(text, i))); end > i && text[end-1] == '}' {
			i = end
		}
	}
	return i
}

// TableArguments returns how many arguments an environment takes if it holds a table, or else 0.
func TableArguments(environment string) int {
	switch environment {
	case "tabular", "array", "longtable", "longtable*", "supertabular", "xtabular", "tabu", "longtabu",
		"tblr", "longtblr", "talltblr", "NiceTabular", "NiceArray":
		return 1
	case "tabular*", "tabularx", "tabulary", "xltabular", "NiceTabular*", "NiceTabularX":
		return 2
	}
	return 0
}

// Definition is a \newcommand or one of its relatives.
type Definition struct {
	Span
	// Name has no backslash.
	Name string
	// Parameters is what stands between the name and the body, such as [2] or #1#2.
	Parameters string
	// Body is the last argument.
	Body string
	// Macro is false for the definition of an environment or a conditional.
	Macro bool
}

// DefinitionAt finds the end of a definition that starts at offset i.
func DefinitionAt(text string, i int) (d Definition, found bool) {
	command, end := MacroAt(text, i)
	arguments := 1
	d.Macro = true
	switch command {
	case "newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "DeclareMathOperator",
		"def", "gdef", "edef", "xdef", "let":
	case "DeclarePairedDelimiter", "NewDocumentCommand", "RenewDocumentCommand", "ProvideDocumentCommand", "DeclareDocumentCommand":
		arguments = 2
	case "DeclarePairedDelimiterX":
		arguments = 3
	case "newenvironment", "renewenvironment":
		arguments, d.Macro = 2, false
	case "newif":
		arguments, d.Macro = 0, false
	default:
		return d, false
	}
	name, afterName := token(text, SkipOptions(text, end))
	d.Name = strings.TrimPrefix(strings.TrimSpace(name), `\`)
	switch end = afterName; {
	case command == "let":
		if end = SkipSpace(text, end); strings.HasPrefix(text[end:], "=") {
			end++
		}
	case strings.HasSuffix(command, "def"):
		end += max(0, strings.IndexByte(text[end:min(len(text), end+maxOptionBytes)], '{'))
	default:
		for next := SkipSpace(text, end); arguments > 0 && SkipOptions(text, next) > next; next = SkipSpace(text, end) {
			end = SkipOptions(text, next)
		}
	}
	d.Parameters = strings.Trim(text[afterName:end], "= \t\r\n")
	for range arguments {
		d.Body, end = token(text, end)
	}
	d.Span = Span{i, end}
	return d, true
}

// Macros yields the offset and the name of each macro of a text. After one that starts a
// definition, it goes on from the end of that.
func Macros(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for i := After(text, 0, `\`); i < len(text); {
			name, end := MacroAt(text, i-1)
			if !yield(i-1, name) {
				return
			}
			d, _ := DefinitionAt(text, i-1)
			i = After(text, max(end, d.End), `\`)
		}
	}
}

// token reads the next group, macro or character.
func token(text string, i int) (content string, end int) {
	i = SkipSpace(text, i)
	if content, end = Group(text, i); end > i || i == len(text) {
		return content, end
	}
	name, end := MacroAt(text, i)
	if name == "csname" {
		end = After(text[:min(len(text), end+maxOptionBytes)], end, `\endcsname`)
	}
	// A package's own names hold @, and a character may have several bytes.
	for end = max(end, i+1); end < len(text); end++ {
		inName := name != "" && (text[end] == '@' || IsLetter(text[end]) && (name == "@" || IsLetter(name[0])))
		if !inName && text[end]&0xc0 != 0x80 {
			break
		}
	}
	return text[i:end], end
}
