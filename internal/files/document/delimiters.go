package document

import (
	"strings"

	"github.com/ratecheck/ratecheck/internal/files/source"
)

// opening is the delimiter that starts a formula.
type opening struct {
	source.Span
	closing string
	display bool
	// environment is empty for a delimiter such as \[.
	environment string
}

// mathsEnvironment reports whether an environment holds mathematics, and how many arguments it takes.
func mathsEnvironment(name string) (arguments int, found bool) {
	switch strings.TrimSuffix(name, "*") {
	case "math", "displaymath", "equation", "align", "flalign", "gather", "multline", "eqnarray", "dmath",
		"aligned", "gathered", "multlined", "split":
		return 0, true
	case "alignat", "xalignat", "alignedat", "IEEEeqnarray", "empheq":
		return 1, true
	}
	return 0, false
}

// afterArguments returns the offset after the arguments of an environment. Where it has none, a
// bracket starts the formula, unless it gives a position.
func afterArguments(text string, i, arguments int) int {
	if position, end := source.Option(text, i, "[]"); arguments == 0 && (position == "t" || position == "b" || position == "c") {
		return end
	} else if arguments == 0 {
		return i
	}
	return source.SkipArguments(text, i, arguments)
}

func (r *reader) openingAt(i int) (opening, bool) {
	name, end := source.MacroAt(r.text, i)
	if short, found := r.inputs.shorthands[name]; found && short.Parameters == "" {
		o, found := openingIn(short.Body, 0)
		found = found && o.End == len(short.Body)
		o.Span = source.Span{Start: i, End: end}
		return o, found
	}
	if name != `\` || !r.markdown {
		return openingIn(r.text, i)
	}
	o, found := openingIn(r.text, i+1)
	o.Start, o.closing = i, `\`+o.closing
	return o, found
}

func openingIn(text string, i int) (opening, bool) {
	name, end := source.MacroAt(text, i)
	switch name {
	case "(":
		return opening{Span: source.Span{Start: i, End: end}, closing: `\)`}, true
	case "[":
		return opening{Span: source.Span{Start: i, End: end}, closing: `\]`, display: true}, true
	case "begin":
		environment, end := source.Argument(text, end)
		if arguments, found := mathsEnvironment(environment); found {
			span := source.Span{Start: i, End: afterArguments(text, end, arguments)}
			return opening{span, `\end{` + environment + `}`, environment != "math", environment}, true
		}
	}
	return opening{}, false
}

// closing finds a closing delimiter, or the author's macro for it, within reach of offset i.
func (r *reader) closing(i int, delimiter string, reach int) (start, end int, found bool) {
	for start = i; start < min(len(r.text), i+reach); start++ {
		if r.text[start] != delimiter[0] && r.text[start] != '\\' {
			continue
		}
		if strings.HasPrefix(r.text[start:], delimiter) {
			return start, start + len(delimiter), true
		}
		name, end := source.MacroAt(r.text, start)
		if short := r.inputs.shorthands[name]; short.Body == delimiter {
			return start, end, true
		}
		start = max(start, end-1)
	}
	r.spend(start - i)
	return 0, 0, false
}

// spend counts the bytes of work that may grow faster than the file.
func (r *reader) spend(bytes int) {
	if r.spent += bytes; r.spent > maxWork {
		r.fail("too many formulas are very long, or never closed")
	}
}

// delimited reads a formula. One that is not closed before its paragraph ends costs only its opening.
func (r *reader) delimited(o opening) {
	r.offset = o.End
	start, end, found := r.closing(o.End, o.closing, maxFormulaBytes)
	if found {
		inner := strings.TrimSpace(r.text[o.End:start])
		// MathJax allows blank lines in an environment, and next to delimiters that end their lines.
		lenient := o.environment != "" && !strings.Contains(inner, o.In(r.text)) || r.markdown && strings.HasPrefix(inner, `\begin`) && strings.HasSuffix(inner, "}")
		body := source.Span{Start: o.End, End: start}
		if r.endsLine(o.End) && r.endsLine(end) {
			body.Start = min(source.SkipSpace(r.text, o.End), start)
			body.End = min(body.Start+len(inner), start)
		}
		if lenient || !hasBlankLine(body.In(r.raw)) {
			r.offset = end
			r.formula(o, start, end)
			return
		}
		r.spend(start - o.End)
	}
	if o.environment != "" || o.closing == "$$" || !r.markdown { // to Markdown, \[ is a bracket
		r.warn(o.Start, "the formula that %s opens is not closed, and is not read", o.In(r.text))
	}
}

func (r *reader) dollar() {
	start := r.offset
	if strings.HasPrefix(r.text[start:], "$$") {
		r.delimited(opening{Span: source.Span{Start: start, End: start + 2}, closing: "$$", display: true})
		return
	}
	r.offset++
	end, found := r.nextDollar(r.offset)
	if found && !r.isStray(start, end) {
		r.offset = end + 1
		r.formula(opening{Span: source.Span{Start: start, End: start + 1}}, end, end+1)
	} else if !r.markdown || !isDigit(r.at(start+1)) && !isDigit(r.at(start-1)) && !source.IsSpace(r.at(start+1)) {
		r.warn(start, "a $ is not closed, so its formula is not read")
	}
}

// nextDollar finds the next $ of the paragraph that is not within \text{…}.
func (r *reader) nextDollar(from int) (int, bool) {
	end := min(len(r.text), from+maxFormulaBytes)
	for i := from; i < end; i++ {
		switch r.text[i] {
		case '$':
			return i, true
		case '\\':
			name, after := source.MacroAt(r.text, i)
			if isTextMacro(name) {
				_, after = source.Argument(r.text[:end], min(after, end))
			}
			i = max(i, after-1)
		case '\n', '\r':
			next := source.SkipSpace(r.text[:end], i)
			if hasBlankLine(r.raw[i:next]) {
				end = i
			}
			i = next - 1
		}
	}
	r.spend(end - from)
	return 0, false
}

// isStray reports whether the dollar at start is a price or a slip, judging by the next one.
func (r *reader) isStray(start, next int) bool {
	after := r.at(next + 1)
	opens := source.IsSpace(r.at(next-1)) && !source.IsSpace(r.at(start+1)) && (source.IsLetter(after) || isDigit(after) || after == '\\')
	if r.markdown {
		return opens || isDigit(r.at(start+1)) && isDigit(after) || isDigit(r.at(start-1)) && source.IsSpace(r.at(start+1))
	}
	// TeX itself only counts them.
	others := 0
	for i, found := next, opens; found && others < maxDollarsCounted; i, found = r.nextDollar(i + 1) {
		others++
	}
	return opens && others%2 == 0 && others < maxDollarsCounted
}

const maxDollarsCounted = 100

// at returns a space for an offset outside the text.
func (r *reader) at(i int) byte {
	if i < 0 || i >= len(r.text) {
		return ' '
	}
	return r.text[i]
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// wrapped reads the argument of a macro that sets it as a formula or drops it, and reports whether
// the macro is one of these.
func (r *reader) wrapped(name string) bool {
	short, found := r.inputs.shorthands[name]
	if name == "ensuremath" {
		short, found = source.Definition{Parameters: "#1", Body: "$#1$"}, true
	}
	if !found || short.Parameters != "[1]" && short.Parameters != "#1" {
		return false
	}
	argument, end := source.Argument(r.text, r.offset)
	before, after, _ := strings.Cut(short.Body, "#1")
	before, after = strings.TrimSpace(before), strings.TrimSpace(after)
	o, opens := openingIn(before, 0)
	if before == "$" || before == "$$" {
		o, opens = opening{Span: source.Span{End: len(before)}, closing: before, display: before == "$$"}, true
	}
	switch lower := strings.ToLower(name); {
	case end == r.offset:
		return false
	case short.Body == "" && !strings.Contains(lower, "sol") && !strings.Contains(lower, "ans"):
		r.offset = end
	case opens && o.End == len(before) && after == o.closing && len(argument) <= maxFormulaBytes:
		o.Span = source.Span{Start: r.offset - len(name) - 1, End: end - 1 - len(argument)}
		r.offset = end
		r.formula(o, end-1, end)
	default:
		return false
	}
	return true
}
