// Package parser reads formulas in plain text, Unicode, LaTeX, Python and Mathematica, mixed freely.
//
// It never guesses in silence. Text that it cannot read is an [*Error] that points to the place,
// and text that could mean two things is read one way and carries a [Note] with the other.
//
// Reading has five steps, each in its own files. Macros are expanded (expand.go) and Unicode is
// spelled out in ASCII (unicode.go). The scanner makes tokens (scan.go). One participle grammar
// gives the statement its outline of chains and remarks (outline.go). A second one nests the
// tokens of each formula (grammar.go), and the builder ranks the operators and makes its tree
// (build.go). A lone chain bypasses the first grammar, and what can nest in one way only, such as
// log(n + 1), the second (plain.go).
package parser

import (
	"cmp"

	"github.com/ratecheck/ratecheck/expr"
)

// Reading is what a text was taken to mean.
type Reading struct {
	Expr  *expr.Expr
	Label string // what stood before the formula, such as "βₙ =", as it was typed
	Notes []Note
}

// Note tells of a choice that the parser made.
type Note struct {
	Text  string     // complete in itself: it shows the other reading, if there is one
	Other *expr.Expr // the whole input under the other reading; nil for a plain remark
}

const defaultVariable = "n"

// Parse reads a formula in the variable n. Any error is an [*Error].
func Parse(text string) (Reading, error) { return ParseIn(text, defaultVariable) }

// ParseIn reads a formula in the given variable, a name as [ParseName] returns it. The variable
// decides which names are sequences: in k, T_k and T(k) are one and H_k is the harmonic number.
func ParseIn(text, variable string) (Reading, error) {
	s, err := guarded(text, Options{Var: variable}, func(r *reader) Statement { return r.statement(false) })
	if err != nil {
		return Reading{}, err
	}
	return s.Formula()
}

// ParseName returns the explicit ASCII spelling of a name: "eta_t" for η_t, ηₜ and \eta_t.
// A sequence in n, such as T(n) or T_n, gives the name of the sequence.
func ParseName(text string) (string, error) {
	return guarded(text, Options{}, func(r *reader) string {
		tokens := r.scan()
		if len(tokens) == 0 {
			r.fail(0, "a name is missing", "")
		}
		r.refuseBad(tokens)
		if len(tokens) > 1 || tokens[0].kind != nameToken {
			r.fail(tokens[0].at, "this is not a single name", "a name is one letter with an optional subscript, such as T, mu or eta_t")
		}
		name := (&builder{reader: r}).name(&tokens[0]).Name()
		if name == "" {
			r.fail(tokens[0].at, quote(r.typed(tokens[0].at, tokens[0].end))+" has a fixed meaning", "choose another name")
		}
		return name
	})
}

// setting is what decides how a text is read, beside the text.
type setting struct {
	variable  string
	varying   []string
	sequences []string
	logBase   *expr.Expr
	binary    bool   // the reading with logarithms to base 2 is wanted too
	condition bool   // & is "and", and != is ≠
	window    extent // the part of the text to read; all of it if zero
	depth     int    // of recurrence(…) in recurrence(…)
}

// reader is one pass over one text.
type reader struct {
	source
	setting
	flipped  doubt // the one doubt that this pass settles the other way
	doubts   []doubt
	remarks  []doubt // choices that have no second reading
	bareLogs []*expr.Expr
}

// doubt is a place that can be read in two ways, with the rule that settles it.
type doubt struct {
	at   int
	rule string
}

// guarded runs read and turns the *Error that it may panic with into a result.
func guarded[T any](text string, options Options, read func(*reader) T) (result T, err error) {
	if len(text) > maxBytes {
		return result, tooLong()
	}
	defer catch(func(fault *Error) { err = fault })
	return read(&reader{source: options.Macros.source(text), setting: setting{
		variable: cmp.Or(options.Var, defaultVariable), varying: options.Varying, sequences: options.Sequences, logBase: options.LogBase,
	}}), nil
}

// readOtherwise records a doubt, and reports whether this pass takes the reading that rule rejects.
func (r *reader) readOtherwise(at int, rule string) bool {
	r.doubts = append(r.doubts, doubt{at, rule})
	return r.flipped == doubt{at, rule}
}

func (r *reader) remark(at int, text string) { r.remarks = append(r.remarks, doubt{at, text}) }
